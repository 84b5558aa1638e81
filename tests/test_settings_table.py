"""The first table of settings in docs/reference/settings.md is whole, and has nothing stale."""

import runpy

import environ

from tests.support.manual import ROOT, settings_listed


def test_the_site_reads_exactly_the_settings_that_are_listed_for_it(monkeypatch, tmp_path):
    asked = set()

    class Watched(dict):
        def __getitem__(self, name):
            asked.add(name)
            return super().__getitem__(name)

    for given in ({"ARENA_LOCAL_ONLY": "1"}, {"ARENA_DATABASE_URL": "postgres://host/arena"}):
        monkeypatch.setattr(environ.Env, "ENVIRON", Watched(given, ARENA_DATA=str(tmp_path)))
        runpy.run_path(ROOT / "webui/settings.py")
    assert asked == settings_listed(table=0)
