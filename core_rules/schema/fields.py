"""The building blocks of the game-file and character-file models."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    StringConstraints,
    Tag,
    ValidationInfo,
    model_validator,
)

from core_rules import limits
from core_rules.schema.keys import WORDING, Key
from core_rules.text.cleaning import fold, one_line, snake_case
from core_rules.text.names import near_misses, suggestion


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("needs a whole number, not true or false")
    return value


def _as_line(value: object) -> object:
    if type(value) in (str, int):
        return one_line(str(value))
    return value


def _as_id(value: object) -> object:
    if type(value) in (str, int):
        return snake_case(str(value))
    return value


def folded_word(value: object) -> object:
    return fold(value).replace("_", " ") if isinstance(value, str) else value


def _as_list(value: object) -> object:
    if isinstance(value, (list, tuple)):
        return value
    return [value]


def _number_or_formula(value: object) -> str:
    if isinstance(value, str) and not re.fullmatch(r"\s*[+-]?[\d_]+(\.\d*)?\s*", value):
        return "formula"
    return "number"


def short_for(key: str, model: Any, written_as: Any = str) -> BeforeValidator:
    """Lets a file give a table's main key alone, as "Might" for { name = "Might" }."""

    def as_table(value: object) -> object:
        if isinstance(value, (str, list)):
            return {key: value}
        return value

    return BeforeValidator(as_table, json_schema_input_type=model | written_as)


def one_or_several(item: Any) -> BeforeValidator:
    """Lets a file leave out the square brackets around a list of one."""
    return BeforeValidator(_as_list, json_schema_input_type=item | list[item])


WHOLE = BeforeValidator(_not_a_flag)
LINE = BeforeValidator(_as_line)
WORD = BeforeValidator(folded_word)
"""For a key that holds one of a few words, in any letter case."""

Score = Annotated[int, Field(ge=-limits.SCORE, le=limits.SCORE), WHOLE]
Points = Annotated[int, Field(ge=-limits.POINTS, le=limits.POINTS), WHOLE]
Count = Annotated[int, Field(ge=0, le=limits.POINTS), WHOLE]
Xp = Annotated[int, Field(ge=0, le=limits.FORMULA_RESULT), WHOLE]
Name = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME), LINE]
Id = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME + 6), BeforeValidator(_as_id)]
Ids = Annotated[tuple[Id, ...], Field(max_length=limits.STATS), one_or_several(Id)]
Tags = Annotated[tuple[Id, ...], Field(max_length=20), one_or_several(Id)]
PoolIds = Annotated[tuple[Id, ...], Field(max_length=limits.PAYERS), one_or_several(Id)]
Blurb = Annotated[str, StringConstraints(max_length=100), LINE, WORDING]
Description = Annotated[str, StringConstraints(max_length=limits.DESCRIPTION), LINE, WORDING]
Prose = Annotated[str, StringConstraints(max_length=1000), LINE, WORDING]
FormulaText = Annotated[str, StringConstraints(min_length=1, max_length=limits.FORMULA_LENGTH), LINE]
DiceText = Annotated[str, StringConstraints(min_length=1, max_length=limits.GAME_DICE_TEXT), LINE]
Large = Annotated[int, Field(ge=-limits.FORMULA_RESULT, le=limits.FORMULA_RESULT), WHOLE]
ScoreOrFormula = Annotated[
    Annotated[Score, Tag("number")] | Annotated[FormulaText, Tag("formula")],
    Discriminator(_number_or_formula),
]
Amount = Annotated[
    Annotated[Large, Tag("number")] | Annotated[FormulaText, Tag("formula")],
    Discriminator(_number_or_formula),
]
"""A whole number, or a formula that gives one."""
SCORE_PATTERN = r"^[+-]?[0-9]{1,9}(\.0| ?/ ?[0-9]{1,9})?$"
ScoreText = Annotated[
    str,
    StringConstraints(pattern=SCORE_PATTERN),
    BeforeValidator(
        lambda value: str(value) if isinstance(value, float) else _as_line(value),
        json_schema_input_type=int | str,
    ),
]

# Unknown keys met while reading a file: the id() of the table, the key, and what to do about it.
Strays = list[tuple[int, str, str]]


# Words that a GM may guess for a key, each with the keys that it could mean, the likeliest first.
_GUESSES = {
    **dict.fromkeys(("items", "options", "entries"), ("entries", "stats", "options", "fields")),
    **dict.fromkeys(("stats", "skills"), ("stats", "options", "fields")),
    **dict.fromkeys(("prerequisite", "prerequisites", "prereq", "needs"), ("requires",)),
    **dict.fromkeys(("bonus", "bonuses", "modifiers"), ("adds",)),
    "grants": ("adds", "gives"),
    **dict.fromkeys(("points", "budget", "cost", "price"), ("budget", "cost", "price", "size")),
    **dict.fromkeys(("choose", "pick", "picks"), ("budget",)),
    **dict.fromkeys(("levels", "ranks", "maximum"), ("max",)),
    **dict.fromkeys(("if", "condition"), ("when",)),
    "minimum": ("min",),
    "attribute": ("linked",),
}


def keys_meant_by(stray: str, keys: Sequence[str]) -> list[str]:
    """The keys that an unknown one may be another word for, or else a misspelling of."""
    return [key for key in _GUESSES.get(stray, ()) if key in keys] or near_misses(stray, keys, cutoff=70)


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    @property
    def identity(self) -> str:
        """What tells this part from its siblings in every version of a game. If blank, its position does."""
        return ""

    @property
    def binds_every_character(self) -> bool:
        """Whether a version that adds this part changes the rules for characters made without it."""
        return False

    def subject_ids(self, key: str) -> tuple[str, ...] | None:
        """What the formulas under a key speak of as `score`. If None, the part around this one knows."""
        return None

    def enforced(self, key: str) -> Any:
        """A key's value as it takes effect, which for a default may follow from another key."""
        return getattr(self, key)

    def offers_setting(self, key: str) -> bool:
        """Whether a house rule on this key would mean anything here."""
        return True

    @model_validator(mode="before")
    @classmethod
    def _prepare(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict):
            return data
        return cls._with_defaults(data if info.context is None else cls._mended(data, info.context))

    @classmethod
    def _with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        return data

    @classmethod
    def _mended(cls, data: dict[str, Any], strays: Strays) -> dict[str, Any]:
        """Note each unknown key and read on as if it were spelled right, to find every error at once."""
        mended = {key: value for key, value in data.items() if key in cls.model_fields}
        room = min(20, limits.MISTAKES_LISTED - len(strays))
        for key in [key for key in data if key not in mended][:room]:
            unused = [name for name in cls.model_fields if name not in mended]
            if near := keys_meant_by(key, unused):
                mended[near[0]] = data[key]
            hint = f"Did you mean {near[0]}?" if near else suggestion(key, cls.model_fields)
            strays.append((id(data), key, hint))
        return mended


class Named(Model):
    name: Annotated[Name, Key(wording=True, change="{owner} has a new name")]
    """The name that players see."""
    id: Id = ""
    """How formulas and files refer to it. Defaults to the name in snake_case."""

    @property
    def identity(self) -> str:
        return self.id

    @classmethod
    def _with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        derived = snake_case(str(data.get("name", "")))[: limits.NAME]
        return {"id": derived} | data if derived else data

    @model_validator(mode="after")
    def _has_id(self) -> Self:
        if not fold(self.name):
            raise ValueError("needs a name that can be seen")
        if not self.id:
            raise ValueError("needs an id, because its name has no letters or digits")
        return self


class Stat(Named):
    description: Blurb = ""
    short: Annotated[str, StringConstraints(max_length=14), LINE, WORDING] = ""
    """A shorter name for narrow tables."""

    @property
    def summary(self) -> str:
        """As much of the description as a list or a sheet has room for. /rules has it whole."""
        if len(self.description) <= limits.DESCRIPTION:
            return self.description
        return self.description[: limits.DESCRIPTION - 1].rstrip() + "…"

    @property
    def spellings(self) -> list[str]:
        return [self.name, self.id, *([self.short] if self.short else [])]
