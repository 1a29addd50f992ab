"""Formulas read what is carried and where counters stand, but neither can change what a build may be."""

import pytest

from tests.cogs.characters.levelling import STATS, checked, game, moved, offers
from tests.cogs.playing import give, upload
from tests.cogs.rolls.rolling import roll
from tests.cogs.sheets.whole import file_of
from tests.cogs.upgrades.shopping import left, values
from tests.core_rules.samples import catalogue, choice, point_buy

KIT = catalogue("Kit", {"name": "Shield", "adds": {"armour": 2, "might": 1}}, gear=True)
ARMOUR = {"name": "Armour", "formula": "10 + grace"}
WOUNDS = {"name": "Wounds", "max": 6, "damage": "fills"}
PAIN = {"name": "Pain", "formula": "wounds / 2"}


def check(**keys):
    return [{"name": "Test", "kind": "sum", "stats": ["stats"], "dice": "d20"} | keys]


async def pair(table, *steps, scores=None, **keys):
    """Alice's Mira and Bob's Vex, with Might 2 and Grace 2. Only Mira has the `scores`."""
    await table.gm.install(game(*steps, **{"upgrades": []} | keys))
    await table.alice.import_file(file_of("whole", "Mira", scores={"might": 2, "grace": 2} | (scores or {})))
    await table.bob.import_file(file_of("whole", "Vex", scores={"might": 2, "grace": 2}))


async def explained(person):
    return (await (await person.run("sheet")).press("Explain")).text


@pytest.mark.parametrize("optional", [False, True])
async def test_a_shields_bonus_goes_with_the_shield(table, optional):
    kit = KIT | {"optional": optional}
    await pair(table, kit, scores={"shield": 1}, derived=[ARMOUR], checks=check())

    async def expect(person, name, shields):
        assert await values(table, name, "armour", "might") == [12 + 2 * shields, 2 + shields]
        assert (await person.run("sheet")).stat("Armour") == str(12 + 2 * shields)
        assert ("Shield" in await explained(person)) == bool(shields)
        assert str(17 + shields) in (await roll(person, [15], stat="might")).text

    await expect(table.alice, "Mira", 1)
    await (await table.alice.run("item give", name="Shield", to="Vex")).press("Confirm")
    await expect(table.alice, "Mira", 0)
    await expect(table.bob, "Vex", 1)
    assert (await checked(table)).derived["armour"] == 12
    await moved(table)
    await table.bob.run("item remove", name="Shield")
    await expect(table.bob, "Vex", 0)
    await table.alice.run("item add", name="shield")
    await expect(table.alice, "Mira", 1)


async def test_gear_that_comes_and_goes_opens_no_step_sizes_no_pool_and_breaks_no_requirement(table):
    await pair(
        table,
        KIT,
        choice("Regret", "Sorrow", when="armour < 14", optional=True),
        choice("Pride", "Glory", when="shield", optional=True, allowed=False),
        catalogue("Feats", {"name": "Bash", "requires": "shield and might >= 3"}),
        catalogue("Drills", "March", budget=0),
        scores={"shield": 1, "bash": 1},
        derived=[ARMOUR],
        pools=[{"name": "Favour", "size": "armour", "lasting": True, "must_spend_all": False}],
        upgrades=[{"name": "Drill", "stats": ["drills"], "price": 14, "pool": "favour"}],
    )
    await (await table.alice.run("item give", name="Shield", to="Vex")).press("Confirm")
    assert await offers(table) == []
    assert (await left(table, "Mira"), await left(table, "Vex")) == ({"Favour": 14}, {"Favour": 12})
    assert "Add Regret" in (await table.bob.run("sheet")).buttons
    assert "bought" in (await table.alice.buy("March")).text
    report = await checked(table)
    assert (report.legal, list(report.warnings)) == (True, [])


async def test_derived_stats_checks_and_maximums_read_a_counter(table):
    breath = {"name": "Breath", "max": "5 - pain"}
    await pair(table, derived=[PAIN], counters=[WOUNDS, breath], checks=check(modifier="score - wounds"))
    await table.alice.run("damage", amount="5")
    sheet = await table.alice.run("sheet")
    assert sheet.stat("Pain") == "2"
    assert "3/3" in sheet.text
    assert "12" in (await roll(table.alice, [15], stat="might")).text
    assert "Wounds" in await explained(table.alice)
    assert (await checked(table)).derived["pain"] == 2
    await moved(table)
    await give(table, "Mira", 1)
    await table.alice.run("heal", amount="2")
    assert await values(table, "Mira", "pain") == [1]


def feats(**keys):
    return catalogue("Feats", {"name": "Grit"} | keys)


ACHE = {"name": "Ache", "formula": "0"}
MISUSES = {
    "opens a step": ([choice("Scar", "Limp", when="wounds > 2")], {}),
    "through a derived stat": ([choice("Scar", "Limp", when="pain")], {}),
    "through a condition": (
        [choice("Scar", "Limp", when="ache")],
        {"derived": [ACHE | {"formula": "1", "when": "wounds"}]},
    ),
    "through what an entry adds": (
        [feats(adds={"ache": "wounds"}), choice("Scar", "Limp", when="ache")],
        {"derived": [ACHE]},
    ),
    "through a count": ([choice("Scar", "Limp", when="count(stats, score > pain)")], {}),
    "through what each stat derives": (
        [choice("Scar", "Limp", when="might_ache")],
        {"derived": [ACHE | {"each": "stats", "formula": "score - wounds"}]},
    ),
    "through another counter": ([choice("Scar", "Limp", when="counters.wounds")], {}),
    "sizes a budget": ([catalogue("Feats", "Grit", budget="1 + pain")], {}),
    "sizes a pool": (
        [catalogue("Feats", "Grit", pool="luck")],
        {"pools": [{"name": "Luck", "size": "pain"}]},
    ),
    "adds to a pool": (
        [catalogue("Feats", {"name": "Grit", "adds": {"luck": "pain"}}, pool="luck")],
        {"pools": [{"name": "Luck", "size": 1}]},
    ),
    "sets a budget": (
        [choice("Rank", {"name": "Low", "budgets": {"feats": "pain"}}), catalogue("Feats", "Grit")],
        {},
    ),
    "adds to a score": ([feats(adds={"might": "0 - pain"})], {}),
    "is required": ([feats(requires="pain < 2")], {}),
    "is required of all": ([], {"requires": "wounds < 6"}),
    "is a cost": ([catalogue("Feats", {"name": "Grit", "cost": "1 + pain"}, budget=1)], {}),
    "is a range": ([point_buy("Arts", ["Fire"], budget=1, max="3 - pain")], {}),
    "is a link": ([feats(linked="pain", requires="linked < 2")], {}),
    "picks an array": ([point_buy("Arts", ["Fire"], arrays=[[1], {"when": "pain", "scores": [2]}])], {}),
    "asks for a text": ([{"kind": "text", "name": "Past", "fields": [{"name": "Scar", "when": "pain"}]}], {}),
}


@pytest.mark.parametrize("misuse", MISUSES)
async def test_a_counter_may_not_decide_what_a_build_can_be(table, misuse):
    steps, keys = MISUSES[misuse]
    keys = {"derived": [PAIN], "counters": [WOUNDS], "upgrades": []} | keys
    reply = await upload(table.gm, game(*steps, stats=STATS, **keys))
    assert "would change with the counter Wounds" in reply.text
    assert "Confirm" not in reply.buttons


@pytest.mark.parametrize(("divisor", "is_safe"), [("6 - wounds", False), ("7 - wounds", True)])
async def test_a_counter_can_be_anywhere_up_to_its_maximum(table, divisor, is_safe):
    pace = {"name": "Pace", "formula": f"12 / ({divisor})"}
    reply = await upload(table.gm, game(derived=[pace], counters=[WOUNDS], upgrades=[]))
    assert ("Confirm" in reply.buttons) == is_safe
