import copy
import json
import pickle

import pytest

from arena.errors import InputError
from arena.messages import Phrase, from_json, to_json

LATE = Phrase("test-late", "%(bot)s took %(seconds)s s")
BLAMED = Phrase("test-blamed", "%(count)d fault: %(faults)s", "%(count)d faults: %(faults)s")


@pytest.mark.parametrize(
    "carry",
    [
        lambda message: from_json(json.loads(json.dumps(to_json(message)))),
        lambda message: pickle.loads(pickle.dumps(message)),
        copy.deepcopy,
        lambda message: InputError(message).message,
    ],
)
def test_a_message_is_its_english_sentence_and_keeps_its_code_wherever_it_goes(carry):
    message = carry(BLAMED(count=2, faults=[LATE(bot="100%(x)s", seconds=0.5), "another"]))
    assert message == "2 faults: 100%(x)s took 0.5 s, another"
    assert (message.code, message.params["faults"][0].code) == ("test-blamed", "test-late")


def test_a_count_of_one_takes_the_singular():
    assert BLAMED(count=1, faults=["this"]) == "1 fault: this"


def test_a_code_names_one_phrase():
    with pytest.raises(ValueError, match="test-late"):
        Phrase("test-late", "something else")
