import signal
import socket
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from arena.errors import InputError
from tests.support.marks import unix_only
from tests.webui.replay.logs import Watch, played
from webui.replay.watch import watch

fetch = build_opener(ProxyHandler({})).open


@unix_only
def test_watch_serves_the_games_of_a_log_until_ctrl_c(watching: Watch) -> None:
    url, process = watching(played("cassino", games=2))
    assert url.startswith("http://127.0.0.1:")
    with fetch(f"{url}?game=2") as response:
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert '<option value="2" selected>' in response.read().decode()
    with pytest.raises(HTTPError) as refusal:
        fetch(f"{url}?game=three")
    with refusal.value as response:
        assert response.code == 404
        assert "no such game" in response.read().decode()
    process.send_signal(signal.SIGINT)
    assert process.wait(5) == 0


def test_a_busy_port_gets_a_clear_error() -> None:
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="busy"):
        watch(played("cassino"), taken.getsockname()[1], open_browser=False)
