"""Trying a game out, so that its author sees a character or hears what stands in the way of one."""

from dataclasses import dataclass
from random import Random

from core_rules.creation.random_builds import CLICK_WORK, NoneFound, PartlyDone, random_build
from core_rules.engine.game import Game
from core_rules.play.sheet import Sheet
from core_rules.rulebook.cautions import cautions

_MOST_REASONS = 3
_TRIES_AT_A_STEP = 10


@dataclass(frozen=True)
class Trial:
    sample: Sheet | None
    """A legal character, if one was found."""
    cautions: list[str]


def try_out(game: Game, rng: Random) -> Trial:
    """A sample character of a game that has no mistakes, and all that its author should look at again."""
    found = [str(caution) for caution in cautions(game)]
    # A trial runs apart from any click, so it can afford to do even the largest game at once.
    work = max(CLICK_WORK, len(game.steps) * _TRIES_AT_A_STEP * game.work)
    try:
        build = random_build(game, rng, work=work)
    except (NoneFound, PartlyDone) as failure:
        reasons = " ".join(failure.problems[:_MOST_REASONS])
        text = f"No legal character was found at random, so check that one can be made. {reasons}"
        return Trial(None, [text, *found])
    return Trial(Sheet.of_new(game, build), found)
