"""Links that set a new password. One lasts a day, or until its account is next signed in to."""

import logging
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from arena.errors import InputError
from arena.messages import Phrase
from arena.text import clean_line, quoted
from webui.accounts.models import User
from webui.guards.limits import MAILS

logger = logging.getLogger(__name__)

_NO_SUCH_ACCOUNT = Phrase("no-such-account", "no account is called %(name)s: check its spelling")

ACCOUNTS_PER_MAIL = 5
# If the page waited for the mail server, its speed would tell which addresses have an account.
_outbox = ThreadPoolExecutor(1, "mail")


def account_named(username: str) -> User:
    name = clean_line(unicodedata.normalize("NFKC", username), 200)
    user = User.objects.called(name).filter(is_active=True).first()
    if user is None:
        raise InputError(_NO_SUCH_ACCOUNT(name=quoted(name)))
    return user


def reset_path(user: User) -> str:
    account = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("new-password", args=[account, default_token_generator.make_token(user)])


def mail_reset_links(email: str) -> None:
    """The caller cannot tell whether anything is sent."""
    MAILS.count(email.casefold())
    users = User.objects.filter(email__iexact=email, is_active=True).order_by("pk")
    if found := list(users[:ACCOUNTS_PER_MAIL]):
        links = [(user.username, settings.SITE_URL + reset_path(user)) for user in found]
        text = render_to_string("accounts/reset_mail.txt", {"links": links})
        subject = _("A new password for Card Arena")
        _outbox.submit(_send, EmailMessage(subject, text, to=[found[0].email]))


def _send(mail: EmailMessage) -> None:
    try:
        mail.send()
    except (OSError, ValueError) as error:
        logger.error("a password's link was not mailed (%s): check ARENA_EMAIL_URL", error)
