"""The counters of a character or a party, as their panel and autocomplete list them."""

from dataclasses import dataclass, field

from bot.application.request import Request, reads
from bot.records.stored import Status
from bot.usecases import access
from bot.usecases.parties import parties
from bot.usecases.play.counters import lack_of, named
from bot.usecases.play.moving import Sheets, sheet_of
from core_rules.engine.counters import CounterState
from core_rules.errors import Refusal

_MEMBERS_CONSULTED = 10
"""Autocomplete cannot wait for every sheet of a large party."""


@dataclass(frozen=True)
class CounterPanel:
    name: str
    row_id: int
    """The id of the character or the party."""
    is_party: bool
    is_gm: bool
    counters: dict[str, list[tuple[str, CounterState]]] = field(default_factory=dict)
    """By key: the name of each character that has the counter, and where it stands."""

    def counter(self, typed: str) -> CounterState:
        """The counter that a key or a name means, as its first holder has it."""
        return named([holders[0][1] for holders in self.counters.values()], typed)

    def add(self, holder: str, counters: list[CounterState]) -> None:
        for counter in counters:
            self.counters.setdefault(counter.key, []).append((holder, counter))


@reads
def of_character(request: Request, which: str | int | None) -> CounterPanel:
    character = access.typed_or_pressed(request, access.PLAY, which or "")
    sheet = request.sheet(character)
    if not sheet.counters:
        raise lack_of(sheet, character, "counters")
    panel = CounterPanel(character.name, character.id, is_party=False, is_gm=request.is_gm)
    panel.add(character.name, sheet.counters)
    return panel


@reads
def of_party(request: Request, party_id: int, evaluated: Sheets) -> CounterPanel:
    party = parties.to_change.run(request, party_id)
    panel = CounterPanel(party.name, party.id, is_party=True, is_gm=True)
    for character in parties.members(request, party):
        if character.status is Status.ACTIVE:
            panel.add(character.name, sheet_of(request, character, evaluated).counters)
    if not panel.counters:
        raise Refusal(f"Nobody in {party.name} is in play with a counter.")
    return panel


@reads
def suggest(
    request: Request, typed_character: str | None, typed_party: str | None, for_damage: bool
) -> list[tuple[str, str]]:
    """For autocomplete: the name and key of each counter that the character or the party has."""
    if typed_party:
        members = parties.members(request, parties.to_change.run(request, typed_party))
        holders = [each for each in members if each.status is Status.ACTIVE][:_MEMBERS_CONSULTED]
    else:
        holders = [access.find(request, access.MANAGE_FINISHED, typed_character)]
    names = {}
    for character in holders:
        for counter in request.sheet(character).counters:
            if counter.definition.damage or counter.definition.absorbs or not for_damage:
                names[counter.key] = counter.name
    return [(name, key) for key, name in names.items()]
