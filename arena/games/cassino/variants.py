"""The games of the Cassino family, each written to read like its rules."""

from arena.games.cassino.dealing import four_each
from arena.games.cassino.scoring import aces, big_cassino, little_cassino, most_cards, most_spades
from arena.games.cassino.values import PICTURES_HAVE_NO_VALUE
from arena.games.cassino.variant import Variant
from arena.games.game import Seating

CASSINO = Variant(
    id="cassino",
    name="Cassino",
    seatings=(*map(Seating, range(2, 7)), Seating(4, teams=True)),
    values=PICTURES_HAVE_NO_VALUE,
    highest_build=10,
    dealing=four_each,
    awards=(most_cards(3), most_spades(1), big_cassino(2), little_cassino(1), aces(1)),
)

VARIANTS = {variant.id: variant for variant in (CASSINO,)}
