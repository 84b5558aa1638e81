"""Calling a bot: its address, its channel, and the referee's `Player` for it."""
