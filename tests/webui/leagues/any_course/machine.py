"""Whatever students and their teacher may do to a league, in any order.

Every choice is an index into what exists, and deals and pairings are seeded, so a run repeats.
"""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from arena.errors import InputError
from tests.support.classes import STUDENTS
from tests.webui.leagues.any_course import promises
from webui.leagues.bots import owning
from webui.leagues.matches.leases import startable
from webui.leagues.members import leaving, roster
from webui.leagues.models import Bot, League, Refit, Ruling
from webui.leagues.schedule import rulings, undoing
from webui.leagues.schedule.previews import preview
from workers.tasks import referee

students, index = st.sampled_from(STUDENTS), st.integers(0, 11)
kinds = st.sampled_from(["disqualify", "void", "replay"])
MOST_TURNS = 8


class AnyCourse(RuleBasedStateMachine):
    def __init__(self, course, form, references, reseed):
        super().__init__()
        self.course, self.room, self.form, self.references = course, course.room, form, references
        self._undone_at_the_end = transaction.atomic()
        self._undone_at_the_end.__enter__()
        reseed()
        for script in course.scripts.values():
            script.description.draining, script.description.label = False, ""
        self.last = None
        self.was_ruled = False

    def teardown(self):
        transaction.set_rollback(True)
        self._undone_at_the_end.__exit__(None, None, None)

    @initialize(
        players=st.sampled_from([2, 2, 3]),
        grace=st.sampled_from(["0s", "1h"]),
        in_rounds=st.booleans(),
        seeded=st.booleans(),
        begun=st.integers(0, 2),
        dropout=st.sampled_from([None, None, "Ann", "Bo"]),
    )
    def create(self, players, grace, in_rounds, seeded, begun, dropout):
        settings = {"format": self.form, "players": players, "grace": grace, "start": "manual"}
        if self.form != "ladder":
            settings |= {"wait_between_rounds": in_rounds, "seed_from": "practice" * seeded or None}
        self.cup = self.course.league("Cup", self.references, **settings)
        if not self.cup.seed_from:
            self.course.enter(self.cup, *STUDENTS[:3])
        if dropout:
            self.take_off_the_roster(dropout, for_good=True)
            self.keeps_its_promises()
        for _ in range(begun):
            self.play(self.cup.started_at is None or in_rounds, MOST_TURNS)

    def bot(self, name):
        return Bot.objects.get(pk=self.course.bots[name].pk)

    # What students do.

    @rule(name=students)
    def enter(self, name):
        with suppress(InputError):
            self.course.enter(self.cup, name)

    @rule(number=index)
    def switch_a_bot_on_or_off(self, number):
        name = list(self.course.scripts)[number % len(self.course.scripts)]
        self.course.switch(name, on=self.course.scripts[name].description.draining)
        for bot in Bot.objects.filter(name=name):
            self.room.probe(bot)

    @rule(name=students)
    def change_the_code(self, name):
        description = self.course.scripts[name].description
        description.label = "" if description.label else "improved"
        self.room.probe(self.bot(name))

    @rule(name=students)
    def retire(self, name):
        owning.retire(self.bot(name))

    # What time does.

    @rule(proceed=st.booleans(), turns=st.sampled_from([1, MOST_TURNS]))
    def play(self, proceed, turns):
        if proceed:
            with suppress(InputError):
                rulings.proceed(self.cup, None)
        self.course.stop_waiting()
        for _ in range(turns):
            self.room.tick(self.cup)
            for match_id in startable(League.objects.filter(pk=self.cup.pk))[:turns]:
                referee(match_id)

    @rule()
    def let_a_week_pass(self):
        week = timedelta(days=8)
        Bot.objects.update(paused_at=F("paused_at") - week)
        Refit.objects.update(ended_at=F("ended_at") - week)
        self.cup.entries.update(absent_since=F("absent_since") - week)
        League.objects.update(released_at=F("released_at") - week)

    # What the teacher does.

    @rule()
    def close_or_reopen(self):
        self.was_ruled = self.cup.has_closed
        closes = None if self.cup.has_closed else timezone.now().isoformat()
        self.course.edit(self.cup, closes=closes)

    @rule(words=st.sampled_from(["Good luck", "Well played"]), grace=st.sampled_from(["0s", "1h"]))
    def edit_the_settings(self, words, grace):
        started_at = self.cup.started_at
        assert self.course.edit(self.cup, description=words, grace=grace).started_at == started_at

    @rule()
    def pause_or_resume(self):
        (rulings.resume if self.cup.paused else rulings.pause)(self.cup, None)

    @rule(kind=kinds, number=index)
    def make_a_ruling(self, kind, number):
        self._rule(self._act(kind, number))

    @rule(number=index)
    def undo_a_ruling(self, number):
        if standing := list(Ruling.objects.exclude(kind="").filter(undone=False).order_by("-pk")):
            self._rule(partial(undoing.undo, standing[number % len(standing)], None))

    @rule(kind=kinds, number=index)
    def make_a_ruling_and_undo_it(self, kind, number):
        """The scheduler has no turn between the two, so nothing can have followed from it."""
        before, act = promises.table(self.cup), self._act(kind, number)
        with suppress(InputError):
            act("To be undone")
            undoing.undo(self.cup.rulings.latest("pk"), None, "As planned")
        assert promises.table(self.cup) == before, "undoing a ruling has not put things back"

    @rule(name=students, for_good=st.booleans())
    def take_off_the_roster(self, name, for_good):
        if (member := self.course.member(name)).user:
            (leaving.remove_member if for_good else leaving.reissue_link)(member)

    @rule(name=students)
    def join_again(self, name):
        roster.import_roster(self.cup, f"name\n{name}".encode())
        with suppress(InputError):
            roster.join(self.course.users[name], roster.link_token(self.course.member(name)))

    def _act(self, kind, number):
        rows = self.cup.entries if kind == "disqualify" else self.cup.matches
        if not (rows := list(rows.order_by("-pk"))):
            return _refused
        return partial(getattr(rulings, kind), rows[number % len(rows)], None)

    def _rule(self, act):
        before = promises.table(self.cup)
        try:
            foreseen = preview(self.cup, act)
        except InputError:
            return
        act("A test")
        self.was_ruled = True
        expected = before | {change.bot.name: change.after for change in foreseen.changes}
        expected = {name: line for name, line in expected.items() if line}
        assert promises.table(self.cup) == expected, "the ruling has not done what it said"

    @invariant()
    def keeps_its_promises(self):
        self.room.tick(self.cup)
        now = promises.look(self.course, self.cup)
        promises.check(self.course, self.cup, now, self.last, was_ruled=self.was_ruled)
        self.last, self.was_ruled = now, False


def _refused(reason):
    raise InputError("there is nothing to rule on")
