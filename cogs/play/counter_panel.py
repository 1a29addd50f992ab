"""The panel with buttons for each counter of a character or a party."""

from collections.abc import Sequence

from bot.usecases.play.counter_panels import CounterPanel
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, fit, page_of, plain
from cogs.kit.widgets import MENU_SIZE, Part, Screen, button, field, menu, option, pager, row
from core_rules.engine.counters import CounterState
from core_rules.play.counter_changes import RESET

_ON_A_PAGE = 4
_ROOM_FOR_MEMBERS = 400


def panel_screen(panel: CounterPanel, page: int = 0, showing: str | None = None) -> Screen:
    """One page of counters: the one asked for, or the one that has the counter whose key is `showing`."""
    keys = list(panel.counters)
    if showing in keys:
        page = keys.index(showing) // _ON_A_PAGE
    pages = chunks(keys, _ON_A_PAGE)
    shown, page = page_of(pages, page)

    parts: list[Part] = [f"## {plain(panel.name)}"]
    if panel.is_party:
        parts.append("-# A press changes the counter of every member in play.")
    for key in shown:
        parts += [_standing(panel, key), _buttons(panel, key)]
    turning = pager(Route.COUNTER_PAGE, panel.is_party, panel.row_id, page=page, pages=len(pages))
    return Screen(*parts, _pages_menu(panel, pages, page), turning)


def _pages_menu(panel: CounterPanel, pages: Sequence[Sequence[str]], page: int) -> Part:
    """Where there are many pages, the nearest ones by the counters that are on them."""
    if len(pages) < 3:
        return None
    first = max(min(page - MENU_SIZE // 2, len(pages) - MENU_SIZE), 0)
    choices = []
    for index, keys in list(enumerate(pages))[first : first + MENU_SIZE]:
        choices.append(option(", ".join(panel.counter(key).name for key in keys), index))
    return menu(Route.JUMP_TO_COUNTER(panel.is_party, panel.row_id), "Find a counter…", choices)


def change_form(panel: CounterPanel, key: str) -> Form:
    """Asks for a change that has no button."""
    counter = panel.counter(key)
    label = counter.name if panel.is_party else f"{counter.name}: now {counter.text}"
    hint = "+2 adds, -2 takes away, and a plain number is the new total"
    box = field("change", label, most=20, hint=hint, required=True)
    return Form(panel.name, Route.COUNTER_TYPED(panel.is_party, panel.row_id, key), box)


def _standing(panel: CounterPanel, key: str) -> str:
    counter = panel.counter(key)
    if panel.is_party:
        members = [f"{plain(name)} {_value(each)}" for name, each in panel.counters[key]]
        return (
            f"{bold(counter.name)}\n{fit(members, _ROOM_FOR_MEMBERS, joint=' · ', where=' in `/party show`')}"
        )
    text = f"{plain(counter.name)} {_value(counter)}"
    if counter.definition.description:
        text += f"\n-# {plain(counter.definition.description)}"
    return text


def _value(counter: CounterState) -> str:
    if counter.down:
        return f"**{counter.text}** (down)"
    return f"**{counter.text}**"


def _buttons(panel: CounterPanel, key: str) -> Part:
    # Ends disable nothing: the panel may be older than a change that someone else has made.
    may_raise = panel.is_gm or not panel.counter(key).definition.gm_gives
    place = (panel.is_party, panel.row_id, key)
    stacks = panel.counter(key).definition.stacks  # otherwise +1 would do nothing
    return row(
        button("−1", Route.MOVE_COUNTER(*place, "-1")),
        button("+1", Route.MOVE_COUNTER(*place, "+1"), enabled=may_raise) if stacks else None,
        button("Reset", Route.MOVE_COUNTER(*place, RESET), enabled=may_raise),
        button("Type…", Route.ASK_COUNTER(*place)),
    )
