"""The overview, and the topic of each step."""

from collections.abc import Iterator

from core_rules.game.definition import Game
from core_rules.rulebook.topics.options import option_lines
from core_rules.steps.step import Step
from core_rules.steps.terms_in_words import requirement_lines
from core_rules.text.wording import amount_of, listed


def overview_lines(game: Game) -> Iterator[str]:
    """What the game is, its steps, and what binds every character."""
    yield game.description
    steps = [step for step in game.steps if step.allowed]
    yield f"A character is built in this order: {listed([step.name for step in steps], most=len(steps))}."
    if optional := [step.name for step in steps if step.optional]:
        yield f"A player can skip {listed(optional)}."
    yield f"Characters start with {amount_of(game.starting_xp, game.xp_name)}."
    yield from requirement_lines(game.requires, game.plan)


def step_lines(game: Game, step: Step) -> Iterator[str]:
    """When a step applies, and what it asks for."""
    if not step.allowed:
        yield "It is switched off at this table."
        return
    yield step.description
    if step.optional:
        yield "It is optional."
    if step.when:
        yield f"It applies only with: {game.plan.in_words(step.when)}."
    yield from requirement_lines(step.requires, game.plan)
    yield from step.rules_in_words(game.plan)
    for choice in game.choice_steps:
        if choice is step:
            for option in choice.options:
                yield f"{option.name}: {' '.join(option_lines(game, choice, option))}"
