"""A game of Crapaud from the deal to the last life."""

from typing import NamedTuple

from arena.games.cards import PACK, Card, Cards, in_order, without
from arena.games.crapaud.moves import Move, Verb
from arena.games.crapaud.toad import is_supreme_toad, is_toad
from arena.games.crapaud.view import PlayerView, View
from arena.games.game import Result, Seating, Shuffle, places_by, replaced

LIVES = 3
FACE_UP = 4
MAX_TURNS = 20
MAX_ROUNDS = 40


class Player(NamedTuple):
    lives: int = LIVES
    hand: Cards = ()
    known: Cards = ()
    is_toad: bool = False
    turns: int = 0
    out_in_round: int = 0

    @property
    def is_tadpole(self) -> bool:
        """Still playing in this round: alive, and not yet a toad."""
        return self.lives > 0 and not self.is_toad

    def taking(self, card: Card, *, seen: bool) -> "Player":
        known = in_order((*self.known, card)) if seen else self.known
        return self._replace(hand=in_order((*self.hand, card)), known=known)

    def discarding(self, card: Card) -> "Player":
        known = without(self.known, card) if card in self.known else self.known
        return self._replace(hand=without(self.hand, card), known=known)

    def claiming(self) -> "Player":
        lives = min(LIVES, self.lives + is_supreme_toad(self.hand))
        return self._replace(lives=lives, known=self.hand, is_toad=is_toad(self.hand))

    def losing_a_life(self, round_number: int) -> "Player":
        lives = self.lives - 1
        return self._replace(lives=lives, out_in_round=0 if lives else round_number)


class State(NamedTuple):
    """Fields that share a name with one of `View` are described there."""

    players: tuple[Player, ...]
    round: int
    lead: int
    to_play: int | None
    face_up: Cards
    stock: Cards
    discards: Cards = ()
    must_discard: bool = False
    taken: Card | None = None
    passes: int = 0
    reshuffles: int = 0
    reshuffled: Cards = ()

    @property
    def pot(self) -> int:
        return sum(LIVES - player.lives for player in self.players)

    def view(self, seat: int) -> View:
        return View(
            seat=seat,
            hand=self.players[seat].hand,
            must_discard=self.must_discard,
            taken=self.taken if seat == self.to_play else None,
            face_up=self.face_up,
            discards=self.discards,
            stock_size=len(self.stock),
            reshuffled=self.reshuffled,
            players=tuple(
                PlayerView(p.lives, len(p.hand), p.known, p.is_toad, p.turns, p.out_in_round)
                for p in self.players
            ),
            round=self.round,
            lead=self.lead,
            passes=self.passes,
        )

    def result(self) -> Result:
        return Result(
            scores=tuple(player.lives for player in self.players),
            places=places_by([(player.lives, player.out_in_round) for player in self.players]),
        )

    def play(self, move: Move, shuffle: Shuffle) -> "State":
        if self.to_play is None:
            raise ValueError("the game is over")
        if not move.verb.ends_turn:
            return self._take(self.to_play, move, shuffle)
        state = self.end_turn(self.to_play, move)
        if not state.round_is_over:
            return state._replace(to_play=state._tadpole_after(self.to_play))
        return state.end_round()._next_round(shuffle)

    def _take(self, seat: int, move: Move, shuffle: Shuffle) -> "State":
        if move.card is not None:
            card: Card | None = move.card
            place = self.face_up.index(move.card)
            refill, state = self._draw(shuffle)
            face_up = (*self.face_up[:place], *refill, *self.face_up[place + 1 :])
            state = state._replace(face_up=face_up)
        elif move.verb is Verb.TAKE_STOCK:
            (card,), state = self._draw(shuffle)
        elif move.verb is Verb.TAKE_DISCARD:
            card, state = self.discards[-1], self._replace(discards=self.discards[:-1])
        else:
            card, state = None, self
        player = self.players[seat]
        if card is not None:
            player = player.taking(card, seen=move.verb is not Verb.TAKE_STOCK)
        players = replaced(self.players, seat, player)
        return state._replace(players=players, must_discard=True, taken=card)

    def _draw(self, shuffle: Shuffle) -> tuple[Cards, "State"]:
        """The top of the stock, which the discards refill; no card if they cannot."""
        state = self
        if not self.stock and len(self.discards) > 1:
            cards, count = in_order(self.discards[:-1]), self.reshuffles + 1
            state = self._replace(
                stock=shuffle(cards, self.round, count),
                discards=self.discards[-1:],
                reshuffles=count,
                reshuffled=cards,
            )
        return state.stock[:1], state._replace(stock=state.stock[1:])

    def end_turn(self, seat: int, move: Move) -> "State":
        """The table just after a discard and claim, before anybody loses a life."""
        player, discards = self.players[seat], self.discards
        if move.card is not None:
            player, discards = player.discarding(move.card), (*discards, move.card)
        if move.claim:
            player = player.claiming()
        passed = self.taken is None and move.card is None and not player.is_toad
        return self._replace(
            players=replaced(self.players, seat, player._replace(turns=player.turns + 1)),
            discards=discards,
            must_discard=False,
            taken=None,
            passes=self.passes + 1 if passed else 0,
        )

    @property
    def round_is_over(self) -> bool:
        turns = [player.turns for player in self.players if player.is_tadpole]
        return len(turns) == 1 or self.passes >= len(turns) or min(turns) >= MAX_TURNS

    def end_round(self) -> "State":
        """Whoever is not a toad loses a life."""
        players = tuple(p.losing_a_life(self.round) if p.is_tadpole else p for p in self.players)
        return self._replace(players=players, to_play=None)

    def _next_round(self, shuffle: Shuffle) -> "State":
        order = Seating(len(self.players)).seats_from(self.lead + 1)
        living = [seat for seat in order if self.players[seat].lives]
        if len(living) <= 1 or self.round == MAX_ROUNDS:
            return self
        return _deal(self.players, living, self.round + 1, shuffle)

    def _tadpole_after(self, seat: int) -> int:
        order = Seating(len(self.players)).seats_from(seat + 1)
        return next(other for other in order if self.players[other].is_tadpole)


def start(seating: Seating, shuffle: Shuffle) -> State:
    return _deal((Player(),) * seating.seats, seating.seats_from(0), 1, shuffle)


def _deal(
    players: tuple[Player, ...], living: list[int], round_number: int, shuffle: Shuffle
) -> State:
    """Two cards each, one at a time from the lead, then the face-up cards."""
    pack = shuffle(PACK, round_number, 0)
    dealt = 2 * len(living)
    hands = {seat: in_order(pack[i : dealt : len(living)]) for i, seat in enumerate(living)}
    return State(
        players=tuple(
            Player(player.lives, hands.get(seat, ()), out_in_round=player.out_in_round)
            for seat, player in enumerate(players)
        ),
        round=round_number,
        lead=living[0],
        to_play=living[0],
        face_up=pack[dealt : dealt + FACE_UP],
        stock=pack[dealt + FACE_UP :],
    )
