"""Everything that a container is denied. Nothing here comes from a bot or from a caller."""

import sys
from dataclasses import dataclass
from typing import Any

from arena.sandbox.limits import MB, SHM_MB, Limits

OWNER_LABEL = "card-arena.runner"
NOBODY = 65534
PORT = 50051

_ONE_THREAD = ("OMP", "OPENBLAS", "MKL", "NUMEXPR", "RAYON")
"""These count the host's cores, of which a bot has one."""
_ENVIRONMENT = (
    "HOME=/tmp",
    "HOST=127.0.0.1",
    f"PORT={PORT}",
    # So that a build's `pip install` fails at once if the runtime lacks the package.
    "PIP_NO_INDEX=1",
    *(f"{library}_NUM_THREADS=1" for library in _ONE_THREAD),
)
_OPEN_FILES = 1024
_ALL_PROCESSES = 32_768


@dataclass(frozen=True)
class Restrictions:
    core: int
    limits: Limits
    gvisor: bool

    def config(self, image_id: str, command: list[str], owner: str) -> dict[str, Any]:
        """As Docker's API takes it."""
        return {
            "Image": image_id,
            "Entrypoint": command[:1],
            "Cmd": command[1:],
            "Env": list(_ENVIRONMENT),
            "User": f"{NOBODY}:{NOBODY}",
            "WorkingDir": "/",
            "Hostname": "bot",
            "Labels": {OWNER_LABEL: owner},
            "OpenStdin": True,
            "AttachStdin": True,
            # If the runner dies, the container's input ends, and most end with it.
            "StdinOnce": True,
            "HostConfig": self._host_config(),
        }

    def _host_config(self) -> dict[str, Any]:
        limits = self.limits
        ulimits = {"core": 0, "nofile": _OPEN_FILES, **_hosts_process_limit()}
        on_the_host = limits.processes
        if self.gvisor:
            # It counts the bot's processes itself, and crashes if it lacks threads for them.
            ulimits["nproc"], on_the_host = limits.processes, 1024 + 16 * limits.processes
        return {
            "NetworkMode": "none",
            "IpcMode": "private",
            "ReadonlyRootfs": True,
            "Tmpfs": {"/tmp": _tmpfs(limits.tmp_mb), "/work": _tmpfs(limits.folder_mb)},
            "ShmSize": SHM_MB * MB,
            "Memory": limits.memory_mb * MB,
            "MemorySwap": limits.memory_mb * MB,
            "PidsLimit": on_the_host,
            "CpusetCpus": str(self.core),
            "CapDrop": ["ALL"],
            "SecurityOpt": ["no-new-privileges"],
            "Ulimits": [{"Name": n, "Soft": most, "Hard": most} for n, most in ulimits.items()],
            # Or the engine would store every call on its disk.
            "LogConfig": {"Type": "none"},
            "Init": False,
            "AutoRemove": True,
            **({"Runtime": "runsc"} if self.gvisor else {}),
        }


def _hosts_process_limit() -> dict[str, int]:
    """Podman would ask for more than some hosts allow. All bots share this one, as one user."""
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_NPROC)[1] >= _ALL_PROCESSES:
            return {"nproc": _ALL_PROCESSES}
    return {}


def _tmpfs(megabytes: int) -> str:
    return f"rw,exec,nosuid,nodev,mode=1777,size={megabytes}m"
