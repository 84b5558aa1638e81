"""What holds for bots that dial out, whether or not there is a gateway."""

import pytest

from arena.errors import InputError
from webui.leagues.bots import dial_out, entering, owning
from webui.leagues.matches.leases import startable
from webui.leagues.models import League, Match


def test_each_has_its_own_limit_of_matches_at_once(room):
    league = room.league({"Greedy": "greedy"})
    heron, pike = (entering.submit_bot(room.user(n), n, None, [league]) for n in ("Heron", "Pike"))
    first, _, other = (
        Match.objects.queue(league, [bot.pk, league.listed_bots.get().pk]).pk
        for bot in (heron, heron, pike)
    )
    assert startable(League.objects.all()) == [first, other]


def test_an_owner_who_leaves_cannot_go_on_playing_as_the_bot(room):
    bot, bob = (
        entering.submit_bot(room.user("ann"), "Heron", None, [room.league()]),
        room.user("bob"),
    )
    owning.accept_co_ownership(bob, owning.invite_co_owner(bot))
    known_to_bob = bot.token
    owning.give_up_ownership(bot, bob)
    assert dial_out.bot_with_token(known_to_bob) is None
    assert dial_out.bot_with_token(bot.token) == bot


def test_a_bot_with_an_endpoint_has_no_token(room):
    with pytest.raises(InputError, match="does not dial out"):
        owning.dial_out_token(room.enter(room.user("ann"), "Heron", room.league()))


def test_a_tournament_excuses_no_lost_connection(room):
    with pytest.raises(InputError, match="only a ladder voids"):
        room.league(format="swiss", lost_connections_per_day=1)
