"""Storing a match that has been played."""

import hashlib
from collections.abc import Mapping

from arena.match.referee import PlayedMatch
from arena.match.tally import squares_by_deal, tally
from arena.text import clean
from arena.wire.logfile.log import encode_log
from webui.leagues.locks import changing_leagues
from webui.leagues.matches.excuses import excuse_lost_connections
from webui.leagues.matches.leases import Lease
from webui.leagues.matches.replays import replace_old_result
from webui.leagues.models import Bot, League, Match, MatchLog, Notebook, Participation
from webui.leagues.uploads.builds import MAX_OUTPUT_BYTES

SLOW_AFTER = 10.0
"""Seconds charged in one match. A bot that hangs until the usual bank is spent is slow too."""
OUTPUTS_KEPT = 100
"""Of a bot's matches on ladders and in challenges. A tournament's are all kept."""


def record(lease: Lease, played: PlayedMatch, outputs: Mapping[int, str] = {}) -> None:
    """The log and the result together, and only for the holder of the lease: so exactly once."""
    header, data = played.log.header, encode_log(played.log)
    seats = list(
        Participation.objects.filter(match=lease.match_id).select_related("bot", "match__league")
    )
    if seats[0].match.league.is_gauntlet:
        seats[0].squares = squares_by_deal(header, 0)
    for seat, entrant, own in zip(seats, header.entrants, tally(header), strict=True):
        seat.points, seat.wins, seat.draws, seat.losses = (
            own.points,
            own.wins,
            own.draws,
            own.losses,
        )
        seat.absent, seat.forfeits = own.absent, own.forfeits
        seat.fault = max(own.faults, key=own.faults.__getitem__, default="")
        seat.decisions, seat.seconds = entrant.decisions, entrant.seconds
    with changing_leagues():
        lease.close(Match.State.DONE, games=len(header.results))
        match = Match.objects.select_related("league").get(pk=lease.match_id)
        MatchLog.objects.create(
            match_id=lease.match_id, data=data, sha256=hashlib.sha256(data).hexdigest()
        )
        for seat in seats:
            seat.save()
            is_slow = seat.seconds > SLOW_AFTER
            if not seat.absent and is_slow != seat.bot.slow:
                Bot.objects.filter(pk=seat.bot_id).update(slow=is_slow)
        if match.rated:
            League.objects.filter(pk=match.league_id).touch()
            excuse_lost_connections(match, header)
        replace_old_result(match)
        Notebook.objects.bulk_create(
            Notebook(
                participation=seats[entrant],
                notes=Notebook.without_repeats(notes),
                output=clean(outputs.get(entrant, ""), MAX_OUTPUT_BYTES),
            )
            for entrant, notes in played.notes.items()
            if notes or outputs.get(entrant)
        )
        for position in filter(outputs.get, outputs):
            _forget_old_output(seats[position].bot_id)


def _forget_old_output(bot_id: int) -> None:
    kept = Notebook.objects.filter(participation__bot=bot_id, participation__match__round=0)
    old = kept.exclude(output="").order_by("-pk")[OUTPUTS_KEPT:]
    Notebook.objects.filter(pk__in=old.values("pk")).update(output="")
