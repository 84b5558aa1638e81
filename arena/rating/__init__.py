"""Ratings, pairing and tournament formats: pure functions of results."""
