"""Holding what a file's ledger comes to against a game: its caps, pools, requirements and prices."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core_rules import limits
from core_rules.character.ledger import Entry, Kind, Progress
from core_rules.engine.game import Game
from core_rules.engine.steps.stats import StatStep
from core_rules.play import shop
from core_rules.play.sheet import Sheet
from core_rules.text.names import suggestion
from core_rules.text.phrases import amount_of, listed, quoted
from core_rules.wording.problems import Verdict, worded

_MOST_LINES = 100


def beyond_the_rules(sheet: Sheet) -> list[str]:
    """The purchases and adjustments that neither of the sheet's versions allows."""
    game, as_made = sheet.made_under, replace(sheet, latest=None)
    lines: list[str] = []
    for key in {**sheet.progress.bought, **sheet.progress.adjusted}:
        if len(lines) >= _MOST_LINES:
            break
        if key in game.names and key not in sheet.names:
            lines.append(f"ledger: {game.names[key]} is not something that this character has.")
        elif key not in sheet.names:
            lines.append(f"ledger: {game.name} has no stat {quoted(key)}. {suggestion(key, sheet.names)}")
        elif any(_broken_caps(as_made, key)):
            lines += _broken_caps(sheet, key)
    lines += _unsound_own_entries(sheet)
    return lines[:_MOST_LINES]


def beyond_any_game(sheet: Sheet) -> Iterator[str]:
    """What no version could have allowed, whatever its caps."""
    for key in {**sheet.progress.bought, **sheet.progress.adjusted}:
        if key not in sheet.names:
            continue
        distance, rule = sheet.excess(key)
        comes_to = f"{sheet.names[key]} comes to {sheet.text_of(key)}"
        if distance and sheet.made_under.step_for(key) is None:
            yield f"{comes_to}, but {worded(rule)}."
        elif distance and abs(sheet.values[key]) > limits.SCORE:
            yield f"{comes_to}, but no game has scores beyond {limits.SCORE:,}."


def requirements_verdict(sheet: Sheet, creation: Verdict, excused: bool) -> Verdict:
    """What the purchases break is a problem. What adjustments or newer rules break is a warning."""
    said = {finding.key for finding in creation.findings if not finding.is_warning}
    broken = [problem for problem in sheet.problems if problem.key not in said]
    if not broken:
        return Verdict()
    by_purchases = set()
    if not excused:
        unadjusted = sheet.with_progress(replace(sheet.progress, adjusted={}))
        unbought = sheet.with_progress(replace(sheet.progress, bought={}, spent={}))
        by_purchases = {problem.key for problem in unbought.problems_added_by(unadjusted)}
    findings = [replace(problem, is_warning=problem.key not in by_purchases) for problem in broken]
    return Verdict(findings[:_MOST_LINES])


def price_differences(sheet: Sheet, entries: Sequence[Entry], starting_xp: int) -> tuple[str, ...]:
    """Where the file paid, or started with, something other than the sheet's current rules ask."""
    lines = []
    credited = sum(entry.xp for entry in entries if entry.kind is Kind.CREATION)
    if credited != starting_xp:
        started = amount_of(credited, sheet.current.xp_name)
        lines.append(f"Started with {started}; here it would be {starting_xp:,}.")
    # Each comparison works out the whole character again.
    affordable = limits.COMPARISON_WORK // (sheet.made_under.work + sheet.current.work)
    most = min(limits.PURCHASES_COMPARED, affordable)
    progress, compared = Progress(), 0
    for entry in _standing(entries):
        if entry.kind is Kind.PURCHASE and entry.stat in sheet.names:
            compared += 1
            if compared > most:
                lines.append(f"Only the first {most} purchases were compared.")
                break
            lines += _price_difference(sheet.with_progress(progress), sheet.names[entry.stat], entry)
        progress = progress.after(entry)
    return tuple(dict.fromkeys(lines))


def _standing(entries: Sequence[Entry]) -> list[Entry]:
    undone = {entry.reverses for entry in entries}
    return [entry for entry in entries if entry.kind is not Kind.UNDO and entry.id not in undone]


def _price_difference(before: Sheet, name: str, purchase: Entry) -> Iterator[str]:
    key, game = str(purchase.stat), before.current
    if purchase.written and key not in before.names:
        before = before.with_written(key, purchase.written)
    paid, what = -purchase.xp, amount_of(-purchase.xp, game.xp_name)
    if purchase.pool is not None:
        paid, what = purchase.pool_points, f"{purchase.pool_points:,} from {_pool_name(game, purchase.pool)}"
    line = f"{name} +{purchase.points}: paid {what}"
    upgrade = game.upgrade_for(key)
    if upgrade is None or not shop.is_for_sale(before, key) or (price := shop.price_of(before, key)) is None:
        yield f"{line}; here it has no price."
    elif (price, upgrade.amount) != (paid, purchase.points):
        yield f"{line}; here +{upgrade.amount} costs {price:,}."
    elif purchase.pool is not None and not _may_pay_now(before, purchase.pool, key, purchase.points):
        yield f"{line}, which cannot pay for it here."


def _may_pay_now(before: Sheet, pool_id: str, key: str, points: int) -> bool:
    balance = before.pools.get(before.new_pool_ids.get(pool_id, pool_id))
    raised = before.values[key] + points
    return balance is not None and before.by_current_rules.holds(balance.pool.pays_for, key, new_score=raised)


def _pool_name(game: Game, pool_id: str) -> str:
    return game.names.get(pool_id) or quoted(pool_id)


def wrong_payers(sheet: Sheet, entries: Sequence[Entry]) -> Iterator[str]:
    """Purchases that were paid for in a way that neither version knows."""
    payments = [(entry.stat, entry.pool) for entry in _standing(entries) if entry.kind is Kind.PURCHASE]
    game = sheet.current
    for key, pool_id in dict.fromkeys(payments):
        if key not in sheet.names or not shop.is_for_sale(sheet, key):
            continue
        if pool_id in _payers(sheet.made_under, key) or pool_id in _payers(game, key):
            continue
        payers = listed([_payer_name(game, each) for each in _payers(game, key)], "or")
        yield f"{sheet.names[key]} was bought with {_payer_name(game, pool_id)}, but it takes {payers}."


def _payers(game: Game, key: str) -> Sequence[str | None]:
    """The ids of the pools that pay for something. None stands for XP."""
    upgrade = game.upgrade_for(key)
    if upgrade is None:
        return []
    return upgrade.pool or [None]


def _payer_name(game: Game, pool_id: str | None) -> str:
    if pool_id is None:
        return game.xp_name
    return f"the pool {_pool_name(game, pool_id)}"


def _unsound_own_entries(sheet: Sheet) -> Iterator[str]:
    """The entries written in play that could not be written in now."""
    if not sheet.progress.written:
        return
    if len(sheet.evaluation.own) > limits.OWN_ENTRIES:
        yield f"It has {len(sheet.evaluation.own)} entries of its own; the limit is {limits.OWN_ENTRIES}."
        return
    before = sheet.with_progress(replace(sheet.progress, written={})).evaluation
    for key, entry in sheet.progress.written.items():
        step = sheet.made_under.step_for(key)
        if isinstance(step, StatStep) and key in sheet.names and key not in before.own:
            yield from (worded(problem) for problem in step.new_entry_problems(entry, before))


def _broken_caps(sheet: Sheet, key: str) -> Iterator[str]:
    name, upgrade = sheet.names[key], sheet.current.upgrade_for(key)
    bought, adjusted = sheet.progress.bought.get(key, 0), sheet.progress.adjusted.get(key, 0)
    if bought and (upgrade is None or not shop.is_for_sale(sheet, key)):
        yield f"{name} was bought, but {sheet.made_under.name} does not sell it."
    elif upgrade and upgrade.limit is not None and bought > upgrade.limit:
        yield f"{name} was bought {bought} above its start; the limit is {upgrade.limit}."
    elif bought and upgrade and upgrade.max is not None:
        reached = sheet.values[key] - max(adjusted, 0)
        if reached > upgrade.max:
            yield f"{name} was bought up to {reached}; the highest that can be bought is {upgrade.max}."
    distance, rule = sheet.excess(key)
    if distance:
        yield f"{name} comes to {sheet.text_of(key)}, but {worded(rule)}."
