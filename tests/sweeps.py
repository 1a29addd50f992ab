"""`make test` runs a sample of each long sweep. With TEST_IN_FULL=1, which `.ci/run` sets, all of it runs."""

import os

import pytest

IN_FULL = bool(os.environ.get("TEST_IN_FULL"))

# For a slow test, where another of its kind runs every time.
only_in_full = pytest.mark.skipif(not IN_FULL, reason="slow: runs with TEST_IN_FULL=1")


def sample(cases, count):
    """`count` cases at even steps from the first, or in a full run all of them."""
    cases = list(cases)
    if IN_FULL or len(cases) <= count:
        return cases
    return [cases[step * len(cases) // count] for step in range(count)]
