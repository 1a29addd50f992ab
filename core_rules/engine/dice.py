"""One character's dice: the derived stats that are dice, and the scores whose labels are."""

from core_rules.dice.expression import Expression, Number, number
from core_rules.dice.filling import fill
from core_rules.dice.reading import read_dice
from core_rules.engine import numbers
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game
from core_rules.schema.extras import Derived


def dice_had(game: Game, evaluation: Evaluation) -> list[Derived]:
    """The derived dice that the character has."""
    return [derived for derived in game.derived_dice.values() if evaluation.holds(derived.when)]


def dice_of(game: Game, evaluation: Evaluation, key: str, score: int) -> Expression | None:
    """The dice that a key stands for, filled. None if it is a plain number."""
    if key in game.derived_dice:
        return derived_dice(game, evaluation, game.derived_dice[key])
    labels = game.dice_labels(key)
    if not labels:
        return None
    # An untrained stat, or one that a GM has adjusted, may have no die of its own.
    return labels[min(labels, key=lambda labelled: abs(labelled - score))]


def derived_dice(game: Game, evaluation: Evaluation, derived: Derived) -> Expression:
    """Refuses if the character's numbers make dice that cannot be rolled, such as a d0."""
    if not evaluation.holds(derived.when):
        return Number(0)
    # They follow upgrades as any derived stat does.
    scope = evaluation.scope_of(numbers.Number(derived.id, derived.name, numbers.Role.DERIVED))

    def look_up(text: str) -> Expression:
        value = game.plan.formula(text).result(scope)
        return dice_of(game, evaluation, text, value) or number(value, game.names.get(text, ""))

    return fill(read_dice(derived.dice, formulas=True), look_up)
