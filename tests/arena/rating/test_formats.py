from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

from arena.rating.formats import FORMATS, gauntlet, knockout, round_robin, swiss
from arena.rating.formats.tournament import Draw, Meeting, Tournament

every_format = pytest.mark.parametrize("name", FORMATS)
every_table_size = pytest.mark.parametrize("sides", range(2, 7))


def by_strength(number, table):
    """The lower a bot's number, the more it wins."""
    shares = (sum(bot < rival for rival in table) / (len(table) - 1) for bot in table)
    return Meeting(number, table, tuple(shares))


def level(number, table):
    return Meeting(number, table, (0.5,) * len(table))


def without(*absent):
    def result(number, table):
        merits = tuple(1000 if bot in absent else bot for bot in table)
        scores = by_strength(number, merits).scores
        return Meeting(number, table, scores, frozenset(absent).intersection(table))

    return result


def play(rules, tournament, result=by_strength, draws=None):
    """To the end, or for so many `draws`."""
    for _ in range(draws or 500):
        if (draw := rules.next_draw(tournament)) is None:
            return tournament
        assert draw.tables
        meetings = [result(draw.round, table) for table in draw.tables]
        byes = [*tournament.byes, *draw.byes]
        tournament = replace(tournament, meetings=[*tournament.meetings, *meetings], byes=byes)
    assert draws, "the tournament does not end"
    return tournament


def entered(name, count, sides):
    """The seeding says nothing of strength. A gauntlet's references are the weakest bots."""
    seeds = Random(count).sample(range(count), count)
    references = range(count)[-min(sides, count - 1) :] if name == "gauntlet" else ()
    return Tournament(seeds, sides, references=references)


@cache
def finished(name, sides):
    return [play(FORMATS[name], entered(name, count, sides)) for count in range(sides, 34)]


def order(rules, tournament):
    return [placing.bot for placing in rules.ranking(tournament)]


def points(rules, tournament):
    return {placing.bot: placing.points for placing in rules.ranking(tournament)}


def matches(tournament):
    return Counter(bot for meeting in tournament.meetings for bot in meeting.table)


def pairs(tournament):
    tables = (sorted(meeting.table) for meeting in tournament.meetings)
    return Counter(pair for table in tables for pair in combinations(table, 2))


def tables_of(tournament, number):
    return [meeting.table for meeting in tournament.meetings if meeting.round == number]


@every_format
@every_table_size
def test_every_table_is_full_and_no_entrant_sits_twice_in_a_round(name, sides):
    for tournament in finished(name, sides):
        assert {len(set(meeting.table)) for meeting in tournament.meetings} == {sides}
        seats = Counter((each.round, bot) for each in tournament.meetings for bot in each.table)
        assert all(n == 1 or bot in tournament.references for (_, bot), n in seats.items())


@every_format
@every_table_size
def test_the_outline_is_what_is_played(name, sides):
    for tournament in finished(name, sides):
        rounds = Counter(meeting.round for meeting in tournament.meetings)
        outline = FORMATS[name].outline(replace(tournament, meetings=()))
        assert dict(enumerate(outline, start=1)) == rounds


@every_format
@every_table_size
def test_every_entrant_is_ranked_and_the_strongest_wins(name, sides):
    for tournament in finished(name, sides):
        ranked = order(FORMATS[name], tournament)
        assert sorted(ranked) == sorted(set(tournament.seeds) - set(tournament.references))
        if name == "gauntlet":
            assert points(gauntlet, tournament)[0] == 100
        else:
            assert ranked[0] == 0, len(ranked)


@pytest.mark.parametrize("name", ["round-robin", "swiss", "knockout"])
@every_table_size
def test_a_field_too_small_for_a_table_plays_nothing(name, sides):
    for count in range(sides):
        rules, tournament = FORMATS[name], Tournament(range(count), sides)
        assert (rules.next_draw(tournament), rules.outline(tournament)) == (None, [])
        assert order(rules, tournament) == list(range(count))


@every_format
@every_table_size
def test_a_tournament_of_nothing_but_draws_ends_with_the_best_seed_first(name, sides):
    tournament = play(FORMATS[name], entered(name, 2 * sides, sides), level)
    entrants = [bot for bot in tournament.seeds if bot not in tournament.references]
    assert order(FORMATS[name], tournament)[0] == entrants[0]


@every_format
@every_table_size
def test_the_strongest_bot_wins_nothing_by_staying_away(name, sides):
    tournament = play(FORMATS[name], entered(name, sides**2, sides), without(0))
    assert points(FORMATS[name], tournament)[0] == 0
    assert points(FORMATS[name], tournament)[1] == FORMATS[name].ranking(tournament)[0].points


@every_format
def test_a_tournament_ends_though_nobody_comes(name):
    tournament = play(FORMATS[name], entered(name, 7, 2), without(*range(7)))
    assert len(tournament.meetings) == sum(FORMATS[name].outline(tournament))


def test_a_bot_that_lost_every_game_still_beats_one_that_was_absent():
    meeting = Meeting(1, (0, 1, 2), (1, 0, 0), absent=frozenset({2}))
    assert [meeting.points(bot) for bot in meeting.table] == [1, 0.5, 0]


@pytest.mark.parametrize("name", ["round-robin", "swiss", "gauntlet"])
def test_a_voided_match_earns_nothing_and_is_not_drawn_again(name):
    tournament = play(FORMATS[name], entered(name, 6, 2), Meeting)
    assert len(tournament.meetings) == sum(FORMATS[name].outline(tournament))
    assert set(points(FORMATS[name], tournament).values()) == {0}


@every_table_size
def test_in_a_round_robin_everybody_meets_and_all_play_equally_often(sides):
    for tournament in finished("round-robin", sides):
        assert set(pairs(tournament)) == set(combinations(sorted(tournament.seeds), 2))
        assert len(set(matches(tournament).values())) == 1


def test_a_round_robin_of_two_sides_meets_each_pair_once_a_cycle_and_ranks_by_strength():
    for count in (6, 7):
        tournament = play(round_robin, replace(entered("round-robin", count, 2), rounds=2))
        assert set(pairs(tournament).values()) == {2}
        assert order(round_robin, tournament) == list(range(count))


def test_equal_match_points_are_split_by_the_share_of_games():
    meetings = [
        Meeting(1, (0, 1), (0.6, 0.4)),
        Meeting(2, (1, 2), (0.6, 0.4)),
        Meeting(3, (2, 0), (0.9, 0.1)),
    ]
    assert order(round_robin, Tournament(range(3), 2, meetings)) == [2, 1, 0]


@pytest.mark.parametrize("name", ["round-robin", "knockout", "gauntlet"])
def test_a_withdrawal_leaves_a_fixed_draw_as_it_was(name):
    tournament = entered(name, 8, 2)
    thinned = play(FORMATS[name], replace(tournament, withdrawn=[0]), without(0))
    assert thinned.meetings == play(FORMATS[name], tournament, without(0)).meetings


@every_table_size
def test_in_a_swiss_nobody_has_a_second_bye_before_all_have_had_one(sides):
    for tournament in finished("swiss", sides):
        played = [matches(tournament)[bot] for bot in tournament.seeds]
        assert max(played) - min(played) <= 1


def test_a_swiss_opens_top_half_against_bottom_half_and_the_last_seed_has_a_point_for_resting():
    tournament = play(swiss, Tournament(range(7), 2), draws=1)
    assert tables_of(tournament, 1) == [(0, 3), (1, 4), (2, 5)]
    assert points(swiss, tournament) == {0: 1, 1: 1, 2: 1, 6: 1, 3: 0, 4: 0, 5: 0}


def test_in_a_swiss_winners_meet_winners():
    tournament = play(swiss, Tournament(range(8), 2), draws=2)
    assert tables_of(tournament, 2) == [(0, 1), (2, 3), (4, 5), (6, 7)]


def can_pair(bots, met):
    return not bots or any(
        (bots[0], rival) not in met and can_pair([b for b in bots[1:] if b != rival], met)
        for rival in bots[1:]
    )


def test_a_swiss_of_two_sides_repeats_a_pair_only_when_it_must():
    for tournament in finished("swiss", 2):
        for number in range(2, tournament.last_round + 1):
            earlier = [meeting for meeting in tournament.meetings if meeting.round < number]
            met, tables = (
                pairs(replace(tournament, meetings=earlier)),
                tables_of(tournament, number),
            )
            repeats = any(tuple(sorted(table)) in met for table in tables)
            assert not (repeats and can_pair(sorted(sum(tables, ())), met))


def test_a_swiss_with_more_rounds_than_opponents_spreads_its_repeats():
    assert set(pairs(play(swiss, Tournament(range(4), 2, rounds=6))).values()) == {2}


@pytest.mark.parametrize(("count", "sides", "rounds"), [(1000, 2, 11), (1000, 6, 4), (3001, 2, 2)])
def test_a_large_swiss_has_no_repeats(count, sides, rounds):
    tournament = play(swiss, replace(entered("swiss", count, sides), rounds=rounds))
    assert len(tournament.meetings) == count // sides * rounds
    assert set(pairs(tournament).values()) == {1}


def test_a_bot_that_withdraws_from_a_swiss_keeps_its_points_and_gets_no_more():
    begun = play(swiss, Tournament(range(7), 2), draws=2)
    tournament = play(swiss, replace(begun, withdrawn=[6]))
    assert tournament.last_round == 4
    assert matches(tournament)[6] == 1
    assert points(swiss, tournament)[6] == points(swiss, begun)[6] >= 1


def test_a_bot_that_returns_to_a_swiss_has_no_byes_for_the_rounds_that_it_missed():
    without_it = play(swiss, Tournament(range(5), 2, withdrawn=[0]), draws=2)
    assert points(swiss, replace(without_it, withdrawn=[]))[0] == 0


def test_a_swiss_ends_when_too_few_are_left():
    begun = play(swiss, Tournament(range(4), 3), draws=1)
    assert swiss.next_draw(replace(begun, withdrawn=[0, 1])) is None


def test_the_knockout_bracket_is_the_standard_one():
    tournament = play(knockout, Tournament(range(1, 9), 2))
    assert [tables_of(tournament, number) for number in (1, 2, 3)] == [
        [(1, 8), (2, 7), (3, 6), (4, 5)],
        [(1, 4), (2, 3)],
        [(1, 2)],
    ]
    assert order(knockout, tournament) == list(range(1, 9))


def test_a_knockout_of_two_sides_is_a_full_bracket_with_the_last_seeds_missing():
    for count in range(2, 34):
        tournament, size = (
            play(knockout, Tournament(range(count), 2)),
            2 ** (count - 1).bit_length(),
        )
        for number in range(1, tournament.last_round + 1):
            full = [(seed, size - 1 - seed) for seed in range(size // 2)]
            assert tables_of(tournament, number) == [table for table in full if table[1] < count]
            size //= 2


@every_table_size
def test_knockout_byes_go_to_the_best_seeds(sides):
    for tournament in finished("knockout", sides):
        byes = next(knockout.bracket(tournament)).byes
        assert list(byes) == tournament.seeds[: len(byes)]
        assert set(sum(tables_of(tournament, 1), byes)) == set(tournament.seeds)


def test_an_upset_does_not_move_the_bracket():
    tournament = play(knockout, Tournament([9, 2, 3, 4, 5, 6, 7, 8], 2))
    assert tables_of(tournament, 2) == [(8, 4), (2, 3)]


def test_a_drawn_tie_plays_on_while_the_others_wait():
    meetings = [level(1, (0, 3)), by_strength(1, (1, 2))]
    assert knockout.next_draw(Tournament(range(4), 2, meetings)) == Draw(1, [(0, 3)])
    meetings.append(Meeting(1, (3, 0), (0.6, 0.4)))
    assert knockout.next_draw(Tournament(range(4), 2, meetings)) == Draw(2, [(3, 1)])


def test_a_draw_between_bots_that_both_go_out_does_not_play_on():
    final = Tournament(range(3), 3, [Meeting(1, (0, 1, 2), (0.25, 0.25, 1))])
    assert knockout.next_draw(final) is None
    assert order(knockout, final) == [2, 0, 1]


def test_a_tie_that_stays_drawn_goes_to_the_bot_that_was_seeded_higher():
    meetings = [Meeting(1, (0, 3), (0, 1)), by_strength(1, (1, 2))]
    tournament = play(knockout, Tournament(range(4), 2, meetings), level)
    assert tables_of(tournament, 2) == [(3, 1)] * (1 + knockout.EXTRA_MATCHES)
    assert order(knockout, tournament)[:2] == [1, 3]


def test_a_voided_knockout_match_is_played_again():
    voided = Tournament(range(2), 2, [Meeting(1, (0, 1))] * 5)
    assert knockout.next_draw(voided) == Draw(1, [(0, 1)])


@every_table_size
def test_a_gauntlet_gives_every_entrant_the_same_panels_and_every_reference_as_many_seats(sides):
    for count in range(1, 8):
        references = range(10, 10 + count)
        tournament = play(gauntlet, Tournament([0, 1, *references], sides, references=references))
        tables = [meeting.table for meeting in tournament.meetings]
        assert set(map(len, tables)) == {sides}
        assert [t[1:] for t in tables if t[0] == 0] == [t[1:] for t in tables if t[0] == 1]
        assert (0, 1) not in pairs(tournament)
        assert len({matches(tournament)[bot] for bot in references}) == 1


def test_a_gauntlets_mark_is_out_of_every_match_played_or_not():
    tournament = Tournament([4, 2, 3, 5, 1], 2, references=[1, 3, 5])
    for draws, marks in [(1, {2: 100 / 3, 4: 0}), (3, {2: 200 / 3, 4: 100 / 3})]:
        assert points(gauntlet, play(gauntlet, tournament, draws=draws)) == pytest.approx(marks)


def test_a_withdrawn_reference_leaves_everybodys_mark():
    played = play(gauntlet, Tournament([4, 2, 1, 3, 5], 2, references=[1, 3, 5]))
    assert points(gauntlet, replace(played, withdrawn=[5])) == {2: 50, 4: 0}


@pytest.mark.parametrize("name", ["round-robin", "swiss", "gauntlet"])
def test_no_figure_rises_because_a_match_is_owed(name):
    whole = play(FORMATS[name], entered(name, 6, 2))
    before = {placing.bot: placing for placing in FORMATS[name].ranking(whole)}
    for number, meeting in enumerate(whole.meetings):
        meetings = list(whole.meetings)
        meetings[number] = Meeting(meeting.round, meeting.table, owed=True)
        for placing in FORMATS[name].ranking(replace(whole, meetings=meetings)):
            assert all(now <= then for now, then in zip(placing, before[placing.bot], strict=True))


@pytest.mark.parametrize("references", [(), (0, 1)])
def test_a_gauntlet_needs_both_an_entrant_and_a_reference(references):
    assert gauntlet.next_draw(Tournament((0, 1), 2, references=references)) is None
