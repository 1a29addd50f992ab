"""What changes in play without a ledger entry, as a file writes it: counters, belongings and conditions."""

from dataclasses import replace
from typing import Any

from core_rules.character.belongings import Inventory, Item
from core_rules.character.build import listed_key
from core_rules.engine.game import Game
from core_rules.engine.numbers import counter_key
from core_rules.engine.problems import Code, Near, Problem
from core_rules.files.character_keys import CharacterFile
from core_rules.files.spellings import Spellings
from core_rules.play import sustaining
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import name_key, snake_case
from core_rules.text.names import suggestion
from core_rules.text.phrases import quoted


def play_keys(sheet: Sheet) -> dict[str, Any]:
    """A character's counters, belongings and conditions as a file's keys and values."""
    belongings = []
    for item in sheet.inventory.items:
        fields = {"name": item.name, "quantity": item.quantity, "note": item.note, "equipped": item.equipped}
        if item.entry and item.entry != sheet.made_under.gear_ids.get(item.key):
            fields["entry"] = item.entry
        belongings.append({key: value for key, value in fields.items() if value})
    # Pairs, since the keys of a table lose their spelling when a file is read.
    received = []
    for key, count in sheet.inventory.gear_received.items():
        received.append({"name": sheet.name_of(key), "quantity": count})
    conditions: list[object] = []
    for key, level in sheet.progress.conditions.items():
        if condition := sheet.made_under.conditions.get(key):
            name = condition.name if snake_case(condition.name) == key else key
            more: dict[str, object] = {"level": min(level, condition.max)} if level > 1 else {}
            if held := sustaining.held_by(sheet, key):
                more |= {"holds": held.key, "ranks_above": held.ranks_above}
            conditions.append({"name": name, **more} if more else name)
    return {
        "damage": dict(sheet.progress.damage),
        "counters": dict(sheet.progress.counters),
        "belongings": belongings,
        "gear_received": received,
        "conditions": conditions,
        "swaps": dict(sheet.progress.swaps),
    }


def with_counters_as_shown(sheet: Sheet) -> Sheet:
    """What is stored may be above a maximum that has since fallen, or in the form that older rules used."""
    progress = sheet.progress
    for counter in sheet.counters:
        if counter.key in sheet.progress.damage or counter.key in sheet.progress.counters:
            progress = counter.written.saved_in(progress, counter.key)
    if progress == sheet.progress:  # a new sheet would be evaluated again
        return sheet
    return sheet.with_progress(progress)


def with_play(sheet: Sheet, file: CharacterFile) -> tuple[Sheet, list[str]]:
    """The sheet with the file's counters and belongings, and what is wrong with those under any game."""
    ids = Spellings(sheet.current).counters
    damage = {ids.get(key, key): taken for key, taken in file.damage.items() if taken}
    counters = {ids.get(key, key): value for key, value in file.counters.items()}
    problems = [
        f"{quoted(key)} is in both damage and counters. Keep one." for key in damage if key in counters
    ]
    inventory = Inventory(gear_received={each.name: each.quantity for each in file.gear_received})
    for written in file.belongings:
        item = Item(written.name, written.quantity, written.note, written.entry, equipped=written.equipped)
        is_known = item.entry in sheet.names or item.entry in sheet.made_under.items
        if is_known and name_key(sheet.name_of(item.entry)) != item.key:
            item = item.renamed(item.name)
        stack = inventory.stack_for(item)
        if stack.quantity:
            problems.append(
                f"belongings: {quoted(item.name)} appears twice. Keep one, with the whole quantity."
            )
        inventory = inventory.with_item(replace(item, variant=stack.variant))
    conditions, mistakes = _conditions(sheet.made_under, file)
    progress = replace(
        sheet.progress,
        damage=damage,
        counters=counters,
        inventory=inventory,
        conditions=conditions,
        swaps=file.swaps,
    )
    return sheet.with_progress(progress), problems + mistakes


def _conditions(game: Game, file: CharacterFile) -> tuple[dict[str, int], list[str]]:
    """The level of each condition that is on, by id, and the mistakes among them."""
    ids, mistakes = Spellings(game).conditions, []
    levels: dict[str, int] = {}
    for written in file.conditions:
        condition = game.conditions.get(ids.get(snake_case(written.name), ""))
        if condition is None:
            hint = suggestion(written.name, [each.name for each in game.conditions.values()])
            mistakes.append(f"conditions: {game.name} has no {quoted(written.name)}. {hint}".strip())
        elif written.level > condition.max:
            mistakes.append(f"conditions: the highest level of {condition.name} is {condition.max}.")
        else:
            levels[condition.id] = max(written.level, levels.get(condition.id, 0))
            key = written.holds if "/" in written.holds else snake_case(written.holds)
            if key and listed_key(key) not in game.plan.numbers:
                mistakes.append(
                    f"conditions: {game.name} has no {quoted(written.holds)} for {condition.name} to hold."
                )
            elif key:
                levels |= sustaining.as_stored(condition.id, key, written.ranks_above)
    return {key: level for key, level in levels.items() if level}, mistakes


def unknown_counters(sheet: Sheet) -> list[Problem]:
    """The damage and the counters' values that the character has no counter for."""
    game, progress = sheet.made_under, sheet.progress
    counters = {counter.key: counter for counter in sheet.counters}
    # One that comes and goes, as with an item, keeps its standing for when it is back.
    may_return = {each.id for each in game.counters if each.when or counter_key(each.id) in game.plan.gifts}
    away = may_return - counters.keys()
    lines = []
    for key in progress.damage:
        if key in away:
            continue
        if key not in counters:
            lines.append(Problem.of(Code.DAMAGE_UNTRACKED, key, game=game.name, typed=key))
        elif not counters[key].definition.starts_full:
            lines.append(Problem.of(Code.DAMAGE_MISPLACED, key, name=counters[key].name))
    for key, value in progress.counters.items():
        counter = counters.get(key)
        if key in away:
            continue
        if counter is None:
            lines.append(Problem.of(Code.NO_SUCH_COUNTER, key, near=Near(key, list(counters))))
        elif value > (most := counter.ceiling - counter.shared):
            lines.append(Problem.of(Code.COUNTER_TOO_HIGH, key, name=counter.name, value=value, most=most))
        elif value < counter.minimum:
            least = counter.minimum
            lines.append(Problem.of(Code.COUNTER_TOO_LOW, key, name=counter.name, value=value, least=least))
    return lines


def not_equipped(sheet: Sheet) -> list[Problem]:
    """A warning for each item that the file equips in a slot that is full."""
    items = sheet.gear.without_a_slot()
    return [Problem.of(Code.NO_SLOT_FOR_ITEM, each.key, name=each.name).as_warning() for each in items]


def given_by_a_gm(sheet: Sheet) -> list[Problem]:
    """A note for each counter that stands where only a GM could have put it."""
    raised = [
        counter
        for counter in sheet.counters
        if counter.definition.gm_gives and counter.current > counter.start
    ]
    return [Problem.of(Code.GIVEN_BY_A_GM, each.key, name=each.name, value=each.current) for each in raised]
