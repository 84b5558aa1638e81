import pytest

from webui.leagues.models import Member
from webui.leagues.personal_data.people import Person
from webui.leagues.personal_data.traces import Traces


def traces(name="Ann Müller-Lee"):
    row = Member(name=name, identifier="s123456", email="aml@uni.example", pseudonym="annie99")
    return Traces.of(Person(None, [row]))


@pytest.mark.parametrize(
    "name",
    ["Ann's", "AnnBot", "ann2", "bo_and_ann", "MULLERTRON", "xannie99x", "s123456-v2", "aml"],
)
def test_a_bot_is_named_after_them(name):
    assert traces().is_named_after_them(name)


@pytest.mark.parametrize("name", ["Planner", "Sleepy", "Heron 99", ""])
def test_a_bot_is_not_named_after_them(name):
    assert not traces().is_named_after_them(name)


def test_text_that_is_not_about_them_loses_only_what_is_surely_theirs():
    text = "Ann saw MULLER LEE, Ann (AML@uni.example, s123456) and s1234567."
    assert traces().sure.blanked(text) == "Ann saw [erased] ([erased], [erased]) and s1234567."
    assert traces().possible.blanked("Ann planned it.") == "[erased] planned it."


def test_a_name_is_found_in_a_script_that_has_no_spaces():
    assert traces("王小明").likely.blanked("这是王小明的程序") == "这是[erased]的程序"
