"""What an organiser can do to a league that is under way. All of it goes on the record."""

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.errors import InputError
from arena.text import clean_line, quoted
from webui.accounts.models import User
from webui.leagues.locks import changing_leagues
from webui.leagues.models import Entry, League, Match
from webui.leagues.schedule.tournaments import start_tournament

MAX_REASON_LENGTH = 500


def pause(league: League, by: User | None, reason: str = "") -> None:
    """Matches that are running finish; no other starts."""
    _set_paused(league, by, reason, paused=True)


def resume(league: League, by: User | None, reason: str = "") -> None:
    _set_paused(league, by, reason, paused=False)


def _set_paused(league: League, by: User | None, reason: str, *, paused: bool) -> None:
    with changing_leagues():
        league.refresh_from_db()
        if league.paused != paused:
            league.touch(paused=paused, released_at=timezone.now())
            _record(league, by, "Paused the league" if paused else "Resumed the league", reason)


def proceed(league: League, by: User | None) -> None:
    """Start a league that is waiting to start, or the next round of one that is between rounds."""
    with changing_leagues():
        league.refresh_from_db()
        if league.state == League.State.BETWEEN_ROUNDS:
            number = (league.matches.aggregate(last=Max("round"))["last"] or 0) + 1
            league.touch(
                state=League.State.RUNNING, released_round=number, released_at=timezone.now()
            )
            _record(league, by, f"Started round {number}")
        elif league.state != League.State.WAITING:
            raise InputError(
                _("%(league)s is not waiting for anybody: it has started") % {"league": league.name}
            )
        elif league.is_early:
            raise InputError(
                _("%(league)s has not opened yet: make its opening time earlier")
                % {"league": league.name}
            )
        else:
            if league.is_ladder:
                league.touch(state=League.State.RUNNING, started_at=timezone.now())
            else:
                start_tournament(league)
            _record(league, by, "Started the league")


def disqualify(entry: Entry, by: User | None, reason: str) -> None:
    """The bot plays no more and loses its rank. The matches that it has played stand."""
    _require(reason)
    with changing_leagues():
        entry.refresh_from_db()
        if entry.state == Entry.State.DISQUALIFIED:
            raise InputError(_("%(bot)s is disqualified already") % {"bot": quoted(entry.bot.name)})
        entry.state = Entry.State.DISQUALIFIED
        entry.save(update_fields=["state"])
        entry.league.touch()
        _record(entry.league, by, f"Disqualified {entry.bot.name}", reason)


def void(match: Match, by: User | None, reason: str) -> None:
    """The match stops counting, and its log stays. A knockout plays its table again."""
    _require(reason)
    with changing_leagues():
        _void(match)
        _record(match.league, by, f"Voided {match}", reason)


def replay(match: Match, by: User | None, reason: str) -> Match:
    """Void the match, and seat the same bots again with a new deal."""
    _require(reason)
    with changing_leagues():
        league = match.league
        if league.has_closed:
            raise InputError(
                _("%(league)s has closed: make its closing time later first")
                % {"league": league.name}
            )
        _void(match)
        bots = list(match.participations.values_list("bot", flat=True))
        again = Match.objects.queue(league, bots, match.round, rated=match.rated)
        league.touch(released_at=timezone.now())
        _record(league, by, f"Replayed {match} as {again}", reason)
        return again


def _void(match: Match) -> None:
    match.refresh_from_db()
    league = match.league
    if not match.can_be_voided:
        state = _("void already") if match.void else match.get_state_display().lower()
        raise InputError(
            _("match %(pk)s is %(state)s: only a result or a held match can be voided")
            % {"pk": match.pk, "state": state}
        )
    in_knockout = match.rated and league.format == League.Format.KNOCKOUT
    if in_knockout and league.matches.filter(round__gt=match.round).exists():
        raise InputError(
            _(
                "the next round was drawn from the result of match %(pk)s: disqualify the "
                "bot at fault, or start a new knockout"
            )
            % {"pk": match.pk}
        )
    if match.state == Match.State.HELD:
        match.state = Match.State.CANCELLED
    match.void = True
    match.save(update_fields=["state", "void"])
    league.touch(state=League.State.RUNNING if league.started_at else league.state)


def _require(reason: str) -> None:
    if not clean_line(reason, MAX_REASON_LENGTH):
        raise InputError(_("this needs a reason: write one, for everybody in the league to read"))


def _record(league: League, by: User | None, action: str, reason: str = "") -> None:
    if len(reason) > MAX_REASON_LENGTH:
        raise InputError(
            _("the reason is too long: keep it to %(max_reason_length)s characters")
            % {"max_reason_length": MAX_REASON_LENGTH}
        )
    league.rulings.create(made_by=by, action=action, reason=clean_line(reason, 4 * len(reason)))
