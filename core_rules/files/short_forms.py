"""A game as a file may write it, with the short forms `[check]`, `[[trackers]]` and `quick_sets`."""

from typing import Annotated, Any, Literal

from pydantic import Field

from core_rules import limits
from core_rules.engine.game import Game
from core_rules.formulas.parsing import is_reserved
from core_rules.rulebook.audit import audit_new, shared_ids
from core_rules.rulebook.check_audit import unrollable_pools
from core_rules.rulebook.mistakes import Mistake, unknown
from core_rules.schema.arrays import Array
from core_rules.schema.checks import FAILURE, SUCCESS, Check, Degree, Outcome, Small, Typed, Typical
from core_rules.schema.counters import FULL, Counter
from core_rules.schema.fields import WHOLE, Blurb, FormulaText, Id, Model, Score
from core_rules.schema.game import FORMAT, GameDefinition
from core_rules.schema.scaled import ScaledDefinition
from core_rules.schema.stats import StatsDefinition
from core_rules.schema.steps import ChoiceDefinition, TextDefinition


class Fumble(Model):
    """From this skill score up, this many dice on their highest face fail the check."""

    from_skill: Small
    count: Small


class _ShortForm(Model):
    stats: Annotated[tuple[Id, ...], Field(min_length=1, max_length=limits.STATS)]
    """The stats that can be rolled: stat ids, or step ids for all of a step's stats."""
    sides: Small
    typical: Typical | None = None

    def _as_check(self, name: str, **keys: Any) -> Check:
        keys.setdefault("typical", self.typical)
        return Check(name=name, id="check", stats=self.stats, sides=self.sides, **keys)


class PoolCheck(_ShortForm):
    """As many dice as the stat; each at or under the skill score is a success."""

    kind: Literal["pool"]
    max_difficulty: Small = 10
    critical: Small | None = None
    """The Increment of Success from which a pass is a critical."""
    fumble: Fumble | None = None
    doubled_skill: bool = False
    """Count dice at or under twice the skill score, here and in any such pool of [[checks]]."""

    def in_full(self, name: str) -> Check:
        """What `[[checks]]` would say to roll the same way."""
        outcomes = []
        if self.fumble:
            fumbled = f"target >= {self.fumble.from_skill} and top_faces >= {self.fumble.count}"
            reason = "at this skill the check fails, whatever the successes."
            outcomes.append(Outcome(name=FAILURE.name, when=fumbled, passes=False, description=reason))
        if self.critical:
            critical = f"margin >= {self.critical - 1}"
            outcomes.append(Outcome(name="Critical success", when=critical, passes=True))
        typical = self.typical
        if typical and typical.difficulty > self.max_difficulty:  # which this form has always accepted
            typical = Typical(skill=typical.skill, difficulty=self.max_difficulty)
        return self._as_check(
            name,
            kind="pool",
            typical=typical,
            at_or_under=Typed.SKILL,
            max_difficulty=self.max_difficulty,
            outcomes=(*outcomes, SUCCESS, FAILURE),
            degree=Degree(name="Increment of Success", formula="margin + 1"),
        )


class SumCheck(_ShortForm):
    """A fixed number of dice plus a modifier, against a Difficulty."""

    kind: Literal["sum"]
    dice: Annotated[int, Field(ge=1, le=limits.DICE_ADDED), WHOLE] = 1
    modifier: FormulaText = "score"
    """What the stat adds to the dice. `score` is the stat's score."""
    advantage: bool = False
    """A roll may have advantage or disadvantage: the better or worse of two throws."""

    def in_full(self, name: str) -> Check:
        """What `[[checks]]` would say to roll the same way."""
        is_a_number = self.modifier.lstrip("+-").isdecimal()  # which, unlike a formula, has a score's range
        modifier = (
            f"({self.modifier})" if is_a_number and abs(int(self.modifier)) > limits.SCORE else self.modifier
        )
        return self._as_check(name, kind="sum", dice=self.dice, advantage=self.advantage, modifier=modifier)


class Tracker(Model):
    """A counter of life: it starts full, damage lowers it, and 0 means down."""

    stat: Id
    """The stat or derived stat that is the maximum."""

    def in_full(self, name: str) -> Counter:
        maximum = f"stats.{self.stat}" if is_reserved(self.stat) else self.stat
        keys = {"name": name[: limits.NAME], "id": self.stat, "max": maximum, "start": FULL}
        return Counter.model_validate({**keys, "damage": "lowers", "down": True})


class QuickSet(Model):
    scores: Annotated[tuple[Score, ...], Field(min_length=1, max_length=limits.STATS)]
    """One number for each stat. The player says which stat gets which."""
    note: Blurb = ""


class StatsInFile(StatsDefinition):
    quick_sets: Annotated[tuple[QuickSet, ...], Field(max_length=limits.ARRAYS // 2)] = ()
    """Arrays that are only suggested."""

    def in_full(self) -> StatsDefinition:
        keys = {key: getattr(self, key) for key in StatsDefinition.model_fields}
        keys["arrays"] += tuple(
            Array(scores=each.scores, note=each.note, suggested=True) for each in self.quick_sets
        )
        return StatsDefinition.model_construct(**keys)


_StepInFile = ChoiceDefinition | StatsInFile | ScaledDefinition | TextDefinition


class GameFile(GameDefinition):
    """A game for Charsmith."""

    format: Annotated[int, Field(ge=1, le=FORMAT), WHOLE] = 1
    steps: Annotated[
        tuple[Annotated[_StepInFile, Field(discriminator="kind")], ...],
        Field(min_length=1, max_length=limits.STEPS),
    ]
    check: Annotated[PoolCheck | SumCheck, Field(discriminator="kind")] | None = None
    trackers: Annotated[tuple[Tracker, ...], Field(max_length=limits.COUNTERS)] = ()

    def in_full(self) -> Game:
        keys = {key: getattr(self, key) for key in GameDefinition.model_fields}
        keys["steps"] = tuple(
            step.in_full() if isinstance(step, StatsInFile) else step for step in self.steps
        )
        if self.check:
            of_steps = [step.name for step in self.steps if (step.id,) == self.check.stats]
            check = self.check.in_full(of_steps[0] if of_steps else "Stats")
            keys["checks"] = (check.model_copy(update={"id": self._check_id}), *self.checks)
        if isinstance(self.check, PoolCheck):
            keys["doubled_skill"] = self.check.doubled_skill or bool(self.doubled_skill)
        if self.trackers:
            names = Game(GameDefinition.model_construct(**keys)).names
            trackers = [tracker.in_full(names.get(tracker.stat, tracker.stat)) for tracker in self.trackers]
            keys["counters"] = (*trackers, *self.counters)
        return Game(GameDefinition.model_construct(**keys))

    def mistakes(self, game: Game) -> list[Mistake]:
        """The mistakes in the game that `in_full` gave, each with its place in this file."""
        of_the_check = f"checks.{self._check_id}."
        of_trackers = [f"counters.{tracker.stat}.max" for tracker in self.trackers]
        found = [mistake for mistake in audit_new(game) if mistake.place not in of_trackers]
        found += unknown("trackers", [tracker.stat for tracker in self.trackers], game.names)
        if self.format == FORMAT:  # an older file's characters already use its ids
            found += shared_ids(game)
        if self.check and not found:  # in [[checks]] they are cautions, since released files have them
            found += [each for each in unrollable_pools(game) if each.place.startswith(of_the_check)]
        renamed = [Mistake(place.replace(of_the_check, "check."), text) for place, text in found]
        return list(dict.fromkeys(renamed))

    @property
    def _check_id(self) -> str:
        return "short_check" if any(check.id == "check" for check in self.checks) else "check"
