"""Leaving out of a table, or a sentence, what one seat may not see."""

import re
from collections.abc import Collection, Iterator

from webui.replay.schema import Table

_SECRET_CARD = re.compile(r"\{\w\w@(?P<holder>\d+)\}")


def with_hands_hidden(seat: int, table: Table, public: Collection[str]) -> Table:
    """Any other entry that is not listed as `public` is left out."""
    seen: Table = {key: value for key, value in table.items() if key.rstrip("0123456789") in public}
    for holder in _seats(table):
        hand = str(table[f"hand{holder}"]).split()
        known = hand if holder == seat else str(table.get(f"known{holder}", "")).split()
        backs = [f"?{holder}.{place}" for place in range(len(hand) - len(known))]
        seen[f"hand{holder}"] = " ".join(backs + known)
        if not backs and f"totals{holder}" in table:
            seen[f"totals{holder}"] = table[f"totals{holder}"]
    if "taken" in table:
        hands = " ".join(str(seen[f"hand{holder}"]) for holder in _seats(table))
        seen["taken"] = table["taken"] if table["taken"] in hands.split() else ""
    return seen


def sentence_heard_by(seat: int, say: str) -> str:
    def heard(found: re.Match[str]) -> str:
        return found[0] if int(found["holder"]) == seat else f"{{?@{found['holder']}}}"

    return _SECRET_CARD.sub(heard, say)


def _seats(table: Table) -> Iterator[int]:
    return (int(key.removeprefix("hand")) for key in table if key.startswith("hand"))
