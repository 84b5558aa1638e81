import pytest

from arena.match.seed import Seed


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    monkeypatch.setattr(Seed, "fresh", lambda: Seed.from_text("a visitor"))
