"""The processes that keep a league running, and the commands that start them."""
