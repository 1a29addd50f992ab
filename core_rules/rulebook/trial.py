"""Trying a game out, so that its author sees a character or hears what stands in the way of one."""

from dataclasses import dataclass
from random import Random

from core_rules import limits
from core_rules.character.build import Build
from core_rules.creation.judging import judge
from core_rules.creation.random_builds import random_build
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.rulebook.cautions import cautions

_MOST_REASONS = 3


@dataclass(frozen=True)
class Trial:
    sample: Sheet | None
    """A legal character, if one was found."""
    cautions: list[str]


def try_out(game: Game, rng: Random) -> Trial:
    """A sample character of a game that has no mistakes, and all that its author should look at again."""
    found = [str(caution) for caution in cautions(game)]
    try:
        return Trial(Sheet.of_new(game, random_build(game, rng)), found)
    except Refusal:
        build = _step_by_step(game, rng)
    verdict = judge(game, build)
    if verdict.legal:
        return Trial(Sheet.of_new(game, build), found)
    reasons = " ".join(verdict.problems[:_MOST_REASONS])
    text = f"No legal character was found at random, so check that one can be made. {reasons}"
    return Trial(None, [text, *found])


def _step_by_step(game: Game, rng: Random) -> Build:
    """A very large game uses up one search before its last step, so each step gets a search of its own."""
    build = Build()
    for step in game.steps[: 3 * limits.SEARCH_WORK // game.work]:
        try:
            build = random_build(game, rng, build, [step])
        except Refusal:
            break
    return build
