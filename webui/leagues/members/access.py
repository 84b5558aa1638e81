"""Who may see, enter and manage a league. It follows from today's roster and staff alone.

What is hidden looks like what does not exist. What is sealed says so.
"""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from arena.games import GAMES
from arena.messages import Phrase
from webui.accounts.models import User, Visitor
from webui.leagues.models import (
    Bot,
    Extension,
    League,
    Match,
    Member,
    Notebook,
    Participation,
    RatingPoint,
    Review,
    Ruling,
    Staff,
    Standing,
    Upload,
)
from webui.leagues.models.league import LeagueQuerySet
from webui.leagues.models.match import MatchQuerySet

_ORGANISERS_ONLY = Phrase("organisers-only", "only an organiser may do this")
_STAFF_ONLY = Phrase("staff-only", "only an organiser, or this league's staff, may do this")
_OWNERS_ONLY = Phrase("owners-only", "only the bot's owners may do this")
_SEALED = Phrase(
    "matches-sealed", "the matches of %(league)s are sealed: wait until they are released"
)


def is_organiser(visitor: Visitor) -> bool:
    return isinstance(visitor, User) and visitor.is_organiser


def managed_leagues(visitor: Visitor) -> LeagueQuerySet:
    if not isinstance(visitor, User):
        return League.objects.none()
    return League.objects.all() if visitor.is_organiser else League.objects.filter(_staffs(visitor))


def manages(visitor: Visitor, league: League) -> bool:
    """As an organiser, or as staff of its course."""
    if not isinstance(visitor, User):
        return False
    return visitor.is_organiser or visitor.staff_of.filter(league=league.course_id).exists()


def _staffs(user: User) -> Q:
    courses = Staff.objects.filter(user=user).values("league")
    return Q(pk__in=courses, roster_from=None) | Q(roster_from__in=courses)


def _leagues_of(visitor: Visitor, open_to_all: Q) -> LeagueQuerySet:
    if not isinstance(visitor, User):
        return League.objects.filter(open_to_all)
    if visitor.is_organiser:
        return League.objects.all()
    rosters = Member.objects.filter(user=visitor).values("league")
    is_member = Q(pk__in=rosters) | Q(roster_from__in=rosters)
    return League.objects.filter(open_to_all | is_member | _staffs(visitor))


def visible_leagues(visitor: Visitor) -> LeagueQuerySet:
    return _leagues_of(visitor, ~Q(access=League.Access.PRIVATE))


def visible_matches(visitor: Visitor) -> MatchQuerySet:
    """They may know of these. Of one that is `sealed`, show only its bots and its state."""
    sealed = ExpressionWrapper(_sealed_from(visitor), BooleanField())
    return _known_matches(visitor).annotate(_sealed=sealed)


def _known_matches(visitor: Visitor) -> MatchQuerySet:
    """Where marks are hidden, a classmate's matches would give theirs away."""
    own = Participation.objects.filter(match=OuterRef("pk"), bot__in=_bots_of(visitor))
    hiding = _unmanaged(visitor).filter(hide_marks=True)
    classmates = Q(league__in=hiding, rated=True) & ~Q(Exists(own))
    return Match.objects.filter(league__in=visible_leagues(visitor)).exclude(classmates)


def _bots_of(visitor: Visitor) -> QuerySet[Bot]:
    return visitor.bots.all() if isinstance(visitor, User) else Bot.objects.none()


def _unmanaged(visitor: Visitor) -> LeagueQuerySet:
    return League.objects.exclude(pk__in=managed_leagues(visitor))


def _sealed() -> Q:
    """The one check of the seal. A bot can write a deal into any figure or word of its match."""
    shows_a_secret_bot = Participation.objects.filter(match=OuterRef("pk"), bot__is_secret=True)
    return Q(league__in=League.objects.sealed()) & (Q(rated=True) | Q(Exists(shows_a_secret_bot)))


def _sealed_from(visitor: Visitor) -> Q:
    return _sealed() & ~Q(league__in=managed_leagues(visitor))


def readable_matches(visitor: Visitor) -> MatchQuerySet:
    """Those whose logs and figures they may read."""
    return _known_matches(visitor).exclude(_sealed_from(visitor))


def matches_to_show(visitor: Visitor) -> MatchQuerySet:
    """For what plays by itself. An organiser's screen may be on the wall, so none is sealed."""
    hidden = Q(league__in=League.objects.filter(hide_marks=True), rated=True)
    return readable_matches(visitor).exclude(_sealed() | hidden)


def _withheld(visitor: Visitor, bot: str) -> Q:
    """The one check of marks that are held back, or hidden. `bot` leads from a row to its bot."""
    leagues, is_own = _unmanaged(visitor), Q(**{f"{bot}__in": _bots_of(visitor)})
    held = Q(league__in=leagues.sealed().filter(hold_marks=True))
    return held | (Q(league__in=leagues.filter(hide_marks=True)) & ~is_own)


def visible_standings(visitor: Visitor) -> QuerySet[Standing]:
    rows = Standing.objects.filter(league__in=visible_leagues(visitor))
    return rows.exclude(_withheld(visitor, "bot"))


def standings_to_show(visitor: Visitor) -> QuerySet[Standing]:
    """For the front page, which others may be looking at."""
    rows = Standing.objects.filter(league__in=visible_leagues(visitor))
    return rows.exclude(_withheld(AnonymousUser(), "bot"))


def visible_history(visitor: Visitor) -> QuerySet[RatingPoint]:
    points = RatingPoint.objects.filter(league__in=visible_leagues(visitor))
    return points.exclude(_withheld(visitor, "version__bot"))


def leagues_awaiting(members: Collection[Member]) -> LeagueQuerySet:
    """Those that somebody would see, once they had joined as these members."""
    rosters = [member.league_id for member in members if not member.removed]
    return League.objects.filter(Q(pk__in=rosters) | Q(roster_from__in=rosters))


def unsealed_matches() -> MatchQuerySet:
    return Match.objects.exclude(_sealed())


def sees_own_mark(visitor: Visitor, league: League) -> bool:
    return not league.is_holding_marks or manages(visitor, league)


def readable_record(visitor: Visitor, league: League) -> QuerySet[Ruling]:
    return (
        league.rulings.all() if manages(visitor, league) else league.rulings.filter(private=False)
    )


def leagues_taking_entries(user: User, at: datetime | None = None) -> LeagueQuerySet:
    """An assignment takes them until the user's deadline, whenever its play starts."""
    at = at or timezone.now()
    is_assignment = Q(pk__in=League.objects.assignments().filter(seed_from=None))
    unstarted = Q(format=League.Format.LADDER) | Q(started_at=None, seed_from=None)
    extended = Extension.objects.filter(member__user=user, until__gt=at).values("league")
    undated = Q(opens=None) & (Q(started_at=None) | Q(started_at__gt=at))
    in_time = Q(opens__gt=at) | undated | Q(pk__in=extended)
    admitting = _leagues_of(user, Q(access=League.Access.OPEN)).exclude(closes__lte=at)
    playable = admitting.unarchived().filter(game__in=list(GAMES))
    return playable.filter((is_assignment & in_time) | (~is_assignment & unstarted))


def outsiders(league: League) -> QuerySet[User]:
    """The accounts whose bots may not play in it."""
    roster = Member.with_removed.filter(league=league.course_id)
    by_qualifying = league.access == League.Access.INVITATION and league.seed_from_id
    if league.access == League.Access.OPEN or (by_qualifying and not roster.exists()):
        return User.objects.none()
    joined = roster.exclude(user=None).values("user")
    staff = Staff.objects.filter(league=league.course_id).values("user")
    return User.objects.filter(is_organiser=False).exclude(pk__in=joined).exclude(pk__in=staff)


def admits(league: League, user: User) -> bool:
    return not outsiders(league).filter(pk=user.pk).exists()


def barred_bots(league: League, among: Collection[int] | None = None) -> set[int]:
    """The ids of those that have an outsider for an owner: by default, of the league's own."""
    bots = Bot.objects.filter(Q(entries__league=league) if among is None else Q(pk__in=among))
    return set(bots.filter(owners__in=outsiders(league)).values_list("pk", flat=True))


def owns(visitor: Visitor, bot: Bot) -> bool:
    return visitor in bot.owners.all()


def may_inspect(visitor: Visitor, bot: Bot) -> bool:
    """Whether they may see its endpoint and its owners."""
    in_their_course = managed_leagues(visitor).filter(entries__bot=bot)
    return is_organiser(visitor) or owns(visitor, bot) or in_their_course.exists()


def may_inspect_entry(visitor: Visitor, bot: Bot, league: League) -> bool:
    """Whether they may see why it does not play there. Staff may only in their own course."""
    return owns(visitor, bot) or manages(visitor, league)


def organiser(visitor: Visitor) -> User:
    if not (isinstance(visitor, User) and visitor.is_organiser):
        raise PermissionDenied(_ORGANISERS_ONLY())
    return visitor


def makes_leagues(visitor: Visitor) -> bool:
    """Staff make them only on their own roster: see `config.staff_limits`."""
    return isinstance(visitor, User) and (visitor.is_organiser or visitor.staff_of.exists())


def league_maker(visitor: Visitor) -> User:
    if not (isinstance(visitor, User) and makes_leagues(visitor)):
        raise PermissionDenied(_ORGANISERS_ONLY())
    return visitor


def visible_league(visitor: Visitor, slug: str) -> League:
    return get_object_or_404(visible_leagues(visitor), slug=slug)


class Sight(NamedTuple):
    """What a league's own page shows of it."""

    standings: QuerySet[Standing]
    matches: MatchQuerySet


def has_common_sight(visitor: Visitor, league: League) -> bool:
    """Whether they see the same as everybody else who can see the league."""
    return not (league.hide_marks or (league.is_sealed and manages(visitor, league)))


def common_sight(league: League) -> Sight:
    """What anybody who can see the league may see. No visitor has a part in it."""
    standings, matches = league.standings.all(), Match.objects.filter(league=league)
    if league.hide_marks or league.is_holding_marks:
        standings = standings.none()
    if league.hide_marks:
        matches = matches.filter(rated=False)
    return Sight(standings, matches.annotate(_sealed=ExpressionWrapper(_sealed(), BooleanField())))


def own_sight(visitor: Visitor, league: League) -> Sight:
    matches = visible_matches(visitor).filter(league=league)
    return Sight(visible_standings(visitor).filter(league=league), matches)


def readable_league(visitor: Visitor, slug: str) -> League:
    """For what is made of all its logs."""
    league = visible_league(visitor, slug)
    if league.matches.filter(_sealed_from(visitor)).exists():
        raise PermissionDenied(_SEALED(league=league.name))
    if league.hide_marks:
        _require_staff(visitor, league)
    return league


def organised_league(visitor: Visitor, slug: str) -> League:
    league = visible_league(visitor, slug)
    _require_staff(visitor, league)
    return league


def _require_staff(visitor: Visitor, league: League) -> None:
    if not manages(visitor, league):
        raise PermissionDenied(_STAFF_ONLY())


def organised_member(visitor: Visitor, slug: str, member_id: int) -> Member:
    return get_object_or_404(organised_league(visitor, slug).roster, pk=member_id)


def visible_match(visitor: Visitor, match_id: int) -> Match:
    return get_object_or_404(visible_matches(visitor).with_bots(), pk=match_id)


def readable_match(visitor: Visitor, match_id: int) -> Match:
    match = visible_match(visitor, match_id)
    _require_unsealed(match)
    return match


def _require_unsealed(match: Match) -> None:
    if match.sealed:
        raise PermissionDenied(_SEALED(league=match.league.name))


def organised_match(visitor: Visitor, match_id: int) -> Match:
    match = visible_match(visitor, match_id)
    _require_staff(visitor, match.league)
    return match


def visible_bot(visitor: Visitor, bot_id: int) -> Bot:
    seen = Q(entries__league__in=visible_leagues(visitor))
    if isinstance(visitor, User):
        seen |= Q(owners=visitor)
    bots = Bot.objects.filter(pk__in=Bot.objects.filter(seen))
    return get_object_or_404(bots.select_related("version").prefetch_related("owners"), pk=bot_id)


def owned_bot(visitor: Visitor, bot_id: int) -> Bot:
    bot = visible_bot(visitor, bot_id)
    if not owns(visitor, bot):
        raise PermissionDenied(_OWNERS_ONLY())
    return bot


def may_read_code(visitor: Visitor, bot: Bot) -> bool:
    """Its files, and all that it writes. A listed bot has no owner but its league's staff."""
    return owns(visitor, bot) or (bot.listed_in is not None and manages(visitor, bot.listed_in))


def bot_with_readable_code(visitor: Visitor, bot_id: int) -> Bot:
    bot = visible_bot(visitor, bot_id)
    if not may_read_code(visitor, bot):
        raise PermissionDenied(_OWNERS_ONLY())
    return bot


def readable_upload(visitor: Visitor, bot_id: int, number: int) -> Upload:
    uploads = Upload.objects.filter(version__bot=bot_with_readable_code(visitor, bot_id))
    return get_object_or_404(uploads.select_related("version__bot"), version__number=number)


def own_seats(visitor: Visitor, match: Match) -> list[Participation]:
    """Those whose notes and reviews are the visitor's. Not even an organiser sees an author's."""
    _require_unsealed(match)
    return [seat for seat in match.participations.all() if may_read_code(visitor, seat.bot)]


def readable_notebooks(visitor: Visitor, match: Match) -> list[Notebook]:
    books = Notebook.objects.filter(participation__in=own_seats(visitor, match))
    return list(books.select_related("participation__bot"))


def readable_reviews(visitor: Visitor, match: Match) -> list[Review]:
    reviews = Review.objects.filter(participation__in=own_seats(visitor, match)).order_by("pk")
    return list(reviews.select_related("participation__bot"))


def reviewable_seats(visitor: Visitor, match: Match) -> list[Participation]:
    if not (seats := own_seats(visitor, match)):
        raise PermissionDenied(_OWNERS_ONLY())
    return seats
