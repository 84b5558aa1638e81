"""Keeping the settings that staff choose within their own course.

These run before anything else reads another league, so that no hint names a private one.
"""

from django.db.models import Q

from arena.messages import Phrase
from arena.text import name_key, quoted
from webui.accounts.models import User
from webui.leagues.config.spec import LeagueSpec, SpecError
from webui.leagues.members.access import managed_leagues, manages
from webui.leagues.members.staff import unused_invitations
from webui.leagues.models import League

_SLUG_TAKEN = Phrase("slug-taken", "a league has the slug %(slug)s: choose another")
_NEEDS_COURSE = Phrase(
    "staff-league-needs-course",
    "staff make leagues only on their own roster: set roster_from to %(slugs)s",
)
_KEEP_ROSTER = Phrase(
    "staff-keep-roster",
    "only an organiser may move a league to another roster: set roster_from to %(slug)s",
)
_KEEP_OWN_ROSTER = Phrase(
    "staff-keep-own-roster",
    "only an organiser may move a league to another roster: remove roster_from",
)
_FOREIGN_LADDER = Phrase(
    "staff-foreign-ladder",
    "this course has no %(game)s ladder %(slug)s: name one that it has, or ask an organiser",
)
_KEEP_ACCESS = Phrase(
    "staff-keep-access",
    "it shows the bots of another course, so only an organiser may change its access",
)
_ENDPOINT = Phrase(
    "staff-endpoint",
    "only an organiser may list an endpoint: give %(name)s a house bot or its code instead",
)
_HAS_STAFF = Phrase(
    "has-own-staff",
    "this league has staff of its own: take back their rights, and cancel their links, before it "
    "shares another's roster",
)


def check_within_course(spec: LeagueSpec, by: User | None) -> None:
    """Raises `SpecError`. With no `by` it is done from the terminal, and anything goes."""
    if by is None or by.is_organiser:
        return
    league = League.objects.filter(slug=spec.slug).first()
    if league and not manages(by, league):
        raise SpecError(("slug",), _SLUG_TAKEN(slug=quoted(spec.slug)))
    _check_ladder(spec, league, _course_id(spec, league, by))
    _check_endpoints(spec, league)


def _course_id(spec: LeagueSpec, league: League | None, by: User) -> int:
    lender = managed_leagues(by).exclude(slug=spec.slug).filter(slug=spec.roster_from).first()
    if league is None:
        if lender is None:
            slugs = managed_leagues(by).filter(roster_from=None).values_list("slug", flat=True)
            raise SpecError(("roster_from",), _NEEDS_COURSE(slugs=" / ".join(map(quoted, slugs))))
        return lender.course_id
    if league.roster_from is None:
        if spec.roster_from:
            raise SpecError(("roster_from",), _KEEP_OWN_ROSTER())
    elif lender is None or lender.course_id != league.course_id:
        raise SpecError(("roster_from",), _KEEP_ROSTER(slug=quoted(league.roster_from.slug)))
    return league.course_id


def _check_ladder(spec: LeagueSpec, league: League | None, course_id: int) -> None:
    """One that an organiser chose from another course may stay."""
    chosen = league.seed_from if league else None
    if league and chosen and chosen.course_id != course_id and spec.access != league.access:
        raise SpecError(("access",), _KEEP_ACCESS())
    if spec.seed_from is None:
        return
    allowed = Q(pk__in=League.objects.on_the_roster_of(course_id)) | Q(finals__slug=spec.slug)
    ladders = League.objects.filter(allowed, format=League.Format.LADDER, game=spec.game)
    if not ladders.exclude(slug=spec.slug).filter(slug=spec.seed_from).exists():
        problem = _FOREIGN_LADDER(game=spec.game, slug=quoted(spec.seed_from))
        raise SpecError(("seed_from",), problem)


def _check_endpoints(spec: LeagueSpec, league: League | None) -> None:
    """A listed endpoint is trusted: the workers call it at any address, however private."""
    listed = LeagueSpec.of(league).bots if league else []
    trusted = {(name_key(bot.name), bot.endpoint) for bot in listed}
    for number, bot in enumerate(spec.bots):
        if bot.endpoint and (name_key(bot.name), bot.endpoint) not in trusted:
            raise SpecError(("bots", number, "endpoint"), _ENDPOINT(name=quoted(bot.name)))


def check_no_staff_is_moved(league: League, lender: League | None) -> None:
    """They would lose the league unawares, or else gain a class list that is not theirs."""
    invited = unused_invitations().filter(league=league)
    if lender and not league.roster_from_id and (league.staff.exists() or invited.exists()):
        raise SpecError(("roster_from",), _HAS_STAFF())
