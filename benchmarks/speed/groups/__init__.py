"""Each module measures some targets, and yields them from `rows()`."""
