"""How long a league may take."""

from random import Random
from statistics import mean

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.template.defaultfilters import capfirst, floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from arena.bots import greedy
from arena.errors import InputError
from arena.match.plan import Plan, whole_rotations
from arena.match.seed import Seed
from arena.match.table import Table
from arena.rating.formats import FORMATS
from arena.rating.formats.gauntlet import marked_panels
from arena.rating.formats.tournament import Tournament
from arena.rating.scores import games_for, margin_after
from webui.accounts.models import User
from webui.leagues.config.spec import COLUMNS, LeagueSpec
from webui.leagues.durations import roughly
from webui.leagues.members.access import managed_leagues
from webui.leagues.members.groups import Groups
from webui.leagues.models import Entry, League
from webui.leagues.schedule.starting import shortage
from webui.wording import translated

SAMPLE_GAMES = 4
QUICK_DECISION = 0.0005
"""Seconds that a decision takes from end to end, for a bot that answers at once."""
CONTAINER_START = 0.75
"""Seconds, for each pass of a match of uploaded bots."""
WANTED_MARGIN = 5


def estimate(league: League) -> str:
    try:
        quickest, slowest = _match_seconds(league)
    except InputError as error:
        # Its plug-in is missing, or cannot play a game out.
        return f"{capfirst(translated(error.message))}."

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


def marking_estimate(spec: LeagueSpec, by: User, wanted_margin: float) -> list[str]:
    """How precise a gauntlet's scores will be, and how much of the processor they will take."""
    if spec.format != League.Format.GAUNTLET:
        return []
    own = {column: getattr(spec, key) for key, column in COLUMNS.items() if "_from" not in key}
    league, references = League(**own), range(1, 1 + sum(bot.reference for bot in spec.bots))
    field = Tournament([0, *references], league.seating.sides, (), league.rounds, references)
    panels = marked_panels(field)
    matches_against_one = sum(1 in panel for panel in panels)
    games, needed = matches_against_one * league.games_per_match, games_for(wanted_margin)
    precision = _(
        "%(games)s games against each reference give a score within ±%(margin)s points, 19 times "
        "out of 20. For ±%(wanted)s it takes %(each)s games in each match."
    ) % {
        "games": intcomma(games),
        "margin": floatformat(100 * margin_after(games), "-1"),
        "wanted": floatformat(100 * wanted_margin, "-1"),
        "each": intcomma(whole_rotations(-(-needed // matches_against_one), league.seating)),
    }
    holder = managed_leagues(by).filter(slug=spec.roster_from or spec.slug).first()
    league.roster_from_id = holder.course_id if holder else None
    entries = max(len(Groups(league)) if holder else 0, 1)
    quickest, slowest = _match_seconds(league)
    starting = CONTAINER_START * league.takes_only_uploads
    starting *= league.seating.sides if league.has_same_deals else 1
    least, most = (entries * len(panels) * (each + starting) / 3600 for each in (quickest, slowest))
    cost = ngettext(
        "Marking %(count)d entry takes about %(least)s core-hours if it is quick, and up to "
        "%(most)s if it uses all its time.",
        "Marking %(count)d entries takes about %(least)s core-hours if they are quick, and up to "
        "%(most)s if they use all their time.",
        entries,
    ) % {"count": entries, "least": _hours(least), "most": _hours(most)}
    return [precision, cost]


def _hours(hours: float) -> str:
    return floatformat(max(hours, 0.01), "2" if hours < 1 else "-1")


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
    plan = Plan(league.rules, league.seating, seed=Seed.from_text("estimate"))
    table, chance = Table(plan, number, greedy.stand_in), Random(number)
    for _entrant, question in table.decisions():
        table.play(greedy.stand_in(question.view, question.legal.moves, chance), 0)
    return len(table.record().steps)
