"""What changed between two versions of a game, found by comparing their models key by key."""

from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from core_rules.engine.game import Game
from core_rules.rulebook.settings import label_of, shown
from core_rules.schema.fields import Named
from core_rules.schema.parts import Declared, Part, declarations, parts_of
from core_rules.schema.stats import ListedStat, ListEntry, StatsDefinition
from core_rules.schema.steps import Option
from core_rules.schema.things import CatalogueItem
from core_rules.text.phrases import listed, quoted

_ROLLING_KEYS = ("roll", "in_order", "rerolls", "allow_roll")
_MOST_TOLD_TO_A_PLAYER = 8


class _Difference(NamedTuple):
    text: str
    binds: bool
    """It can change a character who uses only what the old version had."""


def differences(old: Game, new: Game) -> list[str]:
    """Everything that changed, for a GM."""
    lines = _lines(old, new, only_binding=False)
    if not lines and old != new:
        return ["The game file has a new version"]
    return lines


def rule_changes(old: Game, new: Game, had: Container[str] | None = None) -> list[str]:
    """What changed for a character of the old version. New wording and optional additions are left out.

    So are options, entries and items whose keys are not in `had`, if that is given. A flood is one line.
    """
    lines = _lines(old, new, only_binding=True, had=had)
    if len(lines) > _MOST_TOLD_TO_A_PLAYER:
        return [f"{new.name} has changed a great deal since this character was begun."]
    return lines


def departures(standard: Game, game: Game) -> list[str]:
    """How a game's rules differ from the standard's. It is not said to lack what is optional."""
    return _lines(standard, game, only_binding=True, optional_parts_count=False)


def _lines(
    old: Game,
    new: Game,
    only_binding: bool,
    optional_parts_count: bool = True,
    had: Container[str] | None = None,
) -> list[str]:
    if old == new:
        return []
    before, after = _parts(old), _parts(new)
    if had is not None:
        before, after = (
            {where: part for where, part in parts.items() if not _is_of_a_thing_not_had(part, had)}
            for parts in (before, after)
        )
    lines = []
    for where, part in after.items():
        if where in before and part.model != before[where].model:
            for difference in _changed_keys(old, new, before[where], part, optional_parts_count):
                if difference.binds or not only_binding:
                    lines.append(difference.text)
    added = [part for part in _only_in(after, before) if part.model.binds_every_character or not only_binding]
    removed = [part for part in _only_in(before, after) if not (only_binding and _is_wording(part))]
    removed = [part for part in removed if optional_parts_count or part.model.binds_every_character]
    for verb, parts in (("Added", added), ("Removed", removed)):
        if parts:
            lines.append(f"{verb}: {listed(list(dict.fromkeys(map(_called, parts))))}")
    return lines


_Where = tuple[str, type]


def _where(part: Part) -> _Where:
    return part.address, type(part.model)


def _parts(game: Game) -> dict[_Where, Part]:
    return {_where(part): part for part in parts_of(game.definition)}


def _is_of_a_thing_not_had(part: Part, had: Container[str]) -> bool:
    """Whether it is, or lies in, an option, entry or item that the character lacks."""
    model, parent = part.model, part.parent
    if parent is None:
        return False
    if isinstance(model, Option) and isinstance(parent.model, Named):
        return f"{parent.model.id}.{model.id}" not in had
    if isinstance(model, ListEntry | CatalogueItem):
        return model.id not in had
    return _is_of_a_thing_not_had(parent, had)


def _only_in(these: dict[_Where, Part], others: dict[_Where, Part]) -> list[Part]:
    """The parts that the other version lacks, without those that lie inside one."""
    missing = [part for where, part in these.items() if where not in others]
    return [part for part in missing if part.parent and _where(part.parent) in others]


def _holder(part: Part) -> Declared:
    """The key that a part is under."""
    assert part.parent is not None
    name = part.path[len(part.parent.path)]
    return next(each for each in declarations(type(part.parent.model)) if each.name == name)


def _is_wording(part: Part) -> bool:
    return _holder(part).key.wording


def _called(part: Part) -> str:
    if isinstance(part.model, Named):
        return part.model.name
    holder = _holder(part)
    noun = holder.key.label or holder.name.replace("_", " ").removesuffix("s")
    what = f"the {noun} {quoted(part.model.identity)}" if part.model.identity else f"one {noun}"
    return f"{what} of {part.owner}" if part.parent and part.parent.parent else what


def _changed_keys(
    old: Game, new: Game, before: Part, after: Part, optional_parts_count: bool
) -> Iterator[_Difference]:
    for declared in declarations(type(after.model)):
        was, now = before.model.enforced(declared.name), after.model.enforced(declared.name)
        key = declared.key
        if was == now or declared.holds_parts or (key.wording and not key.change):
            continue
        if key.change:
            yield _Difference(key.change.format(owner=before.owner, new=shown(now)), not key.wording)
        elif isinstance(was, dict) and isinstance(now, dict):
            for item in {**was, **now}:
                if was.get(item) != now.get(item):
                    change = _change(declared, was.get(item), now.get(item))
                    binds = _knew(old, new, item) and (optional_parts_count or _knew(new, old, item))
                    yield _Difference(f"{label_of(new, after, declared, item)}: {change}", binds)
        elif declared.name == "tags" and isinstance(after.model, ListedStat):
            # A tag that is new to the game binds only through the rules that read it, which are told too.
            tags = ({*was} ^ {*now}) & old.plan.members.keys()
            binds = any(optional_parts_count or tag in new.plan.members for tag in tags)
            yield _Difference(f"{label_of(new, after, declared)}: {_change(declared, was, now)}", binds)
        else:
            # Dice that only the other version offers are one more way, which the character need not take.
            characters_own = before if optional_parts_count else after
            binds = declared.name not in _ROLLING_KEYS or not _is_never_rolled(characters_own)
            yield _Difference(f"{label_of(new, after, declared)}: {_change(declared, was, now)}", binds)


def _is_never_rolled(part: Part) -> bool:
    """Whether it is, or lies in, a step whose scores can only be set by hand."""
    if isinstance(part.model, StatsDefinition):
        return not (part.model.has_dice and part.model.allow_roll)
    return part.parent is not None and _is_never_rolled(part.parent)


def _knew(old: Game, new: Game, item: object) -> bool:
    """Whether an item of a table is about something that the old version had."""
    key = new.plan.target_of(str(item))
    return key in old.plan.numbers or key not in new.plan.numbers


def _change(declared: Declared, was: Any, now: Any) -> str:
    return f"{_worded(declared, was)} → {_worded(declared, now)}"


def _worded(declared: Declared, value: Any) -> str:
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, tuple):
        return listed([str(each) for each in value]) or "none"
    if value is None and not declared.key.may_be_none:
        return "none"
    return shown(value)
