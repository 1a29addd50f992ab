"""Screens for giving and taking XP."""

from collections.abc import Callable, Mapping
from functools import partial

from bot.records.stored import Character
from bot.usecases.wizard.level_up import ACTIVE_CHARACTER, NothingToDecide
from bot.usecases.xp.awards import Awarded, SpansGames
from bot.usecases.xp.orders import Order, Picking
from bot.usecases.xp.upgrade_hint import Hint
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, fit, plain
from cogs.kit.widgets import (
    GREEN,
    MENU_SIZE,
    PRIMARY,
    SUCCESS,
    Part,
    Screen,
    button,
    confirmation,
    menu,
    messages,
    option,
    pager,
    row,
)
from cogs.xp.effects import hint_facts
from core_rules.text.phrases import amount_of, counted, listed

_LINE_ROOM = 1000
_MOST_BUTTONS = 10


def picking_screen(picking: Picking) -> Screen:
    """A page of characters to tick, under the names of everyone picked so far."""
    order, page = picking.order, picking.page
    xp_names = set(picking.xp_names.values())
    amount = partial(amount_of, unit=xp_names.pop() if len(xp_names) == 1 else "XP")
    picked = [plain(name) for name in picking.picked_names]
    status = "Pick everyone that it is for, then press **Confirm**."
    if picked:
        status = f"**{len(picked)} picked:** {fit(picked, 3000, ', ')}"
    if picked and order.split:
        status += f"\n{_shares(*divmod(order.xp, len(picked)), amount)}"
    options = []
    for each in page.items:
        facts = f"{each.owner_name} · {amount_of(each.progress.xp, picking.xp_names[each.id])}"
        options.append(option(each.name, each.id, facts, chosen=each.id in order.ids))
    return Screen(
        f"## {_order_title(order, amount)}",
        plain(order.reason),
        status,
        menu(Route.AWARD_PICK(picking.ticket, page.number), "Characters…", options, most=MENU_SIZE, least=0),
        pager(Route.AWARD_PAGE, picking.ticket, page=page.number, pages=page.pages_known, counted=False),
        row(
            button("Confirm", Route.AWARD(picking.ticket, False), SUCCESS, enabled=bool(picked)),
            button("Cancel", Route.DISMISS()),
        ),
    )


def spans_games_question(question: SpansGames) -> Screen:
    """Asks before one amount goes to characters of several games."""
    lines = [
        f"### {_order_title(question.order, partial(amount_of, unit='XP'))} across different games?",
        "XP can be worth a thousand times more in one game than in another.",
    ]
    for game, names in question.names_by_game.items():
        lines.append(f"- {bold(game)}: {plain(listed(names, most=8))}")
    return confirmation(lines, Route.AWARD(question.ticket, True), style=PRIMARY)


def awarded_screens(awarded: Awarded, hints: Mapping[int, Hint]) -> list[Screen]:
    """The announcement, with each new balance. It is public, so it names no NPC who was left out."""
    lines = [f"### {_awarded_title(awarded)}"]
    if awarded.order.reason:
        lines.append(plain(awarded.order.reason))
    if awarded.order.split:
        lines.append(_shares(awarded.order.xp // len(awarded.recipients), awarded.left_over, awarded.amount))
    for character in awarded.recipients:
        lines.append(_recipient_line(awarded, character, hints.get(character.id, Hint())))
    for character, state in awarded.left_out:
        if not character.npc:
            lines.append(f"-# Left out: {plain(character.name)}, {state}.")
    if optional := dict.fromkeys(name for hint in hints.values() for name in hint.on_request):
        lines.append(f"-# **Level up** also offers {plain(listed(list(optional), most=3))}.")
    if any(hint.can_spend for hint in hints.values()):
        lines.append("-# `/upgrade` shows what is for sale.")
    return messages(lines, _level_up_rows(awarded, hints))


def _level_up_rows(awarded: Awarded, hints: Mapping[int, Hint]) -> list[Part]:
    """A button for each character with something to decide. It answers only to that character's player."""
    ready = [each for each in awarded.recipients if hints.get(each.id, Hint()).has_decisions]
    if len(ready) > _MOST_BUTTONS:
        return [row(button(_label(hints[ready[0].id]), Route.LEVEL_UP(ACTIVE_CHARACTER), PRIMARY))]
    buttons = []
    for character in ready:
        label = _label(hints[character.id])
        if len(awarded.recipients) > 1:
            label += f": {clip(character.name, 20)}"
        buttons.append(button(label, Route.LEVEL_UP(character.id), PRIMARY))
    return [row(*some) for some in chunks(buttons, 2)]


def _label(hint: Hint) -> str:
    return "Level up" if hint.can_level_up or hint.changes else "Swap"


def nothing_to_decide(level: NothingToDecide) -> Screen:
    """After Level up, where a newcomer would take an optional step for something that they must do."""
    character_id, steps = level.character.id, listed(level.on_request, "or", most=2)
    swap = button("Swap", Route.SWAPS(character_id, "", 0)) if level.can_swap else None
    return Screen(
        f"### Nothing to decide for {plain(level.character.name)}",
        "All that the level brings is already on the sheet.",
        f"-# Only if you want to: {'swap an earlier pick, or ' if swap else ''}add {plain(steps)}.",
        row(button("Sheet", Route.SHEET(character_id, 0), PRIMARY), swap),
        row(button(f"Add {steps}", Route.LEVEL_UP(character_id, True))),
        colour=GREEN,
    )


def npcs_left_out(awarded: Awarded) -> Screen | None:
    """A private word to the GM, if the group had NPCs."""
    npcs = [each.name for each, _ in awarded.left_out if each.npc]
    if not npcs:
        return None
    return Screen(f"NPCs get no group awards, so this left out {plain(listed(npcs))}.")


def _order_title(order: Order, amount: Callable[[int], str]) -> str:
    if order.milestone:
        return "Give a milestone" if order.level is None else f"Give level {order.level:,}"
    if order.split:
        return f"Split {plain(amount(order.xp))}"
    if order.xp > 0:
        return f"Give {plain(amount(order.xp))}"
    return f"Take {plain(amount(-order.xp))}"


def _awarded_title(awarded: Awarded) -> str:
    order, recipients = awarded.order, awarded.recipients
    if order.party:
        whom = plain(order.party)
    elif len(recipients) == 1:
        whom = plain(recipients[0].name)
    else:
        whom = counted(len(recipients), "character")
    if order.milestone:
        return f"A milestone for {whom}"
    amount = plain(awarded.amount(abs(order.xp)))
    if order.split:
        return f"{amount} split among {whom}"
    if awarded.gm_id is None:
        return f"{whom} marks {amount}"
    if order.xp > 0:
        return f"{amount} for {whom}"
    return f"{amount} taken from {whom}"


def _shares(xp_each: int, left_over: int, amount: Callable[[int], str]) -> str:
    if left_over:
        return f"{bold(amount(xp_each))} each, with {plain(amount(left_over))} left over that goes to nobody."
    return f"{bold(amount(xp_each))} each, with nothing left over."


def _recipient_line(awarded: Awarded, character: Character, hint: Hint) -> str:
    balance = amount_of(character.progress.xp, awarded.sheets[character.id].current.xp_name)
    facts = [f"{plain(character.label)}: now {bold(balance)}"]
    if not awarded.amounts[character.id]:  # a milestone in a game without levels
        facts = [plain(character.label)]
    facts += hint_facts(character.name, hint)
    if hint.can_afford:
        facts.append("can afford an upgrade")
    if character.owner_id == awarded.gm_id and not character.npc:
        facts.append("the GM's own character")
    if len(awarded.recipients) == 1 and hint.changes:  # a new level has too much to say for one line
        return fit(facts, _LINE_ROOM, "\n- ")
    return f"- {fit(facts, _LINE_ROOM, ' · ')}"
