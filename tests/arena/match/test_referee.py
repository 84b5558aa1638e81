"""The referee, against bots on real sockets."""

import hashlib
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from arena.games import GAMES
from arena.match.player import Absentee
from arena.match.record import Chooser, Entrant, FaultKind
from arena.match.referee import PlatformError
from arena.match.tally import tally
from arena.match.verify import verify
from arena.sdk.server import SERVICE_NAME
from arena.v1 import bot_pb2, cassino_pb2, game_pb2
from arena.wire.codec.families import codec_for
from tests.support.bots import ScriptedBot, Served, first_moves, plan_for, referee
from tests.support.games import FEWER_TABLES, names_of


def answering(**fields):
    def answer(request, context):
        turns = [{"game_number": d.game_number, "step": d.step} for d in request.decisions]
        return [bot_pb2.Answer(**turn | fields) for turn in turns]

    return answer


def written(game, text):
    return codec_for(GAMES[game]).encode_move(GAMES[game].parse_move(text))


def aborting(status):
    return lambda request, context: context.abort(status, "my private words")


def long_ones_marked(tables):
    for game, seating in tables:
        is_long = game.id == "crapaud" and seating.sides > 3
        yield pytest.param(game, seating, marks=[pytest.mark.slow] * is_long)


@pytest.mark.parametrize(
    ("game", "seating"), list(long_ones_marked(FEWER_TABLES)), ids=names_of(FEWER_TABLES)
)
def test_a_match_of_whole_rotations_is_played_of_every_game_and_verifies(serve, game, seating):
    plan = plan_for(game.id, seating.seats, games=1, teams=seating.teams)
    log = referee(plan, *[serve("greedy")] * seating.sides).log
    assert len(log.games) == seating.sides
    assert not any(result.faults for result in log.header.results)
    verify(log)


def test_each_wave_is_one_call_and_every_game_has_a_fresh_deal(serve):
    bot = ScriptedBot()
    log = referee(plan_for(games=8), serve(bot), serve("random")).log
    assert [len(request.decisions) for request in bot.requests] == [4] * 48
    assert len({game.shuffles for game in log.games}) == 8


def test_a_share_is_split_to_respect_the_largest_batch(serve):
    bot = ScriptedBot()
    referee(plan_for(games=10), serve(bot).as_bot(max_batch=2), serve("random"))
    assert [len(request.decisions) for request in bot.requests] == [2, 2, 1] * 48


def test_a_decision_holds_the_moves_since_the_seat_last_decided(serve):
    bot = ScriptedBot()
    plan = plan_for(seats=4, teams=True)
    steps = referee(plan, serve(bot), serve("random")).log.games[1].steps
    decisions = [d for request in bot.requests for d in request.decisions if d.game_number == 2]
    assert [(d.step, d.seat, len(d.recent)) for d in decisions[:3]] == [
        *((2, 1, 1), (4, 3, 3), (6, 1, 3))
    ]
    heard = [
        (each.seat, codec_for(plan.game).decode_move(each.move)) for each in decisions[2].recent
    ]
    assert heard == [(step.seat, step.move) for step in steps[2:5]]


def test_the_seeds_hash_goes_out_before_the_first_move_and_the_seed_after_the_last(serve):
    bot, plan = ScriptedBot(), plan_for()
    referee(plan, serve("random"), serve(bot))
    (finish,) = bot.finished
    revealed = hashlib.sha256(bytes.fromhex(finish.seed)).hexdigest()
    assert {request.seed_hash for request in bot.requests} == {revealed}
    sent = b"".join(request.SerializeToString() for request in bot.requests)
    assert plan.seed.secret not in sent
    assert finish.seed.encode() not in sent
    assert (finish.entrant, len(finish.results)) == (1, 2)


def test_a_move_may_be_written_out_and_answers_may_come_in_any_order(serve):
    def by_move(request, context):
        return [
            bot_pb2.Answer(game_number=d.game_number, step=d.step, move=d.moves[0])
            for d in reversed(request.decisions)
        ]

    def moves(bot):
        log = referee(plan_for(games=4), serve(bot), serve(ScriptedBot())).log
        return [[step.move for step in game.steps] for game in log.games]

    assert moves(ScriptedBot(by_move)) == moves(ScriptedBot())


def cassino_move(**fields):
    return game_pb2.Move(cassino=cassino_pb2.CassinoMove(**fields))


ILLEGAL, SILENT, ERROR = FaultKind.ILLEGAL_MOVE, FaultKind.NO_ANSWER, FaultKind.ERROR
NONSENSE = {
    "an index too high": (answering(index=999), ILLEGAL, "index 999, of moves numbered 0 to"),
    "an illegal move": (
        answering(move=written("cassino", "take KS: 2C")),
        ILLEGAL,
        "illegal move: ",
    ),
    "another game's move": (answering(move=written("crapaud", "keep")), ILLEGAL, "not a Cassino"),
    "no such card": (answering(move=cassino_move(verb=1, card=99)), ILLEGAL, "99 is not a card"),
    "a huge move": (answering(move=cassino_move(groups=[{}] * 9999)), ILLEGAL, "at most 1024"),
    "no choice": (answering(), SILENT, "empty answer"),
    "no answer": (lambda request, context: [], SILENT, "gave no answer"),
    "an answer for another step": (answering(index=0, step=77), SILENT, "gave no answer"),
    "too many answers": (lambda r, context: first_moves(r) * 2, ERROR, "2 answers to 1 decision"),
    "an error": (answering(error="my private words"), ERROR, "reported an error"),
    "a failed call": (aborting(grpc.StatusCode.INTERNAL), ERROR, "status INTERNAL"),
    "a feigned timeout": (aborting(grpc.StatusCode.DEADLINE_EXCEEDED), ERROR, "DEADLINE_EXCEEDED"),
    "a cancelled call": (aborting(grpc.StatusCode.CANCELLED), ERROR, "CANCELLED"),
    "a huge reply": (answering(index=0, note="x" * 2**21), ERROR, "over the limit of 1 MiB"),
}


@pytest.mark.parametrize(("answer", "kind", "reason"), NONSENSE.values(), ids=NONSENSE)
def test_nonsense_forfeits_with_a_reason(serve, answer, kind, reason):
    log = referee(plan_for(), serve(ScriptedBot(answer)), serve("random")).log
    for result in log.header.results:
        (fault,) = result.faults
        assert (result.entrants[fault.side], result.places[fault.side], fault.kind) == (0, 2, kind)
        assert reason in fault.reason
        assert "private" not in fault.reason
    verify(log)


def test_bytes_that_are_no_reply_forfeit(serve):
    garbage = {"Decide": grpc.unary_unary_rpc_method_handler(lambda request, context: b"\xff\xff")}
    handler = grpc.method_handlers_generic_handler(SERVICE_NAME, garbage)
    server = grpc.server(ThreadPoolExecutor(1), [handler])
    garbler = Served(server, server.add_insecure_port("127.0.0.1:0"))
    server.start()
    log = referee(plan_for(), garbler, serve("random")).log
    garbler.stop()
    assert tally(log.header)[0].faults == {"sent a reply that is not a DecideResponse": 2}


def test_only_the_game_concerned_is_forfeited(serve):
    def fails_in_game_3(decision):
        assert decision.game_number != 3
        return decision.moves[0]

    log = referee(plan_for(games=4), serve(fails_in_game_3), serve("random")).log
    assert [len(result.faults) for result in log.header.results] == [0, 0, 1, 0]


def test_a_bot_that_gives_up_while_ahead_is_still_last(serve):
    def quits_at_the_end(decision):
        return decision.moves[0] if decision.step < 47 else None

    def trails(decision):
        return decision.moves[-1]

    header = referee(plan_for(), serve(quits_at_the_end), serve(trails)).log.header
    assert header.results[0].scores[0] > header.results[0].scores[1]
    assert [(own.wins, own.losses, own.forfeits) for own in tally(header)] == [(0, 2, 2), (2, 0, 0)]


def test_with_sides_left_to_compete_a_seeded_stand_in_finishes_the_seat(serve):
    def play():
        bots = [ScriptedBot(answering(index=999)), ScriptedBot(), ScriptedBot()]
        return referee(plan_for(seats=3), *map(serve, bots)).log

    log = play()
    for result, game in zip(log.header.results, log.games, strict=True):
        seat = result.entrants.index(0)
        assert {s.chooser for s in game.steps if s.seat == seat} == {Chooser.STAND_IN}
        assert (len(game.steps), result.places[seat]) == (48, 3)
        assert sorted(result.places) in ([1, 2, 3], [1, 1, 3])
    assert play().header.results == log.header.results
    verify(log)


def test_the_others_play_on_without_an_absent_entrant(serve):
    log = referee(
        plan_for(seats=3), serve("random"), Absentee(Entrant("Late")), serve("greedy")
    ).log
    assert [(own.absent, own.forfeits) for own in tally(log.header)] == [
        *((False, 0), (True, 3), (False, 0))
    ]
    assert [len(game.steps) for game in log.games] == [48] * 3
    verify(log)


def test_one_partners_forfeit_puts_the_whole_team_last(serve):
    def only_in_the_first_seats(decision):
        return decision.moves[0] if decision.seat < 2 else None

    plan = plan_for(seats=4, teams=True)
    log = referee(plan, serve(only_in_the_first_seats), serve("random")).log
    assert [
        (len(g.steps), r.places) for g, r in zip(log.games, log.header.results, strict=True)
    ] == [*((2, (2, 1)), (3, (1, 2)))]


def test_a_house_bots_failure_is_ours_and_gives_no_result(serve):
    broken = serve(ScriptedBot(aborting(grpc.StatusCode.INTERNAL))).as_bot("Greedy", is_ours=True)
    with pytest.raises(PlatformError, match="the house bot Greedy"):
        referee(plan_for(), broken, serve("random"))


def test_notes_are_cleaned_and_limited_and_leave_room_for_errors(serve):
    def talkative(request, context):
        choice = {"index": 0} if request.decisions[0].step < 47 else {"error": "boom"}
        return answering(note="a\0b\x1b" + "é" * 2000, **choice)(request, context)

    match = referee(plan_for(games=8), serve(ScriptedBot(talkative)), serve("random"))
    remarks = [note.text for note in match.notes[0] if not note.is_error]
    assert remarks[:-1] == ["ab" + "é" * 508 + "[...]"] * 64
    assert remarks[-1].startswith("[No more are kept")
    assert [note.text for note in match.notes[0] if note.is_error] == ["boom"] * 8
    assert match.notes[1] == ()


def test_nobody_can_tell_whether_the_referee_or_the_bot_ended_a_turn(serve):
    bot = ScriptedBot()
    never_builds = serve(lambda decision: decision.moves[-1])
    log = referee(plan_for("cassino-swazi", games=8), serve(bot), never_builds).log
    ends = [step for game in log.games for step in game.steps if str(step.move) == "end turn"]
    assert {step.chooser for step in ends} == {Chooser.RULES, Chooser.BOT}
    # The games keep in step, so neither do the step numbers nor the waves tell who was asked.
    assert all(len({d.step for d in request.decisions}) == 1 for request in bot.requests)
    verify(log)


def test_an_uncaught_exception_is_not_pinned_on_the_first_decision_of_its_call(serve):
    throws = ScriptedBot(lambda request, context: context.abort(grpc.StatusCode.UNKNOWN, "nil"))
    played = referee(plan_for(games=4), serve(throws), serve("random"))
    assert played.notes[0][0].text.startswith("In a call of 2 decisions, any of which may be")
    assert "catch it" in played.log.header.results[0].faults[0].reason
