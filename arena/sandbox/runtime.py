"""A runtime: an image that bots run in, and what it says that it holds."""

import io
import tarfile
from dataclasses import dataclass

from arena.errors import InputError
from arena.sandbox.containers import Containers, send_folder, supervised
from arena.sandbox.engine import engine_failures, wait_fairly
from arena.sandbox.failures import RunnerFailedError
from arena.sandbox.limits import Limits
from arena.sandbox.output import Output
from arena.text import clean_line

HOLDS_LABEL = "card-arena.holds"
"""A shell command that prints the language's version and the packages, one on each line."""
MAX_HOLDS_BYTES = 400
PATIENCE = 60.0

_SYSTEM = '. /etc/os-release && echo "$PRETTY_NAME"'


@dataclass(frozen=True)
class Runtime:
    name: str
    image_id: str
    holds: str
    takes_grpc: bool


def inspect_runtime(containers: Containers, name: str, image_id: str, core: int) -> Runtime:
    """It runs as a build does, which shows that the image has all that the supervisor needs."""
    with engine_failures():
        labels = containers.engine.inspect_image(image_id)["Config"].get("Labels") or {}
    asking = f"command -v socat >/dev/null; echo $?; {labels.get(HOLDS_LABEL, _SYSTEM)}"
    output, nothing = Output(), io.BytesIO(bytes(tarfile.RECORDSIZE))
    command = supervised("build", nothing, ["bash", "-c", asking])
    with containers.new(image_id, command, core, Limits()) as container:
        try:
            container.start(output, lambda _: None)
        except RunnerFailedError as error:
            if "bash" not in str(error):
                raise
        else:
            send_folder(container, nothing)
            wait_fairly(containers.engine, container.has_ended, PATIENCE)
        if container.exit_code != 0:
            raise InputError(
                f"the runtime {name} does not run ({clean_line(str(output), 200) or 'no output'}): "
                f"its image needs bash, coreutils and tar, and its {HOLDS_LABEL} must succeed"
            )
    socat_status, *lines = filter(None, str(output).splitlines())
    return Runtime(
        name, image_id, clean_line(", ".join(lines), MAX_HOLDS_BYTES), socat_status == "0"
    )
