"""`arena game check`, on faults that are planted in a small game."""

import shutil
import subprocess
import sys

import pytest

from arena.plugin.testing import check_game
from tests.support.plugins import EXAMPLES, SWAP
from tests.support.programs import arena, refusal

LEAK = "no view depends on a hidden card"
ENDS = "every game ends"
SEED = "a seed repeats"
RUNS = "the rules run without an error"
END = "self.next_round() if self.round < 2 else self.end_game()"

PLANTED = {
    "a counter of the next card": ("# dealt", "self.trumps = str(self.stock[-1])", LEAK),
    "a hint in mid-round": ("# played", "self.trumps = self.stock[-1].suit", LEAK),
    "a hint at another hand": ("# dealt", "self.trumps = max(self.hands[1]).suit", LEAK),
    "an announcement": ("# played", "self.announce(f'{self.stock[-1]} is next')", LEAK),
    "a secret that is announced": (
        "self.passes += 1",
        "self.passes += 1; self.announce(move)",
        LEAK,
    ),
    "a secret that is counted": (
        "self.passes += 1",
        "self.passes += 1; self.trumps = card.suit",
        LEAK,
    ),
    "a merit that fails": (
        "    def deal(",
        "    def merit(self, move): 1 / 0\n    def deal(",
        'one merit\n.*weighing "pass',
    ),
    "a pass in the open": ('("pass",)', "()", "no move names a card that stays hidden"),
    "moves that peek": ('verb = "pass"', 'verb = self.stock[0].suit and "pass"', RUNS),
    "a copied card": ("# dealt", "self.won[0].append(self.stock[0])", "Too many of"),
    "a lost card": ("# dealt", "self.stock.pop()", "In no zone"),
    "rounds without end": (END, "self.next_round()", "has not ended in 10,000 moves"),
    "a wait without end": (
        "hands[self.to_play]}\n\n    def play(self, move):",
        'hands[self.to_play]} | {"wait"}\n\n    def play(self, move):\n'
        '        if move == "wait":\n            return',
        "could go on for ever",
    ),
    "a dead end": (END, "pass", "has no move"),
    "Python's shuffle": ("# dealt", "random.shuffle(self.stock)", SEED),
    "a rare roll": ("# played", "self.scores[0] += random.random() < 1e-9", SEED),
    "a private roll": ("# played", "self.scores[0] += random.Random().randrange(99)", SEED),
    "no shuffle": ("self.shuffle(self.pack)", "list(self.pack)", "Every seed gives this deal"),
    "a forgotten field": ("# dealt", "self.leader = 0", "self.leader would be forgotten"),
    "a card in a counter": ("# dealt", "self.trumps = self.stock[0]", "keep its rank"),
    "a crash": ("# played", "1 / 0", r"ZeroDivisionError.*arena_swap.py, line \d+, in play"),
    "a move that is an index": ('f"{verb} {card}"', "str(card.rank)", "moves.. lists '"),
    "twin moves": (
        "hands[self.to_play]}",
        'hands[self.to_play]} | {f"{verb}: {self.hands[self.to_play][0]}"}',
        "notation reads back",
    ),
}


def test_a_sound_game_passes(plugins):
    plugins.write()
    assert check_game("swap") is None


@pytest.mark.parametrize(("old", "new", "promise"), PLANTED.values(), ids=PLANTED)
def test_a_planted_fault_is_caught_and_shown_in_a_position(plugins, old, new, promise):
    assert SWAP.count(old) == 1
    plugins.write(SWAP.replace(old, new))
    with pytest.raises(AssertionError, match=promise) as caught:
        check_game("swap")
    assert "hands[1]: " in str(caught.value) or "In the first deal" in str(caught.value)


def test_a_seat_that_leads_because_of_a_card_that_it_holds_is_no_leak(plugins):
    lead = "self.to_play = self.hands.index(max(self.hands, key=max))"
    plugins.write(SWAP.replace("# dealt", lead))
    assert check_game("swap") is None


@pytest.mark.parametrize("game", ["crapaud", "cassino"])
def test_our_own_games_pass(game):
    assert check_game(game, games=1) is None


def test_the_command_exits_with_1_and_shows_what_broke(plugins):
    plugins.write(SWAP.replace("# dealt", "self.trumps = self.stock[-1].suit"))
    done = arena("game", "check", "swap", "--games", 2)
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, f"Broken: {LEAK}")


@pytest.mark.slow
def test_a_new_game_passes_the_check(plugins, tmp_path):
    project = tmp_path / "2 Fish & Chips"
    assert "arena game check game-2-fish-chips" in arena("game", "new", project).stdout
    assert "exists already" in refusal(arena("game", "new", project))
    plugins.install(project)
    done = arena("game", "check", "game-2-fish-chips", "--games", 2)
    assert (done.returncode, "kept every promise in 8 games" in done.stdout) == (0, True)


@pytest.mark.slow
def test_the_examples_and_a_new_game_pass_their_own_tests(plugins, tmp_path):
    arena("game", "new", tmp_path / "pairs")
    for project in (tmp_path / "pairs", EXAMPLES / "scopa", EXAMPLES / "house-rule"):
        plugins.install(project)
    shutil.copytree(EXAMPLES / "scopa/tests", tmp_path / "pairs/tests", dirs_exist_ok=True)
    pytest_alone = [sys.executable, "-m", "pytest", "-p", "no:django"]
    done = subprocess.run(pytest_alone, cwd=tmp_path / "pairs", capture_output=True, timeout=120)
    assert b"9 passed" in done.stdout, done.stdout.decode()
    check_game("hearts-cassino", games=1)
