"""The terminal's side of the operations on leagues: files in, files and tables out."""

import sys
from collections.abc import Iterator
from pathlib import Path

from arena.cli.output import print_json, print_table, progress_bar
from arena.errors import InputError
from arena.sheets import MAX_BYTES
from arena.text import counted, quoted, suggestion
from webui.api.schemas import StandingOut
from webui.leagues.config.applying import Applied
from webui.leagues.config.estimate import estimate
from webui.leagues.members.merging import Report
from webui.leagues.members.roster import import_roster
from webui.leagues.models import League, Match
from webui.leagues.standings import exports, frozen_code
from webui.leagues.standings.audit import Findings, check_standings, faulty_logs
from webui.leagues.standings.gradebooks import Gradebook, gradebook_file
from webui.leagues.standings.refitting import bring_up_to_date
from workers.commands.welcome import absolute


def find_league(slug: str) -> League:
    leagues = {league.slug: league for league in League.objects.all()}
    if slug.lower() not in leagues:
        cure = suggestion(slug, leagues) if leagues else "apply its file first"
        raise InputError(f"there is no league {quoted(slug)}: {cure}")
    return leagues[slug.lower()]


def report(applied: Applied) -> str:
    league = applied.league
    outcome = "created" if applied.created else ", ".join(applied.changes) or "nothing to change"
    warnings = [f"Warning: {warning}." for warning in applied.warnings]
    return "\n".join([f"{league.name} ({league.slug}): {outcome}.", estimate(league), *warnings])


def print_standings(league: League, *, as_json: bool) -> None:
    rows = [StandingOut.of(row) for row in league.standings.select_related("bot", "version")]
    if as_json:
        print_json({"standings": [row.model_dump() for row in rows]})
        return
    print_table(
        ["Rank", "Bot", *["Points"] * (not league.is_ladder), "Rating", "Low", "High", "Games"],
        (
            [
                row.rank or row.status,
                row.bot,
                *([] if league.is_ladder else [round(row.points or 0, 2)]),
                *map(round, (row.rating, row.low, row.high, row.games)),
            ]
            for row in rows
        ),
    )


def add_roster(league: League, path: Path) -> None:
    try:
        with path.open("rb") as file:
            report = import_roster(league, file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}): check the path") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    sys.stderr.writelines(f"{line}\n" for line in _roster_report(league, report))
    sys.stdout.buffer.writelines(exports.links_sheet(league, absolute))


def _roster_report(league: League, report: Report) -> Iterator[str]:
    """What needs a look comes last, where a terminal leaves it in view."""
    for line in sorted(report.worth_showing, key=lambda line: (bool(line.remarks), line.line)):
        group = line.group and f"group {line.group}"
        details = dict.fromkeys(filter(None, (line.identifier, line.email, group)))
        who = line.name + f" ({', '.join(details)})" * bool(details)
        remarks = f": {'; '.join(line.remarks)}" * bool(line.remarks)
        yield f"Line {line.line}, {line.outcome}: {who}{remarks}"
    yield from (f"Note: {note}." for note in report.notes)
    yield (
        f"Added {counted(report.added, 'member')} to {league.name}. {report.changed:,} changed, "
        f"{report.unchanged:,} unchanged, {report.passed_over:,} passed over."
    )


def export(league: League, folder: Path, gradebook: str | None = None) -> list[Path]:
    bring_up_to_date(league)
    sheets = {
        "standings.csv": exports.standings_sheet(league),
        "results.csv": exports.results_sheet(league),
    }
    if league.roster.exists():
        sheets["grades.csv"] = exports.grades_sheet(league)
    if gradebook:
        marks = gradebook_file(league, Gradebook(gradebook))
        sheets[marks.name] = marks.sheet()
        sys.stderr.writelines(f"Warning: {warning}.\n" for warning in marks.warnings)
    archives = {"logs.zip": exports.write_logs}
    if frozen_code.frozen_code(league):
        sheets["equal-code.csv"] = frozen_code.equal_code_sheet(league)
        archives["code.zip"] = frozen_code.write_code
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, sheet in sheets.items():
            with (folder / name).open("wb") as file:
                file.writelines(sheet)
        for name, write in archives.items():
            with (folder / name).open("wb") as file:
                write(league, file)
    except OSError as error:
        raise InputError(f"cannot write to {folder} ({error.strerror}): choose --out") from None
    return [folder / name for name in (*sheets, *archives)]


def audit(league: League) -> Findings:
    logs = league.matches.filter(state=Match.State.DONE).count()
    with progress_bar("Verifying", logs) as show_progress:
        problems = list(faulty_logs(league, show_progress))
    return Findings(problems, []) if problems else check_standings(league)
