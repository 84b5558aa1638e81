"""Bots that are folders or programs, in any language."""
