"""The Nordic games of the Cassino family."""

from django.utils.translation import gettext_lazy as _

from webui.guide.books import shared
from webui.guide.rulebook import Example, Rulebook, Section, rule, ruling

_HIGH_IN_HAND = Section(
    _("What the cards are worth"),
    [
        shared.NUMBERED_PICTURES,
        rule(
            "In your hand, an ace is 14, {2S} is 15 and {TD} is 16. On the table they are "
            "1, 2 and 10."
        ),
    ],
    (
        Example(
            _("From the hand, the big cassino is worth sixteen."),
            table="KC 3H 7S",
            hand="TD 5C",
            move="take TD: KC+3H",
        ),
        Example(
            _("Fourteen in the hand, but one on the table."),
            table="AH 7S",
            hand="AC 5C",
            move="take AC: AH",
            holds=False,
        ),
    ),
)
_LAST_CAPTURE = rule("The last capture of a round scores 1, and so does each sweep.")
_TO_SIXTEEN = rule("The game is played to 16.")
_SPADES_BREAK_TIES = rule(
    "Of sides tied for the lead on 16 or more, the one with more spades in that round wins."
)

SWEDISH = Rulebook(
    _("Swedish Kasino"),
    _("No builds, only sums: the quickest of the family to learn."),
    "9D 4C KS",
    [
        shared.DEAL,
        shared.TURN_WITHOUT_BUILDS,
        shared.ROYAL_VALUES,
        Section(
            _("The score"),
            [
                rule(
                    "The most spades score 2, and the most cards 1. A tie for either scores "
                    "nothing."
                ),
                shared.POINT_CARDS,
                shared.LEFTOVERS,
                shared.SWEEP,
                _LAST_CAPTURE,
                _TO_SIXTEEN,
                _SPADES_BREAK_TIES,
                shared.ROUNDS,
            ],
        ),
    ],
)

FINNISH = Rulebook(
    _("Finnish Kasino"),
    _("The cards that score are worth more in your hand than on the table."),
    "AC 2S TD",
    [
        shared.DEAL,
        shared.TURN_WITHOUT_BUILDS,
        _HIGH_IN_HAND,
        Section(
            _("The score"),
            [
                rule(
                    "The most spades score 2, or 1 each if exactly two sides tie. The most cards "
                    "score 1."
                ),
                shared.POINT_CARDS,
                shared.LEFTOVERS,
                shared.SWEEP,
                rule(
                    "Each sweep scores 1, except in the last deal, or in a round that any side "
                    "starts on 10 or more. While every side has a sweep that counts, each loses "
                    "one."
                ),
                _TO_SIXTEEN,
                shared.ROUNDS,
            ],
        ),
    ],
)

NORWEGIAN = Rulebook(
    _("Norwegian Kasino"),
    _("High cards in the hand, and builds that climb all the way to sixteen."),
    "9C 7D TD",
    [
        Section(
            shared.DEAL.title,
            [
                *shared.DEAL.rules,
                rule(
                    "An ace, {2S} or {TD} that is dealt to the table is shuffled back and replaced."
                ),
            ],
        ),
        shared.TURN,
        _HIGH_IN_HAND,
        Section(
            _("Builds"),
            [
                *shared.BUILD_RULES,
                rule("A build is worth 16 at most. A guard counts what it is worth in the hand."),
                ruling("An ace, {2S} or {TD} from your hand may take or trail, but never build."),
            ],
            (
                Example(
                    _("The big cassino guards a build of sixteen."),
                    table="7D 4H",
                    hand="9C TD",
                    move="build 16 with 9C: 9C+7D",
                ),
                Example(
                    _("An ace from the hand builds nothing."),
                    table="7D 4H",
                    hand="AC 8H",
                    move="build 8 with AC: AC+7D",
                    holds=False,
                ),
            ),
        ),
        Section(
            _("Raising"),
            [
                shared.RAISE,
                shared.RAISE_AND_ADD,
                shared.OWNER_MAY_NOT_TRAIL,
                ruling("You may own only one build, and you may not raise it."),
            ],
            (shared.RAISED, shared.NO_TRAILING),
        ),
        Section(
            _("The score"),
            [
                rule(
                    "The most cards score 1, and so do the most spades. A tie for either scores "
                    "nothing."
                ),
                shared.POINT_CARDS,
                shared.LEFTOVERS,
                shared.SWEEP,
                _LAST_CAPTURE,
                ruling("Sweeps never cancel out."),
                _TO_SIXTEEN,
                _SPADES_BREAK_TIES,
                shared.ROUNDS,
            ],
        ),
    ],
)

KRYPKASINO = Rulebook(
    _("Krypkasino"),
    _("Cassino upside down, with two packs: you must take, and every point is a penalty."),
    "AS QH QH",
    [
        Section(
            _("The deal"),
            [
                rule(
                    "Two packs are shuffled together. Two players get six cards each, with four "
                    "on the table. Three get five each, with five on the table."
                ),
                ruling(
                    "Four players get five each, and five get four each, with four on the table. "
                    "Six get four each, with eight on the table. There are no teams."
                ),
                rule(
                    "Later deals are of four cards each. Whenever the hands are empty, the "
                    "pictures on the table are set aside."
                ),
            ],
        ),
        Section(
            _("Your turn"),
            [
                shared.TRAILING,
                shared.TAKING,
                shared.NO_BUILDS,
                shared.NUMBERED_PICTURES,
                rule("An ace is 14 in your hand and 1 on the table."),
            ],
            (shared.SUMS,),
        ),
        Section(
            _("What you must do"),
            [
                rule(
                    "A card that can take must take, and leave no group of its value behind. You "
                    "choose the groups, and need not take the most."
                ),
                rule("If any card of yours can empty the table, you must play it and do so."),
            ],
            (
                Example(
                    _("The queen can empty the table, so it has to."),
                    table="9C 3D 7H 5S",
                    hand="QH 2C",
                    move="take QH: 9C+3D, 7H+5S",
                ),
                Example(
                    _("Trailing the two is no way out."),
                    table="9C 3D 7H 5S",
                    hand="QH 2C",
                    move="trail 2C",
                    holds=False,
                ),
                Example(
                    _("The eight would have to take, but the king may trail."),
                    table="8D 9S",
                    hand="8C KH",
                    move="trail KH",
                ),
            ),
        ),
        Section(
            _("The score"),
            [
                rule(
                    "The fewest points win. {TD} costs 3, {2S} and {AS} cost 2, and every other "
                    "ace or spade costs 1."
                ),
                rule(
                    "The last player to capture gets what is left on the table, and the pictures "
                    "that were set aside."
                ),
                shared.SWEEP,
                rule(
                    "A sweep costs 5, and takes 5 off the score of whoever played just before. "
                    "Both are doubled if a lone card is swept by its twin."
                ),
                ruling("A sweep with the first card of the game rewards nobody."),
                shared.ONE_ROUND,
            ],
        ),
    ],
)
