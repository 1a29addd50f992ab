"""The settings that a game lets a table change, and the game that results."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from core_rules.checks.check import PoolCheck
from core_rules.errors import Refusal
from core_rules.game.definition import Game, HouseRuleKind, Upgrade
from core_rules.model.documents import describe
from core_rules.rulebook.audit import audit
from core_rules.steps.choice import ChoiceStep
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import ScaledStep
from core_rules.text.amounts import read_amount
from core_rules.text.cleaning import fold, one_line
from core_rules.text.wording import listed

Value = int | bool | str | None
Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Setting:
    kind: HouseRuleKind
    key: str
    """Built from ids, so that it survives a new version of the game. Servers store it."""
    label: str
    path: Path
    value: Value

    @property
    def token(self) -> str:
        """A stand-in for the key that fits in a button."""
        return hashlib.sha256(self.key.encode()).hexdigest()[:12]

    @property
    def may_be_none(self) -> bool:
        return self.path[-1] == "limit"

    @property
    def is_discount(self) -> bool:
        return self.path[-2:-1] == ("discounts",)

    def read(self, typed: str) -> Value:
        text = fold(typed).replace("−", "-")
        if self.may_be_none and text in ("", "none", "no limit"):
            return None
        try:
            return -read_amount(text[1:], 0) if text.startswith("-") else read_amount(text, 0)
        except Refusal:
            if self.path[-1] == "price" and "score" in text:
                return one_line(typed)
            raise


def shown(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "no limit" if value is None else value if isinstance(value, str) else f"{value:,}"


def settings(game: Game) -> dict[str, Setting]:
    """What the game file lets a table change, by key."""
    return {each.key: each for each in _all_settings(game) if each.kind in game.house_rules}


def apply(game: Game, house: Mapping[str, Value]) -> Game:
    """The game under house rules, skipping those that it no longer has. Refuses an unplayable result."""
    known, document = settings(game), json.loads(game.definition)
    for key in house.keys() & known.keys():
        table: Any = document
        for part in known[key].path[:-1]:
            table = table[part]
        table[known[key].path[-1]] = house[key]
    try:
        changed = Game.model_validate(document)
    except ValidationError as invalid:
        problems = [describe(document, error) for error in invalid.errors()[:1]]
        raise Refusal(*(f"That setting {problem.partition(': ')[2]}" for problem in problems)) from None
    for step in changed.steps:
        if isinstance(step, PointBuyStep) and f"{step.id}.ceiling" in house.keys() & known.keys():
            _check_ceiling(step)
    if problems := audit(changed, shortcuts_must_fit=False):
        reasons = [problem.partition(": ")[2] for problem in problems]
        first, *rest = (reason[0].upper() + reason[1:] for reason in reasons)
        raise Refusal(f"That would leave the game unplayable. {first}", *rest)
    return changed


def _check_ceiling(step: PointBuyStep) -> None:
    """A file's ceiling gives way to a higher maximum; one that the table chose must not be ignored so."""
    if step.ceiling is not None and step.ceiling < step.max:
        raise Refusal(
            f"{step.name}: the highest score in play, {step.ceiling}, cannot be below a new character's "
            f"highest score, {step.max}. Change that one first."
        )


def differences(old: Game, new: Game) -> list[str]:
    """What changed between two versions of a game, for the people who play it."""
    before = {each.key: each for each in _all_settings(old)}
    lines = [
        f"{each.label}: {shown(before[each.key].value)} → {shown(each.value)}"
        for each in _all_settings(new)
        if each.key in before and before[each.key].value != each.value
    ]
    for verb, one, other in (("Added", new, old), ("Removed", old, new)):
        kept = _parts(other)
        if names := [name for key, name in _parts(one).items() if key not in kept]:
            lines.append(f"{verb}: {listed(names)}")
    formulas = {each.id: each.formula for each in old.derived}
    lines += [
        f"{d.name} is now {d.formula}" for d in new.derived if formulas.get(d.id, d.formula) != d.formula
    ]
    costs = {step.id: (step.cost, step.costs) for step in old.steps if isinstance(step, PointBuyStep)}
    lines += [
        f"{step.name} have new point costs"
        for step in new.steps
        if isinstance(step, PointBuyStep) and step.id in costs and costs[step.id] != (step.cost, step.costs)
    ]
    # Digests also differ when only the order of a table's keys does.
    if not lines and old.digest != new.digest and old.model_dump() != new.model_dump():
        return ["The game file has a new version"]
    return lines


def keeps_everything(old: Game, new: Game) -> bool:
    """Whether every choice and score made under the old version has a place in the new."""
    return all(type(new.step_of.get(key)) is type(step) for key, step in old.step_of.items()) and (
        _options(old).keys() <= _options(new).keys()
    )


def _options(game: Game) -> dict[str, str]:
    return {f"{step.id}.{option.id}": option.name for step in game.choice_steps for option in step.options}


def _parts(game: Game) -> dict[str, str]:
    return game.labels | _options(game)


def _all_settings(game: Game) -> Iterator[Setting]:
    for index, step in enumerate(game.steps):
        if isinstance(step, ChoiceStep):
            yield from _choice_settings(game, step, ("steps", index))
        else:
            yield from _scored_settings(step, ("steps", index))
    yield Setting("starting_xp", "starting_xp", "Starting XP", ("starting_xp",), game.starting_xp)
    for index, upgrade in enumerate(game.upgrades):
        yield from _upgrade_settings(upgrade, ("upgrades", index))
    if game.derived and game.upgrades:
        key: HouseRuleKind = "derived_follow_upgrades"
        yield Setting(key, key, "Derived stats follow upgrades", (key,), game.derived_follow_upgrades)
    if isinstance(game.check, PoolCheck):
        key = "doubled_skill"
        yield Setting(key, key, "Dice succeed at twice the skill", ("check", key), game.check.doubled_skill)


def _choice_settings(game: Game, step: ChoiceStep, path: Path) -> Iterator[Setting]:
    names = {each.id: each.name for each in game.steps}
    for index, option in enumerate(step.options):
        key, here = f"{step.id}.{option.id}", (*path, "options", index)
        yield Setting(
            "options", f"{key}.allowed", f"{option.name} allowed", (*here, "allowed"), option.allowed
        )
        for target, budget in option.budgets.items():
            label = f"{option.name}: budget for {names.get(target, target)}"
            yield Setting("budget", f"{key}.budgets.{target}", label, (*here, "budgets", target), budget)
        for target, price in option.discounts.items():
            label = f"{option.name}: price of {game.labels.get(target, target)}"
            yield Setting("prices", f"{key}.discounts.{target}", label, (*here, "discounts", target), price)


def _scored_settings(step: PointBuyStep | ScaledStep, path: Path) -> Iterator[Setting]:
    def setting(kind: HouseRuleKind, label: str, value: Value, *tail: str | int) -> Setting:
        key = ".".join(map(str, (step.id, *tail)))
        return Setting(kind, key, f"{step.name}: {label}", (*path, *tail), value)

    if step.budget is not None:
        yield setting("budget", "point budget", step.budget, "budget")
    if isinstance(step, PointBuyStep):
        yield setting("range", "lowest score", step.min, "min")
        yield setting("range", "highest score", step.max, "max")
        yield setting("caps", "highest score in play", step.play_span("")[1], "ceiling")
        return
    for index, band in enumerate(step.scales):
        yield setting("range", f"lowest Aptitude at Scale {index + 1}", band.min, "scales", index, "min")
        yield setting("range", f"highest Aptitude at Scale {index + 1}", band.max, "scales", index, "max")


def _upgrade_settings(upgrade: Upgrade, path: Path) -> Iterator[Setting]:
    key = f"upgrade:{upgrade.id}"
    if isinstance(upgrade.price, dict):
        for score, price in upgrade.price.items():
            label = f"Price: {upgrade.name} {score}"
            yield Setting("prices", f"{key}.price.{score}", label, (*path, "price", str(score)), price)
    else:
        yield Setting("prices", f"{key}.price", f"Price: {upgrade.name}", (*path, "price"), upgrade.price)
    label = f"Most points bought: {upgrade.name}"
    yield Setting("caps", f"{key}.limit", label, (*path, "limit"), upgrade.limit)
