"""Screens for looking after characters."""

from bot.records.stored import GRACE_DAYS, GRACE_SECONDS, Character, Status
from bot.usecases import access
from bot.usecases.characters.editing import Edited, EditForm, RefusedEdit
from bot.usecases.characters.lifecycle import Moved
from bot.usecases.characters.reopening import Reopened
from bot.usecases.characters.sheets import Listed
from cogs.characters.active import arrival_for_gm, arrival_parts, handover_for_gm, handover_parts
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, bold, chunks, fit, page_of, plain
from cogs.kit.widgets import (
    GREEN,
    PRIMARY,
    Part,
    Screen,
    button,
    confirmation,
    done,
    field,
    menu,
    option,
    pager,
    refusal,
    row,
)
from cogs.sheets.pages import STATUS_WORDS
from core_rules import limits
from core_rules.text.phrases import counted

_LIST_PAGE = 7


def list_screen(own: list[Listed], page: int = 0) -> Screen:
    if not own:
        return Screen("You have no characters on this server yet. `/newchar` builds one.")
    pages = chunks(own, _LIST_PAGE)
    shown, page = page_of(pages, page)
    finished = [each for each in shown if each.character.status not in (Status.DRAFT, Status.DELETED)]
    return Screen(
        "## Your characters",
        *(part for each in shown for part in _list_entry(each)),
        "-# `/character use` changes which one is active." if len(own) > 1 else "",
        menu(
            Route.OPEN_SHEET(),
            "Open a sheet…",
            [option(e.character.name, e.character.id, e.game) for e in finished],
        ),
        pager(Route.CHARACTERS, page=page, pages=len(pages)),
    )


def _list_entry(listed: Listed) -> list[Part]:
    character = listed.character
    title, state = bold(character.name), STATUS_WORDS[character.status]
    if character.in_use:
        title, state = f"{title} ★", "active"
    facts = plain(" · ".join(filter(None, [listed.game, state, listed.step])))
    if character.npc:
        facts = f"NPC · {facts}"
    if character.deleted_at is not None:
        facts += f"; `/character restore` works until <t:{character.deleted_at + GRACE_SECONDS}:d>"
    elif character.status is not Status.DRAFT:
        facts += f" · {character.progress.xp:,} XP"
    text = f"{title}\n-# {facts}"
    if character.open_update and character.status in access.OWN_UPDATABLE.statuses:
        state = "waiting for approval" if character.update_waits else "unfinished"
        return [
            f"{text} · update {state}",
            row(
                button("Resume", Route.RESUME(character.id), PRIMARY),
                button("Cancel update", Route.ASK_DISCARD(character.id, True)),
            ),
        ]
    if character.status is not Status.DRAFT:
        return [text]
    return [
        text,
        row(
            button("Resume", Route.RESUME(character.id), PRIMARY),
            button("Discard", Route.ASK_DISCARD(character.id, True)),
        ),
    ]


def chosen_screen(character: Character) -> Screen:
    """The reply to choosing an active character."""
    return Screen(*arrival_parts(character), colour=GREEN)


def edit_form(form: EditForm) -> Form:
    character, words = form.character, form.words
    return Form(
        f"Edit {character.name}",
        Route.EDITED(character.id, form.seen),
        field("name", "Name", words.name, most=limits.CHARACTER_NAME, required=True),
        field(
            "description",
            "Description",
            words.description,
            most=limits.DESCRIPTION,
            hint="Shown to anyone who sees the sheet",
        ),
        field(
            "notes", "Notes", words.notes, most=limits.NOTES, hint="Only for the player and GMs", long=True
        ),
    )


def edit_result(result: Edited | RefusedEdit) -> Screen:
    if isinstance(result, RefusedEdit):
        return refusal(result.reasons, row(button("Edit again", Route.EDIT_AGAIN(result.ticket), PRIMARY)))
    lines = [f"Saved {bold(result.character.name)}."]
    if result.kept_both_notes:
        lines.append(
            "Someone else saved the notes while your form was open, so they now hold both texts. "
            "`/character edit` tidies them."
        )
    return done(*lines)


def update_cancelled_screen(character: Character) -> Screen:
    return done(f"Cancelled the update. {bold(character.name)} is unchanged.")


def retire_result(result: Moved | Character) -> Screen:
    """The outcome or, for another player's character, the question that comes first."""
    undo = "`/character restore` brings them back."
    if isinstance(result, Character):
        lines = [f"### Retire {plain(result.label)}?", f"Their player is told. {undo}"]
        return confirmation(lines, Route.RETIRE(result.id))
    return _departure_screen(result, f"{_whose(result)} is retired. {undo}")


def deleted_screen(moved: Moved) -> Screen:
    return _departure_screen(
        moved, f"Deleted {_whose(moved)}. `/character restore` works for {GRACE_DAYS} days."
    )


def restored_screen(moved: Moved) -> Screen:
    character = moved.character
    parts: list[Part] = [f"Restored {_whose(moved)}, who is {STATUS_WORDS[character.status]}."]
    if moved.by_player:
        parts += arrival_parts(character)
    else:
        parts.append(arrival_for_gm(character))
    return Screen(*parts, colour=GREEN)


def transferred_screen(moved: Moved) -> Screen:
    character = moved.character
    text = f"{bold(character.name)} now belongs to {plain(character.owner_name)}"
    if character.in_use:
        text += ", as their active character"
    return _departure_screen(moved, f"{text}.")


def _whose(moved: Moved) -> str:
    """The character's name, with its player's if that is not the reader."""
    if moved.by_player:
        return bold(moved.character.name)
    return bold(moved.character.label)


def _departure_screen(moved: Moved, text: str) -> Screen:
    parts: list[Part] = [text]
    if moved.by_player:
        parts += handover_parts(moved.handover)
    else:
        parts.append(handover_for_gm(moved.handover))
    return Screen(*parts, colour=GREEN)


def delete_question(character: Character) -> Screen:
    lines = [
        f"### Delete {plain(character.label)}?",
        f"`/character restore` can bring them back for {GRACE_DAYS} days.",
    ]
    return confirmation(lines, Route.DELETE(character.id))


def reopen_question(plan: Reopened) -> Screen:
    character = plan.character
    lines = [
        f"### Send {plain(character.label)} back to the wizard?",
        "Awards, adjustments and parties stay.",
    ]
    if character.open_update:
        lines.append("The update that its player has open is cancelled.")
    if plan.spending.purchases:
        lines += [f"These purchases are refunded, {plain(plan.refund)} in all:", *_refund_lines(plan)]
    else:
        lines.append("There are no purchases to refund.")
    if plan.not_refunded:
        lines.append(f"⚠️ {fit([plain(plan.not_refunded)], 500)}")
    return confirmation(lines, Route.REOPEN(character.id, character.stamp))


def reopened_screen(result: Reopened) -> Screen:
    character = result.character
    lines = [f"{bold(character.name)} is back in the wizard, with {character.progress.xp:,} XP in hand."]
    resume = None
    if character.npc:
        resume = button("Resume", Route.RESUME(character.id), PRIMARY)
    else:
        lines.append("-# Their player resumes it from `/character list`.")
    if news := handover_for_gm(result.handover):
        lines.append(news)
    if result.spending.purchases:
        lines += ["Refunded:", *_refund_lines(result)]
    if result.not_refunded:
        lines.append(f"⚠️ {plain(result.not_refunded)}")
    return Screen(fit(lines, MESSAGE_ROOM), row(resume), colour=GREEN)


def _refund_lines(plan: Reopened) -> list[str]:
    lines = [f"- {plain(line)}" for line in plan.latest]
    if earlier := plan.spending.purchases - len(plan.latest):
        lines.append(f"- and {counted(earlier, 'earlier purchase')}, in `/xp log`")
    return lines
