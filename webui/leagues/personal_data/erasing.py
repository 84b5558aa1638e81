"""Erasing a person for good, while everybody else's results stand."""

from django.utils import timezone

from arena.errors import InputError
from arena.messages import Message, Phrase
from arena.text import name_key
from arena.wire.client.describe import NotConnectedError
from webui.accounts.models import User
from webui.leagues import record
from webui.leagues.free_pages import wipe_free_pages
from webui.leagues.locks import changing_leagues, let_others_in
from webui.leagues.matches.leases import Lease
from webui.leagues.members.groups import Groups, share_bots
from webui.leagues.models import (
    Bot,
    Entry,
    Extension,
    League,
    Match,
    Member,
    Notebook,
    Review,
    Standing,
    Version,
)
from webui.leagues.models.league import new_salt
from webui.leagues.personal_data import accounts, sentences
from webui.leagues.personal_data.logs import rewrite_some
from webui.leagues.personal_data.people import Person, credited_to
from webui.leagues.personal_data.plan import Plan, plain_name, plan_erasure
from webui.leagues.standings.counting import eligibility
from webui.leagues.uploads.storage import delete_unused_sources

_NOT_WIPED = Phrase(
    "free-pages-left",
    "They are erased, but the database was busy or its disk is full, so its file may hold traces "
    "of them until the next erasure. A backup holds none.",
)
_UNCONFIRMED = Phrase("erasure-unconfirmed", "that is not this person's name: type %(name)s")


def require_confirmation(person: Person, typed: str) -> None:
    if name_key(typed) != name_key(person.name):
        raise InputError(_UNCONFIRMED(name=person.name))


def erase(person: Person, by: User | None) -> list[Message]:
    """It is final. Returns warnings of what it could not reach.

    The logs are rewritten first, a batch at a time, so that play goes on. The rows that say who the
    person is go last and together, so running it again finishes an erasure that was interrupted.
    """
    with changing_leagues():
        plan = plan_erasure(person.refreshed())
        if user := plan.person.user:
            accounts.shut(user)
    if user:
        accounts.end_sessions(user)
    sentences.scrub_output(plan)
    done: set[int] = set()
    while True:
        _rewrite_logs(plan, done)
        with changing_leagues():
            # Their bots have played on, and a partner may have made a new version.
            before, plan = plan, plan_erasure(plan.person.refreshed())
            if plan.entrants != before.entrants:
                done.clear()
            left = [pk for pk in plan.logs() if pk not in done]
            done.update(rewrite_some(left, plan.entrants))
            if done.issuperset(left):
                warnings = list(plan.out_of_reach())
                _erase_rows(plan, None if by == plan.person.user else by)
                break
    return warnings if wipe_free_pages() else [*warnings, _NOT_WIPED()]


def _rewrite_logs(plan: Plan, done: set[int]) -> None:
    left = [pk for pk in plan.logs() if pk not in done]
    while left:
        with changing_leagues():
            batch = rewrite_some(left, plan.entrants)
        done.update(batch)
        left = left[len(batch) :]
        if left:
            let_others_in()


def _erase_rows(plan: Plan, by: User | None) -> None:
    person, entrants = plan.person, plan.entrants
    _deal_again(plan)
    sentences.scrub_record(plan)
    sentences.scrub_remarks(plan)
    sentences.scrub_faults_of_ours(plan)
    for league in plan.leagues:
        record.write_even_if_archived(league, record.ERASED(), by)
    _leave_to_the_group(person)
    _scrub_rosters(plan)
    for bot in plan.own:
        _empty(bot)
    for bot in plan.shared:
        _leave_to_the_others(bot, plan)
    for bot in plan.renamed:
        Bot.objects.filter(pk=bot.pk).update(name=plain_name(bot))
    for version_id, (_, label) in entrants.items():
        Version.objects.filter(pk=version_id).update(label=label)
    plan.uploads().delete()
    delete_unused_sources()
    if user := person.user:
        for entry in credited_to(user):
            entry.credited = [pk for pk in entry.author_ids if pk != user.pk]
            entry.save(update_fields=["credited"])
    Member.with_removed.filter(pk__in=[row.pk for row in person.rows]).delete()
    accounts.delete_account(person)
    for league in {member.league for member in person.members}:
        share_bots(league)
    League.objects.in_play().filter(pk__in=[league.pk for league in plan.leagues]).touch()


def _deal_again(plan: Plan) -> None:
    """A match in play has the old names in hand, so its worker must store nothing."""
    bots = Version.objects.filter(pk__in=plan.entrants).values("bot")
    running = Match.objects.filter(state=Match.State.RUNNING, participations__bot__in=bots)
    for pk, token in set(running.values_list("pk", "token")):
        if token:
            Lease(pk, token).hand_back()


def _leave_to_the_group(person: Person) -> None:
    """The others keep the marks, and the extensions, that they had only through this person."""
    for entry, others in person.marked.items():
        is_author = person.user is not None and person.user.pk in entry.author_ids
        if is_author or any(member in person.rows for member in entry.kept_by.all()):
            entry.kept_by.add(*[each for each in others if each.user_id not in entry.author_ids])
    for theirs in Extension.objects.filter(member__in=person.members, member__removed=False):
        partners = set(Groups(theirs.league).of(theirs.member))
        for entry, others in person.marked.items():
            partners.update(others if entry.league_id == theirs.league_id else ())
        for partner in partners:
            extensions = theirs.league.extensions.filter(member=partner)
            if not extensions.filter(until__gte=theirs.until).exists():
                extensions.delete()
                theirs.league.extensions.create(member=partner, until=theirs.until)


def _scrub_rosters(plan: Plan) -> None:
    """A group is often named after its members, and a form may have asked for a partner's name."""
    for row in plan.person.rows:
        group = name_key(row.group) if plan.traces.is_named_after_them(row.group) else None
        for other in Member.with_removed.filter(league=row.league_id).exclude(pk=row.pk):
            before = other.group, other.columns
            if name_key(other.group) == group:
                other.group = f"Group {row.pk}"
                other.columns = {
                    heading: other.group if name_key(cell) == group else cell
                    for heading, cell in other.columns.items()
                }
            if any(map(plan.traces.sure.are_in, other.columns.values())):
                terms = plan.traces.sure.but_for([other.name, other.identifier, other.email])
                other.columns = {key: terms.blanked(cell) for key, cell in other.columns.items()}
            if (other.group, other.columns) != before:
                other.save(update_fields=["columns", "group"])


def _empty(bot: Bot) -> None:
    """It keeps its places, as a bot does that is switched off, so that no other's rank moves."""
    for entry in bot.entries.filter(league__ended_at=None, state=Entry.State.ACTIVE):
        league = entry.league
        # With no owner it would be ranked again.
        is_out = eligibility(league, [entry])[bot.pk] == Standing.Status.OFF_THE_ROSTER
        if is_out or not (league.is_ladder or entry.seed):
            Entry.objects.filter(pk=entry.pk).update(state=Entry.State.RETIRED)
    Notebook.objects.filter(participation__bot=bot).delete()
    Review.objects.filter(participation__bot=bot).delete()
    bot.retired, bot.uploaded, bot.invitation_hash, bot.salt = True, False, "", new_salt()
    bot.endpoint = bot.gateway = bot.paused_reason = bot.paused_details = ""
    bot.paused_at = bot.paused_at or timezone.now()
    bot.save()


def _leave_to_the_others(bot: Bot, plan: Plan) -> None:
    if plan.loses_endpoint(bot):
        bot.endpoint, bot.paused_at = "", bot.paused_at or timezone.now()
        bot.paused_reason = NotConnectedError().public
    # It may quote their claim code. The next probe finds the reason again.
    elif plan.traces.likely.are_in(bot.paused_reason):
        bot.paused_reason = plan.traces.likely.blanked(bot.paused_reason)
    bot.paused_details = ""
    bot.save()
    if (user := plan.person.user) and bot.owners.contains(user):
        bot.drop_owner(user)
