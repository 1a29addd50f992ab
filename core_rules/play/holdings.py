"""What a character holds in play, as the rows of a sheet: counters, actions, features and the like."""

from collections import Counter

from core_rules.character.belongings import Item
from core_rules.engine.counters import CounterState
from core_rules.engine.numbers import Role
from core_rules.engine.things import InForce
from core_rules.play.actions import Usable
from core_rules.play.purse import Purse
from core_rules.play.rows import Cell, Row, Section
from core_rules.play.sheet import Sheet
from core_rules.play.sustaining import held_by
from core_rules.schema.fields import Stat
from core_rules.schema.layout import Everything
from core_rules.schema.things import ITEMS
from core_rules.wording import sheets as words
from core_rules.wording.things import action_texts


def sections(sheet: Sheet) -> list[Section]:
    """In the order that a sheet has them by default. Any may be empty."""
    features = [_thing_row(each, Everything.FEATURES) for each in _in_force(sheet, Role.FEATURE)]
    purse = Purse(sheet.current.currency, sheet.inventory, "")
    equipped, carried = [], []
    for item in sheet.belongings:
        if purse.coin_of(item):
            continue
        if item.equipped:
            equipped.append(_item_row(sheet, item, Everything.EQUIPPED, Everything.BELONGINGS))
        else:
            carried.append(_item_row(sheet, item, Everything.BELONGINGS))
    return [
        Section(words.FEATURES_TITLE, features),
        Section(words.MONEY_TITLE, _money_rows(purse)),
        Section(words.EQUIPPED_TITLE, equipped),
        Section(words.BELONGINGS_TITLE, carried),
    ]


def condition_rows(sheet: Sheet) -> list[Row]:
    """Those that are on, each with its level if it has levels, or with what it holds."""
    rows = []
    for each in _in_force(sheet, Role.CONDITION):
        text = str(each.level) if sheet.made_under.conditions[each.thing.id].max > 1 else ""
        if held := held_by(sheet, each.thing.id):
            text = f"({held.name})"
        rows.append(_thing_row(each)._replace(text=text))
    return rows


def counter_row(sheet: Sheet, counter: CounterState) -> Row:
    short = sheet.current.definition.sheet.short.get(counter.key, "")
    stat = Stat.model_construct(name=counter.name, id=counter.key, short=short)
    bar = (0, counter.maximum) if counter.maximum else None
    label = words.DOWN if counter.down else ""
    row = Row(stat, counter.text, (Cell(counter.key, counter.current),), bar, label)
    return row._replace(known_as=counter_names(sheet, counter))


def counter_names(sheet: Sheet, counter: CounterState) -> tuple[str, ...]:
    """As in a formula, a counter's id alone means whatever else has that id."""
    alone = [] if counter.key in sheet.current.plan.numbers else [counter.key]
    return f"counters.{counter.key}", *alone, *counter.definition.tags, Everything.COUNTERS


def action_row(sheet: Sheet, usable: Usable) -> Row:
    """Without its dice, which are worked out only for the page that is shown."""
    action = usable.action
    names = [*action.tags, *_names_of(sheet, usable.source), *filter(None, [action.effect])]
    known_as = (*(f"actions.{name}" for name in names), Everything.ACTIONS)
    description = " ".join(action_texts(action)).strip()
    stat = Stat.model_construct(name=usable.label, id=usable.key, description=description)
    return Row(stat, "", (), known_as=known_as)


def _names_of(sheet: Sheet, key: str) -> list[str]:
    """A thing's id and tags, with the widest last."""
    number = sheet.made_under.plan.numbers.get(key)
    if number is None:
        return []
    wide = [tag for tag in (number.step_id, ITEMS) if tag in number.tags]
    return [key, *sorted(number.tags.difference(wide)), *wide]


def _in_force(sheet: Sheet, role: Role) -> list[InForce]:
    game = sheet.made_under
    if not (game.features or game.conditions):
        return []
    return [each for each in sheet.things if each.number.role is role]


def _thing_row(had: InForce, *kinds: Everything) -> Row:
    thing = had.thing
    stat = Stat.model_construct(name=thing.name, id=thing.id, description=thing.description)
    return Row(stat, "", (Cell(thing.id, had.level),), known_as=(thing.id, *thing.tags, *kinds))


def _money_rows(purse: Purse) -> list[Row]:
    """One sum for all the coins that have no note, and one for those that share each note."""
    by_note: dict[str, Counter[str]] = {}
    for item in purse.inventory.items:
        if coin := purse.coin_of(item):
            by_note.setdefault(item.note, Counter())[coin] += item.quantity
    rows = []
    for note, coins in sorted(by_note.items()):
        stat = Stat.model_construct(name=purse.currency.text(coins), id=f"money:{note}", description=note)
        rows.append(Row(stat, "", (), is_own=True, known_as=(Everything.MONEY, Everything.BELONGINGS)))
    return rows


def _item_row(sheet: Sheet, item: Item, *kinds: Everything) -> Row:
    names = _names_of(sheet, item.entry)
    key = item.entry if item.entry and not item.variant else f"item:{item.identity}"
    stat = Stat.model_construct(name=item.name, id=key, description=item.note)
    quantity = "" if item.quantity == 1 else f"× {item.quantity:,}"
    return Row(stat, quantity, (Cell(item.identity, item.quantity),), is_own=True, known_as=(*names, *kinds))
