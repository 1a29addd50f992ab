"""Rolling for a step, once: asked a second time, the same dice come back."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from core_rules.character.build import Build
from core_rules.character.rolls import LastRoll, Rolled, StepRoll, roll_key
from core_rules.dice.expression import Expression
from core_rules.dice.filling import fill
from core_rules.dice.printing import notation
from core_rules.dice.reading import read_dice
from core_rules.dice.rolling import Die, Result, roll
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step


class Roller:
    """The dice of one character. Whoever stores the character stores `last` with it."""

    def __init__(self, game: Game, rng: Random, last: Mapping[str, LastRoll]) -> None:
        self.game, self.rng, self.last = game, rng, dict(last)
        self.fresh: list[str] = []
        """The id of each step that new dice were thrown for."""

    def rolled(self, step: Step, evaluation: Evaluation, *, again: bool = False) -> Build:
        """The build with the step's roll in place of its answers. Numbers to place are left unplaced."""
        build, key = step.cleared(evaluation.build), roll_key(self.game.id, step.id)
        if build.npc:  # a GM rolls as often as they like, and may change the result
            return _answered(step, build, _results(step, evaluation, {}, self._seed()))
        last = self.last.get(key)
        if last is None or again:
            last = LastRoll(StepRoll({}, last.roll.attempt + 1 if last else 1))
        seed = self._seed() if last.seed is None else last.seed
        made = replace(last.roll, results=_results(step, evaluation, last.roll.results, seed))
        if made != last.roll:
            self.last[key] = LastRoll(made, seed)
            if last.seed is None:  # a roll from a file has none either, so other dice for it are new dice
                self.fresh.append(step.id)
        build = replace(build, rolls={**build.rolls, step.id: made})
        return build if step.places_its_roll else _answered(step, build, made.results)

    def _seed(self) -> int:
        return self.rng.getrandbits(52)


def _results(
    step: Step, evaluation: Evaluation, before: Mapping[str, Rolled], seed: int
) -> dict[str, Rolled]:
    """Whatever was rolled before stands, as long as the rules still ask for it."""
    if isinstance(step, ChoiceStep):
        if len(before) == 1 and before.keys() <= step.table.keys():
            return dict(before)
        thrown = _thrown(fill(read_dice(f"d{step.table_size}")), Random(seed))
        return {option_id: thrown for option_id, faces in step.table.items() if thrown.total in faces}
    assert isinstance(step, StatStep)
    results = {}
    for key, dice in step.dice(evaluation).items():
        stands = key in before and before[key].dice == notation(dice)
        results[key] = before[key] if stands else _thrown(dice, Random(f"{seed}/{key}"))
    return results


def _answered(step: Step, build: Build, results: Mapping[str, Rolled]) -> Build:
    if isinstance(step, ChoiceStep):
        return build.with_choice(step.id, next(iter(results)))
    return build.with_scores({key: each.total for key, each in results.items()})


def _thrown(dice: Expression, rng: Random) -> Rolled:
    result = roll(dice, rng)
    faces: list[int] = []
    dropped: list[int] = []
    for die in _dice_of(result):
        (faces if die.kept else dropped).extend(throw.face for throw in die.throws)
    return Rolled(notation(dice), result.total, tuple(faces), tuple(dropped))


def _dice_of(result: Result) -> Iterator[Die]:
    yield from result.dice
    for part in result.parts:
        for die in _dice_of(part):
            yield die if part.kept else die._replace(kept=False)


def last_rolls_of(game_id: str, build: Build) -> dict[str, LastRoll]:
    """For a character that comes with its rolls, as from a file."""
    return {roll_key(game_id, step_id): LastRoll(each) for step_id, each in build.rolls.items()}
