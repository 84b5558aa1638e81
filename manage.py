#!/usr/bin/env python
"""Django's own commands, such as `check --deploy`, with the settings of the environment."""

import os
import sys

from django.core.management import execute_from_command_line

from arena.errors import InputError

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "webui.settings"
    try:
        execute_from_command_line()
    except InputError as error:
        sys.stderr.write(f"{error}\n")
        sys.exit(2)
