"""Finding out whether we can listen somewhere. gRPC and Granian would share a port in silence."""

import errno
import os
import socket

from arena.errors import InputError


def free_port(host: str, port: int = 0, option: str = "--port") -> int:
    """`port`, if nothing listens on it; for 0, one that is free."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # It must not listen: whoever waits for the port would be let in, and then dropped.
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            if family == socket.AF_INET6:
                probe.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
            probe.bind((host, port))
            return int(probe.getsockname()[1])
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            problem = f"port {port} is busy: stop what uses it, or choose another with {option}"
        elif code == errno.EACCES:
            problem = f"port {port} is not allowed ({os.strerror(code)}): try {option} above 1023"
        else:
            problem = f"cannot listen on {host}: give --host an address of this machine"
        raise InputError(problem) from None
