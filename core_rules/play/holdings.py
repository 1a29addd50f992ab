"""What a character holds in play, as the rows of a sheet: counters, conditions, features and belongings."""

from core_rules.character.belongings import Item
from core_rules.engine.counters import CounterState
from core_rules.engine.numbers import Role
from core_rules.engine.things import InForce
from core_rules.play.rows import Cell, Row, Section
from core_rules.play.sheet import Sheet
from core_rules.schema.fields import Stat
from core_rules.schema.layout import Everything
from core_rules.schema.things import ITEMS
from core_rules.wording import sheets as words


def sections(sheet: Sheet) -> list[Section]:
    """In the order that a sheet has them by default. Any may be empty."""
    features = [_thing_row(each, Everything.FEATURES) for each in _in_force(sheet, Role.FEATURE)]
    equipped, carried = [], []
    for item in sheet.belongings:
        if _is_worn(sheet, item):
            equipped.append(_item_row(sheet, item, Everything.EQUIPPED, Everything.BELONGINGS))
        else:
            carried.append(_item_row(sheet, item, Everything.BELONGINGS))
    return [
        Section(words.FEATURES_TITLE, features),
        Section(words.EQUIPPED_TITLE, equipped),
        Section(words.BELONGINGS_TITLE, carried),
    ]


def condition_rows(sheet: Sheet) -> list[Row]:
    """Those that are on, each with its level if it has levels."""
    rows = []
    for each in _in_force(sheet, Role.CONDITION):
        has_levels = sheet.made_under.conditions[each.thing.id].max > 1
        rows.append(_thing_row(each)._replace(text=str(each.level) if has_levels else ""))
    return rows


def counter_row(counter: CounterState) -> Row:
    stat = Stat.model_construct(name=counter.name, id=counter.key)
    bar = (0, counter.maximum) if counter.maximum else None
    return Row(stat, counter.text, (Cell(counter.key, counter.current),), bar, words.DOWN * counter.down)


def _in_force(sheet: Sheet, role: Role) -> list[InForce]:
    game = sheet.made_under
    if not (game.features or game.conditions):
        return []
    return [each for each in sheet.things if each.number.role is role]


def _thing_row(had: InForce, *kinds: Everything) -> Row:
    thing = had.thing
    stat = Stat.model_construct(name=thing.name, id=thing.id, description=thing.description)
    return Row(stat, "", (Cell(thing.id, had.level),), known_as=(thing.id, *thing.tags, *kinds))


def _is_worn(sheet: Sheet, item: Item) -> bool:
    """A kit arrives equipped, torches and all, and that says nothing about what needs no equipping."""
    listed = sheet.made_under.items.get(item.entry)
    return item.equipped and (listed is None or listed.equip)


def _item_row(sheet: Sheet, item: Item, *kinds: Everything) -> Row:
    number = sheet.made_under.plan.numbers.get(item.entry)
    names = []
    if number:
        wide = [tag for tag in (number.step_id, ITEMS) if tag in number.tags]
        names = [item.entry, *sorted(number.tags.difference(wide)), *wide]
    stat = Stat.model_construct(name=item.name, id=item.entry or f"item:{item.key}", description=item.note)
    quantity = "" if item.quantity == 1 else f"× {item.quantity:,}"
    return Row(stat, quantity, (Cell(item.key, item.quantity),), is_own=True, known_as=(*names, *kinds))
