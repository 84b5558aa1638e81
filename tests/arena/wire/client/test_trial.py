import pytest

from arena.messages import to_json
from arena.wire.client.describe import BotUnavailableError, describe
from arena.wire.client.trial import run_trial
from tests.support.bots import plan_for


def test_only_the_owners_message_of_a_failed_trial_has_the_bots_own_words(serve):
    def crashes(decision):
        raise RuntimeError("secret")

    with pytest.raises(BotUnavailableError) as failure:
        run_trial(serve(crashes).as_bot(), plan_for())
    message, public = failure.value.message, failure.value.public
    assert "RuntimeError: secret" in message
    assert "secret" not in str(to_json(public))
    assert (public.code, public.params["fault"].code) == ("trial-failed", "reported-error")


def test_a_reason_with_none_of_the_bots_words_is_the_same_for_everybody(dead_bot):
    with pytest.raises(BotUnavailableError) as failure:
        describe(dead_bot.route)
    assert failure.value.public is failure.value.message
    assert failure.value.public.code == "bot-unreachable"


def test_a_bot_that_fails_some_of_its_trial_passes_with_a_warning(serve):
    def plays_only_the_first(decision):
        return decision.moves[0] if decision.game_number == 1 else None

    warning = run_trial(serve(plays_only_the_first).as_bot(), plan_for())
    assert "failed 2 of its 3 trial moves in cassino" in warning
    assert run_trial(serve("random").as_bot(), plan_for()) is None
