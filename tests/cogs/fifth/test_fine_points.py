"""Where one rule of fifth edition meets another. `hero` gives the modifiers."""

import json

import pytest

from core_rules import check_character
from tests.cogs.fifth.test_class_features import left, rest, seat
from tests.cogs.play.acting import use
from tests.cogs.playing import LoadedDice
from tests.cogs.rolls.rolling import roll
from tests.fifth_files import hero, inspected
from tests.releases.frozen import FOLDER

ACOLYTE = {"strength_bonus": 0, "constitution_bonus": 0, "wisdom_bonus": 2, "charisma_bonus": 1}


async def test_a_clerics_own_spell_takes_a_slot_unless_the_feats_casting_is_asked_for(table):
    await table.gm.import_file(hero("cleric", 3, choices={"background": "acolyte"}, scores=ACOLYTE))
    assert "7 healing" in (await use(table.gm, "Cure Wounds", 1, 1)).text  # Wisdom +2, Disciple of Life +3
    assert await left(table, "Level 1 slots", "Free Cleric spell") == [3, 1]
    assert "4 healing" in (await use(table.gm, "Cure Wounds", 1, 1, pay="free")).text
    assert await left(table, "Level 1 slots", "Free Cleric spell") == [3, 0]


async def test_only_a_spell_of_hours_outlasts_a_short_rest(table):
    tav = await seat(table, "ranger", 2, "fog_cloud")
    await use(tav, "Hunter's Mark")
    await rest(tav, "Short")
    assert await left(table, "concentrating", "hunters_mark_active") == [1, 1]
    await use(tav, "Fog Cloud")
    rested = await rest(tav, "Short")
    assert "Fog Cloud ends" in rested.text and "Save" not in (await tav.run("damage", amount=1)).text
    await rested.press("Undo")
    assert "Concentrating (Fog Cloud)" in (await tav.run("sheet")).text


async def test_nobody_attacks_casts_or_spends_hit_dice_at_0_hit_points(table):
    tav = await seat(table, "cleric", 3)
    await tav.run("counter", name="Hit Points", change="0")
    for action in ("Unarmed Strike", "Bless", "Spend a Hit Die"):
        assert "cannot use" in (await use(tav, action)).text
    assert "Success" in (await use(tav, "Death Save", 10)).text


@pytest.mark.parametrize(
    ("build", "condition", "is_hindered"),
    [
        (("paladin", 9), "Frightened", True),
        (("paladin", 10), "Frightened", False),
        (("druid", 10), "Poisoned", False),
    ],
)
async def test_an_immunity_spares_the_rolls(table, build, condition, is_hindered):
    tav = await seat(table, *build, conditions=[condition])
    assert ("disadvantage" in (await roll(tav, [5] * (1 + is_hindered), stat="Arcana")).text) is is_hindered


async def test_a_mindless_rage_ends_fear(table):
    await use(await seat(table, "barbarian", 6, conditions=["Frightened"]), "Rage")
    assert await left(table, "raging", "frightened") == [1, None]


async def test_an_items_charges_stay_spent_while_it_is_off_and_come_back_by_its_dice(table):
    tav = await seat(table, "fighter", equipped=["Staff of Striking"])
    assert "6 damage" in (await use(tav, "Forceful Strike", 1, 2, 3, pay="3")).text
    await tav.run("counter", name="Striking charges", change="0")
    await tav.run("item unequip", name="Staff of Striking")
    await tav.run("item equip", name="Staff of Striking")
    assert "cannot pay" in (await use(tav, "Forceful Strike")).text
    table.app.rng = LoadedDice(2)
    await rest(tav, "Long")
    assert await left(table, "Striking charges") == [6]


async def test_a_fighting_style_is_a_feat_for_those_who_have_the_feature(table):
    tav = await seat(table, "fighter", 4, "archery", equipped=["Chain Mail"])
    await tav.buy("Defense")
    report = check_character(await tav.export())
    assert (report.legal, report.derived["armor_class"]) == (True, 17)
    assert not (await tav.run("upgrade", stat="Strength")).buttons.get("Confirm")
    assert inspected(hero("fighter", 4, "archery", "defense")).verdict.legal
    assert not inspected(hero("fighter", 3, "archery", "defense")).verdict.legal
    assert not inspected(hero("rogue", 4, "archery")).verdict.legal


async def test_rolling_a_weapon_that_costs_nothing_leaves_nothing_to_pay(table):
    tav = await seat(table, "fighter", equipped=["Club", "Shortbow"])
    assert "pays" not in (await roll(tav, [10, 1], stat="Club")).text
    assert "pays" in (await roll(tav, [10, 1], stat="Shortbow")).text


@pytest.mark.parametrize(
    ("file", "armor_class"),
    [
        (hero("wizard", equipped=["Shield +1"]), 11),
        (hero("fighter", equipped=["Shield +1"]), 14),
        (hero("wizard", conditions=["Half Cover"]), 13),
        (hero("wizard", conditions=["Half Cover", "Three-Quarters Cover"]), 16),
        (hero("fighter", choices={"fighter_equipment": "heavy_kit"}, belongings=["Chain Mail"]), 16),
    ],
)
def test_armor_class(file, armor_class):
    assert inspected(file).sheet.values["armor_class"] == armor_class


def test_a_wizards_expertise_comes_from_the_pool_that_it_always_did():
    file = hero("wizard", 2, "arcana")
    file["ledger"].append(
        {"kind": "purchase", "stat": "arcana", "points": 1, "pool": "expertise", "pool_points": 1}
    )
    sheet = inspected(file).sheet
    assert [each.left for each in sheet.pools.values() if "Expertise" in each.pool.name] == [0]
    assert not check_character(json.dumps(hero("wizard", 2, "athletics")).encode()).legal


def test_an_export_of_the_last_release_is_told_what_it_has_not_decided():
    report = check_character((FOLDER / "2.0-exports" / "5e-fighter.json").read_bytes())
    assert report.legal and report.derived["hit_points"] == 44
    assert any("No Fighter subclass is chosen" in each for each in report.warnings)


async def test_a_character_of_the_last_release_is_offered_no_swap_that_it_cannot_make(table):
    await table.gm.import_file((FOLDER / "2.0-exports" / "5e-fighter.json").read_bytes())
    assert "swap" not in (await rest(table.gm, "Long")).text
    assert "/character update" in (await use(table.gm, "Longsword")).text


async def test_aid_wakes_the_dying(table):
    tav = await seat(table, "cleric", 3)
    aid = await use(tav, "Aid")
    await tav.run("damage", amount=24)
    await use(tav, "Death Save", 2)
    taken = await aid.press("Take Aided")
    assert await left(table, "Hit Points", "Death Save Failures") == [5, 0], taken.text
    await taken.press("Undo")
    assert await left(table, "Hit Points", "Death Save Failures", "aided") == [0, 1, None]


async def test_the_right_name_of_something_that_cannot_be_used_is_told_why(table):
    tav = await seat(table, "rogue")
    assert "no action of its own. Once a turn" in (await use(tav, "sneak attack")).text
    assert "not among Tav's Spells" in (await use(tav, "fireball")).text


async def test_a_magic_item_is_added_in_one_of_its_forms(table):
    tav = await seat(table, "fighter")
    assert "Name one: Holy Avenger (" in (await tav.run("item add", name="holy avenger")).text
    assert "Plate Armor +1" in (await tav.run("item add", name="+1 plate")).text


@pytest.mark.parametrize(("action", "healed"), [("Second Wind", 5), ("Spend a Hit Die", 6)])
async def test_healing_that_is_only_for_its_user_arrives_at_once(table, action, healed):
    tav = await seat(table, "fighter")
    await tav.run("damage", amount=10)
    used = await use(tav, action, 4)
    assert (list(used.buttons), await left(table, "Hit Points")) == (["Undo"], [2 + healed])
    await used.press("Undo")
    assert await left(table, "Hit Points", "Second Wind", "Hit Dice") == [2, 2, 1]
