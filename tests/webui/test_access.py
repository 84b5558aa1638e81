"""Every page and route, tried by everybody, in a public league and in a private one."""

import base64
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from arena.match.seed import Seed
from arena.wire.logfile.log import decode_header
from tests.support.bots import first_moves
from tests.support.routes import (
    ANYBODY,
    API,
    LEAGUE,
    MATCH,
    ORGANISER,
    OWNER,
    ROLES,
    ROUTES,
    STAFF,
    WATCHERS,
    WITHOUT_STAFF,
)
from webui.accounts.resets import reset_path
from webui.accounts.tokens import create_api_token, invite_organiser
from webui.api.root import api
from webui.leagues.bots import entering, owning
from webui.leagues.matches import challenges
from webui.leagues.members import roster, staff
from webui.leagues.models import League, MatchLog, Notebook, Participation
from webui.leagues.personal_data.erasing import erase
from webui.leagues.personal_data.people import Person
from webui.leagues.schedule import releasing, rulings
from webui.play.games import sit_down
from workers.tasks import referee

FIGURES = ("wins", "draws", "losses", "forfeits", "decisions", "seconds")


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


@pytest.fixture(params=["open", pytest.param("invitation", marks=pytest.mark.slow), "private"])
def world(request, room, desk, settings, tmp_path):
    settings.WHEEL_DIR = tmp_path
    (tmp_path / "card_arena-1-py3-none-any.whl").touch()
    settings.EMAIL_URL = "smtp://localhost"
    league = room.league(
        {"Greedy": "greedy"}, access=request.param, matches_per_version=1, bank="1m"
    )
    users = {
        role: room.user(f"{role}-account", is_organiser=role == "organiser") for role in ROLES[1:]
    }
    roster.import_roster(league, b"name\nReal Owner\nReal Member\nReal Latecomer")
    *joined, latecomer = league.members.all()
    for role, member in zip(("owner", "member"), joined, strict=True):
        roster.join(users[role], roster.link_token(member))
    bot = room.enter(users["owner"], "Heron", league)
    bot.script.answer = lambda request, context: context.abort(13, "a private traceback")
    room.play(league)
    dialling = entering.submit_bot(users["owner"], "Pike", None, [league])
    marked = {"format": "gauntlet", "entries": "uploaded", "roster_from": "cup"}
    homework = room.league({"Reference": "random"}, name="Homework", access=request.param, **marked)
    upload = desk.upload(users["owner"], "Newt", league, homework)
    desk.accept(upload, output="a private warning")
    rulings.disqualify(dialling.entries.get(), None, "To have a ruling")
    Notebook.objects.update(output="a private print")
    assistant = staff.add_staff(league, users["staff"], users["organiser"])
    staff.add_staff(room.league(name="Elsewhere", access="private"), users["other-staff"], None)
    tokens = {role: create_api_token(user, "tests") for role, user in users.items()}
    sessions = {role: session_of(user) for role, user in users.items()}
    sitting = sit_down("", league.rules, league.seating, "random")
    *_, reset_account, reset_token, _ = reset_path(room.user("forgetful")).split("/")
    names = {
        "reset_account": reset_account,
        "reset_token": reset_token,
        "sitting": sitting.token,
        "step": len(sitting.moves) + 1,
        "match": league.matches.get().pk,
        "bot": bot.pk,
        "dialling": dialling.pk,
        "uploaded": upload.version.bot_id,
        "ruling": league.rulings.get(kind="disqualify").pk,
        "staff": assistant.pk,
        "organiser": users["organiser"].pk,
        "staff_token": staff.invite_staff(league, None).split("/")[2],
        "member": latecomer.pk,
        "api_token": users["owner"].api_tokens.get().pk,
        "organiser_token": invite_organiser().split("/")[2],
        "roster_token": roster.link_token(latecomer),
        "co_owner_token": owning.invite_co_owner(bot),
    }
    watchers = STAFF | {"member", "owner"} if request.param == "private" else ANYBODY
    return SimpleNamespace(
        client=Client(),
        sessions=sessions,
        tokens=tokens,
        names=names,
        watchers=watchers,
        # To save time: for staff, an open league is the same as one by invitation.
        roles=WITHOUT_STAFF if request.param == "open" else ANYBODY,
        bot=bot,
        dialling=dialling,
    )


def attempt(world, role, line, body=None):
    """The response and its text. Whatever the request changes is undone."""
    method, path = line.format(**world.names).split()
    client, options = world.client, {}
    client.cookies.clear()
    if body == "a file":
        body = {"file": SimpleUploadedFile("roster.csv", b"name\nSomebody")}
    elif body:
        body = {k: v.format(**world.names) if isinstance(v, str) else v for k, v in body.items()}
        options = {"content_type": "application/json"} if "/api/" in path else {}
    with transaction.atomic():
        if role != "anonymous" and "/api/" in path:
            options["headers"] = {"Authorization": f"Bearer {world.tokens[role]}"}
        elif role != "anonymous":
            client.cookies["sessionid"] = world.sessions[role]
        response = getattr(client, method.lower())(path, body, **options)
        text = response.getvalue().decode(errors="replace")
        transaction.set_rollback(True)
    return response, text


def is_let_in(response):
    assert "script-src 'self'" in response["Content-Security-Policy"]
    assert response.status_code in (200, 204, 302, 401, 403, 404, 422)
    sent_to_sign_in = response.get("Location", "").startswith("/sign-in/")
    return response.status_code not in (401, 403, 404) and not sent_to_sign_in


@pytest.mark.slow
def test_each_route_lets_in_those_that_it_should_and_shows_no_more_than_it_should(world):
    secrets = {
        **{f"a private {words}": OWNER for words in ("traceback", "warning", "print")},
        world.bot.endpoint: OWNER | STAFF,
        "owner-account": OWNER | STAFF,
        "Real Owner": STAFF,
        "Made staff-account": STAFF,
        "Elsewhere": ORGANISER | {"other-staff"},
        world.bot.secret: set(),
        world.dialling.token: OWNER,
    }
    shown = {secret: set() for secret in secrets}
    for line, allowed, *body in ROUTES:
        answers = {role: attempt(world, role, line, *body) for role in world.roles}
        let_in = {role for role, (response, _) in answers.items() if is_let_in(response)}
        assert let_in == (world.watchers if allowed is WATCHERS else allowed) & world.roles, line
        for role, (_, text) in answers.items():
            for secret in secrets:
                shown[secret] |= {role} if secret in text else set()
            if role not in world.watchers and "_token}" not in line:
                assert not re.search(r"Heron\b(?! =)|\bCup\b", text) or "openapi" in line, (
                    line,
                    role,
                )
    assert shown == {secret: roles & world.roles for secret, roles in secrets.items()}


@pytest.mark.parametrize("world", ["private"], indirect=True)
def test_the_old_session_and_token_of_an_erased_person_open_nothing(world, room):
    league, user = League.objects.get(slug="cup"), room.user("erased-account", is_organiser=True)
    staff.add_staff(league, user, None)
    league.members.create(name="Real Erased", pseudonym="Gone", user=user)
    world.bot.owners.add(user)
    world.sessions["erased"], world.tokens["erased"] = session_of(user), create_api_token(user, "")
    for line in (f"GET /{LEAGUE}/organise/", f"GET /api/v1/{LEAGUE}/roster"):
        assert is_let_in(attempt(world, "erased", line)[0])
    erase(Person.of_account(user), None)
    for line, allowed, *body in ROUTES:
        response, text = attempt(world, "erased", line, *body)
        assert allowed is ANYBODY or not is_let_in(response), line
        assert not re.search("erased-account|Real Erased", text), line


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("world", ["open"], indirect=True)
@pytest.mark.slow
def test_while_a_match_is_played_no_route_shows_its_seed_or_a_bots_secret(world, monkeypatch):
    seed, dealt, go_on = Seed.from_text("unseen"), threading.Event(), threading.Event()
    new_plan = League.new_plan
    monkeypatch.setattr(League, "new_plan", lambda league: replace(new_plan(league), seed=seed))

    def think(request, context):
        dealt.set()
        go_on.wait(60)
        return first_moves(request)

    world.bot.script.answer = think
    league = League.objects.get(slug="cup")
    match = challenges.challenge(world.bot, league, [league.listed_bots.get()])
    world.names["match"] = match.pk
    secrets = [seed.secret.hex(), base64.b64encode(seed.secret).decode(), repr(seed.secret)[2:-1]]
    secrets += [world.bot.secret, world.bot.token, world.dialling.secret, world.dialling.token]
    with ThreadPoolExecutor(1) as worker:
        worker.submit(referee, match.pk)
        worker.submit(connections.close_all)
        try:
            assert dealt.wait(60)
            shown = {
                (secret, role, line)
                for line, *_ in ROUTES
                if line.startswith("GET")
                for role in world.roles
                for response, text in [attempt(world, role, line)]
                for secret in secrets
                if secret in f"{response.headers}{text}"
            }
            match.refresh_from_db()
        finally:
            go_on.set()
    assert match.state == "running"
    assert shown == {
        (world.dialling.token, "owner", "GET /bots/{dialling}/connect/"),
        (world.dialling.token, "owner", "GET /api/v1/bots/{dialling}/token"),
    }
    assert seed.secret.hex() in attempt(world, "anonymous", f"GET /{MATCH}/")[1]


@pytest.mark.parametrize("world", ["open"], indirect=True)
@pytest.mark.parametrize(
    "roles", [OWNER, pytest.param(ANYBODY - OWNER - ORGANISER, marks=pytest.mark.slow)]
)
def test_while_matches_are_sealed_no_route_gives_a_deal_away(world, exam, roles):
    league = exam.create()
    exam.add_roster()
    bot = exam.hand_in("Spy", owner=world.bot.owners.get())
    exam.play()
    match = league.matches.get()
    world.names |= {"match": match.pk, "bot": bot.pk, "uploaded": bot.pk}
    seats = Participation.objects.filter(match=match)
    figures = {key: 918_273_640 + number for number, key in enumerate(FIGURES)}
    seats.update(fault="a telling reason", **figures)
    note = {"game_number": 1, "step": 1, "text": "a telling note", "is_error": True}
    Notebook.objects.filter(participation=seats[0]).update(notes=[note], output="a telling print")
    log = MatchLog.objects.get(match=match)
    seed = decode_header(bytes(log.data)).seed
    league.refresh_from_db()
    public = {"a telling reason", seed.secret.hex(), seed.hash, log.sha256}
    public |= {str(number) for number in figures.values()}
    private = {"a telling note", "a telling print"}
    clues = {*public, *private, "the log's bytes", league.deal_secret}
    lines = [(re.sub("/(cup|homework)", "/exam", line), *body) for line, _, *body in ROUTES]

    def found_by(role, about=""):
        answers = [attempt(world, role, *each) for each in lines if about in each[0]]
        text = "\n".join(f"{response.headers}{text}" for response, text in answers)
        text = re.sub(r",(\d{3})", r"\1", text)
        return {clue for clue in clues if clue in text}

    assert found_by("organiser", "{match}" if roles == OWNER else "") == public
    # A route that decoded this would raise, and one that served it would be found out.
    MatchLog.objects.filter(match=match).update(data=b"the log's bytes")
    for role in roles:
        assert found_by(role) == set(), role
    assert attempt(world, "organiser", "GET /leagues/exam/showcase/")[0].status_code == 204
    assert "Spy" not in attempt(world, "organiser", "GET /showcase/")[1]

    log.save()
    releasing.release(league, None)
    for role in roles:
        assert found_by(role, "{match}") == (public | private if role in OWNER else public)


def test_no_route_is_missing_from_the_table():
    def routes(resolver, prefix=""):
        for entry in resolver.url_patterns:
            if isinstance(entry, URLResolver):
                yield from routes(entry, prefix + str(entry.pattern))
            else:
                yield prefix + str(entry.pattern)

    paths = [re.sub(r"{\w+}", "1", line.split()[1].partition("?")[0]) for line, *_ in ROUTES]
    assert {resolve(path).route for path in paths} == set(routes(get_resolver())) - {"api/v1/"}
    operations = sum(map(len, api.get_openapi_schema()["paths"].values()))
    assert operations == len(
        [line for line, *_ in API if line.split()[1] not in ("docs", "openapi.json")]
    )


def test_a_cookie_cannot_write_over_the_api_and_a_wrong_token_cannot_read(room):
    room.league()
    client = Client()
    client.force_login(room.user("organiser", is_organiser=True))
    assert client.get("/api/v1/leagues/cup/grades.csv").status_code == 200
    assert client.post("/api/v1/leagues/cup/pause").status_code == 401
    assert client.get("/api/v1/leagues", headers={"Authorization": "Bearer no"}).status_code == 401


def test_a_bot_in_a_public_league_shows_nothing_of_its_private_one(room, client):
    hidden = room.league({"Secret rival": "greedy"}, name="Secret class", access="private")
    bot = room.enter(
        author := room.user("author", is_organiser=True), "Heron", room.league(), hidden
    )
    room.play(hidden)
    paths = [f"/bots/{bot.pk}/", f"/api/v1/bots/{bot.pk}", f"/api/v1/bots/{bot.pk}/matches"]

    def naming_it():
        return [
            path for path in paths if re.search("(?i)secret.(class|rival)", client.get(path).text)
        ]

    assert naming_it() == []
    client.force_login(author)
    assert naming_it() == paths
