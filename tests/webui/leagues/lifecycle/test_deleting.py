import pytest

from arena.errors import InputError
from tests.support.uploads import BOT, packed
from webui.leagues.config.applying import apply_spec
from webui.leagues.config.spec import read_spec
from webui.leagues.lifecycle import deleting
from webui.leagues.models import Bot, League, Match, MatchLog, Member, Source
from webui.leagues.schedule.extensions import hand_in_for


def test_it_takes_what_only_that_league_needs(exam, monkeypatch):
    monkeypatch.setattr(deleting, "MATCHES_AT_ONCE", 1)
    room, desk, code = exam.room, exam.desk, {"mine.py": packed(f"{BOT}# listed\n")}
    listed = [{"name": "Mine", "path": "mine.py", "reference": True}]
    spec = read_spec(exam.settings | {"game": "cassino", "games_per_match": 2, "bots": listed})
    league = exam.league = apply_spec(spec, None, code).league
    desk.accept(league.listed_bots.get().version.upload)
    exam.add_roster()
    desk.accept(hand_in_for(league, league.roster.get(), packed(f"{BOT}# by staff\n"), None))
    ladder = room.league({"Greedy": "greedy"}, matches_per_version=1, bank="1m")
    desk.ready(room.user("author"), "Heron", league, ladder)
    exam.play()
    room.play(ladder)
    table = list(ladder.standings.values())

    assert deleting.delete_league(league, "Exam ") == deleting.Deletion(
        matches=2, members=1, listed_bots=1, ownerless_bots=1, bots_kept=1
    )
    assert sorted(bot.name for bot in Bot.objects.all()) == ["Greedy", "Heron"]
    assert [source.pk for source in Source.objects.all()] == [packed().sha256]
    assert Match.objects.count() == MatchLog.objects.count() == ladder.matches.count() == 1
    assert (list(ladder.standings.values()), Member.with_removed.count()) == (table, 0)


@pytest.mark.parametrize(
    "needs", [{"roster_from": "cup"}, {"seed_from": "cup", "format": "knockout"}]
)
def test_it_is_refused_while_another_league_needs_it(room, needs):
    league, other = room.league(), room.league(name="Final", **needs)
    with pytest.raises(InputError, match='"Final": delete each of those first, or archive'):
        deleting.delete_league(league, "cup")
    assert not League.objects.get(slug="cup").is_archived
    for each in (other, league):
        deleting.delete_league(each, each.slug)
    assert not League.objects.all()


def test_the_page_says_what_goes_and_deletes_only_once_the_slug_is_typed(course):
    page = "/leagues/practice/delete/"
    refusal = course.browser.post(page, {"confirm": "yes"}).text
    assert "type practice" in refusal
    assert "Its roster of 4 people" in refusal
    assert course.get("leagues/practice/delete").json()["members"] == 4
    assert "is deleted" in course.browser.post(page, {"confirm": "practice"}, follow=True).text
    assert course.browser.post(page, {"confirm": "practice"}).status_code == 404
