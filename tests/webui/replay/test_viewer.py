import re
from collections.abc import Callable

import pytest
from playwright.sync_api import Locator, Page, expect

from arena.games.cassino import variant_of
from arena.games.crapaud.view import View
from arena.match.record import Log
from arena.match.replay import positions
from tests.webui.replay.logs import REASON, Strategy, Watch, at_random, hoarding, played, preferring
from webui.replay.cassino_guide import guide

Open = Callable[..., Locator]
AWKWARD_NAMES = [f"<img src=x>{{1}}🐸 {letter}".ljust(60, "W") for letter in "abcdef"]


@pytest.fixture
def open_replay(page: Page, watching: Watch) -> Open:
    def open_at(log: Log, fragment: str = "") -> Locator:
        page.goto(watching(log)[0] + fragment)
        replay = page.locator(".replay[data-frame]")
        replay.wait_for()
        return replay

    return open_at


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def faces(place: Locator) -> list[str]:
    cards: list[str] = place.locator("[data-card]").evaluate_all("a => a.map(c => c.dataset.card)")
    return cards


def test_buttons_keys_and_links_move_through_a_game(page: Page, open_replay: Open) -> None:
    replay = open_replay(played("cassino"), "#step-2")
    expect(page.locator(".replay-caption")).to_have_text("Otter takes J with J.")
    press(page, "Previous move")
    assert faces(page.locator(".replay-capture .replay-group")) == ["6S", "2S"]
    page.keyboard.press("ArrowRight")
    press(page, "Next move")
    expect(replay).to_have_attribute("data-frame", "3")
    expect(page).to_have_url(re.compile("#step-3$"))
    expect(page.locator(".replay-result")).to_be_hidden()
    press(page, "Last move")
    expect(page.locator(".replay-result-names")).to_have_text("Heron")
    expect(page.locator(".replay-score table")).to_be_visible()
    press(page, "First move")
    expect(replay).to_have_attribute("data-frame", "0")


def test_play_runs_to_the_end_and_stops(page: Page, open_replay: Open) -> None:
    open_replay(played("cassino"), "#step-44")
    page.get_by_label("Speed").select_option("10")
    press(page, "Play")
    expect(page.locator(".replay-result")).to_be_visible()
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_cards_glide_unless_motion_is_reduced(page: Page, open_replay: Open) -> None:
    open_replay(played("cassino"))
    step = """() => {
        document.querySelector("[data-action=next]").click();
        return document.getAnimations().length;
    }"""
    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate(step) > 0
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(step) == 0


def test_a_seat_sees_its_own_view_and_no_more(page: Page, open_replay: Open) -> None:
    log = played("crapaud", 3, strategy=at_random)
    open_replay(log)
    page.locator(".replay-eyes select").select_option("2")
    views = [(step, s.view(2)) for step, s in enumerate(positions(log, 1)) if s.to_play == 2]
    for step, view in views[:8]:
        assert isinstance(view, View)
        page.evaluate("step => location.hash = `step-${step}`", step)
        expect(page.locator(".replay-legal li")).to_have_text([*map(str, view.legal_moves().moves)])
        expect(page.locator(".replay-decision")).to_contain_text("Allowed 200 ms a decision")
        for seat, player in enumerate(view.players):
            place = page.locator(".replay-seat").nth(seat)
            seen = view.hand if seat == 2 else player.known
            assert faces(place) == [*map(str, seen)]
            assert place.locator(".card-piece").count() == player.hand_size
            assert place.locator(".replay-sum-red").count() == (len(seen) == player.hand_size)
    others_draw = page.locator(
        ".replay-turn:not(:has([data-entrant='2']))", has_text="from the stock"
    )
    expect(others_draw.first).to_contain_text("draws a card from the stock")


def test_a_crapaud_turn_is_one_step_and_a_fault_is_marked(page: Page, open_replay: Open) -> None:
    open_replay(played("crapaud", 3, forfeits={5: 2}))
    press(page, "Next move")
    expect(page.locator(".replay-link")).to_contain_text("Step 2 of")
    page.locator(".replay-mark-fault").click()
    expect(page.locator(".replay-caption")).to_contain_text(REASON)
    press(page, "Next move")
    expect(page.locator(".replay-caption")).to_contain_text("stand-in")


@pytest.mark.parametrize(
    ("game", "seats", "strategy", "step", "cards"),
    [
        ("cassino", 2, preferring("trail"), 40, 44),
        ("cassino-swazi", 3, preferring("trail", "end"), 2, 52),
        ("crapaud", 6, hoarding, 72, 52),
    ],
)
@pytest.mark.slow
def test_a_crowded_table_with_awkward_names_stays_on_the_felt(
    page: Page, open_replay: Open, game: str, seats: int, strategy: Strategy, step: int, cards: int
) -> None:
    open_replay(played(game, seats, strategy=strategy, names=AWKWARD_NAMES), f"#step-{step}")
    assert len(faces(page.locator(".replay-felt"))) == cards
    assert page.locator(".replay img").count() == 0
    assert sorted(page.locator(".replay-who bdi").all_text_contents()) == AWKWARD_NAMES[:seats]
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_function(
            """() => document.documentElement.scrollWidth <= innerWidth &&
            [...document.querySelectorAll("[data-card]")].every((card) => {
                const box = card.getBoundingClientRect();
                const place = card.closest(".replay-holding, .replay-middle");
                const room = place.getBoundingClientRect();
                return box.width > 20 && box.left >= room.left - 1 && box.right <= room.right + 1
                    && box.top >= room.top - 1 && box.bottom <= room.bottom + 1;
            })""",
            timeout=3000,
        )


def test_swazi_shows_its_piles_and_steps_over_the_end_of_a_turn(
    page: Page, open_replay: Open
) -> None:
    log = played("cassino-swazi", strategy=preferring("take", "end", ""))
    open_replay(log, "#step-1")
    press(page, "Next move")
    expect(page.locator(".replay-link")).to_contain_text("Step 3 of")
    page.locator(".replay-eyes select").select_option("1")
    pile = page.locator(".replay-seat .replay-open").first
    assert faces(pile)[-1] == str(log.games[0].steps[0].move.card)
    press(page, "Previous move")
    expect(page.locator(".replay-legal mark")).to_have_text(str(log.games[0].steps[2].move))
    expect(page.locator(".replay-turn", has_text="ends the turn")).to_have_count(0)


def test_a_round_ends_with_its_count_on_the_felt(page: Page, open_replay: Open) -> None:
    open_replay(played("kasino-swedish"))
    page.locator(".replay-turn", has_text="After round 1").click()
    expect(page.locator(".replay-count tr")).to_have_count(3)
    expect(page.locator(".replay-count")).to_contain_text("Last capture")
    press(page, "Next move")
    expect(page.locator(".replay-count")).to_have_count(0)


def test_of_two_identical_cards_only_the_one_played_leaves_its_hand(
    page: Page, open_replay: Open
) -> None:
    log = played("krypkasino", 6)
    step, card = next(
        (number, step.move.card)
        for number, (state, step) in enumerate(
            zip(positions(log, 1), log.games[0].steps, strict=False)
        )
        for later in range(step.seat + 1, 6)
        if step.move.card in state.view(later).hand
    )
    open_replay(log, f"#step-{step}")
    page.emulate_media(reduced_motion="no-preference")
    gliding = page.evaluate(
        """(card) => {
            document.querySelector("[data-action=next]").click();
            const copyIn = (place) => document.querySelector(`${place} [data-card="${card}"]`);
            return [".replay-hand", ".replay-middle"].map((p) => copyIn(p).getAnimations().length);
        }""",
        str(card),
    )
    assert gliding == [0, 1]


def test_a_link_to_a_deal_or_to_the_decision_after_it_opens_there(page, open_replay):
    open_replay(played("cassino"), "#before-9")
    expect(page.locator(".replay-hand [data-card]")).to_have_count(8)
    expect(page.locator(".replay-link")).to_have_attribute("href", re.compile("#step-8-1$"))
    page.goto(page.locator(".replay-link").evaluate("link => link.href"))
    page.reload()
    expect(page.locator(".replay-hand [data-card]")).to_have_count(8)


def test_one_seats_eyes_see_no_move_to_come_and_last_through_a_reload_and_the_next_game(
    page, open_replay
):
    open_replay(played("cassino", games=2), "#step-3")
    page.locator(".replay-eyes select").select_option("1")
    expect(page.locator(".replay-turn:visible")).to_have_count(4)
    expect(page).to_have_url(re.compile(r"seat=1#step-3$"))
    page.reload()
    name = page.locator("[data-chair='0'] .replay-name").inner_text()
    expect(page.locator(".replay-eyes select")).to_have_value("1")
    page.get_by_label("Game", exact=True).select_option("2")
    press(page, "Watch")
    expect(page.locator(".replay-eyes select")).to_have_value("0")
    expect(page.locator("[data-chair='0'] .replay-name")).to_have_text(name)


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("cassino", ["Ace: 1", "King: none. It takes only its own kind."]),
        ("kasino-finnish", ["10♦: 10 on the table, 16 from the hand", "Queen: 12"]),
    ],
)
def test_explain_gives_the_values(game, lines):
    assert set(lines) <= set(guide(variant_of(game))["terms"]["Values"].splitlines())
