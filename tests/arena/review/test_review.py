"""Plain blunders are planted in games between greedy bots."""

from dataclasses import replace
from random import Random

import pytest

from arena import review
from arena.bots import greedy
from arena.games import GAMES
from arena.games.cards import parse_card
from arena.games.game import Seating
from arena.match.plan import Plan
from arena.match.replay import positions, question_at
from arena.match.seed import Seed
from arena.match.table import Table
from arena.wire.logfile.log import encode_log
from benchmarks.rig.logs import log_of
from tests.releases.shelf import command, command_json
from tests.support.programs import arena, refusal

BIG_CASSINO = parse_card("TD")


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    for name, value in {"FEWEST_VERDICTS": 3, "SECOND_LOOK": 16, "VERDICT": 160}.items():
        monkeypatch.setattr(review, name, value)


def leaves_the_big_cassino(question):
    moves = question.legal.moves
    if question.step < 16 and any(m.verb == "take" and BIG_CASSINO in m.loose_cards for m in moves):
        return next((m for m in moves if m.verb == "trail" and m.card.rank == 10), None)
    return None


def passes_up_a_toad(question):
    claim = question.legal.moves[0]
    if claim.claim and greedy.best_moves(question.view, question.legal.moves) == [claim]:
        return next(
            m for m in question.legal.moves if m.card and not m.claim and m.card != claim.card
        )
    return None


def with_one_blunder(game, blunder):
    """The first seeded game in which the first entrant can make it, and the step that does."""
    for seed in range(500):
        plan = Plan(GAMES[game], Seating(2), seed=Seed.from_text(str(seed)))
        table, chance, planted = Table(plan, 1, greedy.stand_in), Random(seed), None
        for entrant, question in table.decisions():
            move = entrant == 0 and not planted and blunder(question)
            planted = question.step if move else planted
            table.play(move or greedy.stand_in(question.view, question.legal.moves, chance), 0)
        if planted:
            return log_of(plan, [table]), planted
    raise AssertionError("no game allows that blunder")


@pytest.mark.parametrize(
    ("game", "blunder", "cure"),
    [("cassino", leaves_the_big_cassino, "take"), ("crapaud", passes_up_a_toad, "claim")],
)
def test_a_planted_blunder_is_found(game, blunder, cure):
    log, step = with_one_blunder(game, blunder)
    [found] = [each for each in review.review(log, 0).mistakes if each.step == step]
    assert found.played == str(log.games[0].steps[step - 1].move)
    assert cure in found.better
    assert 0.1 < found.loss <= 1


def test_redealing_the_hidden_cards_changes_no_verdict():
    log, step = with_one_blunder("cassino", leaves_the_big_cassino)
    [shuffle] = log.games[0].shuffles
    unseen = len(positions(log, 1)[step].stock)
    mixed = shuffle._replace(cards=shuffle.cards[:-unseen] + shuffle.cards[-unseen:][::-1])
    cut = replace(log.games[0], steps=log.games[0].steps[:step])
    logs = [replace(log, games=(replace(cut, shuffles=(each,)),)) for each in (shuffle, mixed)]
    assert positions(logs[0], 1)[-1] != positions(logs[1], 1)[-1]
    first, second = (review.review(each, 0) for each in logs)
    assert first == second
    assert first.mistakes


def test_moves_that_differ_in_nothing_that_counts_are_no_mistake():
    log, _ = with_one_blunder("cassino", leaves_the_big_cassino)
    question = question_at(log, 1, 1)
    suspect = review.Suspect(log.header.game, Seating(2), question, question.legal.moves[0])
    assert suspect.verdict(20, better=question.legal.moves[0]) == (0, 0)


@pytest.mark.slow
def test_the_command_reviews_a_plugins_game(plugins, tmp_path):
    plugins.write()

    def wastes_its_best_card(question):
        return (
            max(question.legal.moves, key=lambda move: move.cards) if question.step == 1 else None
        )

    log, _ = with_one_blunder("swap", wastes_its_best_card)
    (path := tmp_path / "swap.arenalog").write_bytes(encode_log(log))
    [worst, *_] = command_json("review", path, "--bot", "bot 0")["mistakes"]
    assert set(worst) >= {"game", "step", "seat", "bot", "played", "better", "loss"}
    assert (worst["step"], worst["bot"]) == (1, "bot 0")
    assert "Chances lost" in command("review", path)
    assert 'did you mean "bot 1"' in refusal(arena("review", path, "--bot", "bat 1"))
