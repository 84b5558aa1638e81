"""Staff manage one course, and nothing else."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from arena.errors import InputError
from tests.support.visitors import PASSWORD
from webui.accounts.models import User
from webui.accounts.tokens import create_api_token
from webui.leagues.bots import entering
from webui.leagues.config.spec import LeagueSpec
from webui.leagues.members import access, leaving, roster, staff
from webui.leagues.models import Bot, League, StaffInvitation

ENDPOINT = {"name": "Heron", "endpoint": "localhost:1"}


def api_of(user):
    client = Client(headers={"Authorization": f"Bearer {create_api_token(user, 'tests')}"})
    return lambda path, **body: client.post(f"/api/v1/{path}", body, "application/json")


@pytest.fixture
def teacher(room):
    return room.user("teacher", is_organiser=True)


@pytest.fixture
def ours(room):
    room.league(name="Hidden class", access="private")
    league = room.league(name="Ours", access="private")
    room.league(name="Quiz", access="private", roster_from="ours")
    return league


@pytest.fixture
def assistant(room, ours, teacher):
    return staff.add_staff(League.objects.get(slug="quiz"), room.user("assistant"), teacher).user


def managed_by(user):
    return sorted(league.slug for league in access.managed_leagues(user))


def test_an_organiser_adds_staff_by_name_sees_them_and_takes_it_back(room, ours, teacher, client):
    user = room.user("Assistant")
    client.force_login(teacher)
    assert (
        "no account is called" in client.post("/rights/", {"course": "ours", "username": "x"}).text
    )
    for _twice in range(2):
        client.post("/rights/", {"course": "ours", "username": "assistant "})
    assert managed_by(user) == ["ours", "quiz"]
    assert "Staff of Ours" in client.get("/rights/").text
    (row,) = client.get("/api/v1/staff").json()["items"]
    assert (row["username"], row["league"]) == ("Assistant", "ours")
    client.post(f"/rights/staff/{row['id']}/remove/")
    assert managed_by(user) == []
    assert [(str(line.action), line.made_by) for line in ours.rulings.order_by("pk")] == [
        ("Made Assistant staff", teacher),
        ("Took Assistant off the staff", teacher),
    ]


def test_a_link_makes_one_person_staff_unless_it_is_old_or_cancelled(ours, teacher, client):
    api = api_of(teacher)
    first, second = (api("leagues/quiz/staff-links").json()["link"] for _ in range(2))
    client.force_login(teacher)
    assert "pass the link on" in client.post(first).text
    Client().post(first, {"username": "new", "password1": PASSWORD, "password2": PASSWORD})
    assert managed_by(User.objects.get(username="new")) == ["ours", "quiz"]
    assert [Client().get(link).status_code for link in (first, second)] == [404, 200]
    api("leagues/ours/staff-links/cancel")
    assert Client().get(second).status_code == 404
    third = staff.invite_staff(ours, teacher)
    StaffInvitation.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert Client().get(third).status_code == 404


def test_an_organiser_loses_their_rights_and_links_but_never_the_last_one(room, ours, teacher):
    other = room.user("other", is_organiser=True)
    link, api = staff.invite_staff(ours, other), api_of(other)
    assert api(f"organisers/{other.pk}/remove").status_code == 204
    assert api(f"organisers/{teacher.pk}/remove").status_code == 403
    assert api_of(teacher)(f"organisers/{teacher.pk}/remove").json()["code"] == "last-organiser"
    assert (list(staff.organisers()), Client().get(link).status_code) == ([teacher], 404)
    assert str(ours.rulings.latest("pk")) == "Ended the rights of organiser other"


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"slug": "new"}, "staff-league-needs-course"),
        ({"slug": "new", "roster_from": "hidden-class"}, "staff-league-needs-course"),
        ({"slug": "new", "roster_from": "hidden-clas"}, "staff-league-needs-course"),
        ({"slug": "hidden-class", "roster_from": "ours"}, "slug-taken"),
        ({"slug": "quiz"}, "staff-keep-roster"),
        ({"slug": "quiz", "roster_from": "hidden-class"}, "staff-keep-roster"),
        ({"slug": "ours", "roster_from": "hidden-class"}, "staff-keep-own-roster"),
        ({"slug": "ours", "format": "swiss", "seed_from": "hidden-class"}, "staff-foreign-ladder"),
        ({"slug": "ours", "format": "swiss", "seed_from": "hidden-clas"}, "staff-foreign-ladder"),
        ({"slug": "ours", "bots": [ENDPOINT]}, "staff-endpoint"),
    ],
)
def test_no_setting_reaches_outside_the_course(assistant, keys, code):
    before = list(map(LeagueSpec.of, League.objects.all()))
    answer = api_of(assistant)("leagues", name="Mine", game="cassino", **keys)
    assert answer.json()["code"] == code
    assert "hidden-class" not in answer.text.lower() or "hidden-class" in keys.values()
    assert list(map(LeagueSpec.of, League.objects.all())) == before


def test_staff_keep_what_an_organiser_chose_and_cannot_bend_it(assistant, teacher):
    final = {"name": "Final", "game": "cassino", "format": "knockout", "access": "private"}
    final |= {"roster_from": "quiz", "seed_from": "hidden-class", "bots": [ENDPOINT]}
    assert api_of(teacher)("leagues", **final).status_code == 200
    api = api_of(assistant)
    assert api("leagues", **final, grace="1m").json()["changes"] == ["changed grace"]
    for change, code in [
        ({"bots": [ENDPOINT | {"endpoint": "localhost:2"}]}, "staff-endpoint"),
        ({"access": "open"}, "staff-keep-access"),
        ({"game": "crapaud"}, "staff-foreign-ladder"),
    ]:
        assert api("leagues", **final | change).json()["code"] == code
    assert api("leagues", **final | {"bots": []}).status_code == 200
    assert api("leagues", **final).json()["code"] == "staff-endpoint"


def test_staff_make_a_league_with_the_form_which_starts_on_their_roster(assistant, client):
    client.force_login(assistant)
    assert "/new-league/" in client.get("/").text
    initial = client.get("/new-league/?final-of=hidden-class").context["form"].initial
    assert initial == {"roster_from": "ours", "access": "private"}
    fields = initial | {"name": "Mine", "game": "cassino", "format": "ladder", "start": "manual"}
    refused = client.post("/new-league/", fields | {"bots": "Heron = localhost:1"})
    assert "only an organiser may list an endpoint" in refused.text
    client.post("/new-league/", fields | {"bots": "Greedy = greedy"})
    assert managed_by(assistant) == ["mine", "ours", "quiz"]


def test_rights_follow_the_roster_and_never_move_to_another(room, assistant, teacher):
    quiz = room.league(name="Quiz", access="private")
    assert managed_by(assistant) == ["ours"]
    for give, take_back in [
        (lambda: staff.add_staff(quiz, assistant, teacher), staff.remove_staff),
        (
            lambda: staff.invite_staff(quiz, teacher),
            lambda *_: staff.cancel_invitations(quiz, None),
        ),
    ]:
        give()
        with pytest.raises(InputError, match="staff of its own"):
            room.league(name="Quiz", access="private", roster_from="hidden-class")
        take_back(quiz, assistant, teacher)
    room.league(name="Quiz", access="private", roster_from="hidden-class")
    assert managed_by(assistant) == ["ours"]


def test_when_rights_end_their_own_bot_stops_and_a_students_plays_on(room, ours, assistant):
    member = ours.members.create(name="Ann Lee", pseudonym="Jade Newt")
    roster.join(ann := room.user("ann"), roster.link_token(member))
    own = entering.submit_bot(assistant, "Own", None, [ours])
    shared = entering.submit_bot(ann, "Shared", None, [ours])
    shared.owners.add(assistant)
    assert access.barred_bots(ours) == set()
    staff.remove_staff(ours, assistant, None)
    assert (access.barred_bots(ours), list(shared.owners.all())) == ({own.pk}, [ann])


def test_staff_who_leave_the_roster_lose_nothing(ours, assistant):
    member = ours.members.create(name="An Assistant", pseudonym="Jade Newt")
    assert leaving.losses_of(roster.join(assistant, roster.link_token(member))) == leaving.Losses()


def test_of_a_students_bot_staff_see_nothing_of_another_course(room, ours, assistant, client):
    hidden, public = League.objects.get(slug="hidden-class"), room.league(name="Public")
    author = room.user("author", is_organiser=True)
    bot = entering.submit_bot(author, "Pike", None, [ours, hidden, public])
    Bot.objects.update(paused_reason="a reason")
    client.force_login(assistant)
    entries = client.get(f"/api/v1/bots/{bot.pk}").json()["entries"]
    assert {each["league"]: each["obstacle"] for each in entries} == {
        "ours": "a reason",
        "public": None,
    }
    page = client.get(f"/bots/{bot.pk}/").text
    assert (page.count("a reason"), page.count("Hidden class")) == (1, 0)
