"""The fixed spreads of scores that a step demands or suggests, and how a file may write them."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from core_rules import limits
from core_rules.schema.fields import Blurb, FormulaText, Model, Score, short_for
from core_rules.schema.keys import WORDING, Key, Reads
from core_rules.text.cleaning import fold


class Array(Model):
    # Other numbers make another array, so a change within one is only a change of order.
    scores: Annotated[tuple[Score, ...], Field(min_length=1, max_length=limits.STATS), WORDING]
    """The player says which stat gets which. The stats that get none stay where they start."""
    when: Annotated[FormulaText | None, Key(formula=Reads.GAME)] = None
    suggested: Annotated[bool, Key("{owner}: an array is only suggested")] = False
    """It is a quick way to spend the step's points, and binds nobody."""
    note: Blurb = ""

    @property
    def text(self) -> str:
        return " ".join(map(str, sorted(self.scores, reverse=True)))

    @property
    def identity(self) -> str:
        return f"{self.text} with {self.when}" if self.when else self.text

    @property
    def binds_every_character(self) -> bool:
        return not self.suggested


def _as_several(value: object) -> object:
    """One array needs no second pair of brackets."""
    if isinstance(value, list) and value and not isinstance(value[0], (list, dict, Array)):
        return [value]
    return value


_ArrayOrScores = Annotated[Array, short_for("scores", Array, list[int | str])]
Arrays = Annotated[
    tuple[_ArrayOrScores, ...],
    Field(max_length=limits.ARRAYS),
    BeforeValidator(_as_several, json_schema_input_type=list[_ArrayOrScores] | list[int | str]),
]


def with_labels_read(step: dict[str, Any]) -> dict[str, Any]:
    """A step's table from a file, with the score in place of each label in its arrays."""
    labels = step.get("labels")
    if not isinstance(labels, dict) or "arrays" not in step:
        return step
    scores = {fold(str(label)): score for score, label in labels.items()}

    def read(value: object) -> object:
        if isinstance(value, list):
            return [read(each) for each in value]
        if isinstance(value, dict) and "scores" in value:
            value["scores"] = read(value["scores"])
        return scores.get(fold(value), value) if isinstance(value, str) else value

    return step | {"arrays": read(step["arrays"])}
