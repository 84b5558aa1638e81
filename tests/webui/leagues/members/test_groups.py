import pytest

from arena.errors import InputError
from tests.support.courses import OTHER
from webui.leagues.bots import entering, owning
from webui.leagues.members.groups import share_bots
from webui.leagues.models import Member


def owners(bot):
    return sorted(owner.username.partition("-")[0] for owner in bot.owners.all())


def regroup(course, **groups):
    for name, group in groups.items():
        Member.objects.filter(name=name).update(group=group)
    share_bots(course.league)


def test_a_group_shares_one_bot_whenever_its_members_join_and_one_mark_if_they_never_do(course):
    course.create("Ada:one", "ben:one", "cy:one", "Di")
    bot = course.hand_in("Ada").version.bot
    course.join("ben")
    assert owners(bot) == ["Ada", "ben"]
    with pytest.raises(InputError, match="one bot from each owner"):
        course.upload("ben", OTHER)
    course.wait(2)
    course.play()
    regroup(course, cy="", Di="one")
    assert {name for name, each in course.grades().items() if each.bot} == {"Ada", "ben", "cy"}
    assert owners(bot) == ["Ada", "ben"]


def test_a_bot_stays_with_its_author_when_the_groups_change(course):
    course.create("Ada:one", "Ben:one", "Cy:two", "Di:two")
    adas, cys = (course.hand_in(name).version.bot for name in ("Ada", "Cy"))
    regroup(course, Ben="two", Di="one")
    assert (owners(adas), owners(cys)) == (["Ada", "Di"], ["Ben", "Cy"])


def test_sharing_never_costs_a_bot_its_place_in_another_course(course):
    league = course.create("Ada:one", "Ben:one")
    other = course.room.league(access="private")
    Member.objects.create(league=other, name="Ada", pseudonym="A", user=course.users["Ada"])
    bot = course.hand_in("Ada", leagues=[other]).version.bot
    entering.enter(course.users["Ada"], bot, league)
    assert owners(bot) == ["Ada"]
    assert course.grades()["Ben"].bot == bot


def test_with_one_owner_everybody_works_alone_and_a_shared_bot_is_refused(course):
    league = course.create("Ada:one", "Ben:one", max_owners=1)
    ladder = course.room.league(access="private", roster_from="exam")
    shared = course.desk.ready(course.users["Ada"], "Ours", ladder).version.bot
    assert owners(shared) == ["Ada", "Ben"]
    with pytest.raises(InputError, match="may have 1 owner in Exam"):
        entering.enter(course.users["Ada"], shared, league)
    own = course.hand_in("Ada", leagues=[league, ladder]).version.bot
    assert (owners(own), course.grades()["Ben"].bot) == (["Ada"], None)
    with pytest.raises(InputError, match="where it may have 1 owner"):
        owning.accept_co_ownership(course.users["Ben"], owning.invite_co_owner(own))


def test_a_group_may_be_larger_than_the_cap_but_cannot_add_a_friend(course):
    course.create("Ada:one", "Ben:one", "Cy:one", "Di", max_owners=2)
    bot = course.hand_in("Ada").version.bot
    assert owners(bot) == ["Ada", "Ben", "Cy"]
    with pytest.raises(InputError, match="may have 2 owners"):
        owning.accept_co_ownership(course.users["Di"], owning.invite_co_owner(bot))
