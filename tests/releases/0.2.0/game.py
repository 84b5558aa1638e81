"""A plug-in that touches all that this release promises to a game's designer."""

from arena.plugin import (
    HIDDEN,
    PACK,
    Card,
    GameFamily,
    Move,
    Rules,
    Seating,
    counter,
    face_down,
    face_up,
    hand,
    parse_card,
    parse_cards,
    pile,
    spell,
)
from arena.plugin.cassino import (
    Goal,
    aces,
    big_cassino,
    each,
    house_rule,
    last_capture,
    little_cassino,
    most_cards,
    most_spades,
    sweeps,
)
from arena.plugin.testing import check_game


class Veteran(Rules):
    """Bury a card in secret, then avoid the tricks."""

    id = "veteran"
    name = "Veteran"
    seatings = (Seating(2), Seating(3), Seating(4, teams=True))
    pack = [card for card in PACK if not card.is_picture]
    fewest_wins = True
    secret_moves = ("bury",)
    rules_version = 2

    hands = hand()
    trick = face_up(each="seat")
    stock = face_down()
    won = pile(each="side")
    burials = counter(0, shown=False)
    buried = counter("", each="seat", secret=True)

    def deal(self):
        self.stock = self.shuffle(self.pack)
        self.hands = [[self.stock.pop() for _ in range(3)] for _ in range(self.seats)]
        self.to_play, self.burials = 0, 0

    def moves(self):
        assert all(card is HIDDEN for card in self.stock)
        verb = "bury" if self.burials < self.seats else "play"
        return [f"{verb} {card}" for card in self.hands[self.to_play]]

    def play(self, move):
        seat, (card,) = self.to_play, move.cards
        assert (type(move), type(card), move.words, move.numbers) == (Move, Card, (move.verb,), ())
        self.hands[seat].remove(card)
        self.to_play = self.seat_after(seat)
        if move.verb == "bury":
            self.stock.insert(0, card)
            self.buried[seat] = spell([card])
            self.burials += 1
            return
        self.trick[seat].append(card)
        if all(self.trick):
            self.to_play = max(range(self.seats), key=lambda other: self.trick[other][0])
            self.announce("takes the trick.", self.to_play, highlight=True)
            side = self.side_of(self.to_play)
            self.won[side] += [cards.pop() for cards in self.trick]
            self.scores[side] += 1
        if not any(self.hands) and self.round == 1:
            self.next_round()
        elif not any(self.hands):
            self.end_game()

    def merit(self, move):
        assert (self.sides, self.is_over) == (2 if self.teams else self.seats, False)
        return -move.cards[0].rank

    def guess(self, chance):
        super().guess(chance)


AWARDS = [most_cards(3), most_spades(1), big_cassino(2), little_cassino(1), aces(1), sweeps(1)]
AWARDS += [last_capture(1), each("sevens", 1, [parse_card("7D"), *parse_cards("7H 7S")])]
FAMILY = GameFamily(
    Veteran,
    house_rule(
        "cassino",
        id="veteran-cassino",
        name="Veteran Cassino",
        description="Sevens count.",
        awards=AWARDS,
        goal=Goal(target=5),
        rules_version=2,
    ),
)


def check():
    """What its designer ran."""
    check_game("veteran", games=2)
