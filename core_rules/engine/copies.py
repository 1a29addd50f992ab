"""The entries that one list copies from another, as a book of spells does from all spells."""

from collections.abc import Iterator, Sequence

from core_rules.schema.game import AnyStepDefinition
from core_rules.schema.stats import Copies, Group, ListEntry, StatsDefinition


class CopiedEntry(ListEntry):
    marks: dict[str, tuple[str, ...]] = {}
    """The ids to which it gives each tag while it is had."""


def with_copies(steps: Sequence[AnyStepDefinition]) -> list[AnyStepDefinition]:
    """The steps with their copies as entries. Those of a group are in a group of the same name."""
    lists = [step for step in steps if isinstance(step, StatsDefinition)]
    found = {step.id: list(_originals(step.copies, lists)) for step in lists if step.copies}
    family: dict[str, list[str]] = {}
    for step_id, originals in found.items():
        for _, _, original in originals:
            family.setdefault(original.id, [original.id]).append(f"{original.id}_{step_id}")
    whole = []
    for step in steps:
        if isinstance(step, StatsDefinition) and step.copies:
            by_group: dict[tuple[str, str], list[ListEntry]] = {("", ""): list(step.entries)}
            for copies, group, original in found[step.id]:
                copy = _copy(copies, original, step.id, tuple(family[original.id]))
                by_group.setdefault((group.id, group.name) if group else ("", ""), []).append(copy)
            entries, groups = tuple(by_group.pop(("", ""))), list(step.groups)
            for (group_id, name), members in by_group.items():
                groups.append(
                    Group.model_construct(id=f"{group_id}_{step.id}", name=name, entries=tuple(members))
                )
            step = step.model_copy(update={"entries": entries, "groups": tuple(groups)})
        whole.append(step)
    return whole


def _originals(
    wanted: Sequence[Copies], lists: Sequence[StatsDefinition]
) -> Iterator[tuple[Copies, Group | None, ListEntry]]:
    for copies in wanted:
        for step in lists:
            for group in (None, *step.groups):
                shared = {step.id, *step.tags, *((group.id, *group.tags) if group else ())}
                lacking = set(copies.of) - shared
                for entry in (group or step).entries:
                    if lacking.issubset(entry.tags):
                        yield copies, group, entry


def _copy(copies: Copies, original: ListEntry, step_id: str, family: tuple[str, ...]) -> CopiedEntry:
    name = f"{original.name} ({copies.name})"
    actions = [each for each in original.actions if copies.with_action and each.name == original.name]
    return CopiedEntry.model_construct(
        id=f"{original.id}_{step_id}",
        name=name,
        description=original.description,
        facts=original.facts,
        tags=original.tags,
        allowed=original.allowed,
        linked=original.id,
        gives={original.id: 1} if copies.with_entry else {},
        actions=tuple(each.model_copy(update={"name": name}) for each in actions),
        marks=dict.fromkeys(copies.marks, family),
    )
