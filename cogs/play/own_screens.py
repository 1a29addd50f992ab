"""How a player's own counters, actions and bonuses look, and their forms."""

from collections.abc import Collection, Mapping
from typing import Any

from discord import ui

from bot.usecases.play.own_things import OwnView
from cogs.kit.forms import Form
from cogs.kit.numbers import change_lines
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, fit, page_of, plain
from cogs.kit.widgets import (
    AMBER,
    DANGER,
    GREEN,
    PRIMARY,
    Screen,
    button,
    field,
    menu,
    option,
    pager,
    row,
    separator,
)
from core_rules import limits
from core_rules.character.own_things import OwnBonus, OwnCounter, OwnThing
from core_rules.play.own_things.boxes import DAMAGE, KINDS, boxes_of, summary_of
from core_rules.play.rests import rests_of
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import counted

_ON_A_PAGE = 8
_SUMMARY = 120
_CHANGES_ROOM = 250
_NPC_ROOM = 1200
_BOX = limits.DICE_TEXT
_NOTHING_YET = (
    "Add what the game's rules here leave out.\n"
    "- A **counter** keeps uses or charges.\n- An **action** rolls its dice with `/use`.\n"
    "- A **bonus** changes a number or a roll."
)


def list_screen(view: OwnView, page: int = 0, news: str = "") -> Screen:
    """With `news`, it opens on the thing in hand and says what became of it."""
    character, things = view.character, list(view.sheet.progress.own_things)
    pages = chunks(things, _ON_A_PAGE) or [[]]
    if view.thing in things:
        page = things.index(view.thing) // _ON_A_PAGE
    shown, page = page_of(pages, page)
    lines = [f"{bold(each.name)}: {plain(clip(summary_of(view.sheet, each), _SUMMARY))}" for each in shown]
    choices = [option(each.name, each.id, KINDS[type(each)].capitalize()) for each in shown]
    adding = [
        button(f"+ {kind.capitalize()}", Route.ASK_OWN_THING(character.id, kind)) for kind in KINDS.values()
    ]
    return Screen(
        f"## {plain(character.name)}: your own",
        "\n".join(lines) or _NOTHING_YET,
        "" if character.npc else "-# Your sheet shows these as added by you, and GMs see that.",
        separator() if news else None,
        f"✅ {news} {bold(view.thing.name)}." if news and view.thing else "",
        fit(change_lines(view.changes), _CHANGES_ROOM),
        pager(Route.OWN_THINGS, character.id, page=page, pages=len(pages)),
        menu(Route.OWN_THING(character.id), "Change or remove…", choices),
        row(*adding, button("Back", Route.SHEET(character.id, 0))),
    )


def thing_screen(view: OwnView) -> Screen:
    character, thing = view.character, _in_hand(view)
    switch = None
    if isinstance(thing, OwnBonus):
        label = "Switch on" if thing.is_off else "Switch off"
        switch = button(label, Route.SWITCH_OWN_THING(character.id, thing.id, not thing.is_off))
    page = list(view.sheet.progress.own_things).index(thing) // _ON_A_PAGE
    return Screen(
        _described(view),
        fit(change_lines(view.changes), _CHANGES_ROOM),
        row(
            button("Change", Route.ASK_OWN_THING(character.id, KINDS[type(thing)], thing.id), PRIMARY), switch
        ),
        row(
            button("Back", Route.OWN_THINGS(character.id, page)),
            button("Remove", Route.ASK_REMOVE_OWN_THING(character.id, thing.id), DANGER),
        ),
    )


def removal_screen(view: OwnView) -> Screen:
    character, thing = view.character, _in_hand(view)
    confirm = button("Confirm", Route.REMOVE_OWN_THING(character.id, thing.id), DANGER)
    cancel = button("Cancel", Route.OWN_THING(character.id, thing.id))
    return Screen(_described(view), "**Remove it from the sheet?**", row(confirm, cancel), colour=AMBER)


def form(view: OwnView, kind: str) -> Form:
    thing, character = view.thing, view.character
    boxes = boxes_of(view.sheet, thing) if thing else {}

    def box(key: str, label: str, hint: str = "", most: int = _BOX, required: bool = False) -> ui.Label[Any]:
        opens_with = boxes.get(key, "")
        return field(key, label, opens_with, most=max(most, len(opens_with)), hint=hint, required=required)

    stat = _a_stat(view.sheet)
    if kind == "counter":
        fields = [
            box("name", "Name", most=limits.NAME, required=True),
            box("max", "Maximum", f"Such as 3, or {stat} + 1. Blank for one that counts up from 0."),
            *_counter_menus(view.sheet, thing if isinstance(thing, OwnCounter) else OwnCounter("", "")),
        ]
    elif kind == "action":
        fields = [
            box("name", "Name", f"Or all at once: Dagger, 1d20 + {stat}, 1d4 + 2", required=True),
            box("roll", "Check", f"Dice such as 1d20 + {stat}, or a stat to roll."),
            box("result", "Result", "Such as 1d4 + 2 damage, or 2d4 healing."),
            box("cost", "Cost", "How much of which counter, such as 1 Charges."),
        ]
    else:
        fields = [
            box("name", "Name", most=limits.NAME, required=True),
            box("amount", "How much", f"Such as +1, -2, {stat}, 1d4 or advantage.", required=True),
            box("to", "To what", f"Numbers or rolls, such as: {stat}, attack rolls", required=True),
        ]
    fields.append(field("note", "Note", boxes.get("note", ""), most=limits.DESCRIPTION, long=True))
    route = Route.SAVE_OWN_THING(character.id, kind, *([thing.id] if thing else []))
    return Form(f"Change {thing.name}" if thing else f"New {kind} for {character.name}", route, *fields)


def numbers_form(view: OwnView) -> Form:
    names = [derived.name for derived in view.sheet.made_under.derived[::-1] if not derived.each]
    hint = "Type only what changes, or paste a stat block. A name with auto follows its formula again."
    example = ", ".join(f"{name} 12" for name in [_a_stat(view.sheet), *names[:1]])
    box = field(
        "numbers", "Numbers", most=limits.TYPED_SCORES, hint=hint, long=True, required=True, example=example
    )
    return Form(f"Set numbers for {view.character.name}", Route.NPC_NUMBERS(view.character.id), box)


def numbers_screen(view: OwnView) -> Screen:
    character = view.character
    unread = fit([f"-# {plain(line)}" for line in view.passed_over], _NPC_ROOM)
    return Screen(
        f"## {plain(character.name)}",
        f"-# {counted(len(view.passed_over), 'line')} passed over:\n{unread}" if view.passed_over else "",
        fit(change_lines(view.changes), _NPC_ROOM) or "No number changed.",
        row(
            button("Back", Route.SHEET(character.id, 0)),
            button("Set numbers", Route.ASK_NPC_NUMBERS(character.id)),
        ),
        colour=GREEN,
    )


def _in_hand(view: OwnView) -> OwnThing:
    assert view.thing is not None
    return view.thing


def _described(view: OwnView) -> str:
    thing = _in_hand(view)
    summary = clip(summary_of(view.sheet, thing), 1000)
    heading = f"## {plain(thing.name)}\n-# {plain(view.character.name)}'s own {KINDS[type(thing)]}"
    return "\n".join(filter(None, [heading, plain(summary[0].upper() + summary[1:]), plain(thing.note)]))


def _a_stat(sheet: Sheet) -> str:
    """For examples, in the game's own words."""
    return next(iter(sheet.labels.values()), "2")


def _counter_menus(sheet: Sheet, counter: OwnCounter) -> list[ui.Label[Any]]:
    rests = {rest.id: rest.name for rest in rests_of(sheet)}
    menus = [_menu("rests", "Reset by", "No rest", rests, counter.rests, len(rests))] if rests else []
    damage = {value: words.capitalize() for value, words in DAMAGE.items()}
    return [*menus, _menu("damage", "Damage", "Damage leaves it alone", damage, [counter.damage], 1)]


def _menu(
    key: str, label: str, blank: str, names: Mapping[str, str], chosen: Collection[str | None], most: int
) -> ui.Label[Any]:
    options = [option(name, value, chosen=value in chosen) for value, name in names.items()]
    picker: ui.Select[Any] = ui.Select(
        custom_id=key, placeholder=blank, options=options, min_values=0, max_values=most, required=False
    )
    return ui.Label(text=label, component=picker)
