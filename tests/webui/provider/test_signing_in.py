"""Signing in through a real OpenID Connect provider."""

import html
import json
import re
import socket
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.browser import serious_findings
from tests.support.visitors import PASSWORD
from webui.accounts.models import User
from webui.accounts.resets import reset_path
from webui.accounts.tokens import invite_organiser
from webui.leagues.members import leaving, roster, staff
from webui.leagues.models import Member
from webui.provider.models import Identity

pytestmark = pytest.mark.slow

ANN = {"email": "ann@uni.example", "email_verified": True}


def holder(member):
    return Member.objects.values_list("user__username", flat=True).get(pk=member.pk)


def refusal(response):
    (line,) = re.findall(r"Not done:</strong> (.*)</p>", response.text)
    return html.unescape(line)


def button_on(visitor, path):
    return html.unescape(re.search(r'href="(/sign-in/provider/[^"]*)', visitor.get(path).text)[1])


def test_a_verified_email_finds_its_place_now_and_on_later_rosters(person, ann, room):
    visitor = person()
    page = visitor.sign_in("1", button_on(visitor, "/sign-in/?next=/leagues/cup/"), **ANN)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, "/leagues/cup/")
    assert "Welcome to Cup, where you appear as No. A." in page.text
    later = room.league(name="Spring").members.create(name="Ann", email=ANN["email"])
    person().sign_in("1", **ANN)
    assert (holder(ann), holder(later), User.objects.count()) == ("ann", "ann", 1)
    user = User.objects.get()
    assert (user.has_usable_password(), user.email) == (False, "")
    user.delete()
    assert not Identity.objects.exists()


def test_an_unverified_email_takes_no_place_and_no_email_takes_an_account(person, ann, room):
    local = room.user("ann", email=ANN["email"], is_organiser=True)
    for subject, proof in enumerate([{"email_verified": False}, {}]):
        (visitor := person()).sign_in(f"stranger {subject}", email=ANN["email"], **proof)
        assert visitor.account == f"ann{subject + 2}"
        assert visitor.get("/leagues/cup/").status_code == 404
    assert holder(ann) is None
    (visitor := person()).sign_in("1", **ANN)
    assert (visitor.account, holder(ann), local.identities.count()) == ("ann4", "ann4", 0)


def test_a_place_that_is_taken_leads_to_no_account(person, ann, room):
    roster.join(room.user("earlier"), roster.link_token(ann))
    visitor = person()
    assert "has an account already" in refusal(visitor.sign_in("1", **ANN))
    assert (visitor.account, holder(ann), User.objects.count()) == (None, "earlier", 1)


def test_a_chosen_claim_finds_a_place_with_no_email(person, ann, settings):
    settings.OIDC_CLAIM, settings.OIDC_SCOPES = "student_number", "openid school"
    person().sign_in("1", student_number=7)
    assert holder(ann) == "user"


def test_a_member_who_was_unlinked_comes_back_only_by_their_link(person, ann):
    person().sign_in("1", **ANN)
    leaving.reissue_link(ann)
    (visitor := person()).sign_in("1", **ANN)
    assert (visitor.account, holder(ann)) == ("ann", None)
    visitor.post(roster.member_link(ann, str))
    assert holder(ann) == "ann"


def test_with_sign_up_closed_only_a_roster_or_a_link_gives_an_account(person, ann, settings):
    settings.SIGN_UP_IS_OPEN = settings.PASSWORDS_ARE_ON = False
    eve = {"email": "eve@uni.example", "email_verified": True}
    assert '"eve@uni.example" matches none' in refusal(person().sign_in("9", **eve))
    assert "no verified email" in refusal(person().sign_in("9", email=ANN["email"]))
    person().sign_in("9", "/sign-in/provider/?invited=1&next=/account/", **eve)
    assert not User.objects.exists()

    links = {
        "ann": roster.member_link(ann, str),
        "assistant": staff.invite_staff(ann.league, None),
        "teacher": invite_organiser(),
    }
    for name, link in links.items():
        visitor = person()
        page = visitor.sign_in(name, button_on(visitor, link), email=f"{name}@home.example")
        assert f"<b>{name}@home.example</b>" in page.text
        assert not User.objects.filter(username=name).exists()
        visitor.post(link)
        assert (visitor.account, visitor.get("/leagues/cup/").status_code) == (name, 200)
        assert person().get(link).status_code == 404
    person().sign_in("bo", email="bo@uni.example", xms_edov=True)
    assert [holder(each) for each in ann.league.roster] == ["ann", "bo"]


def test_a_roster_link_still_works_for_somebody_whom_the_email_would_match(person, ann, room):
    link, visitor = roster.member_link(ann, str), person()
    other = room.league(name="Spring").members.create(name="Ann", email=ANN["email"])
    assert visitor.sign_in("1", button_on(visitor, link), **ANN).status_code == 200
    visitor.post(link)
    assert (holder(ann), holder(other)) == ("ann", "ann")


def test_somebody_signed_in_links_their_identity_once_they_have_agreed(person, ann, room):
    (visitor := person()).force_login(room.user("heron"))
    assert "<b>ann@uni.example</b>" in visitor.sign_in("1", **ANN).text
    visitor.post("/sign-in/provider/link/", {"cancel": ""})
    assert (Identity.objects.count(), holder(ann)) == (0, None)
    visitor.sign_in("1", **ANN)
    visitor.post("/sign-in/provider/link/")
    (again := person()).sign_in("1")
    assert (again.account, holder(ann)) == ("heron", "heron")


def test_linking_does_away_with_an_empty_account_and_with_no_other(person, ann, room):
    person().sign_in("1", **ANN)
    person().sign_in("2", preferred_username="by-mistake")
    (visitor := person()).force_login(room.user("heron"))
    visitor.sign_in("1")
    assert '"ann", which is in use' in refusal(visitor.post("/sign-in/provider/link/", follow=True))
    visitor.sign_in("2")
    visitor.post("/sign-in/provider/link/")
    assert dict(User.objects.values_list("username", "identities__subject")) == {
        "ann": "1",
        "heron": "2",
    }


def test_the_next_person_at_a_computer_cannot_finish_a_linking(person, room):
    (visitor := person()).force_login(room.user("first"))
    visitor.sign_in("1")
    visitor.post("/sign-out/")
    visitor.post("/sign-in/", {"username": room.user("second").username, "password": PASSWORD})
    assert "start again" in refusal(visitor.post("/sign-in/provider/link/", follow=True))
    assert not Identity.objects.exists()


def test_an_organiser_whose_password_was_turned_off_gets_back_in(person, room, settings):
    settings.PASSWORDS_ARE_ON = False
    link, visitor = reset_path(room.user("teacher", is_organiser=True)), person()
    visitor.post(visitor.get(link).url)
    visitor.sign_in("1", button_on(visitor, "/account/"))
    visitor.post("/sign-in/provider/link/")
    (again := person()).sign_in("1")
    assert again.get("/status/").status_code == 200
    assert person().get(link).status_code == 404


def test_an_answer_counts_once_and_only_in_the_browser_that_asked(person):
    asked = parse_qs(urlsplit(person().get("/sign-in/provider/").url).query)
    assert {"state", "nonce", "code_challenge"} <= set(asked)
    visitor, other = person(), person()
    answer = visitor.at_the_provider({"sub": "1"}, "/sign-in/provider/?next=//elsewhere.example")
    assert "another browser" in refusal(other.get(answer, follow=True))
    assert visitor.get(answer).url == "/"
    visitor.post("/sign-out/")
    assert "has expired" in refusal(visitor.get(answer, follow=True))
    assert (visitor.account, other.account) == (None, None)


def test_a_token_that_was_made_for_another_sign_in_is_refused(person):
    visitor = person()
    answer = visitor.at_the_provider({"sub": "1"})
    session = visitor.session
    (state,) = (value for key, value in session.items() if key.startswith("_state"))
    state["data"]["nonce"] = "another"
    session.save()
    assert "invalid_claim" in refusal(visitor.get(answer, follow=True))
    assert not User.objects.exists()


def test_each_way_of_failing_is_one_line_with_its_cure(person, settings, issuer):
    def at_the_start():
        return refusal(person().get("/sign-in/provider/", follow=True))

    assert "cancelled" in refusal(person().sign_in(None))
    person().sign_in("1")
    User.objects.update(is_active=False)
    assert "disabled" in refusal(person().sign_in("1"))
    settings.OIDC_CLIENT_SECRET = "wrong"
    assert "ARENA_OIDC_CLIENT_SECRET" in refusal(person().sign_in("2"))
    for wrong in (f"{issuer}/realm", settings.SITE_URL):
        settings.OIDC_ISSUER = wrong
        assert at_the_start().startswith("ARENA_OIDC_ISSUER is not the issuer")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.OIDC_ISSUER = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert at_the_start().startswith("Uni does not answer: try again soon")


def test_a_student_signs_in_with_chromium(provider, ann, settings, live_server, page):
    settings.PASSWORDS_ARE_ON = settings.SIGN_UP_IS_OPEN = False
    page.goto(f"{live_server.url}/sign-in/?next=/leagues/cup/")
    assert serious_findings(page) == []
    page.get_by_role("link", name="Sign in with Uni").click()
    page.fill("[name=claims]", json.dumps({"sub": "1", **ANN}))
    page.get_by_role("button", name="Continue").click()
    page.wait_for_url("**/leagues/cup/")
    assert "you appear as No. A" in page.inner_text("main")
