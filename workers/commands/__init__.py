"""The operator's commands, which `arena` mounts through an entry point.

Every `arena` command loads these modules, so they import Django only inside the commands.
"""

import typer

from workers.commands import accounts, backup, league, lifecycle, person, service, up
from workers.environment import explaining_full_disk

app = typer.Typer()
app.add_typer(up.app)
app.add_typer(accounts.app)
app.add_typer(backup.app)
league.app.add_typer(lifecycle.app)
app.add_typer(league.app, name="league")
app.add_typer(person.app, name="person")
app.add_typer(service.app, name="service")

for _group in (up, accounts, backup, league, lifecycle, person, service):
    for _command in _group.app.registered_commands:
        assert _command.callback is not None
        _command.callback = explaining_full_disk()(_command.callback)
