"""Making one runner's containers, and removing those that it has left behind."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.resources import files
from typing import IO

from arena.sandbox.container import Container
from arena.sandbox.engine import Engine, engine_failures
from arena.sandbox.failures import RunnerFailedError
from arena.sandbox.limits import MB, Limits
from arena.sandbox.restrictions import OWNER_LABEL, Restrictions


def script(name: str) -> str:
    """With the line endings that bash wants, even from a clone on Windows."""
    return files("arena.sandbox").joinpath(name).read_text(encoding="utf-8")


def supervised(mode: str, folder: IO[bytes], command: Sequence[str]) -> list[str]:
    """The command of a container that runs `command` in the tar `folder`."""
    return [
        "bash",
        "-c",
        script("supervisor.sh"),
        "sandbox",
        mode,
        str(folder.seek(0, 2)),
        *command,
    ]


def send_folder(container: Container, folder: IO[bytes]) -> None:
    """In the background, so that its time limit holds even if the container reads nothing."""

    def send() -> None:
        with suppress(OSError, ValueError):
            folder.seek(0)
            while (part := folder.read(MB)) and container.send(part):
                pass

    threading.Thread(target=send, daemon=True).start()


class Containers:
    def __init__(self, engine: Engine, owner: str, *, gvisor: bool) -> None:
        """`owner` is this runner's alone, and the same each time that it starts."""
        self.engine = engine
        self.owner = owner
        self._gvisor = gvisor
        self._in_use: dict[str, Container] = {}
        self._suspects: set[str] = set()

    @contextmanager
    def new(
        self, image_id: str, command: list[str], core: int, limits: Limits
    ) -> Iterator[Container]:
        config = Restrictions(core, limits, self._gvisor).config(image_id, command, self.owner)
        container = Container(self.engine, config, limits)
        self._in_use[container.id] = container
        try:
            yield container
        finally:
            container.remove()
            del self._in_use[container.id]

    def sweep(self) -> None:
        """Only those that were unused at the last sweep too, since one may be just being made."""
        unused = self._listed() - set(self._in_use)
        self._remove(unused & self._suspects)
        self._suspects = unused

    def remove_all(self) -> None:
        self._remove(self._listed())

    def _listed(self) -> set[str]:
        with engine_failures():
            ours = {"label": f"{OWNER_LABEL}={self.owner}"}
            return {each["Id"] for each in self.engine.containers(all=True, filters=ours)}

    def _remove(self, ids: set[str]) -> None:
        for each in ids:
            with suppress(RunnerFailedError), engine_failures():
                self.engine.remove_container(each, force=True, v=True)
