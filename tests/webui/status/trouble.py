from datetime import timedelta

from django.utils import timezone

from webui.leagues.bots.entering import submit_bot
from webui.leagues.models import Incident, Match, Service


def make_trouble(room, name="Cup"):
    """One of everything that the status page reports, beside a dead scheduler and an old fault."""
    league, now = room.league({"A": "random", "B": "random"}, name=name), timezone.now()
    for state, hours in [("queued", 3), ("queued", 0), ("running", 4), ("held", 5)]:
        match = Match.objects.queue(league, [bot.pk for bot in league.listed_bots.all()])
        match.state, match.created_at = state, now - timedelta(hours=hours)
        match.save()
    submit_bot(room.user(f"author-of-{league.slug}"), "Heron", None, [league])
    alive, dead = now + timedelta(minutes=10), now - timedelta(minutes=10)
    services = [("worker", 4, alive), ("scheduler", 0, dead), ("gateway", 0, alive)]
    for number, (kind, slots, seen_at) in enumerate(services, start=1):
        fields = {"kind": kind, "slots": slots, "seen_at": seen_at}
        Service.objects.update_or_create(fields, name=f"host/{number}")
    Incident.objects.create(kind="broker-down")
    Incident.objects.update(at=now - timedelta(hours=2))
    Incident.objects.create(kind="worker-lost", match=match, detail="<b>gone")
