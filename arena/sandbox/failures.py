"""The failures that are ours and no bot's, and how a reason travels from the runner."""

import json

import grpc

from arena.match.referee import PlatformError
from arena.messages import Message, Phrase, from_json, to_json

UNREACHABLE = Phrase(
    "runner-unreachable",
    "the runner is not answering (%(status)s): start it, and check its address",
)
WRONG_SECRET = Phrase(
    "runner-wrong-secret", "the runner refused the secret: give it and its workers the same one"
)
BUSY = Phrase("runner-busy", "the runner is busy: wait, or give it more cores or memory")
TOO_SMALL = Phrase(
    "runner-too-small",
    "the runner has %(total)s MB of memory for bots, and this needs %(needed)s MB: raise "
    "ARENA_RUNNER_TOTAL_MEMORY_MB, or lower the limits",
)
ENGINE_AWAY = Phrase(
    "runner-engine-away", "the runner has lost its container engine: check Docker or Podman"
)
ENGINE_REFUSED = Phrase(
    "runner-engine-refused", "the container engine failed (%(words)s): look in its log"
)
IMAGE_MISSING = Phrase(
    "runner-image-missing", "the image of a runtime is gone: restart the runner, which builds it"
)
KILLED = Phrase(
    "runner-container-killed",
    "a bot's container was stopped from outside: leave the runner's containers alone",
)
RESERVATION_LOST = Phrase(
    "runner-reservation-lost", "the runner has dropped the match: look in its log"
)
CACHE_TOO_SMALL = Phrase(
    "runner-cache-too-small",
    "the runner's cache cannot hold the bots of one match: raise ARENA_RUNNER_CACHE_MB",
)
DISK_FAILED = Phrase(
    "runner-disk-failed", "the runner cannot use its cache (%(words)s): check its disk"
)
BAD_SOURCE = Phrase("runner-bad-source", "the runner was sent a damaged archive: upload it again")


class RunnerFailedError(PlatformError):
    """The message is one line, which the status page may show."""

    @property
    def message(self) -> str:
        """Unlike `str(error)`, this keeps the code of the `Message`."""
        message: str = self.args[0]
        return message


class RunnerBusyError(RunnerFailedError):
    """It is well, and has no core or memory to spare just now."""


def pack(message: str | None) -> str:
    return "" if message is None else json.dumps(to_json(message))


def unpack(text: str) -> Message | None:
    message: Message | None = from_json(json.loads(text)) if text else None
    return message


def failure_of(error: grpc.RpcError) -> RunnerFailedError:
    status, details = error.code(), error.details() or ""
    if status is grpc.StatusCode.UNAUTHENTICATED:
        return RunnerFailedError(WRONG_SECRET())
    if not details.startswith('{"text"'):
        return RunnerFailedError(UNREACHABLE(status=status.name))
    is_busy = status is grpc.StatusCode.RESOURCE_EXHAUSTED
    return (RunnerBusyError if is_busy else RunnerFailedError)(unpack(details))
