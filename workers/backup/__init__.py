"""A whole arena in one file, which either database can take back."""
