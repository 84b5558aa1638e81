"""ARENA_EMAIL_URL, against a real mail server that demands TLS and a password."""

import email
import os
import ssl
import subprocess
import sys
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from benchmarks.rig.process import free_ports
from tests.support.certificates import make_certificate

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*(login_data|Requiring AUTH)")]

ASK_FOR_A_LINK = """
from workers.environment import open_arena
open_arena(None, create=True)
from webui.accounts import models, resets
models.User.objects.get_or_create(username="ann", email="ann@example.org")
resets.mail_reset_links("ann@example.org")
"""


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def server(request, tmp_path):
    certificate, key = make_certificate(tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    passwords, mails = [], []

    def sign_in(server, session, envelope, mechanism, given):
        passwords.append((given.login, given.password))
        return AuthResult(success=True)

    async def take(server, session, envelope):
        mails.append(email.message_from_bytes(envelope.content))
        return "250 OK"

    ways = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        # The server does not know that the whole connection is within TLS.
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},
    }
    (port,), inbox = free_ports(1), SimpleNamespace(handle_DATA=take)
    guard = {"authenticator": sign_in, "auth_required": True}
    running = Controller(inbox, "127.0.0.1", port, **guard, **ways[request.param])
    running.start()
    url = f"{request.param}://arena%40example.org:p%2Fw@localhost:{port}"
    yield SimpleNamespace(url=url, certificate=certificate, passwords=passwords, mails=mails)
    running.stop()


def ask_for_a_link(server, tmp_path, **trust):
    """What the site logs. Its process ends only when the mail has gone."""
    settings = {
        "ARENA_DATA": str(tmp_path / "data"),
        "ARENA_SITE_URL": "https://arena.example.org",
        "ARENA_EMAIL_URL": server.url,
    }
    command, environment = [sys.executable, "-c", ASK_FOR_A_LINK], os.environ | settings | trust
    return subprocess.check_output(command, env=environment, stderr=subprocess.STDOUT, text=True)


def test_a_link_is_mailed_only_to_a_server_whose_certificate_is_trusted(server, tmp_path):
    assert "CERTIFICATE_VERIFY_FAILED" in ask_for_a_link(server, tmp_path)
    assert (server.passwords, server.mails) == ([], [])

    assert ask_for_a_link(server, tmp_path, SSL_CERT_FILE=str(server.certificate)) == ""
    assert server.passwords == [(b"arena@example.org", b"p/w")]
    (mail,) = server.mails
    assert (mail["From"], mail["To"]) == ("arena@arena.example.org", "ann@example.org")
    assert b"https://arena.example.org/new-password/" in mail.get_payload(decode=True)
