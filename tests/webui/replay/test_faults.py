from django.utils import translation

from arena.match import reasons
from arena.match.record import FaultKind
from arena.messages import Message
from webui.replay.faults import explained

LATE = reasons.OUT_OF_TIME(allowed=0.25, count=1, bank=10)


def in_french(reason):
    with translation.override("fr"):
        return explained(FaultKind.TIMEOUT, reason)


def test_a_reason_with_a_code_is_whole_in_french():
    assert "il a dépassé son temps\xa0: il avait 0,25 s pour 1 décision," in in_french(LATE)


def test_the_reason_of_an_old_log_is_quoted():
    assert f"“it {LATE}”" in in_french(str(LATE))


def test_a_reason_whose_parameters_do_not_fit_keeps_its_english():
    assert LATE in in_french(Message(LATE, LATE.code, {**LATE.params, "count": "many"}))
