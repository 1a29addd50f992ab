"""Recognising a lasting pool that another version of its game has under another id."""

from core_rules.engine.game import Game
from core_rules.schema.pools import Pool


def new_pool_ids(old: Game, new: Game) -> dict[str, str]:
    """For each lasting pool that is gone, the id of the new one that is most like it, if any is."""
    added = [pool for pool in new.pools if pool.lasting and pool.id not in old.plan.pools]
    ids = {}
    for pool in old.pools:
        if not pool.lasting or pool.id in new.plan.pools:
            continue
        paid_for, likeness = _paid_for(old, pool), {}
        for other in added:
            in_common = len(paid_for & _paid_for(new, other))
            if in_common or other.name == pool.name:
                same_terms = (
                    other.pays_for == pool.pays_for,
                    other.when == pool.when,
                    other.size == pool.size,
                )
                likeness[other.id] = (other.name == pool.name, in_common, *same_terms)
        if likeness:
            ids[pool.id] = max(likeness, key=lambda pool_id: likeness[pool_id])
    return ids


def _paid_for(game: Game, pool: Pool) -> set[str]:
    """The keys of what a pool pays for, at creation or in play."""
    keys = {key for key, upgrade in game.upgrade_of.items() if pool.id in upgrade.pool}
    return keys | {key for key, number in game.plan.numbers.items() if pool.id in number.pools}
