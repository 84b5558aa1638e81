"""The rules of every game, and nothing else: no I/O, no clock, no wire format."""

from arena.errors import InputError
from arena.games.cassino import VARIANTS, Cassino
from arena.games.crapaud import Crapaud
from arena.games.game import Game, Move, Seating
from arena.text import quoted, suggestion

_ALL: list[Game[Move]] = [Crapaud(), *map(Cassino, VARIANTS.values())]
GAMES = {game.id: game for game in _ALL}


def find_game(game_id: str) -> Game[Move]:
    game = GAMES.get(game_id.strip().lower())
    if game is None:
        raise InputError(f"there is no game {quoted(game_id)}: {suggestion(game_id, GAMES)}")
    return game


def table_sizes(game: Game[Move], *, teams: bool = False) -> list[int]:
    return [seating.seats for seating in game.seatings if seating.teams == teams]


def find_seating(game: Game[Move], seats: int, *, teams: bool = False) -> Seating:
    sizes = table_sizes(game, teams=teams)
    if not sizes:
        raise InputError(f"{game.id} is not played in teams: seat each player alone")
    if seats in sizes:
        return Seating(seats, teams)
    if teams:
        raise InputError(f"{game.id} in teams is for two sides in {sizes[0]} seats, not {seats}")
    if seats in table_sizes(game, teams=True):
        raise InputError(f"{seats} play {game.id} only as two teams: ask for teams")
    raise InputError(f"{game.id} is for {sizes[0]} to {sizes[-1]} players, not {seats}")
