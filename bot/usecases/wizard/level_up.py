"""The Level up button: it opens whatever a level has left for the player to decide."""

from bot.application.request import Request, writes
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


@writes
def begin(request: Request, character_id: int, channel_id: int | None) -> UpdateWizard | ShopPage | Choosing:
    """The steps come first, since an answer may bring more points to spend. What is optional is last."""
    character = access.typed_or_pressed(request, access.OWN_UPDATABLE, character_id or "")
    sheet = request.sheet(character)
    if further.level_decisions(sheet) and not character.update_waits:
        return updates.open_for(request, character, channel_id, levelling=True)[0]
    if further.level_pools(sheet):
        return shop_pages.shop_page.run(request, character.id, shop_pages.FROM_LEVELS)
    if open_swaps(sheet):
        return swaps.choose.run(request, character.id)
    if character.update_waits:
        raise Refusal(f"What you decided for {character.name} waits for a GM. You will be told.")
    if further.level_requests(sheet):
        return updates.open_for(request, character, channel_id, levelling=True)[0]
    raise Refusal(f"{character.name} has nothing left to decide.")
