"""Checking a character file away from any server."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core_rules.errors import Unreadable
from core_rules.files.character_file import CharacterFile, read_character
from core_rules.files.game_file import bundled_games
from core_rules.files.inspection import Inspection, game_of, inspect
from core_rules.game.definition import Game
from core_rules.model.build import Verdict
from core_rules.rulebook.house_rules import differences
from core_rules.text.names import suggestion
from core_rules.text.wording import listed, quoted


@dataclass(frozen=True)
class Report:
    """What `charsmith check --json` prints. A scaled score or a Group is a string such as "6/3"."""

    legal: bool
    problems: list[str]
    warnings: list[str]
    scores: dict[str, int | str]
    derived: dict[str, int | str]
    xp: int


def check_character(data: bytes, games: Sequence[Game] = ()) -> Report:
    """Judge a character file by one of `games`, else by the game that it carries, else by a bundled one."""
    return report(inspect_offline(read_character(data), games))


def inspect_offline(file: CharacterFile, games: Sequence[Game] = ()) -> Inspection:
    given = {game.id: game for game in games}
    standard = game_of(file, bundled_games())
    game = game_of(file, given) or file.game or standard
    if game is None:
        known = suggestion(file.ruleset, [*given, *bundled_games()])
        raise Unreadable(f"ruleset: there is no game called {quoted(file.ruleset)}. {known}")
    result = inspect(file, game)
    carried = filter(None, (file.game, file.latest_game)) if game is file.game else ()
    changes = list(
        dict.fromkeys(line for each in carried if standard for line in differences(standard, each))
    )
    if standard and changes:
        warning = f"Judged by the rules in the file, which differ from {standard.name}'s: {listed(changes)}."
        return replace(result, verdict=result.verdict + Verdict(warnings=(warning,)))
    return result


def report(inspection: Inspection) -> Report:
    verdict, sheet = inspection.verdict, inspection.sheet
    scores: dict[str, int | str] = {}
    derived: dict[str, int | str] = {}
    for section in sheet.sections if sheet else []:
        for row in section.rows:
            (derived if section.computed else scores)[row.stat.id] = (
                row.value if row.scale is None else row.text
            )
    xp = sheet.progress.xp if sheet else 0
    return Report(verdict.legal, list(verdict.problems), list(verdict.warnings), scores, derived, xp)
