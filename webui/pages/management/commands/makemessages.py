"""Django's command, told of the rulebooks' own markers."""

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=rule",
        "--keyword=ruling",
    ]
