"""The games of the Cassino family, each written to read like its rules."""

from dataclasses import replace

from arena.games.cards import parse_card
from arena.games.cassino.dealing import four_each, four_each_after, long_hands
from arena.games.cassino.goal import Goal
from arena.games.cassino.scoring import (
    aces,
    big_cassino,
    each,
    early_sweeps,
    last_capture,
    little_cassino,
    most_cards,
    most_spades,
    one_each,
    one_each_if_two,
    sweeps,
    sweeps_less_the_best_rivals,
    sweeps_passed_on,
)
from arena.games.cassino.values import (
    ACES,
    ACES_HIGH_IN_HAND,
    BIG_CASSINO,
    FINNISH_VALUES,
    LITTLE_CASSINO,
    PICTURES,
    PICTURES_HAVE_NO_VALUE,
    ROYAL_VALUES,
    SPADES,
)
from arena.games.cassino.variant import (
    ANYONES,
    Building,
    Duties,
    Variant,
    When,
    Whose,
    kings_first,
)
from arena.games.game import Seating

_TWO_TEAMS = Seating(4, teams=True)
_TWO_TO_SIX = tuple(map(Seating, range(2, 7)))
_CASSINOS_AND_ACES = (big_cassino(2), little_cassino(1), aces(1))
_POINT_CARDS = ACES | {LITTLE_CASSINO, BIG_CASSINO}
_ACE_OF_SPADES = parse_card("AS")

CASSINO = Variant(
    id="cassino",
    name="Cassino",
    seatings=(*_TWO_TO_SIX, _TWO_TEAMS),
    dealing=four_each,
    values=PICTURES_HAVE_NO_VALUE,
    building=Building(highest=10),
    awards=(most_cards(3), most_spades(1), *_CASSINOS_AND_ACES),
    goal=Goal(),
)

_ANY_VARIANT = replace(
    CASSINO,
    seatings=(Seating(2), Seating(3), Seating(4), _TWO_TEAMS),
    last_capturer_clears_table=True,
)

CLASSIC = replace(
    _ANY_VARIANT,
    id="cassino-classic",
    name="Classic Cassino",
    building=Building(highest=10, may_raise=ANYONES, owner_may_not_trail=When.ALWAYS),
    awards=(*CASSINO.awards, sweeps(1)),
    goal=Goal(target=21),
)

ROYAL = replace(
    CLASSIC,
    id="cassino-royal",
    name="Royal Cassino",
    values=ROYAL_VALUES,
    building=Building(highest=14, may_raise=ANYONES - {Whose.OWN}, owner_may_not_trail=When.ALWAYS),
    duties=Duties(take_own_rank=True),
    awards=(*CASSINO.awards, sweeps_less_the_best_rivals(1)),
    goal=Goal(target=21, hurdles={18: most_cards(3), 20: most_spades(1), 19: big_cassino(2)}),
)

SWAZI = replace(
    _ANY_VARIANT,
    id="cassino-swazi",
    name="Swazi Cassino",
    seatings=(Seating(2), Seating(3), _TWO_TEAMS),
    dealing=long_hands({2: 12, 3: 16, 4: 12}),
    values=ROYAL_VALUES,
    table_steps=True,
    stacking=kings_first,
    building=Building(
        highest=14,
        may_join=ANYONES - {Whose.OPPONENTS},
        may_raise=frozenset({Whose.OPPONENTS}),
        one_of_each_value=True,
        # Only two players have more than one deal.
        one_for_each_owner=When.BEFORE_THE_LAST_DEAL,
        owner_may_not_trail=When.BEFORE_THE_LAST_DEAL,
    ),
    duties=Duties(take_completely=True),
    awards=(most_cards(2, ties=one_each), most_spades(2, ties=one_each), *_CASSINOS_AND_ACES),
)

SWEDISH = replace(
    _ANY_VARIANT,
    id="kasino-swedish",
    name="Swedish Kasino",
    values=ROYAL_VALUES,
    building=None,
    awards=(most_spades(2), most_cards(1), *_CASSINOS_AND_ACES, last_capture(1), sweeps(1)),
    goal=Goal(target=16, tie_break=most_spades(2)),
)

FINNISH = replace(
    _ANY_VARIANT,
    id="kasino-finnish",
    name="Finnish Kasino",
    values=FINNISH_VALUES,
    building=None,
    awards=(
        most_spades(2, ties=one_each_if_two),
        most_cards(1),
        *_CASSINOS_AND_ACES,
        early_sweeps(1, until=10),
    ),
    goal=Goal(target=16),
)

NORWEGIAN = replace(
    _ANY_VARIANT,
    id="kasino-norwegian",
    name="Norwegian Kasino",
    never_dealt_to_table=_POINT_CARDS,
    values=FINNISH_VALUES,
    building=Building(
        highest=16,
        may_raise=ANYONES - {Whose.OWN},
        never_with=_POINT_CARDS,
        one_for_each_owner=When.ALWAYS,
        owner_may_not_trail=When.ALWAYS,
    ),
    awards=(most_cards(1), most_spades(1), *_CASSINOS_AND_ACES, last_capture(1), sweeps(1)),
    goal=SWEDISH.goal,
)

KRYPKASINO = replace(
    _ANY_VARIANT,
    id="krypkasino",
    name="Krypkasino",
    seatings=_TWO_TO_SIX,
    packs=2,
    dealing=four_each_after({2: (6, 4), 3: (5, 5), 4: (5, 4), 5: (4, 4), 6: (4, 8)}),
    set_aside_after_each_deal=PICTURES,
    values=ACES_HIGH_IN_HAND,
    building=None,
    duties=Duties(take_when_able=True, take_completely=True, sweep_when_able=True),
    awards=(
        big_cassino(3),
        little_cassino(2),
        each("ace of spades", 2, [_ACE_OF_SPADES]),
        each("other aces", 1, ACES - {_ACE_OF_SPADES}),
        each("other spades", 1, SPADES - {_ACE_OF_SPADES, LITTLE_CASSINO}),
        sweeps_passed_on(5),
    ),
    goal=Goal(fewest_wins=True),
)

VARIANTS = {
    variant.id: variant
    for variant in (CASSINO, CLASSIC, ROYAL, SWAZI, SWEDISH, FINNISH, NORWEGIAN, KRYPKASINO)
}
