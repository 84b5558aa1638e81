"""Which of an author's bots enters which of a site's leagues. A bot is the API's account of it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from arena.cli.account import Account, called
from arena.errors import InputError
from arena.games import GAMES
from arena.text import quoted, suggestion
from arena.wire.client.describe import SIZE_NOT_PLAYED, own_games, plays_with


class Candidate(NamedTuple):
    name: str
    endpoint: str | None
    games: Collection[str]
    """None at all means every game."""
    table_sizes: Collection[int]


def enter_bot(account: Account, candidate: Candidate, wanted: list[str]) -> list[Any]:
    """Enter the author's bot of that name and endpoint, or else a new one.

    Returns all such bots. If there are several, each keeps its leagues and one gets the new ones.
    """
    name, endpoint = candidate.name, candidate.endpoint
    bots = called(name, account.bots_at(endpoint))
    holders = {slug: bot for bot in bots for slug in leagues_of(bot)}
    slugs = _leagues(account, candidate, wanted, set(holders))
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


def _leagues(account: Account, bot: Candidate, wanted: list[str], entered: set[str]) -> list[str]:
    """A league that the bot is in already may be named, even if it takes no more entries."""
    new = [slug for slug in wanted if slug not in entered]
    playable = {}
    for league in account.facts["open_leagues"]:
        if league["slug"] in new and league["game"] not in GAMES:
            raise InputError(
                f"{league['slug']} plays {league['game']}, which is not installed here: "
                f"{account.site.url}/write-a-bot/ says how to install its plug-in"
            )
        if league["game"] not in (bot.games or GAMES):
            continue
        if plays_with(league["players"], bot.table_sizes):
            playable[league["slug"]] = league
        elif league["slug"] in new:
            raise InputError(f"{league['slug']}: {SIZE_NOT_PLAYED(seats=league['players'])}")
    if not playable and (new or not wanted):
        kind = "games and table sizes" if bot.table_sizes else "games"
        raise InputError(f"no league of its {kind} takes entries from you: ask the organiser")
    for slug in new:
        if slug not in playable:
            cure = suggestion(slug, playable)
            raise InputError(f"{quoted(slug)} is not a league that this bot can enter: {cure}")
    ladders = [
        slug
        for slug, league in playable.items()
        if league["format"] == "ladder" and league["game"] in own_games(bot.games)
    ]
    if not wanted and not ladders:
        raise InputError(f"no ladder is open: add --league with one of {', '.join(playable)}")
    return list(dict.fromkeys(wanted)) or ladders
