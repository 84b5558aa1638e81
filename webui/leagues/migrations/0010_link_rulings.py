"""Tie each ruling of release 0.1.0 to its match or its entry, so that it can be undone."""

import re
from typing import Any

from django.db import migrations


def link_rulings(apps: Any, _editor: Any) -> None:
    for ruling in apps.get_model("leagues", "Ruling").objects.order_by("pk"):
        matches = ruling.league.matches
        if found := re.fullmatch(r"Voided match (\d+)", ruling.action):
            _link_match(ruling, "void", matches.get(pk=found[1]))
        elif found := re.fullmatch(r"Replayed match (\d+) as match (\d+)", ruling.action):
            old, new = matches.get(pk=found[1]), matches.get(pk=found[2])
            _link_match(ruling, "replay", old, new.pk)
            # As a replay it would be played, although its league closed while it was queued.
            if new.finished_at or ruling.league.state != "finished":
                matches.filter(pk=new.pk).update(replaces=old)
        elif found := re.fullmatch(r"Disqualified (.+)", ruling.action):
            _link_entry(ruling, found[1])
        ruling.automatic |= ruling.action.startswith("Passed over ")
        ruling.save()


def _link_match(ruling: Any, kind: str, match: Any, replay: int | None = None) -> None:
    earlier = []
    if match.round:
        near = ruling.league.matches.filter(round=match.round, created_at__lte=ruling.made_at)
        near = near.filter(participations__bot=_bots(match)[0]).exclude(pk=replay)
        earlier = [each for each in near if sorted(_bots(each)) == sorted(_bots(match))]
    ancestor = match
    while ancestor := ancestor.replaces:
        earlier.append(ancestor)
    ruling.kind, ruling.match = kind, match
    ruling.before = {str(each.pk): {"void": each.void, "held": False} for each in earlier}
    ruling.before[str(match.pk)] = {"void": False, "held": match.state == "cancelled"}


def _link_entry(ruling: Any, name: str) -> None:
    entry = ruling.league.entries.filter(state="disqualified", bot__name=name).first()
    if entry is None:
        return
    seats = entry.bot.participations.filter(absent=True, match__finished_at__lte=ruling.made_at)
    ruling.kind, ruling.entry = "disqualify", entry
    ruling.before = {"state": "active", "absences": list(seats.values_list("pk", flat=True))}


def _bots(match: Any) -> list[int]:
    return list(match.participations.order_by("position").values_list("bot", flat=True))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0009_store_outcomes")]

    operations = [migrations.RunPython(link_rulings, migrations.RunPython.noop)]
