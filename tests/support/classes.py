"""A class: a private ladder with a roster, a teacher, and students whose bots are scripted."""

import csv

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.bots import ScriptedBot, first_moves
from webui.accounts.tokens import create_api_token
from webui.leagues.bots import entering
from webui.leagues.members import roster
from webui.leagues.models import Match, Member
from webui.leagues.schedule import rulings

STUDENTS = ("Ann", "Bo", "Cy", "Di")


def no_moves(request, context):
    return []


class Class:
    """Each student has a bot of their own name. It beats a bot that is set to `no_moves`."""

    def __init__(self, room):
        self.room = room
        self.teacher = room.user("teacher", is_organiser=True)
        self.browser = Client()
        self.browser.force_login(self.teacher)
        token = create_api_token(self.teacher, "tests")
        self.api = Client(headers={"Authorization": f"Bearer {token}"})
        self._settings = {}
        self.practice = self.league("Practice", matches_per_version=1)
        roster.import_roster(self.practice, "\n".join(["name", *STUDENTS]).encode())
        self.users = {name: room.user(name.lower()) for name in STUDENTS}
        self.scripts, self.bots = {}, {}
        for name, user in self.users.items():
            roster.join(user, roster.link_token(self.member(name)))

    def member(self, name):
        return Member.with_removed.filter(name=name).latest("pk")

    def league(self, name, bots=(), **settings):
        shared = {"roster_from": "practice"} if name != "Practice" else {}
        self._settings[name] = {"bots": bots, "access": "private", "grace": "0s"} | shared
        return self.edit(name, **settings)

    def edit(self, league, **settings):
        self._settings[str(league)] |= settings
        return self.room.league(name=str(league), **self._settings[str(league)])

    def close(self, league):
        self.edit(league, closes=timezone.now().isoformat())
        self.room.play(league)

    def references(self, *answers):
        for number, answer in enumerate(answers, start=1):
            self.scripts[f"Reference {number}"] = ScriptedBot(answer)
        names = [name for name in self.scripts if name.startswith("Reference")]
        return {name: self.room.serve(self.scripts[name]) for name in names}

    def tournament(self, form, students, references=(no_moves, no_moves), **settings):
        """It has started, and drawn nothing yet."""
        bots = self.references(*references) if form == "gauntlet" else {}
        league = self.league("Cup", bots, format=form, start="manual", **settings)
        self.enter(league, *students)
        rulings.proceed(league, self.teacher)
        return league

    def enter(self, league, *names):
        for name in names:
            if name in self.bots:
                entering.enter(self.users[name], self.bots[name], league)
            else:
                self.bots[name] = self.room.enter(
                    self.users[name], name, league, answer=first_moves
                )
                self.scripts[name] = self.bots[name].script

    def switch(self, name, *, on):
        self.scripts[name].description.draining = not on

    def stop_waiting(self):
        Match.objects.update(not_before=None)

    def get(self, route):
        response = self.api.get(f"/api/v1/{route}")
        assert response.status_code == 200, response.text
        return response

    def sheet(self, league, name):
        text = self.get(f"leagues/{league.slug}/{name}.csv").getvalue().decode("utf-8-sig")
        return list(csv.DictReader(text.splitlines()))

    def grades(self, league):
        """The points and the status of each student who has a bot."""
        rows = self.sheet(league, "grades")
        return {row["name"]: (row["points"], row["status"]) for row in rows if row["bot"]}

    def standings(self, league):
        return self.get(f"leagues/{league.slug}/standings").json()["items"]

    def match(self, league, name, **conditions):
        return league.matches.filter(participations__bot__name=name, **conditions).latest("pk")

    def sees(self, name, league):
        client = Client()
        client.force_login(self.users[name])
        paths = [f"/leagues/{league.slug}/", f"/api/v1/leagues/{league.slug}/logs.zip"]
        [status] = {client.get(path).status_code for path in paths}
        return status == 200


@pytest.fixture
def course(room):
    return Class(room)
