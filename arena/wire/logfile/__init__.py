"""A match's log as a file."""
