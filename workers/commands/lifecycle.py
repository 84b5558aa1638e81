"""`arena league archive`, `bring-back`, `delete` and `copy`."""

from datetime import datetime
from typing import Annotated

import typer

from arena.errors import InputError
from arena.text import counted
from workers.commands.league import Slug
from workers.commands.options import Data, Yes
from workers.environment import open_arena

app = typer.Typer()


@app.command()
def archive(slug: Slug, data: Data = None) -> None:
    """Take a league off the front page and stop its play. It keeps all that it holds."""
    open_arena(data, create=False)

    from webui.leagues.lifecycle import archiving
    from workers.commands.league_desk import find_league

    archiving.archive(league := find_league(slug), by=None)
    typer.echo(f"{league.name} ({league.slug}): archived.")


@app.command()
def bring_back(slug: Slug, data: Data = None) -> None:
    """Take a league out of the archive."""
    open_arena(data, create=False)

    from webui.leagues.lifecycle import archiving
    from workers.commands.league_desk import find_league

    archiving.bring_back(league := find_league(slug), by=None)
    typer.echo(f"{league.name} ({league.slug}): brought back.")


@app.command()
def delete(slug: Slug, yes: Yes = False, data: Data = None) -> None:
    """Say what would go with a league. With --yes, delete it, for good."""
    open_arena(data, create=False)

    from webui.leagues.lifecycle import deleting
    from workers.commands.league_desk import find_league

    plan = deleting.plan_deletion(league := find_league(slug))
    typer.echo(
        f"What goes: the standings, marks and record of {league.name}, "
        f"{counted(plan.matches, 'match')}, {counted(plan.members, 'member')} of its roster, and "
        f"{counted(plan.listed_bots + plan.ownerless_bots, 'bot')} that no account owns.\n"
        "What stays: accounts, and the bots that they own, with their code."
    )
    if not yes:
        raise InputError("nothing is deleted yet, since it cannot be undone: add --yes")
    deleting.delete_league(league, league.slug)
    typer.echo(f"{league.name} ({league.slug}): deleted.")


@app.command()
def copy(
    slug: Slug,
    suffix: Annotated[
        str, typer.Argument(metavar="SUFFIX", help="Added to names and slugs: 2027.")
    ],
    first_day: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"],
            metavar="YYYY-MM-DD",
            help="Where the earliest date moves to. Without it, the copies have no dates.",
        ),
    ] = None,
    data: Data = None,
) -> None:
    """Copy every league of a roster for next year, with none of their people."""
    open_arena(data, create=False)

    from webui.leagues.lifecycle import copying
    from workers.commands.league_desk import find_league

    day = first_day.date() if first_day else None
    made = copying.copy_course(find_league(slug), suffix, day, by=None)
    lines = [f"{league.name} ({league.slug}): created." for league in made.leagues]
    typer.echo("\n".join(lines + [f"Warning: {warning}." for warning in made.warnings]))
