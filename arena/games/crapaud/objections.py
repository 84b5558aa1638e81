"""The words in which Crapaud refuses a move."""

from arena.messages import Phrase

NOT_ALLOWED = Phrase("crapaud-not-allowed", '"%(move)s" is not allowed: %(reason)s')
TAKE_FIRST = Phrase("crapaud-take-first", 'a turn begins with a take, or with "take nothing"')
ALREADY_TAKEN = Phrase("crapaud-already-taken", "the take is made, so now discard or keep")
NEEDS_CARD = Phrase("crapaud-needs-card", "it must name a card")
NEEDLESS_CARD = Phrase("crapaud-needless-card", "it cannot name a card")
EARLY_CLAIM = Phrase("crapaud-early-claim", "a claim goes with the discard, not with the take")
NOT_FACE_UP = Phrase("crapaud-not-face-up", "the face-up cards are %(cards)s")
NONE_FACE_UP = Phrase("crapaud-none-face-up", "the face-up cards are all gone")
NO_STOCK = Phrase("crapaud-no-stock", "the stock is empty, with no discards to refill it")
NO_DISCARD = Phrase("crapaud-no-discard", "there is no discard")
NOT_IN_HAND = Phrase("crapaud-not-in-hand", "the hand is %(cards)s")
EMPTY_HAND = Phrase("crapaud-empty-hand", "the hand is empty")
