"""What all the watchers of a league share, what they must not, and tables of several pages."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.test import Client
from playwright.sync_api import expect

from benchmarks.rig.field import Field
from tests.support.browser import serious_findings
from webui.accounts.models import User
from webui.leagues.models import Bot, League, Member
from webui.leagues.personal_data.erasing import erase
from webui.leagues.personal_data.people import Person
from webui.leagues.standings.refitting import refit
from webui.pages import polls

PAIR = {"Greedy": "greedy", "Random": "random"}
PARTS = ("", "live/", "projector/", "projector/live/")


def signed_in(user):
    (client := Client()).force_login(user)
    return client


def test_it_is_drawn_once_for_each_change_and_sent_once_to_each_browser(room, monkeypatch):
    monkeypatch.setattr(polls, "FRESH_FOR", 0)
    room.play(league := room.league(PAIR))
    first = Client().get("/leagues/cup/live/")
    assert first.templates
    assert not signed_in(room.user("ann")).get("/leagues/cup/live/").templates
    assert "private" in first["Cache-Control"]
    known = Client(headers={"If-None-Match": first["ETag"]})
    assert known.get("/leagues/cup/live/").status_code == 304
    league.touch(paused=True)
    assert "Paused" in known.get("/leagues/cup/live/").text


LEAVING = {
    "off the roster": lambda: Member.objects.update(removed=True),
    "signed out": lambda: Session.objects.all().delete(),
    "a new password": lambda: User.objects.update(password="other"),
    "shut": lambda: User.objects.update(is_active=False),
}


@pytest.mark.parametrize("leave", LEAVING.values(), ids=LEAVING)
def test_a_poll_costs_one_query_which_is_as_strict_as_the_page(
    room, leave, django_assert_num_queries, monkeypatch
):
    monkeypatch.setattr(polls, "FRESH_FOR", 60)
    league, address = room.league(PAIR, access="private"), "/leagues/cup/live/"
    league.members.create(name="Ann", pseudonym="A", user=(ann := room.user("ann")))
    client = signed_in(ann)
    _, slow = client.get(address), client.get(address)
    with django_assert_num_queries(1):
        quick = client.get(address)
    assert (quick.text, dict(quick.headers)) == (slow.text, dict(slow.headers))
    assert Client().get(address).status_code == 404
    leave()
    assert client.get(address).status_code == 404


@pytest.mark.parametrize("part", PARTS)
def test_nothing_personal_or_in_another_language_is_shared(room, part):
    room.league(PAIR, format="swiss", start="manual")
    olga = signed_in(room.user("olga", is_organiser=True))
    address, french = f"/leagues/cup/{part}", {"Accept-Language": "fr"}
    alone = Client().get(address).text
    cache.clear()
    olga.get(address)
    assert "Classement" in olga.get(address, headers=french).text
    assert Client().get(address).text == alone
    assert "csrf" not in alone


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize(
    "change", [{"access": "private"}, {"hide_marks": True}, {"hold_marks": True}]
)
def test_what_is_closed_is_closed_at_once_whoever_has_just_seen_it(room, part, change):
    room.play(room.league({"Reference": "greedy", "Heron": "random"}, format="gauntlet"))
    address, olga = f"/leagues/cup/{part}", signed_in(room.user("olga", is_organiser=True))
    for _ in range(3):
        assert 'class="leaderboard' in Client().get(address).text
    League.objects.update(unsealed_at=None, **change)
    assert olga.get(address).status_code == 200
    for stranger in (Client(), signed_in(room.user("ann"))):
        assert 'class="leaderboard' not in stranger.get(address).text
    if not part:
        assert 'class="leaderboard' in olga.get(address).text


def test_an_erased_name_leaves_the_page_of_a_finished_league(room):
    league = room.league({"Greedy": "greedy"}, format="swiss", start="manual")
    room.enter(zoe := room.user("zoequill"), "zoequill bot", league)
    league.touch(start="automatic", opens="2020-01-01T00:00Z")
    room.play(league)
    assert "zoequill" in Client().get("/leagues/cup/").text
    erase(Person.of_account(zoe), None)
    assert "zoequill" not in Client().get("/leagues/cup/").text


@pytest.fixture
def crowd(transactional_db):
    refit(league := Field(120, name="Cup").league)
    Bot.objects.filter(standings__position=77).update(name="Élan (2) <b>")
    return league


def names(response):
    return re.findall(r'<th scope="row".*?<bdi>(.*?)</bdi>', response.text, re.S)


def test_a_long_table_has_pages_and_a_search(crowd, client):
    pages = [names(client.get(f"/leagues/cup/?page={number}")) for number in (1, 2, 3)]
    assert (list(map(len, pages)), len(set(sum(pages, [])))) == ([50, 50, 20], 120)  # noqa: RUF017
    assert names(client.get("/leagues/cup/?page=99")) == pages[2]
    assert names(client.get("/leagues/cup/?page=x")) == pages[0]
    found = client.get("/leagues/cup/", {"q": " éLAN (\0"})
    assert names(found) == [pages[1][26]] == ["Élan (2) &lt;b&gt;"]
    crowd.members.create(
        name="A", pseudonym="Blue Heron", user=crowd.standings.first().bot.owners.get()
    )
    assert names(client.get("/leagues/cup/?q=heron")) == pages[0][:1]
    assert "such a name" in client.get("/leagues/cup/?q=nobody").text


@pytest.mark.slow
def test_ones_own_bot_is_pinned_and_the_buttons_follow_the_league(crowd, live_server, page):
    owner = User.objects.get(bots__standings__position=77)
    User.objects.filter(pk=owner.pk).update(is_organiser=True)
    session = signed_in(owner).session.session_key
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{live_server.url}/leagues/cup/")
    page.get_by_role("link", name="#77").click()
    expect(page.locator("tr:target")).to_contain_text("Élan")
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    crowd.touch(format="swiss", state="between-rounds")
    expect(page.get_by_role("button", name="Start the next round")).to_be_visible(timeout=20_000)
    expect(page.get_by_role("link", name="Enter this league")).to_have_count(0, timeout=20_000)
    expect(page.get_by_text("Page 2 of 3")).to_be_visible()


def test_a_seeded_final_says_who_would_qualify_unless_that_is_private(room, client):
    room.play(ladder := room.league(PAIR | {"Third": "random"}, name="Ladder"))
    room.league(format="knockout", seed_from="ladder", qualifiers=2)
    named = re.findall("<bdi>(.*?)</bdi>", client.get("/leagues/cup/").text.split("stand:")[1])
    assert named == [row.bot.name for row in ladder.standings.all()[:2]]
    ladder.touch(access="private")
    assert "Greedy" not in client.get("/leagues/cup/").text


def test_the_league_form_offers_leagues_by_name_and_refuses_a_past_closing_time(room):
    room.league(name="Spring ladder")
    olga = signed_in(room.user("olga", is_organiser=True))
    assert olga.get("/new-league/").text.count('"spring-ladder">Spring ladder</option>') == 2
    typed = {"name": "A", "game": "cassino", "format": "swiss", "access": "open", "start": "manual"}
    assert (
        "that has passed" in olga.post("/new-league/", typed | {"closes": "2020-01-01T10:00"}).text
    )
    [problem] = olga.post("/new-league/", typed | {"qualifiers": 2}).context["form"].errors.values()
    assert "“Seed from”" in problem[0]
