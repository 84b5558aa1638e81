"""Each deal from each seat: the passes, what the bots are told, and the log."""

from dataclasses import replace

import pytest
from typer.testing import CliRunner

from arena.bots import HOUSE_BOTS, REPEATABLE
from arena.bots.house import HouseService
from arena.cli import logs
from arena.match.clock import TimeControl
from arena.match.player import Absentee
from arena.match.record import Chooser, Entrant
from arena.match.referee import PlatformError
from arena.match.replay import plan_of, question_at
from arena.match.verify import VerificationError, verify
from arena.v1 import bot_pb2
from arena.wire.client.channel import HOUSE_BOT_HEADER
from arena.wire.client.remote import RemoteBot
from arena.wire.codec.decision_file import decode_decision_file, encode_decision_file
from arena.wire.logfile.log import decode_log, encode_log
from tests.support.bots import first_moves, hang, plan_for, referee
from tests.support.exams import Unboxed
from tests.support.logs import unpack


def play(plan, *bots):
    seated = [b.remote(Entrant("boxed")) if isinstance(b, Unboxed) else b for b in bots]
    return referee(plan, *seated).log


def house(serve, name):
    route = replace(serve(HouseService()).route, metadata=((HOUSE_BOT_HEADER, name),))
    return RemoteBot(route, Entrant(name), is_ours=True)


def moves(log):
    return [[step.move for step in game.steps] for game in log.games]


def games_in(requests):
    return sorted({each.game_number for request in requests for each in request.decisions})


@pytest.mark.parametrize(("seats", "teams"), [(2, False), (3, False), (4, True)])
def test_each_bot_plays_each_deal_from_each_side_and_meets_it_once_in_a_life(serve, seats, teams):
    sides = 2 if teams else seats
    plan = plan_for(seats=seats, teams=teams, games=2 * sides, same_deals=True)
    bots = [Unboxed(serve) for _ in range(sides)]
    log = play(plan, *bots)
    verify(log)
    deals = [game.shuffles[0] for game in log.games]
    assert deals == [deals[0]] * sides + [deals[-1]] * sides
    assert deals[0] != deals[-1]
    for entrant, bot in enumerate(bots):
        taken = {(deals[r.number - 1], r.entrants.index(entrant)) for r in log.header.results}
        assert len(taken) == 2 * sides
        assert list(map(games_in, bot.lives)) == [[n, n + sides] for n in range(1, sides + 1)]


def test_no_message_to_a_bot_tells_of_the_seed_or_of_another_pass(serve):
    plan, headers = plan_for(games=4, same_deals=True), set()

    def answer(request, context):
        headers.update(key for key, _ in context.invocation_metadata())
        return first_moves(request)

    bot = Unboxed(serve, answer)
    log = play(plan, bot, house(serve, "greedy"))
    assert headers == {"user-agent"}
    assert bot.script.finished == [bot_pb2.FinishRequest(match_id=plan.match_id)]
    clock = {"time_allowed_ms", "time_charged_ms", "bank_ms"}
    for life in bot.lives:
        assert (life[0].time_charged_ms, life[0].bank_ms) == (0, 10_000)
        for request in life:
            assert {f.name for f, _ in request.ListFields()} - clock == {"match_id", "decisions"}
        # A saved decision is made from its own game alone.
        for sent in [*life[0].decisions, *life[-1].decisions]:
            question = question_at(log, sent.game_number, sent.step)
            saved = decode_decision_file(encode_decision_file(plan_of(log.header), question))
            assert (saved.decisions[0], saved.seed_hash) == (sent, "")


def test_a_bot_that_runs_out_of_time_loses_only_that_pass(serve):
    bot = Unboxed(serve, lambda *call: (hang if len(bot.lives) == 1 else first_moves)(*call))
    clock = TimeControl(move_time=0.001, network_time=1.5, bank=0.1)
    log = play(plan_for(games=4, same_deals=True, time_control=clock), bot, house(serve, "random"))
    assert [bool(result.faults) for result in log.header.results] == [True, False, True, False]
    verify(log)


@pytest.mark.parametrize(
    "name", ["random", "greedy", pytest.param("search", marks=pytest.mark.slow)]
)
def test_a_house_bot_plays_the_same_whatever_its_clock(serve, name):
    plan, bot, ours = plan_for(same_deals=True), Unboxed(serve), house(serve, name)
    hurried = replace(plan, match_id="other", time_control=TimeControl(move_time=0, bank=60))
    assert moves(play(plan, bot, ours)) == moves(play(hurried, bot, ours))


def test_every_house_bot_can_play_the_same_deals():
    assert set(REPEATABLE) == set(HOUSE_BOTS)


def test_on_fresh_deals_a_house_bot_has_its_own_luck(serve):
    bot, ours = Unboxed(serve), house(serve, "random")
    assert moves(play(plan_for(), bot, ours)) != moves(play(plan_for(), bot, ours))


def test_the_stand_in_and_the_order_of_seats_follow_from_the_seed(serve):
    plan = plan_for(seats=3, games=3, same_deals=True)
    table = [Absentee(Entrant("away")), Unboxed(serve), house(serve, "random")]
    one, other = play(plan, *table), play(plan, *table)
    assert any(step.chooser is Chooser.STAND_IN for step in one.games[0].steps)
    assert (moves(one), one.header.results) == (moves(other), other.header.results)


def test_a_bot_that_could_remember_is_sent_nothing(serve):
    bot = Unboxed(serve)
    with pytest.raises(PlatformError, match="could remember"):
        play(plan_for(same_deals=True), RemoteBot(bot.route, Entrant("endpoint")), bot)
    assert bot.script.requests == []


@pytest.mark.parametrize(("same", "version"), [(False, 1), (True, 2)])
def test_only_such_a_log_is_format_2_and_neither_passes_for_the_other(
    serve, tmp_path, same, version
):
    log = play(plan_for(same_deals=same), Unboxed(serve), Unboxed(serve))
    data = encode_log(log)
    assert unpack(data).header.format_version == version
    assert decode_log(data) == log
    with pytest.raises(VerificationError, match="game 2: the deal"):
        verify(replace(log, header=replace(log.header, same_deals=not same)))
    (path := tmp_path / "match.arenalog").write_bytes(data)
    shown = CliRunner().invoke(logs.app, ["show", str(path)]).stdout
    assert ("\nGame 2 (deal 1)\n" if same else "\nGame 2\n") in shown
