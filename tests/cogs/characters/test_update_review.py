"""Nothing that an update does to a character is missing from its review."""

from cogs.kit.routes import Route
from tests.cogs.characters.updating import STATS, reviewed, sheet_of, update, version, veteran
from tests.cogs.telling import posted
from tests.core_rules.samples import catalogue, choice
from tests.whole_characters import write, write_in


async def test_an_update_that_puts_the_character_down_warns_its_player_and_the_gm(table):
    await veteran(table)
    await table.alice.run("damage", amount=9)
    await table.gm.install(version(derived=[{"name": "Health", "formula": "4 + might"}]))
    await (await table.gm.run("setup")).press_raw(Route.SETUP_APPROVAL(True))
    warning = "This puts Mira down: Health 0/8."
    panel = await reviewed(await update(table.alice))
    assert warning in panel.text
    await panel.press("Finish")
    review = await posted(table.gm)[-1].press("Review")
    assert warning in review.text
    await review.press("Approve")
    assert warning in posted(table.alice, panel.channel_id)[-1].text


async def test_two_answers_of_one_name_and_the_note_of_an_own_entry_are_all_listed(table):
    await veteran(table)
    story = {"kind": "text", "name": "Story", "fields": [{"name": "Home", "id": "home_story"}]}
    await table.gm.install(
        version(STATS, choice("Home", {"name": "Coast"}), story, catalogue("Tricks", own=True))
    )
    panel = await (await update(table.alice)).pick("Coast")
    await (await write(panel, home_story="A lighthouse")).press("Next")
    await write_in(panel, "Sea legs", note="+2 on a deck")
    changes = (await reviewed(panel)).text.split("In the rules")[0]
    for line in ("Home: Coast", "Home: A lighthouse", "Note on Sea legs: +2 on a deck"):
        assert line in changes


async def test_an_update_refunds_only_the_gear_that_comes_back_and_says_so(table):
    kit = {"upgrades": [{"name": "Kit", "stats": ["gear"], "price": 5}]}
    await veteran(table, version(STATS, catalogue("Gear", "Rope", "Lamp", gear=True, max=3, budget=0), **kit))
    for _ in range(3):
        await table.alice.buy("Rope")
    await table.alice.run("item remove", name="Rope")
    await table.gm.install(version(STATS, catalogue("Gear", "Lamp", gear=True, budget=0), **kit))
    review = await reviewed(await update(table.alice))
    assert "Of that, 5 XP stays spent: Rope, used up or given away.\nIn hand: 85 → 95 XP" in review.text
    await review.press("Finish")
    assert "XP 95 in hand" in (await sheet_of(table)).text
