"""Which version of a game an imported character keeps, and what a GM must be told about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core_rules.character.ledger import LedgerEntry
from core_rules.engine.game import Game
from core_rules.engine.problems import Amount, Code, Problem
from core_rules.files import file_own, file_play
from core_rules.files.character_keys import CharacterFile
from core_rules.files.inspection import Inspection, inspect
from core_rules.files.ledger_rules import beyond_the_rules, price_differences
from core_rules.files.older_formats import RELEASED_GAMES
from core_rules.play.sheet import Sheet
from core_rules.rulebook.differences import differences
from core_rules.schema.extras import Derived
from core_rules.wording.problems import Verdict, refusal_of, worded

# Each kind of note has its own room, so that a flood of one kind cannot push another out of sight.
_MOST_NOTES_OF_A_KIND = 30
_SAMPLE = 5


@dataclass(frozen=True)
class Admission:
    sheet: Sheet
    """The character as it will stand on the server."""
    entries: list[LedgerEntry]
    notes: list[str]
    """Whatever only a GM can vouch for. With none, the file holds no more than /newchar would give."""
    warnings: tuple[str, ...] = ()


def admit(file: CharacterFile, here: Game | None) -> Admission:
    """Judge a file for a server that plays `here`, or that lacks its game. Refuses an illegal one."""
    if file.excused:
        file = file.model_copy(update={"excused": True})
    if here is None:
        return _with_foreign_game(file)
    by_server = inspect(file, here)
    if file.game is not None and file.game.id == here.id:
        by_file = inspect(file, file.game)
        if by_file.sheet and by_file.verdict.legal and not _is_same_character(by_file.sheet, by_server):
            return _with_files_version(by_file, by_file.sheet, by_server, here)
    sheet = _legal_sheet(file, by_server, Code.ILLEGAL_HERE, here)
    notes = _play_notes(by_server, sheet) + _first_few(by_server.price_differences)
    return _admission(sheet, by_server, notes)


def _admission(sheet: Sheet, inspection: Inspection, notes: list[Problem]) -> Admission:
    """The doubts are among the notes, so they are left out of the warnings."""
    others = Verdict(_not_among(inspection.doubts, inspection.verdict.findings))
    return Admission(sheet, inspection.entries, [worded(note) for note in notes], others.warnings)


def _legal_sheet(file: CharacterFile, inspection: Inspection, illegal: Code, game: Game) -> Sheet:
    if inspection.sheet is None or not inspection.verdict.legal:
        raise refusal_of([Problem.of(illegal, name=file.name, game=game.name), *inspection.verdict.blocking])
    return inspection.sheet


def _is_same_character(in_file: Sheet, by_server: Inspection) -> bool:
    """Whether the server's version can stand in for the file's, with nothing on the sheet changing."""
    here = by_server.sheet
    if here is None or not by_server.verdict.legal:
        return False
    # XP can differ only without a ledger. Such a file gets the lower of the two starts.
    if here.progress.xp > in_file.progress.xp or any(
        counter not in here.counters for counter in in_file.counters
    ):
        return False
    # It may give more, as a newer version does for an Archetype, but only in steps, derived stats
    # and features that the file's lacks.
    return _essence(in_file, in_file.made_under) == _essence(here, in_file.made_under)


def _essence(sheet: Sheet, of_file: Game) -> tuple[object, ...]:
    """What a character has, leaving out the steps that it skipped and the entries that it did not take."""
    game = sheet.made_under
    numbers = {}
    for key, value in sheet.values.items():
        step = game.step_for(key)
        if step and step.id not in of_file.steps_by_id and not sheet.evaluation.in_use(step.id):
            continue
        if step is None and key not in of_file.plan.numbers and key in game.names:
            continue
        if value or not game.is_entry(key):
            numbers[key] = (sheet.names.get(key), value)
    in_file = {each.id for each in of_file.derived}
    formulas = {
        each.id: each.formula for each in game.derived if each.id in in_file and _has_derived(sheet, each)
    }
    texts = {key: game.text_names.get(key) for key in sheet.build.texts}
    new_features = {each.id for each in game.definition.features} - of_file.plan.numbers.keys()
    things = {
        each.number.key: each.level
        for each in sheet.things
        if not each.number.step_id and each.number.key not in new_features
    }
    return numbers, formulas, sheet.choices, texts, sheet.gear.issued.keys(), things


def _has_derived(sheet: Sheet, derived: Derived) -> bool:
    keys = [derived.key_for(key) for key in sheet.made_under.expand(derived.each)] or [derived.id]
    return any(key in sheet.values for key in keys)


def _with_foreign_game(file: CharacterFile) -> Admission:
    game = file.game
    assert game is not None
    inspection = inspect(file, game)
    sheet = _legal_sheet(file, inspection, Code.ILLEGAL_BY_ITS_GAME, game)
    notes = [Problem.of(Code.BRINGS_ITS_GAME, game=game.name, id=game.id)]
    changes = differences(game, sheet.current)
    notes += _first_few([Problem.of(Code.CHANGED_SINCE, change=change) for change in changes])
    notes += _play_notes(inspection, sheet)
    notes += _first_few(inspection.price_differences)
    return _admission(sheet, inspection, notes)


def _with_files_version(by_file: Inspection, in_file: Sheet, by_server: Inspection, here: Game) -> Admission:
    """Stats and formulas stay the file's. Prices, caps and dice are the server's, as for any character."""
    sheet = replace(in_file, latest=here)
    is_released = in_file.made_under.digest in RELEASED_GAMES and by_server.verdict.legal
    changes = [] if is_released else differences(here, in_file.made_under)
    kept = Problem.of(Code.KEEPS_ITS_VERSION if changes else Code.KEPT_AS_IT_IS, game=here.name)
    notes = [] if is_released else [kept]
    refused = _not_among(by_file.doubts, by_server.verdict.blocking)
    notes += _first_few([Problem.of(Code.BY_RULES_HERE, problem=problem) for problem in refused])
    if by_server.sheet:
        notes += _first_few(_other_values(sheet, by_server.sheet, Code.OTHER_VALUE_HERE))
    notes += _first_few(_other_values(sheet, in_file, Code.OTHER_VALUE_THERE))
    in_its_version = [Problem.of(Code.IN_ITS_VERSION, change=change) for change in changes]
    # A list that cannot be whole is only a sample. What the version does to this character is told above.
    notes += _first_few(in_its_version, len(changes) if len(changes) <= _MOST_NOTES_OF_A_KIND else _SAMPLE)
    notes += _play_notes(by_file, sheet)
    if by_server.sheet is None:  # with scores missing, the server's version did not reach the ledger
        notes += _first_few(_not_among(by_file.doubts, beyond_the_rules(sheet)))
    notes += _first_few(price_differences(sheet, by_file.entries, by_server.verdict.xp))
    admission = _admission(sheet, by_file, notes)
    if is_released:
        earlier = worded(Problem.of(Code.OF_AN_EARLIER_RELEASE, game=here.name))
        return replace(admission, warnings=(earlier, *admission.warnings))
    return admission


def _other_values(sheet: Sheet, other: Sheet, code: Code) -> list[Problem]:
    """A line for each number that the other sheet has too, with another value."""
    lines = []
    for key, name in sheet.names.items():
        if key in other.names and sheet.values[key] != other.values[key]:
            lines.append(Problem.of(code, key, name=name, value=sheet.values[key], other=other.values[key]))
    return lines


def _play_notes(inspection: Inspection, sheet: Sheet) -> list[Problem]:
    """What the character has from play that its player could not have given it alone."""
    notes = file_play.given_by_a_gm(sheet) + file_own.notes_for_a_gm(sheet)
    notes += _first_few(inspection.doubts)
    for step in sheet.made_under.steps:
        if step.roll_in(sheet.build):
            notes.append(Problem.of(Code.BRINGS_A_ROLL, step=step.name))
    if not inspection.brings_progress:
        return notes
    progress, lines = sheet.progress, len(inspection.entries)
    in_hand = Amount(progress.xp, sheet.current.xp_name)
    ledger = Problem.of(Code.BRINGS_A_LEDGER, lines=lines, in_hand=in_hand, earned=progress.earned)
    adjustments = []
    for key, points in progress.adjusted.items():
        adjustments.append(Problem.of(Code.ADJUSTED, key, name=sheet.names.get(key, key), points=points))
    return [ledger, *_first_few(adjustments), *notes]


def _first_few(notes: Sequence[Problem], most: int = _MOST_NOTES_OF_A_KIND) -> list[Problem]:
    shown = list(notes[:most])
    if len(notes) > len(shown):
        shown.append(Problem.of(Code.MORE_LIKE_THESE, count=len(notes) - len(shown)))
    return shown


def _not_among(doubts: Sequence[Problem], findings: Sequence[Problem]) -> list[Problem]:
    """Values count as well as codes and keys, for two versions can set different limits on one stat."""
    return [each for each in findings if each.as_warning() not in doubts]
