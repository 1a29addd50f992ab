"""Checking the entries that a player writes in."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from core_rules import limits
from core_rules.evaluation.evaluation import Evaluation
from core_rules.model.build import OwnEntry, own_key
from core_rules.model.problems import Code, Problem
from core_rules.text.cleaning import name_key, one_line
from core_rules.text.wording import listed, quoted

if TYPE_CHECKING:
    from core_rules.steps.stats import StatStep


def problems(step: "StatStep", evaluation: Evaluation) -> Iterator[Problem]:
    """What is wrong with the own entries that a build holds for the step."""
    entries = evaluation.build.own.get(step.id, ())[: limits.OWN_ENTRIES] if step.own else ()
    for index, entry in enumerate(entries):
        yield from entry_problems(step, evaluation, entry, entries[:index])


def entry_problems(
    step: "StatStep", evaluation: Evaluation, entry: OwnEntry, others: Iterable[OwnEntry]
) -> Iterator[Problem]:
    """What is wrong with the name, note and link of an entry that stands beside these others."""
    key, name = own_key(step.id, entry.name), name_key(entry.name)
    if step.own is None:
        yield Problem(Code.NO_OWN_ENTRIES, step.id, {"step": step.name}, key)
        return
    if not name or len(entry.name) > limits.NAME or one_line(entry.name) != entry.name:
        yield Problem(Code.OWN_NAME_INVALID, step.id, {"most": limits.NAME}, key)
        return
    values: dict[str, object] = {"step": step.name, "name": quoted(entry.name)}
    if name in step.name_keys or any(name == name_key(other.name) for other in others):
        yield Problem(Code.OWN_NAME_TAKEN, step.id, values, key)
    if len(entry.note) > limits.DESCRIPTION:
        yield Problem(Code.OWN_NOTE_TOO_LONG, step.id, values | {"most": limits.DESCRIPTION}, key)
    links = step.link_choices(evaluation)
    if step.own.links and entry.linked not in links:
        values["links"] = listed(list(links.values()), "or") or "a stat that this character lacks"
        yield Problem(Code.OWN_LINK_MISSING, step.id, values, key)
    elif entry.linked and not step.own.links:
        yield Problem(Code.OWN_LINK_UNWANTED, step.id, values, key)
