"""One recorded game of each variant: any change to what is dealt, legal or scored shows here.

After a deliberate change, raise the variant's `rules_version`, and run this with REWRITE=1.
"""

import os
from pathlib import Path

import pytest

from arena.games import GAMES
from arena.games.cards import spell
from arena.games.cassino import VARIANTS
from arena.games.game import Seating
from tests.support.games import random_play

FOLDER = Path(__file__).with_name("playthroughs")


def transcript(game):
    yield f"{game.id}, rules version {game.rules_version}"
    deal = None
    for state, move in random_play(game, Seating(2), seed=1):
        if move is None:
            yield f"scores {state.result().scores}, places {state.result().places}"
            return
        view = state.view(state.to_play)
        if deal != (deal := (state.round, len(state.stock))):
            yield f"round {state.round}, totals {state.totals}, table {view.table_text() or '-'}"
            yield "hands " + " | ".join(map(spell, state.hands))
        yield f"  {view.seat}: {move} (of {len(view.legal_moves().moves)})"


@pytest.mark.parametrize("game", VARIANTS)
def test_a_seeded_game_goes_as_it_was_recorded(game):
    file, lines = FOLDER / f"{game}.txt", list(transcript(GAMES[game]))
    if os.environ.get("REWRITE"):
        file.write_text("\n".join(lines) + "\n")
    assert lines == file.read_text().splitlines()
