"""Scopa, a game for Card Arena."""

from arena.plugin import GameFamily
from arena_scopa.rules import Scopa

FAMILY = GameFamily(Scopa)
