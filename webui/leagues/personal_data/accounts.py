"""Shutting an account, and deleting it with the rows that know it by no foreign key."""

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import Model, QuerySet

from webui.accounts.models import User
from webui.guards import limits
from webui.guards.meters import Rate
from webui.guards.visitors import account_key
from webui.leagues.personal_data.people import Person

SIGN_IN_TABLES = (AccessAttempt, AccessFailureLog, AccessLog)


def shut(user: User) -> None:
    """From now on no password, session, token or link opens it."""
    User.objects.filter(pk=user.pk).update(is_active=False)


def end_sessions(user: User) -> None:
    decode, rows = SessionStore().decode, Session.objects.values_list("pk", "session_data")
    keys = [key for key, data in rows.iterator() if decode(data).get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=keys).delete()


def sign_in_names(person: Person) -> set[str]:
    """As the form stores them. People often try their address, or their id."""
    names = [name for row in person.rows for name in (row.email, row.identifier, row.name)]
    names += [person.user.username, person.user.email] if person.user else []
    return {name.casefold() for name in names if name}


def delete_account(person: Person) -> None:
    """Also for somebody who never had one, but may have tried to sign in."""
    names = sign_in_names(person)
    others = User.objects.exclude(pk=person.user.pk) if person.user else User.objects.all()
    names -= {name.casefold() for name in others.values_list("username", flat=True)}
    for table in SIGN_IN_TABLES:
        table.objects.filter(username__in=names).delete()
    for name in names:
        limits.MAILS.forget(name)
    if user := person.user:
        for rate in vars(limits).values():
            # That one is counted by a bot's number, which may be the same as the account's.
            if isinstance(rate, Rate) and rate is not limits.CHALLENGES:
                rate.forget(user.pk)
                rate.forget(account_key(user.pk))
        user.delete()


def failed_sign_ins(user: User) -> QuerySet[Model]:
    attempts: QuerySet[Model] = AccessAttempt.objects.filter(username=user.username.casefold())
    return attempts
