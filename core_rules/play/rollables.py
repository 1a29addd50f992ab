"""What a character can roll or add to dice, and which of those a name means."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from core_rules.character.build import listed_key, step_of_own_key
from core_rules.engine.dice import dice_had
from core_rules.engine.game import Game
from core_rules.play.sheet import Sheet
from core_rules.schema.checks import Check
from core_rules.text.cleaning import name_key
from core_rules.text.names import handle_of, stats_meant

AS_SHOWN = Check(name="Dice", kind="sum", stats=("dice",), dice="score", advantage=True)
"""Rolls what the sheet shows as dice, where the game has no check for it."""


@dataclass(frozen=True, kw_only=True)
class OnTheSheet:
    key: str
    name: str
    shorts: Sequence[str] = ()
    in_full: str = ""
    """With its step, as in "Strength (Skills)"."""
    has_namesake: bool = False

    @property
    def label(self) -> str:
        """What tells it from all else on the sheet."""
        return self.in_full if self.has_namesake else self.name

    @property
    def spellings(self) -> list[str]:
        return [each for each in (self.name, self.typed_as, *self.shorts) if each]

    @property
    def typed_as(self) -> str:
        """What autocomplete submits for it."""
        return self.label if self.has_namesake or step_of_own_key(self.key) else self.key


@dataclass(frozen=True, kw_only=True)
class Rollable(OnTheSheet):
    check: Check

    @property
    def handle(self) -> str:
        return handle_of(self.key)


_Named = TypeVar("_Named", bound=OnTheSheet)


def numbers_of(sheet: Sheet) -> list[OnTheSheet]:
    """All that can be named among dice."""
    return [*(_number(sheet, key) for key in sheet.names), *_derived_dice(sheet)]


def _number(sheet: Sheet, key: str) -> OnTheSheet:
    name, step = sheet.names[key], sheet.made_under.step_of.get(key)
    short = step.stat_of[key].short if step and key == step.stat_of[key].id else ""
    return OnTheSheet(
        key=key,
        name=name,
        shorts=sheet.made_under.short_names.get(key, (short,)),
        in_full=sheet.name_in_full(key),
        has_namesake=sheet.labels[key] != name,
    )


def _derived_dice(sheet: Sheet) -> list[Rollable]:
    had = dice_had(sheet.made_under, sheet.evaluation)
    names = {name_key(entry.name) for entry in sheet.evaluation.own.values()}
    return [
        Rollable(
            key=each.id,
            name=each.name,
            shorts=(each.short,),
            in_full=f"{each.name} ({AS_SHOWN.name})",
            has_namesake=name_key(each.name) in names,
            check=AS_SHOWN,
        )
        for each in had
    ]


def rollable(sheet: Sheet, key: str) -> Rollable | None:
    """One of a character's numbers, if the table's version of the game has a check for it or it is a die."""
    check = _check_for(sheet, key)
    return Rollable(**vars(_number(sheet, key)), check=check) if check else None


def _check_for(sheet: Sheet, key: str) -> Check | None:
    if key not in sheet.names:
        return None
    check = sheet.current.check_of.get(listed_key(key))
    if key != listed_key(key) and key not in sheet.by_current_rules.own:
        check = None
    if check is None and sheet.values[key] in sheet.made_under.dice_labels(key):
        check = AS_SHOWN
    return check


def rollables(sheet: Sheet) -> list[Rollable]:
    """Everything that a character can roll: what the game has checks for, own entries, and then dice."""
    found = [rollable(sheet, key) for key in _keys_that_may_roll(sheet)]
    return [*filter(None, found), *_derived_dice(sheet)]


def can_roll(sheet: Sheet) -> bool:
    return any(_check_for(sheet, key) for key in _keys_that_may_roll(sheet)) or bool(_derived_dice(sheet))


def _keys_that_may_roll(sheet: Sheet) -> Iterable[str]:
    return dict.fromkeys([*sheet.current.check_of, *sheet.evaluation.own, *sheet.made_under.keys_with_dice])


def rollable_in(game: Game) -> list[Rollable]:
    """What any character of a game might roll."""
    found = [
        Rollable(key=key, name=game.names[key], check=check)
        for key, check in game.check_of.items()
        if key in game.names
    ]
    return found + [
        Rollable(key=key, name=each.name, check=AS_SHOWN) for key, each in game.derived_dice.items()
    ]


def lacking(sheet: Sheet) -> list[Rollable]:
    """What the table's version rolls, and the sheet does not have."""
    had = {*sheet.names, *(each.key for each in _derived_dice(sheet))}
    return [each for each in rollable_in(sheet.current) if each.key not in had]


def meant(typed: str, stats: list[_Named]) -> list[_Named]:
    """Those that the text may stand for. "dex" is Dexterity, and "dex save" is Dexterity Save."""
    if "(" in typed and (found := [each for each in stats if name_key(each.in_full) == name_key(typed)]):
        return found
    spellings = {place: each.spellings for place, each in enumerate(stats)}
    places = stats_meant(typed, spellings)
    start, _, last = name_key(typed).rpartition(" ")
    if not places and start and last in ("check", "roll", "test"):
        places = stats_meant(start, spellings)
    return [stats[place] for place in places]
