"""Creating a league from its settings, or bringing it into line with them."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from arena.bots.house import MATCHES_AT_ONCE
from arena.text import quoted, suggestion
from webui.accounts.models import User
from webui.leagues.config.spec import LeagueSpec, ListedBot, Place, SpecError
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Bot, Entry, League, Match
from webui.leagues.names import name_key
from webui.phrasebook import translated

_FIXED_BY_RESULTS = ("game", "format", "players", "teams")
_FIXED_IN_A_TOURNAMENT = (
    *_FIXED_BY_RESULTS,
    *("games_per_match", "move_time", "bank", "match_time", "rounds", "seed_from", "qualifiers"),
)


@dataclass(frozen=True)
class Applied:
    league: League
    created: bool
    changes: list[str]


def apply_spec(spec: LeagueSpec, by: User | None = None) -> Applied:
    """All or nothing. Raises `SpecError` if a change would invalidate results."""
    with changing_leagues():
        settings = dict(spec) | {"seed_from": _seeding_ladder(spec), "roster_from": _lender(spec)}
        del settings["bots"]
        league, created = League.objects.get_or_create(slug=spec.slug, defaults=settings)
        changed = {key: value for key, value in settings.items() if getattr(league, key) != value}
        _check_changes(league, changed)
        changes = [f"changed {key}" for key in changed] + _apply_bots(league, spec.bots)
        if changes and not created:
            if league.state == League.State.FINISHED:
                changed["state"] = (
                    League.State.RUNNING if league.started_at else League.State.WAITING
                )
            if not _has_drawn(league):
                changed |= _unstarted(league)
            if league.is_ladder and "closes" in changed:
                league.entries.update(credited=None)
            league.touch(**changed)
            summary = ", ".join(changes)
            league.rulings.create(made_by=by, action=summary[0].upper() + summary[1:])
        return Applied(league, created, changes)


def _seeding_ladder(spec: LeagueSpec) -> League | None:
    if spec.seed_from is None:
        return None
    ladders = League.objects.filter(format=League.Format.LADDER, game=spec.game)
    by_slug = {ladder.slug: ladder for ladder in ladders.exclude(slug=spec.slug)}
    if spec.seed_from not in by_slug:
        problem = _("there is no %(game)s ladder %(seed_from)s: %(cure)s") % {
            "game": spec.game,
            "seed_from": quoted(spec.seed_from),
            "cure": _cure(spec.seed_from, by_slug),
        }
        raise SpecError(("seed_from",), problem)
    return by_slug[spec.seed_from]


def _lender(spec: LeagueSpec) -> League | None:
    """The league that holds the roster. One that only shares it passes the question on."""
    if spec.roster_from is None:
        return None
    others = {league.slug: league for league in League.objects.exclude(slug=spec.slug)}
    if spec.roster_from not in others:
        problem = _("there is no other league %(slug)s: %(cure)s") % {
            "slug": quoted(spec.roster_from),
            "cure": _cure(spec.roster_from, others),
        }
        raise SpecError(("roster_from",), problem)
    if League.objects.filter(slug=spec.slug).exclude(members=None, borrowers=None).exists():
        problem = _("this league has a roster of its own: remove roster_from")
        raise SpecError(("roster_from",), problem)
    named = others[spec.roster_from]
    return named.roster_from or named


def _cure(slug: str, known: Collection[str]) -> str:
    return translated(suggestion(slug, known)) if known else _("apply its file first")


def _has_drawn(league: League) -> bool:
    return league.matches.filter(rated=True).exists()


def _unstarted(league: League) -> dict[str, object]:
    """Nothing has been drawn, so the league may start afresh under its new settings."""
    league.entries.update(seed=None, frozen=None, credited=None)
    challenges = league.matches.filter(state=Match.State.QUEUED)
    challenges.update(state=Match.State.CANCELLED, remark="The league's settings changed.")
    return {"state": League.State.WAITING, "started_at": None, "released_round": 0}


def _refusal(place: Place, change: str, league: League) -> SpecError:
    return SpecError(
        place,
        _(
            "%(change)s would invalidate the results of %(league)s: undo that, or give a "
            "new slug to start a new league"
        )
        % {"change": change, "league": quoted(league.name)},
    )


def _check_changes(league: League, changed: dict[str, object]) -> None:
    if not _has_drawn(league):
        return
    for key in _FIXED_BY_RESULTS if league.is_ladder else _FIXED_IN_A_TOURNAMENT:
        if key in changed:
            raise _refusal((key,), _("changing %(key)s") % {"key": key}, league)


def _apply_bots(league: League, listed: list[ListedBot]) -> list[str]:
    entries = {name_key(entry.bot.name): entry for entry in league.entries.select_related("bot")}
    field_is_fixed = not league.is_ladder and _has_drawn(league)
    changes = []
    for number, wanted in enumerate(listed):
        place, entry = ("bots", number), entries.pop(name_key(wanted.name), None)
        if entry and entry.bot.listed_in_id != league.pk:
            raise SpecError(
                place,
                _("a bot called %(name)s has entered: rename this one")
                % {"name": quoted(wanted.name)},
            )
        if field_is_fixed and (entry is None or entry.reference != wanted.reference):
            raise _refusal(
                place,
                _("adding %(name)s or changing its role") % {"name": quoted(wanted.name)},
                league,
            )
        if entry is None:
            bot = Bot.objects.create_with_version(
                listed_in=league,
                max_matches=MATCHES_AT_ONCE[wanted.house] if wanted.house else 1,
                **_bot_fields(wanted),
            )
            league.entries.create(bot=bot, reference=wanted.reference)
            changes.append(f"added {wanted.name}")
        elif _update(entry, wanted, place):
            changes.append(f"changed {wanted.name}")
    for entry in entries.values():
        if entry.bot.listed_in_id == league.pk and entry.is_active:
            if field_is_fixed:
                raise _refusal(
                    ("bots",), _("removing %(bot)s") % {"bot": quoted(entry.bot.name)}, league
                )
            entry.state = Entry.State.RETIRED
            entry.save(update_fields=["state"])
            changes.append(f"retired {entry.bot.name}")
    return changes


def _bot_fields(listed: ListedBot) -> dict[str, str]:
    return {"name": listed.name, "house": listed.house or "", "endpoint": listed.endpoint or ""}


def _update(entry: Entry, wanted: ListedBot, place: Place) -> bool:
    changed = {k: v for k, v in _bot_fields(wanted).items() if getattr(entry.bot, k) != v}
    if "house" in changed and entry.bot.participations.exists():
        problem = _("%(name)s has played as another bot: give this one a new name") % {
            "name": quoted(wanted.name)
        }
        raise SpecError(place, problem)
    returning = entry.state == Entry.State.RETIRED
    if not (changed or returning or entry.reference != wanted.reference):
        return False
    Bot.objects.filter(pk=entry.bot_id).update(**changed, probe_at=timezone.now())
    entry.reference = wanted.reference
    entry.state = Entry.State.ACTIVE if returning else entry.state
    entry.save(update_fields=["reference", "state"])
    return True
