import pytest
from django.utils import translation

from webui.leagues.config.spec import SpecError, read_spec
from webui.wording import translated


@pytest.mark.parametrize(
    ("settings", "english", "french"),
    [
        ({"players": "two"}, "a valid integer", "un nombre entier"),
        ({"players": 2.5}, "fractional part", "sans décimales"),
        ({"players": []}, "a valid integer", "un nombre entier"),
        ({"players": float("inf")}, "a finite number", "un nombre fini"),
        ({"players": "9" * 5000}, "cannot be used", "inutilisable"),
        ({"precision": 0}, "or equal to 1", "ou égale à 1"),
        ({"teams": "perhaps"}, "a valid boolean", "true ou false"),
        ({"name": 7}, "in quotes", "entre guillemets"),
        ({"name": " "}, "the name is empty", "le nom est vide"),
        ({"description": "x" * 2001}, "at most 2000 characters", "au plus 2000 caractères"),
        ({"bank": "3 dyas"}, "did you mean", "vouliez-vous dire"),
        ({"bots": "greedy"}, "a table of its own", "sa propre table"),
        ({"bots": [{"name": "A"}] * 1001}, "not 1001", "pas 1001"),
        ({"bots": [{"name": "A", "house": "x"}]}, "house bot", "bot maison"),
        ({"bots": [{"name": "A", "endpoint": "heron"}]}, "has no port", "n’a pas de port"),
        ({"players": 9}, "players, not 9", "joueurs, pas à 9"),
    ],
)
def test_a_setting_is_refused_in_english_and_shown_in_french(settings, english, french):
    with translation.override("fr"):
        with pytest.raises(SpecError, match=english) as refusal:
            read_spec({"name": "Cup", "game": "cassino"} | settings)
        shown = translated(refusal.value.message)
    assert french in shown
    assert english not in shown
