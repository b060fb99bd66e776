"""Playing moves out in the worlds that a seat cannot tell apart."""
