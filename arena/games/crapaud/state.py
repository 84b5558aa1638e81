"""A game of Crapaud from the deal to the last life."""

from typing import NamedTuple

from arena.games.cards import PACK, Card, Cards, in_order, with_card, without
from arena.games.crapaud.listing import legal_discards, legal_takes
from arena.games.crapaud.moves import TAKE_DISCARD, TAKE_STOCK, Move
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
        lives, hand, known, toad, turns, out_in_round = self
        known = with_card(known, card) if seen else known
        return Player(lives, with_card(hand, card), known, toad, turns, out_in_round)

    def ending_turn(self, move: Move) -> "Player":
        lives, hand, known, toad, turns, out_in_round = self
        if card := move.card:
            hand = without(hand, card)
            known = without(known, card) if card in known else known
        if move.claim:
            known, toad = hand, is_toad(hand)
            if toad and is_supreme_toad(hand):
                lives = min(LIVES, lives + 1)
        return Player(lives, hand, known, toad, turns + 1, out_in_round)

    def losing_a_life(self, round_number: int) -> "Player":
        lives = self.lives - 1
        return self._replace(lives=lives, out_in_round=0 if lives else round_number)


class State(NamedTuple):
    """Fields that share a name with one of `View` are described there.

    What happens at every move spells out the next state, as `_replace` costs three times as much.
    """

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
        players = [
            PlayerView(lives, len(hand), known, toad, turns, out_in_round)
            for lives, hand, known, toad, turns, out_in_round in self.players
        ]
        return View(
            seat,
            self.players[seat].hand,
            self.must_discard,
            self.taken if seat == self.to_play else None,
            self.face_up,
            self.discards,
            len(self.stock),
            self.reshuffled,
            tuple(players),
            self.round,
            self.lead,
            self.passes,
        )

    def moves(self) -> list[Move]:
        if self.to_play is None:
            return []
        if self.must_discard:
            return legal_discards(self.players[self.to_play].hand)
        return legal_takes(self.face_up, len(self.stock), self.discards)

    def result(self) -> Result:
        return Result(
            scores=tuple(player.lives for player in self.players),
            places=places_by([(player.lives, player.out_in_round) for player in self.players]),
        )

    def play(self, move: Move, shuffle: Shuffle) -> "State":
        seat = self.to_play
        if seat is None:
            raise ValueError("the game is over")
        if not move.verb.ends_turn:
            return self._take(seat, move, shuffle)
        state = self.end_turn(seat, move)
        return state.end_round()._next_round(shuffle) if state.round_is_over else state

    def _take(self, seat: int, move: Move, shuffle: Shuffle) -> "State":
        card, is_blind = move.card, move.verb is TAKE_STOCK.verb
        face_up, stock, discards = self.face_up, self.stock, self.discards
        if not stock and len(discards) > 1 and (card or is_blind):
            return self._restocked(shuffle)._take(seat, move, shuffle)
        if card:
            place = face_up.index(card)
            face_up, stock = face_up[:place] + stock[:1] + face_up[place + 1 :], stock[1:]
        elif is_blind:
            (card,), stock = stock[:1], stock[1:]
        elif move.verb is TAKE_DISCARD.verb:
            card, discards = discards[-1], discards[:-1]
        players = self.players
        if card:
            players = replaced(players, seat, players[seat].taking(card, seen=not is_blind))
        return State(
            players,
            self.round,
            self.lead,
            self.to_play,
            face_up,
            stock,
            discards,
            must_discard=True,
            taken=card,
            passes=self.passes,
            reshuffles=self.reshuffles,
            reshuffled=self.reshuffled,
        )

    def _restocked(self, shuffle: Shuffle) -> "State":
        """All the discards but the top one make a new stock."""
        cards, count = in_order(self.discards[:-1]), self.reshuffles + 1
        return self._replace(
            stock=shuffle(cards, self.round, count),
            discards=self.discards[-1:],
            reshuffles=count,
            reshuffled=cards,
        )

    def end_turn(self, seat: int, move: Move) -> "State":
        """The table once a discard and claim have passed the turn, before anybody loses a life."""
        player = self.players[seat].ending_turn(move)
        players = replaced(self.players, seat, player)
        passed = self.taken is None and move.card is None and not player.is_toad
        return State(
            players,
            self.round,
            self.lead,
            _tadpole_after(seat, players),
            self.face_up,
            self.stock,
            (*self.discards, move.card) if move.card else self.discards,
            must_discard=False,
            taken=None,
            passes=self.passes + 1 if passed else 0,
            reshuffles=self.reshuffles,
            reshuffled=self.reshuffled,
        )

    @property
    def round_is_over(self) -> bool:
        tadpoles = with_turns_left = 0
        for player in self.players:
            if player.is_tadpole:
                tadpoles += 1
                with_turns_left += player.turns < MAX_TURNS
        return tadpoles == 1 or self.passes >= tadpoles or not with_turns_left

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


def _tadpole_after(seat: int, players: tuple[Player, ...]) -> int:
    other = (seat + 1) % len(players)
    while other != seat and not players[other].is_tadpole:
        other = (other + 1) % len(players)
    return other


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
