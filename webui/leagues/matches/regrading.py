"""Playing all of a gauntlet entrant's matches again."""

from itertools import groupby

from webui.leagues import remarks
from webui.leagues.matches.replays import order_replay, withdraw
from webui.leagues.models import Entry, Match, Ruling


def fixtures_of(entry: Entry) -> list[list[Match]]:
    """For each of its rounds, every try at its table, the oldest first."""
    its_own = {"participations__bot": entry.bot_id, "participations__position": 0}
    matches = entry.league.matches.filter(rated=True, **its_own).with_bots().order_by("round", "pk")
    return [list(tries) for _, tries in groupby(matches, lambda match: match.round)]


def replay_fixture(tries: list[Match]) -> None:
    held = [each for each in tries if each.state == Match.State.HELD]
    order_replay((held or [each for each in tries if each.stands] or tries)[-1])


def follow_frozen_code(entry: Entry) -> None:
    """After it has changed. Code that has had a result gets it back, and so no second chance."""
    voided = entry.league.rulings.filter(kind=Ruling.Kind.VOID, undone=False)
    struck = set(voided.values_list("match", flat=True))
    for tries in fixtures_of(entry):
        played = [
            each for each in tries if each.state == Match.State.DONE and each.pk not in struck
        ]
        own = [
            each for each in played if each.participations.all()[0].version_id == entry.frozen_id
        ]
        if own:
            others = [each for each in tries if each != own[-1] and not each.void]
            withdraw(others, remarks.REPLACED(number=own[-1].pk))
            Match.objects.filter(pk=own[-1].pk).update(void=False, remark="")
        else:
            withdraw([each for each in tries if each.state in Match.UNFINISHED])
            replay_fixture(tries)
