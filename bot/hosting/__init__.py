"""What keeps a host's data safe with nobody watching."""
