"""/character edit: a character's name, description and notes. Two people may have the form open at once."""

from dataclasses import astuple, dataclass
from difflib import SequenceMatcher
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, fingerprint
from bot.storage.queries import characters, tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.text.cleaning import name_key, one_line, paragraphs
from core_rules.text.names import checked_name, within
from core_rules.text.phrases import SLASH


@dataclass(frozen=True)
class Words:
    name: str
    description: str
    notes: str

    @property
    def stamp(self) -> str:
        """A fingerprint of each field. A form carries it, so that saving can tell who changed what."""
        return "-".join(fingerprint(text) for text in astuple(self))


class EditTicket(BaseModel):
    """A refused edit as it is stored, so that nothing typed is lost."""

    version: Literal[1] = 1
    character: int
    words: Words
    seen: str | None = None
    """The stamp of the stored words when the edit was refused."""


@dataclass(frozen=True)
class EditForm:
    character: Character
    words: Words
    seen: str


@dataclass(frozen=True)
class Edited:
    character: Character
    kept_both_notes: bool


@dataclass(frozen=True)
class RefusedEdit:
    reasons: list[str]
    ticket: int


@dataclass(frozen=True)
class _Merge:
    words: Words
    clashes: list[str]
    kept_both_notes: bool = False


@reads
def begin(request: Request, typed: str | None) -> EditForm:
    """The form, filled with what is stored."""
    character = access.find(request, access.MANAGE, typed)
    words = _words_of(character)
    return EditForm(character, words, words.stamp)


@reads
def begin_again(request: Request, ticket: int) -> EditForm:
    """The form, filled with what was typed in an edit that was refused."""
    gone = f"That edit is no longer kept. Run {SLASH}character edit again."
    payload = request.own_ticket(TicketKind.EDIT, ticket, if_gone=gone)
    kept = EditTicket.model_validate(payload)
    character = access.load(request, access.MANAGE, kept.character)
    return EditForm(character, kept.words, kept.seen or _words_of(character).stamp)


@writes
def save(request: Request, character_id: int, typed: Words, seen: str) -> Edited | RefusedEdit:
    """Store the form, together with whatever others have saved since it showed the words stamped `seen`."""
    character = access.load(request, access.MANAGE, character_id)
    stored = _words_of(character)
    tidied = Words(
        within(one_line(typed.name), limits.CHARACTER_NAME, "A name"),
        within(one_line(typed.description), limits.DESCRIPTION, "A description"),
        within(paragraphs(typed.notes), limits.NOTES, "Notes"),
    )
    merge = _merge(stored, tidied, seen)
    words = merge.words
    if reasons := merge.clashes + _name_problems(request, character, words.name):
        kept = EditTicket(character=character.id, words=words, seen=stored.stamp)
        ticket = tickets.issue(request.store, TicketKind.EDIT, request.actor.user_id, kept.model_dump())
        return RefusedEdit(reasons, ticket)
    if words.name != character.name:
        request.log(f"renamed {character.label} to {words.name}.", character)
    if words != stored and not request.is_player_of(character):
        request.tell_player(character, f"A GM edited {words.name}'s name, description or notes.")
    character = characters.update(
        request.store, character, name=words.name, description=words.description, notes=words.notes
    )
    return Edited(character, merge.kept_both_notes)


def _words_of(character: Character) -> Words:
    return Words(character.name, character.description, character.notes)


def _name_problems(request: Request, character: Character, name: str) -> list[str]:
    if name_key(name) == name_key(character.name):
        return []
    try:
        access.check_name_is_free(request, character.owner_id, checked_name(name))
    except Refusal as refusal:
        return list(refusal.reasons)
    return []


def _merge(stored: Words, typed: Words, seen: str) -> _Merge:
    """Take each field from whoever changed it. Where both did, notes are joined and the others clash."""
    texts, clashes, kept_both_notes = [], [], False
    fields = zip(("name", "description", "notes"), astuple(stored), astuple(typed), strict=True)
    for index, (field, theirs, mine) in enumerate(fields):
        shown = seen.split("-")[index]
        if fingerprint(mine) == shown:
            texts.append(theirs)
        elif fingerprint(theirs) == shown or theirs == mine:
            texts.append(mine)
        elif field == "notes" and len(joined := _lines_of_both(theirs, mine)) <= limits.NOTES:
            texts.append(joined)
            kept_both_notes = True
        else:
            texts.append(mine)
            clashes.append(f"While your form was open, someone else changed the {field} to:\n{theirs}")
    if clashes:
        clashes.append(
            "Nothing of yours was saved yet. Edit again has your text: add what you want of theirs, "
            "since saving it replaces theirs."
        )
    return _Merge(Words(*texts), clashes, kept_both_notes)


def _lines_of_both(theirs: str, mine: str) -> str:
    """Every line of both texts in order, with those that they share written once."""
    their_lines, my_lines = theirs.splitlines(), mine.splitlines()
    lines = []
    for tag, start, end, my_start, my_end in SequenceMatcher(None, their_lines, my_lines).get_opcodes():
        lines += their_lines[start:end]
        if tag != "equal":
            lines += my_lines[my_start:my_end]
    return "\n".join(lines)
