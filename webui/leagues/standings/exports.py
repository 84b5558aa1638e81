"""A league's data as files."""

import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO

from django.db.models import QuerySet

from arena.match.tally import tally
from arena.sheets import write_sheet
from arena.wire.logfile.log import SUFFIX, decode_header
from webui.leagues.members.roster import member_link
from webui.leagues.models import League, MatchLog, Participation, Standing, Version
from webui.leagues.standings.forfeits import forfeits_in
from webui.leagues.standings.grades import Grade, grades_of, status_of
from webui.leagues.standings.refitting import bring_up_to_date

Sheet = Iterator[bytes]
_FIGURES = ("rank", "bot", "rating", "low", "high", "games", "score", "points", "status")
_WORK = ("mark", "group", "deadline", "handed in", "sha256")
_AGAINST = ("score", "low", "high")


def _figures(row: Standing, status: str) -> list[object]:
    """A bot with no game has only the prior for a rating, which must not pass for a mark."""
    ratings = [round(value, 1) if row.games else None for value in (row.rating, row.low, row.high)]
    score, points = round(row.score, 4), None if row.points is None else round(row.points, 3)
    scores = [None, None] if row.status == Standing.Status.WAITING else [score, points]
    return [row.rank, row.bot.name, *ratings, row.games, *scores, status]


def _deals(league: League, row: Standing | None) -> dict[str, str | None]:
    """A last column, which only a gauntlet with the same deals has."""
    word = (League.Deals.FRESH if row.fresh_deals else League.Deals.SAME).value if row else None
    return {"deals": word} if league.shares_deals else {}


def standings_sheet(league: League, among: QuerySet[Standing] | None = None) -> Sheet:
    rows = (
        (Standing.objects if among is None else among)
        .filter(league=league)
        .select_related("bot", "version")
    )
    return write_sheet(
        [*_FIGURES, "version", "provisional", "group", *_deals(league, None)],
        (
            [
                *_figures(row, status_of(league, row)),
                row.version.number,
                "yes" if row.provisional else "no",
                row.group,
                *_deals(league, row).values(),
            ]
            for row in rows
        ),
    )


def results_sheet(league: League) -> Sheet:
    """One row for each side of each game that counts: what `arena rate` reads."""
    return write_sheet(["match", "game", "side", "bot", "place"], _result_rows(league))


def _result_rows(league: League) -> Iterator[Sequence[object]]:
    logs = MatchLog.objects.filter(match__in=league.matches.counting()).order_by("match")
    names = _version_names(league)
    for log in logs.iterator(50):
        header = decode_header(bytes(log.data))
        absent = [own.absent for own in tally(header)]
        for result in header.results:
            for side, (entrant, place) in enumerate(
                zip(result.entrants, result.places, strict=True)
            ):
                if not absent[entrant]:
                    bot = header.entrants[entrant]
                    yield log.pk, result.number, side, names.get(bot.version_id, bot.name), place


def _version_names(league: League) -> dict[int, str]:
    """`Heron`, or `Heron v2` where several of its versions have played."""
    played = Participation.objects.filter(match__league=league, match__rated=True).values("version")
    versions = list(Version.objects.filter(pk__in=played).select_related("bot"))
    counts = Counter(version.bot_id for version in versions)
    names = {v.pk: v.bot.name + f" v{v.number}" * (counts[v.bot_id] > 1) for v in versions}
    uses = Counter(name.casefold() for name in names.values())
    return {pk: name + f" #{pk}" * (uses[name.casefold()] > 1) for pk, name in names.items()}


def grades_sheet(league: League) -> Sheet:
    """One row for each member, with their best bot. Absentees have a status and no figures."""
    bring_up_to_date(league)
    forfeits = {version: own.forfeits for version, own in forfeits_in(league).items()}

    def figures(grade: Grade) -> list[object]:
        if row := grade.row:
            return [*_figures(row, grade.status), forfeits.get(row.version_id, 0)]
        bot = grade.bot and grade.bot.name
        return [None, bot, *[None] * (len(_FIGURES) - 3), grade.status, None]

    grades = grades_of(league)
    marked = {each.bot_id for grade in grades for each in grade.against}
    references = dict(league.entries.filter(bot__in=marked).values_list("bot", "bot__name"))
    details = [f"{key} against {name}" for name in references.values() for key in _AGAINST]
    return write_sheet(
        [
            "name",
            "id",
            "pseudonym",
            *_FIGURES,
            "forfeits",
            *_deals(league, None),
            *_WORK * league.is_assignment,
            *details,
        ],
        (
            [
                each.member.name,
                each.member.identifier,
                each.member.pseudonym,
                *figures(each),
                *_deals(league, each.row).values(),
                *_work(each),
                *_against(each, references),
            ]
            for each in grades
        ),
    )


def _work(grade: Grade) -> list[object]:
    if (work := grade.work) is None:
        return []
    times = work.deadline, work.hand_in and work.hand_in.at
    spelt = [each and each.isoformat(timespec="seconds") for each in times]
    return [grade.mark, grade.member.group, *spelt, work.hand_in and work.hand_in.upload.sha256]


def _against(grade: Grade, references: Iterable[int]) -> list[object]:
    scores = {each.bot_id: each for each in grade.against if each.games}
    return [
        round(getattr(scores[bot], key), 4) if bot in scores else None
        for bot in references
        for key in _AGAINST
    ]


def links_sheet(league: League, absolute: Callable[[str], str]) -> Sheet:
    return write_sheet(
        ["name", "id", "pseudonym", "link", "email"],
        (
            [m.name, m.identifier, m.pseudonym, member_link(m, absolute), m.email]
            for m in league.roster
        ),
    )


def write_logs(league: League, file: IO[bytes]) -> None:
    """A ZIP archive, with the same bytes whenever it is asked for.

    Logs that do not count, or are pruned, are in folders of their own.
    """
    logs = MatchLog.objects.filter(match__league=league).select_related("match").order_by("match")
    with zipfile.ZipFile(file, "w") as archive:
        for log in logs.iterator(50):
            folder = "void/" if log.match.void else "" if log.match.rated else "challenges/"
            folder += "pruned/" * log.pruned
            undated = zipfile.ZipInfo(f"{folder}match-{log.pk}{SUFFIX}")
            archive.writestr(undated, bytes(log.data))
