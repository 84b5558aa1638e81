"""`async def decide` and `decide_batch`."""

import asyncio
import sys
import threading

import pytest

from arena.match.clock import TimeControl
from arena.match.tally import tally
from arena.sdk.bot import Bot
from arena.sdk.service import BotService
from tests.support.bots import ScriptedBot, plan_for, referee


def play(serve, decide, batched=False, **options):
    bot = serve(BotService(Bot(decide, "bot", "1", batched=batched)))
    match = referee(plan_for(games=4, **options), bot, serve(ScriptedBot()))
    return tally(match.log.header)[0].forfeits, match.notes[0]


def test_an_async_bot_gets_a_whole_batch_at_once_and_always_on_one_loop(serve):
    both_games, loops = asyncio.Barrier(2), set()

    async def decide(decision):
        loops.add(asyncio.get_running_loop())
        await both_games.wait()
        return decision.moves[-1]

    assert play(serve, decide) == (0, ())
    assert len(loops) == 1


def test_an_async_bot_that_exits_loses_only_that_game(serve):
    async def decide(decision):
        return sys.exit(3) if decision.game_number == 1 else decision.moves[0]

    forfeits, (note,) = play(serve, decide)
    assert (forfeits, note.text.splitlines()[-1]) == (1, "SystemExit: 3")
    assert "answering.py" not in note.text


def test_an_async_bot_is_cancelled_once_the_referee_gives_up(serve):
    cancelled = threading.Event()

    async def decide(decision):
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.set()

    assert play(serve, decide, time_control=TimeControl(0.01, 0.1, 0.5))[0] == 4
    assert cancelled.wait(30)


@pytest.mark.parametrize("is_async", [False, True])
def test_decide_batch_gets_the_whole_call(serve, is_async):
    sizes = set()

    def decide_batch(decisions):
        sizes.add(len(decisions))
        return (str(decision.moves[0]) for decision in decisions)

    async def awaited(decisions):
        return decide_batch(decisions)

    assert play(serve, awaited if is_async else decide_batch, batched=True) == (0, ())
    assert sizes == {2}


@pytest.mark.parametrize(
    ("decide_batch", "told"),
    [
        (lambda decisions: [], "returned [] for 2 decisions: return a list with a move for each"),
        (lambda decisions: None, "returned None for 2 decisions"),
        (lambda decisions: [0, 0], "returned 0, which is not a move"),
        (lambda decisions: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_batch_that_goes_wrong_is_told_why(serve, decide_batch, told):
    forfeits, notes = play(serve, decide_batch, batched=True)
    assert forfeits == 4
    assert told in notes[0].text
