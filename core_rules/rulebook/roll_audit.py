"""Mistakes in the keys that make a step rolled. `dice_audit` reads the dice themselves."""

from collections.abc import Iterator

from core_rules import limits
from core_rules.engine.game import Game
from core_rules.engine.plan import XP_EARNED, Plan
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.terms import StatTerms, span_of_dice
from core_rules.engine.uses import formulas_in_dice
from core_rules.rulebook.mistakes import Mistake
from core_rules.text.phrases import listed, quoted


def table_mistakes(step: ChoiceStep) -> Iterator[Mistake]:
    if not step.can_roll:
        return
    if not step.allowed_options:
        yield Mistake(f"{step.place}.roll", "there would be nothing to roll. Allow at least one option.")
    if step.table_size > limits.SCORE:
        yield Mistake(
            f"{step.place}.options", f"the weights add up to more than {limits.SCORE:,}. Lower them."
        )
    for option in step.options:
        if option.requires:
            text = "the dice may give this option to anybody, so it can have no requirements. Remove them."
            yield Mistake(f"{step.place}.options.{option.id}.requires", text)


def roll_mistakes(step: StatStep, game: Game) -> Iterator[Mistake]:
    definition, place = step.definition, f"{step.place}.roll"
    rolls = {key: terms.roll for key, terms in step.terms.items() if terms.roll}
    if not (definition.allow_points or step.arrays or step.can_roll) or (
        rolls and not (step.can_roll or step.uses_points or step.arrays)
    ):
        yield Mistake(step.place, f"there would be no way to set {step.name}. Allow at least one.")
    if not rolls:
        if definition.rerolls or not definition.in_order:
            yield Mistake(place, 'is missing. Add the dice, as in roll = "3d6".')
        return
    if step.kind == "list" or step.own:
        yield Mistake(place, "only a point buy with no own entries can be rolled. Remove it.")
    elif without := [name for key, name in step.names.items() if key not in rolls]:
        yield Mistake(
            place, f"there are no dice for {listed(without)}. Add them, or use a step for each kind."
        )
    elif not definition.in_order and len(set(rolls.values())) > 1:
        yield Mistake(f"{step.place}.in_order", "numbers to place must all come from the same dice.")
    elif definition.budget is None and step.budget_id in game.plan.budgets:
        yield Mistake(f"{step.place}.budget", "is missing. With dice as well, the step needs one of its own.")
    faults = [_out_of_range(step.terms[key], dice, definition.floor) for key, dice in rolls.items()]
    for dice in dict.fromkeys(rolls.values()):
        faults += _changing_once_rolled(step, game.plan, dice)
    for text in dict.fromkeys(filter(None, faults)):
        yield Mistake(place, text)


def _out_of_range(terms: StatTerms, dice: str, floor: int | None) -> str:
    ends, base = span_of_dice(dice), terms.base or 0
    if ends is None or isinstance(base, str):
        return ""
    low, high = base + ends[0], base + ends[1]
    lowest = [base if terms.min is None else terms.min, floor]
    highest = [terms.max, terms.max_total if terms.ceiling is None else terms.ceiling]
    if max(high, -low) > limits.SCORE:
        return f"{quoted(dice)} can go beyond {limits.SCORE:,}. Roll less, and multiply it in a derived stat."
    if all(isinstance(each, int) and each > low for each in lowest if each is not None):
        return f"{quoted(dice)} can give {low}, which is below the lowest score. Add floor = {low}."
    if all(isinstance(each, int) and each < high for each in highest if each is not None):
        return f"{quoted(dice)} can give {high}, which is above the highest score. Add ceiling = {high}."
    return ""


def _changing_once_rolled(step: StatStep, plan: Plan, dice: str) -> Iterator[str]:
    """A roll stands only while the character's dice are those that it was made with."""
    read = plan.all_read_by(formulas_in_dice(dice))
    if own := [step.names[key] for key in read if key in step.names]:
        yield f"{quoted(dice)} depends on {own[0]}, which this step sets. Roll it in a later step."
    if any(key in read for key in plan.keys_read(XP_EARNED, None)):
        yield f"{quoted(dice)} would change with XP earned. Put that part in base."
