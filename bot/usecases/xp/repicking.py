"""A player's swap of many entries at once. What has been ticked so far travels in the controls."""

import base64
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, fingerprint
from bot.usecases import access
from bot.usecases.xp import naming, swaps
from bot.usecases.xp.swaps import Choosing, Swapped
from core_rules.errors import Refusal
from core_rules.play.repicking import repicked
from core_rules.play.swaps import Swapping
from core_rules.schema.swaps import Swap
from core_rules.text.phrases import SLASH

MOST_OFFERED = 240
"""A custom id has room for one bit for each of so many."""


@dataclass(frozen=True)
class Repicking:
    character: Character
    swapping: Swapping
    swap: Swap
    keys: list[str]
    """The entries that can be dropped or taken, in the game's order."""
    changed: frozenset[str] = frozenset()

    @property
    def changed_in_order(self) -> list[str]:
        return [key for key in self.keys if key in self.changed]

    def is_had(self, key: str) -> bool:
        return bool(self.swapping.sheet.evaluation.as_issued.chosen[key])

    @property
    def stamp(self) -> str:
        """Changes whenever a place in `keys` could come to mean something else."""
        return fingerprint(self.swap.id, *self.keys, *filter(self.is_had, self.keys))

    @property
    def ticks(self) -> str:
        bits = sum(1 << place for place, key in enumerate(self.keys) if key in self.changed)
        return base64.urlsafe_b64encode(bits.to_bytes((bits.bit_length() + 7) // 8, "little")).decode()

    @property
    def objections(self) -> tuple[str, ...]:
        try:
            repicked(self.swapping, self.swap, self.changed_in_order)
        except Refusal as refusal:
            return tuple(refusal.reasons)
        return ()


@reads
def resume(request: Request, character_id: int, place: int, ticks: str, seen: str) -> Repicking:
    """`place` is the swap's among the game's. A list that has changed since it was shown starts afresh."""
    character = access.load(request, access.OWN_ACTIVE, character_id)
    swapping = Swapping(request.sheet(character))
    swap = next(iter(swapping.sheet.current.definition.swaps[place : place + 1]), None)
    if swap is None or not swap.any_number or swap not in swapping.swaps:
        raise Refusal(
            f"{character.name} no longer has that swap open. {SLASH}rules Swaps says when there is one."
        )
    found = Repicking(character, swapping, swap, swapping.to_repick(swap, MOST_OFFERED))
    bits = 0
    if seen == found.stamp:
        with suppress(ValueError):
            bits = int.from_bytes(base64.urlsafe_b64decode(ticks), "little")
    return replace(found, changed=frozenset(key for at, key in enumerate(found.keys) if bits >> at & 1))


def with_ticks(found: Repicking, shown: Collection[str], ticked: Collection[str]) -> Repicking:
    """After a pick in the menu that shows some keys. `ticked` has their tokens."""
    changed = {key for key in shown if (naming.token(key) in ticked) != found.is_had(key)}
    return replace(found, changed=found.changed.difference(shown) | changed)


@writes
def confirm(request: Request, character_id: int, place: int, ticks: str, seen: str) -> Swapped:
    found = resume.run(request, character_id, place, ticks, seen)
    if seen != found.stamp:
        raise Refusal(f"{found.character.name} has changed since that was shown, so nothing was swapped.")
    trade = repicked(found.swapping, found.swap, found.changed_in_order)
    return swaps.made(request, Choosing(found.character, found.swapping, "", []), trade)
