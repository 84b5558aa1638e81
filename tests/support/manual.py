"""The README and the pages under docs/, as sources of commands and code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", read(page), re.DOTALL)


def pages_with(language):
    return [page.relative_to(ROOT).as_posix() for page in PAGES if blocks(page, language)]


def settings_listed(table, mark=""):
    """The variables in that table of settings, counting from 0, which have `mark` after them."""
    rows = read("docs/reference/settings.md").split("| Variable |")[1 + table]
    first_cells = " ".join(re.findall(r"(?m)^\| (`ARENA_[^|]*)", rows))
    return set(re.findall(rf"`(ARENA_\w+)`{re.escape(mark)}", first_cells))
