"""Judging a character file, its ledger included, by one version of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from core_rules.character.build import Build
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.character.state import CharacterState
from core_rules.creation.judging import judge
from core_rules.engine.game import Game
from core_rules.engine.problems import Code, Problem
from core_rules.files import file_own, file_play, ledger_rules
from core_rules.files.character_keys import CharacterFile
from core_rules.files.file_build import read_build
from core_rules.files.file_ledger import basket_starts, read_entries
from core_rules.files.older_formats import was_once_overlooked
from core_rules.files.replay import basket_mistakes, replay
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import fold, snake_case
from core_rules.wording.problems import Verdict

STARTING_XP = "Starting XP"

_MOST_PROBLEMS = 100


class _HasNames(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


G = TypeVar("G", bound=_HasNames)


@dataclass(frozen=True)
class Inspection:
    verdict: Verdict
    sheet: Sheet | None
    """None when scores are missing."""
    entries: list[LedgerEntry]
    """The ledger with its balances; for a file without one, the XP that creation gives."""
    brings_progress: bool = False
    """Whether the ledger holds anything but the XP that creation gives under these rules."""
    price_differences: Sequence[Problem] = ()
    doubts: Sequence[Problem] = ()
    """The caps and requirements that it breaks without being illegal. They are among the warnings."""


def game_named(ruleset: str, games: Mapping[str, G]) -> G | None:
    """The game that a file's `ruleset` means, by id or else by name."""
    if game := games.get(fold(ruleset)):
        return game
    wanted = snake_case(ruleset)
    for game in games.values():
        if wanted in (snake_case(game.id), snake_case(game.name)):
            return game
    return None


def inspect(file: CharacterFile, game: Game) -> Inspection:
    """Judge a file by a game, which may be the one that it carries.

    A file carries only its first and its latest version, and a purchase or adjustment may have been made
    under one in between. The export then marks it as excused, and by the file's own game what neither
    version allows is only a warning.
    """
    build, misshapen = read_build(file, game)
    numbers, unknown = file_own.read_numbers(file, game)
    build, misshapen = replace(build, numbers=numbers), misshapen + unknown
    if file.complete and (missing := _missing_scores(game, build)):
        others = [each for each in judge(game, build).blocking if not each.is_open_decision]
        return Inspection(Verdict(_malformed(misshapen) + missing + others), None, [])
    is_files_game, excused = game is file.game, file.excused is True
    entries = read_entries(file, game)
    ledger = replay(entries)
    # Use the file's `latest_game` only if we also use its `game`.
    sheet = Sheet(game, CharacterState(build, ledger.progress), file.latest_game if is_files_game else None)
    verdict = _creation_verdict(sheet, misshapen, is_files_game, excused)
    if not entries and verdict.xp:
        ledger = replay([LedgerEntry(Kind.CREATION, verdict.xp, reason=STARTING_XP, id=1)])
    sheet, mistakes = file_play.with_play(sheet.with_progress(ledger.progress), file)
    sheet, of_own = file_own.with_own_things(sheet, file)
    mistakes += of_own

    problems = _malformed(mistakes + ledger.problems + basket_mistakes(entries, basket_starts(file)))
    beyond = ledger_rules.beyond_the_rules(sheet) + file_play.unknown_counters(sheet)
    payers = list(ledger_rules.wrong_payers(sheet, ledger.entries))
    doubts: list[Problem] = []
    if not is_files_game:
        problems += beyond + payers
    elif excused:
        problems += ledger_rules.beyond_any_game(sheet)
        doubts = beyond + payers
    else:
        problems += beyond
        doubts = payers
    prices: list[Problem] = []
    if not problems:
        prices = ledger_rules.price_differences(sheet, ledger.entries, verdict.xp)
    requirements = ledger_rules.requirements_verdict(sheet, verdict, excused)
    warnings = [each.as_warning() for each in doubts[:_MOST_PROBLEMS]]
    in_play = Verdict(problems[:_MOST_PROBLEMS] + warnings) + requirements
    doubts = [each for each in in_play.findings if each.is_warning]
    brings_progress = _brings_progress(ledger.entries, verdict.xp)
    verdict = sheet.without_outdated_warnings(verdict) + Verdict(
        file_play.not_equipped(sheet)[:_MOST_PROBLEMS]
    )
    return Inspection(verdict + in_play, sheet, ledger.entries, brings_progress, prices, doubts)


def _malformed(diagnostics: list[str]) -> list[Problem]:
    """What is wrong with a file under any game is worded beside the check that finds it."""
    return [Problem.of(Code.MALFORMED, diagnostic=each) for each in diagnostics[:_MOST_PROBLEMS]]


def _missing_scores(game: Game, build: Build) -> list[Problem]:
    missing = []
    for step in game.scored_steps:
        if step.definition.binds_every_character and step.kind != "list":
            left_out = [key for key in step.names if key not in build.scores]
            missing += [Problem(Code.NO_SCORE, step.id, {"name": step.names[key]}, key) for key in left_out]
    return missing


def _creation_verdict(sheet: Sheet, misshapen: list[str], is_files_game: bool, excused: bool) -> Verdict:
    """An excused file may hold what was decided at a level that a GM has since taken away."""
    verdict, game = sheet.creation.verdict, sheet.made_under
    if is_files_game:
        # `requirements_verdict` warns of those that bind in play.
        kept = [each for each in verdict.findings if not was_once_overlooked(each, sheet.creation.evaluation)]
        verdict = replace(verdict, findings=kept)
    if is_files_game and excused:
        of_a_level = game.steps_that_follow_play
        findings = [
            replace(each, is_warning=True) if each.step_id in of_a_level else each
            for each in verdict.findings
        ]
        verdict = replace(verdict, findings=findings)
    if sheet.build.npc:
        verdict += Verdict([Problem.of(Code.IS_AN_NPC).as_warning()])
    return Verdict(_malformed(misshapen)) + verdict


def _brings_progress(entries: list[LedgerEntry], starting_xp: int) -> bool:
    # Decisions, and the undoing of them, are in the build, which has been judged.
    decisions = {entry.id for entry in entries if entry.kind is Kind.DECISION}
    entries = [entry for entry in entries if decisions.isdisjoint([entry.id, entry.reverses])]
    if len(entries) > 1:
        return True
    return any(entry.kind is not Kind.CREATION or entry.xp != starting_xp for entry in entries)
