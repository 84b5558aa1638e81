"""Leagues in the test's own process: the real scheduler and task, and bots on real sockets."""

import pytest
from django.utils import timezone

from arena.bots.house import HouseService
from tests.support.bots import ScriptedBot
from tests.support.programs import eventually
from webui.accounts.models import User
from webui.leagues.bots.entering import submit_bot
from webui.leagues.bots.presence import attempt_contact, note_probe
from webui.leagues.config.applying import apply_spec
from webui.leagues.config.spec import read_spec
from webui.leagues.matches.leases import startable
from webui.leagues.models import Bot, Failure, League
from webui.leagues.standings import refit_queue
from workers.refits import refit
from workers.scheduler import Scheduler
from workers.tasks import referee


class Room:
    def __init__(self, serve):
        self.serve = serve

    def user(self, name, **fields):
        return User.objects.create_user(name, password="a long password", **fields)

    def league(self, bots=(), **settings):
        """`bots` maps each name to a house bot or a served one."""
        return self.apply(bots, **settings).league

    def apply(self, bots=(), **settings):
        listed = [
            {"name": name, "reference": name.startswith("Reference")}
            | ({"house": bot} if isinstance(bot, str) else {"endpoint": bot.endpoint})
            for name, bot in dict(bots).items()
        ]
        defaults = {
            "name": "Cup",
            "game": "cassino",
            "games_per_match": 2,
            "matches_per_version": 2,
        }
        return apply_spec(read_spec(defaults | settings | {"bots": listed}))

    def enter(self, owner, name, *leagues, **options):
        """A scripted bot, submitted as on the site. It has `.script` and `.served`."""
        script = ScriptedBot(claim_code=owner.claim_code, **options)
        served = self.serve(script)
        bot = submit_bot(owner, name, served.endpoint, leagues)
        bot.script, bot.served = script, served
        return bot

    def tick(self, league):
        """The scheduler's turns for one league, and their refits, until it asks for no more."""
        scheduler = Scheduler(leagues := League.objects.filter(pk=league.pk))
        while True:
            scheduler.tend_leagues()
            refitted = [refit(*job) for job in refit_queue.waiting_refits(leagues)]
            assert not Failure.objects.all(), "its traceback is in the captured log"
            if not refitted:
                return league.refresh_from_db()

    def work(self):
        return [referee(match_id) for match_id in startable(League.objects.all())]

    def play(self, league):
        """Until the league is at rest. Returns its bots' names, in the order of the standings."""

        def at_rest():
            self.tick(league)
            while self.work():
                self.tick(league)
            return league.state != "running"

        eventually(at_rest)
        return [row.bot.name for row in league.standings.all()]

    def probe(self, bot):
        Bot.objects.filter(pk=bot.pk).update(probe_at=timezone.now())
        bot = Bot.objects.prefetch_related("owners").get(pk=bot.pk)
        note_probe(bot, attempt_contact(bot))
        return bot


@pytest.fixture
def room(db, serve, settings, monkeypatch):
    for share in ("SHARE_IN_PLAY", "SHARE_AT_REST"):
        monkeypatch.setattr(refit_queue, share, 1)
    settings.HOUSE_ADDRESS = serve(HouseService()).endpoint
    return Room(serve)
