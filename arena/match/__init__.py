"""Refereeing a match between any `Player`s, recording it, and checking a record."""
