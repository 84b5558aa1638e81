"""`arena reset-password`."""

import typer

from workers.commands.options import Data
from workers.environment import open_arena

app = typer.Typer()


@app.command()
def reset_password(username: str, data: Data = None) -> None:
    """Print a one-time link with which an account's owner chooses a new password."""
    open_arena(data, create=False)

    from webui.accounts.resets import account_named, reset_path
    from workers.commands import welcome

    typer.echo(welcome.absolute(reset_path(account_named(username))))
