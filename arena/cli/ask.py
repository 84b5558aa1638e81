"""`arena bot ask`: put one decision to a bot."""

import asyncio
import bdb
import pdb
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Annotated, Any

import grpc
import typer

from arena.cli.local import build_player, is_python, load_player
from arena.cli.options import Player
from arena.cli.output import say
from arena.cli.players import is_endpoint, reach, started
from arena.errors import InputError
from arena.games import find_game
from arena.games.errors import IllegalMoveError
from arena.games.game import LegalMoves
from arena.match.contestant import MAX_NOTE_BYTES, chosen_move
from arena.match.player import Question
from arena.match.seed import Seed
from arena.sdk.answering import Turn
from arena.sdk.decision import Decision
from arena.text import clean, counted
from arena.v1 import bot_pb2, bot_pb2_grpc
from arena.wire.client.channel import MAX_MESSAGE_BYTES, Route
from arena.wire.client.endpoint import parse_endpoint
from arena.wire.client.remote import FINISH_TIMEOUT
from arena.wire.codec.decision_file import decision_file_of, decode_decision_file, move_played
from arena.wire.codec.decisions import decode_answer
from arena.wire.logfile.log import read_log

app = typer.Typer()


@app.command()
def ask(
    player: Player,
    file: Annotated[
        Path,
        typer.Argument(metavar="DECISION_FILE", help="From a replay; or a log, with --step."),
    ],
    game: Annotated[int, typer.Option(min=1, help="The game's number in the log.")] = 1,
    step: Annotated[int | None, typer.Option(min=1, help="The step of that game.")] = None,
    debug: Annotated[
        bool, typer.Option("--pdb", help="Stop at the first line of decide, and at an exception.")
    ] = False,
) -> None:
    """Put one decision to a bot. A Python file runs in this process, so debuggers work."""
    request, played = _read(file, game, step)
    shown = Decision(request.decisions[0], request.match_id, 0)
    with _asker(player, shown, debug) as asker:
        say(f"{shown}\n{counted(len(shown.moves), 'move')} listed\n")
        asked_at = time.perf_counter()
        answer = decode_answer(find_game(shown.game), asker(request))
        milliseconds = 1000 * (time.perf_counter() - asked_at)
    if played:
        say(f"Played in the match: {played}")
    if answer.note:
        say(f"Note: {clean(answer.note, MAX_NOTE_BYTES)}")
    question = Question(shown.game_number, shown.step, shown.view, (), LegalMoves((*shown.moves,)))
    try:
        move, problem = chosen_move(question, answer), answer.error or "It gave no answer."
    except IllegalMoveError as objection:
        move, problem = None, f"It made an illegal move: {objection}"
    if move is None:
        typer.echo(clean(problem, MAX_NOTE_BYTES), err=True)
        raise typer.Exit(1)
    say(f"Move: {move}\nTime: {milliseconds:.1f} ms of {request.time_allowed_ms}")


def _read(file: Path, game: int, step: int | None) -> tuple[bot_pb2.DecideRequest, str]:
    """With the move that was played there, if that is known."""
    if step is not None:
        data = decision_file_of(read_log(file)[0], game, step)
        return decode_decision_file(data), move_played(data)
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_MESSAGE_BYTES)
        return decode_decision_file(data), move_played(data)
    except OSError as error:
        raise InputError(f"cannot read {file} ({error.strerror}): check the path") from None
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


Asker = Callable[[bot_pb2.DecideRequest], bot_pb2.Answer]


@contextmanager
def _asker(player: str, shown: Decision, debug: bool) -> Iterator[Asker]:
    if not is_endpoint(player) and is_python(player):
        build_player(player)
        yield _local(player, debug)
    elif debug:
        raise InputError("--pdb needs a Python file: debug any other bot in its own process")
    elif is_endpoint(player):
        # No deadline, for the bot may be standing at a breakpoint.
        route, _ = reach(player, parse_endpoint(player), shown.game, shown.seats)
        yield partial(_remote, route, False)
    else:
        with started([player], shown.game, Seed.fresh(), shown.seats) as (bot,):
            yield partial(_remote, bot.route, True)


def _local(player: str, debug: bool) -> Asker:
    bot = load_player(player)

    def call(request: bot_pb2.DecideRequest) -> bot_pb2.Answer:
        decision = Decision(request.decisions[0], request.match_id, request.time_allowed_ms / 1000)
        turn = Turn(bot, [decision])
        try:
            if debug:
                _stop_on_entering(bot.decide)
            returned = bot.decide(turn.argument)
            return turn.answers(asyncio.run(returned) if bot.is_async else returned)[0]
        except bdb.BdbQuit:
            raise typer.Abort from None
        except (Exception, SystemExit) as error:  # noqa: BLE001 - the author's code may raise anything
            if debug:
                sys.settrace(None)
                pdb.post_mortem(error.__traceback__)
            return turn.failures(error)[0]
        finally:
            if debug:
                sys.settrace(None)

    return call


def _stop_on_entering(function: Callable[[Any], Any]) -> None:
    """Unlike `pdb.runcall`, this serves a coroutine too, and lets us know when the user quits."""
    code = getattr(function, "__code__", None)

    def watch(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code is not code and code is not None:
            return None
        debugger = pdb.Pdb()
        debugger.set_trace(frame)
        return debugger.trace_dispatch

    sys.settrace(watch)


def _remote(route: Route, on_the_clock: bool, request: bot_pb2.DecideRequest) -> bot_pb2.Answer:
    seconds = (request.time_allowed_ms + request.bank_ms) / 1000 if on_the_clock else None
    with route.open() as channel:
        stub = bot_pb2_grpc.BotServiceStub(channel)
        try:
            answers = stub.Decide(request, seconds).answers
        except grpc.RpcError as error:
            if seconds and error.code() is grpc.StatusCode.DEADLINE_EXCEEDED:
                return bot_pb2.Answer(error=f"It gave no answer in {seconds:g} s.")
            return bot_pb2.Answer(error=f"{error.code().name}: {error.details()}")
        # Or a bot that is asked to stop would wait for the rest of this match.
        with suppress(grpc.RpcError):
            stub.Finish(bot_pb2.FinishRequest(match_id=request.match_id), FINISH_TIMEOUT)
    asked = request.decisions[0]
    own = (a for a in answers if (a.game_number, a.step) == (asked.game_number, asked.step))
    return next(own, bot_pb2.Answer())
