import re
import subprocess
import sys

import pytest

from tests.support.manual import ROOT, read


@pytest.mark.slow
def test_pytest_finds_every_test_that_the_page_tells_its_reader_to_run():
    command = [sys.executable, "-m", "pytest", "--collect-only", "--quiet"]
    found = re.findall(r"::(test_\w+)", subprocess.check_output(command, cwd=ROOT, text=True))
    named = set(re.findall(r"`(test_\w+)`", read("docs/contributor/pitfalls.md")))
    assert named
    assert named - set(found) == set()
