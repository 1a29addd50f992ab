"""Screens for /xp undo."""

from collections import Counter
from collections.abc import Mapping

from discord import SelectOption

from bot.records.stored import Character
from bot.usecases.xp.undo import Action, Reversal, Undoable
from bot.usecases.xp.upgrade_hint import Hint
from cogs.kit.routes import Route
from cogs.kit.text import bold, clip, fit, plain
from cogs.kit.widgets import BLUE, Part, Screen, confirmation, done, menu, messages, option, pager
from cogs.xp.effects import effect_lines, hint_facts
from core_rules.text.phrases import amount_of

Hints = Mapping[int, Hint]
"""By character id."""

_LINE_ROOM = 1000


def undoable_screen(undoable: Undoable) -> Screen:
    """A menu of what can be undone."""
    character_id, page = undoable.character_id, undoable.page
    return Screen(
        "## Undo\nPick what to reverse. The newest is first, and you will see the result before it is done.",
        menu(Route.ASK_UNDO(), "What to undo…", _options(undoable.actions)),
        pager(Route.UNDOABLE, character_id, page=page, pages=undoable.pages_known, counted=False),
    )


def undo_question(reversal: Reversal, hints: Hints, purchases: list[Action]) -> Screen:
    """What would be reversed, with Confirm. `purchases` are those of a basket that could be undone alone."""
    title = "### Undo this, and announce it?" if reversal.is_announced else "### Undo this?"
    lines = [title, *_reversal_lines(reversal, hints)]
    return confirmation(lines, Route.UNDO(reversal.action.handle), above=purchase_menu(purchases))


def purchase_menu(purchases: list[Action]) -> Part:
    options = [option(action.summary, action.handle) for action in purchases]
    return menu(Route.ASK_UNDO(), "Undo only one…", options)


def undone_screen(reversal: Reversal, hints: Hints) -> Screen:
    """What was reversed, for the GM."""
    return done("### Undone", *_reversal_lines(reversal, hints))


def undone_announcement(reversal: Reversal, hints: Hints) -> list[Screen]:
    """The corrected balances, for the channel that saw the wrong ones."""
    lines = ["### Undone", plain(reversal.action.summary)]
    for character in reversal.public_characters:
        lines.append(_recipient_line(character, reversal, hints))
    return messages(lines, colour=BLUE)


def _options(actions: list[Action]) -> list[SelectOption]:
    """Actions that would look alike, such as an award sent twice in a minute, are numbered by age."""
    looks = [(clip(action.summary, 100), _origin(action)) for action in actions]
    total = Counter(looks)
    unlisted = Counter(looks)
    options = []
    for action, look in zip(actions, looks, strict=True):
        label, description = look
        if total[look] > 1:
            description = f"{unlisted[look]} of {total[look]} · {description}"
            unlisted[look] -= 1
        options.append(option(label, action.handle, description))
    return options


def _origin(action: Action) -> str:
    facts = [clip(action.who, 60)]
    if action.entry.at:
        facts.append(f"{action.entry.at:%d %b %Y %H:%M} UTC")
    if action.alone:
        facts.append(f"#{action.entry.id}")
    return " · ".join(facts)


def _reversal_lines(reversal: Reversal, hints: Hints) -> list[str]:
    action = reversal.action
    lines = [f"The entry: {bold(action.summary)}"]
    if len(reversal.characters) == 1:
        (character,) = reversal.characters
        return [*lines, _balance(character, reversal), *effect_lines(character.name, reversal.effect)]
    # Those who are put down come first, since a long list is cut short.
    for character in sorted(reversal.characters, key=lambda each: not hints.get(each.id, Hint()).emptied):
        lines.append(_recipient_line(character, reversal, hints))
    return lines


def _recipient_line(character: Character, reversal: Reversal, hints: Hints) -> str:
    facts = [_balance(character, reversal), *hint_facts(character.name, hints.get(character.id, Hint()))]
    return f"- {fit(facts, _LINE_ROOM, ' · ')}"


def _balance(character: Character, reversal: Reversal) -> str:
    before, sheet = character.progress.xp, reversal.sheets[character.id]
    if before == sheet.progress.xp:
        return plain(character.label)
    after = amount_of(sheet.progress.xp, sheet.current.xp_name)
    return f"{plain(character.label)}: {before:,} → {bold(after)}"
