"""Captures whenever it can."""


def decide(decision):
    captures = [move for move in decision.moves if str(move).startswith("take")]
    return (captures or decision.moves)[0]
