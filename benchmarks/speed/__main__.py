"""python -m benchmarks.speed [GROUP...]

A group is a module in `groups` that has `rows()`. Exits with 1 if a target is missed.
"""

import pkgutil
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

GROUPS = Path(__file__).with_name("groups")

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def main(
    groups: Annotated[list[str] | None, typer.Argument(help="By default, all.")] = None,
) -> None:
    known = [module.name for module in pkgutil.iter_modules([str(GROUPS)])]
    if unknown := set(groups or ()) - set(known):
        raise typer.BadParameter(
            f"there is no group {min(unknown)}: choose from {', '.join(known)}"
        )
    typer.echo("| Work | Median (range) | Target | Behind it |\n|---|---|---|---|")
    missed = False
    for group in groups or known:
        for row in import_module(f"{__package__}.groups.{group}").rows():
            typer.echo(row)
            missed |= not row.holds
    raise typer.Exit(int(missed))


if __name__ == "__main__":
    app()
