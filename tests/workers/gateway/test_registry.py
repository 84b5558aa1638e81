import asyncio

import pytest
from django.db import OperationalError

from webui.leagues.bots import dial_out, entering
from workers.gateway.registry import DatabaseDownError, Registry


def test_while_the_database_is_down_only_a_bot_already_welcomed_is_let_in(room, monkeypatch):
    league = room.league()
    heron, otter = (
        entering.submit_bot(room.user(name), name, None, [league]) for name in ("Heron", "Otter")
    )
    monkeypatch.setattr(dial_out, "trial_leagues", lambda bot: [])
    monkeypatch.setattr(dial_out, "note_arrival", lambda *_: None)

    def is_down(token):
        raise OperationalError

    async def dial_again(token):
        registry = Registry("127.0.0.1:1")
        await registry.admit(heron, registry.connect(heron))
        return await registry.identify(token)

    monkeypatch.setattr(dial_out, "bot_with_token", is_down)
    assert asyncio.run(dial_again(heron.token)) == heron
    with pytest.raises(DatabaseDownError):
        asyncio.run(dial_again(otter.token))
