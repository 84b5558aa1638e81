"""Cards, views, moves, decisions and results, to and from messages."""
