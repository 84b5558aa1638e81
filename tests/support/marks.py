"""Tests and cases that do not run everywhere."""

import os

import pytest

unix_only = pytest.mark.skipif(os.name == "nt", reason="it needs the signals or the files of Unix")


def thorough(*values, **options):
    """A costly case of a test, which CI leaves out because it runs another of the same kind."""
    return pytest.param(*values, marks=[pytest.mark.slow, pytest.mark.thorough], **options)
