"""What a plug-in's game gets from its rules alone."""

import copy
import json
import pickle

import pytest
from pettingzoo.test import api_test

from arena.bots import search
from arena.folders.lines import encode_line
from arena.games import GAMES
from arena.games.errors import IllegalMoveError, NotationError
from arena.games.game import Seating
from arena.match.plan import Plan
from arena.match.seed import Seed
from arena.match.table import Table
from arena.plugin import HIDDEN, Move
from arena.plugin.testing import check_game
from arena.sdk import Decision
from arena.sdk.learn import encode, env
from arena.wire.codec.decisions import encode_question
from arena.wire.logfile.log import LogError, decode_header, decode_log
from tests.releases.shelf import command, command_json
from tests.support.plugins import EXAMPLES, SWAP


def sent(game, after=0, seating=Seating(2)):  # noqa: B008
    plan = Plan(GAMES[game], seating, seed=Seed.from_text("plug-in"))
    table = Table(plan, 1, None)
    for _ in range(after):
        table.play(table.advance()[1].legal.moves[0], 0)
    return encode_question(plan, table.advance()[1])


def decision(*arguments):
    return Decision(sent(*arguments), "", seconds=60)


def test_a_move_has_its_parts_at_hand():
    move = Move("bid -3 on hearts: AS, TD as 11")
    assert (move.verb, move.numbers, list(map(str, move.cards))) == ("bid", (-3, 11), ["AS", "TD"])


def test_a_bot_sees_its_own_hand_and_the_size_of_the_others(plugins):
    plugins.write()
    view = decision("swap", 1).view
    assert (view.seat, list(view.hand), view.trumps) == (1, view.hands[1], "H")
    assert (view.hands[0], view.stock) == ([HIDDEN] * 2, [HIDDEN] * 47)


def test_the_card_of_a_secret_move_is_sent_to_no_other_seat(plugins):
    plugins.write()
    assert decision("swap", 2).recent == [(1, "pass ??")]
    assert not sent("swap", 2).recent[0].move.plugin.cards
    assert decision("swap", 3).recent[0].move.cards


def test_a_secret_counter_reaches_its_owner_alone(plugins):
    secret = SWAP.replace(
        "    trumps = ", '    gave = counter("", each="seat", secret=True)\n    trumps = '
    )
    plugins.write(
        secret.replace("self.passes += 1", "self.passes += 1; self.gave[seat] = str(card)")
    )
    assert decision("swap", 2).view.gave == [str(decision("swap").moves[0].cards[0]), None]
    check_game("swap", games=2)


def test_a_line_has_the_zones_and_the_counters(plugins):
    plugins.write()
    view = json.loads(encode_line(sent("swap"), "", 1))["view"]
    assert view["zones"][:2] == [
        {"name": "hands", "owner": 0, "cards": view["hand"], "size": 3},
        {"name": "hands", "owner": 1, "cards": [], "size": 3},
    ]
    assert view["counters"][1] == {"name": "trumps", "owner": None, "number": None, "text": "H"}


def test_a_move_is_read_however_it_is_spelt_and_a_wrong_one_is_not_quoted(plugins):
    plugins.install(EXAMPLES / "scopa")
    asked = next(d for n in range(99) for d in [decision("scopa", n)] if len(d.moves[0].cards) > 2)
    move, parse = asked.moves[0], GAMES["scopa"].parse_move
    shuffled = f"TAKE  {' + '.join(map(str, reversed(move.cards)))}".replace("D", "♦")
    assert asked.view.judge(parse(shuffled)) == move
    with pytest.raises(IllegalMoveError, match=f"^the legal moves here are {move}") as refused:
        asked.view.judge(parse("my own words"))
    assert "own words" not in str(refused.value)
    for text in ("", "7", "take {0}", "x" * 121):
        with pytest.raises(NotationError):
            parse(text)


def test_a_bot_with_another_version_of_the_game_is_told_so(plugins):
    plugins.write()
    message = sent("swap")
    plugins.remove_all()
    plugins.write(SWAP.replace("passes", "passed"))
    with pytest.raises(NotationError, match="install the site's version"):
        str(Decision(message, "", 1))


@pytest.mark.parametrize(("example", "game"), [("scopa",) * 2, ("house-rule", "hearts-cassino")])
def test_a_decision_can_be_searched_copied_and_pickled(plugins, example, game):
    plugins.install(EXAMPLES / example)
    asked = decision(game, 3, Seating(4, teams=True))
    assert search.decide(asked) in asked.moves
    for twin in (copy.deepcopy(asked), pickle.loads(pickle.dumps(asked))):
        assert (twin.view, twin.moves) == (asked.view, asked.moves)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_is_an_environment_whose_moves_can_be_told_apart(plugins):
    plugins.write()
    api_test(env("swap", 4, teams=True), num_cycles=20)
    rows = [encode(decision("swap", step))["moves"][0][104:136].tolist() for step in (0, 2)]
    assert rows[0] != rows[1], "pass and play"


def test_it_is_played_and_verified_and_its_results_outlive_it(plugins, serve, tmp_path):
    plugins.install(EXAMPLES / "scopa")
    log, players = tmp_path / "scopa.arenalog", [serve(b).endpoint for b in ("greedy", "random")]
    report = command_json("play", "scopa", *players, "--games", 6, "--seed", "s", "--log", log)
    assert report["players"][0]["wins"] > 3
    assert command("verify", log).startswith("Verified: 6 games of scopa")
    assert "take " in command("show", log)
    results = decode_header(log.read_bytes()).results

    plugins.remove_all()
    assert decode_header(log.read_bytes()).results == results
    with pytest.raises(LogError, match=r"install the plug-in arena-scopa 1\.2"):
        decode_log(log.read_bytes())
