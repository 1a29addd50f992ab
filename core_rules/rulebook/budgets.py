"""Budgets that no scores can spend, and ready-made scores that do not fit."""

from collections.abc import Iterator

from core_rules import limits
from core_rules.character.build import Build
from core_rules.creation.judging import Assessment
from core_rules.engine.exact_totals import MOST_ABOVE_THE_LEAST, ExactTotals
from core_rules.engine.fixed_costs import array_problem, fixed_costs, fixed_sizes
from core_rules.engine.game import Game
from core_rules.engine.premade import read_scores, steps_filled_by, with_premade
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.rulebook.mistakes import Mistake
from core_rules.schema.steps import Option
from core_rules.text.names import suggestion
from core_rules.text.phrases import quoted
from core_rules.wording.problems import worded

_KEYS_OF_A_PLAIN_STEP = {
    *("kind", "name", "id", "description", "budget", "unit", "must_spend_all", "stats", "arrays"),
    *("min", "max", "start", "floor", "ceiling", "cost", "costs"),
}


def unspendable_budgets(game: Game) -> Iterator[Mistake]:
    for step in game.stat_steps:
        for pool in step.budget_pools:
            costs = [set(each.values()) for each in fixed_costs(step, game.plan, pool.id).values()]
            for place, budget in fixed_sizes(game.plan, pool.id).items() if costs else ():
                if reason := _unspendable(budget, costs, pool.must_spend_all):
                    yield Mistake(place, f"a budget of {budget:,} cannot be spent on {pool.name}: {reason}")


def _unspendable(budget: int, costs: list[set[int]], must_spend_all: bool) -> str | None:
    """`costs` has what each stat can cost."""
    least, most = sum(map(min, costs)), sum(map(max, costs))
    if budget < least:
        return f"at their lowest they already cost {least:,}. Make it at least that."
    if not must_spend_all:
        return None
    if budget > most:
        return f"at their highest they cost only {most:,}. Make it at most that."
    if budget - least > MOST_ABOVE_THE_LEAST:
        return None
    best = ExactTotals(costs, budget).best
    return None if best == budget else f"no scores cost exactly that. Try {best:,}."


def unfit_shortcuts(game: Game, *, in_plain_steps: bool) -> Iterator[Mistake]:
    """The quick sets and pre-made scores that are not legal, which the wizard does not offer.

    A file is refused for those of plain steps. Files in use have others, so those are cautions.
    """
    for step in game.stat_steps:
        for number, array in enumerate(step.suggested_arrays, 1):
            is_plain = _is_plain(step) or len(array.scores) != len(step.all_stats)
            if is_plain == in_plain_steps and (problem := array_problem(step, game.plan, array)):
                text = f"{quoted(array.text)} does not add up. {worded(problem)} Change its numbers."
                yield Mistake(f"{step.place}.quick_sets.#{number}", text)
    with_scores = [(step, option) for step in game.choice_steps for option in step.options if option.scores]
    # The wizard offers only those that fit, so in a huge game it is safe to leave some unchecked.
    for choice, option in with_scores[: 5 * limits.SEARCH_WORK // game.work]:
        if reason := _premade_problem(game, choice, option, in_plain_steps):
            yield Mistake(f"{choice.place}.options.{option.id}.scores", f"{reason} Change the scores.")


def _is_plain(step: Step) -> bool:
    """Whether it is scaled, or a point buy whose stats all have one budget, range and price in numbers."""
    if not isinstance(step, StatStep):
        return True
    said = step.definition.model_dump(exclude_defaults=True)
    return (
        step.kind == "point_buy"
        and {"stats", "min", "max"} <= said.keys() <= _KEYS_OF_A_PLAIN_STEP
        and all(stat.keys() <= {"name", "id", "short", "description"} for stat in said["stats"])
        and not any(isinstance(said.get(key), str) for key in ("budget", "min", "max", "ceiling", "cost"))
        and 1 <= said.get("cost", 1) <= 100
        and not step.arrays
    )


def _premade_problem(game: Game, choice: ChoiceStep, option: Option, in_plain_steps: bool) -> str | None:
    given, misshapen = read_scores(game, option.scores)
    if misshapen:
        return worded(misshapen[0])
    for key in given:
        if key not in game.step_of:
            return f"There is no stat {quoted(key)}. {suggestion(key, game.step_of)}"
    build, filled = with_premade(game, option, Build({choice.id: option.id})), steps_filled_by(game, option)
    judged = [step for step in filled if _is_plain(step) == in_plain_steps]
    if not judged:
        return None
    if choice.definition.when:
        # It may come at a later level. The steps that it fills are judged as if they had opened with it.
        assessment = Assessment(game, build, opened_early=(choice.id, *(step.id for step in filled)))
    else:
        assessment = Assessment(game, build)
    for step in judged:
        if choice.definition.when and isinstance(step.definition.budget, str):
            continue  # its budget may follow the level, so only the wizard can judge it
        # Only a step that stands alone can be judged without the character's other answers.
        stands_alone = isinstance(step, ScaledStep) or fixed_costs(step, game.plan, step.budget_id)
        if (
            stands_alone
            and not step.definition.requires
            and (problems := assessment.verdict_of(step).problems)
        ):
            return problems[0]
    return None
