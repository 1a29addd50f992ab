"""The roster: everyone on the server, those who need a GM first."""

from typing import Any

from discord import ui

from bot.records.stored import Character, Status
from bot.usecases.characters.roster import Group, RosterPage
from bot.usecases.characters.sheets import Listed
from cogs.characters.active import arrival_for_gm
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.text import bold, clip, plain
from cogs.kit.widgets import GREEN, PRIMARY, Part, Screen, button, field, pager, row
from cogs.sheets.pages import player_of
from core_rules import limits
from core_rules.text.phrases import listed

_TITLES = {
    Group.WAITING: "Waiting for approval",
    Group.UPDATED: "Updates waiting for approval",
    Group.BUILDING: "Still building",
    Group.IN_NO_PARTY: "In no party",
    Group.IN_A_PARTY: "In a party",
    Group.NPCS: "NPCs",
    Group.RETIRED: "Retired",
}
# With the longest names, and every letter escaped, a page of lines still fits in a message.
_LONGEST_DETAIL = 75


def roster_screen(roster: RosterPage) -> Screen:
    if not roster.groups:
        return Screen("Nobody has a character here yet. Players start with `/newchar`.")
    parts: list[Part] = ["## Roster"]
    for group, members in roster.groups.items():
        parts.append(f"### {_TITLES[group]} ({roster.sizes[group]:,})")
        for each in members:
            parts.append(_line(group, each, roster.parties.get(each.character.id, [])))
    return Screen(*parts, pager(Route.ROSTER, page=roster.page, pages=roster.pages))


def _line(group: Group, entry: Listed, parties: list[str]) -> Part:
    character = entry.character
    detail = " · ".join(filter(None, [entry.game, entry.step or listed(parties, most=2)]))
    text = (
        f"{bold(character.name)} · {plain(player_of(character))}\n-# {plain(clip(detail, _LONGEST_DETAIL))}"
    )
    if accessory := _button(group, character):
        return ui.Section(text, accessory=accessory)
    return text


def _button(group: Group, character: Character) -> ui.Button[Any] | None:
    if group is Group.UPDATED:
        return button("Review", Route.REVIEW_UPDATE(character.id), PRIMARY)
    if character.status is Status.PENDING:
        return button("Review", Route.OPEN_SHEET(character.id), PRIMARY)
    if character.status is not Status.DRAFT:
        return None
    if character.npc:  # any GM may carry on with it
        return button("Resume", Route.RESUME(character.id))
    if character.thread_id:
        return button("Join thread", Route.JOIN_THREAD(character.id))
    return None


def approved_screen(character: Character) -> Screen:
    lines = [f"Approved {bold(character.name)}.", arrival_for_gm(character)]
    return Screen(*lines, row(button("Roster", Route.ROSTER(0))), colour=GREEN)


def update_answered_screen(text: str) -> Screen:
    return Screen(text, row(button("Roster", Route.ROSTER(0))), colour=GREEN)


def send_back_form(character: Character, custom_id: str) -> Form:
    note = field("note", "What should the player change?", most=limits.REASON, long=True, required=True)
    return Form(f"Send back {character.name}", custom_id, note)
