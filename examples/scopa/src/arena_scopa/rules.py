"""Scopa from the first deal to the last point."""

from collections.abc import Iterator, Sequence

from arena.plugin import Card, Move, Rules, Seating, counter, face_down, face_up, hand, pile, spell
from arena_scopa.scoring import FORTY_CARDS, contests_won, value, worth

TARGET = 11
MAX_ROUNDS = 20
HAND_SIZE, TABLE_SIZE = 3, 4
HIGHEST = 10
SWEEP_RISK = 0.3
"""A rough chance that the next player holds the card that sweeps a small table."""


class Scopa(Rules):
    """Capture cards by matching or adding up, and sweep the table when you can. First to 11 wins.

    ## The cards

    The pack has 40 cards: there are no eights, nines or tens. An ace counts 1, a jack 8, a queen 9
    and a king 10. Diamonds stand for the Italian suit of coins.

    ## The deal

    Each player gets three cards, and four lie face up on the table. If three of those are kings,
    the cards are dealt again. When the hands are empty, each player gets three more.

    ## A turn

    Play one card.

    - If a card of its value lies on the table, it takes one such card: `take 5H: 5C`.
    - Otherwise it takes a set of cards that add up to its value: `take 7S: 3C 4D`.
    - Only a card that can take nothing stays on the table: `trail KH`.

    Taking every card on the table is a **scopa**, which scores a point at once. The round's last
    card makes no scopa. Whoever captured last gets the cards that are left.

    ## The score

    Partners share a pile. After each round, a point goes to the side that alone has:

    | Point | For |
    |---|---|
    | the cards | the most cards |
    | the coins | the most diamonds |
    | the settebello | {7D} |
    | the primiera | the highest sum of its best card in each of the four suits |

    In the primiera a seven counts 21, a six 18, an ace 16, a five 15, a four 14, a three 13, a two
    12 and a picture 10.

    The game ends after a round that leaves one side ahead with 11 points or more, or after 20
    rounds. The next seat leads each new round.
    """

    id = "scopa"
    name = "Scopa"
    seatings = (Seating(2), Seating(3), Seating(4), Seating(4, teams=True))
    pack = FORTY_CARDS

    hands = hand()
    table = face_up()
    stock = face_down()
    captured = pile(each="side")
    last_capturer = counter(None, shown=False)

    def deal(self) -> None:
        self.stock = self.shuffle(self.pack)
        while sum(value(card) == HIGHEST for card in self.stock[-TABLE_SIZE:]) >= 3:
            self.stock = self.shuffle(self.pack)
        self.table = self.draw(TABLE_SIZE)
        self.deal_hands()
        self.last_capturer = None
        self.to_play = (self.round - 1) % self.seats

    def deal_hands(self) -> None:
        self.hands = [self.draw(HAND_SIZE) for _ in range(self.seats)]

    def draw(self, count: int) -> list[Card]:
        return [self.stock.pop() for _ in range(count)]

    def moves(self) -> Iterator[str]:
        for card in self.hands[self.to_play]:
            takes = [f"take {card}: {spell(cards)}" for cards in self.captures(card)]
            yield from takes or [f"trail {card}"]

    def captures(self, card: Card) -> list[list[Card]]:
        """Each set of the table's cards that `card` may take."""
        equals = [[other] for other in self.table if value(other) == value(card)]
        return equals or list(sets_adding_up(sorted(self.table), value(card)))

    def play(self, move: Move) -> None:
        seat, (card, *taken) = self.to_play, move.cards
        self.hands[seat].remove(card)
        if taken:
            self.capture(seat, card, taken)
        else:
            self.table.append(card)
        self.to_play = self.seat_after(seat)
        if self.cards_to_come() == 0:
            self.end_round()
        elif not any(self.hands):
            self.deal_hands()

    def cards_to_come(self) -> int:
        return len(self.stock) + sum(map(len, self.hands))

    def capture(self, seat: int, card: Card, taken: list[Card]) -> None:
        side = self.last_capturer = self.side_of(seat)
        self.table = [other for other in self.table if other not in taken]
        self.captured[side] += [*taken, card]
        if not self.table and self.cards_to_come():
            self.scores[side] += 1
            self.announce("sweeps the table. Scopa!", seat, highlight=True)

    def end_round(self) -> None:
        if self.table and self.last_capturer is not None:
            left, self.table = self.table, []
            self.captured[self.last_capturer] += left
            self.announce(f"captured last, and gets {spell(left)}.", self.last_capturer)
        for side in range(self.sides):
            if won := list(contests_won(self.captured, side)):
                self.scores[side] += len(won)
                self.announce(f"scores for {', '.join(won)}.", side)
        best = max(self.scores)
        if (best >= TARGET and self.scores.count(best) == 1) or self.round == MAX_ROUNDS:
            self.end_game()
        else:
            self.next_round()

    def merit(self, move: Move) -> float:
        """Win the most, and leave no table that one card can sweep."""
        card, *taken = move.cards
        left = (
            [other for other in self.table if other not in taken] if taken else [*self.table, card]
        )
        gain = sum(map(worth, move.cards)) if taken else -worth(card) / 2
        if not left:
            return gain + 1
        return gain - SWEEP_RISK * (sum(map(value, left)) <= HIGHEST)


def sets_adding_up(cards: Sequence[Card], total: int) -> Iterator[list[Card]]:
    for index, card in enumerate(cards):
        if value(card) == total:
            yield [card]
        elif value(card) < total:
            rests = sets_adding_up(cards[index + 1 :], total - value(card))
            yield from ([card, *rest] for rest in rests)
