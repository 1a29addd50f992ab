"""Several purchases that are made together, and judged on their result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from core_rules import limits
from core_rules.character.build import OwnEntry, own_key
from core_rules.creation.random_builds import WORK_OF_A_NUMBER
from core_rules.engine.problems import Code, Problem, distinct
from core_rules.engine.steps.stats import StatStep
from core_rules.play import effects, shop
from core_rules.play.sheet import Sheet
from core_rules.play.shop import Offer
from core_rules.wording.problems import refusal, refusal_of, worded


class Wish(NamedTuple):
    """One purchase that a player asks for."""

    key: str
    new_entry: OwnEntry | None = None
    """Set for an own entry that the character does not have yet."""


@dataclass(frozen=True)
class Basket:
    wishes: Sequence[Wish]
    offers: list[Offer]
    """Each at its price after those before it. A wish that is not for sale has none."""
    names: dict[str, str]
    """The name of everything wished for, by key."""
    after: Sheet
    obstacles: list[Problem]
    """Why some of it cannot be bought, such as a cap or a price."""
    unmet: list[Problem]
    """The requirements that the result would break. Further purchases may meet them."""

    @cached_property
    def room(self) -> int:
        return room(self.after)

    @property
    def problems(self) -> list[Problem]:
        return self.obstacles + self.unmet

    @property
    def refusals(self) -> list[str]:
        return [worded(problem) for problem in self.problems]

    @property
    def can_be_bought(self) -> bool:
        return bool(self.offers) and not self.problems


def wish_for_own(sheet: Sheet, step: StatStep, entry: OwnEntry) -> Wish:
    """The wish to buy an entry that the player has written. Refuses a bad name, note or link."""
    if problems := step.new_entry_problems(entry, sheet.by_current_rules):
        raise refusal_of(problems)
    return Wish(own_key(step.id, entry.name), entry)


def room(sheet: Sheet) -> int:
    """How many purchases a basket holds. Each takes a pass over the sheet, so a very large one has fewer."""
    if (least := _room_for_anyone(sheet)) == limits.BASKET:
        return least
    fresh = replace(sheet)
    _ = fresh.problems
    return max(least, min(limits.BASKET, limits.BASKET_WORK // _work_done(fresh)))


def _room_for_anyone(sheet: Sheet) -> int:
    """Even a character who has all that the game offers."""
    return min(limits.BASKET, limits.BASKET_WORK // (sheet.made_under.work + sheet.current.work))


def _work_done(sheet: Sheet) -> int:
    """What it took to work out a sheet, and to answer all that it has been asked since."""
    as_played = (sheet.evaluation, sheet.by_current_rules)
    evaluations = {*as_played, *(each.as_issued for each in as_played)}
    return 1 + sum(each.work + WORK_OF_A_NUMBER * len(each.held) for each in evaluations)


def check_room(sheet: Sheet, wishes: Sequence[Wish]) -> None:
    """Refuse more wishes than a basket holds."""
    if len(wishes) > _room_for_anyone(sheet) and len(wishes) > room(sheet):
        raise refusal(Code.BASKET_FULL, most=room(sheet))


def fill(sheet: Sheet, wishes: Sequence[Wish]) -> Basket:
    """What buying all of these in turn would do."""
    after, offers, obstacles = sheet, list[Offer](), []
    names: dict[str, str] = {}
    least = _room_for_anyone(sheet)
    most = room(sheet) if len(wishes) > least else least
    for place, wish in enumerate(wishes):
        name = names.setdefault(wish.key, _name(after, wish))
        if least <= place < most and offers and place * _work_done(after) > 2 * limits.BASKET_WORK:
            most = place  # a purchase has made the sheet much larger
        if place >= most:  # it can also have been filled before the game grew
            obstacles.append(Problem.of(Code.BASKET_OVERFULL, most=most))
            continue
        if wish.new_entry:
            if problems := _reasons_not_to_write(after, wish.key, wish.new_entry):
                obstacles += problems
                continue
            after = after.with_written(wish.key, wish.new_entry)
        if not shop.is_for_sale(after, wish.key):
            obstacles.append(Problem.of(Code.NOT_FOR_SALE, wish.key, name=name))
            continue
        offer = shop.offer(after, wish.key)
        if offer.refusal:
            obstacles.append(Problem.of(Code.CANNOT_BUY, wish.key, name=name, reason=offer.refusal))
            if offer.refusal.code is Code.NOT_HAD_TO_BUY_OFF:  # it has no result to show
                continue
        offers.append(offer)
        after = after.after(offer.entry)
    broken = effects.broken(sheet, after) if offers else []
    # An offer has already said what its own pool lacks.
    short = {offer.pool.id for offer in offers if offer.refusal and offer.pool}
    unmet = [problem for problem in broken if problem.key not in short]
    return Basket(wishes, offers, names, after, distinct(obstacles), unmet)


def _name(sheet: Sheet, wish: Wish) -> str:
    if wish.new_entry:
        return wish.new_entry.name
    return sheet.name_of(wish.key)


def _reasons_not_to_write(sheet: Sheet, key: str, entry: OwnEntry) -> list[Problem]:
    """The entry was sound when it was written, but the character or the rules may have changed since."""
    step = sheet.current.step_for(key)
    if not isinstance(step, StatStep) or step not in shop.steps_selling_own_entries(sheet):
        return [Problem.of(Code.NOT_FOR_SALE, key, name=entry.name)]
    return list(step.new_entry_problems(entry, sheet.by_current_rules))
