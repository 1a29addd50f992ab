"""Screens for /xp undo."""

from collections import Counter

from discord import SelectOption

from bot.records import Character
from bot.usecases.xp.undo import Action, Reversal, Undoable
from cogs.kit.routes import Route
from cogs.kit.text import bold, clip, plain
from cogs.kit.widgets import BLUE, Screen, button, confirmation, done, menu, messages, option, row
from cogs.xp.effects import effect_lines
from core_rules.text.wording import amount_of


def undoable_screen(undoable: Undoable) -> Screen:
    """A menu of what can be undone."""
    character_id, page = undoable.character_id, undoable.page
    pager = None
    if page or undoable.more:
        pager = row(
            button("‹ Newer", Route.UNDOABLE(character_id, page - 1), enabled=page > 0),
            button("Older ›", Route.UNDOABLE(character_id, page + 1), enabled=undoable.more),
        )
    return Screen(
        "## Undo\nPick what to reverse. The newest is first, and you will see the result before it is done.",
        menu(Route.ASK_UNDO(), "What to undo…", _options(undoable.actions)),
        pager,
    )


def undo_question(reversal: Reversal) -> Screen:
    """What would be reversed, with Confirm."""
    title = "### Undo this, and announce it?" if reversal.is_announced else "### Undo this?"
    return confirmation([title, *_reversal_lines(reversal)], Route.UNDO(reversal.action.batch))


def undone_screen(reversal: Reversal) -> Screen:
    """What was reversed, for the GM."""
    return done("### Undone", *_reversal_lines(reversal))


def undone_announcement(reversal: Reversal) -> list[Screen]:
    """The corrected balances, for the channel that saw the wrong ones."""
    lines = ["### Undone", plain(reversal.action.summary)]
    for character in reversal.public_characters:
        lines.append(f"- {_balance(character, reversal)}")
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
        options.append(option(label, action.batch, description))
    return options


def _origin(action: Action) -> str:
    facts = [clip(action.who, 60)]
    if action.entry.at:
        facts.append(f"{action.entry.at:%d %b %Y %H:%M} UTC")
    if action.alone:
        facts.append(f"#{action.entry.id}")
    return " · ".join(facts)


def _reversal_lines(reversal: Reversal) -> list[str]:
    action = reversal.action
    lines = [f"The entry: {bold(action.summary)}"]
    bullet = "" if action.alone else "- "
    for character in reversal.characters:
        lines.append(bullet + _balance(character, reversal))
    return lines + effect_lines(reversal.characters[0].name, reversal.effect)


def _balance(character: Character, reversal: Reversal) -> str:
    if not reversal.action.xp:
        return plain(character.label)
    before = character.progress.xp
    after = amount_of(before - reversal.action.xp, reversal.xp_names[character.id])
    return f"{plain(character.label)}: {before:,} → {bold(after)}"
