"""What a character can buy, at what price, and what a basket of purchases would come to."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from core_rules import limits
from core_rules.creation.builds import chosen_options
from core_rules.errors import Refusal
from core_rules.evaluation.requirements import lock_reason
from core_rules.game.extras import Upgrade
from core_rules.model.build import OwnEntry, any_own_key, own_key
from core_rules.model.ledger import Entry, Kind
from core_rules.play.sheet import Sheet
from core_rules.pools.pool import Pool
from core_rules.steps.scored import ScoredStep
from core_rules.text.wording import amount_of, listed


@dataclass(frozen=True)
class Offer:
    key: str
    name: str
    amount: int
    price: int | None
    """None where the game names no price for the next score."""
    refusal: str | None = None
    """Why it cannot be bought: a cap, or its price."""
    discounted: bool = False
    pool: Pool | None = None
    """The lasting pool that pays for it, if XP does not."""
    locked: str | None = None
    """Its own requirements that are unmet. Another purchase in the same basket may meet them."""
    written: OwnEntry | None = None

    @property
    def entry(self) -> Entry:
        entry = Entry(Kind.PURCHASE, stat=self.key, points=self.amount, written=self.written)
        if self.pool is None:
            return replace(entry, xp=-(self.price or 0))
        return replace(entry, pool=self.pool.id, pool_points=self.price or 0)


class Wish(NamedTuple):
    """One purchase that a player asks for."""

    key: str
    new_entry: OwnEntry | None = None
    """Set for an own entry that the character does not have yet."""


@dataclass(frozen=True)
class Basket:
    offers: list[Offer]
    """Each at its price after those before it."""
    after: Sheet
    refusals: list[str]
    """With none, it can be bought."""


def for_sale(sheet: Sheet) -> list[str]:
    """The keys of what the table sells to this character, affordable or not."""
    return [key for key in sheet.names if is_for_sale(sheet, key)]


def is_for_sale(sheet: Sheet, key: str) -> bool:
    upgrade = sheet.current.upgrade_for(key)
    if upgrade is None or not sheet.shares(key) or key not in sheet.by_current_rules.values:
        return False
    step = sheet.current.step_for(key)
    return _has_means(sheet, upgrade) and (step is None or step.is_allowed(key))


def steps_selling_own_entries(sheet: Sheet) -> list[ScoredStep]:
    """The steps in which the character can write in and buy a new entry."""
    steps = []
    for step in sheet.current.scored_steps:
        upgrade = sheet.current.upgrade_of.get(any_own_key(step.id))
        can_hold = sheet.made_under.step_for(any_own_key(step.id)) and sheet.evaluation.in_use(step.id)
        if upgrade and can_hold and sheet.by_current_rules.in_use(step.id) and _has_means(sheet, upgrade):
            steps.append(step)
    return steps


def offers(sheet: Sheet) -> list[Offer]:
    """An offer for all that is for sale. Only as many are checked in full as can be quickly."""
    in_full = limits.WORK // sheet.made_under.work
    return [offer(sheet, key, in_full=index < in_full) for index, key in enumerate(for_sale(sheet))]


def offer(sheet: Sheet, key: str, *, in_full: bool = True) -> Offer:
    """The next purchase of something for sale. Requirements beyond its own are a basket's to judge."""
    upgrade, name = _upgrade(sheet, key), sheet.names[key]
    raised = sheet.values[key] + upgrade.amount
    standard = _standard_price(sheet, key)
    price = _discounted(sheet, key, standard)
    pool = _payer(sheet, key, price or 0)
    refusal = _cap_reached(sheet, key, upgrade)
    if refusal is None and in_full:
        refusal = _lifts_from_down(sheet, key, upgrade.amount)
    if refusal is None and price is None:
        refusal = f"the game sells no {name} of {raised}"
    if refusal is None and price is not None:
        refusal = _unaffordable_reason(sheet, key, price, pool)
    locked = lock_reason(sheet.by_current_rules, key, in_play=True, score=raised)
    written = sheet.progress.written.get(key)
    return Offer(key, name, upgrade.amount, price, refusal, price != standard, pool, locked, written)


def wish_for_own(sheet: Sheet, step: ScoredStep, entry: OwnEntry) -> Wish:
    """The wish to buy an entry that the player has written. Refuses a bad name, note or link."""
    if problems := step.own_entry_problems(entry, sheet.by_current_rules):
        raise Refusal(*(problem.text for problem in problems))
    return Wish(own_key(step.id, entry.name), entry)


def basket(sheet: Sheet, wishes: Sequence[Wish]) -> Basket:
    """What buying all of these in turn would do. Requirements are judged on the result alone."""
    if len(wishes) > limits.BASKET:
        raise Refusal(f"A basket holds at most {limits.BASKET} purchases. Confirm these, then buy the rest.")
    after, made, refusals = sheet, [], []
    for wish in wishes:
        if wish.new_entry and wish.key not in after.names:
            after = after.with_written(wish.key, wish.new_entry)
        if not is_for_sale(after, wish.key):
            name = after.names.get(wish.key) or sheet.made_under.names.get(wish.key, "That")
            refusals.append(f"{name} is not for sale to this character.")
            continue
        made.append(offer(after, wish.key))
        if made[-1].refusal:
            refusals.append(f"{made[-1].name}: {made[-1].refusal}.")
        after = after.after(made[-1].entry)
    if not refusals:
        refusals = [problem.text for problem in sheet.problems_added_by(after)]
    return Basket(made, after, refusals)


def price_of(sheet: Sheet, key: str) -> int | None:
    return _discounted(sheet, key, _standard_price(sheet, key))


def _upgrade(sheet: Sheet, key: str) -> Upgrade:
    upgrade = sheet.current.upgrade_for(key)
    assert upgrade is not None, "only what is for sale has an offer"
    return upgrade


def _has_means(sheet: Sheet, upgrade: Upgrade) -> bool:
    return not upgrade.pool or any(pool_id in sheet.pools for pool_id in upgrade.pool)


def _payer(sheet: Sheet, key: str, price: int) -> Pool | None:
    """The first pool that can pay or, failing that, the one that comes nearest. None if XP pays."""
    balances = [sheet.pools[pool_id] for pool_id in _upgrade(sheet, key).pool if pool_id in sheet.pools]
    willing = [balance for balance in balances if _pays_for(sheet, balance.pool, key)]
    able = [balance for balance in willing if balance.left >= price]
    for candidates in (able, willing, balances):
        if candidates:
            return candidates[0].pool
    return None


def _pays_for(sheet: Sheet, pool: Pool, key: str) -> bool:
    raised = sheet.values[key] + _upgrade(sheet, key).amount
    return sheet.by_current_rules.holds(pool.pays_for, key, new_score=raised)


def _standard_price(sheet: Sheet, key: str) -> int | None:
    upgrade, evaluation = _upgrade(sheet, key), sheet.by_current_rules
    raised = sheet.values[key] + upgrade.amount
    if isinstance(upgrade.price, dict):
        return upgrade.price.get(raised)
    if isinstance(upgrade.price, int):
        return upgrade.price
    words = {"new_score": raised, "cost": 0}
    step = sheet.current.step_for(key)
    if step is not None and "cost" in evaluation.plan.formula(upgrade.price).names:
        words["cost"] = step.next_cost(key, evaluation, upgrade.amount)
    return max(evaluation.amount(upgrade.price, key, **words), 0)


def _discounted(sheet: Sheet, key: str, standard: int | None) -> int | None:
    if standard is None:
        return None
    options = chosen_options(sheet.current, sheet.build)
    return min([standard, *(option.discounts[key] for option in options if key in option.discounts)])


def _cap_reached(sheet: Sheet, key: str, upgrade: Upgrade) -> str | None:
    value, bought = sheet.values[key], sheet.progress.bought.get(key, 0)
    raised = value + upgrade.amount
    step, evaluation = sheet.capping_step(key)
    caps = [] if upgrade.max is None else [upgrade.max]
    if step is not None:
        caps.append(step.play_span(key, evaluation)[1])
    if caps and raised > min(caps):
        if step is None:
            return f"at {value}, and {min(caps)} is the highest"
        if not step.has_levels(key):
            return "already taken"
        return f"at {step.written(value)}, and {step.written(min(caps))} is the highest"
    if upgrade.limit is not None and bought + upgrade.amount > upgrade.limit:
        return f"already {bought} above the starting score; the limit is {upgrade.limit}"
    if step is not None:
        distance, rule = step.distance_from_range(key, evaluation, ChainMap({key: raised}, sheet.values))
        if distance > step.distance_from_range(key, evaluation, sheet.values)[0]:
            return f"at {sheet.text_of(key)}, and {rule}"
    return None


def _lifts_from_down(sheet: Sheet, key: str, amount: int) -> str | None:
    """A higher maximum would lift a character off 0, whether it is bought outright or through a formula."""
    down = {gauge.key: gauge for gauge in sheet.gauges if gauge.down}
    if not down:
        return None
    for gauge in sheet.after(sheet.entry_for(Kind.PURCHASE, key, amount)).gauges:
        if gauge.key in down and gauge.ceiling > down[gauge.key].ceiling:
            return f"a character who is down cannot buy more {gauge.name}"
    return None


def _unaffordable_reason(sheet: Sheet, key: str, price: int, pool: Pool | None) -> str | None:
    if pool is None:
        short = price - sheet.progress.xp
        if price and short > 0:
            return f"{amount_of(min(short, price), sheet.current.xp_name)} short"
        return None
    if not _pays_for(sheet, pool, key):
        names = [sheet.pools[each].pool.name for each in _upgrade(sheet, key).pool if each in sheet.pools]
        return f"{listed(names)} cannot pay for it"
    left = sheet.pools[pool.id].left
    if not price or price <= left:
        return None
    if left > 0:
        return f"only {left:,} left of {pool.name}"
    return f"nothing left of {pool.name}"
