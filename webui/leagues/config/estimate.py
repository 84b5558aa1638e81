"""How long a league may take."""

from random import Random
from statistics import mean

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arena.bots import greedy
from arena.match.seed import Seed
from arena.rating.formats import FORMATS
from arena.rating.formats.tournament import Tournament
from webui.leagues.durations import roughly
from webui.leagues.models import Entry, League
from webui.leagues.schedule.starting import shortage

SAMPLE_GAMES = 4
QUICK_DECISION = 0.0005
"""Seconds that a decision takes from end to end, for a bot that answers at once."""


def estimate(league: League) -> str:
    quickest, slowest = _match_seconds(league)

    def span(matches_in_a_row: int) -> str:
        return _(
            "about %(least)s with quick bots, and up to %(most)s if they use all their time"
        ) % {
            "least": roughly(matches_in_a_row * quickest),
            "most": roughly(matches_in_a_row * slowest),
        }

    if league.is_ladder:
        most = _matches(league.matches_per_version)
        return _("Each new version plays up to %(matches)s. One match takes %(span)s.") % {
            "matches": most,
            "span": span(1),
        }
    rounds = _outline(league)
    if not rounds:
        return _("Its length depends on the entries. One match takes %(span)s.") % {"span": span(1)}
    in_a_row = sum(-(-matches // settings.MATCH_SLOTS) for matches in rounds)
    return ngettext(
        "%(matches)s in %(count)d round, up to %(slots)d at a time: %(span)s.",
        "%(matches)s in %(count)d rounds, up to %(slots)d at a time: %(span)s.",
        len(rounds),
    ) % {
        "matches": _matches(sum(rounds)),
        "count": len(rounds),
        "slots": settings.MATCH_SLOTS,
        "span": span(in_a_row),
    }


def _matches(count: int) -> str:
    return ngettext("%(count)s match", "%(count)s matches", count) % {"count": intcomma(count)}


def expected_matches(league: League) -> int:
    """A ladder may need fewer, and a knockout more."""
    if league.is_ladder:
        return league.entries.count() * league.matches_per_version // league.seating.sides
    return sum(_outline(league))


def _outline(league: League) -> list[int]:
    field = list(league.entries.filter(state=Entry.State.ACTIVE))
    if league.started_at is None:
        field += [Entry()] * (league.qualifiers or 0)
    if shortage(league, field):
        return []
    seeds = range(len(field))
    references = {seed for seed in seeds if field[seed].reference}
    tournament = Tournament(seeds, league.seating.sides, (), league.rounds, references)
    return FORMATS[league.format].outline(tournament)


def _match_seconds(league: League) -> tuple[float, float]:
    """With bots that answer at once, and with bots that think for as long as they may."""
    clock = league.new_plan().time_control
    steps = mean(_steps_of_a_game(league, number) for number in range(SAMPLE_GAMES))
    decisions = steps * league.games_per_match
    # The bots think at the same time, each about its share of the games.
    thinking = decisions / league.seating.sides * clock.move_time
    hurried = max(0.0, thinking - clock.match_time)
    slowest = thinking - 0.9 * hurried + steps * clock.network_time + clock.bank
    return decisions * QUICK_DECISION, decisions * QUICK_DECISION + slowest


def _steps_of_a_game(league: League, number: int) -> int:
    shuffle, chance = Seed.from_text("estimate").shuffle_for(number), Random(number)
    state, steps = league.rules.start(league.seating, shuffle), 0
    while state.to_play is not None:
        view = state.view(state.to_play)
        state = state.play(greedy.stand_in(view, view.legal_moves().moves, chance), shuffle)
        steps += 1
    return steps
