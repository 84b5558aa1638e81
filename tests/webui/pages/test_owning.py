"""An author's forms and pages: twice, after a reload, and with others."""

import re

import pytest
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from arena.errors import InputError
from webui.accounts.models import User
from webui.leagues.bots import entering, owning
from webui.leagues.models import Bot, League


@pytest.fixture
def ann(room, client):
    client.force_login(user := room.user("ann"))
    return user


@pytest.fixture
def signed_in(page, live_server, client, ann):
    cookie = {"name": "sessionid", "value": client.session.session_key, "url": live_server.url}
    page.context.add_cookies([cookie])
    return lambda path: page.goto(live_server.url + path)


def test_entering_twice_at_once_leads_to_one_bot(room, client, ann):
    room.league()
    form = {"name": "Pike", "leagues": ["cup"]}
    assert len({client.post("/submit/", form).url for _ in "12"}) == 1
    assert ann.bots.count() == 1


@pytest.mark.parametrize("path", ["/account/", "/bots/{}/secret/", "/bots/{}/invite/"])
def test_a_secret_is_shown_once_and_a_reload_makes_no_other(room, client, ann, path):
    bot = room.enter(ann, "Heron", room.league())
    path = path.format(bot.pk)

    def stored():
        return [*ann.api_tokens.all(), *Bot.objects.values_list("salt", "invitation_hash")]

    shown = client.post(path, {"name": "laptop"}, follow=True)
    [secret] = re.findall(r'id="(?:token|secret|link)">([^<]+)', shown.text)
    assert shown.redirect_chain == [(path, 302)]
    assert f"--port {bot.endpoint.split(':')[1]} " in shown.text or "secret" not in path
    before = stored()
    assert secret not in client.get(path, follow=True).text
    assert stored() == before


def test_a_bot_leaves_one_league_and_comes_back(room, client, ann):
    cassino, crapaud = room.league({"Greedy": "greedy"}), room.league(name="Toads", game="crapaud")
    bot = room.enter(ann, "Heron", cassino, crapaud)
    room.play(cassino)
    games = cassino.standings.get(bot=bot).games
    client.post(f"/bots/{bot.pk}/leave-league/", {"league": "cup"})
    room.tick(cassino)
    assert (list(bot.current_leagues()), cassino.standings.get(bot=bot).rank) == ([crapaud], None)
    client.post(f"/bots/{bot.pk}/enter/", {"league": "cup"})
    room.tick(cassino)
    row = cassino.standings.get(bot=bot)
    assert (row.games, bool(row.rank)) == (games, True)


def test_a_bot_cannot_leave_a_tournament_that_has_started(room, ann):
    league = room.league({"Greedy": "greedy"}, format="round-robin")
    bot = room.enter(ann, "Heron", league)
    League.objects.update(started_at=timezone.now())
    with pytest.raises(InputError, match="only by retiring"):
        owning.leave_league(bot, league)


def test_a_co_owner_is_removed_the_other_is_told_and_a_link_is_cancelled(room, client, ann):
    bot = entering.submit_bot(ann, "Pike", None, [room.league()])
    owning.accept_co_ownership(room.user("bob"), owning.invite_co_owner(bot))
    client.post(f"/bots/{bot.pk}/owners/remove/", {"username": "bob"})
    assert list(bot.owners.all()) == [ann]
    assert "An owner has left, so the bot has a new token" in client.get(f"/bots/{bot.pk}/").text
    token = owning.invite_co_owner(bot)
    client.post(f"/bots/{bot.pk}/invite/cancel/")
    assert owning.bot_inviting(token) is None


def test_a_challenge_offers_no_paused_bot(room, client, ann):
    league = room.league({"Greedy": "greedy"})
    bot = room.enter(ann, "Heron", league)
    entering.submit_bot(room.user("bob"), "Pike", None, [league])
    page = client.get(f"/bots/{bot.pk}/challenge/cup/").text
    assert (">Greedy<" in page, ">Pike<" in page) == (True, False)


def test_in_a_large_field_a_challenge_offers_the_listed_the_leaders_and_the_near(
    room, client, ann, monkeypatch
):
    monkeypatch.setattr("webui.pages.forms.NEAREST", 1)
    league = room.league({"Greedy": "greedy"})
    rivals = [room.enter(room.user(f"user{n}"), f"Rival {n}", league) for n in range(1, 7)]
    bot = room.enter(ann, "Heron", league)
    room.play(league)
    for position, each in enumerate([*rivals[:4], bot, *rivals[4:]], start=1):
        league.standings.filter(bot=each).update(position=position)
    page = client.get(f"/bots/{bot.pk}/challenge/cup/").text
    offered = re.findall(r'<option value="\d+">([^<]+)', page)
    assert offered == ["Greedy", "Rival 1", "Rival 4", "Rival 5"]


def test_the_match_shows_each_kind_of_error(room, client, ann):
    def failing(decision):
        if decision.game_number == 70:
            raise KeyError("rare")
        raise RuntimeError("common " * 200)

    league = room.league({"Greedy": "greedy"}, matches_per_version=1, games_per_match=200)
    served = room.serve(failing, claim_code=ann.claim_code)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(entering, "run_trial", lambda *_: None)
        entering.submit_bot(ann, "Heron", served.endpoint, [league])
    room.play(league)
    match = league.matches.get().get_absolute_url()
    page = client.get(match).text
    assert (page.count("RuntimeError: common"), page.count("KeyError: ")) == (1, 1)
    assert "199 times in all" in page
    assert "[...]" in page
    assert "RuntimeError: common" in client.get(f"{match}games/200/").text


def test_the_worst_game_reads_as_a_loss(room, client):
    league = room.league({"Greedy": "greedy", "Random": "random"}, games_per_match=8)
    room.play(league)
    page = client.get(league.matches.first().get_absolute_url()).text
    own, other = re.search(r"worst for Random.*?lost (\d+)–(\d+)", page, re.DOTALL).groups()
    assert int(own) < int(other)


def test_names_that_differ_only_in_case_are_one_account(room):
    room.user("Élodie")
    form = {"username": "élodie", "password1": "a long password", "password2": "a long password"}
    assert "already exists" in Client().post("/sign-up/", form).text
    signing_in = {"username": "éLODIE", "password": "a long password"}
    assert Client().post("/sign-in/", signing_in).status_code == 302
    assert User.objects.count() == 1


def test_a_changed_password_is_confirmed(client, ann):
    form = {"old_password": "a long password"} | {f"new_password{n}": "another one" for n in "12"}
    assert "Your password is changed" in client.post("/account/password/", form, follow=True).text


@pytest.mark.slow
def test_the_bots_page_is_live_and_its_forms_act_once_and_keep_what_was_typed(
    room, ann, page, signed_in
):
    league = room.league({"Greedy": "greedy"})
    bot = entering.submit_bot(ann, "Heron", None, [league])
    page.set_viewport_size({"width": 360, "height": 640})
    signed_in("/account/")
    page.fill("[name=name]", "laptop")
    page.get_by_role("button", name="Make a token").dblclick()
    expect(page.locator("#token")).to_be_in_viewport()
    assert ann.api_tokens.count() == 1

    signed_in(f"/bots/{bot.pk}/")
    page.fill("#endpoint", "8110")
    page.get_by_role("button", name="Check and save").click()
    expect(page.get_by_text("as in localhost:8110")).to_be_in_viewport()
    expect(page.locator("#endpoint")).to_have_value("8110")

    bot.start_version("two")
    expect(page.locator("#bot-heading")).to_contain_text("Version 2", timeout=30_000)
    expect(page.locator("#endpoint")).to_have_value("8110")
