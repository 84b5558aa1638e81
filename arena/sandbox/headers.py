"""The headers that say which of a runner's bots a call is about."""

from arena.wire.client.relay import BOT_HEADER

RESERVATION = "arena-reservation"
BOT = BOT_HEADER
