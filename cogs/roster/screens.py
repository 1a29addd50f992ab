"""The roster: everyone on the server, those who need a GM first."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from discord import ui

from bot.records import Character, Status
from bot.usecases.characters.approval import Roster
from bot.usecases.characters.sheets import Listed
from cogs.kit.routes import Route
from cogs.kit.text import bold, length, page_of, paginate, plain
from cogs.kit.widgets import GREEN, PRIMARY, Form, Part, Screen, button, field, pager, row
from cogs.sheets.screens import player_of
from core_rules import limits
from core_rules.text.wording import listed

_GROUPS = ("Waiting for approval", "Still building", "In no party", "In a party", "NPCs", "Retired")
_BY_STATUS = {Status.PENDING: _GROUPS[0], Status.DRAFT: _GROUPS[1], Status.RETIRED: _GROUPS[-1]}
_BODY_ROOM = 3600
# A line with a button costs this much of the room, which keeps a page within 40 components.
_BUTTON_COST = 450


@dataclass(frozen=True)
class _Line:
    group: int
    text: str
    button: ui.Button[Any] | None


def roster_screen(roster: Roster, page: int = 0) -> Screen:
    if not roster.characters:
        return Screen("Nobody has a character here yet. Players start with `/newchar`.")
    lines = sorted(
        (_line(each, roster.parties.get(each.character.id, [])) for each in roster.characters),
        key=lambda line: line.group,
    )
    pages = paginate(
        lines, _BODY_ROOM, lambda line: max(length(line.text) + 1, _BUTTON_COST * bool(line.button)), most=20
    )
    shown, page = page_of(pages, page)
    parts: list[Part] = ["## Roster"]
    for group, members in groupby(shown, lambda line: line.group):
        parts.append(f"### {_GROUPS[group]} ({sum(line.group == group for line in lines)})")
        parts += [
            ui.Section(line.text, accessory=line.button) if line.button else line.text for line in members
        ]
    return Screen(*parts, pager(Route.ROSTER, page=page, pages=len(pages)))


def _line(entry: Listed, parties: list[str]) -> _Line:
    character = entry.character
    detail = " · ".join(filter(None, [entry.game, entry.step or listed(parties, most=2)]))
    text = f"{bold(character.name)} · {plain(player_of(character))}\n-# {plain(detail)}"
    return _Line(_GROUPS.index(_group(character, parties)), text, _button(character))


def _group(character: Character, parties: list[str]) -> str:
    if character.status is not Status.ACTIVE:
        return _BY_STATUS[character.status]
    return "NPCs" if character.npc else "In a party" if parties else "In no party"


def _button(character: Character) -> ui.Button[Any] | None:
    if character.status is Status.PENDING:
        return button("Review", Route.OPEN_SHEET(character.id), PRIMARY)
    if character.status is not Status.DRAFT:
        return None
    if character.npc:  # any GM may carry on with it
        return button("Resume", Route.RESUME(character.id))
    return button("Join thread", Route.JOIN_THREAD(character.id)) if character.thread_id else None


def approved_screen(character: Character) -> Screen:
    return Screen(f"Approved {bold(character.name)}.", row(button("Roster", Route.ROSTER(0))), colour=GREEN)


def send_back_form(character: Character, seen: str) -> Form:
    note = field("note", "What should the player change?", most=limits.REASON, long=True, required=True)
    return Form(f"Send back {character.name}", Route.SEND_BACK(character.id, seen), note)
