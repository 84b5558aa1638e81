"""The rules of every game, and nothing else: no I/O, no clock, no wire format."""

from arena.errors import InputError
from arena.games.catalogue import Catalogue
from arena.games.game import Game, Move, Seating
from arena.messages import Message, Phrase
from arena.text import quoted, suggestion

GAMES = Catalogue()

_UNKNOWN = Phrase("unknown-game", "there is no game %(game)s: %(cure)s")
_OR_A_PLUGIN = Phrase("or-install-plugin", "%(cure)s, or install its plug-in")
_REINSTALL = Phrase("no-game-installed", "none is found, so install Card Arena again with pip")
_NO_TEAMS = Phrase("no-teams", "%(game)s is not played in teams: seat each player alone")
_TEAM_SEATS = Phrase(
    "wrong-team-seats", "%(game)s in teams is for two sides in %(size)s seats, not %(seats)s"
)
_ONLY_TEAMS = Phrase("only-teams", "%(seats)s play %(game)s only as two teams: ask for teams")
_SEATS = Phrase("wrong-seats", "%(game)s is for %(fewest)s to %(most)s players, not %(seats)s")
_THESE_SEATS = Phrase("wrong-seats-listed", "%(game)s is for %(sizes)s players, not %(seats)s")


def find_game(game_id: str) -> Game[Move]:
    game = GAMES.get(game_id.strip().lower())
    if game is None:
        raise InputError(_UNKNOWN(game=quoted(game_id), cure=unknown_game_cure(game_id)))
    return game


def unknown_game_cure(game_id: str) -> Message:
    if not GAMES:
        return _REINSTALL()
    cure = suggestion(game_id, GAMES)
    if "word" in cure.params:
        return cure
    return GAMES.failures[0] if GAMES.failures else _OR_A_PLUGIN(cure=cure)


def table_sizes(game: Game[Move], *, teams: bool = False) -> list[int]:
    return [seating.seats for seating in game.seatings if seating.teams == teams]


def find_seating(game: Game[Move], seats: int, *, teams: bool = False) -> Seating:
    sizes = sorted(table_sizes(game, teams=teams))
    if teams and not sizes:
        raise InputError(_NO_TEAMS(game=game.id))
    if seats in sizes:
        return Seating(seats, teams)
    if teams:
        raise InputError(_TEAM_SEATS(game=game.id, size=sizes[0], seats=seats))
    if seats in table_sizes(game, teams=True):
        raise InputError(_ONLY_TEAMS(game=game.id, seats=seats))
    every = sorted({seating.seats for seating in game.seatings})
    if every != [*range(every[0], every[-1] + 1)] or len(every) == 1:
        raise InputError(_THESE_SEATS(game=game.id, sizes=every, seats=seats))
    raise InputError(_SEATS(game=game.id, fewest=every[0], most=every[-1], seats=seats))
