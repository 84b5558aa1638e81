"""Which of an author's bots enters which of a site's leagues. A bot is the API's account of it."""

from collections.abc import Callable
from typing import Any

from arena.cli.account import Account, called
from arena.errors import InputError
from arena.text import quoted, suggestion

Plays = Callable[[Any], bool]
"""Whether the bot can play in a league."""


def enter_bot(
    account: Account, name: str, endpoint: str | None, wanted: list[str], plays: Plays
) -> list[Any]:
    """Enter the author's bot of that name and endpoint, or else a new one.

    Returns all such bots. If there are several, each keeps its leagues and one gets the new ones.
    """
    bots = called(name, account.bots_at(endpoint))
    holders = {slug: bot for bot in bots for slug in leagues_of(bot)}
    slugs = _leagues(account, wanted, plays, set(holders))
    if not bots:
        return [account.call("bots", {"name": name, "endpoint": endpoint, "leagues": slugs})]
    chosen = max(bots, key=lambda bot: (len({*leagues_of(bot)} & {*slugs}), not bot["paused"]))
    for done, slug in enumerate(slugs):
        bot = holders.get(slug, chosen)
        try:
            bot.update(account.call(f"bots/{bot['id']}/entries", {"league": slug}))
        except InputError as error:
            so_far = f" (it is entered in {', '.join(slugs[:done])})" if done else ""
            raise InputError(f"{error}{so_far}") from None
    return bots


def leagues_of(bot: Any) -> list[str]:
    return [entry["league"] for entry in bot["entries"] if entry["state"] == "active"]


def _leagues(account: Account, wanted: list[str], plays: Plays, entered: set[str]) -> list[str]:
    """A league that the bot is in already may be named, even if it takes no more entries."""
    playable = {each["slug"]: each for each in account.facts["open_leagues"] if plays(each)}
    new = [slug for slug in wanted if slug not in entered]
    if not playable and (new or not wanted):
        raise InputError("no league of its games takes entries from you: ask the organiser")
    for slug in new:
        if slug not in playable:
            cure = suggestion(slug, playable)
            raise InputError(f"{quoted(slug)} is not a league that this bot can enter: {cure}")
    ladders = [slug for slug, league in playable.items() if league["format"] == "ladder"]
    if not wanted and not ladders:
        raise InputError(f"no ladder is open: add --league with one of {', '.join(playable)}")
    return list(dict.fromkeys(wanted)) or ladders
