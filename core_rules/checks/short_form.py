"""The `[check]` table: one check in few keys, and the only kind that format 1 has."""

from typing import Annotated, Any, Literal

from pydantic import Field

from core_rules import limits
from core_rules.checks.definition import Check, Small, Typed, Typical
from core_rules.checks.outcomes import FAILURE, SUCCESS, Degree, Outcome
from core_rules.model.fields import WHOLE, FormulaText, Id, Model
from core_rules.model.keys import Key, Reads, format_2


class Fumble(Model):
    """From this skill score up, this many dice on their highest face fail the check."""

    from_skill: Small
    count: Small


class _ShortForm(Model):
    stats: Annotated[tuple[Id, ...], Field(min_length=1, max_length=limits.STATS)]
    """The stats that can be rolled: stat ids, or step ids for all of a step's stats."""
    sides: Small
    typical: Typical | None = None

    def subject_ids(self, key: str) -> tuple[str, ...]:
        return self.stats

    def _as_check(self, name: str, **keys: Any) -> Check:
        return Check(name=name, id="check", stats=self.stats, sides=self.sides, typical=self.typical, **keys)


class PoolCheck(_ShortForm):
    """As many dice as the stat; each at or under the skill score is a success."""

    kind: Literal["pool"]
    max_difficulty: Small = 10
    critical: Small | None = None
    """The Increment of Success from which a pass is a critical."""
    fumble: Fumble | None = None
    doubled_skill: Annotated[bool, Key("Dice succeed at twice the skill", "doubled_skill")] = False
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
        return self._as_check(
            name,
            kind="pool",
            at_or_under=Typed.SKILL,
            max_difficulty=self.max_difficulty,
            outcomes=(*outcomes, SUCCESS, FAILURE),
            degree=Degree(name="Increment of Success", formula="margin + 1"),
        )

    def outcomes_in_words(self) -> list[str]:
        """Plainer than the formulas that `in_full` turns them into."""
        increment = "Increment of Success = successes − Difficulty + 1."
        if self.critical:
            increment += f" {self.critical} or more is a critical."
        lines = ["The check passes when the successes reach the Difficulty.", increment]
        if self.fumble:
            lines.append(
                f"With a skill score of {self.fumble.from_skill} or more, {self.fumble.count} or more "
                f"natural {self.sides}s fail the check whatever the successes."
            )
        return lines


class SumCheck(_ShortForm):
    """A fixed number of dice plus a modifier, against a Difficulty."""

    kind: Literal["sum"]
    dice: Annotated[int, Field(ge=1, le=limits.DICE_ADDED), WHOLE] = 1
    modifier: Annotated[FormulaText, Key(formula=Reads.STAT)] = "score"
    """What the stat adds to the dice. `score` is the stat's score."""
    advantage: Annotated[bool, Key(wording=True, change="Advantage and disadvantage: {new}")] = format_2(
        False
    )
    """A roll may have advantage or disadvantage: the better or worse of two throws."""

    def in_full(self, name: str) -> Check:
        """What `[[checks]]` would say to roll the same way."""
        check = self._as_check(name, kind="sum", dice=self.dice, advantage=self.advantage)
        # Not validated again, since format 1 takes any text as a formula, even a number past a score's range.
        return check.model_copy(update={"modifier": self.modifier})
