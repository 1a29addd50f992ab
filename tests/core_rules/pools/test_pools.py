from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from core_rules import Build, judge
from core_rules.engine.sharing import Charge, share_out, shortfall
from core_rules.schema.pools import Pool
from core_rules.wording.problems import worded
from tests.core_rules.recipes.cookbook import buy, left
from tests.core_rules.samples import catalogue, choice, point_buy, sheet, whole_game

SHARED = {"name": "Shared", "size": 6}


def build(**scores):
    return Build(scores=scores)


def test_steps_share_a_pool_and_it_is_judged_once_in_the_last_of_them():
    game = whole_game(
        point_buy(pool="shared"), catalogue("Feats", "Tough", pool="shared", cost=2), pools=[SHARED]
    )
    assert judge(game, build(might=4, tough=1)).legal
    (problem,) = judge(game, build(might=5, tough=1)).findings
    assert (problem.step_id, worded(problem)) == ("feats", "Shared: 7 of 6 points spent, 1 too many.")


def test_overflow_passes_down_a_chain_at_each_rate():
    pools = [SHARED | {"overflow": {"pool": "last", "rate": 10}}, {"name": "Last", "size": 30}]
    game = whole_game(point_buy(budget=2, overflow={"pool": "shared", "rate": 4}), pools=pools)
    assert left(game, build(might=3)) == {"Stats": 0, "Shared": 2, "Last": 30}
    assert left(game, build(might=4)) == {"Stats": 0, "Shared": 0, "Last": 10}


def test_each_list_has_its_own_limit_on_refunds():
    flaws = catalogue("Flaws", "Lame", "Blind", cost=-3, pool="shared", refund_limit=4)
    quirks = catalogue("Quirks", "Hums", "Snores", cost=-1, pool="shared", refund_limit=1)
    game = whole_game(flaws, quirks, pools=[SHARED])
    assert left(game, build(lame=1, blind=1, hums=1, snores=1)) == {"Shared": 6 + 4 + 1}


def test_a_cost_in_the_same_list_makes_no_room_for_more_refunds():
    entries = [{"name": "Lame", "cost": -9}, {"name": "Lucky", "cost": 5}]
    game = whole_game(catalogue("Traits", *entries, budget=2, refund_limit=3))
    assert left(game, build(lame=1, lucky=1)) == {"Traits": 0}


def test_an_option_or_an_entry_can_add_to_a_pool_or_a_budget():
    game = whole_game(
        choice("Folk", {"name": "Human", "adds": {"stats": 1}}),
        point_buy(budget=2, pool="shared"),
        catalogue("Years", {"name": "Decade", "max": 3, "adds": {"shared": 2}}),
        pools=[SHARED],
    )
    assert left(game, Build({"folk": "human"}, {"decade": 2})) == {"Stats": 3, "Shared": 10}


def test_a_pool_that_a_character_lacks_pays_for_nothing():
    game = whole_game(
        choice("Folk", {"name": "Elf"}, {"name": "Orc"}),
        catalogue("Spells", "Glow", pool="shared"),
        pools=[SHARED | {"when": "elf", "must_spend_all": False}],
    )
    assert judge(game, Build({"folk": "elf"}, {"glow": 1})).legal
    assert judge(game, Build({"folk": "orc"})).findings == []
    assert (
        "not something that Shared can pay for"
        in judge(game, Build({"folk": "orc"}, {"glow": 1})).problems[0]
    )


LASTING = whole_game(
    catalogue("Feats", "Tough", "Quick", "Wise", pool="slots"),
    pools=[{"name": "Slots", "size": "2 + xp_earned / 10", "lasting": True}],
    upgrades=[{"name": "Feat", "stats": ["feats"], "price": 1, "pool": "slots"}],
)


def test_a_lasting_pool_keeps_what_creation_left_and_pays_in_place_of_xp():
    assert judge(LASTING, build(tough=1)).legal
    basket = buy(sheet(LASTING, build(tough=1), xp=9, earned=9), "quick")
    assert (basket.refusals, basket.after.progress.xp, basket.after.pools["slots"].left) == ([], 9, 0)
    assert buy(basket.after, "wise").refusals == ["Wise: no points left in Slots."]


def test_a_lasting_pool_grows_with_xp_earned_whether_or_not_that_is_spent():
    assert buy(sheet(LASTING, build(tough=1, quick=1), xp=0, earned=10), "wise").refusals == []


def test_a_lasting_pool_that_shrinks_below_what_was_spent_is_overdrawn():
    overdrawn = sheet(LASTING, build(tough=1, quick=1), bought={"wise": 1}, spent={"slots": 1})
    assert list(map(worded, overdrawn.problems)) == ["Slots: 1 more is spent than has been earned."]


POOL_IDS = ("a", "b", "c", "d")
PAYERS = st.lists(st.sampled_from(POOL_IDS), min_size=1, unique=True).map(tuple)


@given(st.tuples(*[st.integers(0, 9)] * 4), st.dictionaries(PAYERS, st.integers(1, 9), max_size=6))
def test_costs_are_met_whenever_any_sharing_could_meet_them_and_in_any_order(numbers, costs):
    sizes = dict(zip(POOL_IDS, numbers, strict=True))
    pools = [Pool(name=pool_id, size=0) for pool_id in POOL_IDS]
    charges = [(Charge(payers), points) for payers, points in costs.items()]
    balances = share_out(pools, sizes, Counter(dict(charges)))
    assert balances == share_out(pools, sizes, Counter(dict(reversed(charges))))
    assert sum(balance.spent for balance in balances.values()) == sum(costs.values())

    # Hall's theorem: all can be paid unless some set of pools owes more than it holds.
    def is_short(some):
        owed = sum(points for payers, points in costs.items() if set(payers) <= set(some))
        return owed > sum(sizes[pool_id] for pool_id in some)

    is_impossible = any(is_short(some) for count in range(1, 5) for some in combinations(POOL_IDS, count))
    assert (shortfall(balances.values()) > 0) == is_impossible
