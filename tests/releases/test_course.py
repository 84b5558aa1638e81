"""A course that 0.1.0 ran, with a roster and rulings, keeps its standings and its marks."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.releases.shelf import SHELF, as_far_as
from tests.releases.surface import ROOT
from tests.support.programs import arena

COURSE = SHELF / "course-0.1.0"


@pytest.fixture(params=["data folder", "backup"])
def course(request, tmp_path):
    if request.param == "backup":
        done = arena("restore", COURSE / "arena.arenabackup", "--data", tmp_path / "data")
        assert done.returncode == 0, done.stderr
    else:
        shutil.unpack_archive(COURSE / "data.zip", tmp_path / "data")
    return tmp_path / "data"


def test_it_opens_with_the_same_standings_and_marks(course, tmp_path):
    opening = [sys.executable, "-m", "tests.releases.course", course]
    now = json.loads(subprocess.check_output(opening, cwd=ROOT, timeout=120))
    then = json.loads((COURSE / "contents.json").read_text())
    assert as_far_as(now, then) == then
    arena("league", "export", "marks", "--data", course, "--out", tmp_path)
    assert (tmp_path / "grades.csv").read_bytes() == (COURSE / "grades.csv").read_bytes()
