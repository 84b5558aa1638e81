"""Every page of the table of routes, in Chromium. `page` fails on any breach of the policy."""

import pytest

from tests.support.routes import PAGES, WATCHERS
from tests.webui.test_access import attempt, world  # noqa: F401


@pytest.mark.slow
@pytest.mark.parametrize("world", ["open"], indirect=True)
def test_no_page_breaches_the_policy(request, live_server, world, problems):  # noqa: F811
    visits = [
        (role, line.format(**world.names).split()[1])
        for line, allowed, *_ in PAGES
        for role in ["owner" if allowed is WATCHERS or "owner" in allowed else "organiser"]
        if allowed
        and line.startswith("GET")
        and "html" in attempt(world, role, line)[0]["Content-Type"]
    ]
    assert len(visits) > 30
    # Only now: the world's match needed this thread for an event loop of its own.
    page = request.getfixturevalue("page")
    for role, path in visits:
        session = {"name": "sessionid", "value": world.sessions[role], "url": live_server.url}
        page.context.add_cookies([session])
        assert page.goto(live_server.url + path).ok, path
        assert problems == [], path
