"""The passages that several games of the Cassino family have in common."""

from django.utils.translation import gettext_lazy as _

from webui.guide.rulebook import Example, Section, rule, ruling

FOUR_EACH = rule(
    "Each player gets four cards, and four lie face up on the table. When the "
    "hands are empty, four more each are dealt, and none to the table. The last "
    "deal is announced."
)
PARTNERS = rule("Four may play as two teams. Partners sit opposite each other and share a pile.")
FIRST_LEAD = ruling(
    "The first seat leads. In a game of several rounds, the lead moves on one seat each round."
)
DEAL = Section(_("The deal"), [FOUR_EACH, PARTNERS, FIRST_LEAD])

TRAILING = rule("In your turn you play one card. To trail it is to leave it on the table.")
TAKING = rule(
    "To take with it is to capture groups of its value. A group is one loose "
    "card, or several that add up. No card counts twice."
)
FREE_CHOICE = rule(
    "Unless a rule below says otherwise, you never have to take, nor to take all that you could."
)
SUMS = Example(
    _("A seven takes a seven, and two cards that make seven."),
    table="7D 4H 3S 9C",
    hand="7C 9D",
    move="take 7C: 7D, 4H+3S",
)
TURN = Section(
    _("Your turn"),
    [TRAILING, TAKING, FREE_CHOICE],
    (
        SUMS,
        Example(
            _("The three cannot count in both groups."),
            table="4H 4C 3S",
            hand="7C 9D",
            move="take 7C: 4H+3S, 4C+3S",
            holds=False,
        ),
    ),
)

PLAIN_VALUES = Section(
    _("What the cards are worth"),
    [
        rule(
            "An ace is 1. Jacks, queens and kings have no value, and never go into a sum "
            "or a build. A picture takes one picture of its own rank."
        ),
    ],
    (
        Example(_("A jack takes a jack."), table="JH JS 6C", hand="JC 5D", move="take JC: JH"),
        Example(
            _("But never two at once."),
            table="JH JS 6C",
            hand="JC 5D",
            move="take JC: JH, JS",
            holds=False,
        ),
    ),
)

NUMBERED_PICTURES = rule(
    "A jack is 11, a queen 12 and a king 13, and they are played like any other card."
)
ROYAL_VALUES = Section(
    _("What the cards are worth"),
    [
        NUMBERED_PICTURES,
        rule(
            "An ace takes as 1 or as 14, but not as both at once. Within a sum it is 1; "
            "as a group by itself it may be 14."
        ),
    ],
    (
        Example(
            _("A king takes nine and four."), table="9D 4C 7H", hand="KS 5D", move="take KS: 9D+4C"
        ),
        Example(
            _("As 14, an ace takes a queen and a two, and another ace."),
            table="QH 2D AS",
            hand="AC 5D",
            move="take AC: QH+2D, AS",
        ),
    ),
)

BUILDING = rule(
    "To build, stack your card with loose cards, in one or more groups of the "
    "same value. You must hold another card that can take that value."
)
TAKEN_WHOLE = rule(
    "Anybody may take a build, with a card of its value. It goes whole, and is never part of a sum."
)
GUARD = rule(
    "As long as you own a build, you must keep a guard: a card that can take it. "
    "One card guards all your builds of its value."
)
JOINING = ruling(
    "A build of one group is single, and one of several is multiple. You may play "
    "more groups of its value onto a build."
)
OWNER = ruling(
    "A build belongs to whoever last added to it. Two builds never merge, and you "
    "cannot build for a card that your partner holds."
)
BUILD_RULES = [BUILDING, TAKEN_WHOLE, GUARD, JOINING, OWNER]
BUILD_EXAMPLES = (
    Example(
        _("Four on five makes nine, and the nine is there to take it."),
        table="5D 8C",
        hand="4H 9C",
        move="build 9 with 4H: 4H+5D",
    ),
    Example(
        _("Without a nine in hand, there is no building nine."),
        table="5D 8C",
        hand="4H 7C",
        move="build 9 with 4H: 4H+5D",
        holds=False,
    ),
    Example(
        _("A build of six and a three do not make nine."),
        table="[6:4D+2H] 3S",
        hand="9C 8H",
        move="take 9C: 3S, [6:4D+2H]",
        holds=False,
    ),
)

RAISE = rule(
    "Your card alone can raise a single build, by its own value, to a value that "
    "you hold. The build becomes yours. A multiple build keeps its value."
)
RAISE_AND_ADD = ruling(
    "Loose groups of the new value may be added in the same move, but never another build."
)
OWNER_MAY_NOT_TRAIL = rule("While you own a build, you may not trail.")
RAISED = Example(
    _("A three raises an opponent’s six to nine."),
    table="[6:4D+2H] 8C",
    hand="3C 9H",
    move="build 9 with 3C: 3C+[6:4D+2H]",
)
NO_TRAILING = Example(
    _("The build is yours, so you must take or build."),
    table="[6*:4D+2H] 8C",
    hand="6C 9H",
    move="trail 9H",
    holds=False,
)
NO_BUILDS = rule("There are no builds in this game.")
TURN_WITHOUT_BUILDS = Section(TURN.title, [*TURN.rules, NO_BUILDS], TURN.examples)

POINT_CARDS = rule(
    "{TD}, the big cassino, scores 2. {2S}, the little cassino, scores 1, and so does each ace."
)
MAJORITIES = rule("The most cards score 3, and the most spades 1. A tie for either scores nothing.")
LEFTOVERS = rule(
    "When the cards run out, the side that captured last gets what is left on the table."
)
SWEEP = rule(
    "A sweep is a capture that empties the table. Getting what is left at the end is not one."
)
ROUNDS = ruling(
    "Points are counted at the end of each round. If the lead is tied at the "
    "target or beyond, play goes on, for 30 rounds at most."
)
ONE_ROUND = ruling("One round is the whole game.")
