import base64
import json
import re
from datetime import timedelta
from itertools import islice
from random import Random

import pytest
from django.utils import timezone

from arena.games import GAMES
from arena.match.seed import Seed
from tests.support.games import FAMILIES, random_play
from tests.webui.replay.logs import hoarding
from webui.guards.limits import GAME_REQUESTS
from webui.guards.models import Tally
from webui.leagues.models import Match
from webui.play import limits
from webui.play.families import host_for
from webui.play.games import VisitorsGame
from webui.play.models import Sitting
from webui.play.telling import MAX_SCENES
from webui.replay.family import narrator_for

pytestmark = pytest.mark.django_db

CARD = re.compile(r"\b[2-9ATJQK][CDHS]\b")


def sit(client, game="cassino", table="2", **options):
    return client.post(f"/play/?game={game}", {"table": table, "opponent": "greedy"}, **options)


def turn_at(client, address):
    return client.get(address).context["replay"]


def send(client, address, turn, move):
    return client.post(f"{address}move/", {"step": turn["step"], "move": move})


@pytest.mark.parametrize(("game", "table"), [("cassino", "4-teams"), ("crapaud", "2")])
def test_a_visitor_plays_to_the_end_and_nothing_is_rated(client, game, table):
    address = sit(client, game, table).url
    turn = turn_at(client, address)
    while turn["offers"]:
        turn = send(client, address, turn, turn["offers"][0]["move"]).json()
    scores = VisitorsGame(Sitting.objects.get()).table.result().scores
    assert {row["side"]: row["score"] for row in turn["outcome"]["standings"]} == dict(
        enumerate(scores)
    )
    if "teams" in table:
        assert set(turn["outcome"]["winners"]) <= {"Your team", "The other team"}
        assert " team " in turn["frames"][-1]["say"]
    assert "leads" in turn_at(client, address)["log"][0]
    assert "Play again" in client.get(address).text
    assert send(client, address, {"step": 1}, "keep").status_code == 409
    assert not Match.objects.exists()


@pytest.mark.parametrize("game", GAMES)
def test_the_browser_is_sent_no_card_that_the_seat_has_not_seen_and_no_seed(client, game):
    address = sit(client, game, "3").url
    # The artwork's curves and the link's token can both read like cards.
    sent = re.sub(f"<svg.*?</svg>|{address}", "", client.get(address).text, flags=re.S)
    chance = Random(0)
    turn = turn_at(client, address)
    for _ in range(4):
        turn = send(client, address, turn, chance.choice(turn["offers"])["move"]).json()
        sent += json.dumps(turn)

    played = VisitorsGame(Sitting.objects.get())
    shuffle = played.plan.seed.shuffle_for(1)
    state = played.plan.game.start(played.plan.seating, shuffle)
    seen = repr(state.view(played.seat))
    for step in played.table.record().steps:
        state = state.play(step.move, shuffle)
        seen += repr(state.view(played.seat))
    assert (
        set(CARD.findall(seen))
        >= set(CARD.findall(sent))
        >= {*map(str, state.view(played.seat).hand)}
    )
    secret = played.plan.seed.secret
    assert secret.hex() not in sent
    assert base64.b64encode(secret).decode() not in sent


def test_a_card_drawn_from_the_stock_is_named_only_to_whoever_drew_it(client, monkeypatch):
    def hoarder(plan, question, chance):
        return hoarding(question.view, question.legal.moves, chance)

    monkeypatch.setattr("webui.play.games.chooser", lambda name, game: hoarder)
    address = sit(client, "crapaud").url
    drawn = send(client, address, turn_at(client, address), "take stock").json()
    answered = send(client, address, drawn, "keep").json()
    told = " ".join(frame["say"] for frame in answered["frames"])
    own, other = answered["seat"], 1 - answered["seat"]
    assert re.search(rf"draws \{{{CARD.pattern}@{own}\}}", told)
    assert set(re.findall(rf"\{{(\S+)@{other}\}}", told)) == {"?"}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_table_looks_the_same_however_the_hidden_cards_lie(game):
    narrator, chance = narrator_for(game), Random(0)
    for state, _ in islice(random_play(game, game.seatings[1], 1), 40):
        other = FAMILIES[game.family].redeal(state, 0, chance)
        whole = narrator.table(state)
        seen = host_for(game).table_seen_by(0, whole)
        assert seen == host_for(game).table_seen_by(0, narrator.table(other))
        assert {key for key in whole if not key.startswith("totals")} <= set(seen)


@pytest.mark.parametrize(
    ("move", "reason"),
    [("", "is not a Cassino move"), ("\x00<b>", "is not a"), ("build 99 with {}: {}", "1 to 10")],
)
def test_the_referee_refuses_a_wrong_move_and_says_why(client, move, reason):
    address = sit(client).url
    turn, before = turn_at(client, address), Sitting.objects.get().moves
    card = turn["offers"][0]["picks"][0].removeprefix("hand:")
    assert reason in send(client, address, turn, move.replace("{}", card)).json()["refusal"]
    assert Sitting.objects.get().moves == before


def test_a_move_sent_twice_is_played_once(client):
    address = sit(client).url
    turn = turn_at(client, address)
    answers = [send(client, address, turn, turn["offers"][0]["move"]) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 409]


def test_a_table_that_the_game_does_not_have_is_refused(client):
    assert sit(client, "crapaud", "4-teams").context["form"].errors["table"]
    assert sit(client, "poker").status_code == 404
    assert not Sitting.objects.exists()


def test_one_address_starts_only_so_many_games(client, monkeypatch):
    monkeypatch.setattr(limits.GAMES, "most", 2)
    assert [sit(client).status_code for _ in range(3)] == [302, 302, 429]
    assert sit(client, REMOTE_ADDR="192.0.2.1").status_code == 302


def test_one_game_takes_only_so_many_requests_a_minute(client, monkeypatch):
    monkeypatch.setattr(limits.GAME_REQUESTS, "most", 1)
    address = sit(client).url
    turn = turn_at(client, address)
    assert client.get(address).status_code == send(client, address, turn, "").status_code == 429
    Tally.objects.update(until=timezone.now())
    assert client.get(address).status_code == 200


def test_old_games_are_forgotten_to_make_room(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SITTINGS", 2)
    addresses = [sit(client).url for _ in range(3)]
    assert [client.get(address).status_code for address in addresses] == [404, 200, 200]
    Sitting.objects.update(used_at=timezone.now() - timedelta(days=2))
    sit(client)
    assert Sitting.objects.count() == 1


def test_a_game_does_not_outlive_its_rules(client):
    address = sit(client).url
    Sitting.objects.update(rules_version=0)
    assert "The table has been cleared" in client.get(address).text


@pytest.mark.parametrize(
    ("game", "move", "english", "french"),
    [
        ("cassino", "end turn", "one card from the hand", "une carte de la main"),
        ("cassino", "trail 1X", "is not a card", "n’est pas une carte"),
        ("crapaud", "keep", "a turn begins with a take", "un tour commence par une prise"),
    ],
)
def test_a_move_is_refused_in_the_visitors_language(client, game, move, english, french):
    address = sit(client, game).url
    sent = {"step": turn_at(client, address)["step"], "move": move}
    assert english in client.post(f"{address}move/", sent).json()["refusal"]
    refusal = client.post(f"{address}move/", sent, headers={"Accept-Language": "fr"}).json()
    assert french in refusal["refusal"]
    assert english not in refusal["refusal"]


def test_a_visitor_who_is_knocked_out_is_shown_that_and_then_the_end(client, monkeypatch):
    monkeypatch.setattr(Seed, "fresh", lambda: Seed.from_text("out early"))
    monkeypatch.setattr(GAME_REQUESTS, "most", 10_000)
    address = sit(client, "crapaud", "4").url
    turn = turn_at(client, address)
    while turn["offers"]:
        passing = "take nothing" if turn["offers"][0]["move"].startswith("take") else "keep"
        turn = send(client, address, turn, passing).json()
    assert any(f"{{{turn['seat']}}} is out" in frame["say"] for frame in turn["frames"])
    assert (len(turn["frames"]), turn["frames"][-1]["kind"]) == (MAX_SCENES + 1, "result")
