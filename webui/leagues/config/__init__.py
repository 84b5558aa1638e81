"""A league's settings: the spec, the file, and applying them."""
