import socket
import threading

from arena.sandbox.limits import MB, Limits
from arena.sandbox.tunnel import Tunnel


def test_a_container_is_read_to_its_end_though_nobody_listens_and_nothing_is_lost():
    parts = [bytes([number]) * MB for number in range(8)]
    end, ours = socket.socketpair()
    with end, ours, ours.makefile("rb") as heard:
        tunnel = Tunnel(None, end, Limits())
        reader = threading.Thread(target=lambda: [*map(tunnel.from_container, [*parts, b""])])
        reader.start()
        reader.join(60)
        assert not reader.is_alive()
        assert heard.read() == b"".join(parts)
