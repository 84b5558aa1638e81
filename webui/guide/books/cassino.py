"""Cassino, and the variants that are named after it."""

from django.utils.translation import gettext_lazy as _

from webui.guide.books import shared
from webui.guide.rulebook import Example, Rulebook, Section, rule, ruling

_UP_TO_TEN = rule("A build is worth 10 at most.")
_UP_TO_FOURTEEN = ruling("A build is worth 14 at most. One ace cannot guard both a 1 and a 14.")

CASSINO = Rulebook(
    _("Cassino"),
    _("Fish cards off the table by matching them and adding them up, and build traps for later."),
    "TD 2S AH",
    [
        Section(
            shared.DEAL.title,
            [
                *shared.DEAL.rules,
                ruling(
                    "With five players the last eight cards go out one by one, and an empty hand "
                    "misses its turn."
                ),
            ],
        ),
        shared.TURN,
        shared.PLAIN_VALUES,
        Section(
            _("Builds"),
            [
                *shared.BUILD_RULES,
                rule("A build is worth 10 at most, and its value never changes."),
                ruling("An owner may trail, as long as the guard stays in hand."),
            ],
            (
                *shared.BUILD_EXAMPLES,
                Example(
                    _("The six guards your build, so it cannot be thrown away."),
                    table="[6*:4D+2H] 8C",
                    hand="6C KH",
                    move="trail 6C",
                    holds=False,
                ),
            ),
        ),
        Section(
            _("The score"),
            [
                shared.MAJORITIES,
                shared.POINT_CARDS,
                rule(
                    "Cards left on the table score for nobody, and emptying the table earns "
                    "nothing."
                ),
                shared.ONE_ROUND,
            ],
        ),
    ],
)

CLASSIC = Rulebook(
    _("Classic Cassino"),
    _("The Anglo-American game: raise your opponent’s builds, sweep the table, and race to 21."),
    "3C 6D 9H",
    [
        shared.DEAL,
        shared.TURN,
        shared.PLAIN_VALUES,
        Section(_("Builds"), [*shared.BUILD_RULES, _UP_TO_TEN], shared.BUILD_EXAMPLES),
        Section(
            _("Raising"),
            [shared.RAISE, shared.RAISE_AND_ADD, shared.OWNER_MAY_NOT_TRAIL],
            (
                shared.RAISED,
                Example(
                    _("A multiple build cannot be raised."),
                    table="[6:4D+2H,6S]",
                    hand="3C 9H",
                    move="build 9 with 3C: 3C+[6:4D+2H,6S]",
                    holds=False,
                ),
                shared.NO_TRAILING,
            ),
        ),
        Section(
            _("The score"),
            [
                shared.MAJORITIES,
                shared.POINT_CARDS,
                shared.LEFTOVERS,
                shared.SWEEP,
                ruling("Each sweep scores 1."),
                rule("The game is played to 21."),
                shared.ROUNDS,
            ],
        ),
    ],
)

ROYAL = Rulebook(
    _("Royal Cassino"),
    _(
        "As in the Dominican Republic: pictures have numbers, and the last three "
        "points are the hardest."
    ),
    "JH QS KD",
    [
        shared.DEAL,
        shared.TURN,
        shared.ROYAL_VALUES,
        Section(
            _("Matching ranks"),
            [
                rule(
                    "You may not trail a card while one of its rank lies loose. You may build "
                    "with it, or take."
                ),
                ruling("If it takes, it takes every loose card of its rank, alone or within sums."),
            ],
            (
                Example(
                    _("A six is on the table, so the six cannot trail."),
                    table="6D KS",
                    hand="6C 9H",
                    move="trail 6C",
                    holds=False,
                ),
            ),
        ),
        Section(_("Builds"), [*shared.BUILD_RULES, _UP_TO_FOURTEEN], shared.BUILD_EXAMPLES),
        Section(
            _("Raising"),
            [
                shared.RAISE,
                shared.RAISE_AND_ADD,
                ruling("You may raise your partner’s build, but not your own. An ace raises by 1."),
                shared.OWNER_MAY_NOT_TRAIL,
            ],
            (shared.RAISED, shared.NO_TRAILING),
        ),
        Section(
            _("The score"),
            [
                shared.MAJORITIES,
                shared.POINT_CARDS,
                shared.LEFTOVERS,
                shared.SWEEP,
                ruling(
                    "Sweeps cancel out. Only the side with the most scores for them: 1 for each "
                    "that it has over the next best."
                ),
                rule("The game is played to 21."),
                shared.ROUNDS,
                rule(
                    "A side that starts a round on 18, 19 or 20 scores nothing in it. It wins "
                    "outright if it takes the most cards (on 18), {TD} (on 19) or the most spades "
                    "(on 20)."
                ),
                ruling("If several sides do so, cards beat spades, and spades beat {TD}."),
            ],
        ),
    ],
)

SWAZI = Rulebook(
    _("Swazi Cassino"),
    _(
        "From southern Africa: long hands, long turns, and a pile that your opponents "
        "can steal from."
    ),
    "8C 5D 3H",
    [
        Section(
            _("The deal"),
            [
                rule(
                    "Four cards go face up. Three players get 16 cards each, and four, who play "
                    "as teams, get 12. Two players get 12, and later 12 more."
                ),
                rule("Each side keeps its captures in one pile, face up."),
                ruling(
                    "A capture goes on the pile from kings down to aces, equal ranks in the order "
                    "clubs, diamonds, hearts, spades, with the card that took it on top."
                ),
            ],
        ),
        Section(
            _("Your turn"),
            [
                shared.TRAILING,
                shared.TAKING,
                rule(
                    "You need not take. If you do, you must take the build of that value, and "
                    "leave no group of it behind."
                ),
            ],
            (
                shared.SUMS,
                Example(
                    _("Four and three would be left behind."),
                    table="7D 4H 3S 9C",
                    hand="7C 9D",
                    move="take 7C: 7D",
                    holds=False,
                ),
            ),
        ),
        shared.ROYAL_VALUES,
        Section(
            _("Builds"),
            [
                shared.BUILDING,
                shared.TAKEN_WHOLE,
                shared.GUARD,
                _UP_TO_FOURTEEN,
                rule(
                    "There is one build of each value at most. Your card may add to your own "
                    "side’s build, or raise an opponent’s single build, which becomes yours."
                ),
                ruling(
                    "An owner may trail, except in the first of two players’ deals. In that deal, "
                    "each may also own only one build."
                ),
            ],
            (shared.BUILD_EXAMPLES[0], shared.RAISED),
        ),
        Section(
            _("Table steps"),
            [
                rule(
                    "Before and after your hand card, you may make any number of table steps. "
                    "Then you end your turn."
                ),
                rule(
                    "A step stacks loose cards into a build, or adds one group to a loose card or "
                    "to your side’s build. The build becomes yours, so you need a guard."
                ),
                rule(
                    "A group that is added may use the top card of each opponent’s pile. The card "
                    "beneath can serve in your next step. Nothing is taken straight from a pile."
                ),
                rule(
                    "Before your hand card, you may add to one build of an opponent. Your hand "
                    "card must then take it."
                ),
                ruling(
                    "That build does not become yours, and the card that takes it cannot be one "
                    "that you need as a guard."
                ),
            ],
            (
                Example(
                    _("The three is stolen from the pile, to make a second eight."),
                    table="8C 5D",
                    hand="8S QH",
                    move="build 8: 8C, 5D+3H",
                    tops="3H",
                ),
                Example(
                    _("A pile’s top card cannot simply be captured."),
                    table="5D KC",
                    hand="8S QH",
                    move="take 8S: 5D+3H",
                    tops="3H",
                    holds=False,
                ),
            ),
        ),
        Section(
            _("The score"),
            [
                rule(
                    "The most cards score 2, and so do the most spades. In a tie, each tied side "
                    "scores 1."
                ),
                shared.POINT_CARDS,
                shared.LEFTOVERS,
                rule("One round is the whole game, and sweeps earn nothing."),
            ],
        ),
    ],
)
