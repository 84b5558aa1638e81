"""Play that could go on for ever, and moves that could take for ever to judge."""

from random import Random

import pytest

from arena.games.cards import spell
from arena.games.cassino import VARIANTS
from arena.games.cassino.judging import judge
from arena.games.cassino.moves import Move, Verb
from arena.games.errors import IllegalMoveError
from arena.match.verify import verify
from tests.arena.games.cassino.test_listing import LONG, at_most
from tests.support.cassino import position
from tests.webui.replay.logs import played, preferring


def test_two_bots_that_pass_a_card_back_and_forth_finish_the_game():
    def shuttle(view, moves, chance):
        wishes = "take discard", "take stock", f"discard {view.taken}"
        return preferring(*wishes)(view, moves, chance)

    log = played("crapaud", strategy=shuttle, games=2)
    verify(log)
    moves = [str(step.move) for step in log.games[0].steps]
    assert moves[2:80] == ["take discard", moves[1]] * 39
    assert (len(moves), log.header.results[0].places) == (3 * 80, (1, 1))


@pytest.mark.parametrize("game", VARIANTS)
def test_any_one_take_on_a_table_of_29_cards_is_judged_in_few_steps(game):
    """Legal or not: the judge must not search for another way to group the cards."""
    card, *table = sorted(Random(29).sample(VARIANTS[game].cards, 30), key=lambda c: c.rank != 10)
    here, refused = position(spell(table), spell([card]), game), 0
    for size in (1, 2, 3, 29):
        groups = tuple(tuple(table[i : i + size]) for i in range(0, 29, size))
        for take in (groups, groups[:1]):
            with at_most(LONG // 10):
                try:
                    judge(here, Move(Verb.TAKE, card, take))
                except IllegalMoveError:
                    refused += 1
    assert refused >= 4
