"""The dice that a step's stats are rolled with, for one character."""

from collections.abc import Mapping

from core_rules.character.rolls import StepRoll
from core_rules.dice.expression import Expression
from core_rules.dice.filling import fill, span
from core_rules.dice.printing import notation
from core_rules.dice.reading import read_dice
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.steps.terms import StatTerms
from core_rules.errors import Refusal


def filled_dice(terms: Mapping[str, StatTerms], evaluation: Evaluation) -> dict[str, Expression]:
    texts = {key: each.roll for key, each in terms.items() if each.roll}
    filled = {}
    for text in dict.fromkeys(texts.values()):
        filled[text] = fill(read_dice(text, formulas=True), evaluation.amount, times=len(texts))
    return {key: filled[text] for key, text in texts.items()}


def fits(roll: StepRoll, terms: Mapping[str, StatTerms], evaluation: Evaluation) -> bool:
    """Whether a roll is of the dice that the character has now, with totals that they can give."""
    try:
        wanted = filled_dice(terms, evaluation)
    except Refusal:
        return False
    if wanted.keys() != roll.results.keys():
        return False
    for key, rolled in roll.results.items():
        low, high = span(wanted[key])
        if rolled.dice != notation(wanted[key]) or not low <= rolled.total <= high:
            return False
    return True
