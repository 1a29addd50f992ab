"""Ability points and feats, as levels give them."""

import json

import pytest

from core_rules import Build, check_character, judge
from core_rules.character.ledger import Progress
from core_rules.character.state import CharacterState
from core_rules.play.sheet import Sheet
from tests.cogs.characters.updating import finished, update
from tests.cogs.drafting import round_trips
from tests.cogs.fifth.origins import SCORES, XP, numbers, soldier, uses
from tests.cogs.playing import LoadedDice, stored, undo_latest
from tests.cogs.upgrades.shopping import left, values
from tests.core_rules.samples import FIFTH
from tests.releases.frozen import FOLDER, open_database

# A Monk with a subclass has no step to answer at level 4.
MONK = {"class": "monk", "monk_subclass": "warrior_of_the_open_hand"}


async def points(table):
    return (await left(table, "Mira"))["Ability points"]


@pytest.mark.parametrize(
    ("picks", "expected"),
    [
        (["Strength +2"], [19, 14, 2]),
        (["Strength +1", "Dexterity +1"], [18, 15, 2]),
        (["Alert"], [17, 14, 4]),
    ],
)
async def test_level_4_is_taken_in_three_round_trips(table, picks, expected):
    award = await soldier(table, level=4, **MONK)
    before = round_trips(table)
    receipt = await (await (await award.press("Level up")).pick(*picks)).press("Confirm")
    assert round_trips(table) - before == 3 and "Level up" not in receipt.buttons
    assert await numbers(table, "strength", "dexterity", "initiative") == expected
    assert await points(table) == 0


async def test_finishing_a_levels_steps_opens_its_ability_points(table):
    award = await soldier(table, level=4, **{"class": "monk"})
    before = round_trips(table)
    panel = await table.alice.follow(await award.press("Level up")).pick("Warrior of the Open Hand")
    (shop,) = (await panel.press("Finish")).followups
    assert shop.private
    await (await shop.pick("Dexterity +2")).press("Confirm")
    assert (round_trips(table) - before, await numbers(table, "dexterity")) == (5, [16])


async def test_more_than_the_level_gives_cannot_be_ticked_and_bought(table):
    award = await soldier(table, level=4, **MONK)
    preview = await (await award.press("Level up")).pick("Strength +2", "Alert")
    assert not preview.buttons["Confirm"]


async def test_an_origin_feat_takes_a_slot_before_ability_points_and_its_file_needs_no_excuse(table):
    await soldier(table, "human", 4)
    assert "for 1 Origin feat slot." in (await table.alice.buy("Alert")).text
    assert "for 2 Ability points." in (await table.alice.buy("Skilled")).text
    file = json.loads(await table.alice.export()) | {"name": "Twin"}
    assert "paid" not in (await table.gm.import_file(file)).text
    assert await values(table, "Twin", "alert", "skilled") == [1, 1]


async def test_skilled_is_taken_again_and_buys_skills_and_tools(table):
    skilled = {"skilled": 1, "arcana": 1, "deception": 1, "nature": 1, "survival": 1}
    award = await soldier(table, "human", 4, skilled, **MONK)
    receipt = await (await (await award.press("Level up")).pick("Skilled")).press("Confirm")
    shop = await receipt.press("Level up")
    await (await shop.pick("Performance", "Medicine", "Thieves' Tools")).press("Confirm")
    assert await numbers(table, "skilled", "performance", "medicine", "thieves_tools_training") == [
        2,
        1,
        1,
        1,
    ]
    assert (await left(table, "Mira"))["Any skills"] == 0


async def test_grappler_brings_a_point_of_strength_or_dexterity(table):
    award = await soldier(table, level=4, **MONK)
    receipt = await (await (await award.press("Level up")).pick("Grappler")).press("Confirm")
    shop = await receipt.press("Level up")
    assert shop.options == ["Strength +1", "Dexterity +1"]
    await (await shop.pick("Strength")).press("Confirm")
    assert await numbers(table, "strength") == [18]


async def test_grappler_needs_strength_or_dexterity_13(table):
    await soldier(table, level=4, scores={"strength": 10, "dexterity": 12})
    preview = await table.alice.run("upgrade", stat="Grappler")
    assert "Strength or Dexterity 13" in preview.text and not preview.buttons["Confirm"]


@pytest.mark.parametrize(
    ("chosen", "level", "scores", "expected"),
    [
        ("fighter", 6, {}, 4),
        ("fighter", 18, {}, 12),
        ("fighter", 19, {}, 14),
        ("rogue", 11, {}, 6),
        ("barbarian", 20, {}, 10),
        ("fighter", 6, {"multiclass_barbarian": 3}, 0),
        ("fighter", 11, {"multiclass_barbarian": 4}, 6),
    ],
)
def test_ability_points_follow_class_levels(chosen, level, scores, expected):
    build = Build({"class": chosen}, SCORES | scores)
    sheet = Sheet(FIFTH, CharacterState(build, Progress(XP[level], XP[level])))
    assert sheet.values["ability_points"] == expected


async def test_level_19_gives_one_epic_boon_whose_increase_passes_20(table):
    await soldier(table, level=19)
    for _ in range(3):
        await table.alice.buy("Strength")
    await table.alice.buy("Boon of Fate")
    assert not (await table.alice.run("upgrade", stat="Strength")).buttons["Confirm"]
    await table.alice.buy("Epic Strength")
    assert await numbers(table, "strength") == [21]
    assert check_character(await table.alice.export()).legal
    assert not (await table.alice.run("upgrade", stat="Boon of Truesight")).buttons["Confirm"]
    assert "2d4" in (await table.alice.run("use", action="Improve Fate")).text
    assert await uses(table, "Improve Fate") == "0/1"
    for _ in ("the increase", "the boon"):
        await undo_latest(table, "Mira")
    assert (await numbers(table, "strength"), await points(table)) == ([20], 11)


async def test_there_is_no_epic_boon_at_level_18(table):
    await soldier(table, level=18)
    assert "Confirm" not in (await table.alice.run("upgrade", stat="Boon of Fate")).buttons


async def test_an_update_keeps_all_that_the_last_release_sold(table, tmp_path):
    """Tav wrote in feats that are now listed, and has Magic Initiate. Odo filled open slots in play."""
    await open_database(table, FOLDER / "2.0-feats", tmp_path)
    for name in ("Tav", "Odo", "Ili"):
        before = await stored(table, name)
        await finished(await update(table.alice, character=name))
        after = await stored(table, name)
        assert "languages" in after.sheet.made_under.steps_by_id
        assert [each.pool_points for each in after.entries] == [each.pool_points for each in before.entries]
        assert (after.entries == before.entries or name == "Tav") and not after.sheet.problems
    tav = ("strength", "magic_initiate", "grappler", "alert", "hit_points")
    assert await numbers(table, *tav, name="Tav") == [19, 1, 1, 1, 76]
    odo = ("dexterity", "skilled", "alert", "initiative", "religion", "survival", "stealth")
    assert await numbers(table, *odo, name="Odo") == [17, 1, 1, 5, 1, 1, 2]
    assert {name: each for name, each in (await left(table, "Odo")).items() if each} == {"Ability points": 1}
    assert {name: each for name, each in (await left(table, "Tav")).items() if each} == {
        "Grappler's point": 1
    }
    assert await numbers(table, "magic_initiate", "magic_initiate_wizard", name="Ili") == [1, 1]


async def test_a_sage_takes_magic_initiate_again_with_another_list(table):
    sage = {"strength_bonus": 0, "wisdom_bonus": 2, "light": 1, "mage_hand": 1, "sleep": 1}
    award = await soldier(table, level=4, scores=sage, background="sage", **MONK)
    receipt = await (await (await award.press("Level up")).pick("Magic Initiate")).press("Confirm")
    panel = table.alice.follow(await receipt.press("Level up"))
    for typed in ("Magic Initiate (Druid)", "Light, Mage Hand, Guidance, Druidcraft", "Sleep, Goodberry"):
        await panel.type_scores(typed)
        await panel.press("Next")
    await panel.press("Finish")
    assert await numbers(table, "magic_initiate", "magic_initiate_druid", "guidance") == [2, 1, 1]
    await table.alice.run("use", action="Goodberry")
    assert (await uses(table, "Free Druid spell"), await uses(table, "Free Wizard spell")) == ("0/1", "1/1")


def test_a_list_that_magic_initiate_already_has_does_not_count_again():
    choices = {"class": "fighter", "background": "sage", "species": "human"}
    scores = SCORES | {"intelligence_bonus": 2, "wisdom_bonus": 1, "magic_initiate": 1}
    for picked, is_still_open in (("magic_initiate_cleric", False), ("magic_initiate_wizard", True)):
        verdict = judge(FIFTH, Build(choices, scores | {picked: 1}))
        assert any("Magic Initiate lists" in each for each in verdict.warnings) is is_still_open
        assert any("Wizard cantrips: 0 of 2" in each for each in verdict.warnings)


@pytest.mark.parametrize(
    ("faces", "damage", "with_it"),
    [
        ((12, 2, 7), 5, "+5, which makes 10"),
        ((12, 7, 2), 10, "no more"),
        ((20, 1, 2, 8, 8), 6, "+13, which makes 19"),
    ],
)
async def test_savage_attacker_throws_the_weapons_dice_again(table, faces, damage, with_it):
    await soldier(table)
    await table.alice.run("item add", name="Longsword")
    table.app.rng = LoadedDice(*faces)
    reply = await table.alice.run("use", action="Longsword")
    assert f"{damage} damage" in reply.text and f"With Savage Attacker: {with_it}" in reply.text
    table.app.rng = LoadedDice(12)
    assert "Savage Attacker" not in (await table.alice.run("use", action="Unarmed Strike")).text
