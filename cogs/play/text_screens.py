"""How rewriting texts looks: which ones, the form, and what came of it."""

from collections.abc import Sequence
from itertools import groupby

from bot.records.stored import Character, fingerprint
from bot.usecases.play.texts import Rewrite, Typed, Writable, Written, stamp_of
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, page_of, plain, plain_lines
from cogs.kit.widgets import AMBER, BLUE, GREEN, PRIMARY, Part, Screen, button, field, messages, pager, row
from core_rules.errors import Refusal
from core_rules.play.rows import Text
from core_rules.text.cleaning import one_line
from core_rules.text.phrases import SLASH

_BOXES_IN_A_FORM = 5
_FORMS_ON_A_PAGE = 3
_PREVIEW = 70
_TOKEN_LENGTH = 8


def forms_of(writable: Writable) -> list[Sequence[Text]]:
    """The texts in runs that each fit one form. Where they need several, each step starts a new one."""
    if len(writable.texts) <= _BOXES_IN_A_FORM:
        return [writable.texts]
    runs = []
    for _, texts in groupby(writable.texts, key=lambda text: text.step_id):
        runs += chunks(list(texts), _BOXES_IN_A_FORM)
    return runs


def tokens_of(texts: Sequence[Text]) -> str:
    """How a button names some texts. Their ids may not fit in its own."""
    return "-".join(fingerprint(text.field_id)[:_TOKEN_LENGTH] for text in texts)


def named_by(tokens: str, writable: Writable) -> list[Text]:
    """The texts that a button names, as far as the character still has them."""
    texts = [text for text in writable.texts if tokens_of([text]) in tokens.split("-")]
    if not texts:
        raise Refusal(
            f"{writable.character.name} no longer has those texts. {SLASH}write shows what there is."
        )
    return texts[:_BOXES_IN_A_FORM]


def chooser_screen(writable: Writable, page: int = 0) -> Screen:
    """The start of each text, with a button for each form."""
    character, pages = writable.character, chunks(forms_of(writable), _FORMS_ON_A_PAGE)
    shown, page = page_of(pages, page)
    parts: list[Part] = [f"## {plain(character.name)}"]
    for texts in shown:
        for text in texts:
            parts.append(f"{bold(text.name)}: {plain(clip(one_line(text.text), _PREVIEW)) or '—'}")
        parts.append(row(button(f"Write {_title(texts)}", Route.ASK_TEXTS(character.id, tokens_of(texts)))))
    return Screen(*parts, pager(Route.TEXT_PAGE, character.id, page=page, pages=len(pages)))


def text_form(character: Character, texts: Sequence[Text]) -> Form:
    """Each box's id says which text it is and what it showed."""
    boxes = []
    for text in texts:
        key = f"{text.field_id}:{stamp_of(text.text)}"
        required = text.required and not character.npc
        boxes.append(
            field(
                key,
                text.name,
                text.text,
                most=text.most,
                hint=text.hint,
                long=text.is_long,
                required=required,
            )
        )
    return Form(f"{character.name}: {_title(texts)}", Route.WRITE_TEXTS(character.id), *boxes)


def read_form(typed: dict[str, str]) -> list[Typed]:
    """The boxes of a `text_form`, as they were submitted."""
    boxes = []
    for key, text in typed.items():
        field_id, _, seen = key.partition(":")
        boxes.append(Typed(field_id, seen, text))
    return boxes


def written_screens(result: Written) -> list[Screen]:
    """What was saved, with the words that it replaced, and what was not, with the words that were typed."""
    character = result.character
    if not result.saved and not result.unsaved:
        return [Screen("Nothing was changed.")]
    lines, buttons = [], []
    if result.saved:
        lines.append(f"Saved for {bold(character.name)}.")
    for rewrite in result.saved:
        lines += _text_lines(rewrite.before.name, rewrite.text)
        if rewrite.before.text:
            lines += [f"-# {line}" for line in plain_lines(f"Was: {one_line(rewrite.before.text)}")]
    for rewrite in result.unsaved:
        lines += plain_lines(f"⚠️ {rewrite.obstacle}")
        if rewrite.text:
            lines += _text_lines("Yours, not saved", rewrite.text)
    if result.saved and not character.npc:
        buttons.append(button("Tell the table", Route.SHOW_TEXTS(character.id, _tokens(result.saved))))
    if result.unsaved:
        buttons.append(button("Write again", Route.ASK_TEXTS(character.id, _tokens(result.unsaved)), PRIMARY))
    return messages(lines, row(*buttons), AMBER if result.unsaved else GREEN)


def public_screens(character: Character, texts: Sequence[Text]) -> list[Screen]:
    """Some texts, for the whole channel."""
    lines = [f"### {plain(character.name)}"]
    for text in texts:
        lines += _text_lines(text.name, text.text)
    return messages(lines, colour=BLUE)


def _tokens(rewrites: Sequence[Rewrite]) -> str:
    return tokens_of([each.before for each in rewrites[:_BOXES_IN_A_FORM]])


def _text_lines(name: str, text: str) -> list[str]:
    first, *rest = plain_lines(text)
    return [f"{bold(name)}: {first or '*cleared*'}", *rest]


def _title(texts: Sequence[Text]) -> str:
    if len(texts) == 1:
        return texts[0].name
    return ", ".join(dict.fromkeys(text.step for text in texts))
