"""The buttons under a sheet, in rows that fit a phone."""

from typing import Any

from discord import ui

from bot.usecases.characters.sheets import SheetView
from cogs.kit.routes import Route
from cogs.kit.text import clip, paginate
from cogs.kit.widgets import PRIMARY, SECONDARY, SUCCESS, button
from cogs.sheets.pages import SheetPages
from core_rules.creation.decisions import unspent_in
from core_rules.play.rows import Kind
from core_rules.play.swap_chances import open_swaps
from core_rules.schema.layout import Everything
from core_rules.text.phrases import counted, listed
from core_rules.updates.further import decisions_to_offer, is_behind, level_decisions, level_pools

Button = ui.Button[Any]

_WIDEST_LABEL = 38
_MOST_IN_A_ROW = 3
_MOST_TABS_WITHOUT_MORE = 4
# In letters, of which a button's own edges take about four.
_ROW_WIDTH = 31
_EDGES = 4


def button_rows(view: SheetView, pages: SheetPages, tab: int, more: bool) -> list[list[Button]]:
    """The tabs, the ways to what changes in play, and last the row that is pressed most."""
    character_id = view.character.id
    main, others = _main_buttons(view), _keeping_buttons(view)
    news = [each for each in (_update_button(view), _swap_button(view)) if each]
    if pages.is_brief or len(pages.tabs) > _MOST_TABS_WITHOUT_MORE:
        news = news if more or tab == 0 else []
        every = {each.label: each for each in (*others, *main, *news)}
        in_front = _in_front(view, pages, tab)
        if "Level up" in every and "Upgrade" not in in_front and tab == 0:  # it then needs no row of its own
            in_front = ["Roll", "Level up"]
        shown = [every.pop(label) for label in in_front if label in every]
        news = [every.pop(each.label) for each in news if each.label in every]
        main, others = shown[:2], shown[2:] + (list(every.values()) if more else [])
        less = button("Less", Route.SHEET_TAB(character_id, tab, 0))
        main.append(less if more else button("More", Route.SHEET_MORE(character_id, tab)))
    tabs = [] if more else _tabs(character_id, pages.labels, tab)
    if pages.is_brief and tab == 0:  # every row is two lines of the page
        return [*_rows([*tabs[1:], *others, *news]), main]
    return [*_rows([*tabs, *others]), *_rows(news), main]


def _in_front(view: SheetView, pages: SheetPages, tab: int) -> list[str]:
    """The labels of those that do not wait behind More. In a game of levels, Level up does the buying."""
    labels = ["Roll", "Counters"]
    if not pages.laid_out.level:
        labels.insert(-1, "Upgrade")
    sections = pages.sections(tab) if tab else []
    if any(Everything.BELONGINGS in row.known_as for each in sections for row in each.rows):
        labels.append("Items")
    if any(each.kind is Kind.TEXTS for each in sections):
        labels.append("Texts")
    return labels


def _rows(buttons: list[Button]) -> list[list[Button]]:
    rows = paginate(buttons, _ROW_WIDTH, lambda each: len(each.label or "") + _EDGES, _MOST_IN_A_ROW)
    if len(rows) > len(buttons) / 2 + 1:  # a message has only so many parts, so long labels must wrap
        rows = paginate(buttons, _MOST_IN_A_ROW, lambda _: 1)
    return [each for each in rows if each]


def _tabs(character_id: int, tabs: dict[int, str], shown: int) -> list[Button]:
    buttons = []
    for tab, name in tabs.items() if len(tabs) > 1 else ():
        style = PRIMARY if tab == shown else SECONDARY
        buttons.append(button(name, Route.SHEET_TAB(character_id, tab, 0), style, enabled=tab != shown))
    return buttons


def _main_buttons(view: SheetView) -> list[Button]:
    character, buttons = view.character, []
    if view.can_roll:
        buttons.append(button("Roll", Route.ROLLS(character.id), PRIMARY))
    if view.can_upgrade:
        buttons.append(button("Upgrade", Route.SHOP(character.id, 0), PRIMARY))
    if view.can_review:
        buttons.append(button("Approve", Route.APPROVE(character.id, character.review_stamp), SUCCESS))
        buttons.append(button("Send back", Route.ASK_SEND_BACK(character.id, character.review_stamp)))
    buttons.append(button("Explain", Route.ORIGINS(character.id, 0)))
    return buttons


def _keeping_buttons(view: SheetView) -> list[Button]:
    character_id, buttons = view.character.id, []
    if view.can_play and view.sheet.counters:
        buttons.append(button("Counters", Route.COUNTERS(character_id)))
    if view.can_play:
        buttons.append(button("Items", Route.BELONGINGS(character_id)))
    if view.can_write:
        buttons.append(button("Texts", Route.TEXTS(character_id)))
    if view.can_play:
        buttons.append(button("Your own", Route.OWN_THINGS(character_id, 0)))
    if view.can_play and view.character.npc:
        buttons.append(button("Set numbers", Route.ASK_NPC_NUMBERS(character_id)))
    return buttons


def _update_button(view: SheetView) -> Button | None:
    """The way into a new level, an open update, unspent points, steps yet to be taken, or newer rules."""
    character = view.character
    if not view.can_update or character.update_waits:
        return None
    is_updating = character.open_update and not character.open_update.draft.levelling
    if not is_updating and (level_decisions(view.sheet) or (view.can_upgrade and level_pools(view.sheet))):
        return button("Level up", Route.LEVEL_UP(character.id), SUCCESS)
    decisions = decisions_to_offer(view.sheet)
    if character.open_update:
        label = "Resume the update"
    elif left := unspent_in(each for each in decisions if not each.is_unanswered):
        label = "Spend unspent points"
        if len({balance.pool.unit for balance in left}) == 1:  # money and skill points have no sum
            label = f"Spend {counted(sum(balance.left for balance in left), 'unspent point')}"
    elif decisions:
        label = f"Add {listed([each.step.name for each in decisions], most=3)}"
    elif is_behind(view.sheet):
        label = "Update to the new rules"
    else:
        return None
    return button(clip(label, _WIDEST_LABEL), Route.UPDATE(character.id))


def _swap_button(view: SheetView) -> Button | None:
    if not (view.can_update and view.can_play and open_swaps(view.sheet)):
        return None
    return button("Swap", Route.SWAPS(view.character.id, "", 0))
