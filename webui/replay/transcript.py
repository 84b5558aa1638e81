"""A replay as plain text."""

import re
from collections.abc import Iterator

from webui.replay.schema import Replay, Sentence
from webui.replay.words import spelt

_PLACEHOLDER = re.compile(r"\{(?:(?P<seat>\d+)|(?P<card>\w[CDHS])(?:@\d+)?)\}")


def transcript(replay: Replay) -> Iterator[str]:
    """A line for each turn, under the title of its chapter."""
    yield replay["game"]
    for frame in replay["frames"]:
        if "chapter" in frame:
            yield from ("", frame["chapter"])
        if not (frame.get("midTurn") or (frame.get("brief") and "kind" in frame)):
            step = "" if "kind" in frame else frame["step"]
            yield f"{step:>4}  {_plain(frame['say'], replay)} {frame.get('reason', '')}".rstrip()
    yield from ("", replay["outcome"]["unit"])
    for standing in replay["outcome"]["standings"]:
        yield f"{standing['score']:>4}  {standing['name']}"


def _plain(say: Sentence, replay: Replay) -> str:
    def filled(found: re.Match[str]) -> str:
        if found["seat"]:
            return replay["seats"][int(found["seat"])]["name"]
        return spelt(found["card"], replay["words"])

    return _PLACEHOLDER.sub(filled, say)
