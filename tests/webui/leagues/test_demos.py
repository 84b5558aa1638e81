import pytest

from webui.leagues.demos import add_demos_if_new, remove_demos
from webui.leagues.models import Bot, League


@pytest.fixture(autouse=True)
def demos(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    add_demos_if_new()


def slugs():
    return [league.slug for league in League.objects.all()]


def test_removed_demos_leave_nothing_and_do_not_come_back():
    assert remove_demos(even_if_entered=False) == [
        "Cassino ladder (cassino): removed.",
        "Crapaud ladder (crapaud): removed.",
    ]
    add_demos_if_new()
    assert (slugs(), Bot.objects.count()) == ([], 0)


def test_a_league_that_has_taken_a_demos_slug_is_kept(room):
    room.league({"greedy": "greedy", "random": "random"}, slug="cassino", format="ladder")
    room.league({"A": "greedy"})
    assert "it is not the demo" in remove_demos(even_if_entered=True)[0]
    assert slugs() == ["cassino", "cup"]


def test_a_demo_with_a_roster_is_kept():
    League.objects.get(slug="crapaud").members.create(name="One", pseudonym="Heron")
    remove_demos(even_if_entered=True)
    assert slugs() == ["crapaud"]


def test_a_demo_that_an_author_has_entered_goes_only_by_force_and_the_bot_stays():
    League.objects.get(slug="cassino").entries.create(
        bot=Bot.objects.create_with_version(name="Heron")
    )
    assert "add --force" in remove_demos(even_if_entered=False)[0]
    assert slugs() == ["cassino"]
    remove_demos(even_if_entered=True)
    assert (slugs(), [bot.name for bot in Bot.objects.all()]) == ([], ["Heron"])
