import pytest

from tests.support.uploads import BOT, packed
from webui.leagues.members import roster
from webui.leagues.models import Member
from webui.leagues.personal_data.people import person_called
from webui.leagues.schedule.extensions import hand_in_for
from webui.leagues.standings.audit import discrepancies, faulty_logs
from webui.leagues.standings.grades import grades_of

PEOPLE = {
    "zqwerty": ("Zoë Quillfeather", "70012345", "zoe.q@uni.example"),
    "bo": ("Bo Larsen", "70099991", "bo@uni.example"),
    "cy": ("Cy Okafor", "70099992", "cy@uni.example"),
    None: ("Ignatius Wolfhard", "70054321", "iggy@uni.example"),
}


class Term:
    """A private ladder and an assignment. Ignatius never makes an account."""

    def __init__(self, exam, **settings):
        self.exam, self.room, self.desk = exam, exam.room, exam.desk
        self.teacher = self.room.user("teacher", is_organiser=True)
        self.ladder = self.room.league(
            {"Greedy": "greedy"},
            name="Practice",
            access="private",
            matches_per_version=1,
            bank="1m",
        )
        self.assignment = exam.create(access="private", roster_from="practice", **settings)
        self.users, self.members = {}, {}
        for number, (username, (name, identifier, email)) in enumerate(PEOPLE.items()):
            member = self.ladder.members.create(
                name=name, identifier=identifier, email=email, pseudonym=f"Jade Newt {number}"
            )
            if username:
                self.users[username] = self.room.user(username, email=email)
                member = roster.join(self.users[username], roster.link_token(member))
            self.members[username] = member

    def pair(self, *usernames, group="A"):
        Member.objects.filter(pk__in=[self.members[u].pk for u in usernames]).update(group=group)

    def upload(self, username, name, *leagues, code=None):
        leagues = leagues or (self.ladder, self.assignment)
        text = f"{BOT}# {code or f'the secret of {username}'}\n"
        return self.desk.ready(self.users[username], name, *leagues, text=text).version.bot

    def hand_in_for_ignatius(self):
        member = Member.objects.get(pk=self.members[None].pk)
        code = packed(f"{BOT}# wolfish cunning\n")
        return self.desk.accept(
            hand_in_for(self.assignment, member, code, self.teacher)
        ).version.bot

    def play(self):
        self.exam.play()
        self.room.play(self.ladder)

    def person(self, text):
        return person_called(text)

    def results(self):
        """All that must stand, by bots' ids and members' names."""
        found = {}
        for league in (self.ladder, self.assignment):
            self.room.tick(league)
            assert [*faulty_logs(league, lambda done: None), *discrepancies(league)] == []
            for row in league.standings.values("bot", "rank", "status", "rating", "points"):
                found[league.slug, row["bot"]] = row
            for grade in grades_of(league):
                found[league.slug, grade.member.name] = grade.status, grade.mark, grade.bot
        return found


@pytest.fixture
def make_term(exam):
    return lambda **settings: Term(exam, **settings)


@pytest.fixture
def term(make_term):
    return make_term()
