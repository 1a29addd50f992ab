"""How a step is rolled, in words."""

from collections.abc import Iterator

from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.text.phrases import counted, listed


def roll_lines(step: Step) -> Iterator[str]:
    """For /rules. There are none if the step cannot be rolled."""
    if not step.can_roll:
        return
    if isinstance(step, ChoiceStep):
        rows = [f"{faces_in_words(step.table[each.id])} {each.name}" for each in step.allowed_options]
        yield f"It is rolled on a d{step.table_size}: {listed(rows, most=len(rows))}."
    elif isinstance(step, StatStep):
        dice = {step.names[key]: str(terms.roll).replace("_", " ") for key, terms in step.terms.items()}
        which = listed([f"{text} for {name}" for name, text in dice.items()], most=len(dice))
        if len(dice) > 1 and len(set(dice.values())) == 1:
            order = "and place the numbers as you like" if step.places_its_roll else "in order"
            which = f"{next(iter(dice.values()))} for each, {order}"
        yield f"Roll {which}." if step.must_roll else f"You may roll instead: {which}."
    yield rerolls_in_words(step.rerolls)


def rerolls_in_words(left: int) -> str:
    if left <= 0:
        return "The roll stands."
    return f"You may roll again {'once' if left == 1 else counted(left, 'time')}, and the last roll stands."


def faces_in_words(faces: range) -> str:
    return str(faces[0]) if len(faces) == 1 else f"{faces[0]}–{faces[-1]}"
