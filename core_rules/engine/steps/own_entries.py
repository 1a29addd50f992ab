"""Checking the name, note and link of the entries that a player writes in."""

from collections.abc import Iterable, Iterator, Sequence

from core_rules import limits
from core_rules.character.build import OwnEntry, own_key, step_of_own_key
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.numbers import Number
from core_rules.engine.plan import Plan
from core_rules.engine.problems import Code, Problem
from core_rules.schema.stats import StatsDefinition
from core_rules.text.cleaning import name_key, one_line


def link_choices(step: StatsDefinition, evaluation: Evaluation) -> dict[str, str]:
    """The name of each stat that an own entry may be linked to, by key."""
    keys = evaluation.plan.expand(step.own.links if step.own else ())
    return {key: evaluation.plan.numbers[key].name for key in keys if key in evaluation.values}


def listed_namesake(step: StatsDefinition, plan: Plan, name: str) -> Number | None:
    """The entry of this name in the other lists that hold such things."""
    wanted = name_key(name)
    for key in plan.expand(step.own.listed_in if step.own else ()):
        number = plan.numbers[key]
        if number.is_entry and not step_of_own_key(key) and name_key(number.name) == wanted:
            return number
    return None


def problems(
    step: StatsDefinition, evaluation: Evaluation, entries: Sequence[OwnEntry], other_names: Iterable[str]
) -> Iterator[Problem]:
    """What is wrong with own entries that stand beside stats of these names."""
    if step.own is None:
        yield Problem(Code.NO_OWN_ENTRIES, step.id, {"step": step.name})
        return
    taken, links = set(map(name_key, other_names)), link_choices(step, evaluation)
    for entry in entries[: limits.OWN_ENTRIES]:
        key, name = own_key(step.id, entry.name), name_key(entry.name)
        if not name or len(entry.name) > limits.NAME or one_line(entry.name) != entry.name:
            yield Problem(Code.OWN_NAME_INVALID, step.id, {"most": limits.NAME}, key)
            continue
        values = {"step": step.name, "name": entry.name, "links": list(links.values())}
        if name in taken:
            yield Problem(Code.OWN_NAME_TAKEN, step.id, values, key)
        taken.add(name)
        if len(entry.note) > limits.DESCRIPTION:
            yield Problem(Code.OWN_NOTE_TOO_LONG, step.id, {**values, "most": limits.DESCRIPTION}, key)
        if step.own.links and entry.linked not in links:
            yield Problem(Code.OWN_LINK_MISSING if links else Code.OWN_LINK_IMPOSSIBLE, step.id, values, key)
        elif entry.linked and not step.own.links:
            yield Problem(Code.OWN_LINK_UNWANTED, step.id, values, key)
