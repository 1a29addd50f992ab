"""The Level up button: it opens whatever a level has left for the player to decide."""

from dataclasses import dataclass

from bot.application.request import Request, writes
from bot.records.stored import Character
from bot.usecases import access
from bot.usecases.wizard import updates
from bot.usecases.wizard.updating import UpdateWizard
from bot.usecases.xp import shop_pages, swaps
from bot.usecases.xp.shop_pages import ShopPage
from bot.usecases.xp.swaps import Choosing
from core_rules.errors import Refusal
from core_rules.play.swap_chances import open_swaps
from core_rules.updates import further

ACTIVE_CHARACTER = 0
"""In place of an id, where an award reached too many for a button each."""


@dataclass(frozen=True)
class NothingToDecide:
    """A level that asks for nothing, with what the player may still choose to do."""

    character: Character
    on_request: list[str]
    """The names of the steps that the player may turn to."""
    can_swap: bool


@writes
def begin(
    request: Request, character_id: int, channel_id: int | None, wants_optional: bool
) -> UpdateWizard | ShopPage | Choosing | NothingToDecide:
    """The steps come first, since an answer may bring more points to spend. What is optional is last."""
    character = access.typed_or_pressed(request, access.OWN_UPDATABLE, character_id or "")
    sheet = request.sheet(character)
    has_steps = further.level_decisions(sheet) or (wants_optional and further.level_requests(sheet))
    if has_steps and not character.update_waits:
        return updates.open_for(request, character, channel_id, levelling=True)[0]
    if further.level_pools(sheet):
        return shop_pages.shop_page.run(request, character.id, shop_pages.FROM_LEVELS)
    if (steps := further.level_requests(sheet)) and not character.update_waits:
        return NothingToDecide(character, [step.name for step in steps], bool(open_swaps(sheet)))
    if open_swaps(sheet):
        return swaps.choose.run(request, character.id)
    if character.update_waits:
        raise Refusal(f"What you decided for {character.name} waits for a GM. You will be told.")
    raise Refusal(f"{character.name} has nothing left to decide.")
