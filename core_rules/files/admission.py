"""Which version of a game an imported character keeps, and what a GM must be told about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core_rules.character.ledger import Entry
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.files import file_play
from core_rules.files.character_keys import CharacterFile
from core_rules.files.inspection import Inspection, inspect
from core_rules.files.ledger_rules import beyond_the_rules, price_differences
from core_rules.play.sheet import Sheet
from core_rules.rulebook.differences import differences
from core_rules.schema.extras import Derived
from core_rules.text.phrases import amount_of, counted

# Each kind of note has its own room, so that a flood of one kind cannot push another out of sight.
_MOST_NOTES_OF_A_KIND = 30


@dataclass(frozen=True)
class Admission:
    sheet: Sheet
    """The character as it will stand on the server."""
    entries: list[Entry]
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
            return _with_own_version(by_file, by_file.sheet, by_server, here)
    sheet = _legal_sheet(file, by_server, f"this server's {here.name}")
    notes = _play_notes(by_server, sheet) + _first_few(by_server.price_differences)
    return Admission(sheet, by_server.entries, notes, _not_among(notes, by_server.verdict.warnings))


def _legal_sheet(file: CharacterFile, inspection: Inspection, rules: str) -> Sheet:
    if inspection.sheet is None or not inspection.verdict.legal:
        raise Refusal(f"{file.name} is not legal under {rules}.", *inspection.verdict.problems)
    return inspection.sheet


def _is_same_character(own: Sheet, by_server: Inspection) -> bool:
    """Whether the server's version can stand in for the file's, with nothing on the sheet changing."""
    here = by_server.sheet
    if here is None or not by_server.verdict.legal:
        return False
    # XP can differ only without a ledger. Such a file gets the lower of the two starts.
    if here.progress.xp > own.progress.xp or any(gauge not in here.gauges for gauge in own.gauges):
        return False
    # It may give more, as a newer version does for an Archetype, but only in steps that the file's lacks.
    return _essence(own, own.made_under) == _essence(here, own.made_under)


def _essence(sheet: Sheet, of_file: Game) -> tuple[object, ...]:
    """What a character has, leaving out the steps that it skipped and the entries that it did not take."""
    game = sheet.made_under
    numbers = {}
    for key, value in sheet.values.items():
        step = game.step_for(key)
        if step and step.id not in of_file.steps_by_id and not sheet.evaluation.in_use(step.id):
            continue
        if value or not game.is_entry(key):
            numbers[key] = (sheet.names.get(key), value)
    formulas = {each.id: each.formula for each in game.derived if _has_derived(sheet, each)}
    texts = {key: game.text_names.get(key) for key in sheet.build.texts}
    return numbers, formulas, sheet.choices, texts, sheet.gear.issued.keys()


def _has_derived(sheet: Sheet, derived: Derived) -> bool:
    keys = [derived.key_for(key) for key in sheet.made_under.expand(derived.each)] or [derived.id]
    return any(key in sheet.values for key in keys)


def _with_foreign_game(file: CharacterFile) -> Admission:
    game = file.game
    assert game is not None
    inspection = inspect(file, game)
    sheet = _legal_sheet(file, inspection, f"its own {game.name}")
    notes = [
        f"The file brings its own rules, {game.name} ({game.id}), which this server does not have. "
        "Its budget, prices and starting XP are the file's word."
    ]
    notes += _first_few([f"Changed since it was made: {line}." for line in differences(game, sheet.current)])
    notes += _play_notes(inspection, sheet)
    notes += _first_few(inspection.price_differences)
    return Admission(sheet, inspection.entries, notes, _not_among(notes, inspection.verdict.warnings))


def _with_own_version(by_file: Inspection, own: Sheet, by_server: Inspection, here: Game) -> Admission:
    """Stats and formulas stay the file's. Prices, caps and dice are the server's, as for any character."""
    sheet = replace(own, latest=here)
    changes = differences(here, own.made_under)
    if changes:
        notes = [f"It keeps the version of {here.name} in the file, which is not this server's."]
    else:
        notes = [f"It does not fit this server's {here.name} as it is now, and is kept as the file has it."]
    refused = _not_among(by_file.doubts, by_server.verdict.problems)
    notes += _first_few([f"By this server's rules: {line}" for line in refused])
    if by_server.sheet:
        notes += _first_few(_other_values(sheet, by_server.sheet, "; this server's version gives"))
    notes += _first_few(_other_values(sheet, own, " here; where it was exported it was"))
    notes += _first_few([f"In the file's version: {line}." for line in changes])
    notes += _play_notes(by_file, sheet)
    if by_server.sheet is None:  # with scores missing, the server's version did not reach the ledger
        notes += _first_few(_not_among(by_file.doubts, beyond_the_rules(sheet)))
    notes += _first_few(price_differences(sheet, by_file.entries, by_server.verdict.xp))
    return Admission(sheet, by_file.entries, notes, _not_among(by_file.doubts, by_file.verdict.warnings))


def _other_values(sheet: Sheet, other: Sheet, link: str) -> list[str]:
    """A line for each number that the other sheet has too, with another value."""
    lines = []
    for key, name in sheet.names.items():
        if key in other.names and sheet.values[key] != other.values[key]:
            lines.append(f"{name} is {sheet.values[key]}{link} {other.values[key]}.")
    return lines


def _play_notes(inspection: Inspection, sheet: Sheet) -> list[str]:
    """What the character has from play that its player could not have given it alone."""
    notes = file_play.given_by_a_gm(sheet) + _first_few(inspection.doubts)
    if not inspection.brings_progress:
        return notes
    progress, names = sheet.progress, sheet.names
    lines = counted(len(inspection.entries), "ledger line")
    in_hand = amount_of(progress.xp, sheet.current.xp_name)
    adjustments = [f"{names.get(key, key)} is adjusted by {n:+}." for key, n in progress.adjusted.items()]
    return [
        f"The file brings {lines}: {in_hand} in hand and {progress.earned:,} earned.",
        *_first_few(adjustments),
        *notes,
    ]


def _first_few(lines: Sequence[str]) -> list[str]:
    shown = list(lines[:_MOST_NOTES_OF_A_KIND])
    if len(lines) > len(shown):
        shown.append(f"And {len(lines) - len(shown):,} more like these.")
    return shown


def _not_among(said: Sequence[str], lines: Sequence[str]) -> tuple[str, ...]:
    return tuple(line for line in lines if line not in said)
