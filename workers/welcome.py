"""What an operator is told when an arena starts."""

from django.conf import settings

from webui.accounts.models import User
from webui.accounts.tokens import invite_organiser

DEFAULT_ADDRESS = "http://localhost:8000"


def absolute(path: str, address: str = DEFAULT_ADDRESS) -> str:
    return f"{settings.SITE_URL or address}{path}"


def organiser_link(address: str = DEFAULT_ADDRESS) -> str:
    return absolute(invite_organiser(), address)


def greeting(address: str = DEFAULT_ADDRESS) -> str:
    lines = [f"Card Arena is at {absolute('/', address)}"]
    if not User.objects.filter(is_organiser=True).exists():
        lines.append(
            f"Create the organiser's account (the link works once): {organiser_link(address)}"
        )
    return "\n".join(lines)
