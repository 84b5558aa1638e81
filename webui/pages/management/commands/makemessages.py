"""Django's command, told of the library's phrases and of the rulebooks' own markers."""

from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages

import arena


class Command(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=rule",
        "--keyword=ruling",
        "--keyword=Phrase:2",
        "--keyword=Phrase:2,3",
    ]

    def find_files(self, root: str) -> list[Any]:
        library = Path(arena.__file__).parent
        return [*super().find_files(root), *super().find_files(str(library))]
