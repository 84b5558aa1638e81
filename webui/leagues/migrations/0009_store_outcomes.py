"""Store what release 0.1.0 worked out afresh each time, so that its results stay as they are."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import F, Max
from django.utils import timezone


def store_outcomes(apps: Any, _editor: Any) -> None:
    leagues = apps.get_model("leagues", "League").objects
    for league in leagues.filter(format="swiss"):
        _store_byes(league)
    for league in leagues.filter(state="finished"):
        last = league.matches.filter(rated=True).aggregate(at=Max("finished_at"))["at"]
        league.ended_at = last or league.closes or timezone.now()
        league.earlier_rules, league.rated_revision = True, league.revision
        league.save()
        for row in league.standings.all() if league.format == "ladder" else ():
            unranked_as = "away" if row.status == "away" else ""
            entry = league.entries.filter(bot=row.bot_id)
            entry.update(frozen=row.version_id, unranked_as=unranked_as)
    leagues.exclude(state="finished").update(revision=F("revision") + 1)


def _store_byes(league: Any) -> None:
    """A bye was any round in which a bot was not drawn, up to its last if it had withdrawn."""
    drawn = defaultdict(set)
    for bot, number in league.matches.filter(rated=True).values_list(
        "participations__bot", "round"
    ):
        drawn[bot].add(number)
    last_round = max((max(rounds) for rounds in drawn.values()), default=0)
    for entry in league.entries.exclude(seed=None):
        own = drawn[entry.bot_id]
        last = last_round if entry.state == "active" else max(own, default=0)
        entry.byes = [number for number in range(1, last + 1) if number not in own]
        entry.save(update_fields=["byes"])
        league.standings.filter(bot=entry.bot_id).update(byes=entry.byes)


def keep_bots_words_for_owners(apps: Any, _editor: Any) -> None:
    opening, cure = "the bot failed every trial move", ". Try it with: "
    for bot in apps.get_model("leagues", "Bot").objects.exclude(paused_at=None):
        if (reason := bot.paused_reason).startswith(opening):
            bot.paused_details = reason
            bot.paused_reason = opening + cure + reason.rpartition(cure)[2]
            bot.save(update_fields=["paused_details", "paused_reason"])


class Migration(migrations.Migration):
    dependencies = [("leagues", "0008_rulings_and_refits")]

    operations = [
        migrations.RunPython(store_outcomes, migrations.RunPython.noop),
        migrations.RunPython(keep_bots_words_for_owners, migrations.RunPython.noop),
    ]
