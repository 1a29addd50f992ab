"""What a character can buy, and at what price."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core_rules import limits
from core_rules.character.build import OwnEntry, any_own_key
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.engine.premade import chosen_options
from core_rules.engine.problems import Amount, Code, Problem
from core_rules.engine.requirements import unmet_by
from core_rules.engine.steps.stats import StatStep
from core_rules.play.sheet import Sheet
from core_rules.schema.extras import Upgrade
from core_rules.schema.pools import Pool

_WORK_ON_TRIALS = limits.WORK // 2


@dataclass(frozen=True)
class Offer:
    key: str
    name: str
    amount: int
    price: int | None
    """None where the game names no price for the next score, or none of its pools pays for that."""
    refusal: Problem | None = None
    """Why it cannot be bought: a cap, or its price."""
    discounted: bool = False
    pool: Pool | None = None
    """The lasting pool that pays for it, if XP does not."""
    locked: Sequence[Problem] = ()
    """The requirements that it would leave unmet. Another purchase in the same basket may meet them."""
    written: OwnEntry | None = None
    has_levels: bool = True
    is_first_taking: bool = False
    """It takes an entry that can be taken again, for the first time."""
    charged_to: str | None = None
    """The pool's id in the character's own version, which is the one that its ledger uses."""

    @property
    def is_open(self) -> bool:
        """Whether it can be bought by itself."""
        return self.refusal is None and not self.locked

    @property
    def entry(self) -> LedgerEntry:
        entry = LedgerEntry(Kind.PURCHASE, stat=self.key, points=self.amount, written=self.written)
        if self.pool is None:
            return replace(entry, xp=-(self.price or 0))
        return replace(entry, pool=self.charged_to, pool_points=self.price or 0)


def for_sale(sheet: Sheet) -> list[str]:
    """The keys of what the table sells to this character, affordable or not."""
    return [key for key in sheet.names if is_for_sale(sheet, key)]


def is_for_sale(sheet: Sheet, key: str) -> bool:
    upgrade = sheet.current.upgrade_for(key)
    if upgrade is None or not sheet.shares(key) or key not in sheet.by_current_rules.values:
        return False
    step = sheet.current.step_for(key)
    return _has_means(sheet, upgrade) and (step is None or step.is_allowed(key))


def sells_anything(sheet: Sheet) -> bool:
    return any(is_for_sale(sheet, key) for key in sheet.names) or bool(steps_selling_own_entries(sheet))


def is_paid_from_a_pool(sheet: Sheet, key: str) -> bool:
    """Whether lasting pools pay for something that is for sale, and not XP."""
    return bool(_upgrade(sheet, key).pool)


def takes_one_of(sheet: Sheet, key: str, pool_ids: set[str]) -> bool:
    """Whether something that is for sale can be paid for from one of these pools."""
    pools = [sheet.pools[pool_id].pool for pool_id in _upgrade(sheet, key).pool if pool_id in pool_ids]
    return any(key not in sheet.names or _pays_for(sheet, pool, key) for pool in pools)


def can_hold_own_entries(sheet: Sheet, step: StatStep) -> bool:
    """Whether the character has a step of the current rules, and it takes own entries in both versions."""
    takes_them = bool(step.own) and sheet.made_under.step_for(any_own_key(step.id)) is not None
    return takes_them and sheet.evaluation.in_use(step.id) and sheet.by_current_rules.in_use(step.id)


def steps_selling_own_entries(sheet: Sheet) -> list[StatStep]:
    """The steps in which the character can write in and buy a new entry."""
    steps = []
    for step in sheet.current.stat_steps:
        upgrade = sheet.current.upgrade_of.get(any_own_key(step.id))
        if (
            upgrade
            and upgrade.amount > 0
            and can_hold_own_entries(sheet, step)
            and _has_means(sheet, upgrade)
        ):
            steps.append(step)
    return steps


def offers(sheet: Sheet, keys: Sequence[str] | None = None) -> list[Offer]:
    """An offer for each of these keys, or for all that is for sale.

    Trying a purchase out takes a whole evaluation, so only the first few are tried. A basket tries them all.
    """
    trials_left = _WORK_ON_TRIALS // max(sheet.made_under.work, sheet.current.work)
    can_break_rules = sheet.current.has_requirements_in_play
    found = []
    for key in for_sale(sheet) if keys is None else keys:
        made = offer(sheet, key, in_full=trials_left > 0)
        if made.is_open and trials_left > 0:
            trials_left -= 1
            if can_break_rules:
                made = replace(made, locked=sheet.problems_added_by(sheet.after(made.entry)))
        found.append(made)
    return found


def offer(sheet: Sheet, key: str, *, in_full: bool = True) -> Offer:
    """The next purchase of something for sale. Requirements beyond its own are a basket's to judge."""
    upgrade, name = _upgrade(sheet, key), sheet.names[key]
    raised = sheet.own_values[key] + upgrade.amount
    standard = _standard_price(sheet, key)
    price = _discounted(sheet, key, standard)
    pool = _payer(sheet, key, price or 0)
    if pool and price and standard:
        rate = rate_of_overflow(sheet, key, pool.id)
        price, standard = price * rate, standard * rate
    refusal = _cap_reached(sheet, key, upgrade)
    if refusal is None and price is None:
        refusal = Problem.of(Code.NO_PRICE, name=name, score=raised)
    if refusal is None and pool and not _pays_for(sheet, pool, key):
        pools = [sheet.pools[each].pool for each in upgrade.pool if each in sheet.pools]
        names = [each.name for each in pools if not _pays_for(sheet, each, key)]
        price, standard, refusal = None, None, Problem.of(Code.POOLS_CANNOT_PAY, pools=names)
    if refusal is None and price is not None:
        refusal = _unaffordable_reason(sheet, price, pool)
    if refusal is None and in_full:
        refusal = _lifts_from_down(sheet, key, upgrade.amount)
    step, _ = sheet.capping_step(key)
    unmet = unmet_by(sheet.by_current_rules, key, in_play=True, score=raised)
    return Offer(
        key,
        name,
        upgrade.amount,
        price,
        refusal,
        discounted=price != standard,
        pool=pool,
        locked=[replace(each, code=Code.REQUIREMENT) for each in unmet],  # the offer has the name
        written=sheet.progress.written.get(key),
        has_levels=step is None or step.has_levels(key),
        is_first_taking=step is not None and upgrade.amount == 1 and step.goes_by_name(sheet.values[key] + 1),
        charged_to=sheet.ledger_pool_ids(pool.id)[0] if pool else None,
    )


def may_buy_twice(sheet: Sheet, made: Offer) -> bool:
    """Whether a stat's cap and its pool leave room for a second purchase like this. A basket makes sure."""
    if not made.is_open or made.pool is None or sheet.current.is_entry(made.key):
        return False
    cap = highest_bought(sheet, made.key, _upgrade(sheet, made.key))
    if cap is not None and sheet.own_values[made.key] + 2 * made.amount > cap:
        return False
    return sheet.pools[made.pool.id].left >= 2 * (made.price or 0)


def price_of(sheet: Sheet, key: str) -> int | None:
    return _discounted(sheet, key, _standard_price(sheet, key))


def _upgrade(sheet: Sheet, key: str) -> Upgrade:
    upgrade = sheet.current.upgrade_for(key)
    assert upgrade is not None, "only what is for sale has an offer"
    return upgrade


def _has_means(sheet: Sheet, upgrade: Upgrade) -> bool:
    return not upgrade.pool or any(pool_id in sheet.pools for pool_id in upgrade.pool)


def has_no_payer(sheet: Sheet, key: str) -> bool:
    """Whether only pools sell it, and none of them would pay for it however much it held."""
    pool = _payer(sheet, key, 0)
    return pool is not None and not _pays_for(sheet, pool, key)


def _payer(sheet: Sheet, key: str, price: int) -> Pool | None:
    """The first pool that can pay or, failing that, the one that comes nearest. None if XP pays."""
    balances = [sheet.pools[pool_id] for pool_id in _upgrade(sheet, key).pool if pool_id in sheet.pools]
    willing = [balance for balance in balances if _pays_for(sheet, balance.pool, key)]
    able = [balance for balance in willing if balance.left >= price]
    # A pool that never held anything is blamed only if the character has no other.
    filled = [balance for balance in balances if balance.size]
    for candidates in (able, [each for each in willing if each.size], filled, willing, balances):
        if candidates:
            return candidates[0].pool
    return None


def rate_of_overflow(sheet: Sheet, key: str, payer_id: str | None) -> int:
    """What a pool pays for each point. It is 1 unless another of the upgrade's pools overflows into it."""
    pools = [sheet.pools[pool_id].pool for pool_id in _upgrade(sheet, key).pool if pool_id in sheet.pools]
    for pool in pools:
        if pool.overflow and pool.overflow.pool == payer_id:
            return pool.overflow.rate
    return 1


def _pays_for(sheet: Sheet, pool: Pool, key: str) -> bool:
    raised = sheet.own_values[key] + _upgrade(sheet, key).amount
    return sheet.by_current_rules.as_issued.holds(pool.pays_for, key, new_score=raised)


def _standard_price(sheet: Sheet, key: str) -> int | None:
    upgrade, evaluation = _upgrade(sheet, key), sheet.by_current_rules.as_issued
    raised = sheet.own_values[key] + upgrade.amount
    if isinstance(upgrade.price, dict):
        return upgrade.price.get(raised)
    if isinstance(upgrade.price, int):
        return upgrade.price
    words = {"score": sheet.own_values[key], "new_score": raised, "cost": 0}
    step = sheet.current.step_for(key)
    if step is not None and "cost" in evaluation.plan.formula(upgrade.price).names:
        cost = step.next_cost(key, evaluation, upgrade.amount)
        if cost is None:
            return None
        words["cost"] = cost
    return max(evaluation.amount(upgrade.price, key, **words), 0)


def _discounted(sheet: Sheet, key: str, standard: int | None) -> int | None:
    if standard is None:
        return None
    options = chosen_options(sheet.current, sheet.build)
    return min([standard, *(option.discounts[key] for option in options if key in option.discounts)])


def highest_bought(sheet: Sheet, key: str, upgrade: Upgrade) -> int | None:
    """The upgrade's `max`, and on top of it whatever the things that can go past it add."""
    if upgrade.max is None:
        return None
    highest = upgrade.max
    for source, points in sheet.evaluation.as_issued.additions.get(key, ()):
        if source.key in upgrade.past_max or not source.tags.isdisjoint(upgrade.past_max):
            highest += points
    return highest


def _cap_reached(sheet: Sheet, key: str, upgrade: Upgrade) -> Problem | None:
    value, bought = sheet.toward_cap(key), sheet.progress.bought.get(key, 0)
    raised = value + upgrade.amount
    step, evaluation = sheet.capping_step(key)
    highest = highest_bought(sheet, key, upgrade)
    caps = [] if highest is None else [highest]
    if step is not None:
        caps.append(step.play_span(key, evaluation)[1])
    if upgrade.amount < 0 and step and step.kind == "list" and value <= 0:
        return Problem.of(Code.NOT_HAD_TO_BUY_OFF)
    if caps and raised > min(caps) and upgrade.amount > 0:
        if step is None:
            return Problem.of(Code.AT_CAP, score=value, high=min(caps))
        if not step.has_levels(key) and value > 0:
            return Problem.of(Code.ALREADY_TAKEN)
        return Problem.of(Code.AT_CAP, score=step.written(value), high=step.written(min(caps)))
    if upgrade.limit is not None and abs(bought + upgrade.amount) > upgrade.limit:
        return Problem.of(Code.AT_LIMIT, bought=bought, limit=upgrade.limit)
    if sheet.is_gear(key) and sheet.own_values[key] + upgrade.amount > limits.SCORE:
        return Problem.of(Code.AT_LIMIT, bought=bought, limit=limits.SCORE)
    if step is not None:
        distance, rule = step.excess(key, evaluation, ChainMap({key: raised}, sheet.own_values))
        if distance > step.excess(key, evaluation, sheet.own_values)[0]:
            return Problem.of(Code.AT_END_OF_RANGE, score=sheet.text_of(key), rule=rule)
    elif key in sheet.evaluation.as_issued.cut_off:
        after = sheet.after(sheet.entry_for(Kind.PURCHASE, key, upgrade.amount))
        if end := sheet.range_passed(after, key):
            return Problem.of(Code.AT_END_OF_RANGE, score=value, rule=end)
    return None


def _lifts_from_down(sheet: Sheet, key: str, amount: int) -> Problem | None:
    """A higher maximum would lift a character off 0, whether it is bought outright or through a formula."""
    down = {counter.key: counter for counter in sheet.counters if counter.down}
    if not down:
        return None
    for counter in sheet.after(sheet.entry_for(Kind.PURCHASE, key, amount)).counters:
        if counter.key in down and counter.ceiling > down[counter.key].ceiling:
            return Problem.of(Code.WOULD_LIFT, counter=counter.name)
    return None


def _unaffordable_reason(sheet: Sheet, price: int, pool: Pool | None) -> Problem | None:
    if pool is None:
        short = price - sheet.progress.xp
        if price and short > 0:
            return Problem.of(Code.XP_SHORT, short=Amount(min(short, price), sheet.current.xp_name))
        return None
    left = sheet.pools[pool.id].left
    if not price or price <= left:
        return None
    if left > 0:
        return Problem.of(Code.POOL_SHORT, left=left, pool=pool.name)
    return Problem.of(Code.POOL_EMPTY, pool=pool.name)
