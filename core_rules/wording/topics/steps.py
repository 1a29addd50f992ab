"""The overview, and the topic of each step."""

from collections.abc import Iterator
from itertools import groupby

from core_rules.engine.fixed_costs import array_problem
from core_rules.engine.game import Game
from core_rules.engine.plan import Plan
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.engine.steps.text import TextStep
from core_rules.schema.steps import TextField
from core_rules.text.phrases import SLASH, amount_of, counted, first_sentence, listed, sentence
from core_rules.wording.numbers import condition_in_words, points_of
from core_rules.wording.rolled import roll_lines
from core_rules.wording.scaffolding import (
    is_described,
    is_scaffolding,
)
from core_rules.wording.terms import budget_line, requirement_lines, stat_step_lines
from core_rules.wording.topics.options import option_lines

_MOST_STEPS_NAMED = 15


def main_steps(game: Game) -> list[Step]:
    """The steps that are in use or, in a game with many, those that every character has."""
    steps = [step for step in game.steps if step.definition.allowed]
    if len(steps) <= _MOST_STEPS_NAMED:
        return steps
    shown = [step for step in steps if not is_scaffolding(game, step.id)]
    return [step for step in shown if (step.definition.when or step.id) in game.steps_by_id]


def overview_lines(game: Game) -> Iterator[str]:
    """What the game is, its steps, and what binds every character."""
    yield game.description
    steps = main_steps(game)
    yield f"A character is built in this order: {listed([step.name for step in steps], most=len(steps))}."
    if len(steps) < sum(step.definition.allowed for step in game.steps):
        yield "Some characters have more to choose, such as at later levels."
        yield f"{SLASH}rules finds anything by its name, or by words from its text."
    if optional := [step.name for step in steps if step.optional]:
        yield f"A player can skip {listed(optional)}."
    level = f" at level {game.definition.starting_level}," if game.xp_of_starting_level else ""
    yield f"Characters start{level} with {amount_of(game.starting_xp, game.xp_name)}."
    if game.definition.players_mark_xp:
        yield f"Players mark their own {game.xp_name}, with {SLASH}xp mark."
    yield from requirement_lines(game.definition.requires, game.plan)


def step_lines(game: Game, step: Step) -> Iterator[str]:
    """When a step applies, and what it asks for."""
    if not step.definition.allowed:
        yield "It is switched off at this table."
        return
    yield step.description
    if step.optional:
        yield "It is optional."
    if step.definition.when and not is_described(game, step.description):
        yield f"It applies only with: {condition_in_words(step.definition.when, game.plan)}."
    yield from requirement_lines(step.definition.requires, game.plan)
    yield from roll_lines(step)
    is_of_picks = step.kind == "list" or is_scaffolding(game, step.id)
    if isinstance(step, StatStep) and is_of_picks and is_described(game, step.description):
        yield from _entry_lines(step)
    elif isinstance(step, StatStep):
        yield from stat_step_lines(step, game.plan)
    elif isinstance(step, ScaledStep):
        yield from _scaled_lines(step, game.plan)
    elif isinstance(step, TextStep):
        yield from (_text_line(field, game.plan) for field in step.fields)
    elif isinstance(step, ChoiceStep):
        for option in step.options:
            lines = option_lines(game, step, option)
            yield f"{option.name}: {lines[0] if is_described(game, option.description) else ' '.join(lines)}"


def _entry_lines(step: StatStep) -> Iterator[str]:
    """Each entry in a sentence, under the name of its group."""
    for group, members in groupby(step.all_stats, lambda stat: step.group_of(stat.id)):
        yield f"{group}:" if group else ""
        for stat in members:
            yield f"{stat.name}: {first_sentence(stat.description)}" if stat.description else stat.name
    if step.own:
        yield f"{step.own.name}: you can write in your own."


def side_topics(game: Game, step: Step) -> dict[str, list[str]]:
    """Further topics that a step has lines for, by name."""
    if isinstance(step, ScaledStep):
        return {"Scales": list(_scale_lines(step)), "Groups": list(_group_lines(step))}
    if not isinstance(step, StatStep):
        return {}
    lines = []
    for array in step.suggested_arrays:
        if not array_problem(step, game.plan, array):
            note = f" ({array.note})" if array.note else ""
            lines.append(f"{step.name}: {array.text}{note}")
    return {"Quick sets": lines} if lines else {}


def _scaled_lines(step: ScaledStep, plan: Plan) -> Iterator[str]:
    yield f"Each starts at {step.start_aptitude}/{step.start_scale}. {budget_line(step, plan)}"
    yield f"{points_of(step.budget_pools[0], 1)} raises an Aptitude by 1."
    steps_down = counted(step.definition.scale_downs, "step")
    yield f"Each may be scaled down {steps_down}, for what it costs to climb."
    yield (
        "Points must be spent while they can be. When every Aptitude is at its Scale's maximum and no "
        f"Scale-up is affordable, each spare point becomes {step.definition.spare_xp} XP."
    )


def _scale_lines(step: ScaledStep) -> Iterator[str]:
    for number, band in enumerate(step.scales, 1):
        line = f"Scale {number}: Aptitude {band.min} to {band.max}"
        if number > 1:
            line += f"; {points_of(step.budget_pools[0], band.cost)} from Scale {number - 1}"
        yield line


def _group_lines(step: ScaledStep) -> Iterator[str]:
    yield "A Group is never bought: it is the average of its stats, rounded down."
    for group in step.groups:
        yield f"{group.name}: {listed([stat.name for stat in group.stats])}"


def _text_line(field: TextField, plan: Plan) -> str:
    facts = [sentence(field.description)] if field.description else []
    if not field.at_creation:
        facts.append("It is written in play.")
    elif field.required:
        facts.append("It must be written.")
    else:
        facts.append("It can be left empty.")
    if not field.editable:
        facts.append("It cannot be rewritten in play.")
    if field.when:
        facts.append(f"Only with: {condition_in_words(field.when, plan)}.")
    return f"{field.name}: {' '.join(facts)}"
