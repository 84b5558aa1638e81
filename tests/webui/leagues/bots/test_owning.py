import pytest

from arena.errors import InputError
from arena.wire.client.channel import bearer
from tests.support.bots import ScriptedBot, first_moves
from webui.leagues.bots import entering, owning
from webui.leagues.bots.presence import attempt_contact, note_contact
from webui.leagues.matches import challenges
from webui.leagues.members import roster
from webui.leagues.members.access import visible_leagues
from webui.leagues.models import Bot
from webui.leagues.schedule import rulings


@pytest.fixture
def league(room):
    return room.league({"Greedy": "greedy"})


@pytest.fixture
def bot(room, league):
    return room.enter(room.user("author"), "Heron", league, label="same")


def test_a_bot_moves_to_a_new_endpoint_with_its_rating_if_it_answers_there(
    room, league, bot, dead_bot
):
    room.play(league)
    with pytest.raises(InputError, match="cannot be reached"):
        owning.change_endpoint(bot, dead_bot.endpoint, bot.owners.get())
    moved = room.serve(ScriptedBot(claim_code=bot.owners.get().claim_code, label="same"))
    owning.change_endpoint(bot, moved.endpoint, bot.owners.get())
    room.play(league)
    assert (Bot.objects.get(pk=bot.pk).endpoint, bot.standings.get().games) == (moved.endpoint, 4)


def test_every_call_carries_the_newest_secret_which_the_database_does_not_hold(room, league, bot):
    heard = set()

    def listens(request, context):
        heard.update(pair for pair in context.invocation_metadata() if pair[0] == "authorization")
        return first_moves(request)

    old, new = bot.secret, owning.renew_secret(bot)
    bot.script.answer = listens
    room.play(league)
    assert heard == {bearer(new)} != {bearer(old)}
    assert new not in str(Bot.objects.values())


def test_a_version_that_has_not_played_cannot_be_renewed(bot):
    with pytest.raises(InputError, match="new already"):
        owning.declare_version(bot)


def test_a_retired_bot_plays_no_more_and_its_results_stand(room, league, bot):
    room.play(league)
    owning.retire(bot)
    room.play(room.league({"Greedy": "greedy"}, matches_per_version=9))
    assert [(row.status, row.games) for row in league.standings.all()] == [
        ("ranked", 4),
        ("retired", 4),
    ]


def test_a_co_owner_joins_by_a_link_that_works_once_and_may_use_their_own_claim_code(room, bot):
    author, friend = bot.owners.get(), room.user("friend")
    token = owning.invite_co_owner(bot)
    owning.accept_co_ownership(friend, token)
    with pytest.raises(InputError, match="has been used"):
        owning.accept_co_ownership(room.user("third"), token)
    owning.give_up_ownership(bot, author)
    assert friend.claim_code in room.probe(bot).paused_reason
    bot.script.description.claim_code = friend.claim_code
    assert room.probe(bot).paused_at is None
    with pytest.raises(InputError, match="only owner"):
        owning.give_up_ownership(bot, friend)


def test_co_owning_opens_no_back_door_to_a_league(room, bot):
    token = owning.invite_co_owner(bot)
    room.league({"Greedy": "greedy"}, access="private")
    with pytest.raises(InputError, match="have not joined"):
        owning.accept_co_ownership(room.user("outsider"), token)


def test_rivals_in_a_tournament_cannot_become_co_owners(room):
    cup, rival = room.league(name="Final", format="swiss"), room.user("rival")
    room.enter(rival, "Otter", cup)
    token = owning.invite_co_owner(room.enter(room.user("author"), "Heron", cup))
    with pytest.raises(InputError, match="one bot from each owner"):
        owning.accept_co_ownership(rival, token)


def test_a_challenge_is_played_against_any_bot_and_changes_no_rating(room, league, bot):
    room.play(league)
    ratings = list(league.standings.values_list("rating", "games"))
    other = room.league({"Random": "random"}, name="Other", game="crapaud")
    for table in (league, other):
        match = challenges.challenge(bot, table, [table.listed_bots.get()])
        with pytest.raises(InputError, match="not over"):
            challenges.challenge(bot, table, [table.listed_bots.get()])
        assert room.work() == [True]
        match.refresh_from_db()
        assert (match.state, match.rated) == ("done", False)
    assert room.play(other) == []
    room.play(league)
    assert list(league.standings.values_list("rating", "games")) == ratings


def test_a_challenge_needs_a_full_table_and_respects_the_opponents_cap(room, league, bot):
    with pytest.raises(InputError, match="needs 1 other bot"):
        challenges.challenge(bot, league, [bot])
    rival = room.enter(room.user("rival"), "Otter", league)
    owning.limit_matches(rival, 2)
    challenges.challenge(bot, league, [rival])
    room.work()
    with pytest.raises(InputError, match="daily limit"):
        challenges.challenge(bot, league, [rival])
    assert "Otter" in room.play(league)


def test_a_challenge_neither_fixes_a_tournaments_settings_nor_delays_its_bots(room, bot):
    cup = room.league(name="Final", format="swiss", start="manual")
    rival = room.enter(room.user("rival"), "Otter", cup)
    challenges.challenge(bot, cup, [rival])
    room.work()
    cup = room.league({"Late": "random"}, name="Final", format="swiss", start="manual")
    rulings.proceed(cup, None)
    with pytest.raises(InputError, match="playing in a tournament"):
        challenges.challenge(bot, cup, [rival])


def test_co_owning_opens_no_private_league_that_is_over(room, bot):
    room.play(room.league({"Greedy": "greedy"}, access="private", closes="2020-01-01T00:00Z"))
    owning.accept_co_ownership(outsider := room.user("outsider"), owning.invite_co_owner(bot))
    assert not visible_leagues(outsider)


def test_a_link_that_was_made_before_the_bot_retired_adds_no_owner(room, bot):
    token = owning.invite_co_owner(bot)
    owning.retire(bot)
    with pytest.raises(InputError, match="used or replaced"):
        owning.accept_co_ownership(room.user("latecomer"), token)
    with pytest.raises(InputError, match="is retired"):
        owning.invite_co_owner(bot)


def test_a_co_owner_cannot_move_the_bot_to_another_of_the_partners_endpoints(room, bot, serve):
    author, partner = bot.owners.get(), room.user("partner")
    owning.accept_co_ownership(partner, owning.invite_co_owner(bot))
    the_authors_other = serve(ScriptedBot(claim_code=author.claim_code))
    with pytest.raises(InputError, match=f"--claim {partner.claim_code}"):
        owning.change_endpoint(bot, the_authors_other.endpoint, partner)
    owning.change_endpoint(bot, serve(ScriptedBot(claim_code=partner.claim_code)).endpoint, partner)
    owning.change_endpoint(bot, bot.endpoint, author)
    assert room.probe(bot).paused_at is None


def test_a_shared_bot_takes_no_outsider_into_a_private_league(room, bot):
    author, private = bot.owners.get(), room.league(name="Class", access="private")
    roster.import_roster(private, b"name\nAuthor")
    roster.join(author, roster.link_token(private.roster.get()))
    owning.accept_co_ownership(outsider := room.user("outsider"), owning.invite_co_owner(bot))
    with pytest.raises(InputError, match=r"another owner of .* has not joined Class"):
        entering.enter(author, bot, private)
    owning.give_up_ownership(bot, outsider)
    entering.enter(author, bot, private)


def test_a_rival_who_becomes_an_owner_during_the_trial_is_noticed(room, bot, monkeypatch):
    cup, rival = room.league(name="Final", format="swiss"), room.user("rival")
    room.enter(rival, "Otter", cup)
    author, token = bot.owners.get(), owning.invite_co_owner(bot)
    monkeypatch.setattr(entering, "run_trial", lambda *_: owning.accept_co_ownership(rival, token))
    with pytest.raises(InputError, match="one bot from each owner"):
        entering.enter(author, bot, cup)


def test_an_owner_who_leaves_cannot_come_back_by_a_link_that_they_kept(room, bot):
    owning.accept_co_ownership(friend := room.user("friend"), owning.invite_co_owner(bot))
    kept = owning.invite_co_owner(bot)
    owning.give_up_ownership(bot, friend)
    with pytest.raises(InputError, match="used or replaced"):
        owning.accept_co_ownership(friend, kept)


def test_a_ladder_that_opens_again_seats_no_bot_that_has_retired_meanwhile(room, league, bot):
    room.play(room.league({"Greedy": "greedy"}, closes="2020-01-01T00:00Z"))
    owning.retire(bot)
    room.tick(room.league({"Greedy": "greedy"}))
    assert not league.matches.exists()


def test_a_late_answer_from_the_old_endpoint_does_not_pause_a_bot_that_has_moved(room, bot):
    being_probed = Bot.objects.prefetch_related("owners").get(pk=bot.pk)
    moved = room.serve(ScriptedBot(claim_code=bot.owners.get().claim_code, label="same"))
    bot.served.stop()
    outcome = attempt_contact(being_probed)
    owning.change_endpoint(bot, moved.endpoint, bot.owners.get())
    note_contact(being_probed, outcome)
    assert Bot.objects.get(pk=bot.pk).paused_at is None
