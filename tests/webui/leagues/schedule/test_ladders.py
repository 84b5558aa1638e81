from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from arena.bots import greedy
from arena.sdk.bot import Bot as SdkBot
from arena.sdk.service import BotService
from arena.wire.logfile.log import decode_header
from tests.support.bots import ScriptedBot, first_moves, hang
from webui.leagues.bots import owning
from webui.leagues.bots.readiness import Readiness
from webui.leagues.models import Bot, MatchLog, Participation, Refit, Version
from webui.leagues.schedule import rulings
from webui.leagues.standings.audit import discrepancies, faulty_logs

PAIR = {"Random": "random", "Greedy": "greedy"}


def obstacle(bot):
    entry = Bot.objects.get(pk=bot.pk).entries.get()
    return Readiness([entry.bot]).obstacle(entry)


def test_a_ladder_ranks_its_bots_and_then_rests(room):
    league = room.league(PAIR, games_per_match=8, matches_per_version=3)
    assert room.play(league) == ["Greedy", "Random"]
    first, second = league.standings.all()
    assert (league.state, first.games, first.rank, second.rank) == ("idle", 24, 1, 2)
    assert first.low < first.rating < first.high
    assert first.chance_above_next > 0.9
    assert first.versus == {str(second.bot_id): [first.score * 24, 24]}
    assert first.provisional
    assert first.version.history.latest("pk").games == 24


def test_a_ladder_rests_early_once_its_intervals_are_tight(room):
    league = room.league({"A": "random", "B": "random"}, precision=1000, matches_per_version=50)
    room.play(league)
    assert 5 <= league.matches.count() < 10


@pytest.mark.parametrize("table", [{"players": 3}, {"players": 4, "teams": True}])
def test_larger_tables_and_teams_are_rated_as_their_logs_say(room, table):
    league = room.league(PAIR | {"Third": "random", "Fourth": "greedy"}, **table)
    assert len(room.play(league)) == 4
    assert [*faulty_logs(league, lambda done: None), *discrepancies(league)] == []


def test_the_audit_notices_a_result_or_a_log_that_has_been_altered(room):
    league = room.league(PAIR)
    room.play(league)
    # Both seats of one match, so that it is another result whoever won it and whoever sat first.
    first, second = league.matches.first().participations.order_by("position")
    won = 0 if first.points[1] else 2
    first.points, second.points = [0, won], [2 - won, 0]
    Participation.objects.bulk_update([first, second], ["points"])
    league.touch()
    assert discrepancies(league)
    MatchLog.objects.update(sha256="0")
    assert len(list(faulty_logs(league, lambda done: None))) == 2


def test_the_newest_bot_gets_each_seat_as_often_as_anybody(room):
    league = room.league(PAIR, players=3, games_per_match=4)
    room.enter(room.user("author"), "Newest", league)
    room.play(league)
    headers = [decode_header(bytes(log.data)) for log in MatchLog.objects.all()]
    seats = Counter(
        h.names_by_seat(result).index("Newest") for h in headers for result in h.results
    )
    assert seats == {0: 4, 1: 4, 2: 4}


def test_bots_that_share_an_owner_never_meet(room):
    league, author = room.league(), room.user("author")
    room.enter(author, "Heron", league)
    room.enter(author, "Otter", league)
    assert room.play(league) == []
    assert len(room.play(room.league({"Greedy": "greedy"}))) == 3
    assert not league.matches.exclude(participations__bot__name="Greedy")


def test_a_bot_that_is_gone_is_paused_unrated_and_resumes_when_it_is_back(room, serve):
    league = room.league(PAIR)
    bot = room.enter(room.user("author"), "Heron", league)
    bot.served.stop()
    assert sorted(room.play(league)) == ["Greedy", "Random"]
    assert "cannot be reached" in obstacle(bot)
    assert {seat.match.state for seat in bot.participations.all()} == {"cancelled"}
    serve(bot.script, bot.served.port)
    room.probe(bot)
    assert "Heron" in room.play(league)


def test_a_bot_that_starts_to_hang_forfeits_and_the_ladder_goes_on(room):
    league = room.league(PAIR, bank="0s", move_time="50ms")
    bot = room.enter(room.user("author"), "Heron", league)
    bot.script.answer = hang
    assert len(room.play(league)) == 3
    assert {(seat.forfeits, seat.fault[:15]) for seat in bot.participations.all()} == {
        (2, "ran out of time")
    }


def test_a_bot_paused_for_a_week_is_unranked(room):
    league = room.league({"Greedy": "greedy"})
    bot = room.enter(room.user("author"), "Heron", league)
    room.play(league)
    Bot.objects.filter(pk=bot.pk).update(paused_at=timezone.now() - timedelta(days=8))
    Refit.objects.update(ended_at=timezone.now() - timedelta(hours=2))
    room.tick(league)
    assert (bot.standings.get().status, bot.standings.get().rank) == ("away", None)


def test_a_stronger_version_inherits_nothing(room):
    league, author = room.league({"Random": "random"}, games_per_match=8), room.user("author")
    bot = room.enter(author, "Heron", league, label="weak")
    bot.script.answer = lambda request, context: []
    assert room.play(league) == ["Random", "Heron"]
    bot.script.description.label = "strong"
    strong = BotService(SdkBot(greedy.decide, "", ""))
    bot.script.answer = lambda request, context: strong.Decide(request, context).answers
    room.probe(bot)
    room.play(league)
    row, random = bot.standings.get(), league.standings.get(bot__name="Random")
    assert (row.version.number, row.version.label, row.games) == (2, "strong", 16)
    assert row.rating > random.rating
    assert discrepancies(league) == []


def test_a_label_that_never_played_makes_no_version(room):
    bot = room.enter(room.user("author"), "Heron", room.league(), label="first")
    bot.script.description.label = "second"
    assert [(v.number, v.label) for v in room.probe(bot).versions.all()] == [(1, "second")]


def test_past_the_cap_on_new_versions_a_bot_waits_for_the_next_day(room):
    league = room.league({"Greedy": "greedy"}, versions_per_day=1, matches_per_version=1)
    bot = room.enter(room.user("author"), "Heron", league)
    for _ in range(2):
        assert "Heron" in room.play(league)
        owning.declare_version(bot)
    assert room.play(league) == ["Greedy"]
    assert "1 new version a day" in obstacle(bot)
    Version.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert "Heron" in room.play(league)


def test_an_owners_cap_on_matches_a_day_is_kept(room):
    league = room.league({"Greedy": "greedy"}, matches_per_version=9)
    bot = room.enter(room.user("author"), "Heron", league, max_matches=8)
    owning.limit_matches(bot, 3)
    room.play(league)
    assert (bot.participations.count(), obstacle(bot)) == (
        *(3, "it has reached its owner's limit of 3 matches a day"),
    )


def test_a_ladder_plays_only_between_its_opening_and_closing_times(room):
    assert room.play(league := room.league(PAIR, opens="2999-01-01T00:00Z")) == []
    assert league.state == "waiting"
    room.tick(league := room.league(PAIR))
    assert room.play(league := room.league(PAIR, closes="2020-01-01T00:00Z")) == []
    assert (league.state, {match.state for match in league.matches.all()}) == (
        "finished",
        {"cancelled"},
    )
    assert len(room.play(room.league(PAIR))) == 2


def test_a_closed_ladder_keeps_the_versions_that_played(room):
    league = room.league({"Greedy": "greedy"})
    bot = room.enter(room.user("author"), "Heron", league, answer=first_moves)
    before = room.play(league)
    room.play(league := room.league({"Greedy": "greedy"}, closes="2020-01-01T00:00Z"))
    owning.declare_version(bot)
    owning.retire(bot)
    assert room.play(league) == before


def test_a_ladder_that_was_started_by_hand_goes_on_when_its_description_changes(room):
    rulings.proceed(room.league(start="manual"), None)
    assert room.league(start="manual", description="Good luck").state == "running"
    league = room.league(start="manual", description="Good luck", game="crapaud")
    assert (league.state, league.rulings.latest("pk").action) == ("waiting", "Took back the start")


def test_a_paused_league_starts_no_match_until_it_is_resumed(room):
    room.tick(league := room.league(PAIR))
    rulings.pause(league, None)
    assert room.work() == []
    rulings.resume(league, None)
    assert len(room.play(league)) == 2
    assert [r.action for r in league.rulings.order_by("pk")] == [
        "Paused the league",
        "Resumed the league",
    ]


@pytest.mark.parametrize("game", ["crapaud", "cassino-swazi"])
def test_a_bot_written_for_cassino_alone_is_seated_at_no_other_game(room, serve, game):
    narrow = ScriptedBot(games=["cassino"])
    league = room.league(PAIR | {"Narrow": serve(narrow)}, game=game)
    assert sorted(room.play(league)) == ["Greedy", "Random"]
    assert narrow.requests == []
