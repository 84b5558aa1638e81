import pytest

from arena.games import GAMES
from arena.games.cards import parse_cards
from arena.games.cassino.judging import judge
from arena.games.cassino.puzzle import parse_position
from arena.games.crapaud.toad import is_toad
from arena.games.errors import IllegalMoveError
from webui.guide.books import RULEBOOKS


def examples_of(game_id):
    return [example for section in RULEBOOKS[game_id].sections for example in section.examples]


def holds(game, example):
    if not example.move:
        return is_toad(parse_cards(example.hand))
    position = parse_position(
        game.variant, table=example.table, hand=example.hand, tops=example.tops
    )
    try:
        judge(position, game.parse_move(example.move))
    except IllegalMoveError:
        return False
    return True


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_referee_agrees_with_every_example(game):
    examples = examples_of(game.id)
    assert {example.holds for example in examples} == {True, False}
    assert [example for example in examples if holds(game, example) != example.holds] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_has_a_page_with_its_examples_and_our_rulings(client, db, game):
    text = client.get(f"/games/{game.id}/").text
    assert f"<h1>{game.name}</h1>" in text
    assert text.count('<figure class="example">') == len(examples_of(game.id))
    assert text.count("our ruling") > 1


def test_the_guide_fills_in_this_site_and_a_ladder_that_the_visitor_may_enter(
    room, client, settings
):
    settings.SITE_URL = "https://arena.example.org"
    room.league(name="Secret", access="private")
    room.league(name="Pond", game="crapaud", players=3)
    text = client.get("/write-a-bot/").text
    assert "arena play crapaud heron/bot.py greedy greedy" in text
    assert "arena bot submit heron/bot.py --site https://arena.example.org --league pond" in text
