import grpc
import pytest

from arena.errors import InputError
from arena.v1 import bot_pb2
from arena.wire.client import trial
from tests.support.bots import ScriptedBot, hang
from webui.leagues.bots.entering import enter, submit_bot
from webui.leagues.bots.readiness import Readiness
from webui.leagues.models import Bot
from webui.leagues.schedule import rulings


@pytest.fixture
def author(room):
    return room.user("author")


def refusal(room, author, endpoint, name="Heron"):
    with pytest.raises(InputError) as error:
        submit_bot(author, name, endpoint, [room.league()])
    assert not Bot.objects.filter(endpoint=endpoint).exists()
    return str(error.value)


@pytest.mark.parametrize(
    "written", ["localhost:{}", " GRPC://127.0.0.1:{}/ ", "http://LocalHost:{}"]
)
def test_an_endpoint_that_passes_the_form_plays(room, author, serve, written):
    league = room.league({"Greedy": "greedy"})
    served = serve("random", claim_code=author.claim_code)
    submit_bot(author, "Heron", written.format(served.port), [league])
    assert sorted(room.play(league)) == ["Greedy", "Heron"]


def test_a_bot_that_is_not_running_is_refused(room, author, dead_bot):
    assert "cannot be reached: start the bot" in refusal(room, author, dead_bot.endpoint)


def test_somebody_elses_endpoint_is_refused_before_it_is_asked_to_play(room, author, serve):
    theirs = ScriptedBot(claim_code=room.user("rival").claim_code)
    assert f"--claim {author.claim_code}" in refusal(room, author, serve(theirs).endpoint)
    assert theirs.requests == []


def test_a_public_site_does_not_dial_its_own_machine(room, author, serve, settings):
    class Watched(ScriptedBot):
        def Describe(self, request, context):
            self.requests.append(request)

    settings.ALLOW_NETWORKS = ()
    bot = Watched()
    assert "ARENA_ALLOW_NETWORKS" in refusal(room, author, serve(bot).endpoint)
    assert bot.requests == []


def test_an_endpoint_is_vetted_again_before_every_match_unless_the_organiser_listed_it(
    room, author, serve, settings
):
    league = room.league({"Listed": serve("random"), "Greedy": "greedy"})
    bot = room.enter(author, "Heron", league)
    settings.ALLOW_NETWORKS = ()
    assert sorted(room.play(league)) == ["Greedy", "Listed"]
    bot.refresh_from_db()
    assert "not a public address" in bot.paused_reason


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ({"games": ["crapaud"]}, "does not play cassino"),
        ({"table_sizes": [3, 99]}, "does not play with 2 seats"),
        ({"answer": lambda request, context: []}, "it gave no answer"),
        ({"answer": lambda r, context: context.abort(grpc.StatusCode.UNIMPLEMENTED, "")}, "Decide"),
        ({"answer": hang}, "it ran out of time"),
    ],
)
def test_a_bot_that_always_fails_is_not_admitted(room, author, serve, monkeypatch, script, told):
    monkeypatch.setattr(trial, "BANK", 0)
    served = serve(ScriptedBot(claim_code=author.claim_code, **script))
    assert told in refusal(room, author, served.endpoint)


def test_its_author_is_shown_the_exception(room, author, serve):
    served = serve(lambda decision: 1 / 0, claim_code=author.claim_code)
    assert "(ZeroDivisionError: division by zero)" in refusal(room, author, served.endpoint)


def test_a_bot_that_fails_only_sometimes_is_admitted(room, author):
    def answers_one(request, context):
        last = request.decisions[-1]
        return [bot_pb2.Answer(game_number=last.game_number, step=last.step, index=0)]

    assert room.enter(author, "Heron", room.league(), answer=answers_one).entries.count() == 1


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("HERON", "already has"),
        ("He\u200bron ", "already has"),
        ("\u200b\0", "empty"),
        ("x" * 61, "60"),
    ],
)
def test_a_name_must_show_and_be_unlike_the_others(room, author, dead_bot, name, told):
    room.enter(room.user("first"), "Heron", room.league())
    assert told in refusal(room, author, dead_bot.endpoint, name)


def test_a_bot_can_enter_another_league_later(room, author):
    bot = room.enter(author, "Heron", room.league())
    other = room.league({"Greedy": "greedy"}, name="Other", game="crapaud")
    enter(author, bot, other)
    assert sorted(room.play(other)) == ["Greedy", "Heron"]


def test_a_tournament_takes_one_bot_from_each_owner(room, author):
    league = room.league(format="swiss")
    room.enter(author, "Heron", league)
    with pytest.raises(InputError, match="one bot from each owner"):
        room.enter(author, "Otter", league)


@pytest.mark.parametrize(
    "keys",
    [
        {"access": "invitation"},
        {"closes": "2020-01-01T00:00Z"},
        {"format": "swiss", "bots": {"A": "random", "B": "random"}},
    ],
)
def test_a_league_that_is_not_open_to_the_author_refuses(room, author, keys):
    league = room.league(**keys)
    room.tick(league)
    with pytest.raises(InputError, match="takes no entry from you"):
        room.enter(author, "Heron", league)


def test_a_new_bot_is_no_way_round_the_cap_on_versions_or_a_disqualification(room, author):
    bot = room.enter(author, "Heron", league := room.league(versions_per_day=1))
    with pytest.raises(InputError, match="1 new bot a day"):
        room.enter(author, "Heron 2", league)
    rulings.disqualify(bot.entries.get(), None, "Cheated")
    with pytest.raises(InputError, match="has disqualified"):
        room.enter(author, "Heron 2", room.league())


def test_a_bot_that_is_off_is_entered_and_plays_once_it_is_back(room, author, serve):
    bot = room.enter(author, "Heron", room.league())
    bot.served.stop()
    enter(author, bot, other := room.league({"Greedy": "greedy"}, name="Other"))
    assert "cannot be reached" in bot.paused_reason
    serve(bot.script, bot.served.port)
    room.probe(bot)
    assert sorted(room.play(other)) == ["Greedy", "Heron"]


def test_a_bot_that_answers_wrongly_is_still_refused_another_league(room, author):
    bot, other = room.enter(author, "Heron", room.league()), room.league(name="Other")
    bot.script.answer = lambda request, context: []
    with pytest.raises(InputError, match="failed every trial move"):
        enter(author, bot, other)
    bot.script.description.claim_code = "somebody else's"
    with pytest.raises(InputError, match="not with your claim code"):
        enter(author, bot, other)
    assert not other.entries.exists()


def test_entering_twice_is_harmless_but_undoes_no_disqualification(room, author):
    bot = submit_bot(author, "Heron", None, [league := room.league()])
    enter(author, bot, league)
    rulings.disqualify(bot.entries.get(), None, "Cheated")
    with pytest.raises(InputError, match="has disqualified"):
        enter(author, bot, league)


def test_every_league_of_a_game_must_have_a_table_size_of_the_bots(room, author):
    leagues = room.league(name="Three", players=3), room.league(name="Two")
    with pytest.raises(InputError, match="does not play with 3 seats"):
        room.enter(author, "Heron", *leagues, table_sizes=[2])


def test_a_bot_sits_out_while_it_does_not_list_the_leagues_table_size(room, author):
    bot = room.enter(author, "Heron", league := room.league({"Greedy": "greedy"}))
    bot.script.description.table_sizes.append(3)
    room.play(league)
    assert not league.matches.counting().exists()
    assert "with 2 seats" in Readiness([bot]).obstacle(league.entries.get(bot=bot))
    bot.script.description.table_sizes.append(2)
    room.probe(bot)
    room.play(league)
    assert league.matches.counting().exists()
