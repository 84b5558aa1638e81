"""The rules of every game, and nothing else: no I/O, no clock, no wire format."""

from arena.errors import InputError
from arena.games.cassino import VARIANTS, Cassino
from arena.games.crapaud import Crapaud
from arena.games.game import Game, Move, Seating
from arena.messages import Phrase
from arena.text import quoted, suggestion

_ALL: list[Game[Move]] = [Crapaud(), *map(Cassino, VARIANTS.values())]
GAMES = {game.id: game for game in _ALL}
TABLE_SIZES = frozenset(seating.seats for game in _ALL for seating in game.seatings)

_UNKNOWN = Phrase("unknown-game", "there is no game %(game)s: %(cure)s")
_NO_TEAMS = Phrase("no-teams", "%(game)s is not played in teams: seat each player alone")
_TEAM_SEATS = Phrase(
    "wrong-team-seats", "%(game)s in teams is for two sides in %(size)s seats, not %(seats)s"
)
_ONLY_TEAMS = Phrase("only-teams", "%(seats)s play %(game)s only as two teams: ask for teams")
_SEATS = Phrase("wrong-seats", "%(game)s is for %(fewest)s to %(most)s players, not %(seats)s")


def find_game(game_id: str) -> Game[Move]:
    game = GAMES.get(game_id.strip().lower())
    if game is None:
        raise InputError(_UNKNOWN(game=quoted(game_id), cure=suggestion(game_id, GAMES)))
    return game


def table_sizes(game: Game[Move], *, teams: bool = False) -> list[int]:
    return [seating.seats for seating in game.seatings if seating.teams == teams]


def find_seating(game: Game[Move], seats: int, *, teams: bool = False) -> Seating:
    sizes = table_sizes(game, teams=teams)
    if not sizes:
        raise InputError(_NO_TEAMS(game=game.id))
    if seats in sizes:
        return Seating(seats, teams)
    if teams:
        raise InputError(_TEAM_SEATS(game=game.id, size=sizes[0], seats=seats))
    if seats in table_sizes(game, teams=True):
        raise InputError(_ONLY_TEAMS(game=game.id, seats=seats))
    raise InputError(_SEATS(game=game.id, fewest=sizes[0], most=sizes[-1], seats=seats))
