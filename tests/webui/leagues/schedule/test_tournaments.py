from datetime import timedelta

import pytest
from django.utils import timezone

from arena.errors import InputError
from arena.v1 import bot_pb2
from tests.support.bots import ScriptedBot
from webui.leagues.bots import owning
from webui.leagues.bots.presence import attempt_contact, note_probe, take_bots_to_probe
from webui.leagues.bots.readiness import Readiness
from webui.leagues.models import Bot, Entry, League, Match
from webui.leagues.schedule import rulings
from webui.leagues.standings.audit import discrepancies, faulty_logs

FORMATS = ["round-robin", "swiss", "knockout", "gauntlet"]


def field(form, count):
    references = {f"Reference {n}": "random" for n in range(2)} if form == "gauntlet" else {}
    return references | {f"Random {n}": "random" for n in range(count - 1)} | {"Greedy": "greedy"}


def trails(request, context):
    return [
        bot_pb2.Answer(game_number=d.game_number, step=d.step, index=len(d.moves) - 1)
        for d in request.decisions
    ]


def assert_defensible(league):
    assert league.state == "finished"
    assert [*faulty_logs(league, lambda done: None), *discrepancies(league)] == []


@pytest.mark.parametrize("table", [{}, {"players": 3}, {"teams": True}], ids=["2", "3", "teams"])
@pytest.mark.parametrize("form", FORMATS)
def test_each_format_ends_with_an_odd_field_and_a_dead_bot(room, dead_bot, form, table):
    league = room.league(field(form, 2) | {"Dead": dead_bot}, format=form, grace="0s", **table)
    room.play(league)
    assert_defensible(league)
    dead = league.standings.get(bot__name="Dead")
    assert (dead.games, dead.score, dead.status) == (0, 0, "never played")
    assert [row.rank for row in league.standings.all()[:3]] == [1, 2, None]


def test_the_strongest_wins_from_the_worst_seed(room):
    league = room.league(field("knockout", 5), format="knockout", games_per_match=8)
    assert room.play(league)[0] == "Greedy"
    assert [match.round for match in league.matches.order_by("pk")][:2] == [1, 2]


def test_an_absent_bot_is_waited_for_and_plays_if_it_comes_in_time(room, serve):
    served = serve("random")
    league = room.league({"Late": served, "Greedy": "greedy"}, format="round-robin")
    served.stop()
    room.tick(league)
    room.work()
    assert list(league.matches.values_list("state", "remark")) == [("queued", "Waiting for Late.")]
    serve("random", served.port)
    Match.objects.update(not_before=None)
    room.play(league)
    assert league.matches.get().state == "done"


def test_one_absence_has_one_grace_however_many_matches_it_spans(room, dead_bot):
    league = room.league({"Dead": dead_bot} | field("", 2), format="round-robin")
    room.tick(league)
    long_ago = timezone.now() - timedelta(minutes=6)
    Entry.objects.filter(bot__name="Dead").update(absent_since=long_ago)
    League.objects.update(released_at=long_ago)
    assert room.play(league)[-1] == "Dead"
    assert league.matches.filter(state="walkover").count() == 2


def test_answering_without_playing_does_not_renew_the_grace(room):
    league = room.league({"Greedy": "greedy"}, format="round-robin")
    bot = room.enter(room.user("author"), "Heron", league)
    rulings.proceed(league, None)
    room.probe(bot)
    bot.script.description.claim_code = ""
    room.tick(league)
    room.work()
    since = Entry.objects.get(bot=bot).absent_since
    bot.script.description.claim_code = bot.owners.get().claim_code
    assert room.probe(bot).paused_at is None
    assert Entry.objects.get(bot=bot).absent_since == since is not None


def test_a_drawn_knockout_match_plays_on_and_at_last_the_better_seed_goes_through(room, serve):
    bots = {name: serve(ScriptedBot(trails)) for name in ("First", "Second")}
    league = room.league(bots, format="knockout")
    assert room.play(league) == ["First", "Second"]
    assert list(league.matches.values_list("round", flat=True)) == [1] * 4


def test_a_tournament_plays_only_the_version_that_it_froze(room):
    league = room.league({"Greedy": "greedy"}, format="round-robin", grace="0s")
    bot = room.enter(room.user("author"), "Heron", league, label="a draft")
    room.tick(league)
    assert league.state == "waiting"
    bot.script.description.label = "handed in"
    rulings.proceed(league, None)
    room.probe(bot)
    bot.script.description.label = "improved"
    room.play(league)
    assert league.matches.get().state == "walkover"
    assert "serve the earlier code again" in Readiness([bot]).obstacle(Entry.objects.get(bot=bot))
    bot.script.description.label = "handed in"
    rulings.replay(league.matches.get(), None, "An honest mistake")
    room.play(league)
    assert (bot.standings.get().version.label, bot.standings.get().games) == ("handed in", 2)


def test_a_probe_that_was_under_way_at_the_start_freezes_nothing(room):
    league = room.league({"Greedy": "greedy"}, format="round-robin", grace="0s")
    bot = room.enter(room.user("author"), "Heron", league, label="a draft")
    Bot.objects.update(probe_at=timezone.now())
    [probed] = take_bots_to_probe(League.objects.all(), 1)
    stale = attempt_contact(probed)
    bot.script.description.label = "handed in"
    rulings.proceed(league, None)
    note_probe(probed, stale)
    room.play(league)
    assert (bot.standings.get().version.label, league.matches.get().state) == ("handed in", "done")


def test_a_final_is_seeded_from_a_ladder_and_waits_for_the_organiser_between_rounds(room):
    ladder = room.league(field("", 5), name="Practice")
    best = room.play(ladder)[:4]
    final = room.league(
        format="knockout", seed_from="practice", qualifiers=4, wait_between_rounds=True
    )
    room.play(final)
    assert (final.state, final.entries.count()) == ("waiting", 0)
    rulings.proceed(final, None)
    assert [entry.bot.name for entry in final.entries.all()] == best
    room.play(final)
    assert (final.state, {match.round for match in final.matches.all()}) == ("between-rounds", {1})
    rulings.proceed(final, None)
    room.play(final)
    assert_defensible(final)


def test_a_final_takes_only_the_best_bot_of_each_owner(room):
    ladder, author = room.league({"Greedy": "greedy"}, name="Practice"), room.user("author")
    for name in ("Heron", "Otter"):
        room.enter(author, name, ladder)
    best = next(name for name in room.play(ladder) if name != "Greedy")
    final = room.league(format="knockout", seed_from="practice", opens="2020-01-01T00:00Z")
    with pytest.raises(InputError, match="takes no entry from you"):
        room.enter(room.user("stranger"), best, final)
    assert sorted(room.play(final)) == ["Greedy", best]
    assert "one bot from each owner" in final.rulings.get().reason


def test_a_tournament_with_too_few_bots_says_so(room):
    with pytest.raises(InputError, match="has 1 bot, and a table needs 2"):
        rulings.proceed(room.league({"Greedy": "greedy"}, format="swiss"), None)


@pytest.mark.parametrize("form", FORMATS)
def test_a_disqualified_bot_loses_its_rank_and_the_tournament_ends(room, form):
    league = room.league(field(form, 4), format=form)
    room.tick(league)
    rulings.disqualify(league.entries.get(bot__name="Greedy"), None, "It read the others' cards")
    room.play(league)
    row = league.standings.get(bot__name="Greedy")
    assert (row.rank, row.status, row.games) == (None, "disqualified", 0)
    assert league.rulings.get().reason == "It read the others' cards"
    assert_defensible(league)


def test_a_bot_retired_before_the_start_takes_no_part(room):
    league = room.league(field("", 2), format="round-robin", start="manual")
    owning.retire(room.enter(room.user("author"), "Heron", league))
    rulings.proceed(league, None)
    assert "Heron" not in room.play(league)


def test_a_void_match_stops_counting_and_keeps_its_log(room):
    league = room.league(field("", 3), format="round-robin")
    room.play(league)
    match = league.matches.first()
    with pytest.raises(InputError, match="needs a reason"):
        rulings.void(match, None, " ")
    rulings.void(match, None, "Played during a power cut")
    with pytest.raises(InputError, match="void already"):
        rulings.void(match, None, "Twice")
    room.play(league)
    assert sorted(row.games for row in league.standings.all()) == [2, 2, 4]
    assert sorted(row.owed for row in league.standings.all()) == [0, 1, 1]
    assert match.log.data
    rulings.replay(match, None, "The pair can still meet")
    room.play(league)
    assert {(row.games, row.owed) for row in league.standings.all()} == {(4, 0)}
    assert_defensible(league)


def test_a_knockout_result_can_be_voided_only_until_the_next_round_is_drawn(room):
    league = room.league(field("", 3), format="knockout")
    room.play(league)
    with pytest.raises(InputError, match="the next round was drawn"):
        rulings.void(league.matches.earliest("pk"), None, "Too late")
    final = league.matches.latest("pk")
    rulings.void(final, None, "The hall lost its network")
    room.play(league)
    assert league.matches.filter(round=2, pk__gt=final.pk, state="done").exists()
    assert_defensible(league)


def test_a_held_match_holds_its_tournament_until_it_is_replayed(room):
    room.tick(league := room.league(field("", 2), format="swiss"))
    Match.objects.update(state="held")
    room.tick(league)
    assert (league.state, room.work()) == ("running", [])
    rulings.replay(league.matches.get(), None, "The worker is mended")
    room.play(league)
    assert_defensible(league)
