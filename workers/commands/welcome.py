"""What an operator is told when an arena starts, and where the links that commands print lead."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from webui.accounts.models import User
from webui.accounts.tokens import invite_organiser

DEFAULT_ADDRESS = "http://localhost:8000"


def remember_address(address: str) -> None:
    """For the commands that run beside `arena up`, and cannot know its port."""
    _address_file().write_text(settings.SITE_URL or address)


def absolute(path: str) -> str:
    address = DEFAULT_ADDRESS
    with suppress(OSError):
        address = _address_file().read_text().strip()
    return f"{settings.SITE_URL or address}{path}"


def organiser_link() -> str:
    return absolute(invite_organiser())


def greeting() -> str:
    lines = [f"Card Arena is at {absolute('/')}"]
    if not User.objects.filter(is_organiser=True).exists():
        lines.append(f"Create the organiser's account (the link works once): {organiser_link()}")
    return "\n".join(lines)


def _address_file() -> Path:
    return Path(settings.DATA_DIR, "site-address")
