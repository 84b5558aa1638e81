"""What a bot or a visitor must not learn while a match is being played."""

import base64
import random
import threading
from random import Random

import pytest
from django.apps import apps
from django.core import serializers
from django.db import connection

from arena.bots import greedy
from arena.match.replay import positions
from arena.wire.logfile.log import decode_header
from tests.arena.games.test_conformance import objection, sent
from tests.support.bots import first_moves
from tests.support.games import EVERY_GAME, FAMILIES
from tests.webui.replay.logs import at_random, dawdling, hoarding, played
from webui.leagues.models import Match
from workers.tasks import referee


def test_the_seed_of_a_running_match_is_only_in_the_referee(transactional_db, room, client, caplog):
    league = room.league({"Greedy": "greedy"}, bank="1h")
    owner = room.user("ann", is_organiser=True)
    bot = room.enter(owner, "Heron", league)
    asked, go_on, headers = threading.Event(), threading.Event(), []

    def waits_in_mid_match(request, context):
        headers.append(context.invocation_metadata())
        if request.decisions[0].step > 20:
            asked.set()
            go_on.wait(60)
        return first_moves(request)

    bot.script.answer = waits_in_mid_match
    match = Match.objects.queue(league, [bot.pk, league.listed_bots.get().pk])
    page, route = f"/matches/{match.pk}/", f"/api/v1/matches/{match.pk}"
    closed = [f"{route}/log", *(f"{page}games/1/{p}" for p in ("", "decisions/1/", "transcript/"))]
    shown = [route, page, bot.get_absolute_url(), "/leagues/cup/", "/api/v1/leagues/cup/matches"]
    client.force_login(owner)
    worker = threading.Thread(target=lambda: (referee(match.pk), connection.close()))
    worker.start()
    try:
        assert asked.wait(60)
        assert client.get(route).json()["state"] == "running"
        assert {client.get(path).status_code for path in closed} == {404}
        rows = [row for model in apps.get_models() for row in model.objects.all()]
        seen = (serializers.serialize("json", rows) + caplog.text + str(headers)).encode()
        seen += b"".join(client.get(path).content for path in shown)
        seen += b"".join(request.SerializeToString() for request in bot.script.requests)
    finally:
        go_on.set()
        worker.join()
    seed = decode_header(client.get(f"{route}/log").getvalue()).seed
    assert seed.hash.encode() in seen
    for spelling in (seed.secret, seed.secret.hex().encode(), base64.b64encode(seed.secret)):
        assert spelling[:16] not in seen


def test_a_seed_follows_from_nothing_that_a_bot_could_know(room, monkeypatch):
    """Not from the league, the time, the match's id or Python's own generator."""
    league, state, plans = room.league(), random.getstate(), []
    monkeypatch.setattr("uuid.uuid4", lambda: "the same id")
    monkeypatch.setattr("time.time", lambda: 0.0)
    for _ in range(2):
        random.setstate(state)
        plans.append(league.new_plan())
    assert plans[0].match_id == plans[1].match_id
    assert plans[0].seed != plans[1].seed
    assert len(plans[0].seed.secret) == 32


@pytest.mark.parametrize("game", EVERY_GAME)
def test_at_no_step_of_a_game_can_a_seat_tell_that_the_hidden_cards_were_redealt(game):
    """Crapaud is played to toads, to an empty stock and to a reshuffle."""
    chance, seating = Random(0), game.seatings[0]
    styles = [greedy.stand_in, hoarding, dawdling] if game.family == "crapaud" else [at_random]
    for style in styles:
        log = played(game.id, seating.seats, teams=seating.teams, strategy=style)
        made = [step.move for step in log.games[0].steps]
        for state in positions(log, 1)[:-1]:
            redealt = [FAMILIES[game.family].redeal(state, s, chance) for s in range(seating.seats)]
            assert all(each.view(s) == state.view(s) for s, each in enumerate(redealt))
            views = state.view(state.to_play), redealt[state.to_play].view(state.to_play)
            assert len({sent(game, seating, view).SerializeToString() for view in views}) == 1
            attempt = chance.choice(made)
            assert len({objection(view, attempt) for view in views}) == 1
