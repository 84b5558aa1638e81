import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_each_pitfall_names_tests_that_exist():
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("tests/**/test_*.py"))
    defined = {name for source in sources for name in re.findall(r"(?m)^def (test_\w+)", source)}
    pitfalls = (ROOT / "docs/pitfalls.md").read_text(encoding="utf-8").partition("## Fuzzing")[0]
    rows = re.findall(r"(?m)^\| (?!Pitfall).*", pitfalls)
    named = [set(re.findall(r"`(test_\w+)`", row)) for row in rows]
    assert len(named) >= 25
    assert all(named)
    assert set().union(*named) - defined == set()
