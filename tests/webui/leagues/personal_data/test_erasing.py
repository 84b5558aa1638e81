import hashlib
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, connections
from django.test import Client
from django.utils import timezone

from arena.errors import InputError
from arena.wire.client.describe import Description
from arena.wire.logfile.log import decode_header
from tests.support.bots import first_moves
from tests.support.erasure import unpacked
from webui.accounts.models import User
from webui.accounts.tokens import create_api_token
from webui.guards.limits import MAILS
from webui.guards.models import Tally
from webui.leagues.bots import owning
from webui.leagues.health import note_incident
from webui.leagues.matches import pruning
from webui.leagues.matches.challenges import challenge
from webui.leagues.members import leaving, roster, staff
from webui.leagues.members.deadlines import Deadlines
from webui.leagues.models import Bot, EarlierHash, Incident, Match, MatchLog, Member, Source, Upload
from webui.leagues.personal_data import erasing, logs
from webui.leagues.personal_data.erasing import erase
from webui.leagues.personal_data.people import Person
from webui.leagues.personal_data.plan import plan_erasure
from webui.leagues.personal_data.summary import summary_of
from webui.leagues.schedule import rulings
from webui.leagues.schedule.extensions import extend
from webui.leagues.schedule.undoing import undo
from webui.leagues.standings.audit import faulty_logs
from webui.leagues.uploads.builds import claim_build
from workers.backup.saving import save
from workers.tasks import referee

ZOE = ("zoë", "quillfeather", "zqwerty", "70012345", "zoe.q@", "zq-login", "jade newt 0")
IGNATIUS = ("ignatius", "wolfhard", "70054321", "iggy@", "wolfish cunning", "jade newt 3")


def in_a_backup(*words):
    file = io.BytesIO()
    save(file)
    text = unpacked(io.BytesIO(file.getvalue()))
    return [word for word in words if word.lower() in text]


def without(results, *names):
    return {key: value for key, value in results.items() if key[1] not in names}


def names_in(log):
    return {(each.name, each.label) for each in decode_header(bytes(log.data)).entrants}


@pytest.mark.django_db(transaction=True)
def test_after_an_erasure_nothing_stored_holds_the_person_and_all_results_stand(term):
    zoe, member = term.users["zqwerty"], term.members["zqwerty"]
    Member.objects.filter(pk=member.pk).update(columns={"SIS Login ID": "zq-login"})
    Member.objects.filter(user__username="bo").update(columns={"Partner": "Quillfeather, Zoe"})
    uploaded = term.upload("zqwerty", "Zoë Quillfeather's bot")
    term.upload("bo", "Heron")
    term.hand_in_for_ignatius()
    served = term.room.enter(zoe, "ZoeBot", term.ladder, label="quillfeather-2")
    served.script.answer = lambda request, context: context.abort(13, "/home/zqwerty/bot.py")
    soon = timezone.now() + timedelta(days=1)
    extend(term.assignment, member, soon, term.teacher, "a broken collarbone")
    undo(term.assignment.rulings.latest("pk"), term.teacher, "the collarbone has healed")
    term.play()
    served.served.stop()
    challenge(served, term.ladder, [term.ladder.listed_bots.get()])
    term.room.work()
    assert "ZoeBot" in Match.objects.latest("pk").remark
    rulings.disqualify(served.entries.get(), term.teacher, "Zoe (zq-login) copied from Bo")
    undo(term.ladder.rulings.latest("pk"), term.teacher, "QUILLFEATHER appealed")
    rulings.regrade(uploaded.entries.get(league=term.assignment), term.teacher, "Zoë asked")
    leaving.remove_member(member, term.teacher)
    undo(term.ladder.rulings.latest("pk"), term.teacher, "70012345 is back")
    term.exam.play()
    note_incident(Incident.Kind.ATTEMPT_FAILED, "key (email)=(zoe.q@uni.example) exists")
    pruning.prune_logs(term.ladder, keep=1)
    Client().force_login(zoe)
    for name in ("ZQwerty", "zoe.q@uni.example", "iggy@uni.example"):
        Client().post("/sign-in/", {"username": name, "password": "wrong"})
    create_api_token(zoe, "Zoë's laptop")
    MAILS.count(zoe.email)
    zoe.identities.create(issuer="https://login.example", subject="sub-0f3a9")
    elsewhere = term.room.league(name="Elsewhere")
    staff.add_staff(elsewhere, zoe, term.teacher)
    staff.remove_staff(elsewhere, zoe, term.teacher)
    words = (*ZOE, *IGNATIUS, "zoebot", "collarbone", "secret of zqwerty", served.endpoint)
    words += ("sub-0f3a9", zoe.claim_code, Tally.objects.get(key=MAILS._key(zoe.email)).key)
    before = term.results()
    assert in_a_backup(*words) == list(words)
    assert term.assignment.state == "finished"

    assert erase(term.person("zqwerty"), term.teacher) == []
    assert erase(term.person("70054321"), term.teacher) == []

    assert in_a_backup(*words, "secret of bo", "copied from Bo") == [
        "secret of bo",
        "copied from Bo",
    ]
    assert term.results() == without(before, "Zoë Quillfeather", "Ignatius Wolfhard")
    assert not Session.objects.all()
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        files = b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
        assert [word for word in words if word.encode() in files.lower()] == []


def test_a_log_keeps_its_moves_and_shows_each_hash_that_it_has_had(term, client):
    bots = [term.upload(name, f"Bot of {name}", term.ladder) for name in ("zqwerty", "bo")]
    match = challenge(bots[0], term.ladder, bots[1:])
    term.room.work()
    client.force_login(term.teacher)
    assert "Bot of bo" in client.get("/showcase/").text
    hashes = []
    for name in ("zqwerty", "bo"):
        hashes.append(MatchLog.objects.get().sha256)
        erase(term.person(name), None)
    log = MatchLog.objects.get()
    assert names_in(log) == {(f"Bot {bot.pk}", "") for bot in bots}
    assert list(faulty_logs(term.ladder, lambda done: None)) == []
    answer = client.get(f"/api/v1/matches/{match.pk}").json()
    assert answer["log_sha256"] == hashlib.sha256(log.data).hexdigest()
    assert answer["log_earlier_sha256"] == hashes
    assert all(each in client.get(match.get_absolute_url()).text for each in hashes)
    assert "Bot of" not in client.get("/showcase/").text


@pytest.mark.parametrize("first", ["zqwerty", "bo"])
def test_a_pairs_bot_and_mark_stay_until_both_have_gone_but_it_loses_the_name(term, first):
    term.pair("zqwerty", "bo", group="Zoe and Bo")
    bot = term.upload("zqwerty", "ZoeAndBo")
    term.play()
    before, second = term.results(), ({"zqwerty", "bo"} - {first}).pop()
    erase(term.person(first), None)
    assert term.results() == without(before, term.members[first].name)
    assert before["exam", term.members[second].name][2] == bot
    bot.refresh_from_db()
    assert (bot.name, bot.retired) == (f"Bot {bot.pk}", False)
    assert list(bot.owners.all()) == [term.users[second]]
    assert Member.objects.get(user=term.users[second]).group.startswith("Group ")
    assert Source.objects.count() == 1
    erase(term.person(second), None)
    assert Source.objects.count() == 0


def test_a_partner_who_never_joined_keeps_the_bot_its_name_and_their_extension(term):
    term.pair("zqwerty", None)
    bot = term.upload("zqwerty", "Planner")
    term.upload("bo", "Heron", code="the secret of zqwerty")
    until = timezone.now() + timedelta(days=1)
    term.assignment.extensions.create(member=term.members["zqwerty"], until=until)
    term.play()
    before = term.results()
    erase(term.person("zqwerty"), None)
    assert term.results() == without(before, "Zoë Quillfeather")
    assert Deadlines(term.assignment).extensions == {term.members[None].pk: until}
    late = term.room.user("late")
    roster.join(late, roster.link_token(term.members[None]))
    assert (late.bots.get(), late.bots.get().name, Source.objects.count()) == (bot, "Planner", 1)


def test_a_co_owner_keeps_a_running_bot_and_is_warned_of_a_label_that_it_still_gives(term):
    bot = term.room.enter(term.users["bo"], "Heron", term.ladder, label="by-quillfeather")
    owning.accept_co_ownership(term.users["zqwerty"], owning.invite_co_owner(bot))
    term.room.play(term.ladder)
    before = term.results()
    assert "trace-in-label" in [each.code for each in erase(term.person("zqwerty"), None)]
    assert term.room.probe(bot).paused_at is None
    assert term.results() == without(before, "Zoë Quillfeather")


def test_a_bot_that_they_left_loses_their_full_name_and_a_namesakes_bot_does_not(term):
    Member.objects.filter(user__username="cy").update(name="Zoe Quillfeather")
    left = term.upload("bo", "zoe_quillfeather_v2", term.ladder)
    namesakes = term.upload("cy", "Zoe Quillfeather", term.ladder)
    erase(term.person("zqwerty"), None)
    names = dict(Bot.objects.values_list("pk", "name"))
    assert (names[left.pk], names[namesakes.pk]) == (f"Bot {left.pk}", "Zoe Quillfeather")
    assert Source.objects.count() == 2


def test_code_that_somebody_else_also_uploaded_stays_theirs(term):
    term.upload("zqwerty", "One", code="the same")
    theirs = term.upload("bo", "Two", code="the same")
    stays = summary_of(plan_erasure(term.person("zqwerty"))).stays
    assert "Another bot's copy of 1 upload of theirs." in stays
    erase(term.person("zqwerty"), None)
    assert Upload.objects.get().version.bot == theirs
    assert b"".join(Upload.objects.get().source.pieces_in_order())


@pytest.mark.parametrize("part", [leaving.remove_member, leaving.reissue_link])
def test_a_row_that_was_parted_from_the_account_goes_too_and_cannot_be_put_back(term, part):
    bot = term.upload("zqwerty", "One")
    term.play()
    part(term.members["zqwerty"], term.teacher)
    line, before = term.ladder.rulings.get(), term.results()
    erase(term.person("zqwerty"), None)
    assert not Member.with_removed.filter(identifier="70012345")
    assert not Source.objects.all()
    assert without(term.results(), bot.pk) == without(before, "Zoë Quillfeather", bot.pk)
    with pytest.raises(InputError, match="cannot be undone"):
        undo(line, term.teacher, "A mistake")
    assert "an erased person" in line.action


def test_a_row_that_the_wrong_person_had_joined_stays_and_so_does_an_unranked_bots_status(term):
    term.upload("zqwerty", "One", term.ladder)
    term.room.play(term.ladder)
    leaving.reissue_link(term.members["zqwerty"], term.teacher, keep_marks=False)
    term.room.tick(term.ladder)
    ranks = list(term.ladder.standings.values_list("bot", "rank"))
    erase(term.person("zqwerty"), None)
    term.room.tick(term.ladder)
    assert list(term.ladder.standings.values_list("bot", "rank")) == ranks
    undo(term.ladder.rulings.get(kind="unlink"), term.teacher, "A mistake")
    assert Member.objects.get(identifier="70012345").user is None


def test_their_row_on_another_roster_goes_too_and_one_with_only_the_same_id_stays(term):
    other = term.room.league(name="Last year")
    other.members.create(name="zoë  quillfeather", identifier="70012345", pseudonym="A")
    other.members.create(name="Somebody Else", identifier="70012345", pseudonym="B")
    with pytest.raises(InputError, match=r"several people: .* account:\d+ for Zoë .* member:"):
        term.person("70012345")
    erase(term.person("zqwerty"), None)
    assert [member.name for member in other.members.all()] == ["Somebody Else"]


@pytest.mark.django_db(transaction=True)
def test_a_match_in_play_stores_nothing_and_one_that_is_queued_is_a_walkover(room):
    league = room.league({"A": "greedy", "B": "random"}, format="round-robin", start="manual")
    bot = room.enter(room.user("zqwerty"), "Quillfeather", league)
    dealt, go_on = threading.Event(), threading.Event()

    def think(request, context):
        dealt.set()
        go_on.wait(60)
        return first_moves(request)

    bot.script.answer = think
    rulings.proceed(league, None)
    room.tick(league)
    theirs = league.matches.filter(participations__bot=bot)
    with ThreadPoolExecutor(1) as worker:
        worker.submit(referee, theirs.first().pk)
        worker.submit(connections.close_all)
        try:
            assert dealt.wait(60)
            erase(Person.of_account(bot.owners.get()), None)
        finally:
            go_on.set()
    room.play(league)
    assert (league.state, [match.state for match in theirs]) == ("finished", ["walkover"] * 2)
    assert not Incident.objects.all()
    assert in_a_backup("quillfeather", "zqwerty") == []


def test_a_build_that_was_under_way_stores_nothing(term):
    upload = term.desk.upload(term.users["zqwerty"], "One", term.ladder, term.assignment)
    lease = claim_build(upload.pk)
    erase(term.person("zqwerty"), None)
    lease.accept(Description("", "", frozenset(["cassino"]), None, 1, ""), "/home/zqwerty")
    term.upload("bo", "Two")
    term.play()
    assert [each.version.bot.name for each in Upload.objects.all()] == ["Two"]
    assert [row.bot.name for row in term.assignment.standings.all()] == ["Two", "Reference"]


def test_a_second_run_finishes_an_erasure_that_was_interrupted(term, monkeypatch):
    bot = term.upload("zqwerty", "Quillfeather")
    term.play()
    token = create_api_token(term.users["zqwerty"], "laptop")
    monkeypatch.setattr(logs, "TURN", 0)
    with monkeypatch.context() as interrupting:
        interrupting.setattr(erasing, "let_others_in", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            erase(term.person("zqwerty"), None)
    assert EarlierHash.objects.count() == 1
    headers = {"Authorization": f"Bearer {token}"}
    assert Client().get("/api/v1/account", headers=headers).status_code == 401
    person = term.person("zqwerty")
    erase(person, None)
    assert EarlierHash.objects.count() == MatchLog.objects.count() == 2
    assert all((f"Bot {bot.pk}", "") in names_in(log) for log in MatchLog.objects.all())
    with pytest.raises(InputError, match="erased already"):
        erase(person, None)


def test_pruning_that_began_before_an_erasure_does_not_bring_the_name_back(term, monkeypatch):
    bot = term.upload("zqwerty", "Quillfeather", term.ladder)
    term.room.play(term.ladder)
    prune = pruning.prune

    def erase_meanwhile(data):
        erase(term.person("zqwerty"), None)
        return prune(data)

    monkeypatch.setattr(pruning, "prune", erase_meanwhile)
    pruning.prune_logs(term.ladder, keep=0)
    assert (f"Bot {bot.pk}", "") in names_in(MatchLog.objects.get())


def test_a_damaged_log_is_emptied_and_the_audit_still_reports_it(term):
    term.upload("zqwerty", "Quillfeather", term.ladder)
    term.room.play(term.ladder)
    MatchLog.objects.update(data=b"Quillfeather, and half a log")
    erase(term.person("zqwerty"), None)
    assert bytes(MatchLog.objects.get().data) == b""
    assert len(list(faulty_logs(term.ladder, lambda done: None))) == 1


def test_the_last_organiser_cannot_be_erased_and_another_can_erase_themselves(term, client):
    client.force_login(term.teacher)
    page = f"/people/account/{term.teacher.pk}/"
    assert "only organiser" in client.post(page, {"confirm": "teacher"}).text
    assert User.objects.get(username="teacher").is_active
    term.room.user("successor", is_organiser=True)
    rulings.pause(term.ladder, term.teacher)
    assert "That person is erased" in client.post(page, {"confirm": "Teacher"}, follow=True).text
    assert term.ladder.rulings.get().made_by is None


def test_the_page_and_the_api_say_what_goes_and_erase_only_once_the_name_is_typed(term, client):
    term.upload("zqwerty", "One")
    term.room.league(name="Help", description="Ask Zoë Quillfeather")
    client.force_login(term.teacher)
    page = f"/people/account/{term.users['zqwerty'].pk}/"
    assert page in client.get("/people/", {"q": "ZOË"}).text
    shown = client.post(page, {"confirm": "bo"}).text
    assert all(words in shown for words in ("type zqwerty", "the bot &quot;One", "of Help name"))
    api = Client(headers={"Authorization": f"Bearer {create_api_token(term.teacher, 'tests')}"})
    [found] = api.get("/api/v1/people", {"q": "wolfhard"}).json()["items"]
    route = f"/api/v1/people/{found['key']}/erase"
    assert api.post(route, {"confirm": "yes"}, "application/json").status_code == 422
    assert Member.objects.count() == 4
    confirmation = {"confirm": api.get(route).json()["confirm"]}
    assert api.post(route, confirmation, "application/json").status_code == 200
    assert api.post(route, confirmation, "application/json").status_code == 404
    assert Member.objects.count() == 3
