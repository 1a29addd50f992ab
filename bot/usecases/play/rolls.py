"""Making a game's check from the sheet: /roll."""

from dataclasses import dataclass

from bot.records import Character
from bot.request import Request, reads
from bot.usecases import access
from core_rules.checks.check import PoolCheck, Roll, SumCheck
from core_rules.errors import Refusal
from core_rules.text.names import pick


@dataclass(frozen=True)
class Rolled:
    character: Character
    stat: str
    check: PoolCheck | SumCheck
    roll: Roll
    skill: int | None
    difficulty: int | None


@reads
def roll(
    request: Request, typed: str | None, typed_stat: str, skill: int | None, difficulty: int | None
) -> Rolled:
    """Roll one of a character's stats."""
    character = access.find(request, access.APPROVED if request.is_gm else access.PLAY, typed)
    sheet = request.sheet(character)
    if sheet.check is None or not sheet.rollable:
        raise Refusal(f"{sheet.made_under.name} has no dice rule, so there is no check to roll.")
    labels = sheet.made_under.labels
    key = pick(typed_stat, {key: [labels[key], key] for key in sheet.rollable}, "stat to roll")
    result = sheet.check.roll(sheet.values[key], skill, difficulty, request.rng)
    return Rolled(character, labels[key], sheet.check, result, skill, difficulty)


@reads
def rollable(request: Request, typed: str | None) -> list[tuple[str, str]]:
    """For autocomplete: the name and key of each stat that a character can roll."""
    try:
        sheet = request.sheet(access.find(request, access.MANAGE_FINISHED, typed))
    except Refusal:  # Discord asks for the stat before the character
        return [(name, name) for name in _rollable_in_any_game(request)]
    return [(sheet.made_under.labels[key], key) for key in sheet.rollable]


def _rollable_in_any_game(request: Request) -> list[str]:
    names = []
    for game in request.games.offered_sample():
        if game.check:
            names += [game.labels[key] for key in game.expand(game.check.stats)]
    return list(dict.fromkeys(names))
