"""A game with the most steps and more than 1,000 entries."""

from functools import cache

from core_rules import limits
from tests.cogs.drafting import build_of
from tests.core_rules.samples import catalogue, whole_file
from tests.whole_characters import tick

ENTRIES_IN_A_STEP = 30


@cache
def shelves():
    """Each step takes two of its entries."""
    steps = []
    for shelf in range(limits.STEPS):
        entries = [f"Item {shelf:02}-{number:02}" for number in range(ENTRIES_IN_A_STEP)]
        steps.append(catalogue(f"Shelf {shelf:02}", *entries, budget=2))
    return whole_file(*steps)


async def test_random_fills_it_in_a_few_presses_and_keeps_what_was_done(table):
    await table.gm.install(shelves())
    panel = await tick(await table.alice.newchar("Mira", "whole"), "Item 00-03", "Item 00-04")
    await (await panel.press("Review")).press("Random for the rest")
    assert "too large for Random to do at once" in panel.text
    for _ in range(2):
        if not panel.buttons["Finish"]:
            await panel.press("Random for the rest")
    assert "Finished" in (await panel.press("Finish")).text
    scores = (await build_of(table.alice)).scores
    assert sum(scores.values()) == 2 * limits.STEPS and scores["item_00_03"] == scores["item_00_04"] == 1


async def test_the_review_leads_to_the_last_step_and_back(table):
    await table.gm.install(shelves())
    panel = await (await table.alice.newchar("Mira", "whole")).press("Next")
    await (await panel.press("Review")).pick("Shelf 99")
    await (await panel.press("Find")).submit(name="99-29")
    await tick(panel, "Item 99-29")
    assert "Step 100 of 101" in panel.text and "1 point left" in panel.text
    assert "Go to Shelf 00" in (await panel.press("Next")).buttons
