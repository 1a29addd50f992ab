"""The last few evaluations, so that one request does not work out the same character again and again.

An update or a basket looks at one character from many sides, and a very large game takes 20 ms each time.
"""

from collections import deque
from collections.abc import Mapping
from copy import copy
from typing import NamedTuple

from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.plan import Plan
from core_rules.model.build import Build
from core_rules.model.ledger import Progress

_MOST_KEPT = 12


class Inputs(NamedTuple):
    """All that an evaluation depends on. Its dictionaries cannot be hashed, so inputs are compared."""

    plan: Plan
    build: Build
    progress: Progress
    skipped: set[str]
    derived_follow_upgrades: bool
    known: Mapping[str, int] | None


_kept: deque[tuple[Inputs, Evaluation]] = deque(maxlen=_MOST_KEPT)


def evaluated(inputs: Inputs) -> Evaluation:
    """The evaluation of these inputs. Each caller gets a copy, which counts its own `work`."""
    for earlier, evaluation in tuple(_kept):
        if earlier == inputs:
            return copy(evaluation)
    inputs = inputs._replace(build=_snapshot(inputs.build))
    evaluation = Evaluation(**inputs._asdict())
    _kept.appendleft((inputs, evaluation))
    return copy(evaluation)


def _snapshot(build: Build) -> Build:
    """A program that uses the rules may change its own dictionaries and ask again."""
    return Build(dict(build.choices), dict(build.scores), build.npc, dict(build.texts), dict(build.own))


def forget() -> None:
    """Drop them all, as a benchmark of evaluation must."""
    _kept.clear()
