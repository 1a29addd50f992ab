"""Reading the form for an own counter, action or bonus. A box left as it opened is not read again."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from core_rules import limits
from core_rules.character.own_things import OwnAction, OwnBonus, OwnCounter, OwnThing
from core_rules.dice.reading import mentions_dice
from core_rules.errors import Refusal
from core_rules.play.own_things.amounts import read_dice_or_amount
from core_rules.play.own_things.boxes import boxes_of, payers
from core_rules.play.own_things.targets import read_targets
from core_rules.play.rests import rests_of
from core_rules.play.rollables import AS_SHOWN, meant, rollables
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import name_key, one_line
from core_rules.text.names import pick, within
from core_rules.text.phrases import quoted

_EFFECT = re.compile(r"(?:^| )(?:(damage|dmg)|healing|heals?)(?: |$)", re.IGNORECASE)
_EDGE = re.compile(r"(?:with )?(?:(adv|advantage)|dis|disadv|disadvantage)")
_COST = re.compile(r"(?:(\d{1,9}) ?[x×]? )?(.+?)(?: [x×]? ?(\d{1,9}))?")
_COMMA_OUTSIDE_BRACKETS = re.compile(r"[,;](?![^(\[]*[)\]])")


def read(
    sheet: Sheet, old: OwnThing, typed: Mapping[str, str], picked: Mapping[str, Sequence[str]]
) -> OwnThing:
    """The thing as the form leaves it. For a new one, `old` is blank."""
    boxes = {key: one_line(text) for key, text in typed.items()}
    if isinstance(old, OwnAction) and boxes.get("name") != old.name:
        boxes = _spread_out(boxes)
    if not name_key(boxes.get("name", "")):
        raise Refusal("Give it a name.")
    name = within(boxes["name"], limits.NAME, "A name")
    thing = replace(old, name=name, note=within(boxes.get("note", ""), limits.DESCRIPTION, "A note"))
    opened = boxes_of(sheet, old) if old.name else {}
    changed = {key: text for key, text in boxes.items() if text != opened.get(key)}
    if isinstance(thing, OwnCounter):
        return _counter(sheet, thing, changed, picked)
    if isinstance(thing, OwnAction):
        return _action(sheet, thing, changed)
    return _bonus(sheet, thing, boxes) if changed.keys() & {"amount", "to"} else thing


def _spread_out(boxes: dict[str, str]) -> dict[str, str]:
    """All of "Dagger, 1d20 + dex mod, 1d4 + 2" may be in the first box. Dice alone are a result."""
    name, *parts = [part.strip() for part in _COMMA_OUTSIDE_BRACKETS.split(boxes.get("name", ""))]
    if not any(map(mentions_dice, parts)) or boxes.get("roll") or boxes.get("result"):
        return boxes
    keys = ["roll", "result", "cost"]
    if len(parts) == 1 or _EFFECT.search(parts[0]):
        keys = ["result", "cost"]
    if len(parts) > len(keys) or (len(parts) == len(keys) and boxes.get("cost")):
        raise Refusal("That is more than a name, a check, a result and a cost. Put each in its own box.")
    return boxes | {"name": name} | dict(zip(keys, parts, strict=False))


def _counter(
    sheet: Sheet, counter: OwnCounter, changed: Mapping[str, str], picked: Mapping[str, Sequence[str]]
) -> OwnCounter:
    if "max" in changed:
        formula, has_dice = read_dice_or_amount(sheet, changed["max"]) if changed["max"] else ("", False)
        if has_dice:
            raise Refusal(f"A maximum cannot be dice. Roll {quoted(changed['max'])}, and type what it gives.")
        if re.fullmatch(r"-\d+|0", formula):
            raise Refusal("A maximum is at least 1. Leave it blank for a counter that has none.")
        counter = replace(counter, max=formula)
    rests = [rest.id for rest in rests_of(sheet) if rest.id in picked.get("rests", ())]
    counter = replace(counter, rests=tuple(rests), damage=None)
    if "lowers" in picked.get("damage", ()):
        return replace(counter, damage="lowers")
    if "absorbs" in picked.get("damage", ()):
        return replace(counter, damage="absorbs")
    if "fills" in picked.get("damage", ()):
        if not counter.max:
            raise Refusal("A counter that damage fills needs a maximum: how many boxes it has.")
        return replace(counter, damage="fills")
    return counter


def _action(sheet: Sheet, action: OwnAction, changed: Mapping[str, str]) -> OwnAction:
    if "roll" in changed:
        action = _with_check(sheet, action, changed["roll"])
    if "result" in changed:
        action = _with_result(sheet, action, changed["result"])
    if "cost" in changed:
        action = _with_cost(sheet, action, changed["cost"])
    return action


def _with_check(sheet: Sheet, action: OwnAction, typed: str) -> OwnAction:
    if not typed:
        return replace(action, check="", roll="")
    stats = [each for each in meant(typed, rollables(sheet)) if each.check is not AS_SHOWN]
    if len(stats) == 1 and stats[0].key in sheet.current.names and not mentions_dice(typed):
        return replace(action, check=stats[0].key, roll="")
    dice, has_dice = read_dice_or_amount(sheet, re.sub(r"(?i) to hit$", "", typed))
    if not has_dice:
        raise Refusal(f"The check {quoted(typed)} has no dice. Write them too, or name a stat to roll.")
    return replace(action, check="", roll=dice)


def _with_result(sheet: Sheet, action: OwnAction, typed: str) -> OwnAction:
    """After a check, a result is damage unless it says otherwise."""
    if not typed:
        return replace(action, result="", effect=None)
    said = _EFFECT.search(typed)
    result, _ = read_dice_or_amount(sheet, _EFFECT.sub(" ", typed).strip())
    if said and not said[1]:
        return replace(action, result=result, effect="healing")
    return replace(action, result=result, effect="damage" if said or action.roll or action.check else None)


def _with_cost(sheet: Sheet, action: OwnAction, typed: str) -> OwnAction:
    found = _COST.fullmatch(typed)
    if found is None:
        return replace(action, paid_with="", cost=1)
    spellings = {key: [name, f"{name}s"] for key, name in payers(sheet).items()}
    name, cost = found[2], int(found[1] or found[3] or 1)
    whole = f"{found[2]} {found[3]}"  # a name may end in a number, as Slots 1 does
    if found[3] and (found[1] or any(name_key(whole) == name_key(names[0]) for names in spellings.values())):
        name, cost = whole, int(found[1] or 1)
    if not 1 <= cost <= limits.OWN_AMOUNT:
        raise Refusal(f"A cost is 1 to {limits.OWN_AMOUNT:,}. Leave it blank if the action is free.")
    return replace(action, paid_with=pick(name, spellings, "counter to pay with"), cost=cost)


def _bonus(sheet: Sheet, bonus: OwnBonus, boxes: Mapping[str, str]) -> OwnBonus:
    typed, is_a_plain_number = boxes.get("amount", ""), False
    if not typed:
        raise Refusal("Say how much the bonus is, such as +1, -2, 1d4 or advantage.")
    if edge := _EDGE.fullmatch(name_key(typed)):
        bonus = replace(bonus, amount="", edge="advantage" if edge[1] else "disadvantage")
    else:
        amount, has_dice = read_dice_or_amount(sheet, typed)
        bonus, is_a_plain_number = replace(bonus, amount=amount, edge=None), not has_dice
    targets = read_targets(sheet, boxes.get("to", ""), is_a_plain_number)
    numbers = tuple(each.key for each in targets if each.is_a_number)
    return replace(bonus, numbers=numbers, rolls=tuple(each.key for each in targets if not each.is_a_number))
