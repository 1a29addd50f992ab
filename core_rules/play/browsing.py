"""Finding things in a shop that may sell 1,500: what it opens on, its groups, and search by name."""

from dataclasses import dataclass, field

from core_rules.engine.game import ScoredStep
from core_rules.play import shop
from core_rules.play.rows import DERIVED_TITLE
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import snake_case
from core_rules.text.names import near_misses
from core_rules.text.phrases import from_to

_MOST_TRIED_FROM_POOLS = 100


@dataclass
class ShopGroup:
    """What is for sale in one group of a step, or among the derived stats."""

    step_id: str
    group: str
    name: str
    keys: list[str] = field(default_factory=list)
    takes_own_entries: bool = False


def stock(sheet: Sheet) -> list[str]:
    """The keys of what is for sale, without the entries that are taken and have no further level.

    What is bought off is listed only while the character has it, and a new entry only if a pool could pay.
    """
    keys = []
    for key in shop.for_sale(sheet):
        step = sheet.current.step_for(key)
        upgrade = sheet.current.upgrade_for(key)
        if upgrade and upgrade.amount < 0 and sheet.current.is_entry(key):
            if sheet.own_values[key] > 0:
                keys.append(key)
        elif sheet.current.is_entry(key) and not sheet.own_values[key] and shop.has_no_payer(sheet, key):
            continue
        elif sheet.toward_cap(key) <= 0 or step is None or step.has_levels(key):
            keys.append(key)
    return keys


def groups(sheet: Sheet, keys: list[str]) -> list[ShopGroup]:
    """The keys by group, and a group for each step in which the character can write in an entry."""
    found: dict[tuple[str, str], ShopGroup] = {}

    def shop_group(step: ScoredStep | None, group: str) -> ShopGroup:
        place = (step.id if step else "", group)
        if place not in found:
            found[place] = ShopGroup(*place, name=_group_name(step, group))
        return found[place]

    for key in keys:
        step = sheet.current.step_for(key)
        shop_group(step, _group(step, key)).keys.append(key)
    for step in shop.steps_selling_own_entries(sheet):
        shop_group(step, "").takes_own_entries = True
    return list(found.values())


def opening(sheet: Sheet, keys: list[str]) -> list[str]:
    """What an unspent lasting pool can buy now, and whatever the character has and could raise."""
    open_pools = {pool_id for pool_id, balance in sheet.pools.items() if balance.left > 0}
    from_pools, had = [], []
    for key in keys:
        upgrade = sheet.current.upgrade_for(key)
        if sheet.own_values[key] != 0 and not shop.has_no_payer(sheet, key):
            had.append(key)
        elif upgrade and open_pools.intersection(upgrade.pool):
            from_pools.append(key)
    tried = from_pools[:_MOST_TRIED_FROM_POOLS]
    return had + [key for key in tried if shop.offer(sheet, key, in_full=False).is_open]


def search(sheet: Sheet, keys: list[str], query: str) -> list[str]:
    """The keys whose name has every word of the query or, failing that, is spelled nearly so."""
    words = snake_case(query).split("_")
    found = []
    for key in keys:
        name = snake_case(sheet.names[key])
        if all(word in name for word in words):
            found.append(key)
    if found:
        return found
    near = near_misses(" ".join(words), [sheet.names[key] for key in keys])
    return [key for key in keys if sheet.names[key] in near]


def description(sheet: Sheet, key: str) -> str:
    """What a stat or entry does: the game's words, or for an own entry the player's note."""
    if entry := sheet.evaluation.own.get(key):
        return entry.note
    if step := sheet.current.step_for(key):
        return step.stat_of[key].summary
    return next((derived.description for derived in sheet.current.derived if derived.id == key), "")


def name_and_rise(sheet: Sheet, offer: shop.Offer) -> str:
    """With the score before and after a purchase, as the game writes it. An entry without levels has none."""
    if offer.is_first_taking or not offer.has_levels:
        return f"{offer.name} (buy off)" if offer.amount < 0 else offer.name
    step, value = sheet.current.step_for(offer.key), sheet.toward_cap(offer.key)
    write = step.written if step else str
    before, after = write(value), write(value + offer.amount)
    if before == "0" and after.isalpha():  # a first level with a name, such as Proficient
        return f"{offer.name} ({after})"
    return from_to(offer.name, before, after)


def _group(step: ScoredStep | None, key: str) -> str:
    if step is None or key not in step.stat_of:
        return ""
    return step.group_of(step.stat_of[key].id)


def _group_name(step: ScoredStep | None, group: str) -> str:
    if step is None:
        return DERIVED_TITLE
    if group:
        return f"{step.name}: {group}"
    return step.name
