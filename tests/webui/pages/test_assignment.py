"""An assignment's pages, and who sees which mark."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.support.assignments import CRASHING, GOOD, OTHER, in_hours
from tests.support.uploads import packed
from webui.leagues.config.spec import LeagueSpec
from webui.leagues.models import League, Participation, RatingPoint, Standing, Upload
from webui.leagues.schedule import extensions, releasing
from webui.pages.markdown import markdown

PAGE, HAND_IN = "/leagues/exam/assignment/", "/leagues/exam/hand-in/"


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def a_file(text):
    return {"file": SimpleUploadedFile("bot.py", text.encode())}


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("# Aim\n*win*", "<h2>Aim</h2>\n<p><em>win</em></p>\n"),
        ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>\n"),
        ("[a](javascript:x)", "<p>[a](javascript:x)</p>\n"),
        ('[a](/x"onclick="y)', '<p><a href="/x%22onclick=%22y">a</a></p>\n'),
        ("![a](/x.png)", '<p>!<a href="/x.png">a</a></p>\n'),
    ],
)
def test_a_teachers_markdown_runs_nothing(text, html):
    assert markdown(text) == html


def test_a_student_hands_in_by_one_click_or_a_file_until_the_deadline(assignment):
    assignment.create("Ada", instructions="Beat **it**.")
    ladder = assignment.room.league(access="private", roster_from="exam")
    bot = assignment.hand_in("Ada", GOOD, [ladder]).version.bot
    ada = signed_in(assignment.users["Ada"])
    page = ada.get("/submit/?league=exam", follow=True).text
    assert "Beat <strong>it</strong>." in page
    assert "Hand in <bdi>Bot of Ada</bdi>, version 1" in page
    page = ada.post(HAND_IN, {"bot": bot.pk}, follow=True).text
    assert all(words in page for words in (packed(GOOD).sha256, "it runs"))
    assert "Hand in <bdi>" not in page
    assert packed(OTHER).sha256 in ada.post(HAND_IN, a_file(OTHER), follow=True).text
    assignment.desk.refuse(Upload.objects.pending().get())
    page = ada.get(PAGE).text
    assert all(words in page for words in (packed(GOOD).sha256, "Version 2 does not run here"))
    assignment.wait(2)
    page = ada.post(HAND_IN, a_file(OTHER), follow=True).text
    assert "the deadline of Exam has passed" in page
    assert "Upload and hand in" not in page


@pytest.mark.parametrize("setting", ["hide_marks", "hold_marks"])
def test_no_page_or_route_shows_a_mark_that_is_hidden_or_held_back(assignment, setting):
    league = assignment.create("Ada", "Ben", deals="fresh", **{setting: True})
    bots = [assignment.hand_in(name).version.bot_id for name in ("Ada", "Ben")]
    assignment.wait(2)
    assignment.play()
    clues = {bots[0]: 731_731, bots[1]: 842_842}
    for bot, clue in clues.items():
        Standing.objects.filter(bot=bot).update(points=clue, rating=clue, games=clue)
        RatingPoint.objects.filter(version__bot=bot).update(rating=clue, low=clue, high=clue + 1)
        Participation.objects.filter(bot=bot).update(wins=clue)
    reference = league.standings.get(status="reference")
    reference.versus = {str(bot): [1, clue] for bot, clue in clues.items()}
    reference.save()
    tabs = ("", "assignment/", "matches/", "head-to-head/", "projector/", "marks/")
    routes = ("standings", "history", "matches", "standings.csv", "marks", "grades.csv")
    paths = [
        "/",
        *(f"/leagues/exam/{tab}" for tab in tabs),
        *(f"/api/v1/leagues/exam/{route}" for route in routes),
        *(
            f"/{kind}/{pk}/"
            for kind, pks in (
                ("bots", [*bots, reference.bot_id]),
                ("matches", league.matches.values_list("pk", flat=True)),
            )
            for pk in pks
        ),
        *(f"/api/v1/bots/{bot}{route}" for bot in bots for route in ("", "/matches")),
        *(f"/api/v1/matches/{match.pk}" for match in league.matches.all()),
    ]
    ada = signed_in(assignment.users["Ada"])

    def found():
        text = "".join(ada.get(path).getvalue().decode() for path in paths)
        return [clue for clue in clues.values() if str(clue) in re.sub(r"(?<=\d),", "", text)]

    def status(route):
        return ada.get(f"/api/v1/leagues/exam/{route}").status_code

    assert found() == ([731_731] if setting == "hide_marks" else [])
    assert (status("results.csv"), status("logs.zip")) == (403, 403)
    assert ada.get("/showcase/").status_code == 204
    if setting == "hold_marks":
        releasing.release(league, None)
        assert (found(), status("logs.zip")) == ([731_731, 842_842], 200)


def test_forfeits_are_beside_the_mark_for_staff_and_after_the_release_for_its_author(assignment):
    league = assignment.create("Ada", "Ben", "cy", deals="same", games_per_match=4)
    assignment.hand_in("Ada", CRASHING)
    assignment.hand_in("Ben")
    assignment.wait(2)
    assignment.play()
    teacher = signed_in(assignment.room.user("teacher", is_organiser=True))
    assert re.findall(r"\d+ forfeits?", teacher.get("/leagues/exam/marks/").text) == ["4 forfeits"]
    own_page = f"/leagues/exam/marks/{assignment.members['Ada'].pk}/"
    assert "Forfeited 4 games:" in teacher.get(own_page).text
    ada = signed_in(assignment.users["Ada"])
    assert "Forfeited" not in ada.get(PAGE).text
    releasing.release(league, None)
    assert "Forfeited 4 games:" in ada.get(PAGE).text


def test_the_form_keeps_the_weights_and_says_what_a_precision_takes(assignment):
    assignment.create("Ada:one", "ben:one", "cy")
    teacher = signed_in(assignment.room.user("teacher", is_organiser=True))
    form = {
        "name": "Second",
        "game": "cassino",
        "format": "gauntlet",
        "access": "private",
        "start": "automatic",
        "entries": "uploaded",
        "roster_from": "exam",
        "margin": 2,
        "games_per_match": 200,
        "rounds": 2,
        "instructions": "One\r\ntwo\r\n",
        "opens": f"{in_hours(5):%Y-%m-%dT%H:%M}",
        "bots": "A = greedy (reference) (worth 30) (needs 45%)\nB = random (Worth 2,5) (reference)",
    }
    said = teacher.post("/new-league/", form, headers={"HX-Request": "true"}).text
    assert "400 games against each reference give a score within ±4.9 points" in said
    assert "it takes 1,202 games in each match" in said
    assert re.search(r"Marking 2 entries takes about [\d.]+ core-hours", said)
    assert League.objects.count() == 1
    teacher.post("/new-league/", form)
    spec = LeagueSpec.of(League.objects.get(slug="second"))
    assert [(bot.worth, bot.needs) for bot in spec.bots] == [(30, 0.45), (2.5, None)]
    assert spec.instructions == "One\ntwo"
    page = teacher.get("/leagues/second/settings/").text
    assert "A = greedy (reference) (worth 30) (needs 0.45)" in page


def test_it_is_not_called_finished_to_those_who_know_of_an_extension(assignment):
    league = assignment.create("Ada:pair", "Ben:pair", "Cy", max_owners=2)
    assignment.hand_in("Cy")
    extensions.extend(league, assignment.members["Ada"], in_hours(5), None, "Ill")
    readers = {name: (signed_in(user), "/") for name, user in assignment.users.items()}
    teacher = signed_in(assignment.room.user("olga", is_organiser=True))
    readers["staff"] = teacher, "/leagues/exam/marks/"

    def told():
        tag = re.compile(">(Finished|Extension running)<")
        return {name: tag.search(who.get(path).text)[1] for name, (who, path) in readers.items()}

    assignment.wait(2)
    assignment.play()
    assert told() == dict.fromkeys(readers, "Extension running") | {"Cy": "Finished"}
    assignment.wait(4)
    assignment.play()
    assert told() == dict.fromkeys(readers, "Finished")
