"""An assignment with a roster, whose deadline a test can let pass."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from tests.support.exams import Unboxed
from tests.support.uploads import BOT, packed
from webui.leagues.members import roster
from webui.leagues.models import Extension, HandIn, League, Member, Version
from webui.leagues.standings.grades import grades_of

HOUR = timedelta(hours=1)
GOOD, OTHER, CRASHING = BOT, f"{BOT}# another\n", f"{BOT}# crashes\n"


def in_hours(count):
    return timezone.now() + count * HOUR


class Course:
    """`CRASHING` passes its trial and then forfeits every game, as the reference does not."""

    def __init__(self, exam):
        self.exam, self.room, self.desk = exam, exam.room, exam.desk
        crash = Unboxed(self.room.serve, lambda request, context: context.abort(13, "a crash"))
        exam.boxes[packed(CRASHING).sha256] = crash

    def create(self, *people, **settings):
        """Each person is a name, with any group after a colon. Those in lower case never join."""
        defaults = {"start": "automatic", "opens": in_hours(1), "access": "private"}
        self.league = self.exam.create(**defaults | settings)
        self.members, self.users = {}, {}
        for name, _, group in (person.partition(":") for person in people):
            self.members[name] = Member.objects.create(
                league=self.league, name=name, pseudonym=f"Otter {len(self.members)}", group=group
            )
            if not name.islower():
                self.join(name)
        return self.league

    def join(self, name):
        self.users[name] = self.room.user(f"{name}-account")
        self.members[name] = roster.join(self.users[name], roster.link_token(self.members[name]))

    def upload(self, name, text=GOOD, leagues=None):
        leagues = [self.league] if leagues is None else leagues
        return self.desk.upload(self.users[name], f"Bot of {name}", *leagues, text=text)

    def hand_in(self, name, text=GOOD, leagues=None):
        upload = self.upload(name, text, leagues)
        return self.desk.accept(upload) if upload.is_pending else upload

    def wait(self, hours):
        """By moving all that has been stored into the past."""
        for model, columns in {
            League: ("opens", "closes", "started_at"),
            HandIn: ("at",),
            Extension: ("until",),
            Version: ("created_at",),
        }.items():
            model.objects.update(**{each: F(each) - hours * HOUR for each in columns})
        self.league.refresh_from_db()

    def play(self):
        self.desk.report()
        self.room.play(self.league)

    def grades(self):
        self.league.refresh_from_db()
        return {each.member.name: each for each in grades_of(self.league)}

    def marks(self):
        return {name: each.mark for name, each in self.grades().items()}

    def frozen(self, name):
        return self.league.entries.get(bot=self.grades()[name].bot).frozen.upload


@pytest.fixture
def course(exam):
    return Course(exam)
