"""Brackets, the games that play by themselves, and the figures that sum up a match or a bot."""

import tomllib
from dataclasses import replace
from importlib.resources import files
from itertools import pairwise

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.match.record import FaultKind, GameResult
from arena.match.tally import tally
from arena.wire.logfile.log import decode_header, encode_log
from tests.webui.replay.logs import played
from webui.leagues import demos
from webui.leagues.models import Bot, Match, MatchLog, Participation
from webui.pages.brackets import bracket_of, rounds_in_view
from webui.pages.summaries import game_summary, notable_games
from webui.replay.faults import kind_of


def field(count, prefix="Bot"):
    return {f"{prefix} {seed}": "random" for seed in range(1, count + 1)}


def settle_by_upsets(room, league):
    """With no card played: the later a bot sits at its table, the better it does."""
    while league.state != "finished":
        room.tick(league)
        for seat in Participation.objects.filter(match__state="queued"):
            seat.wins = seat.position
            seat.points = [2 * (seat.position > other) for other in range(league.players)]
            seat.version = seat.bot.version
            seat.save()
        league.matches.update(state="done", games=2)
        league.refresh_from_db()


def seeds(boxes):
    return [[line.entry and line.entry.seed for line in box.lines] for box in boxes]


def test_a_bracket_shows_the_rounds_to_come_and_fills_up(room):
    league = room.league(field(6), format="knockout")
    assert bracket_of(league) == []
    room.tick(league)
    room.tick(league)
    assert [(title, seeds(boxes)) for title, boxes in bracket_of(league)] == [
        ("Round 1", [[1], [4, 5], [2], [3, 6]]),
        ("Semi-finals", [[1, None], [2, None]]),
        ("Final", [[None, None]]),
    ]
    settle_by_upsets(room, league)
    *_, (_, semi_finals), (_, (final,)) = bracket_of(league)
    assert seeds(semi_finals) == [[1, 5], [2, 6]]
    assert [(line.entry.seed, line.wins, line.through) for line in final.lines] == [
        (5, 0, False),
        (6, 1, True),
    ]
    assert final.match == league.matches.latest("pk")


@pytest.mark.parametrize(("bots", "players"), [(5, 2), (7, 3), (9, 4)])
def test_those_who_go_through_are_the_next_round(room, bots, players):
    league = room.league(field(bots), format="knockout", players=players)
    settle_by_upsets(room, league)
    rounds = [[line for box in boxes for line in box.lines] for _, boxes in bracket_of(league)]
    assert len(rounds[0]) == bots
    for lines, following in pairwise(rounds):
        left = {line.entry for line in lines if line.through is not False}
        assert left == {line.entry for line in following}


def test_the_front_page_plays_the_newest_games_that_the_visitor_may_see(room, client):
    assert client.get("/showcase/").status_code == 204
    public = room.league(field(2), format="round-robin")
    private = room.league(field(2), format="round-robin", name="Secret", access="private")
    room.play(public)
    room.play(private)
    shown = [client.get(f"/showcase/?turn={turn}").context for turn in ("0", "1", "2", "x")]
    match = public.matches.get()
    assert [(each["match"], each["number"]) for each in shown] == [(match, n) for n in (1, 2, 1, 1)]
    client.force_login(room.user("organiser", is_organiser=True))
    assert client.get("/showcase/").context["match"] == private.matches.get()
    assert client.get("/leagues/cup/showcase/").context["match"] == match
    Match.objects.update(void=True)
    assert client.get("/showcase/").status_code == 204


def test_the_front_page_leads_to_a_replay_of_each_league_that_has_played(room, client):
    league = room.league(field(3), format="round-robin")
    assert "/leagues/cup/watch/" not in client.get("/").text
    assert client.get("/leagues/cup/watch/").url == "/leagues/cup/"
    room.play(league)
    assert "/leagues/cup/watch/" in client.get("/").text
    newest = league.matches.latest("finished_at")
    assert client.get("/leagues/cup/watch/").url == f"{newest.get_absolute_url()}games/1/"


@pytest.mark.parametrize("game", ["cassino", "crapaud"])
def test_a_demo_is_described_in_french_and_an_organisers_words_are_left_alone(room, client, game):
    demo = tomllib.loads(files(demos).joinpath(f"{game}.toml").read_text())["description"]
    room.league(description=demo)
    room.league(name="Other", description="Watch a game")
    for path in ("/", "/leagues/cup/"):
        assert demo in client.get(path).text
        assert demo not in client.get(path, headers={"Accept-Language": "fr"}).text
    assert "Watch a game" in client.get("/leagues/other/", headers={"Accept-Language": "fr"}).text


def test_a_game_that_the_rules_no_longer_allow_is_refused_politely(room, client):
    league = room.league(field(2), format="round-robin")
    room.play(league)
    log = played("cassino")
    first, second, *rest = log.games[0].steps
    outdated = replace(log.games[0], steps=(first._replace(move=second.move), second, *rest))
    MatchLog.objects.update(data=encode_log(replace(log, games=(outdated,))))
    game = f"{league.matches.get().get_absolute_url()}games/1/"
    assert "cannot be replayed" in client.get(game, follow=True).text
    assert client.get(f"{game}transcript/").status_code == 410


def test_a_match_points_to_its_closest_game_and_to_each_bots_worst():
    header = played("cassino").header
    results = [
        GameResult(1, (0, 1), (8, 3), (1, 2)),
        GameResult(2, (1, 0), (6, 5), (1, 2)),
        GameResult(3, (0, 1), (11, 0), (1, 2)),
        GameResult(4, (1, 0), (9, 2), (1, 2)),
    ]
    games = [game_summary(header, result) for result in results]
    assert [(title, game.number) for title, _, game in notable_games(header, games)] == [
        ("The closest game", 2),
        ("The worst for Heron", 4),
        ("The worst for Otter", 3),
    ]


def test_a_bots_page_sums_its_record_and_its_faults(room, client):
    league = room.league({"Greedy": "greedy"})
    bot = room.enter(room.user("author"), "Heron", league)
    bot.script.answer = lambda request, context: []
    room.play(league)
    career = client.get(bot.get_absolute_url()).context["career"]
    games = 2 * league.matches.count()
    assert (career.wins, career.losses, career.faults) == (0, games, [("No answer", games)])
    header = decode_header(bytes(league.matches.first().log.data))
    reasons = [reason for own in tally(header) for reason in own.faults]
    assert [*map(kind_of, reasons)] == [FaultKind.NO_ANSWER]


def test_a_bots_record_counts_a_private_league_only_for_those_who_may_see_it(room, client):
    public = room.league(field(2), format="round-robin")
    room.play(public)
    bot = public.entries.first().bot
    private = room.league(field(2, "Other"), format="round-robin", name="Secret", access="private")
    room.play(private)
    private.matches.get().participations.filter(position=0).update(bot=bot)
    assert client.get(bot.get_absolute_url()).context["career"].matches == 1
    client.force_login(room.user("organiser", is_organiser=True))
    assert client.get(bot.get_absolute_url()).context["career"].matches == 2


def test_a_transcript_tells_every_move_in_plain_text(room, client):
    league = room.league({"Heron {1}": "greedy", "Otter": "random"}, format="round-robin")
    room.play(league)
    response = client.get(f"{league.matches.get().get_absolute_url()}games/1/transcript/")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    moves = [line for line in response.text.splitlines() if " trails " in line or " with " in line]
    assert len(moves) + response.text.count(" adds ") == 48
    assert (
        sum("  Heron {1} " in line for line in response.text.splitlines() if line[:4].strip()) == 24
    )


@pytest.mark.parametrize("form", ["ladder", "knockout"])
@pytest.mark.slow
def test_no_page_makes_more_queries_for_more_bots_or_matches(room, client, form):
    organiser = room.user("organiser", is_organiser=True)
    client.force_login(organiser)

    def queries(slug, size):
        league = room.league(
            field(size) | {"Bot 1": "greedy"}, name=slug, format=form, matches_per_version=1
        )
        room.play(league)
        organiser.bots.set(Bot.objects.all())
        match = league.matches.filter(state="done").first().get_absolute_url()
        tabs = ("", "matches/", "head-to-head/", "record/", "projector/", "showcase/", "organise/")
        bot = league.standings.first().bot.get_absolute_url()
        paths = [
            *("/", "/showcase/", "/account/", "/submit/", "/games/cassino/", "/write-a-bot/"),
            *(f"/leagues/{slug}/{tab}" for tab in (*tabs, "settings/")),
            *(match, f"{match}games/1/", f"{match}games/1/transcript/"),
            *(bot, f"{bot}challenge/{slug}/"),
        ]
        counts = {}
        for number, path in enumerate(paths):
            cache.clear()
            with CaptureQueriesContext(connection) as made:
                assert client.get(path).status_code == 200, path
            counts[number] = len(made)
        return counts

    assert queries("small", 2) == queries("large", 5)


def test_the_projector_keeps_to_three_rounds_around_the_one_in_play(room):
    league = room.league(field(9), format="knockout")
    room.tick(league)
    room.tick(league)
    assert rounds_in_view(bracket_of(league)) == bracket_of(league)[:3]
    settle_by_upsets(room, league)
    assert rounds_in_view(bracket_of(league)) == bracket_of(league)[1:]
