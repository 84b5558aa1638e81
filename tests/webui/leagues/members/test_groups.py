import pytest

from arena.errors import InputError
from tests.support.assignments import OTHER
from webui.leagues.bots import entering, owning
from webui.leagues.members.groups import share_bots
from webui.leagues.models import Member


def owners(bot):
    return sorted(owner.username.partition("-")[0] for owner in bot.owners.all())


def regroup(assignment, **groups):
    for name, group in groups.items():
        Member.objects.filter(name=name).update(group=group)
    share_bots(assignment.league)


def test_a_group_shares_one_bot_whenever_its_members_join_and_one_mark_if_they_never_do(assignment):
    assignment.create("Ada:one", "ben:one", "cy:one", "Di")
    bot = assignment.hand_in("Ada").version.bot
    assignment.join("ben")
    assert owners(bot) == ["Ada", "ben"]
    with pytest.raises(InputError, match="one bot from each owner"):
        assignment.upload("ben", OTHER)
    assignment.wait(2)
    assignment.play()
    regroup(assignment, cy="", Di="one")
    assert {name for name, each in assignment.grades().items() if each.bot} == {"Ada", "ben", "cy"}
    assert owners(bot) == ["Ada", "ben"]


def test_a_bot_stays_with_its_author_when_the_groups_change(assignment):
    assignment.create("Ada:one", "Ben:one", "Cy:two", "Di:two")
    adas, cys = (assignment.hand_in(name).version.bot for name in ("Ada", "Cy"))
    regroup(assignment, Ben="two", Di="one")
    assert (owners(adas), owners(cys)) == (["Ada", "Di"], ["Ben", "Cy"])


def test_sharing_never_costs_a_bot_its_place_in_another_course(assignment):
    league = assignment.create("Ada:one", "Ben:one")
    other = assignment.room.league(access="private")
    Member.objects.create(league=other, name="Ada", pseudonym="A", user=assignment.users["Ada"])
    bot = assignment.hand_in("Ada", leagues=[other]).version.bot
    entering.enter(assignment.users["Ada"], bot, league)
    assert owners(bot) == ["Ada"]
    assert assignment.grades()["Ben"].bot == bot


def test_with_one_owner_everybody_works_alone_and_a_shared_bot_is_refused(assignment):
    league = assignment.create("Ada:one", "Ben:one", max_owners=1)
    ladder = assignment.room.league(access="private", roster_from="exam")
    shared = assignment.desk.ready(assignment.users["Ada"], "Ours", ladder).version.bot
    assert owners(shared) == ["Ada", "Ben"]
    with pytest.raises(InputError, match="may have 1 owner in Exam"):
        entering.enter(assignment.users["Ada"], shared, league)
    own = assignment.hand_in("Ada", leagues=[league, ladder]).version.bot
    assert (owners(own), assignment.grades()["Ben"].bot) == (["Ada"], None)
    with pytest.raises(InputError, match="where it may have 1 owner"):
        owning.accept_co_ownership(assignment.users["Ben"], owning.invite_co_owner(own))


def test_a_group_may_be_larger_than_the_cap_but_cannot_add_a_friend(assignment):
    assignment.create("Ada:one", "Ben:one", "Cy:one", "Di", max_owners=2)
    bot = assignment.hand_in("Ada").version.bot
    assert owners(bot) == ["Ada", "Ben", "Cy"]
    with pytest.raises(InputError, match="may have 2 owners"):
        owning.accept_co_ownership(assignment.users["Di"], owning.invite_co_owner(bot))
