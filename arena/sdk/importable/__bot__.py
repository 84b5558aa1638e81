"""What a spawned worker imports when it is sent one of a bot's functions: the bot's own file."""

from arena.sdk.bot_module import run_in_worker

run_in_worker(globals())
