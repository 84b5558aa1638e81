"""Playing a visitor's game at the referee's own table."""

from random import Random

from django.utils.translation import gettext_lazy

from arena.bots import greedy
from arena.errors import InputError
from arena.experiments.players import chooser
from arena.games import GAMES
from arena.games.game import Game, Move, Seating
from arena.match.plan import Plan
from arena.match.player import Question
from arena.match.seed import Seed
from arena.match.table import Table
from arena.messages import Phrase
from webui.play import limits
from webui.play.models import Sitting

OPPONENTS = {
    "greedy": gettext_lazy("Greedy, which grabs the best it can see"),
    "random": gettext_lazy("Random, which plays anything legal"),
    "search": gettext_lazy("Search, which looks a few moves ahead"),
    "expert": gettext_lazy("Expert, which counts cards"),
}
THINKERS = ("search", "expert")
MOST_THOUGHTS = 24
"""In one request. Once the visitor is out, greedy finishes a long game."""
_STALE = Phrase("stale-move", "the game has moved on since this page was drawn: reload it")


class StaleMoveError(InputError):
    pass


class VisitorsGame:
    """A sitting, played again as far as it has got."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        seating = Seating(sitting.seats, sitting.teams)
        self.plan = Plan(GAMES[sitting.game], seating, seed=Seed(bytes(sitting.seed)))
        self.seat = self.plan.seed.derive("visitor") % sitting.seats
        self.table = Table(self.plan, 1, greedy.stand_in)
        for text in sitting.moves:
            self.question()
            self.table.play(self.plan.game.parse_move(text), 0)

    def question(self) -> Question | None:
        """The next decision, after any moves that the rules make; None once the game is over."""
        return next((question for _, question in self.table.decisions()), None)

    def move(self, step: int | None, text: str) -> None:
        """Make the visitor's move and the bots' replies. Raises `InputError` if it is refused."""
        question, before = self.question(), list(self.sitting.moves)
        if question and question.step == step:
            self._play(question.view.judge(self.plan.game.parse_move(text)))
            self.let_bots_play()
            unchanged = Sitting.objects.filter(pk=self.sitting.pk, moves=before)
            if unchanged.update(moves=self.sitting.moves):
                return
        raise StaleMoveError(_STALE())

    def let_bots_play(self) -> None:
        name, first = self.sitting.opponent, len(self.sitting.moves)
        while (question := self.question()) and question.view.seat != self.seat:
            if name in THINKERS and len(self.sitting.moves) - first >= MOST_THOUGHTS:
                name = "greedy"
            chance = Random(self.plan.seed.derive(f"opponent/{question.step}"))
            self._play(chooser(name, self.plan.game)(self.plan, question, chance))

    def _play(self, move: Move) -> None:
        self.table.play(move, 0)
        self.sitting.moves.append(str(move))


def sit_down(address: str, game: Game[Move], seating: Seating, opponent: str) -> Sitting:
    limits.make_room(address)
    sitting = Sitting(
        game=game.id,
        rules_version=game.rules_version,
        seats=seating.seats,
        teams=seating.teams,
        opponent=opponent,
        seed=Seed.fresh().secret,
    )
    VisitorsGame(sitting).let_bots_play()
    sitting.save()
    return sitting


def resume(token: str, address: str) -> VisitorsGame | None:
    """None if the game has been forgotten, or its rules have been corrected since."""
    sitting = Sitting.objects.filter(pk=token, game__in=GAMES).first()
    if sitting is None or sitting.rules_version != GAMES[sitting.game].rules_version:
        return None
    limits.count_request(sitting, address if sitting.opponent in THINKERS else None)
    return VisitorsGame(sitting)
