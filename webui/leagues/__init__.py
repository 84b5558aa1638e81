"""Leagues, bots and matches: the models, and every operation on them."""
