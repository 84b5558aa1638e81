"""Owning a bot in a league no longer lets anybody in. Say who loses by that."""

import logging
from typing import Any

from django.db import migrations

logger = logging.getLogger("arena.upgrade")


def share_ladders_rosters(apps: Any, _editor: Any) -> None:
    """A final with no roster let its qualifiers in through their bots. It gets their ladder's."""
    leagues = apps.get_model("leagues", "League").objects.exclude(access="open")
    finals = leagues.filter(seed_from__isnull=False, roster_from=None, members=None, borrowers=None)
    for final in finals:
        holder = final.seed_from.roster_from or final.seed_from
        if final.seed_from.access != "open" or holder.members.exists():
            final.roster_from = holder
            final.save(update_fields=["roster_from"])


def list_who_loses_access(apps: Any, _editor: Any) -> None:
    for league in apps.get_model("leagues", "League").objects.exclude(access="open"):
        roster = (league.roster_from or league).members
        is_private, is_over = league.access == "private", league.state == "finished"
        if not is_private and (is_over or (league.seed_from and not roster.exists())):
            continue
        joined = set(roster.values_list("user", flat=True))
        for entry in league.entries.exclude(state="disqualified").order_by("pk"):
            losses = ["it can no longer see the league"] * is_private
            if entry.state == "active" and not is_over:
                losses.append(f'the bot "{entry.bot.name}" stops playing there')
            for owner in entry.bot.owners.filter(is_organiser=False) if losses else ():
                if owner.pk not in joined:
                    logger.warning(
                        'the account "%s" is not on the roster of %s: %s',
                        owner.username,
                        league.slug,
                        ", and ".join(losses),
                    )


class Migration(migrations.Migration):
    dependencies = [("leagues", "0010_link_rulings")]

    operations = [
        migrations.RunPython(share_ladders_rosters, migrations.RunPython.noop),
        migrations.RunPython(list_who_loses_access, migrations.RunPython.noop),
    ]
