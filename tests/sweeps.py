"""`make test` runs a sample of each long sweep. With TEST_IN_FULL=1, which `.ci/run` sets, all of it runs."""

import os

IN_FULL = bool(os.environ.get("TEST_IN_FULL"))


def sample(cases, count):
    """`count` cases at even steps from the first, or in a full run all of them."""
    cases = list(cases)
    if IN_FULL or len(cases) <= count:
        return cases
    return [cases[step * len(cases) // count] for step in range(count)]
