"""A position as bits, and the network that rates its moves."""
