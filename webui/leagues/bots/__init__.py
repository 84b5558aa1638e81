"""Entering bots, owning them, their versions, and whether they are there."""
