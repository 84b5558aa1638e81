"""A bot for every game of Card Arena. It looks one move ahead."""

from arena.sdk import CassinoMove, CassinoView, CrapaudMove, CrapaudView, Decision

NAME = "my-bot"


def decide(decision: Decision) -> CassinoMove | CrapaudMove | str:
    """Return one of `decision.moves`. Try `print(decision)` to see what you know."""
    view, moves = decision.view, decision.moves
    if isinstance(view, CrapaudView):
        return max(moves, key=lambda move: crapaud_merit(view, move))
    if isinstance(view, CassinoView):
        return max(moves, key=lambda move: cassino_merit(view, move))
    # A plug-in's game: the move that names most cards.
    return max(moves, key=lambda move: len(move.cards))


def cassino_merit(view: CassinoView, move: CassinoMove) -> int:
    """Take as many cards as possible."""
    return len(move.table_cards) if move.verb == "take" else 0


def crapaud_merit(view: CrapaudView, move: CrapaudMove) -> int:
    """Get near to a toad, which is ten in red and ten in black, and claim only the truth."""
    hand = [card for card in view.hand if card != move.card]
    if move.verb == "take" and move.card:
        hand.append(move.card)
    red = sum(2 if card.is_picture else card.rank for card in hand if card.is_red)
    black = sum(2 if card.is_picture else card.rank for card in hand if not card.is_red)
    distance = abs(red - 10) + abs(black - 10)
    if move.claim:
        return 1 if distance == 0 else -1000
    return -distance
