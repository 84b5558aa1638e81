"""Card Arena's library. Only `arena.sdk` and `arena.v1` are public."""
