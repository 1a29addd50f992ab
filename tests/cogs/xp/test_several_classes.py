"""Giving a level to another class in fifth edition, and the steps on request that it is made of."""

from tests.cogs.characters.levelling import PATH, checked, novice, offers
from tests.cogs.characters.updating import finished, reviewed, update
from tests.cogs.fifth.test_suggested import levelled, newcomer
from tests.cogs.playing import give, stored, undo_latest
from tests.cogs.sheets.whole import soldier
from tests.core_rules.samples import catalogue


async def tav(table, xp):
    """A dwarf Fighter with Strength 17, Dexterity 14, Constitution 14, Intelligence 8 and Wisdom 12."""
    await table.alice.import_file(soldier())
    await give(table, "Tav", xp)


async def giving(table, levels, person=None):
    """An update in which those levels are typed."""
    panel = await reviewed(await update(person or table.alice))
    await panel.pick("Other classes")
    await panel.type_scores(levels)
    return panel


async def numbers(table, *keys):
    values = (await stored(table, "Tav")).sheet.values
    return tuple(values.get(key, 0) for key in keys)


async def test_a_second_class_has_its_own_level_hit_die_and_skills_until_a_gm_undoes_it(table):
    await tav(table, 900)
    await finished(await giving(table, "rogue 1"))
    # 10 + 2, then 6 + 2, then 5 + 2, and a Dwarf's 3.
    assert await numbers(table, "level", "fighter_level", "rogue_level", "hit_points") == (3, 2, 1, 30)
    assert await numbers(table, "rogue_skill", "expertise", "dexterity_save") == (1, 2, 2)
    report = await checked(table)
    assert report.legal
    counters = {each.key: each.maximum for each in (await stored(table, "Tav")).sheet.counters}
    assert (counters["hit_dice"], counters["hit_dice_d8"]) == (2, 1)

    await give(table, "Tav", 1800)
    assert await numbers(table, "fighter_level", "rogue_level", "ability_points") == (3, 1, 0)
    await finished(await giving(table, "rogue 2"))
    assert await numbers(table, "fighter_level", "rogue_level") == (2, 2)
    await undo_latest(table, "Tav")
    assert await numbers(table, "fighter_level", "rogue_level") == (3, 1)


async def test_a_class_needs_13_in_its_ability_and_a_point_that_was_bought_counts(table):
    await tav(table, 6500)
    panel = await reviewed(await giving(table, "cleric 1"))
    assert "needs Wisdom 13" in panel.text and not panel.buttons["Finish"]

    await table.alice.buy("Wisdom")
    await finished(await update(table.alice))
    assert await numbers(table, "wisdom", "fighter_level", "cleric_level") == (13, 4, 1)
    assert (await checked(table)).legal


async def test_a_level_whose_ability_points_are_spent_cannot_be_given_away(table):
    await tav(table, 2700)
    await table.alice.buy("Strength")
    panel = await reviewed(await giving(table, "rogue 1"))
    assert not panel.buttons["Finish"] and "Ability points" in panel.text


DETOURS = catalogue("Detours", "Sailing", budget="level - 1", max=9, when="level >= 2", on_request=True)


async def test_a_step_on_request_is_offered_with_a_level_and_never_waits(table):
    await novice(table, DETOURS)
    award = await give(table, "Mira", 200)
    assert "Level up also offers Detours." in award.text
    assert await offers(table) == []

    panel = await (await award.seen_by(table.alice).press("Level up")).press("Add Detours")
    await panel.type_scores("sailing 1")
    await finished(panel)
    assert (await stored(table, "Mira")).character.build.scores["sailing"] == 1
    assert await offers(table) == []
    assert not (await checked(table)).warnings


async def test_next_passes_over_a_step_on_request_and_it_cannot_take_back_an_answer(table):
    await novice(table, DETOURS, PATH | {"when": "level - sailing >= 3"}, xp=200)
    panel = await update(table.alice)
    assert "Step 1 of 2: Path" in panel.text
    await panel.pick("Champion")
    await finished(panel)

    panel = await update(table.alice)
    await panel.type_scores("sailing 1")
    assert "That would take back Path" in panel.text
    await finished(panel)
    assert (await stored(table, "Mira")).character.build.choices == {"path": "champion"}


async def test_an_updates_page_never_shows_an_armor_class_that_leaves_out_the_armor(table):
    await table.alice.import_file(soldier(belongings=[{"name": "Chain Mail", "equipped": True}]))
    panel = await reviewed(await update(table.alice))
    await panel.pick("Fighting styles")
    assert "Defense" in panel.options and "Armor Class 12" not in panel.text


async def test_a_level_that_brings_only_points_can_still_go_to_another_class(table):
    await newcomer(table, "Fighter")
    await levelled(table, (await give(table, "Mira", 6_500)).seen_by(table.alice))
    shop = await (await give(table, "Mira", 7_500)).seen_by(table.alice).press("Level up")
    assert "Level up: Ability points" in shop.text
    classes = table.alice.follow(await shop.press("Add Other classes"))
    await finished(await classes.pick("Barbarian"))
    sheet = (await stored(table, "Mira")).sheet
    assert (sheet.values["fighter_level"], sheet.values["barbarian_level"]) == (5, 1)
    assert sheet.pools["ability_points"].left == 0
