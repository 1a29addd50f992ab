"""The /rules topic about checks."""

from collections.abc import Iterator

from core_rules.character.build import step_of_own_key
from core_rules.engine.game import Game
from core_rules.schema.checks import Check
from core_rules.text.phrases import SLASH, listed
from core_rules.wording.checks import explain_dice, explain_outcomes
from core_rules.wording.numbers import formula_in_words
from core_rules.wording.scaffolding import (
    can_be_told,
)

_MOST_STATS_NAMED = 12


def check_lines(game: Game) -> list[str]:
    """For each check, what it rolls and how."""
    if not game.checks:
        return ["This game has no dice rule."]
    lines = [line for check in game.checks for line in _explain(game, check)]
    lines.append(
        "A roll can take a bonus. It adds dice to a pool, and raises a total or a target to roll under."
    )
    return lines


def _explain(game: Game, check: Check) -> Iterator[str]:
    names = {derived.id: derived.name for derived in game.derived_dice.values()}

    def in_words(text: str) -> str:
        if text == check.modifier and not can_be_told(game, text):
            return "the modifier that the sheet shows"
        return formula_in_words(text, game.plan, names)

    yield f"{check.name}: {SLASH}roll takes {listed(_rolled_by(game, check), 'or')}."
    for derived in game.derived:
        if derived.id == check.derived:
            yield f"The score is the stat's {derived.name}."
    yield from explain_dice(check, in_words, doubled_skill=bool(game.definition.doubled_skill))
    yield from explain_outcomes(check, in_words)


def _rolled_by(game: Game, check: Check) -> list[str]:
    """The stats by name or, if they are many, by their steps."""
    names = []
    by_step = len(game.expand(check.stats)) > _MOST_STATS_NAMED
    for each in check.stats:
        if by_step and each in game.steps_by_id and each not in game.names:
            names.append(f"any of the {game.steps_by_id[each].name}")
            continue
        for key in game.expand([each]):
            names.append("one of your own" if step_of_own_key(key) else game.names[key])
    return list(dict.fromkeys(names))
