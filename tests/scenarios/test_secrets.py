"""What an operator's log collector and the broker get to see. test_access.py has the routes."""

import base64
import logging

import grpc
from django.utils import timezone

from tests.support.bots import first_moves
from webui.leagues.models import Incident, League, Match, Service
from workers import tasks
from workers.celery import app
from workers.scheduler import Scheduler


def take_messages():
    with app.connection() as broker, broker.SimpleQueue("matches", no_ack=True) as queue:
        return [queue.get_nowait() for _ in range(queue.qsize())]


def test_tasks_and_log_lines_carry_the_matchs_id_and_no_secret(room, settings, caplog, monkeypatch):
    """Through a fault of ours with its traceback, and a bot that says its secret back."""
    caplog.set_level(logging.DEBUG)
    settings.BROKER_URL = "memory://"
    league = room.league({"Greedy": "greedy"}, format="round-robin", start="manual")
    bot = room.enter(room.user("ann"), "Heron", league)
    match = Match.objects.queue(league, [bot.pk, league.listed_bots.get().pk], round_number=1)
    Service.objects.create(name="worker", kind="worker", slots=1, seen_at=timezone.now())
    take_messages()
    Scheduler(League.objects.all()).tick()
    (message,) = take_messages()
    assert message.payload[:2] == [[match.pk], {}]

    def echoes(request, context):
        if request.decisions[0].step > 4:
            context.abort(grpc.StatusCode.INTERNAL, str(context.invocation_metadata()))
        return first_moves(request)

    bot.script.answer = echoes
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "record", lambda lease, played: {}[repr(played)])
        assert tasks.referee(match.pk)
    Match.objects.update(not_before=None)
    assert tasks.referee(match.pk)

    lines = [record.getMessage() for record in caplog.records if record.name == tasks.__name__]
    assert [line.partition(": ")[0] for line in lines] == [f"match {match.pk}"] * 4
    assert "Traceback" in caplog.text
    seen = f"{message.headers}{message.properties}{caplog.text}{Incident.objects.get().detail}"
    first, second = (bytes.fromhex(finish.seed) for finish in bot.script.finished[-2:])
    secrets = [bot.secret, bot.token, settings.SECRET_KEY]
    for seed in (first, second):
        secrets += [seed.hex(), base64.b64encode(seed).decode(), repr(seed)[2:-1]]
    assert [secret for secret in secrets if secret in seen] == []
