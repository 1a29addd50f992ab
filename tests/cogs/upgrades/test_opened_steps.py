"""A step that comes to apply in play, through a purchase."""

import pytest

from tests.cogs.playing import undo_latest
from tests.cogs.upgrades.shopping import join, values, xp
from tests.core_rules.samples import catalogue, whole_file


@pytest.fixture
async def hunter(table):
    """Alice's Kit, with no moves and 10 XP. Each move and rote costs 3."""
    moves = catalogue("Moves", "Awakened", {"name": "Sceptic", "requires": "not awakened"})
    rotes = catalogue("Rotes", "Spark", when="awakened")
    sold = [{"name": "Move", "stats": ["moves", "rotes"], "price": 3}]
    await table.gm.install(whole_file(moves, rotes, upgrades=sold))
    await join(table, {"format": 2, "name": "Kit", "ruleset": "whole"}, xp=10)
    return table.alice


async def test_what_opened_it_cannot_be_undone_before_what_was_bought_in_it(table, hunter):
    await hunter.buy("Awakened")
    await hunter.buy("Spark")
    refusal = await (await table.gm.run("xp undo")).pick("-3 XP · Bought Awakened")
    assert "would take away Spark, with no refund. First undo #3 (Bought Spark, 3 XP)." in refusal.text
    for _ in range(2):
        await undo_latest(table, "Kit")
    assert (await values(table, "Kit", "awakened", "spark"), await xp(table, "Kit")) == ([0, None], 10)


async def test_an_entry_that_excludes_another_says_so_plainly(hunter):
    await hunter.buy("Awakened")
    assert "Cannot go with Awakened." in (await hunter.run("upgrade")).text
