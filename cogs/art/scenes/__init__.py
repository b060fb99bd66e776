"""Each kind of picture, and the parts that they share."""
