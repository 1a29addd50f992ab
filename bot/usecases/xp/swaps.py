"""A player's swap of two scores, or of an entry for another."""

from dataclasses import dataclass

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, fingerprint
from bot.storage.queries import characters
from bot.usecases import access
from bot.usecases.bookkeeping import NewEntry, record_together, with_gear_settled
from bot.usecases.xp import naming
from bot.usecases.xp.naming import Blank
from bot.usecases.xp.score_changes import Effect, effect_of
from core_rules.errors import Refusal
from core_rules.play.swap_chances import open_swaps
from core_rules.play.swaps import Swapping, Trade
from core_rules.text.phrases import SLASH


@dataclass(frozen=True)
class Choosing:
    """What can be swapped or, once `first` is picked, what can take its place."""

    character: Character
    swapping: Swapping
    first: str
    keys: list[str]
    blank: Blank | None = None
    """Set if the player can write in a new entry."""


@dataclass(frozen=True)
class Swapped:
    """A swap, whether it is only shown or has been made."""

    character: Character
    summary: str
    effect: Effect
    stamp: str
    more_are_open: bool = False


@reads
def choose(request: Request, character_id: int, pressed_first: str = "") -> Choosing:
    character = access.load(request, access.OWN_ACTIVE, character_id)
    swapping = Swapping(request.sheet(character))
    if not swapping.swaps:
        raise Refusal(f"{character.name} has no swap open. {SLASH}rules Swaps says when there is one.")
    firsts = swapping.firsts()
    if not pressed_first:
        return Choosing(character, swapping, "", firsts)
    first, blank = _among(pressed_first, firsts), None
    if swapping.can_write_in(first):
        blank = naming.blank(swapping.sheet, swapping.step_of(first))
    return Choosing(character, swapping, first, swapping.seconds(first), blank)


@reads
def preview(request: Request, character_id: int, pressed_first: str, pressed_second: str) -> Swapped:
    choosing = choose.run(request, character_id, pressed_first)
    return _swapped(choosing, _trade(choosing, pressed_second))


@writes
def confirm(
    request: Request, character_id: int, pressed_first: str, pressed_second: str, seen: str
) -> Swapped:
    choosing = choose.run(request, character_id, pressed_first)
    if seen != stamp_of(choosing):
        raise Refusal(f"{choosing.character.name} has changed since that was shown, so nothing was swapped.")
    return made(request, choosing, _trade(choosing, pressed_second))


@writes
def write_in(
    request: Request, character_id: int, pressed_first: str, name: str, note: str, link: str
) -> Swapped:
    """Swap an entry for a new one of the player's own."""
    choosing = choose.run(request, character_id, pressed_first)
    if choosing.blank is None:
        raise Refusal("That cannot be swapped for an entry of your own.")
    return made(
        request, choosing, choosing.swapping.trade(choosing.first, choosing.blank.read(name, note, link))
    )


def stamp_of(choosing: Choosing) -> str:
    return fingerprint(choosing.character.stamp, choosing.swapping.sheet.current.digest)


def _trade(choosing: Choosing, pressed_second: str) -> Trade:
    return choosing.swapping.trade(
        choosing.first, _among(pressed_second, choosing.keys if choosing.first else [])
    )


def _among(pressed: str, keys: list[str]) -> str:
    key = naming.key_of(pressed, keys)
    if key not in keys:
        raise Refusal("That can no longer be swapped. Swap, on the sheet, lists what can.")
    return key


def _swapped(choosing: Choosing, trade: Trade, more_are_open: bool = False) -> Swapped:
    effect = effect_of(choosing.swapping.sheet, trade.after)
    return Swapped(choosing.character, trade.entries[0].reason, effect, stamp_of(choosing), more_are_open)


def made(request: Request, choosing: Choosing, trade: Trade) -> Swapped:
    character = with_gear_settled(request, choosing.character)
    character = characters.update(request.store, character, build=trade.build)
    (character,) = record_together(request, [NewEntry(character, entry) for entry in trade.entries])
    request.log(f"swapped {trade.entries[0].reason}, for {character.name}.", character)
    return _swapped(choosing, trade, bool(open_swaps(request.sheet(character))))
