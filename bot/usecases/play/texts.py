"""/write: rewriting a character's texts in play. Two people may have the form open at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, fingerprint
from bot.storage.queries import characters
from bot.usecases import access
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.play.rows import Text
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import fold, one_line, paragraphs
from core_rules.text.names import matches, pick, within
from core_rules.text.phrases import listed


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
    return [text for text in sheet.texts if _may_rewrite(request, text)]


@reads
def writable(request: Request, which: str | int | None, typed_name: str | None = None) -> Writable:
    """The texts that the actor may rewrite, or those that were named."""
    character = access.typed_or_pressed(request, access.PLAY, which or "")
    sheet = request.sheet(character)
    if typed_name and sheet.texts:
        named = _named(sheet, typed_name)
        if texts := [text for text in named if _may_rewrite(request, text)]:
            return Writable(character, texts)
        raise Refusal(_fixed(named[0]))
    texts = rewritable(request, sheet)
    if not texts:
        raise Refusal(
            f"{character.name} has no text that {sheet.made_under.name} lets you rewrite in play. "
            "/character edit changes the description and the notes."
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
    stored = {text.field_id: text for text in sheet.texts}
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
        character = characters.update(request.store, character, build=sheet.build)
        _tell(request, character, saved)
    return Written(character, saved, unsaved)


def _label(text: Text) -> str:
    """What autocomplete shows, and a client may send in place of the value."""
    return f"{text.name} ({text.step})"


def _named(sheet: Sheet, typed: str) -> list[Text]:
    """One text or, for a name such as Aspects, all those of a step."""
    spellings = {text: [text.name, text.field_id, _label(text)] for text in sheet.texts}
    of_a_step = matches(typed, {text: [text.step] for text in sheet.texts})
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
    if before not in sheet.texts:
        return f"{before.name} is no longer on the sheet."
    if not _may_rewrite(request, before):
        return _fixed(before)
    if stamp_of(before.text) != seen:
        now = f"changed {before.name} to: {before.text}" if before.text else f"cleared {before.name}."
        return f"While your form was open, someone else {now}"
    if not text and before.required and not sheet.build.npc:
        return f"{before.name} cannot be left blank."
    if not text and sheet.made_under.steps_by_id[before.step_id].is_skipped(
        _with_text(sheet, before.field_id, text).build
    ):
        # A step with no text counts as skipped, which would take it and all that rests on it off the sheet.
        return f"{before.step} needs at least one text."
    return ""


def _with_text(sheet: Sheet, field_id: str, text: str) -> Sheet:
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
            character, f"A GM rewrote {character.name}'s {names}. /sheet shows the new words."
        )
