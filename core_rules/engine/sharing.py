"""Sharing out a build's costs among its pools. The result never depends on their order."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from core_rules.schema.pools import Pool

Payers = tuple[str, ...]


class Balance(NamedTuple):
    """How a pool stands."""

    pool: Pool
    size: int
    """With what entries gave back."""
    spent: int
    """Without what overflowed."""
    overflowed: int = 0

    @property
    def left(self) -> int:
        return self.size - self.spent

    @property
    def xp(self) -> int:
        """What the points left would become."""
        return max(self.left, 0) * self.pool.spare_xp


class Charge(NamedTuple):
    """A kind of cost. A bill says how many points of each kind there are."""

    payers: Payers
    """The ids of the pools that may pay it, the preferred one first."""
    step_id: str = ""
    """Keeps one step's refunds apart from another's, since each has its own limit."""
    refund_limit: int | None = None
    """Set for points that a step's entries give back: the most that they may."""


Bill = Counter[Charge]


def share_out(
    pools: Sequence[Pool], sizes: Mapping[str, int], bill: Mapping[Charge, int]
) -> dict[str, Balance]:
    """The balance of each pool that has a size. `pools` has each before the one that it overflows into."""
    sizes, spent = dict(sizes), dict.fromkeys(sizes, 0)
    flexible: dict[Payers, int] = {}
    for charge, points in bill.items():
        if not charge.payers:
            continue
        if charge.refund_limit is not None:
            sizes[charge.payers[0]] += min(-points, charge.refund_limit)
        elif len(charge.payers) == 1 or points < 0:
            spent[charge.payers[0]] += points
        else:
            flexible[charge.payers] = flexible.get(charge.payers, 0) + points
    if flexible:
        _place(Counter(flexible), sizes, spent)
    balances = {}
    for pool in pools:
        if pool.id not in sizes:
            continue
        beyond = 0
        if pool.overflow and pool.overflow.pool in sizes:
            beyond = max(spent[pool.id] - sizes[pool.id], 0)
            spent[pool.overflow.pool] += beyond * pool.overflow.rate
        balances[pool.id] = Balance(pool, sizes[pool.id], spent[pool.id] - beyond, beyond)
    return balances


def difference(after: Bill, before: Bill) -> Bill:
    """Unlike a Counter's minus sign, this keeps what is negative."""
    change = Counter(after)
    change.subtract(before)
    return change


def has_no_payer(bill: Bill) -> bool:
    """Whether some of it is for no pool to pay."""
    return any(points > 0 and not charge.payers for charge, points in bill.items())


def shortfall(balances: Iterable[Balance]) -> int:
    """How many points the pools lack between them."""
    return sum(max(-balance.left, 0) for balance in balances)


def _place(waiting: Counter[Payers], sizes: Mapping[str, int], spent: dict[str, int]) -> None:
    """Fill each pool in turn, moving earlier points to make room. The rest goes to its last payer."""
    placed: Counter[tuple[Payers, str]] = Counter()
    kinds = sorted(waiting)
    ranked = sorted((rank, pool_id) for payers in kinds for rank, pool_id in enumerate(payers))
    # A pool that any cost has as a later choice comes after the pools that it prefers.
    in_order = reversed(dict.fromkeys(pool_id for _, pool_id in reversed(ranked)))
    for pool_id in in_order:
        while spent[pool_id] < sizes[pool_id] and (chain := _chain_into(pool_id, kinds, waiting, placed)):
            _move_along(chain, sizes[pool_id] - spent[pool_id], waiting, placed, spent)
    for payers, points in waiting.items():
        spent[payers[-1]] += points


def _chain_into(
    pool_id: str, kinds: list[Payers], waiting: Counter[Payers], placed: Counter[tuple[Payers, str]]
) -> list[tuple[Payers, str]]:
    """Moves that put one more point in a pool.

    Each is a kind of cost and the pool that takes it. Every kind but the last leaves the pool of the next
    move, and the last comes from what is waiting.
    """
    chains: dict[str, list[tuple[Payers, str]]] = {pool_id: []}
    queue = [pool_id]
    for target in queue:
        for payers in kinds:
            if target not in payers:
                continue
            chain = [*chains[target], (payers, target)]
            if waiting[payers] > 0:
                return chain
            for source in payers:
                if placed[payers, source] > 0 and source not in chains:
                    chains[source] = chain
                    queue.append(source)
    return []


def _move_along(
    chain: list[tuple[Payers, str]],
    room: int,
    waiting: Counter[Payers],
    placed: Counter[tuple[Payers, str]],
    spent: dict[str, int],
) -> None:
    leaving = [(chain[index][0], chain[index + 1][1]) for index in range(len(chain) - 1)]
    newcomer = chain[-1][0]
    points = min(room, waiting[newcomer], *(placed[each] for each in leaving))
    for move in chain:
        placed[move] += points
    for move in leaving:
        placed[move] -= points
    waiting[newcomer] -= points
    spent[chain[0][1]] += points
