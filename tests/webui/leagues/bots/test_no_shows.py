from datetime import timedelta

import pytest
from django.utils import timezone

from arena.errors import InputError
from webui.leagues.bots import owning
from webui.leagues.bots.entering import enter, submit_bot
from webui.leagues.bots.no_shows import retire_no_shows
from webui.leagues.models import Bot, Version
from webui.leagues.schedule import rulings


def age_by(days):
    Version.objects.update(created_at=timezone.now() - timedelta(days=days))


def test_a_bot_that_never_dials_out_loses_its_seat_and_its_name_after_a_week(room):
    league = room.league({"Greedy": "greedy"}, format="round-robin", start="manual")
    submit_bot(room.user("squatter"), "Heron", None, [league])
    ann = room.user("ann")
    age_by(6)
    with pytest.raises(InputError, match="already has a bot called"):
        room.enter(ann, "Heron", league)
    age_by(8)
    heron = room.enter(ann, "Heron", league)
    rulings.proceed(league, room.user("organiser", is_organiser=True))
    assert sorted(room.play(league)) == ["Greedy", "Heron"]
    assert league.standings.get(bot__name="Heron").bot == heron


def test_one_that_has_connected_or_has_been_seeded_is_left_alone(room):
    cup = room.league({"Greedy": "greedy"}, format="round-robin", start="manual")
    submit_bot(room.user("ann"), "Seeded", None, [cup])
    rulings.proceed(cup, room.user("organiser", is_organiser=True))
    ladder = room.league(name="Ladder")
    away = submit_bot(room.user("bob"), "Away", None, [ladder])
    Bot.objects.filter(pk=away.pk).update(described_at=timezone.now())
    age_by(30)
    retire_no_shows()
    assert not Bot.objects.filter(retired=True).exists()
    owning.retire(away)
    with pytest.raises(InputError, match="already has a bot called"):
        submit_bot(room.user("eve"), "Away", None, [ladder])


@pytest.mark.parametrize("name", ["Cup", "Another"])
def test_its_week_starts_afresh_when_it_is_entered_again(room, name):
    bot = submit_bot(ann := room.user("ann"), "Heron", None, [room.league()])
    age_by(8)
    enter(ann, bot, room.league(name=name))
    retire_no_shows()
    assert not Bot.objects.get().retired
    Bot.objects.update(entered_again_at=timezone.now() - timedelta(days=8))
    retire_no_shows()
    assert Bot.objects.get().retired
