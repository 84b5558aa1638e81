"""A league after its season: archiving it, deleting it, and copying its course."""
