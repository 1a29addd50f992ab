"""Screens for giving and taking XP."""

from collections.abc import Collection

from bot.records import Character
from bot.usecases.xp.awards import Awarded, SpansGames
from bot.usecases.xp.orders import Order, Picking
from cogs.kit.paging import open_ended_pager
from cogs.kit.routes import Route
from cogs.kit.text import bold, fit, plain
from cogs.kit.widgets import PRIMARY, SUCCESS, Screen, button, confirmation, menu, messages, option, row
from core_rules.text.wording import counted, listed


def picking_screen(picking: Picking) -> Screen:
    """A page of characters to tick, under the names of everyone picked so far."""
    order, page = picking.order, picking.page
    picked = [plain(name) for name in picking.picked_names]
    status = "Pick everyone that it is for, then press **Confirm**."
    if picked:
        status = f"**{len(picked)} picked:** {fit(picked, 3000, ', ')}"
    if picked and order.split:
        status += f"\n{_shares(*divmod(order.xp, len(picked)))}"
    options = []
    for each in page.characters:
        facts = f"{each.owner_name} · {each.progress.xp:,} XP"
        options.append(option(each.name, each.id, facts, chosen=each.id in order.ids))
    return Screen(
        f"## {_order_title(order)}",
        plain(order.reason),
        status,
        menu(Route.AWARD_PICK(picking.ticket, page.number), "Characters…", options, several=True, least=0),
        open_ended_pager(Route.AWARD_PAGE, picking.ticket, page=page.number, more=page.more),
        row(
            button("Confirm", Route.AWARD(picking.ticket, False), SUCCESS, enabled=bool(picked)),
            button("Cancel", Route.DISMISS()),
        ),
    )


def spans_games_question(question: SpansGames) -> Screen:
    """Asks before one amount goes to characters of several games."""
    lines = [
        f"### {_order_title(question.order)} across different games?",
        "XP can be worth a thousand times more in one game than in another.",
    ]
    for game, names in question.names_by_game.items():
        lines.append(f"- {bold(game)}: {plain(listed(names, most=8))}")
    return confirmation(lines, Route.AWARD(question.ticket, True), style=PRIMARY)


def awarded_screens(awarded: Awarded, can_upgrade: Collection[int]) -> list[Screen]:
    """The announcement, with each new balance. It is public, so it names no NPC who was left out."""
    lines = [f"### {_awarded_title(awarded)}"]
    if awarded.order.reason:
        lines.append(plain(awarded.order.reason))
    if awarded.order.split:
        lines.append(_shares(awarded.xp_each, awarded.left_over))
    for character in awarded.recipients:
        lines.append(_recipient_line(character, character.id in can_upgrade, awarded.by_id))
    for character, state in awarded.left_out:
        if not character.npc:
            lines.append(f"-# Left out: {plain(character.name)}, {state}.")
    if can_upgrade:
        lines.append("-# `/upgrade` shows what is for sale.")
    return messages(lines)


def npcs_left_out(awarded: Awarded) -> Screen | None:
    """A private word to the GM, if the group had NPCs."""
    npcs = [each.name for each, _ in awarded.left_out if each.npc]
    if not npcs:
        return None
    return Screen(f"NPCs get no group awards, so this left out {plain(listed(npcs))}.")


def _order_title(order: Order) -> str:
    if order.split:
        return f"Split {order.xp:,} XP"
    if order.xp > 0:
        return f"Give {order.xp:,} XP"
    return f"Take {-order.xp:,} XP"


def _awarded_title(awarded: Awarded) -> str:
    order, recipients = awarded.order, awarded.recipients
    if order.party:
        whom = plain(order.party)
    elif len(recipients) == 1:
        whom = plain(recipients[0].name)
    else:
        whom = counted(len(recipients), "character")
    if order.split:
        return f"{order.xp:,} XP split among {whom}"
    if order.xp > 0:
        return f"{order.xp:,} XP for {whom}"
    return f"{-order.xp:,} XP taken from {whom}"


def _shares(xp_each: int, left_over: int) -> str:
    if left_over:
        return f"**{xp_each:,} XP** each, with {left_over:,} XP left over that goes to nobody."
    return f"**{xp_each:,} XP** each, with nothing left over."


def _recipient_line(character: Character, can_upgrade: bool, gm_id: int) -> str:
    line = f"- {plain(character.label)}: now **{character.progress.xp:,} XP**"
    if can_upgrade:
        line += " · can afford an upgrade"
    if character.owner_id == gm_id and not character.npc:
        line += " · the GM's own character"
    return line
