"""Looking round the shop: /upgrade."""

from dataclasses import dataclass

from bot.application.request import Request, reads
from bot.records.stored import Character, fingerprint
from bot.usecases import access
from bot.usecases.paging import nearest_page
from bot.usecases.xp import basket_record, naming, upgrades
from bot.usecases.xp.naming import Blank
from bot.usecases.xp.upgrades import Preview
from core_rules.character.build import any_own_key
from core_rules.errors import Refusal
from core_rules.play import basket, browsing, shop
from core_rules.play.basket import Basket
from core_rules.play.browsing import ShopGroup
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import snake_case
from core_rules.text.phrases import SLASH, listed
from core_rules.updates import further

PAGE = 25
LONGEST_QUERY = 24
# A view says which list is shown. It goes in custom ids, so it is short and has no punctuation.
OPENING = ""
FROM_LEVELS = "l"
_GROUP = "g"
_SEARCH = "q"
# A longer list keeps the game's order, so that only the page shown needs pricing.
_MOST_SORTED = 200
# One row of buttons. The rest are found in their groups.
_MOST_BLANKS = 5


@dataclass(frozen=True)
class ShopPage:
    """One page of offers, priced as they would be after the basket."""

    character: Character
    basket: Basket
    view: str
    title: str
    offers: list[shop.Offer]
    page: int
    pages: int
    groups: dict[str, ShopGroup]
    """By view. There are none where everything fits on the opening page."""
    blanks: list[Blank]
    for_player: bool
    """Whether a GM is shopping in the player's place."""
    on_request: list[str]
    """Steps that a level lets the player turn to. An answer there may change what there is to spend."""

    @property
    def is_search(self) -> bool:
        return self.view.startswith(_SEARCH)


@reads
def browse(request: Request, typed: str | None, typed_stat: str | None = None) -> ShopPage | Preview:
    """What a character can buy or, given a stat, that one offer."""
    character = access.find(request, access.PLAY, typed)
    if typed_stat is None:
        return page_for(request, character, OPENING, 0)
    sheet = request.sheet(character)
    _require_goods(sheet)
    return upgrades.single_preview(request, character, sheet, naming.find_number(sheet, typed_stat))


@reads
def shop_page(request: Request, character_id: int, view: str = OPENING, page: int = 0) -> ShopPage:
    """A page of one list. A group that is no longer there gives the opening list."""
    return page_for(request, access.load(request, access.PLAY, character_id), view, page)


@reads
def search(request: Request, character_id: int, typed: str) -> ShopPage:
    """What is for sale under a name."""
    character = access.load(request, access.PLAY, character_id)
    query = snake_case(typed)[:LONGEST_QUERY]
    if not query:
        raise Refusal("Type some of a name's letters or digits.")
    return page_for(request, character, _SEARCH + query, 0)


@reads
def check_access(request: Request, character_id: int) -> None:
    """Refuse someone who may not shop for this character."""
    access.load(request, access.PLAY, character_id)


@reads
def on_sale(request: Request, typed: str | None) -> list[tuple[str, str]]:
    """For autocomplete: the name and token of each number that a character can buy."""
    sheet = request.sheet(access.find(request, access.PLAY, typed))
    labels = sheet.labels
    return [(labels[key], naming.token(key)) for key in shop.for_sale(sheet)]


def page_for(request: Request, character: Character, view: str, page: int) -> ShopPage:
    """As `shop_page`, for a character that the actor is known to have the right to."""
    filled = basket.fill(request.sheet(character), basket_record.load(request, character.id).wishes)
    sheet = filled.after
    if not filled.wishes:
        _require_goods(sheet)
    keys = browsing.stock(sheet)
    own_steps = shop.steps_selling_own_entries(sheet)
    by_view = {}
    if len(keys) + len(own_steps) > PAGE or len(own_steps) > _MOST_BLANKS:
        by_view = {_view_of(shop_group): shop_group for shop_group in browsing.groups(sheet, keys)}

    title, on_request = "", []
    if shop_group := by_view.get(view):
        title, keys = shop_group.name, shop_group.keys
        own_steps = [step for step in own_steps if step.id == shop_group.step_id]
    elif view == FROM_LEVELS and (pools := further.level_pools(request.sheet(character))):
        pool_ids = {balance.pool.id for balance in pools}
        title, by_view = f"Level up: {listed([balance.pool.name for balance in pools])}", {}
        if not (filled.wishes or character.update_waits or upgrades.is_for_player(request, character)):
            on_request = [step.name for step in further.level_requests(filled.after)]
        keys = [key for key in keys if shop.takes_one_of(sheet, key, pool_ids)]
        own_steps = [step for step in own_steps if shop.takes_one_of(sheet, any_own_key(step.id), pool_ids)]
    elif view.startswith(_SEARCH):
        title = view.removeprefix(_SEARCH).replace("_", " ")
        keys = browsing.search(sheet, keys, title)
    else:
        view = OPENING
        if by_view:
            keys = browsing.opening(sheet, keys)

    page, pages = nearest_page(page, len(keys), PAGE)
    blanks = [naming.blank(sheet, step) for step in own_steps[:_MOST_BLANKS]]
    for_player = upgrades.is_for_player(request, character)
    offers = _page_of_offers(sheet, keys, page)
    return ShopPage(
        character, filled, view, title, offers, page, pages, by_view, blanks, for_player, on_request
    )


def _view_of(shop_group: ShopGroup) -> str:
    return _GROUP + fingerprint(shop_group.step_id, shop_group.group)[:8]


def _page_of_offers(sheet: Sheet, keys: list[str], page: int) -> list[shop.Offer]:
    """Those that can be bought come first."""
    shown = slice(page * PAGE, (page + 1) * PAGE)
    if len(keys) > _MOST_SORTED:
        keys, shown = keys[shown], slice(None)
    return sorted(shop.offers(sheet, keys), key=lambda offer: not offer.is_open)[shown]


def _require_goods(sheet: Sheet) -> None:
    if shop.sells_anything(sheet):
        return
    game = sheet.current
    if game.upgrades:
        raise Refusal(
            f"{game.name} sells nothing to this character as it stands. {SLASH}character update brings in "
            "any step that it skipped or that the game has gained."
        )
    raise Refusal(
        f"{game.name} sells nothing for {game.xp_name}. {SLASH}xp spend records any other purchase."
    )
