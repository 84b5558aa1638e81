"""Creating a league from its settings, or bringing it into line with them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from arena.folders.packing import Packed
from arena.messages import Message, Phrase
from arena.text import quoted, suggestion
from webui.accounts.models import User
from webui.leagues import record
from webui.leagues.config.listed_bots import apply_listed_bots, has_drawn, invalidating
from webui.leagues.config.spec import COLUMNS, LeagueSpec, SpecError
from webui.leagues.config.staff_limits import check_no_staff_is_moved, check_within_course
from webui.leagues.locks import changing_leagues
from webui.leagues.members.groups import share_bots
from webui.leagues.models import League, Member
from webui.leagues.schedule.closing import reopen
from webui.leagues.schedule.phases import recount
from webui.leagues.schedule.starting import reset
from webui.leagues.uploads.runners import uploads_are_on

_FIXED_BY_RESULTS = ("game", "format", "players", "teams", "deals")
_FIXED_IN_A_TOURNAMENT = (
    *_FIXED_BY_RESULTS,
    *("games_per_match", "move_time", "bank", "match_time", "rounds", "seed_from", "qualifiers"),
    "accepts",
)

_NO_LADDER = Phrase("no-such-ladder", "there is no %(game)s ladder %(seed_from)s: %(cure)s")
_NO_LENDER = Phrase("no-such-lender", "there is no other league %(slug)s: %(cure)s")
_APPLY_FIRST = Phrase("apply-first", "apply its file first")
_OWN_ROSTER = Phrase("has-own-roster", "this league has a roster of its own: remove roster_from")
_CHANGING = Phrase("changing-setting", "changing %(key)s")
_EXPOSES = Phrase(
    "exposes-private-league",
    '%(other)s is private, and anybody can see this league: give it access = "private" too',
)
_ADMITS_NOBODY = Phrase(
    "admits-no-qualifier",
    "it is private and has no roster, so only organisers' bots can qualify: give it a roster",
)
NO_RUNNER = Phrase(
    "needs-a-runner",
    "uploaded bots play only while a runner works: start the arena with arena up --uploads, or "
    "docker compose --profile uploads up",
)


@dataclass(frozen=True)
class Applied:
    league: League
    created: bool
    changes: list[Message]
    warnings: list[Message]


def apply_spec(
    spec: LeagueSpec, by: User | None = None, code: Mapping[str, Packed] = {}
) -> Applied:
    """All or nothing. Raises `SpecError` if a change would invalidate results.

    `code` is by `path`. A bot whose path is not in it keeps the code that it has.
    """
    with changing_leagues():
        check_within_course(spec, by)
        ladder = _seeding_ladder(spec)
        settings = {column: getattr(spec, key) for key, column in COLUMNS.items()}
        settings |= {"seed_from": ladder, "roster_from": _lender(spec, ladder)}
        keys = {column: key for key, column in COLUMNS.items()}
        league, created = League.objects.get_or_create(slug=spec.slug, defaults=settings)
        check_no_staff_is_moved(league, settings["roster_from"])
        changed = {key: value for key, value in settings.items() if getattr(league, key) != value}
        if (refused := [key for key in _fixed(league) if key in changed]) and has_drawn(league):
            raise invalidating((keys[refused[0]],), _CHANGING(key=keys[refused[0]]), league)
        bots = apply_listed_bots(league, spec.bots, code)
        changes = [record.CHANGED(name=keys[column]) for column in changed] + bots
        if changes and league.is_archived:
            raise SpecError(("name",), record.IS_ARCHIVED(league=league.name))
        if changes and not created:
            summary = record.SETTINGS(changes=changes)
            capitalised = Message(summary[0].upper() + summary[1:], summary.code, summary.params)
            record.write(league, capitalised, by)
            _change(league, changed, by, bots_changed=bool(bots))
            if any(change.code == record.WEIGHED.code for change in bots):
                recount(league)
            if changed.keys() & {"max_owners", "roster_from"}:
                share_bots(league)
        return Applied(league, created, changes, _warnings(league))


def _fixed(league: League) -> tuple[str, ...]:
    return _FIXED_BY_RESULTS if league.is_ladder else _FIXED_IN_A_TOURNAMENT


def _change(
    league: League, changed: dict[str, object], by: User | None, *, bots_changed: bool
) -> None:
    """Whatever does not concern the play leaves the league in its phase."""
    restarts = any(key in changed for key in (*_fixed(league), "opens", "start"))
    restarts |= bots_changed and not league.is_ladder
    had_closed, had_started = league.has_closed, league.started_at is not None
    league.touch(**changed)
    reopens = had_closed and not league.has_closed
    if (restarts and not has_drawn(league)) or (reopens and not had_started):
        reset(league)
        if had_started:
            record.write(league, record.RESET(), by)
    elif reopens:
        reopen(league)
        record.write(league, record.REOPENED(), by)
    elif bots_changed and league.is_ladder:
        recount(league)


def private_source(league: League) -> League | None:
    """A private league whose bots or pseudonyms this one would show to everybody."""
    if league.access == League.Access.PRIVATE:
        return None
    sources = filter(None, (league.seed_from, league.roster_from))
    return next((each for each in sources if each.access == League.Access.PRIVATE), None)


def _warnings(league: League) -> list[Message]:
    needs_a_runner = league.takes_only_uploads or league.entries.filter(bot__uploaded=True).exists()
    return _of_access(league) + [NO_RUNNER()] * (needs_a_runner and not uploads_are_on())


def _of_access(league: League) -> list[Message]:
    if source := private_source(league):
        return [_EXPOSES(other=quoted(source.name))]
    is_private_final = league.seed_from and league.access == League.Access.PRIVATE
    return [_ADMITS_NOBODY()] if is_private_final and not league.roster.exists() else []


def _seeding_ladder(spec: LeagueSpec) -> League | None:
    if spec.seed_from is None:
        return None
    ladders = League.objects.filter(format=League.Format.LADDER, game=spec.game)
    by_slug = {ladder.slug: ladder for ladder in ladders.exclude(slug=spec.slug)}
    if spec.seed_from not in by_slug:
        cure = _cure(spec.seed_from, by_slug)
        problem = _NO_LADDER(game=spec.game, seed_from=quoted(spec.seed_from), cure=cure)
        raise SpecError(("seed_from",), problem)
    return by_slug[spec.seed_from]


def _lender(spec: LeagueSpec, ladder: League | None) -> League | None:
    """The league that holds the roster. One that only shares it passes the question on.

    A final that is not open, and has no roster of its own, shares that of its ladder.
    """
    has_own = (
        Member.objects.filter(league__slug=spec.slug).exists()
        or League.objects.filter(roster_from__slug=spec.slug).exists()
    )
    if spec.roster_from is None:
        if ladder is None or spec.access == League.Access.OPEN or has_own:
            return None
        has_a_roster = ladder.access != League.Access.OPEN or ladder.roster.exists()
        return (ladder.roster_from or ladder) if has_a_roster else None
    others = {league.slug: league for league in League.objects.exclude(slug=spec.slug)}
    if spec.roster_from not in others:
        problem = _NO_LENDER(slug=quoted(spec.roster_from), cure=_cure(spec.roster_from, others))
        raise SpecError(("roster_from",), problem)
    if has_own:
        raise SpecError(("roster_from",), _OWN_ROSTER())
    named = others[spec.roster_from]
    return named.roster_from or named


def _cure(slug: str, known: Collection[str]) -> str:
    return suggestion(slug, known) if known else _APPLY_FIRST()
