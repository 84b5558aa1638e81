"""The words in which Cassino refuses a move."""

from arena.messages import Phrase

# The turn.
ONE_CARD = Phrase("cassino-one-card", "a turn of %(game)s is one card from the hand")
EARLY_END = Phrase("cassino-early-end", "the turn cannot end before a card is played from the hand")
NEEDS_HAND_CARD = Phrase(
    "cassino-needs-hand-card", "only a card from the hand can trail, take or raise"
)
END_WITH_CARD = Phrase("cassino-end-with-card", "ending the turn plays no card")
END_WITH_TABLE = Phrase("cassino-end-with-table", "ending the turn touches no other card")
TRAIL_WITH_TABLE = Phrase("cassino-trail-with-table", "trailing %(card)s touches no other card")
CARD_PLAYED = Phrase(
    "cassino-card-played", "this turn's hand card is played: make a table step, or end turn"
)
NEEDLESS_VALUE = Phrase(
    "cassino-needless-value", "a %(verb)s announces no value: only a build does"
)

# Where the cards are.
NOT_IN_HAND = Phrase("cassino-not-in-hand", "%(card)s is not in the hand, which is %(hand)s")
NOT_ON_TABLE = Phrase("cassino-not-on-table", "%(card)s is not on the table")
USED_TWICE = Phrase("cassino-used-twice", "%(card)s is used twice: no card counts in two groups")
IN_A_BUILD = Phrase(
    "cassino-in-a-build", "%(card)s is in a build, which goes whole and joins no sum"
)
ON_A_PILE = Phrase(
    "cassino-on-a-pile",
    "%(card)s is on a pile: it can only be added to a build, or to a loose card",
)
NOT_PILE_TOP = Phrase("cassino-not-pile-top", "%(card)s is not the top card of an opponent's pile")
NO_SUCH_BUILD = Phrase("cassino-no-such-build", "%(build)s is not on the table, or is named twice")

# Groups.
EMPTY_GROUP = Phrase("cassino-empty-group", "a group is empty: each needs at least one card")
PICTURE_IN_GROUP = Phrase("cassino-picture-in-group", "%(card)s is a picture, and has no value")
WRONG_SUM = Phrase("cassino-wrong-sum", "that group sums to %(total)s")
MISFIT_GROUP = Phrase("cassino-misfit-group", "%(group)s: %(reason)s")
MISFIT_BUILD = Phrase("cassino-misfit-build", "%(build)s: that build is worth %(value)s")

# Taking.
TAKES_NOTHING = Phrase(
    "cassino-takes-nothing", "%(card)s takes nothing: name what it takes, or trail it"
)
PICTURE_TAKES_ONE = Phrase(
    "cassino-picture-takes-one", "%(card)s takes exactly one picture of its own rank"
)
CANNOT_TAKE = Phrase("cassino-cannot-take", "%(card)s cannot take %(misfit)s")
CANNOT_TAKE_AS = Phrase("cassino-cannot-take-as", "as %(value)s, %(card)s cannot take %(misfit)s")
NEITHER_WAY = Phrase("cassino-neither-way", "%(first)s; %(second)s")

# Duties.
MUST_SWEEP = Phrase("cassino-must-sweep", 'a player who can sweep must sweep, as with "%(move)s"')
MUST_TAKE_FED = Phrase(
    "cassino-must-take-fed", "you added to %(build)s, so your hand card must take it"
)
TRAIL_BESIDE_RANK = Phrase(
    "cassino-trail-beside-rank",
    "%(card)s may not trail while %(mate)s, of its own rank, lies loose",
)
TRAIL_WHEN_ABLE = Phrase(
    "cassino-trail-when-able", "%(card)s can take %(group)s, so it may not trail"
)
TRAIL_AS_OWNER = Phrase("cassino-trail-as-owner", "you own %(build)s, so you may not trail")
LEAVES_RANK = Phrase(
    "cassino-leaves-rank",
    "%(card)s must also take %(mate)s, as it must every loose card of its rank",
)
LEAVES_BUILD = Phrase(
    "cassino-leaves-build", "%(card)s must also take %(build)s, which has its value"
)
LEAVES_GROUP = Phrase(
    "cassino-leaves-group", "%(card)s must also take %(group)s: a take leaves no further group"
)

# Building.
NO_BUILDS = Phrase("cassino-no-builds", "there are no builds in %(game)s: take, or trail")
BUILD_RANGE = Phrase("cassino-build-range", "a build is worth 1 to %(highest)s, not %(value)s")
BUILDS_MERGE = Phrase("cassino-builds-merge", "builds never merge: join one at most")
CARD_IN_NO_GROUP = Phrase(
    "cassino-card-in-no-group", "%(card)s is played, so it must be in one of the groups"
)
LONE_HAND_CARD = Phrase(
    "cassino-lone-hand-card", "%(card)s alone is no build: add cards from the table"
)
LONE_TABLE_CARD = Phrase("cassino-lone-table-card", "%(card)s alone is no build: add a group to it")
CANNOT_HOLD = Phrase("cassino-cannot-hold", "a build of %(value)s cannot hold %(misfit)s")
NEVER_BUILDS = Phrase(
    "cassino-never-builds", "%(card)s may take or trail, but never builds from the hand"
)
VALUE_STANDS = Phrase("cassino-value-stands", "%(build)s stands: a value has one build at most")
SECOND_BUILD = Phrase("cassino-second-build", "you own %(build)s, and may not own a second build")
OWN_BUILD = Phrase("cassino-own-build", "your own build")
PARTNERS_BUILD = Phrase("cassino-partners-build", "your partner's build")
OPPONENTS_BUILD = Phrase("cassino-opponents-build", "an opponent's build")
MAY_NOT_JOIN = Phrase(
    "cassino-may-not-join", "%(build)s is %(whose)s, which a hand card may not join"
)

# Raising.
PICTURE_RAISES = Phrase(
    "cassino-picture-raises", "%(card)s raises nothing: it is a picture, and has no value"
)
WRONG_RAISE = Phrase(
    "cassino-wrong-raise", "%(card)s raises a build of %(old)s to %(total)s, not %(value)s"
)
NO_RAISING = Phrase(
    "cassino-no-raising", "%(build)s keeps its value: there is no raising in %(game)s"
)
RAISES_MULTIPLE = Phrase(
    "cassino-raises-multiple", "%(build)s is a multiple build, which never changes its value"
)
MAY_NOT_RAISE = Phrase("cassino-may-not-raise", "%(build)s is %(whose)s, which you may not raise")

# Guards.
NO_GUARD = Phrase("cassino-no-guard", "building %(value)s needs a card of that value kept in hand")
LAST_GUARD = Phrase(
    "cassino-last-guard", "%(card)s is the last guard of %(build)s, so it must take it"
)
SHARED_GUARD = Phrase(
    "cassino-shared-guard",
    "building %(value)s needs a card of its own: one card cannot guard two values",
)

# Table steps.
STEP_ADDS_ONE = Phrase("cassino-step-adds-one", "a table step adds exactly one group to a build")
STEP_SHAPE = Phrase(
    "cassino-step-shape",
    "a table step makes a single build of loose cards, or adds one group to a loose card or to "
    "a build",
)
FEEDS_LATE = Phrase(
    "cassino-feeds-late",
    "%(build)s is an opponent's build: you may add to it only before your hand card",
)
FEEDS_TWO = Phrase(
    "cassino-feeds-two", "you have added to another opponent's build: one in a turn is the limit"
)
FEEDS_UNGUARDED = Phrase(
    "cassino-feeds-unguarded",
    "adding to %(build)s needs a card to take it with, besides your own builds' guards",
)
