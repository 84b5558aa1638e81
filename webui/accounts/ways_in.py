"""How people may come in, as the settings have it, for every template."""

from django.conf import settings
from django.http import HttpRequest


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "ways_in": {
            "provider": settings.OIDC_NAME if settings.OIDC_ISSUER else "",
            "passwords": settings.PASSWORDS_ARE_ON,
            "sign_up": settings.PASSWORDS_ARE_ON and settings.SIGN_UP_IS_OPEN,
        },
        "privacy_url": settings.PRIVACY_URL,
    }
