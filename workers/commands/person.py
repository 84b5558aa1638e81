"""`arena person`: exporting and erasing one person's data."""

import os
from typing import Annotated

import typer

from arena.errors import InputError
from workers.commands.options import Data, Yes
from workers.environment import open_arena

app = typer.Typer(help="Export or erase one person's data.")

Who = Annotated[
    str, typer.Argument(metavar="WHO", help="A username, or a name, id or email on a roster.")
]


@app.command()
def export(
    who: Who,
    file: Annotated[str, typer.Argument(metavar="FILE.zip", help="Or - for standard output.")],
    data: Data = None,
) -> None:
    """Write their details, results and code to a ZIP that you can send them."""
    open_arena(data, create=False)

    from webui.leagues.personal_data.exporting import write_export
    from webui.leagues.personal_data.people import person_called

    person = person_called(who)
    if file == "-":
        write_export(person, typer.get_binary_stream("stdout"))
        return
    try:
        with open(file, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as opened:
            write_export(person, opened)
    except OSError as error:
        raise InputError(f"cannot write {file} ({error.strerror}): choose another name") from None
    typer.echo(file)


@app.command()
def erase(who: Who, yes: Yes = False, data: Data = None) -> None:
    """Say what erasing them would take and leave. With --yes, do it, for good."""
    open_arena(data, create=False)

    from webui.leagues.personal_data import erasing
    from webui.leagues.personal_data.people import person_called
    from webui.leagues.personal_data.plan import plan_erasure
    from webui.leagues.personal_data.summary import summary_of

    person = person_called(who)
    summary = summary_of(plan_erasure(person))
    for heading, lines in zip(("What goes:", "What stays:"), summary, strict=True):
        typer.echo("\n  ".join([heading, *lines]))
    if not yes:
        raise InputError("nothing is erased yet, since it cannot be undone: add --yes")
    warnings = erasing.erase(person, by=None)
    typer.echo("\n".join(["Erased.", *(f"Warning: {warning}" for warning in warnings)]))
