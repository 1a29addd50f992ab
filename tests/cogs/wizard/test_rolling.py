"""Steps that are rolled: the dice fall once, and the GM sees them."""

import io
import json
import re
import zipfile
from random import Random

import pytest

from tests.cast import every_tab, set_house_rule
from tests.cogs.drafting import build_of, scores_only
from tests.cogs.wizard.test_wandering import wander
from tests.core_rules.recipes.cookbook import FOLDER
from tests.engines import both_engines
from tests.sweeps import only_in_full

OLD_SCHOOL = (FOLDER / "old-school.toml").read_bytes()


def dice_on(panel):
    found = re.findall(r"\d+ · \d*d[^:\n]+: [^\n]+", panel.text)
    assert found, panel.text
    return found


async def old_school(table, name="Wat"):
    await table.gm.install(OLD_SCHOOL)
    return await table.alice.newchar(name, "old-school")


async def finished(panel):
    for _ in range(3):
        await (await panel.press("Roll")).press("Next")
    return await panel.press("Finish")


async def gm_reads(table, name="Wat"):
    return await every_tab(await table.gm.run("sheet", character=name))


async def test_undo_start_over_another_game_random_and_a_restart_give_the_same_rolls(table):
    panel = await old_school(table)
    all_random = await panel.id_of("All random")
    assert "Roll 3d6 for each, in order." in panel.text
    first = dice_on(await panel.press("Roll"))
    scores = (await build_of(table.alice)).scores
    assert len(first) == 3 and not {"Roll", "Roll again"} & set(panel.buttons)
    await panel.press("Undo")
    assert dice_on(await panel.press("Roll")) == first and "rolled before" in panel.text
    await panel.press("Start over")
    await table.restart()
    assert dice_on(await panel.press("Roll")) == first
    await (await panel.press("Back")).pick("Fifth Edition")
    await (await panel.press("Back")).pick("Under the Barrow")
    assert dice_on(await panel.press("Roll")) == first
    await (await panel.press("Start over")).press_raw(all_random)
    whole = await build_of(table.alice)
    assert scores.items() <= whole.scores.items()
    await (await panel.press("Start over")).press_raw(all_random)
    assert await build_of(table.alice) == whole
    await panel.press("Finish")
    assert "Attributes: this player has rolled it 1 time" in await gm_reads(table)


async def test_rolling_again_works_as_often_as_the_game_says_and_cannot_be_undone(table):
    panel = await old_school(table)
    for _ in range(2):
        await (await panel.press("Roll")).press("Next")
    await panel.press("Roll")
    again = panel.custom_id("Roll again")
    second = dice_on(await panel.press("Roll again"))
    assert "Roll again" not in panel.buttons and "The roll stands." in panel.text
    await panel.press_raw(again)
    await panel.press_raw(again[:-1] + "2")
    assert "allows no further roll" in panel.text and dice_on(panel) == second
    await panel.press_raw(f"cs1:undo_move:{again.split(':')[2]}")
    assert "nothing to undo" in panel.text
    await (await panel.press("Next")).press("Finish")
    assert "Means: this player has rolled it 2 times; this is roll 2" in await gm_reads(table)


@both_engines
async def test_the_gm_sees_discarded_drafts_and_privacy_covers_the_count(table):
    panel = await old_school(table, "First")
    await (await (await panel.press("Roll")).press("Cancel")).press("Confirm")
    panel = await table.alice.newchar("Wat", "old-school")
    dice = dice_on(await panel.press("Roll"))
    await panel.press("Undo")
    assert "this player" not in (await finished(panel)).text
    seen = await gm_reads(table)
    assert "Attributes: this player has rolled it 2 times" in seen and all(each in seen for each in dice)
    assert "this player" not in (await table.alice.run("sheet")).text
    assert "this player" not in (await table.gm.run("sheet", character="Wat", public=True)).text

    async def counts():
        (data,) = (await (await table.alice.run("privacy")).press("Download my data")).files.values()
        archive = zipfile.ZipFile(io.BytesIO(data))
        (path,) = [name for name in archive.namelist() if name.endswith("you.json")]
        return json.loads(archive.read(path))["times_rolled_at_creation"]

    assert await counts() == {"old-school/attributes": 2, "old-school/past": 1, "old-school/means": 1}
    await (await (await table.alice.run("privacy")).press("Erase my data")).press("Confirm")
    assert await counts() == {}


async def test_a_copy_and_a_reopened_character_have_the_same_dice(table):
    panel = await old_school(table)
    first = dice_on(await panel.press("Roll"))
    await finished(await panel.press("Undo"))
    copy = await table.alice.newchar("Twin", None, copy="Wat")
    assert dice_on(await (await copy.press("Start over")).press("Roll")) == first
    await (await table.gm.run("character reopen", character="Wat")).press("Confirm")
    again = await table.alice.newchar("Wat", None)
    assert dice_on(await (await again.press("Start over")).press("Roll")) == first


async def test_a_file_with_rolls_waits_for_a_gm_and_so_does_its_copy(table):
    await finished(await old_school(table))
    file = json.loads(await table.alice.export())
    await table.bob.import_file(file, name="Guest")
    seen = await gm_reads(table, "Guest")
    assert "waiting for approval" in seen and "brings its own roll for Attributes" in seen
    assert json.loads(await table.bob.export(character="Guest"))["rolls"] == file["rolls"]
    copy = await table.bob.newchar("Twin", None, copy="Guest")
    assert "A GM needs to approve it" in (await copy.press("Finish")).text


async def test_fifth_edition_places_its_rolls_and_can_go_back_to_points(table):
    panel = await scores_only(table.alice)
    first = dice_on(await panel.press("Roll instead"))
    totals = [int(each.split()[0]) for each in first]
    assert len(totals) == 6 and "points left" not in panel.text
    assert "27 points left" in (await panel.press("Use points")).text
    assert dice_on(await panel.press("Roll instead")) == first
    assert dice_on(await panel.press("Random")) == first and "All given" in panel.text
    await panel.type_scores(" ".join(map(str, totals)))
    assert [(await build_of(table.alice)).scores.get(key, 8) for key in ("strength", "charisma")] == [
        totals[0],
        totals[5],
    ]
    done = await (await panel.press("Next")).press("Finish")
    assert "Finished" in done.text and "Not spent" not in done.text


@only_in_full
async def test_house_rules_make_fifth_edition_roll_in_order_with_a_second_try(table):
    for label, value in [
        ("Abilities: point buy allowed", False),
        ("Abilities: arrays allowed", False),
        ("Abilities: rolled in order", True),
        ("Abilities: times that a player may roll again", "1"),
        ("Abilities: dice", "3d6"),
    ]:
        await set_house_rule(table, "5e", label, value)
    panel = await (await scores_only(table.alice)).press("Roll")
    assert re.search(r"Strength \d+ · 3d6", panel.text) and "Use points" not in panel.buttons
    await panel.press("Roll again")
    assert "Finished" in (await (await panel.press("Next")).press("Finish")).text


async def test_a_gm_may_roll_for_an_npc_and_change_the_result(table):
    await table.gm.install(OLD_SCHOOL)
    panel = await (await table.gm.newchar("Wight", "old-school", npc=True)).press("Roll instead")
    assert 3 <= int(panel.stat("Strength")) <= 18 and await panel.id_of("Roll instead")
    await panel.type_scores("18 18 3")
    assert (panel.stat("Strength"), panel.stat("Nerve")) == ("18", "3")


async def test_a_step_rolled_in_an_update_survives_cancel_and_undo(table):
    await table.gm.install(OLD_SCHOOL.replace(b"rerolls = 1", b"optional = true"))
    panel = await table.alice.newchar("Wat", "old-school")
    for _ in range(2):
        await (await panel.press("Roll")).press("Next")
    await panel.press("Finish")

    async def update():
        return await table.alice.follow(await table.alice.run("character update")).press("Roll")

    panel = await update()
    first = dice_on(panel)
    await (await panel.press("Cancel")).press("Confirm")
    panel = await update()
    assert dice_on(panel) == first
    assert "Updated" in (await (await panel.press("Next")).press("Finish")).text
    choices = await table.gm.run("xp undo", character="Wat")
    await (await choices.pick(next(iter(choices.options)))).press("Confirm")
    assert "means" not in json.loads(await table.alice.export())["rolls"]
    assert dice_on(await update()) == first


async def test_numbers_that_were_to_be_placed_go_in_order_when_the_rule_changes(table):
    panel = await (await scores_only(table.alice)).press("Roll instead")
    first = dice_on(panel)
    await set_house_rule(table, "5e", "Abilities: rolled in order", True)
    await panel.press("Use points")
    await panel.press("Undo")
    assert dice_on(await panel.press("Roll")) == first and f"Strength {first[0]}" in panel.text
    assert "Finished" in (await (await panel.press("Next")).press("Finish")).text


@pytest.mark.parametrize("in_order", [b"true", b"false"])
async def test_no_series_of_presses_gives_a_free_roll(table, in_order):
    await table.gm.install(OLD_SCHOOL.replace(b'roll = "3d6"\n', b'roll = "3d6"\nin_order = %b\n' % in_order))
    panel = await table.alice.newchar("Wat", "old-school")
    first = dice_on(await panel.press("Roll"))
    await wander(panel, "old-school", Random(in_order), 60)
    assert dice_on(await (await panel.press("Start over")).press("Roll")) == first


async def test_a_score_is_three_dice_which_give_18_once_in_216(table):
    panel = await (await old_school(table)).press("Roll")
    for line in dice_on(panel):
        total, count, sides, *faces = map(int, re.findall(r"\d+", line))
        assert (count, sides, len(faces), total) == (3, 6, 3, sum(faces))
    assert "0.463%" in (await table.alice.run("roll", stat="3d6 vs 18")).text
