"""With this folder on PYTHONPATH, Python has the wants and the habits that it has on Windows."""

# These choose their ways by the platform's name, and may keep what they took.
import asyncio  # noqa: F401
import getpass  # noqa: F401
import mimetypes
import os
import select
import signal
import socket
import subprocess
import sys
import time
import warnings
from asyncio import unix_events

import psutil  # noqa: F401

_NAMES = {
    os: "chown fchmod fork getgid getpgid getuid killpg mkfifo nice sched_getaffinity setsid",
    select: "epoll poll",
    signal: "SIGALRM SIGHUP SIGKILL SIGPIPE SIGQUIT SIGSTOP SIGUSR1 alarm pause setitimer",
    socket: "SO_REUSEPORT",
    time: "clock_gettime tzset",
}
for module, names in _NAMES.items():
    for name in names.split():
        vars(module).pop(name, None)
for name in ("fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"):
    sys.modules[name] = None
for name in ("add_signal_handler", "create_unix_connection", "create_unix_server"):
    delattr(unix_events._UnixSelectorEventLoop, name)


class _Popen(subprocess.Popen):
    kill = subprocess.Popen.terminate

    def __init__(self, *arguments, **options):
        assert not options.keys() & {"pass_fds", "preexec_fn"}, "Windows lacks this"
        super().__init__(*arguments, **options)


subprocess.Popen = _Popen

# A file's default encoding is the local code page, and so is that of a pipe.
warnings.filterwarnings("error", category=EncodingWarning, module=r"arena\.|webui\.|workers\.")
sys.stdout.reconfigure(encoding="cp1252", errors="strict")
sys.stderr.reconfigure(encoding="cp1252", errors="backslashreplace")

# The registry often says so, and a browser then refuses to run a module.
mimetypes.add_type("text/plain", ".js")
