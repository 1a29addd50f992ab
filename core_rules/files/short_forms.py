"""A game as a file may write it, with the short forms `[check]`, `sides`, `[[trackers]]` and `quick_sets`."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from core_rules import limits
from core_rules.dice.expression import MOST_EXPLOSIONS
from core_rules.engine.game import Game
from core_rules.formulas.parsing import is_reserved
from core_rules.rulebook.audit import audit_new, shared_ids
from core_rules.rulebook.check_audit import unrollable_pools
from core_rules.rulebook.mistakes import Mistake, unknown
from core_rules.schema.arrays import Array
from core_rules.schema.checks import (
    DICE_OF_THE_STAT,
    FAILURE,
    SUCCESS,
    Check,
    Degree,
    Outcome,
    Small,
    Typed,
    Typical,
)
from core_rules.schema.counters import FULL, Counter
from core_rules.schema.fields import WHOLE, WORD, Blurb, DiceText, FormulaText, Id, Model, Score
from core_rules.schema.game import FORMAT, GameDefinition
from core_rules.schema.scaled import ScaledDefinition
from core_rules.schema.stats import StatsDefinition
from core_rules.schema.steps import ChoiceDefinition, TextDefinition
from core_rules.text.cleaning import fold

_PLAIN_DICE = re.compile(r"([0-9]{0,3}) ?d ?([0-9]{1,3}|f)")


def _number_or_word(value: object) -> str:
    return "word" if isinstance(value, str) and not value.strip().isdecimal() else "number"


_Sides = Annotated[
    Annotated[Small, Tag("number")] | Annotated[Literal["fate", "label"], WORD, Tag("word")],
    Discriminator(_number_or_word),
]
_CountOrDice = Annotated[
    Annotated[Score, Tag("number")] | Annotated[DiceText, Tag("word")], Discriminator(_number_or_word)
]


class CheckInFile(Check):
    """One way to roll, for some of a game's stats."""

    dice: Annotated[_CountOrDice | None, DICE_OF_THE_STAT] = None  # type: ignore[assignment]
    """Such as "2d6", "(score + linked)d10!" or "max(score!, d6!)". Beside `sides`, only how many."""
    sides: _Sides | None = None
    """Faces on a die, "fate", or the die that the score's "label" names. `dice` can say all of these."""
    explodes: bool = False
    """Beside `sides`, the same as ! after the dice."""

    @classmethod
    def _with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        # Plain dice take the same way as `sides`, so that every spelling of them is the same game.
        plain = _PLAIN_DICE.fullmatch(fold(str(data.get("dice"))))
        if plain and "sides" not in data and (plain[2] == "f" or 1 <= int(plain[2]) <= limits.DICE):
            count, sides = plain.groups()
            data = data | {"dice": int(count or 1), "sides": "fate" if sides == "f" else int(sides)}
        return super()._with_defaults(data)

    @model_validator(mode="after")
    def _says_its_dice(self) -> Self:
        if self.sides is None and not isinstance(self.dice, str):
            raise ValueError('needs dice with their sides, as in dice = "2d6" or dice = "(score)d10"')
        if self.sides is None and self.explodes:
            raise ValueError('remove explodes, and write ! after the dice that do, as in "d20! + 2d6!"')
        if self.sides is not None and len(str(self.dice)) > limits.FORMULA_LENGTH:
            raise ValueError(f"its number of dice can have at most {limits.FORMULA_LENGTH} characters")
        return self

    def in_full(self) -> Check:
        keys = {key: getattr(self, key) for key in Check.model_fields}
        if self.sides is None:
            return Check.model_construct(**keys)
        count = self.dice
        if count is None:
            count = 1 if self.kind == "sum" else "score"
        if isinstance(count, str) and self.kind == "sum":
            count = f"min(max({count}, 1), {limits.DICE_ADDED})"
            if self.modifier is None and self.at_or_under is None and self.sides != "label":
                keys["modifier"] = "score"
        keys["dice"] = self._notation(count)
        return Check.model_construct(**keys)

    def _notation(self, count: int | str) -> str:
        how_many = f"({count})" if isinstance(count, str) else str(count)
        explodes = "!" if self.explodes else ""
        if self.sides == "label":
            return f"score{explodes}" if count == 1 else f"{how_many} score{explodes}"
        if (count, self.sides, self.explodes) == (1, 1, True):  # it explodes as often as any die can
            return f"{MOST_EXPLOSIONS + 1}d1"
        return f"{how_many}d{'F' if self.sides == 'fate' else self.sides}{explodes}"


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
        return CheckInFile(name=name, id="check", stats=self.stats, sides=self.sides, **keys).in_full()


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
    checks: Annotated[tuple[CheckInFile, ...], Field(max_length=limits.CHECKS)] = ()
    check: Annotated[PoolCheck | SumCheck, Field(discriminator="kind")] | None = None
    trackers: Annotated[tuple[Tracker, ...], Field(max_length=limits.TRACKERS)] = ()

    def in_full(self) -> Game:
        keys = {key: getattr(self, key) for key in GameDefinition.model_fields}
        keys["steps"] = tuple(
            step.in_full() if isinstance(step, StatsInFile) else step for step in self.steps
        )
        keys["checks"] = tuple(check.in_full() for check in self.checks)
        if self.check:
            of_steps = [step.name for step in self.steps if (step.id,) == self.check.stats]
            check = self.check.in_full(of_steps[0] if of_steps else "Stats")
            keys["checks"] = (check.model_copy(update={"id": self._check_id}), *keys["checks"])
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
