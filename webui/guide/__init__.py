"""The rules of each game, and how to write a bot."""
