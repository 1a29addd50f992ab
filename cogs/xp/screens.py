"""Screens for awards, the ledger and undo."""

from functools import partial

from bot.records import Character
from bot.usecases.bookkeeping import describe
from bot.usecases.xp.awards import Awarded, Order, Picking, SpansGames
from bot.usecases.xp.history import LOG_PAGE, Action, Log, Reversal, Undoable
from cogs.kit.numbers import change_lines
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, fit, length, page_of, paginate, plain
from cogs.kit.widgets import (
    MENU_SIZE,
    PRIMARY,
    SUCCESS,
    Part,
    Screen,
    button,
    confirmation,
    done,
    menu,
    messages,
    option,
    pager,
    row,
    separator,
)
from core_rules.model.ledger import Entry
from core_rules.text.wording import counted, listed

_LOG_ROOM = 3600


def _order_title(order: Order) -> str:
    return f"{'Give' if order.xp > 0 else 'Take'} {abs(order.xp):,} XP"


def picking_screen(picking: Picking, page: int = 0) -> Screen:
    order, pages = picking.order, chunks(picking.candidates, MENU_SIZE)
    shown, page = page_of(pages, page)
    picked = [plain(each.name) for each in picking.candidates if each.id in order.ids]
    options = [
        option(e.name, e.id, f"{e.owner_name} · {e.progress.xp:,} XP", chosen=e.id in order.ids)
        for e in shown
    ]
    return Screen(
        f"## {_order_title(order)}",
        plain(order.reason),
        f"**{len(picked)} picked:** {fit(picked, 3000, ', ')}"
        if picked
        else "Pick everyone that it is for, then press **Confirm**.",
        menu(Route.AWARD_PICK(picking.ticket, page), "Characters…", options, several=True, least=0),
        pager(Route.AWARD_PAGE, picking.ticket, page=page, pages=len(pages)),
        row(
            button("Confirm", Route.AWARD(picking.ticket, False), SUCCESS, enabled=bool(picked)),
            button("Cancel", Route.DISMISS()),
        ),
    )


def spans_games_question(question: SpansGames) -> Screen:
    lines = [
        f"### {_order_title(question.order)} across different games?",
        "XP can be worth a thousand times more in one game than in another.",
        *(
            f"- {bold(game)}: {plain(listed(names, most=8))}"
            for game, names in question.names_by_game.items()
        ),
    ]
    return confirmation(lines, Route.AWARD(question.ticket, True), style=PRIMARY)


def awarded_screens(awarded: Awarded) -> list[Screen]:
    order, ready = awarded.order, {each.id for each in awarded.can_upgrade}
    title = f"{order.xp:,} XP for" if order.xp > 0 else f"{-order.xp:,} XP taken from"
    alone = (
        awarded.recipients[0].name
        if len(awarded.recipients) == 1
        else counted(len(awarded.recipients), "character")
    )
    lines = [f"### {title} {plain(order.party or alone)}", *([plain(order.reason)] if order.reason else [])]
    for each in awarded.recipients:
        own = " · the GM's own character" * (each.owner_id == awarded.by_id and not each.npc)
        upgrade = " · can afford an upgrade" * (each.id in ready)
        lines.append(f"- {plain(each.label)}: now **{each.progress.xp:,} XP**{upgrade}{own}")
    # The announcement is public, so it names no NPC.
    lines += [
        f"-# Left out: {plain(each.name)}, {state}." for each, state in awarded.left_out if not each.npc
    ]
    return messages([*lines, *["-# `/upgrade` shows what is for sale."] * bool(ready)])


def npcs_left_out(awarded: Awarded) -> Screen | None:
    npcs = [each.name for each, _ in awarded.left_out if each.npc]
    return Screen(f"NPCs get no group awards, so this left out {plain(listed(npcs))}.") if npcs else None


def spent_screen(character: Character, entry: Entry) -> Screen:
    return done(
        f"{bold(character.name)} spent {-entry.xp:,} XP: {plain(entry.reason)}",
        f"**{character.progress.xp:,} XP** left.",
    )


def log_screen(log: Log, part: int = 0) -> Screen:
    """A page whose reasons are too long for one message is shown in parts."""
    character, progress = log.character, log.character.progress
    parts = paginate(log.entries, _LOG_ROOM, lambda entry: length(_log_line(log, entry)) + 1)
    shown, part = page_of(parts, part)
    return Screen(
        f"## {plain(character.name)}\nXP **{progress.xp:,}** in hand · {progress.earned:,} earned",
        separator(),
        *([_log_line(log, entry) for entry in shown] or ["Nothing has been earned or spent yet."]),
        _log_pager(log, shown, part, len(parts)) if len(shown) < character.entries else None,
    )


def _log_pager(log: Log, shown: list[Entry], part: int, parts: int) -> Part:
    to, page, top, bottom = partial(Route.LOG, log.character.id), log.page, shown[0].id, shown[-1].id
    newer, older, ends = top < log.character.entries, bottom > 1, log.pages > 2
    last_part = LOG_PAGE
    return row(
        button("«", to(0), enabled=newer) if ends else None,
        button("‹", to(page, part - 1) if part else to(page - 1, last_part), enabled=newer),
        button(f"#{top} to #{bottom}" if top > bottom else f"#{top}", to(page, part), enabled=False),
        button("›", to(page, part + 1) if part + 1 < parts else to(page + 1), enabled=older),
        button("»", to(log.pages - 1, last_part), enabled=older) if ends else None,
    )


def _log_line(log: Log, entry: Entry) -> str:
    who = plain(entry.by) if entry.by else "someone anonymous"
    facts = [f"#{entry.id}", f"balance {entry.balance:,}", who + " (own character)" * entry.own]
    when = [f"<t:{int(entry.at.timestamp())}:d>"] if entry.at else []
    change = f"**{entry.xp:+,} XP** · " if entry.xp else ""
    return f"{change}{plain(describe(entry, log.game))}\n-# {' · '.join(facts + when)}"


def undoable_screen(undoable: Undoable) -> Screen:
    options = [option(each.summary, each.batch, _origin(each)) for each in undoable.actions]
    character_id, page = undoable.character_id, undoable.page
    newer = button("‹ Newer", Route.UNDOABLE(character_id, page - 1), enabled=page > 0)
    older = button("Older ›", Route.UNDOABLE(character_id, page + 1), enabled=undoable.more)
    return Screen(
        "## Undo\nPick what to reverse. The newest is first, and you will see the result before it is done.",
        menu(Route.ASK_UNDO(), "What to undo…", options),
        row(newer, older) if page or undoable.more else None,
    )


def _origin(action: Action) -> str:
    when = f" · {action.entry.at:%d %b %Y}" if action.entry.at else ""
    return f"{clip(action.who, 70)}{when}" + (f" · #{action.entry.id}" if action.alone else "")


def _reversal_lines(reversal: Reversal) -> list[str]:
    xp = reversal.action.entry.xp
    bullet = "" if reversal.action.alone else "- "
    balances = [
        bullet + plain(c.label) + f": {c.progress.xp:,} → **{c.progress.xp - xp:,} XP**" * bool(xp)
        for c in reversal.characters
    ]
    return [f"The entry: {bold(reversal.action.summary)}", *balances, *change_lines(reversal.changes)]


def undo_question(reversal: Reversal) -> Screen:
    return confirmation(["### Undo this?", *_reversal_lines(reversal)], Route.UNDO(reversal.action.batch))


def undone_screen(reversal: Reversal) -> Screen:
    return done("### Undone", *_reversal_lines(reversal))
