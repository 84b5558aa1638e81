"""A term, from Canvas's roster to Canvas's marks, on PostgreSQL, Celery, a runner and Chromium."""

import csv
import io
import json
import os
import re
import zipfile
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from statistics import mean
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_findings
from tests.support.manual import ROOT
from tests.support.programs import arena, eventually
from tests.support.visitors import PASSWORD, Visitor

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Group,Essay (17)
    Points Possible,,,,,,10
"Ash, Ada",101,s101,ada,A,Pair 1,9
"Birch, Ben",102,s102,ben,A,Pair 1,8
"Cedar, Cy",103,s103,cy,A,,7
"Dogwood, Di",104,s104,di,A,,6
"Elm, Eli",105,s105,eli,A,,5
"Fir, Fay",106,s106,fay,A,,4
"Gum, Gus",107,s107,gus,A,,3
"Student, Test",999,,0a1b2c3d4e5f60718293a4b5c6d7e8f901234567,A,,
"""
STRONG = """\
def decide(decision):
    takes = [move for move in decision.moves if str(move).startswith("take")]
    return max(takes, key=lambda move: len(str(move)), default=decision.moves[0])
"""
WEAK = """\
def decide(decision):
    trails = [move for move in decision.moves if str(move).startswith("trail")]
    return (trails or decision.moves)[0]
"""
PATIENCE = 180
SOON = {"timeout": 1000 * PATIENCE}
ASSIGNMENT = "leagues/assignment-1"
ZONE = "Europe/Paris"


class Person:
    """Somebody who has followed a link, and has a token for the API."""

    def __init__(self, site, requests, link, name):
        self.site, self.requests, self.name, self.visitor = site, requests, name, Visitor()
        assert self.visitor.sign_up(link, name)[0] == 200
        page = self.visitor.submit(f"{site.url}/account/", name="laptop")[1]
        self.token = re.search(r'id="token"[^>]*>(?:<code>)?([^<]+)', page)[1]

    def call(self, route, **options):
        method, headers = "POST" if options else "GET", {"Authorization": f"Bearer {self.token}"}
        url = f"{self.site.url}/api/v1/{route}"
        return self.requests.fetch(url, method=method, headers=headers, **options)

    def api(self, route, **options):
        answer = self.call(route, **options)
        assert answer.ok, answer.text()
        return answer.json()

    def send(self, code, league="assignment-1", build=None):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            archive.writestr("bot.py", code)
            if build:
                archive.writestr("bot.toml", f'runtime = "python"\nbuild = "{build}"')
        file = {"name": "bot.zip", "mimeType": "application/zip", "buffer": buffer.getvalue()}
        fields = {"name": f"Bot of {self.name}", "file": file} | (
            {"league": league} if league else {}
        )
        return self.call("uploads", multipart=fields)

    def upload(self, code, until="ready", **options):
        sent = self.send(code, **options).json()
        route = f"bots/{sent['bot_id']}/uploads/{sent['version']}"
        eventually(lambda: self.api(route)["state"] == until, PATIENCE)
        return sent

    def sign_in(self, page, path):
        page.context.clear_cookies()
        page.goto(f"{self.site.url}/sign-in/?next={path}")
        page.fill("[name=username]", self.name)
        page.fill("[name=password]", PASSWORD)
        with page.expect_navigation():
            page.keyboard.press("Enter")


def look(page, name):
    assert serious_findings(page) == [], name
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def marks_by_the_logs(results):
    """70 for a score of 0.6 against Random, and up to 30 in proportion against Greedy."""
    places, scores = defaultdict(dict), defaultdict(lambda: defaultdict(list))
    for row in csv.DictReader(results):
        places[row["match"], row["game"]][row["bot"]] = int(row["place"])
    for game in places.values():
        (reference,) = game.keys() & {"Random", "Greedy"}
        (entrant,) = game.keys() - {reference}
        lead = game[reference] - game[entrant]
        scores[entrant][reference].append(1 if lead > 0 else 0.5 if lead == 0 else 0)
    return {
        bot: round(70 * (mean(own["Random"]) >= 0.6) + 30 * mean(own["Greedy"]), 2)
        for bot, own in scores.items()
    }


@pytest.mark.slow
def test_a_term_goes_from_the_gradebook_and_back(
    engine, start_arena, postgres_url, redis_url, page, tmp_path
):
    practice = (ROOT / "examples/course/practice.toml").read_text()
    site = start_arena(
        "--uploads",
        league=f"matches_per_version = 1\ngames_per_match = 2\n{practice}",
        ARENA_DATABASE_URL=postgres_url,
        ARENA_BROKER_URL=redis_url,
        ARENA_RUNNER_RUNTIMES="python",
        ARENA_TIME_ZONE=ZONE,
    )

    def league_command(*words):
        done = arena("league", *words, "--data", site.data, env=site.environment)
        assert done.returncode == 0, done.stdout + done.stderr

    def person(link, name):
        return Person(site, page.request, link, name)

    # The teacher adds the roster, an assistant and the assignment.
    teacher = person(re.search(r"\S+/organiser/\S+", site.greeting)[0], "teacher")
    (tmp_path / "class.csv").write_text(CANVAS)
    teacher.sign_in(page, "/leagues/practice/organise/")
    page.set_input_files("[name=file]", tmp_path / "class.csv")
    page.locator("form:has([name=file]) button").click()
    expect(page.locator("main")).to_contain_text("To add: 7.")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("main")).to_contain_text("Added 7 members")
    assistant = person(teacher.api("leagues/practice/staff-links", data={})["link"], "assistant")
    members = {m["identifier"]: m for m in assistant.api("leagues/practice/roster")["items"]}
    ada, ben, cy, di, eli, fay = (
        person(members[str(101 + number)]["link"], name)
        for number, name in enumerate(["ada", "ben", "cy", "di", "eli", "fay"])
    )
    text = (ROOT / "examples/course/assignment.toml").read_text()
    text = text.replace("= 400", "= 40").replace("needs = 0.45\n", "")
    (tmp_path / "assignment.toml").write_text(text)
    league_command("apply", tmp_path / "assignment.toml")

    # Ada practises on the ladder, and her partner hands that bot in from another time zone.
    eventually(lambda: ada.api("runtimes")["uploads"], PATIENCE)
    pairs = ada.upload(STRONG, league="practice")
    eventually(lambda: len(ada.api("leagues/practice/standings")["items"]) == 3, PATIENCE)
    page.context.new_cdp_session(page).send(
        "Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"}
    )
    ben.sign_in(page, "/")
    page.get_by_role("link", name="Assignment 1").click()
    expect(page.locator("#live time")).to_contain_text(re.compile("2 March 2030.*02:00:00"))
    expect(page.locator(".written strong")).to_have_text("Cassino")
    look(page, "before")
    page.get_by_role("button", name="Hand in Bot of ada, version 1").click()
    expect(page.locator("#live")).to_contain_text(pairs["sha256"])
    expect(page.locator("#live")).to_contain_text("it runs")

    copied = [each.upload(WEAK) for each in (cy, di)]
    eli.upload(WEAK + "# a first try")
    building = eli.upload(STRONG, until="building", build="sleep 8")

    # The deadline passes.
    settings = assistant.api(f"{ASSIGNMENT}/settings")
    assistant.api("leagues", data=settings | {"opens": datetime.now(UTC).isoformat()})
    assert eli.api(f"bots/{building['bot_id']}/uploads/2")["state"] == "building"
    assert [each.send(STRONG).json()["code"] for each in (cy, fay)] == ["deadline-passed"] * 2
    di.upload(STRONG, league=None)

    def marks():
        return {m["identifier"]: m for m in assistant.api(f"{ASSIGNMENT}/marks")["items"]}

    def wait_for_all_marks():
        eventually(lambda: None not in [each["mark"] for each in marks().values()], PATIENCE)

    wait_for_all_marks()
    assert (marks()["106"]["mark"], ada.api(f"{ASSIGNMENT}/standings")["items"]) == (0, [])

    # The assistant gives Fay longer, and regrades Cy.
    assistant.sign_in(page, f"/{ASSIGNMENT}/marks/")
    expect(page.locator("section", has_text="equal files")).to_contain_text(
        re.compile("Cedar.*Dogwood")
    )
    page.get_by_role("link", name="Fir").click()
    until = datetime.now(ZoneInfo(ZONE)) + timedelta(hours=1)
    page.fill("[name=until]", f"{until:%Y-%m-%dT%H:%M}")
    page.fill("[name=reason]", "In hospital")
    page.get_by_role("button", name="Extend the deadline").click()
    expect(page.locator("#live")).to_contain_text("extended")
    look(page, "member")
    (tmp_path / "bot.py").write_text(STRONG + "# by Fay")
    fay.sign_in(page, f"/{ASSIGNMENT}/assignment/")
    page.set_input_files("[name=file]", tmp_path / "bot.py")
    page.get_by_role("button", name="Upload and hand in").click()
    expect(page.locator("#live")).to_contain_text("it runs", **SOON)
    assert marks()["106"]["mark"] is None
    in_a_moment = (datetime.now(UTC) + timedelta(seconds=3)).isoformat()
    assistant.api(
        f"{ASSIGNMENT}/roster/{members['106']['id']}/extension", data={"until": in_a_moment}
    )
    before = marks()["103"]["mark"]
    assistant.sign_in(page, f"/{ASSIGNMENT}/marks/{members['103']['id']}/")
    page.get_by_role("link", name="Regrade").click()
    page.fill("[name=reason]", "The machine was busy")
    page.get_by_role("button", name="Regrade").click()
    expect(page.locator("main")).to_contain_text("The regrade is queued.")
    wait_for_all_marks()
    assert marks()["103"]["mark"] == before
    assert "hospital" not in json.dumps(ben.api(f"{ASSIGNMENT}/record"))

    # The release.
    page.reload()
    look(page, "marks")
    page.get_by_role("link", name="Release the marks").click()
    page.get_by_role("button", name="Release the marks").click()
    expect(page.locator("main")).to_contain_text("are released")
    page.set_viewport_size({"width": 390, "height": 800})
    ben.sign_in(page, f"/{ASSIGNMENT}/assignment/")
    expect(page.locator(".figures dd")).to_contain_text(f"{marks()['102']['mark']:g}")
    look(page, "released")
    assert [row["bot"] for row in ben.api(f"{ASSIGNMENT}/standings")["items"]] == ["Bot of ada"]

    out = tmp_path / "out"
    league_command("export", "assignment-1", "--out", out, "--gradebook", "canvas")
    with (out / "results.csv").open(encoding="utf-8-sig") as results:
        true = marks_by_the_logs(results)
    strong, weak = true["Bot of ada"], true["Bot of cy"]
    assert strong >= 70 > 30 > weak
    assert sorted(true.values()) == [weak] * 2 + [strong] * 3, "equal play gets equal marks"
    with (out / "grades-canvas.csv").open(encoding="utf-8-sig") as file:
        headings, possible, *rows = csv.reader(file)
    assert (headings[-1], possible[-1]) == ("Assignment 1", "100")
    assert [row[:5] for row in rows] == [row[:5] for row in csv.reader(CANVAS.splitlines()[2:9])]
    assert [float(row[5]) for row in rows] == [strong, strong, weak, weak, strong, strong, 0]
    assert [marks()[key]["status"] for key in ("103", "107")] == ["ranked", "never joined"]
    assert [marks()[key]["handed_in"]["sha256"] for key in ("103", "104", "105")] == [
        each["sha256"] for each in (*copied, building)
    ]
    with zipfile.ZipFile(out / "code.zip") as code:
        folders = {name.partition("/")[0] for name in code.namelist()}
        assert (len(folders), code.read("dogwood-di-104/bot.py").decode()) == (5, WEAK)
    league_command("audit", "assignment-1")
    assert site.stop() == 0
    assert "Traceback" not in site.errors()
