"""What is wrong in a game's suggestions.

A name that the game lacks is only a caution, so that an add-on can remove what a suggestion names.
"""

from collections.abc import Iterator

from core_rules.engine.game import Game
from core_rules.engine.numbers import Role
from core_rules.engine.preferences import read_wanted
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.uses import Use
from core_rules.errors import Refusal
from core_rules.formulas.formula import parse
from core_rules.rulebook.formula_audit import FormulaAudit
from core_rules.rulebook.mistakes import Mistake, repeated, unknown
from core_rules.schema.keys import Key, Reads
from core_rules.schema.suggestions import Suggestion
from core_rules.text.phrases import quoted


def suggestion_mistakes(game: Game) -> Iterator[Mistake]:
    suggestions = game.definition.suggestions
    yield from repeated("suggestions", [suggestion.id for suggestion in suggestions])
    for suggestion in suggestions:
        try:
            parse(suggestion.when or "1")
        except Refusal as refusal:
            yield Mistake(f"suggestions.{suggestion.id}.when", str(refusal))


def suggestion_cautions(game: Game) -> Iterator[Mistake]:
    if not game.definition.suggestions:
        return
    formulas = FormulaAudit(game)
    for suggestion in game.definition.suggestions:
        place = f"suggestions.{suggestion.id}"
        if suggestion.when:
            use = Use(f"{place}.when", suggestion.when, Key(formula=Reads.GAME), None)
            yield from formulas.unknown_names(use, parse(suggestion.when))
        if suggestion.write_in:
            yield from _write_in_cautions(game, f"{place}.write_in", suggestion)
        for written in suggestion.take:
            yield from _take_cautions(game, f"{place}.take", written)


def _write_in_cautions(game: Game, place: str, suggestion: Suggestion) -> Iterator[Mistake]:
    step = game.steps_by_id.get(suggestion.write_in or "")
    if step is None:
        yield from unknown(place, [suggestion.write_in or ""], game.steps_by_id)
    elif not isinstance(step, StatStep) or step.own is None or step.own.links:
        yield Mistake(place, f"{step.name} takes no own entries, or only those with a link. Use take.")


def _take_cautions(game: Game, place: str, written: str) -> Iterator[Mistake]:
    found = read_wanted(written, game.plan)
    if not found:
        options = [number.key for number in game.plan.with_role(Role.OPTION)]
        yield from unknown(place, [written], [*game.step_of, *options])
        return
    step = game.step_of.get(found[0].key)
    if len(found[0].score) > (len(step.keys_of(step.stat_of[found[0].key].id)) if step else 0):
        yield Mistake(place, f"{quoted(written)} has a number too many. Remove the last.")
