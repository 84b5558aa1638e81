"""Seeded play, and what the conformance suite must know of each family's hidden cards."""

from random import Random

import pytest

from arena.games import GAMES
from arena.games.cards import PACK, in_order, without
from arena.match.seed import Seed
from tests.support.marks import thorough

TABLES = [(game, seating) for game in GAMES.values() for seating in game.seatings]
FEWER_TABLES = [(game, s) for game, s in TABLES if game.id == game.family or s == game.seatings[-1]]
"""One table of each variant, for tests of what treats a whole family alike."""


def names_of(tables):
    return [f"{game.id}-{s.seats}{'-teams' * s.teams}" for game, s in tables]


_MARKS = {
    **{family: [] for family in ("crapaud", "cassino")},
    **{odd: [pytest.mark.slow] for odd in ("cassino-royal", "cassino-swazi", "krypkasino")},
}
EVERY_GAME = [
    pytest.param(game, id=game.id, marks=_MARKS[game.id])
    if game.id in _MARKS
    else thorough(game, id=game.id)
    for game in GAMES.values()
]
"""For costly tests: `make test` takes one game of each family, and CI the most unlike variants."""


def in_a_browser(game_id, *values, **options):
    """A case for CI if the game has a table of its own: Swazi Cassino's has open piles."""
    case = pytest.param if game_id in ("crapaud", "cassino", "cassino-swazi") else thorough
    return case(game_id, *values, **options)


def random_play(game, seating, seed):
    """Yields each position, with the move made in it; the last comes with None."""
    chance = Random(seed)
    shuffle = Seed.from_text(str(seed)).shuffle_for(1)
    state = game.start(seating, shuffle)
    while state.to_play is not None:
        move = chance.choice(state.view(state.to_play).legal_moves().moves)
        yield state, move
        state = state.play(move, shuffle)
    yield state, None


def _deal_again(hidden, chance):
    """The same number of cards in each place, mixed."""
    pool = [card for cards in hidden for card in cards]
    chance.shuffle(pool)
    return [tuple(pool.pop() for _ in cards) for cards in hidden]


class CrapaudCards:
    @staticmethod
    def pack(game):
        return PACK

    @staticmethod
    def everywhere(state):
        hands = [card for player in state.players for card in player.hand]
        return [*hands, *state.face_up, *state.stock, *state.discards]

    @staticmethod
    def redeal(state, seat, chance):
        unseen = [
            () if i == seat else without(p.hand, *p.known) for i, p in enumerate(state.players)
        ]
        stock, *drawn = _deal_again([state.stock, *unseen], chance)
        players = tuple(
            player._replace(hand=in_order([*without(player.hand, *old), *new]))
            for player, old, new in zip(state.players, unseen, drawn, strict=True)
        )
        taken = state.taken
        if taken and taken in unseen[state.to_play]:
            taken = drawn[state.to_play][0]
        return state._replace(stock=stock, players=players, taken=taken)


class CassinoCards:
    @staticmethod
    def pack(game):
        return game.variant.cards

    @staticmethod
    def everywhere(state):
        places = [*state.hands, *state.piles, *(b.cards for b in state.builds)]
        places += [state.loose, state.stock, state.set_aside]
        return [card for cards in places for card in cards]

    @staticmethod
    def redeal(state, seat, chance):
        unseen = [() if other == seat else hand for other, hand in enumerate(state.hands)]
        stock, *hands = _deal_again([state.stock, *unseen], chance)
        hands[seat] = state.hands[seat]
        return state._replace(stock=stock, hands=tuple(map(in_order, hands)))


FAMILIES = {"crapaud": CrapaudCards, "cassino": CassinoCards}
