"""My game, a game for Card Arena."""

from collections.abc import Iterator

from arena.plugin import GameFamily, Move, Rules, Seating, face_down, face_up, hand, pile

HAND_SIZE = 4


class Game(Rules):
    """Pair the cards in your hand with those on the table. The most pairs win.

    ## The deal

    Each player gets four cards, and four lie face up on the table.

    ## A turn

    - **Pair** a card with one of its rank on the table, and score a point: `pair 7S 7D`.
    - Or **drop** a card on the table: `drop 7S`.

    Then draw a card from the stock, if there is one. The game ends when a player has no card.
    """

    id = "my-game"
    name = "My game"
    seatings = (Seating(2), Seating(3), Seating(4), Seating(4, teams=True))

    hands = hand()
    table = face_up()
    stock = face_down()
    pairs = pile(each="side")

    def deal(self) -> None:
        self.stock = self.shuffle(self.pack)
        for cards in (*self.hands, self.table):
            cards += [self.stock.pop() for _ in range(HAND_SIZE)]
        self.to_play = 0

    def moves(self) -> Iterator[str]:
        for card in self.hands[self.to_play]:
            yield f"drop {card}"
            yield from (f"pair {card} {other}" for other in self.table if other.rank == card.rank)

    def play(self, move: Move) -> None:
        seat, side = self.to_play, self.side_of(self.to_play)
        self.hands[seat].remove(move.cards[0])
        if move.verb == "drop":
            self.table += move.cards
        else:
            self.table.remove(move.cards[1])
            self.pairs[side] += move.cards
            self.scores[side] += 1
        if self.stock:
            self.hands[seat].append(self.stock.pop())
        self.to_play = self.seat_after(seat)
        if not self.hands[self.to_play]:
            self.end_game()


FAMILY = GameFamily(Game)
