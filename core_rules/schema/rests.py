"""Rests, and how a counter or a condition says what each does to it."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from core_rules import limits
from core_rules.schema.fields import Amount, Description, Id, Named
from core_rules.schema.keys import Key, Reads
from core_rules.text.cleaning import fold

ALL = "all"


def _as_table(value: object) -> object:
    """Lets a file write "night", or ["nap", "night"], for { nap = "all", night = "all" }."""
    names = [value] if isinstance(value, str) else value
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return dict.fromkeys(names, ALL)
    if isinstance(value, dict):
        return {rest: ALL if fold(str(amount)) == ALL else amount for rest, amount in value.items()}
    return value


OnRest = Annotated[
    dict[Id, Amount],
    Field(max_length=limits.RESTS),
    BeforeValidator(_as_table, json_schema_input_type=dict[str, int | str] | list[str] | str),
    Key("{owner}: after {item}", formula=Reads.GAME, in_play=True, dice=True, words=(ALL,)),
]
"""By the id of a rest: "all", or how much, as a number, a formula or dice."""


class Rest(Named):
    """A pause in which counters recover and conditions end, such as a night's sleep or the end of a scene."""

    description: Description = ""
    while_down: Annotated[bool, Key("{owner} can be taken while down")] = True
    """If false, a character who is down cannot take it."""
