"""Bots' folders, and programs that speak `lines`."""

import subprocess
import textwrap
from contextlib import contextmanager

from arena.match import specimens
from arena.wire.codec.decision_file import encode_decision_file
from tests.support.bots import plan_for
from tests.support.programs import ARENA

LINES_TOML = 'runtime = "python"\nprotocol = "lines"\n'


def lines_program(each_line="print(0, flush=True)"):
    """Python that runs `each_line` with the line's JSON in `d`."""
    loop = "import json, os, sys, time\nfor line in sys.stdin:\n    d = json.loads(line)\n"
    return f"{loop}{textwrap.indent(each_line, '    ')}\n"


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_decision(path):
    plan = plan_for()
    path.write_bytes(encode_decision_file(plan, specimens.many(plan, 1)[0]))
    return path


@contextmanager
def served(player, *options, **popen):
    """`arena bot serve`: its process, and the words of its first line."""
    command = [*ARENA, "bot", "serve", player, "--host", "127.0.0.1", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            yield process, process.stdout.readline().split()
        finally:
            process.kill()
