import json
import re
from collections import Counter
from dataclasses import replace
from typing import Any

import pytest

from arena.errors import InputError
from arena.games.cards import parse_cards, spell
from arena.match.record import Chooser, Log
from arena.match.replay import positions
from tests.support.games import FAMILIES, FEWER_TABLES, names_of
from tests.webui.replay.logs import REASON, at_random, dawdling, moments, played, preferring
from webui.replay.frames import replay_of
from webui.replay.templatetags.replay import replay_script


@pytest.fixture(scope="module", params=FEWER_TABLES, ids=names_of(FEWER_TABLES))
def log(request: pytest.FixtureRequest) -> Log:
    game, seating = request.param
    return played(game.id, seating.seats, teams=seating.teams, strategy=at_random)


def cards_on(table: dict[str, Any]) -> str:
    places = ("hand", "pile", "loose", "faceUp", "discards", "aside")
    texts = [cards for key, cards in table.items() if key.startswith(places)]
    for cluster in (*table.get("builds", ()), *table.get("capture", ())):
        texts += [*cluster["groups"], cluster.get("played", "")]
    return " ".join(texts)


def test_every_frame_holds_each_card_of_the_pack_once(log: Log) -> None:
    pack = Counter(FAMILIES[log.header.game.family].pack(log.header.game))
    for _, table in moments(replay_of(log, 1)):
        cards = Counter(parse_cards(cards_on(table)))
        assert cards <= pack
        assert cards.total() == pack.total() - table["stock"]


def test_every_step_has_one_frame_in_the_name_of_its_seat(log: Log) -> None:
    moves = [frame for frame in replay_of(log, 1)["frames"] if "kind" not in frame]
    assert [(frame["step"], frame["seat"]) for frame in moves] == [
        (number, step.seat) for number, step in enumerate(log.games[0].steps, start=1)
    ]
    assert all(f"{{{frame['seat']}}}" in frame["say"] for frame in moves)


def test_a_decision_is_shown_with_the_position_and_moves_that_the_bot_was_sent(log: Log) -> None:
    replay = replay_of(log, 1)
    asked = [(frame["decision"], table) for frame, table in moments(replay) if "decision" in frame]
    turns = zip(positions(log, 1), log.games[0].steps, strict=False)
    answered = [(state, step) for state, step in turns if step.chooser is Chooser.BOT]
    for (decision, table), (state, step) in zip(asked, answered, strict=True):
        view = state.view(step.seat)
        assert table[f"hand{decision['seat']}"] == spell(view.hand)
        legal = [replay["notations"][move] for move in decision["legal"]]
        assert legal == list(map(str, view.legal_moves().moves))
        assert replay["notations"][decision["chosen"]] == str(step.move)
        assert decision["ms"] == 12.5


def test_a_sentence_holds_only_placeholders_that_the_viewer_knows(log: Log) -> None:
    for frame in replay_of(log, 1)["frames"]:
        words = re.sub(r"\{([0-5]|[A2-9TJQK][CDHS](@[0-5])?)\}", "", frame["say"])
        assert not set(words) & set("{}%")


def test_a_replay_survives_json(log: Log) -> None:
    replay = replay_of(log, 1)
    assert json.loads(json.dumps(replay)) == replay


def test_the_winner_and_the_scores_are_the_logs_even_if_the_rules_now_disagree() -> None:
    log = played("cassino", 3)
    result = replace(log.header.results[0], scores=(1, 0, 40), places=(2, 3, 1))
    replay = replay_of(replace(log, header=replace(log.header, results=(result,))), 1)
    assert replay["outcome"]["winners"] == [log.header.names_by_seat(result)[2]]
    assert [row["score"] for row in replay["outcome"]["standings"]] == [40, 1, 0]
    assert replay["frames"][-1]["say"] == "{2} wins."


def test_sides_that_tie_all_win() -> None:
    outcome = replay_of(played("cassino", strategy=preferring("trail")), 1)["outcome"]
    assert outcome["headline"] == "Tied for first place"
    assert sorted(outcome["winners"]) == ["Heron", "Otter"]


def test_the_parts_of_a_cassino_score_add_up_to_it() -> None:
    for row in replay_of(played("cassino", 4, teams=True), 1)["outcome"]["standings"]:
        assert sum(int(cell["text"]) for cell in row["cells"] if "tone" in cell) == row["score"]


def test_lives_lost_and_won_back_add_up_to_the_crapaud_score() -> None:
    for row in replay_of(played("crapaud", 6), 1)["outcome"]["standings"]:
        changes = [int(cell["text"].replace("−", "-")) for cell in row["cells"] if "tone" in cell]
        assert 3 + sum(changes) == row["score"]


def test_the_guide_gives_the_aim_and_the_worth_of_each_award() -> None:
    guide = replay_of(played("cassino"), 1)["guide"]
    assert "The most points win" in guide["aim"]
    assert guide["terms"]["Points"].splitlines() == [
        *("Most cards: 3", "Most spades: 1"),
        *("Big cassino (10♦): 2", "Little cassino (2♠): 1", "Aces: 1 each"),
    ]


@pytest.mark.parametrize(
    ("game", "aim"), [("kasino-swedish", "race to 16"), ("krypkasino", "fewest penalties")]
)
def test_a_variants_guide_has_its_own_aim_and_no_word_that_it_does_not_use(
    game: str, aim: str
) -> None:
    guide = replay_of(played(game), 1)["guide"]
    assert aim in guide["aim"]
    assert "To build" not in guide["terms"]


def test_the_result_says_what_the_winner_scored_with_unless_it_was_a_forfeit() -> None:
    outcome = replay_of(played("cassino"), 1)["outcome"]
    assert sum(map(int, outcome["feats"].values())) == outcome["standings"][0]["score"]
    assert replay_of(played("cassino", forfeits={30: 0}), 1)["outcome"]["feats"] == {}


def test_a_bot_keeps_its_colour_when_the_seats_turn() -> None:
    log = played("cassino", games=2)
    assert [
        [(seat["name"], seat["entrant"]) for seat in replay_of(log, number)["seats"]]
        for number in (1, 2)
    ] == [[("Heron", 0), ("Otter", 1)], [("Otter", 1), ("Heron", 0)]]


def test_a_false_claim_is_told_with_the_totals_that_it_showed() -> None:
    shown = moments(replay_of(played("crapaud", strategy=at_random), 1))
    frame, table = next((f, t) for f, t in shown if t["role0"] == "mistaken")
    red, black = table["totals0"]
    assert frame["say"].endswith(f"A false “Coa Coa!”: {red} in red, {black} in black.")


def test_a_capture_lies_open_in_its_groups() -> None:
    frame = replay_of(played("cassino"), 1)["frames"][1]
    assert frame["say"] == "{0} takes {6S} + {2S} with {8C}."
    assert frame["changes"]["capture"] == [{"groups": ["6S 2S"], "seat": 0, "played": "8C"}]


def test_cassino_shows_the_empty_hands_before_each_deal_and_announces_the_last() -> None:
    shown = list(moments(replay_of(played("cassino"), 1)))
    deals = [i for i, (frame, _) in enumerate(shown) if "chapter" in frame]
    assert [shown[i][0]["chapter"] for i in deals] == [f"Deal {n}" for n in range(1, 7)]
    assert all(shown[i - 1][1]["hand0"] == shown[i - 1][1]["hand1"] == "" for i in deals[1:])
    assert ["last deal" in shown[i][0]["say"] for i in deals] == [False] * 5 + [True]


def test_crapaud_shows_the_toad_and_then_the_lost_life_before_the_next_deal() -> None:
    shown = list(moments(replay_of(played("crapaud"), 1)))
    claim = next(i for i, (frame, _) in enumerate(shown) if frame.get("highlight"))
    (toad, at_claim), (end, at_end), (deal, _) = shown[claim : claim + 3]
    assert "Coa Coa!" in toad["say"]
    assert (at_claim["totals0"], at_claim["role0"], at_claim["pot"]) == ([10, 10], "toad", 0)
    assert end["say"] == "Only {1} is no toad, and loses a life."
    assert (at_end["hand0"], at_end["lives1"], at_end["pot"]) == (at_claim["hand0"], [2, 1], 1)
    assert deal["chapter"] == "Round 2"


def test_a_card_from_the_stock_is_told_as_a_secret() -> None:
    frames = replay_of(played("crapaud", strategy=dawdling), 1)["frames"]
    assert re.fullmatch(r"\{0\} draws \{..@0\} from the stock…", frames[1]["say"])


def test_a_forfeit_between_two_ends_the_replay_with_its_reason() -> None:
    replay = replay_of(played("cassino", forfeits={3: 0}), 1)
    fault, result = replay["frames"][-2:]
    assert (fault["kind"], fault["step"], fault["reason"]) == ("fault", 3, f"It {REASON}.")
    assert "chosen" not in fault["decision"]
    assert result["say"] == "{1} wins by forfeit."
    assert [row["forfeited"] for row in replay["outcome"]["standings"]] == [False, True]


def test_a_side_that_forfeits_out_of_turn_was_asked_nothing() -> None:
    fault = replay_of(played("cassino", forfeits={1: 1}), 1)["frames"][1]
    assert (fault["kind"], fault["seat"], "decision" in fault) == ("fault", 1, False)


def test_the_moves_of_a_stand_in_are_marked() -> None:
    log = played("crapaud", 3, forfeits={4: 1})
    marked = [frame["step"] for frame in replay_of(log, 1)["frames"] if frame.get("standIn")]
    steps = enumerate(log.games[0].steps, start=1)
    assert marked == [number for number, step in steps if step.chooser is Chooser.STAND_IN]
    assert marked[0] == 4


@pytest.mark.parametrize("number", [0, 2])
def test_a_game_that_the_log_lacks_is_refused(number: int) -> None:
    with pytest.raises(InputError, match="choose from 1 to 1"):
        replay_of(played("cassino"), number)


def test_a_move_out_of_turn_is_refused() -> None:
    log = played("cassino")
    first, *rest = log.games[0].steps
    altered = replace(log.games[0], steps=(first._replace(seat=1), *rest))
    with pytest.raises(InputError, match="out of turn"):
        replay_of(replace(log, games=(altered,)), 1)


def test_a_game_of_thousands_of_steps_takes_under_300_bytes_a_step() -> None:
    log = played("crapaud", 6, strategy=dawdling, names=[letter * 60 for letter in "abcdef"])
    steps = len(log.games[0].steps)
    assert steps > 1500
    assert len(replay_script(replay_of(log, 1))) < 300 * steps
