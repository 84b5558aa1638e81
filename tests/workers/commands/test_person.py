"""The commands for people and old leagues, on a course that release 0.1.0 ran."""

import shutil

import pytest

from tests.releases.shelf import SHELF
from tests.support.erasure import files_in, unpacked
from tests.support.programs import arena

COURSE = SHELF / "course-0.1.0"


@pytest.fixture
def run(tmp_path):
    shutil.unpack_archive(COURSE / "data.zip", tmp_path / "arena-data")

    def run(*arguments, code=0):
        done = arena(*arguments, cwd=tmp_path)
        assert done.returncode == code, done.stderr
        return done.stdout + done.stderr

    return run


@pytest.mark.slow
def test_a_person_is_exported_and_erased_and_the_marks_of_that_release_stand(run, tmp_path):
    run("person", "export", "cheat", "cheat.zip")
    assert '"name": "Cheat"' in files_in((tmp_path / "cheat.zip").read_bytes())["person.json"]
    assert "add --yes" in run("person", "erase", "cheat", code=2)
    assert "Erased." in run("person", "erase", "cheat", "--yes")
    run("backup", "after.arenabackup")
    with (tmp_path / "after.arenabackup").open("rb") as backup:
        text = unpacked(backup)
    assert ("cheat" in text, "winner's bot" in text) == (False, True)
    run("league", "audit", "marks")
    run("league", "export", "marks")
    then = (COURSE / "grades.csv").read_bytes().splitlines()
    now = (tmp_path / "marks" / "grades.csv").read_bytes().splitlines()
    assert now == [line for line in then if not line.startswith(b"Cheat,")] != then


@pytest.mark.slow
def test_a_course_is_copied_archived_and_deleted(run):
    assert "Marks 2027 (marks-2027): created." in run("league", "copy", "marks", "2027")
    assert "archived" in run("league", "archive", "marks")
    assert "add --yes" in run("league", "delete", "marks", code=2)
    assert "deleted" in run("league", "delete", "marks", "--yes")
