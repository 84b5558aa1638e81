"""The site's own release, for authors to install: Card Arena is on no package index."""

from pathlib import Path

from django.conf import settings


def own_wheel() -> Path | None:
    if settings.WHEEL_DIR is None:
        return None
    wheels = settings.WHEEL_DIR.glob("card_arena-*.whl")
    return max(wheels, key=lambda wheel: wheel.stat().st_mtime, default=None)
