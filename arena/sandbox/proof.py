"""Showing that the engine enforces each restriction. A rootless one may ignore some in silence."""

from arena.errors import InputError
from arena.sandbox.containers import Containers, script
from arena.sandbox.engine import wait_fairly
from arena.sandbox.limits import Limits
from arena.sandbox.output import Output

PATIENCE = 60.0

_SMALL = Limits(memory_mb=96, processes=24, tmp_mb=1, folder_mb=1)
_CANNOT_FORK = "fork: retry"
_FILL_MEMORY = "echo filling; head -c 192M /dev/zero | tail -c 192M >/dev/null && echo filled"
"""tail keeps all of that in memory, and would finish if there were swap."""
_DELEGATE = (
    "run the engine as root, or on cgroup v2 with systemd's Delegate=cpu cpuset memory pids for "
    "its user"
)
_UPGRADE = "use Docker 20.10 or Podman 4, or a later one, with its default settings"
_FAILURES = {
    "network": f"keep a container off the network: {_UPGRADE}",
    "root": f"make a container's root read-only: {_UPGRADE}",
    "user": f"take a container's capabilities away: {_UPGRADE}",
    "privileges": f"deny a container new privileges: {_UPGRADE}",
    "files": f"limit the size of /tmp: {_UPGRADE}",
    "core": f"keep a container on one core: {_DELEGATE}",
    "memory": f"limit memory and swap: {_DELEGATE}; older kernels also need swapaccount=1",
    "processes": f"limit processes: {_DELEGATE}",
}


def prove_restrictions(containers: Containers, image_id: str, core: int, *, gvisor: bool) -> None:
    """Raises `InputError`, with the cure, at the first that does not hold."""

    def run(commands: str) -> str:
        output = Output()
        command = ["env", "LC_ALL=C", "bash", "-c", commands, "proof", "gvisor" * gvisor]
        with containers.new(image_id, command, core, _SMALL) as container:
            container.start(output, output.add)

            def is_over(seconds: float) -> bool:
                return container.has_ended(seconds) or _CANNOT_FORK in str(output)

            wait_fairly(containers.engine, is_over, PATIENCE)
            if container.has_closed:
                container.examine()
        return str(output)

    printed = run(script("proof.sh"))
    held = {line.removeprefix("holds: ") for line in printed.splitlines()}
    if _CANNOT_FORK in printed:
        held.add("processes")
    # In a container of its own, since under gVisor the whole of it is killed.
    if "filling" in (printed := run(_FILL_MEMORY)) and "filled" not in printed:
        held.add("memory")
    for restriction, failure in _FAILURES.items():
        if restriction not in held:
            raise InputError(f"the container engine does not {failure}")
