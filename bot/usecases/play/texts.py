"""/write: rewriting texts, and the notes on own entries. Two people may have the form open at once."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.draft_record import OpenUpdate
from bot.records.stored import Character, fingerprint
from bot.storage.queries import characters
from bot.usecases import access
from core_rules import limits
from core_rules.character.build import own_key
from core_rules.creation.written_entries import listed_option_problems
from core_rules.errors import Refusal
from core_rules.play.rows import Text
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import fold, one_line, paragraphs
from core_rules.text.names import matches, pick, within
from core_rules.text.phrases import SLASH, listed
from core_rules.wording.problems import worded


@dataclass(frozen=True)
class Writable:
    character: Character
    texts: list[Text]
    """Those that the actor may rewrite."""


@dataclass(frozen=True)
class Typed:
    """One box of a submitted form."""

    field_id: str
    seen: str
    """The `stamp_of` the text that the box showed."""
    text: str


@dataclass(frozen=True)
class Rewrite:
    before: Text
    """As it was stored."""
    text: str
    obstacle: str = ""
    """Why it was not saved, if it was not."""


@dataclass(frozen=True)
class Written:
    character: Character
    saved: list[Rewrite]
    unsaved: list[Rewrite]


def stamp_of(text: str) -> str:
    """Spacing is left out, since a form need not give back a text to the letter."""
    return fingerprint(one_line(text))


def rewritable(request: Request, sheet: Sheet) -> list[Text]:
    """The texts of a sheet that the actor may rewrite, given that they can play the character."""
    return [text for text in _texts(sheet) if _may_rewrite(request, text)]


@reads
def writable(request: Request, which: str | int | None, typed_name: str | None = None) -> Writable:
    """The texts that the actor may rewrite, or those that were named."""
    character = access.typed_or_pressed(request, access.PLAY, which or "")
    sheet = request.sheet(character)
    if typed_name and _texts(sheet):
        named = _named(sheet, typed_name)
        if texts := [text for text in named if _may_rewrite(request, text)]:
            return Writable(character, texts)
        raise Refusal(_fixed(named[0]))
    texts = rewritable(request, sheet)
    if not texts:
        raise Refusal(
            f"{character.name} has no text that {sheet.made_under.name} lets you rewrite in play. "
            f"{SLASH}character edit changes the description and the notes."
        )
    return Writable(character, texts)


@reads
def suggest(request: Request, typed_character: str | None) -> list[tuple[str, str]]:
    """For autocomplete: each text that the actor may rewrite."""
    texts = writable.run(request, typed_character).texts
    return [(_label(text), text.field_id) for text in texts]


@writes
def save(request: Request, character_id: int, boxes: Sequence[Typed]) -> Written:
    """Store each text that was changed in the form, unless someone else has changed it too."""
    character = access.load(request, access.PLAY, character_id)
    sheet = request.sheet(character)
    stored = {text.field_id: text for text in _texts(sheet)}
    saved, unsaved = [], []
    # Blanks go last, so that moving words from one box to another never leaves a step empty on the way.
    for box in sorted(boxes, key=lambda box: not fold(box.text)):
        before = stored.get(box.field_id) or _lapsed(sheet, box.field_id)
        text = _tidied(box.text, before)
        if text == before.text or (stamp_of(text) == box.seen != stamp_of(before.text)):
            continue
        if obstacle := _obstacle(request, sheet, before, text, box.seen):
            unsaved.append(Rewrite(before, text, obstacle))
        else:
            saved.append(Rewrite(before, text))
            sheet = _with_text(sheet, box.field_id, text)
    if saved:
        update = _update_with_notes(character, sheet)
        character = characters.update(
            request.store, character, build=sheet.build, progress=sheet.progress, open_update=update
        )
        _tell(request, character, saved)
    return Written(character, saved, unsaved)


def _texts(sheet: Sheet) -> list[Text]:
    """A sheet's texts, then the notes on its own entries. Those on gear are among the belongings."""
    texts = list(sheet.texts)
    for key, entry in sheet.evaluation.own.items():
        step = sheet.made_under.step_for(key)
        is_had = sheet.evaluation.held[key] or not sheet.evaluation.number(key).is_entry
        if step and is_had and step not in sheet.made_under.gear_steps:
            most = limits.DESCRIPTION
            texts.append(Text(_id_of_note(key), step.name, entry.name, entry.note, True, most, step.id))
    return texts


def _update_with_notes(character: Character, sheet: Sheet) -> OpenUpdate | None:
    """An open update holds all the own entries of a step that it changes, and would bring old notes back."""
    update = character.open_update
    if update is None or "own" not in update.answers:
        return update
    answers = deepcopy(update.answers)
    for step_id, entries in answers["own"].items():
        for entry in entries or ():
            key = own_key(step_id, entry["name"])
            old, new = character.build.own_entry(key), sheet.build.own_entry(key)
            if new and new != old:
                entry["note"] = new.note
    return replace(update, answers=answers)


def _id_of_note(key: str) -> str:
    """An own entry's key holds a player's words, which the id of a form's box cannot."""
    return f"/{fingerprint(key)}"


def _label(text: Text) -> str:
    """What autocomplete shows, and a client may send in place of the value."""
    return f"{text.name} ({text.step})"


def _named(sheet: Sheet, typed: str) -> list[Text]:
    """One text or, for a name such as Aspects, all those of a step."""
    spellings = {text: [text.name, text.field_id, _label(text)] for text in _texts(sheet)}
    of_a_step = matches(typed, {text: [text.step] for text in _texts(sheet)})
    if of_a_step and not matches(typed, spellings):
        return of_a_step
    return [pick(typed, spellings, "text")]


def _may_rewrite(request: Request, text: Text) -> bool:
    """A GM can mend any text, as they can adjust any score."""
    return text.editable or request.is_gm


def _fixed(text: Text) -> str:
    return f"{text.name} is fixed once a character is made. A GM can change it."


def _lapsed(sheet: Sheet, field_id: str) -> Text:
    """Stands for a text that the character had when the form was opened, and has lost since."""
    name = sheet.made_under.text_names.get(field_id, "That text")
    return Text(field_id, "", name, "", editable=False, most=limits.LONG_TEXT)


def _tidied(typed: str, text: Text) -> str:
    tidy = paragraphs if text.is_long else one_line
    if not fold(typed):
        return ""
    return within(tidy(typed), text.most, text.name)


def _obstacle(request: Request, sheet: Sheet, before: Text, text: str, seen: str) -> str:
    if before not in _texts(sheet):
        return f"{before.name} is no longer on the sheet."
    if not _may_rewrite(request, before):
        return _fixed(before)
    if stamp_of(before.text) != seen:
        now = f"changed {before.name} to: {before.text}" if before.text else f"cleared {before.name}."
        return f"While your form was open, someone else {now}"
    if before.field_id not in sheet.made_under.text_names:  # an own entry needs no note
        return ""
    if problems := listed_option_problems(sheet.made_under, before.field_id, text):
        return worded(problems[0])
    if not text and before.required and not sheet.build.npc:
        return f"{before.name} cannot be left blank."
    if not text and sheet.made_under.steps_by_id[before.step_id].is_skipped(
        _with_text(sheet, before.field_id, text).build
    ):
        # A step with no text counts as skipped, which would take it and all that rests on it off the sheet.
        return f"{before.step} needs at least one text."
    return ""


def _with_text(sheet: Sheet, field_id: str, text: str) -> Sheet:
    for key in sheet.evaluation.own:
        if _id_of_note(key) == field_id:
            return replace(sheet, character=sheet.character.with_note(key, text))
    texts = {**sheet.build.texts, field_id: text}
    if not text:
        del texts[field_id]
    return sheet.with_build(replace(sheet.build, texts=texts))


def _tell(request: Request, character: Character, saved: list[Rewrite]) -> None:
    # Others may read both of these, so they name the texts and leave their words on the sheet.
    names = listed([each.before.name for each in saved])
    request.log(f"rewrote {names} for {character.label}.", character)
    if not request.is_player_of(character):
        request.tell_player(
            character, f"A GM rewrote {character.name}'s {names}. {SLASH}sheet shows the new words."
        )
