"""Cases that only `make test-slow` runs."""

import pytest


def thorough(*values, **options):
    """A costly case of a test, which CI leaves out because it runs another of the same kind."""
    return pytest.param(*values, marks=[pytest.mark.slow, pytest.mark.thorough], **options)
