"""Holding what a file's ledger comes to against a game: its caps, pools, requirements and prices."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core_rules import limits
from core_rules.character.ledger import Kind, LedgerEntry, Progress
from core_rules.engine.game import Game
from core_rules.engine.problems import Amount, Code, Near, Problem, distinct
from core_rules.engine.steps.stats import StatStep
from core_rules.play import shop
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import quoted
from core_rules.wording.problems import Verdict

_MOST_LINES = 100


def beyond_the_rules(sheet: Sheet) -> list[Problem]:
    """The purchases and adjustments that neither of the sheet's versions allows."""
    game, as_made = sheet.made_under, replace(sheet, latest=None)
    lines: list[Problem] = []
    for key in {**sheet.progress.bought, **sheet.progress.adjusted}:
        if len(lines) >= _MOST_LINES:
            break
        if key in game.names and key not in sheet.names:
            lines.append(Problem.of(Code.LEDGER_NOT_HAD, key, name=game.names[key]))
        elif key not in sheet.names:
            lines.append(
                Problem.of(Code.LEDGER_NO_SUCH_STAT, key, game=game.name, near=Near(key, sheet.names))
            )
        elif any(_broken_caps(as_made, key)):
            lines += _broken_caps(sheet, key)
    lines += _unsound_own_entries(sheet)
    return lines[:_MOST_LINES]


def beyond_any_game(sheet: Sheet) -> Iterator[Problem]:
    """What no version could have allowed, whatever its caps."""
    for key in {**sheet.progress.bought, **sheet.progress.adjusted}:
        if key not in sheet.names:
            continue
        distance, rule = sheet.excess(key)
        name, score = sheet.names[key], sheet.text_of(key)
        if distance and sheet.made_under.step_for(key) is None:
            yield Problem.of(Code.BEYOND_RANGE, key, name=name, score=score, rule=rule)
        elif distance and abs(sheet.own_values[key]) > limits.SCORE:
            yield Problem.of(Code.BEYOND_ANY_GAME, key, name=name, score=score, most=limits.SCORE)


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
    findings = [problem.as_warning(problem.key not in by_purchases) for problem in broken]
    return Verdict(findings[:_MOST_LINES])


def price_differences(sheet: Sheet, entries: Sequence[LedgerEntry], starting_xp: int) -> list[Problem]:
    """Where the file paid, or started with, something other than the sheet's current rules ask."""
    lines = []
    credited = sum(entry.xp for entry in entries if entry.kind is Kind.CREATION)
    if credited != starting_xp:
        started = Amount(credited, sheet.current.xp_name)
        lines.append(Problem.of(Code.OTHER_START, started=started, here=starting_xp))
    # Each comparison works out the whole character again.
    affordable = limits.COMPARISON_WORK // (sheet.made_under.work + sheet.current.work)
    most = min(limits.PURCHASES_COMPARED, affordable)
    progress, compared = Progress(), 0
    for entry in _standing(entries):
        if entry.kind is Kind.PURCHASE and entry.stat in sheet.names:
            compared += 1
            if compared > most:
                lines.append(Problem.of(Code.NOT_ALL_COMPARED, most=most))
                break
            lines += _price_difference(sheet.with_progress(progress), sheet.names[entry.stat], entry)
        progress = progress.after(entry)
    return distinct(lines)


def _standing(entries: Sequence[LedgerEntry]) -> list[LedgerEntry]:
    undone = {entry.reverses for entry in entries}
    return [entry for entry in entries if entry.kind is not Kind.UNDO and entry.id not in undone]


def _price_difference(before: Sheet, name: str, purchase: LedgerEntry) -> Iterator[Problem]:
    key, game = str(purchase.stat), before.current
    if purchase.written and key not in before.names:
        before = before.with_written(key, purchase.written)
    paid = -purchase.xp
    facts = {"name": name, "points": purchase.points, "paid": Amount(paid, game.xp_name)}
    if purchase.pool is not None:
        paid = purchase.pool_points
        facts["paid"] = Problem.of(Code.FROM_POOL, points=paid, pool=_pool_name(game, purchase.pool))
    upgrade = game.upgrade_for(key)
    if upgrade is None or not shop.is_for_sale(before, key) or (price := shop.price_of(before, key)) is None:
        yield Problem.of(Code.PAID_UNPRICED, key, **facts)
        return
    price *= shop.rate_of_overflow(before, key, purchase.pool)
    if (price, upgrade.amount) != (paid, purchase.points):
        yield Problem.of(Code.PAID_OTHER_PRICE, key, **facts, amount=upgrade.amount, price=price)
    elif purchase.pool is not None and not _may_pay_now(before, purchase.pool, key, purchase.points):
        yield Problem.of(Code.PAID_FROM_OTHER_POOL, key, **facts)


def _may_pay_now(before: Sheet, pool_id: str, key: str, points: int) -> bool:
    balance = before.pools.get(before.new_pool_ids.get(pool_id, pool_id))
    raised = before.own_values[key] + points
    return balance is not None and before.by_current_rules.holds(balance.pool.pays_for, key, new_score=raised)


def _pool_name(game: Game, pool_id: str) -> str:
    return game.names.get(pool_id) or quoted(pool_id)


def wrong_payers(sheet: Sheet, entries: Sequence[LedgerEntry]) -> Iterator[Problem]:
    """Purchases that were paid for in a way that neither version knows."""
    payments = [(entry.stat, entry.pool) for entry in _standing(entries) if entry.kind is Kind.PURCHASE]
    game = sheet.current
    for key, pool_id in dict.fromkeys(payments):
        if key not in sheet.names or not shop.is_for_sale(sheet, key):
            continue
        if pool_id in _payers(sheet.made_under, key) or pool_id in _payers(game, key):
            continue
        payer, payers = _payer_name(game, pool_id), [_payer_name(game, each) for each in _payers(game, key)]
        yield Problem.of(Code.WRONG_PAYER, key, name=sheet.names[key], payer=payer, payers=payers)


def _payers(game: Game, key: str) -> Sequence[str | None]:
    """The ids of the pools that pay for something. None stands for XP."""
    upgrade = game.upgrade_for(key)
    if upgrade is None:
        return []
    return upgrade.pool or [None]


def _payer_name(game: Game, pool_id: str | None) -> str | Problem:
    if pool_id is None:
        return game.xp_name
    return Problem.of(Code.THE_POOL, pool=_pool_name(game, pool_id))


def _unsound_own_entries(sheet: Sheet) -> Iterator[Problem]:
    """The entries written in play that could not be written in now."""
    if not sheet.progress.written:
        return
    if len(sheet.evaluation.own) > limits.OWN_ENTRIES:
        yield Problem.of(Code.HAS_TOO_MANY_ENTRIES, count=len(sheet.evaluation.own), most=limits.OWN_ENTRIES)
        return
    before = sheet.with_progress(replace(sheet.progress, written={})).evaluation
    for key, entry in sheet.progress.written.items():
        step = sheet.made_under.step_for(key)
        if isinstance(step, StatStep) and key in sheet.names and key not in before.own:
            yield from step.kept_entry_problems(entry, before)


def _broken_caps(sheet: Sheet, key: str) -> Iterator[Problem]:
    name, upgrade = sheet.names[key], sheet.current.upgrade_for(key)
    bought, adjusted = sheet.progress.bought.get(key, 0), sheet.progress.adjusted.get(key, 0)
    if bought and (upgrade is None or not shop.is_for_sale(sheet, key)):
        yield Problem.of(Code.BOUGHT_UNSOLD, key, name=name, game=sheet.made_under.name)
    elif upgrade and bought * upgrade.amount < 0:
        yield Problem.of(Code.BOUGHT_THE_OTHER_WAY, key, name=name, bought=bought)
    elif upgrade and upgrade.limit is not None and abs(bought) > upgrade.limit:
        yield Problem.of(Code.BOUGHT_OVER_LIMIT, key, name=name, bought=bought, limit=upgrade.limit)
    elif bought and upgrade and not sheet.is_gear(key):
        reached = sheet.own_values[key] - max(adjusted, 0)
        highest = shop.highest_bought(sheet, key, upgrade)
        if highest is not None and reached > highest:
            yield Problem.of(Code.BOUGHT_OVER_CAP, key, name=name, score=reached, high=highest)
    distance, rule = sheet.excess(key)
    if distance:
        yield Problem.of(Code.BEYOND_RANGE, key, name=name, score=sheet.text_of(key), rule=rule)
