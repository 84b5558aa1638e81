"""`arena league`: leagues from the terminal."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from arena.cli.output import JsonFlag
from workers.commands.options import Data
from workers.environment import open_arena, open_arena_with, using_data_folder

app = typer.Typer(help="Create, play, check and export leagues.")

File = Annotated[Path, typer.Argument(metavar="FILE", help="A league file.")]
Slug = Annotated[str, typer.Argument(metavar="SLUG", help="The league's name in its web address.")]


@app.command()
def apply(file: File, data: Data = None) -> None:
    """Create a league from a file, or bring it into line with the file."""
    applied = open_arena_with(file, data)

    from workers.commands import league_desk

    typer.echo(league_desk.report(applied))


@app.command()
def run(file: File, data: Data = None, as_json: JsonFlag = False) -> None:
    """Apply a file, and play the league to its end with no site."""
    applied = open_arena_with(file, data)

    from workers.commands import league_desk, league_run

    typer.echo(league_desk.report(applied), err=True)
    held = league_run.play_to_the_end(applied.league)
    league_desk.print_standings(applied.league, as_json=as_json)
    if held:
        typer.echo("A match failed three times: replay it from the site, and run again.", err=True)
        raise typer.Exit(1)


@app.command()
def roster(
    slug: Slug,
    file: Annotated[
        Path, typer.Argument(metavar="ROSTER.csv", help="A CSV or .xlsx file of names.")
    ],
    data: Data = None,
) -> None:
    """Add people to a league, and print their one-time links as CSV."""
    open_arena(data, create=False)

    from workers.commands import league_desk

    league_desk.add_roster(league_desk.find_league(slug), file)


@app.command()
def export(
    slug: Slug,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="By default ./SLUG.")] = None,
    gradebook: Annotated[
        Literal["canvas", "moodle", "blackboard", "brightspace"] | None,
        typer.Option(case_sensitive=False, help="Also write the marks as it imports them."),
    ] = None,
    data: Data = None,
) -> None:
    """Write the standings, the results, the grades, the logs and any frozen code to a folder."""
    open_arena(data, create=False)

    from workers.commands import league_desk

    for path in league_desk.export(league_desk.find_league(slug), out or Path(slug), gradebook):
        typer.echo(path)


@app.command()
def audit(slug: Slug, data: Data = None) -> None:
    """Verify every log, and rebuild the standings from them."""
    open_arena(data, create=False)

    from workers.commands import league_desk

    problems, by_todays_rules = league_desk.audit(league_desk.find_league(slug))
    if by_todays_rules:
        typer.echo("An earlier release finished this league, and its marks stand. But:")
        typer.echo("\n".join(by_todays_rules))
    rebuilt = "its ratings equal" if by_todays_rules else "the standings equal"
    typer.echo("\n".join(problems) or f"Every log verifies, and {rebuilt} a rebuild.")
    raise typer.Exit(1 if problems else 0)


@app.command()
def remove_demos(
    data: Data = None,
    force: Annotated[
        bool, typer.Option("--force", help="Even those in which authors have entered bots.")
    ] = False,
) -> None:
    """Erase the demo ladders and their matches, for good."""
    open_arena(data, create=False)

    from webui.leagues import demos

    with using_data_folder():
        lines = demos.remove_demos(even_if_entered=force)
    typer.echo("\n".join(lines) or "There are no demos.")
