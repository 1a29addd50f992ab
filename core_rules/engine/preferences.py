"""A game's suggestions, compiled: what each of them wants of each step."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from core_rules.engine.numbers import Role
from core_rules.engine.plan import Plan
from core_rules.schema.suggestions import Suggestion
from core_rules.text.cleaning import snake_case

_NAME_AND_SCORE = re.compile(r"(.+?) ([+-]?\d{1,9})(?: ?/ ?(\d{1,9}))?")


class Wanted(NamedTuple):
    key: str
    """Of an option, a stat or an entry."""
    score: tuple[int, ...] = ()
    """As the wizard shows it. Without one, an entry is taken once and a stat goes as high as it can."""


class Preference(NamedTuple):
    """A run of what one suggestion takes, all in one step."""

    step_id: str
    suggestion: Suggestion
    wanted: list[Wanted]


def preferences(suggestions: Iterable[Suggestion], plan: Plan) -> list[Preference]:
    """In the order in which they are followed."""
    found = []
    for suggestion in sorted(suggestions, key=lambda each: each.when is None):
        if suggestion.write_in:
            found.append(Preference(suggestion.write_in, suggestion, []))
        all_wanted = [wanted for written in suggestion.take for wanted in read_wanted(written, plan)]
        for step_id, wanted in groupby(all_wanted, key=lambda each: plan.numbers[each.key].step_id):
            found.append(Preference(step_id, suggestion, list(wanted)))
    return found


def read_wanted(written: str, plan: Plan) -> list[Wanted]:
    """What one line of `take` names, if anything. A step, group or tag stands for all of its stats."""
    if keys := _keys_named(written, plan):  # a name may itself end in a number
        return [Wanted(key) for key in keys]
    match = _NAME_AND_SCORE.fullmatch(written)
    if match is None:
        return []
    name, *numbers = match.groups()
    score = tuple(int(number) for number in numbers if number)
    return [Wanted(key, score) for key in _keys_named(name, plan)]


def _keys_named(name: str, plan: Plan) -> list[str]:
    wanted_id = ".".join(map(snake_case, name.split(".")))
    keys = []
    for key in plan.expand([wanted_id]):
        number = plan.numbers.get(key) or plan.numbers.get(plan.aliases.get(key, ""))
        if number and number.role in (Role.SCORE, Role.OPTION) and not number.is_template:
            keys.append(number.key)
    return keys
