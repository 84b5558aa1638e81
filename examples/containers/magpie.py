"""Plays the move that names the most cards."""


def decide(decision):
    return max(decision.moves, key=lambda move: len(str(move)))
