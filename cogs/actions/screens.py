"""How using an action and applying its result look."""

from bot.usecases.play.actions import Used
from bot.usecases.play.moving import Changed
from bot.usecases.play.results import Result, Targets
from cogs.kit.routes import Route
from cogs.kit.text import bold
from cogs.kit.widgets import PRIMARY, SECONDARY, Screen, button, menu, option, pager, row
from cogs.play.counter_screens import changed_screens, facts_of, undo_button
from cogs.rolls.screens import deed_screens
from cogs.sheets.pages import player_of

_MOST_OPTIONAL = 4
"""With Half, they fill a row."""


def used_screens(used: Used) -> list[Screen]:
    """Each check with its result, and then the cost, with one Undo."""
    return [screen for each in (*used.earlier, used) for screen in _screens_of(each)]


def _screens_of(used: Used) -> list[Screen]:
    rolled, changed = used.rolled, used.changed
    assert rolled.deed is not None
    undo = undo_button(changed) if changed else None
    if changed and undo:
        undo.custom_id = Route.UNDO_ACTION(changed.ticket or 0, used.result_ticket or 0)
    show = button("Show the table", Route.SHOW_ROLL(used.show_ticket)) if used.show_ticket else None
    cost = facts_of(changed.outcomes[0], in_full=True) if changed else []
    return deed_screens(rolled, rolled.deed, cost, row(undo, show))


def targets_screen(targets: Targets, ticket: int, halved: bool, counted: int = 0) -> Screen:
    """Asks whom to apply a result to, and which of its optional parts count."""
    result, page = targets.result.with_optional(counted), targets.page
    amount = (
        f"**{result.amount // 2:,}** {result.effect}, half of"
        if halved
        else f"**{result.amount:,}** {result.effect} from"
    )
    if result.grants:
        amount = f"{bold(result.grants[1])} from"
    options = [
        option(each.name, each.id, player_of(each) + (" · has had it" if each.id in targets.done else ""))
        for each in page.items
    ]
    switches = []
    if result.effect == "damage":
        route = Route.RESULT_TARGETS(ticket, not halved, counted, page.number)
        switches.append(button("Half", route, PRIMARY if halved else SECONDARY))
    for place, (source, more) in enumerate(result.optional[:_MOST_OPTIONAL]):
        route = Route.RESULT_TARGETS(ticket, halved, counted ^ 1 << place, page.number)
        switches.append(button(f"{source} +{more:,}", route, PRIMARY if counted >> place & 1 else SECONDARY))
    return Screen(
        f"Who gets {amount} {bold(result.action)}?",
        menu(Route.APPLY_RESULT_TO(ticket, halved, counted, page.number), "Pick a character…", options),
        pager(
            Route.RESULT_TARGETS,
            ticket,
            halved,
            counted,
            page=page.number,
            pages=page.pages_known,
            counted=False,
        ),
        row(*switches),
    )


def applied_screens(result: Result, changed: Changed, halved: bool = False) -> list[Screen]:
    """As /damage and /heal show it. A secret action stays unnamed."""
    if result.is_secret:
        return changed_screens(changed)
    return changed_screens(changed, cause=f"{'Half of' if halved else 'From'} {result.action}")
