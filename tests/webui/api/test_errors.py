import pytest
from django.test import Client

from webui.accounts.tokens import create_api_token
from webui.guards import limits

CUP = {"name": "Cup", "game": "cassino"}


@pytest.fixture
def post(room):
    token = create_api_token(room.user("organiser", is_organiser=True), "tests")

    def call(route, body, language="en", token=token):
        headers = {"Authorization": f"Bearer {token}", "Accept-Language": language}
        return Client(headers=headers).post(f"/api/v1/{route}", body, "application/json")

    return call


@pytest.mark.parametrize(
    ("route", "body", "status", "code"),
    [
        ("leagues", "{", 400, "bad-request"),
        ("leagues/nowhere/pause", {}, 404, "not-found"),
        ("leagues", "x" * (limits.BODY_BYTES + 1), 413, "request-too-large"),
        ("bots", {}, 422, "invalid-field"),
        ("leagues", CUP | {"bank": "3"}, 422, "setting-refused"),
        ("leagues", CUP | {"players": 9}, 422, "wrong-seats"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_has_a_code_and_is_the_same_in_any_language(post, route, body, status, code):
    english, french = post(route, body), post(route, body, "fr")
    assert (english.status_code, english.json()["code"]) == (status, code)
    assert french.json() == english.json()


def test_a_wrong_token_has_a_code(post):
    response = post("leagues", CUP, token="wrong")
    assert (response.status_code, response.json()["code"]) == (401, "token-required")


def test_the_parameters_of_an_error_may_hold_clauses(post):
    error = post("leagues", CUP | {"grase": "5m"}).json()
    cure = error["params"]["cure"]
    assert error["code"] == "unknown-setting"
    assert (cure["code"], cure["params"]) == ("did-you-mean", {"word": "grace"})
    assert error["detail"].endswith(cure["text"])
