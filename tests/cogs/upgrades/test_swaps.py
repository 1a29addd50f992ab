"""Swapping two scores or an entry, at a milestone or a level."""

import json

import pytest

from tests.cogs.characters.levelling import checked, game, moved, novice
from tests.cogs.play.acting import has, kindler, reaver
from tests.cogs.playing import give, stored, undo_latest, upload
from tests.cogs.sheets.whole import BARROW, adventurer, file_of, keeper
from tests.cogs.upgrades.shopping import basket_of, values, write_in
from tests.core_rules.samples import catalogue
from tests.whole_characters import install_recipe

RETRAINING = {"name": "Retraining", "stats": ["spells"], "at": "level"}
SPELLS = catalogue(
    "Spells",
    "Spark",
    "Mist",
    {"name": "Storm", "cost": 2},
    {"name": "Flight", "requires": "level >= 3"},
    budget=1,
)


async def milestone(table):
    return await table.gm.run("xp milestone", character="Mira")


async def swapping(table, first):
    return await (await (await table.alice.run("sheet")).press("Swap")).pick(first)


async def swap(table, first, second):
    return await (await (await swapping(table, first)).pick(second)).press("Confirm")


async def can_swap(table):
    return "Swap" in (await table.alice.run("sheet")).buttons


async def stunts(table):
    return {each.name: each.note for each in (await stored(table, "Mira")).sheet.evaluation.own.values()}


async def test_a_fate_milestone_lets_its_player_swap_two_skills_once(table):
    await table.alice.import_file(keeper())
    assert not await can_swap(table)
    await milestone(table)
    award = await milestone(table)
    assert "may make a swap" in award.text
    assert "Only its own player" in (await award.seen_by(table.bob).press("Swap")).text

    panel = await (await award.seen_by(table.alice).press("Swap")).pick("Notice +3")
    assert "Will +3" not in panel.options
    confirm = (await panel.pick("Physique +1")).custom_id("Confirm")
    assert "Physical Stress" in panel.text
    await panel.press("Confirm")
    assert "no swap open" in (await panel.press_raw(confirm)).text
    assert await values(table, "Mira", "notice", "physique", "physical_stress") == [1, 3, 6]
    assert not await can_swap(table)
    assert "Swapped Notice and Physique" in (await table.alice.run("xp log")).text
    assert (await checked(table)).legal

    await undo_latest(table, "Mira")
    assert await values(table, "Mira", "notice", "physique") == [3, 1]
    assert await can_swap(table)
    assert (await stored(await moved(table), "Mira")).character.progress.swaps == {"milestone": 1}
    await undo_latest(table, "Mira")
    assert await can_swap(table)  # the first milestone's
    await undo_latest(table, "Mira")
    assert not await can_swap(table)


async def test_an_undo_leaves_no_swap_that_was_used_or_whose_milestone_is_gone(table):
    await table.alice.import_file(keeper())
    await milestone(table)
    await swap(table, "Notice +3", "Physique +1")
    await milestone(table)
    await undo_latest(table, "Mira")
    assert not await can_swap(table)

    await (await (await table.gm.run("xp undo", character="Mira")).pick("Milestone")).press("Confirm")
    await undo_latest(table, "Mira")
    assert await values(table, "Mira", "notice") == [3] and not await can_swap(table)


async def test_a_level_lets_an_adventurer_retrain_and_undoing_the_next_takes_nothing_away(table):
    await install_recipe(table, BARROW)
    await table.alice.import_file(adventurer())
    await give(table, "Mira", 1000)
    await give(table, "Mira", 1000)
    await undo_latest(table, "Mira")
    await swap(table, "Hardy", "Weapon Specialization (Bows)")
    assert await values(table, "Mira", "health") == [26]  # two levels of 10 + 3, and no longer Hardy
    assert not await can_swap(table)


async def test_a_night_gives_a_kindler_slots_and_a_swap_and_a_reaver_no_swap(table):
    await install_recipe(table, "swords-and-spells")
    await table.alice.import_file(kindler("Mira"))
    await table.bob.import_file(reaver("Bo"))
    await table.alice.run("use", action="Mend")
    await table.alice.run("damage", amount=5)
    assert "Swap is open on /sheet: Meditation" in (await table.alice.run("rest")).text
    assert (await has(table, "Mira")).items() >= {"Health": 18, "Lesser slots": 3}.items()
    await swap(table, "Might", "Grace")
    assert await values(table, "Mira", "might", "grace") == [2, 1]
    assert "swap" not in (await table.bob.run("rest")).text


async def test_bought_points_move_with_the_rating_and_are_refunded_once(table):
    await table.alice.import_file(keeper())
    await give(table, "Mira", 2)
    await (await basket_of(table.alice, "Drive", "Drive")).press("Confirm")
    await milestone(table)
    await swap(table, "Drive +3", "Shoot +0")
    assert await values(table, "Mira", "drive", "shoot") == [0, 3]
    assert (await checked(table)).legal
    refused = await (await table.gm.run("xp undo")).pick("-2")
    assert "has since been swapped" in refused.text and "Swapped Drive and Shoot" in refused.text

    other = await moved(table)
    await undo_latest(other, "Mira")
    assert await values(other, "Mira", "drive", "shoot") == [3, 0]

    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    progress = (await stored(table, "Mira")).character.progress
    assert (progress.xp, progress.bought) == (2, {})
    assert await values(table, "Mira", "drive", "shoot") == [0, 1]


@pytest.mark.parametrize("old", ["Storm sense", "Sea legs"], ids=["from creation", "bought"])
async def test_a_stunt_is_replaced_and_an_undo_brings_back_its_words(table, old):
    await table.alice.import_file(keeper())
    await (await write_in(table.alice, "Stunt", name="Sea legs", note="Never falls")).press("Confirm")
    before = await stunts(table)
    await milestone(table)
    panel = await swapping(table, old)
    assert "Mira swapped" not in (await (await panel.press("Write in: Stunt")).submit(name=old)).text
    await (await panel.press("Write in: Stunt")).submit(name="Iron grip", note="+2 to hold on")
    kept = {name: note for name, note in before.items() if name != old}
    assert await stunts(table) == kept | {"Iron grip": "+2 to hold on"}
    assert (await checked(table)).legal

    for place in (await moved(table), table):
        await undo_latest(place, "Mira")
        assert await stunts(place) == before


async def test_each_level_lets_an_entry_go_for_one_that_the_character_could_have(table):
    await table.gm.install(game(SPELLS, swaps=[RETRAINING | {"when": "might >= 2"}]))
    await table.alice.import_file(file_of("whole", "Mira", scores={"might": 2, "grace": 2, "spark": 1}))
    await table.bob.import_file(file_of("whole", "Bo", scores={"might": 1, "grace": 3, "spark": 1}))
    assert not (await give(table, "Bo", 100)).buttons
    assert not (await give(table, "Mira", 99)).buttons
    panel = await (await give(table, "Mira", 1)).seen_by(table.alice).press("Level up")
    assert panel.options == ["Spark"]
    assert (await panel.pick("Spark")).options == ["Mist", "Storm"]
    assert "1 too many" in (await panel.pick("Storm")).text

    await give(table, "Mira", 200)
    assert "Swap another" in (await swap(table, "Spark", "Mist")).buttons
    assert "Swap another" not in (await swap(table, "Mist", "Flight")).buttons
    assert json.loads(await table.alice.export())["scores"] == {"might": 2, "grace": 2, "flight": 1}
    assert (await checked(table)).legal
    assert "1 swap within Spells, after each level" in (await table.alice.run("rules", topic="Swaps")).text


async def test_a_rest_opens_a_swap_and_its_undo_closes_it(table):
    keys = {
        "rests": [{"name": "Night"}],
        "counters": [{"name": "Mana", "max": 3, "on_rest": {"night": "all"}}],
    }
    await table.gm.install(game(SPELLS, swaps=[RETRAINING | {"at": "night"}], **keys))
    await table.alice.import_file(file_of("whole", "Mira", scores={"might": 2, "grace": 2, "spark": 1}))
    rested = await table.alice.run("rest")
    assert "Swap is open on /sheet: Retraining" in rested.text and await can_swap(table)
    await rested.press("Undo")
    assert not await can_swap(table)

    await table.alice.run("rest")
    await swap(table, "Spark", "Mist")
    assert await values(table, "Mira", "spark", "mist") == [0, 1]
    assert not await can_swap(table)


async def test_a_bought_entry_cannot_become_a_dearer_one(table):
    spells = SPELLS | {"budget": 0}
    await novice(
        table, spells, swaps=[RETRAINING], upgrades=[{"name": "Study", "stats": "spells", "price": "cost"}]
    )
    await give(table, "Mira", 100)
    await table.alice.buy("Spark")
    assert "not sold alike" in (await (await swapping(table, "Spark")).pick("Storm")).text
    await swap(table, "Spark", "Mist")
    assert (await stored(table, "Mira")).character.progress.bought == {"mist": 1}


@pytest.mark.parametrize(
    ("keys", "mistake"),
    [({"at": "levl"}, "Did you mean level"), ({"stats": ["level"]}, "swaps.retraining.stats")],
)
async def test_a_swap_that_could_never_be_made_is_refused(table, keys, mistake):
    assert mistake in (await upload(table.gm, game(SPELLS, swaps=[RETRAINING | keys]))).text
