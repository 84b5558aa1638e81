"""The tables of docs/deployment.md list the settings that there are, and no others."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def found(pattern, *globs):
    files = (file for glob in globs for file in ROOT.glob(glob))
    return {name for file in files for name in re.findall(pattern, file.read_text("utf-8"))}


def listed(mark=""):
    first_cells = found(r"(?m)^\| (`ARENA_[^|]*)", "docs/deployment.md")
    return set(re.findall(rf"`(ARENA_\w+)`{mark}", " ".join(first_cells)))


def read_by_compose():
    return found(r"\$\{(ARENA_\w+)", "docker-compose.yml", "compose/*.yml")


def test_the_tables_list_exactly_what_is_read():
    read_by_python = found(r'"(ARENA_\w+)"', "arena/**/*.py", "webui/**/*.py", "workers/**/*.py")
    assert listed() == read_by_python | read_by_compose()


def test_a_star_marks_exactly_what_compose_takes():
    assert listed(r" \*") == read_by_compose()
