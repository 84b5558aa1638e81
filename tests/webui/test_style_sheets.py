"""Any page may load several of the site's sheets, so a class has one home."""

import re
from collections import Counter
from pathlib import Path

import webui


def test_no_class_is_styled_by_itself_in_two_sheets():
    homes = Counter(
        name
        for sheet in Path(webui.__file__).parent.rglob("*.css")
        for name in set(re.findall(r"(?m)(?:^|, )\.([\w-]+) ?[{,]", sheet.read_text("utf-8")))
    )
    assert len(homes) > 100
    assert [name for name, count in homes.items() if count > 1] == []
