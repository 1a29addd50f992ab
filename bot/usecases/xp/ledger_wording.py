"""Ledger entries in words. A sheet is read here only for names, so none is evaluated."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from core_rules.character.decided import Decided
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.engine.numbers import option_key
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import amount_of, listed, name_from_id, points_from

_WORDS = {
    Kind.CREATION: "Creation",
    Kind.AWARD: "Award",
    Kind.TAKE: "Taken",
    Kind.MILESTONE: "Milestone",
    Kind.PURCHASE: "Bought",
    Kind.SPEND: "Spent",
    Kind.ADJUSTMENT: "Adjusted",
    Kind.DECISION: "Decided",
    Kind.SWAP: "Moved by a swap:",
    Kind.UNDO: "Undid",
}
_MOST_ANSWERS = 8


def describe(entries: Sequence[LedgerEntry], sheet: Sheet, party: str | None = None) -> str:
    """What one entry did, or one basket, in a few words. The XP is left out."""
    first = entries[0]
    if first.decided and first.decided.swap:
        return f"Swapped {first.reason}"
    text = _WORDS[first.kind]
    if first.reverses:
        text += f" #{first.reverses}"
        if first.stat:  # as the entry that it reverses had it
            text += f" ({goods([replace(each, points=-each.points) for each in entries], sheet)})"
    elif first.stat:
        text += f" {goods(entries, sheet)}"
    elif first.decided:
        text += f" {listed(_answers(first.decided, sheet), most=_MOST_ANSWERS)}"
    if payments := pool_payments(_taken_from_pools(entries), sheet):
        text += f"{' with' if first.kind is Kind.PURCHASE else ','} {listed(payments)}"
    if party:
        text += f" ({party})"
    if first.reason:
        text += f": {first.reason}"
    return text


def goods(entries: Sequence[LedgerEntry], sheet: Sheet, *, just_bought: bool = False) -> str:
    """Such as "Fight +2 and Storm sense". What is `just_bought` can go by the level that it has reached."""
    points: Counter[str] = Counter()
    names = {}
    for entry in entries:
        if entry.stat:
            points[entry.stat] += entry.points
            names[entry.stat] = entry.written.name if entry.written else sheet.name_of(entry.stat)
    texts = []
    for key, name in names.items():
        step = sheet.made_under.step_for(key)
        if entries[0].kind is Kind.PURCHASE and abs(points[key]) == 1 and step and not step.has_levels(key):
            texts.append(name if points[key] > 0 else f"Freedom from {name}")
        elif just_bought and points[key] == 1 and step and step.goes_by_name(sheet.values.get(key, 0)):
            texts.append(name)
        elif just_bought and entries[0].pool and step and sheet.values.get(key) in step.labels:
            texts.append(f"{name} ({step.written(sheet.values[key])})")
        else:
            texts.append(f"{name} {points[key]:+}")
    return listed(texts, most=len(texts))


def _answers(decided: Decided, sheet: Sheet) -> list[str]:
    """Such as "Subclass: Champion", "Might +1" and "Oath"."""
    game, texts, written = sheet.made_under, [], list(decided.texts)
    for step_id, option_id in decided.choices.items():
        option = game.plan.numbers.get(option_key(step_id, option_id))
        chosen = option.name if option else name_from_id(option_id)
        choice = game.steps_by_id.get(step_id)
        if isinstance(choice, ChoiceStep):
            written = [key for key in written if key not in choice.text_names]
            if sheet.build.choices.get(step_id) == option_id:
                chosen = choice.chosen_name(sheet.build) or chosen
        texts.append(f"{answer_name(step_id, sheet)}: {chosen}")
    for score in decided.scores:
        step, name = game.step_for(score.stat), sheet.name_of(score.stat)
        before = step.starts.get(score.stat, 0) if step and score.before is None else score.before
        if step and step.has_levels(score.stat) and before is not None and score.after not in (None, before):
            name += f" {(score.after or 0) - before:+}"
        texts.append(name)
    return texts + [game.text_names.get(key) or name_from_id(key) for key in written]


def answer_name(key: str, sheet: Sheet) -> str:
    """The name of a choice or a score, even one that the game has since lost."""
    step = sheet.made_under.steps_by_id.get(key)
    return step.name if step else sheet.name_of(key)


def cost(entries: Sequence[LedgerEntry], sheet: Sheet) -> str:
    """What purchases cost in all, such as "5 XP and 2 Ability points"."""
    parts = pool_payments(_taken_from_pools(entries), sheet)
    if xp := -sum(entry.xp for entry in entries):
        parts.insert(0, amount_of(xp, sheet.current.xp_name))
    return listed(parts) or "free"


def pool_payments(taken: Mapping[str, int], sheet: Sheet) -> list[str]:
    """What was taken from each lasting pool or, if that is negative, given back."""
    texts = []
    for pool_id, points in taken.items():
        name = sheet.current.names.get(sheet.new_pool_ids.get(pool_id, pool_id)) or name_from_id(pool_id)
        if points > 0:
            texts.append(points_from(points, name))
        elif points < 0:
            texts.append(f"{points_from(-points, name)} given back")
    return texts


def _taken_from_pools(entries: Sequence[LedgerEntry]) -> Counter[str]:
    taken: Counter[str] = Counter()
    for entry in entries:
        if entry.pool:
            taken[entry.pool] += entry.pool_points
    return taken
