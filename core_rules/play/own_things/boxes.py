"""An own thing as the boxes of its form, and in one line for a sheet."""

from core_rules.character.own_things import OwnAction, OwnBonus, OwnCounter, OwnThing
from core_rules.play.own_things.amounts import with_names
from core_rules.play.own_things.targets import Target, name_of
from core_rules.play.rests import rests_of
from core_rules.play.rows import Kind, Section, Text
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import listed, name_from_id
from core_rules.wording import sheets as words

KINDS: dict[type[OwnThing], str] = {OwnCounter: "counter", OwnAction: "action", OwnBonus: "bonus"}
DAMAGE = {"absorbs": "it takes damage first", "lowers": "damage lowers it", "fills": "damage fills it"}


def boxes_of(sheet: Sheet, thing: OwnThing) -> dict[str, str]:
    """What a player would type to make it."""
    game, boxes = sheet.made_under, {"name": thing.name, "note": thing.note}
    if isinstance(thing, OwnCounter):
        return boxes | {"max": with_names(game, thing.max)}
    if isinstance(thing, OwnAction):
        roll = sheet.name_of(thing.check) if thing.check else with_names(game, thing.roll)
        result = f"{with_names(game, thing.result)} {thing.effect or ''}".strip()
        payer = payers(sheet).get(thing.paid_with) or name_from_id(thing.paid_with)
        return boxes | {"roll": roll, "result": result, "cost": f"{thing.cost} {payer}" if payer else ""}
    amount = with_names(game, thing.amount)
    if amount and not amount.startswith("-"):
        amount = f"+{amount}"
    targets = [Target(key, True) for key in thing.numbers] + [Target(tag, False) for tag in thing.rolls]
    return boxes | {"amount": thing.edge or amount, "to": ", ".join(name_of(sheet, each) for each in targets)}


def payers(sheet: Sheet) -> dict[str, str]:
    """The name of each counter and catalogue item that an action can use up, by id."""
    items = {item.entry: item.name for item in sheet.belongings if item.entry in sheet.made_under.gear_names}
    return items | {counter.key: counter.name for counter in sheet.counters}


def own_section(sheet: Sheet) -> Section | None:
    """All of them, under a heading that says whose they are."""
    title, texts = words.OWN_TITLE_OF_AN_NPC if sheet.build.npc else words.OWN_TITLE, []
    for thing in sheet.progress.own_things:
        line = f"{summary_of(sheet, thing)}. {thing.note}".strip()
        texts.append(Text(thing.id, title, thing.name, line, editable=False, most=len(line)))
    return Section(title, [], Kind.TEXTS, texts=texts) if texts else None


def summary_of(sheet: Sheet, thing: OwnThing) -> str:
    """What it does, without its name or note."""
    boxes = boxes_of(sheet, thing)
    if isinstance(thing, OwnCounter):
        rests = [rest.name for rest in rests_of(sheet) if rest.id in thing.rests]
        parts = [
            f"a counter of {boxes['max']}" if thing.max else "a counter with no maximum",
            DAMAGE.get(thing.damage or "", ""),
            f"reset by {listed(rests, 'or')}" if rests else "",
        ]
    elif isinstance(thing, OwnAction):
        parts = [
            f"rolls {boxes['roll']}" if boxes["roll"] else "an action",
            boxes["result"],
            f"costs {boxes['cost']}" if boxes["cost"] else "",
        ]
    else:
        parts = [f"{boxes['amount']} {'on' if thing.edge else 'to'} {boxes['to']}"]
        parts.append("switched off" if thing.is_off else "")
    return "; ".join(filter(None, parts))
