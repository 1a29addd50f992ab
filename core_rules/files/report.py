"""Checking a character file away from any server."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core_rules.engine.game import Game
from core_rules.engine.problems import Code, Problem
from core_rules.errors import Unreadable
from core_rules.files.character_file import read_character
from core_rules.files.character_keys import CharacterFile
from core_rules.files.game_file import bundled_games
from core_rules.files.inspection import Inspection, game_named, inspect
from core_rules.files.older_formats import RELEASED_GAMES
from core_rules.play.action_lines import action_lines
from core_rules.rulebook.differences import departures
from core_rules.text.names import suggestion
from core_rules.text.phrases import quoted
from core_rules.wording.problems import Verdict


@dataclass(frozen=True)
class Report:
    """What `charsmith check --json` prints. A scaled score or a Group is a string such as "6/3"."""

    legal: bool
    problems: list[str]
    warnings: list[str]
    scores: dict[str, int | float | str]
    derived: dict[str, int | float | str]
    xp: int
    actions: list[dict[str, str | None]] = field(default_factory=list)
    """Each has a name, a roll and a result. Either of the last two may be None."""
    counters: dict[str, dict[str, int | None]] = field(default_factory=dict)
    """The `value` and `max` of each counter that the character has, by id."""


def check_character(data: bytes, games: Sequence[Game] = ()) -> Report:
    """Judge a character file by one of `games`, else by the game that it carries, else by a bundled one."""
    return report(inspect_offline(read_character(data), games))


def inspect_offline(file: CharacterFile, games: Sequence[Game] = ()) -> Inspection:
    """Judge a file as `check_character` does, keeping its sheet."""
    given = {game.id: game for game in games}
    standard = game_named(file.ruleset, bundled_games())
    game = game_named(file.ruleset, given) or file.game or standard
    if game is None:
        known = suggestion(file.ruleset, [*given, *bundled_games()])
        raise Unreadable(f"ruleset: there is no game called {quoted(file.ruleset)}. {known}")
    result = inspect(file, game)
    if game is file.game and standard and (changes := _changes_from(standard, file)):
        warning = Problem.of(Code.JUDGED_BY_ITS_GAME, game=standard.name, changes=changes).as_warning()
        if all(each.digest in RELEASED_GAMES for each in (game, file.latest_game) if each):
            warning = Problem.of(Code.OF_AN_EARLIER_RELEASE, game=standard.name).as_warning()
        undecided = _left_to_decide(file, standard, result)
        return replace(result, verdict=result.verdict + Verdict([*undecided, warning]))
    return result


def _left_to_decide(file: CharacterFile, standard: Game, as_carried: Inspection) -> list[Problem]:
    """The decisions that an update to the bundled game would open."""
    if file.game is None or standard.steps_by_id.keys() <= file.game.steps_by_id.keys():
        return []
    told = {each.key for each in as_carried.verdict.findings if each.key}
    findings = inspect(file, standard).verdict.findings
    return [each for each in findings if each.is_warning and each.is_open_decision and each.key not in told]


def _changes_from(standard: Game, file: CharacterFile) -> list[str]:
    changes = []
    for carried in (file.game, file.latest_game):
        if carried is not None:
            changes += departures(standard, carried)
    return list(dict.fromkeys(changes))


def _reported_key(key: str) -> str:
    """What is derived from an own entry is named as for any stat: skills/sailing_level."""
    derived_id, colon, own_key = key.partition(":")
    return f"{own_key}_{derived_id}" if colon else key


def report(inspection: Inspection) -> Report:
    """An inspection as plain values."""
    verdict, sheet = inspection.verdict, inspection.sheet
    result = Report(verdict.legal, list(verdict.problems), list(verdict.warnings), {}, {}, 0)
    if sheet is None:
        return result
    for section in sheet.sections:
        numbers = result.derived if section.computed else result.scores
        for row in section.rows:
            numbers[row.stat.id] = row.amount if len(row.cells) == 1 else row.text
            for extra in row.extras:
                result.derived[_reported_key(extra.stat.id)] = extra.amount
    # A sheet has no row for an entry that is not taken, or for what is derived from one.
    for key in sheet.names:
        step = sheet.made_under.step_for(key)
        if step is None:
            result.derived.setdefault(key, sheet.values[key])
        elif sheet.made_under.is_entry(key):
            result.scores.setdefault(key, sheet.values[key])
    actions = [{"name": each.name, "roll": each.roll, "result": each.result} for each in action_lines(sheet)]
    for counter in sheet.counters:
        result.counters[counter.key] = {"value": counter.current, "max": counter.maximum}
    return replace(result, xp=sheet.progress.xp, actions=actions)
