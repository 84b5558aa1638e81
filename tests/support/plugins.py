"""Plug-ins, installed for one test, in its own process and in those that it starts."""

import importlib
import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

from arena.games import GAMES

EXAMPLES = Path(__file__).parents[2] / "examples"

SWAP = '''
import random

from arena.plugin import *


class Game(Rules):
    """Pass a card in secret, then play tricks."""

    id = "swap"
    name = "Swap <b>"
    seatings = (Seating(2), Seating(4, teams=True))
    secret_moves = ("pass",)

    hands = hand()
    trick = face_up(each="seat")
    stock = face_down()
    won = pile(each="side")
    passes = counter(0, shown=False)
    trumps = counter("")

    def deal(self):
        self.stock = self.shuffle(self.pack)
        self.hands = [[self.stock.pop() for _ in range(3)] for _ in range(self.seats)]
        self.to_play, self.passes, self.trumps = 0, 0, "H"
        # dealt

    def moves(self):
        verb = "pass" if self.passes < self.seats else "play"
        return {f"{verb} {card}" for card in self.hands[self.to_play]}

    def play(self, move):
        seat, card = self.to_play, move.cards[0]
        self.hands[seat].remove(card)
        self.to_play = self.seat_after(seat)
        if move.verb == "pass":
            self.stock.insert(0, card)
            self.passes += 1
            return
        self.trick[seat].append(card)
        if all(self.trick):
            self.to_play = max(range(self.seats), key=lambda each: self.trick[each][0])
            self.announce("wins the {trick}.", self.to_play)
            side = self.side_of(self.to_play)
            self.won[side] += [cards.pop() for cards in self.trick]
            self.scores[side] += 1
        # played
        if not any(self.hands):
            self.next_round() if self.round < 2 else self.end_game()


FAMILY = GameFamily(Game)
'''


class Plugins:
    def __init__(self, folder):
        self.folder = folder

    def write(self, source=SWAP, name="swap", requires=()):
        (self.folder / f"arena_{name}.py").write_text(source)
        self._register(f"arena-{name}", {name: f"arena_{name}:FAMILY"}, requires)

    def install(self, project):
        """A folder with a pyproject.toml, as pip would, but in no time."""
        settings = tomllib.loads((project / "pyproject.toml").read_text())["project"]
        shutil.copytree(project / "src", self.folder, dirs_exist_ok=True)
        self._register(settings["name"], settings["entry-points"]["card_arena.games"])

    def remove_all(self):
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(str(self.folder)):
                del sys.modules[name]
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        _look_again()

    def _register(self, package, entries, requires=()):
        info = self.folder / f"{package.replace('-', '_')}-1.2.dist-info"
        info.mkdir()
        needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1.2\n{needs}")
        lines = "".join(f"{name} = {value}\n" for name, value in entries.items())
        (info / "entry_points.txt").write_text(f"[card_arena.games]\n{lines}")
        _look_again()


def _look_again():
    importlib.invalidate_caches()
    importlib.metadata.MetadataPathFinder().invalidate_caches()
    vars(GAMES).pop("_found", None)


@pytest.fixture
def plugins(tmp_path, monkeypatch):
    (folder := tmp_path / "plug-ins").mkdir()
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    yield (installed := Plugins(folder))
    installed.remove_all()
