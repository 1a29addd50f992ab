"""What a bonus can apply to: numbers on the sheet, and kinds of roll."""

import re
from typing import NamedTuple

from core_rules.character.build import listed_key
from core_rules.engine.own_things import ALL_ROLLS, ATTACK, keys_meant, takes_a_bonus
from core_rules.errors import Refusal
from core_rules.play.actions import usables
from core_rules.play.rollables import rollable, rollables
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import name_key
from core_rules.text.names import initials, matches, pick
from core_rules.text.phrases import SLASH, name_from_id

_MOST_TARGETS = 10
_SAYS_ROLLS = re.compile(r"(.+) (?:rolls?|checks?)")


class Target(NamedTuple):
    key: str
    is_a_number: bool


def read_targets(sheet: Sheet, typed: str, is_a_plain_number: bool) -> list[Target]:
    """Such as "AC and saves". Dice and advantage can only change rolls."""
    spellings = _spellings(sheet)
    parts = [typed] if matches(typed, spellings) else re.split(r"[,;&]|\band\b", typed, flags=re.IGNORECASE)
    parts = [part.strip() for part in parts if name_key(part)]
    if not 0 < len(parts) <= _MOST_TARGETS:
        raise Refusal(f"Name 1 to {_MOST_TARGETS} numbers or kinds of roll that the bonus applies to.")
    return list(dict.fromkeys(_target(sheet, part, spellings, is_a_plain_number) for part in parts))


def name_of(sheet: Sheet, target: Target) -> str:
    """As it would be typed. One that the character has lost keeps a name."""
    names = {each.key: spellings[0] for each, spellings in _spellings(sheet).items()}
    name = names.get(target.key) or name_from_id(target.key.removeprefix("own_"))
    return name if target.is_a_number else f"{name} rolls"


def _target(sheet: Sheet, typed: str, spellings: dict[Target, list[str]], is_a_plain_number: bool) -> Target:
    says_rolls = None if matches(typed, spellings) else _SAYS_ROLLS.fullmatch(name_key(typed))
    typed = says_rolls[1] if says_rolls else typed
    found = matches(typed, spellings)
    # "dex" is Dexterity, and not Dexterity Save.
    shortest = min(found, key=lambda each: len(spellings[each][0]), default=None)
    if shortest is None or not all(spellings[each][0].startswith(spellings[shortest][0]) for each in found):
        shortest = pick(typed, spellings, "number or kind of roll")
    if not shortest.is_a_number:
        return shortest
    game, key, name = sheet.made_under, shortest.key, spellings[shortest][0]
    check = game.check_of.get(listed_key(key))
    if says_rolls or not is_a_plain_number:
        if not any(rollable(sheet, each) for each in keys_meant(game, key)):
            raise Refusal(f"{name} is not rolled, so a bonus to it must be a plain number, such as +1.")
        return Target(key, is_a_number=False)
    for derived in game.derived:  # a skill's score may only say whether it is trained
        if check and derived.id == check.derived and sheet.evaluation.value(derived.key_for(key)) is not None:
            return Target(derived.key_for(key), is_a_number=True)
    if not all(takes_a_bonus(game, each) for each in keys_meant(game, key)):
        raise Refusal(f"A bonus cannot change {name}. A GM can, with {SLASH}character adjust.")
    return shortest


def _spellings(sheet: Sheet) -> dict[Target, list[str]]:
    game, found = sheet.made_under, {}
    shorts = {derived.id: derived.short for derived in game.derived}
    for key, name in sheet.labels.items():
        short = shorts.get(key) or (initials(name) if key in shorts and " " in name else "")
        found[Target(key, True)] = [name, short] if short else [name]
    for derived in game.derived:
        if derived.each:
            found[Target(derived.id, True)] = [f"{derived.name}s", f"all {derived.name}s"]
            found |= {
                Target(derived.key_for(key), True): [f"{entry.name} {derived.name}"]
                for key, entry in sheet.evaluation.own.items()
                if derived.key_for(key) in sheet.evaluation.held
            }
    kinds = {ALL_ROLLS: "All", ATTACK: "Attack", "damage": "Damage", "healing": "Healing"}
    for stat in rollables(sheet):
        if step := game.step_for(stat.key):
            kinds.setdefault(step.id, step.name)
    own_names = {own.id: own.name for own in sheet.progress.own_things.actions}
    for usable in usables(sheet):
        for tag in usable.action.tags:
            kinds.setdefault(tag, own_names.get(tag) or name_from_id(tag))
        if usable.source in game.plan.numbers and usable.source not in sheet.labels:
            kinds.setdefault(usable.source, game.plan.numbers[usable.source].name)
    return found | {Target(tag, False): [name, f"{name}s"] for tag, name in kinds.items()}
