"""Fields that we pack, beside the library's reading of them."""

import pytest

from arena.games.cards import PACK
from arena.v1 import cassino_pb2
from arena.wire.codec.packing import bytes_field, groups_field, number_field, signed


@pytest.mark.parametrize("number", [0, 1, 63, 64, 127, 128, 1024, 16_383, 16_384, 2**31 - 1])
def test_numbers_of_every_length_arrive(number):
    packed = number_field(11)[number] + number_field(12)[None] + number_field(16)[number]
    packed += bytes_field(9)(signed((number, -number)))
    assert cassino_pb2.CassinoView.FromString(packed) == cassino_pb2.CassinoView(
        last_capturer=number, must_take=number, totals=[number, -number]
    )


def test_groups_of_every_size_arrive():
    piles = [(PACK * 3)[:size] for size in range(156)]
    view = cassino_pb2.CassinoView.FromString(groups_field(4)(piles))
    assert [tuple(pile.cards) for pile in view.piles] == piles
