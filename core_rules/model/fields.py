"""The building blocks of the game-file and character-file models."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    model_validator,
)

from core_rules import limits
from core_rules.text.cleaning import fold, one_line, snake_case
from core_rules.text.names import near_misses, suggestion


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("needs a whole number, not true or false")
    return value


def _as_line(value: object) -> object:
    return one_line(str(value)) if type(value) in (str, int) else value


def _as_id(value: object) -> object:
    return snake_case(str(value)) if type(value) in (str, int) else value


WHOLE = BeforeValidator(_not_a_flag)
LINE = BeforeValidator(_as_line)

Score = Annotated[int, Field(ge=-limits.SCORE, le=limits.SCORE), WHOLE]
Points = Annotated[int, Field(ge=-limits.POINTS, le=limits.POINTS), WHOLE]
Count = Annotated[int, Field(ge=0, le=limits.POINTS), WHOLE]
Xp = Annotated[int, Field(ge=0, le=limits.FORMULA_RESULT), WHOLE]
Name = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME), LINE]
Id = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME + 6), BeforeValidator(_as_id)]
Blurb = Annotated[str, StringConstraints(max_length=100), LINE]
Description = Annotated[str, StringConstraints(max_length=limits.DESCRIPTION), LINE]
Prose = Annotated[str, StringConstraints(max_length=1000), LINE]
FormulaText = Annotated[str, StringConstraints(min_length=1, max_length=limits.FORMULA_LENGTH), LINE]
ScoreText = Annotated[
    str,
    StringConstraints(pattern=r"^[+-]?[0-9]{1,9}(\.0| ?/ ?[0-9]{1,9})?$"),
    BeforeValidator(
        lambda value: str(value) if isinstance(value, float) else _as_line(value),
        json_schema_input_type=int | str,
    ),
]

# Unknown keys met while reading a file: the id() of the table, the key, and what to do about it.
Strays = list[tuple[int, str, str]]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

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
            if near := near_misses(key, unused, cutoff=70):
                mended[near[0]] = data[key]
            hint = f"Did you mean {near[0]}?" if near else suggestion(key, cls.model_fields)
            strays.append((id(data), key, hint))
        return mended


class Named(Model):
    name: Name
    """The name that players see."""
    id: Id = ""
    """How formulas and files refer to it. Defaults to the name in snake_case."""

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
    short: Annotated[str, StringConstraints(max_length=14), LINE] = ""
    """A shorter name for narrow tables."""

    @property
    def spellings(self) -> list[str]:
        return [self.name, self.id, *([self.short] if self.short else [])]


StatOrName = Annotated[
    Stat,
    BeforeValidator(
        lambda value: {"name": value} if isinstance(value, str) else value, json_schema_input_type=Stat | str
    ),
]
