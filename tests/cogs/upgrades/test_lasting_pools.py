"""Fifth edition: levels from XP, and the slots that they open."""

import re

from tests.cast import every_tab, undo
from tests.cogs.playing import stored
from tests.cogs.sheets.whole import file_of, scores, soldier
from tests.cogs.upgrades.shopping import adjust, basket_of, join, left, values, write_in, xp

ABILITIES = "strength 8 dexterity 15 constitution 13 intelligence 14 wisdom 12 charisma 10"


def criminal(of_class, species, skills=""):
    choices = {"class": of_class, "background": "criminal", "species": species}
    chosen = scores(f"{ABILITIES} dexterity_bonus 2 constitution_bonus 1 {skills}")
    return file_of("5e", "Vex", choices=choices, scores=chosen)


async def test_an_award_says_who_gained_a_level_and_what_there_is_to_spend(table):
    await join(table, soldier())
    await join(table, soldier("Bo"), xp=2600)
    award = await table.gm.run("xp give", amount="299", character="Tav, Bo")
    assert "Tav (alice): now 299 XP\n" in award.text + "\n"
    (line,) = [line for line in award.text.splitlines() if "Bo (alice)" in line]
    assert "now 2,899 XP · Level 3 → 4 · Hit Points 31 → 40 · Second Wind 2 → 3" in line
    assert line.endswith("Ability points: 2 to spend")
    assert list(award.buttons) == ["Level up: Bo"]
    assert "Level 1 → 2" in (await table.gm.run("xp give", amount="1", character="Tav")).text


async def test_level_4_buys_two_ability_points_or_a_feat_and_no_xp_is_spent(table):
    await join(table, soldier(), xp=2699)
    assert "no points left in Ability points" in (await table.alice.run("upgrade", stat="Strength")).text
    await table.gm.run("xp give", amount="1", character="Tav")
    preview = await basket_of(table.alice, "Strength", "Constitution")
    assert "Strength: 17 → 18" in preview.text
    assert "Ability points left: 2 → 0" in preview.text
    await preview.press("Confirm")
    assert await values(table, "Tav", "strength", "constitution") == [18, 15]
    assert "Bought Strength +1 with 1 Ability point" in (await table.alice.run("xp log")).text

    feat = await write_in(table.alice, "Feat", name="Shield Wall")
    assert "no points left in Ability points" in feat.text and "Confirm" not in feat.buttons
    await undo(table.gm, "Bought Strength +1 and Constitution +1 with 2 Ability points")
    assert (await basket_of(table.alice, "Strength")).buttons["Confirm"]  # the feat does not lock the shop
    await (await (await feat.press("Edit again")).submit()).press("Confirm")
    assert "Shield Wall" in await every_tab(await table.alice.run("sheet"))
    assert (await left(table, "Tav"))["Ability points"] == 0
    assert await xp(table, "Tav") == 2700


async def test_a_fighter_has_more_points_at_6_and_no_ability_is_bought_past_20(table):
    await join(table, soldier(), xp=14_000)
    assert (await left(table, "Tav"))["Ability points"] == 4
    for _ in range(3):
        await table.alice.buy("Strength")
    assert "20 is the highest" in (await table.alice.run("upgrade", stat="Strength")).text
    assert "only 1 left of Ability points" in (await write_in(table.alice, "Feat", name="Shield Wall")).text


async def test_an_award_whose_level_was_spent_cannot_be_undone_before_the_purchase(table):
    await join(table, soldier(), xp=2700)
    await table.alice.buy("Strength")
    refused = await (await table.gm.run("xp undo")).pick("+2,700")
    assert "Ability points: 1 more is spent than has been earned" in refused.text
    assert refused.text.endswith("First undo #2 (Bought Strength +1 with 1 Ability point).")
    await undo(table.gm, "Bought Strength")
    assert "Level: 4 → 1" in (await undo(table.gm, "+2,700")).text


async def test_taking_xp_may_overdraw_a_pool_and_says_so(table):
    await join(table, soldier(), xp=2700)
    await table.alice.buy("Strength")
    taken = await table.gm.run("xp take", amount="1", character="Tav")
    assert (
        "Level 4 → 3\n- Hit Points 40 → 31\n- Second Wind 3 → 2\n- ⚠️ Ability points: overdrawn by 1"
        in taken.text
    )


async def test_the_shop_opens_on_what_unused_slots_can_buy(table):
    await join(table, soldier(skills="perception 1"))
    shop = await table.alice.run("upgrade")
    can_buy = re.findall(r"(.+) \(Proficient\) · 1 point\n", shop.text.split("You can buy")[1])
    assert can_buy == ["Acrobatics", "Animal Handling", "History", "Insight", "Persuasion", "Survival"]
    assert shop.text.count("· 1 point\n") == 6
    assert "Expertise" not in shop.text  # a Fighter never gets it
    assert "Class skills cannot pay for it" in (await table.alice.run("upgrade", stat="Arcana")).text
    assert (
        "History (Proficient) for 1 Class skill."
        in (await (await shop.pick("History")).press("Confirm")).text
    )
    assert not (await table.alice.run("upgrade", stat="Insight")).buttons["Confirm"]


async def test_a_rogue_has_expertise_in_two_skills_and_two_more_from_level_6(table):
    await join(table, criminal("rogue", "dwarf", "acrobatics 1 deception 1 insight 1 perception 1"))
    assert "Stealth Modifier: +5 → +7" in (await table.alice.buy("Stealth")).text
    await table.alice.buy("Perception")
    assert "no points left in Expertise" in (await table.alice.run("upgrade", stat="Insight")).text
    assert "Expertise: 2 to spend" in (await table.gm.run("xp give", amount="14k", character="Vex")).text
    assert not (await table.alice.run("upgrade", stat="Arcana")).buttons["Confirm"]
    await table.alice.buy("Insight")
    assert await values(table, "Vex", "stealth", "perception", "insight") == [2, 2, 2]


async def test_a_feat_in_the_basket_opens_slots_for_the_rest_of_it(table):
    await join(table, criminal("wizard", "human", "arcana 1 history 1 survival 1"))
    await (await basket_of(table.alice, "Skilled", "Performance")).press("Confirm")
    assert (await left(table, "Vex"))["Any skills"] == 2


async def test_a_gm_adjusts_a_pool_and_reopening_refills_it(table):
    await join(table, soldier())
    assert "Ability points left: 0 → 2" in (await adjust(table, "Tav", "Ability points", 2)).text
    await (await write_in(table.alice, "Feat", name="Shield Wall")).press("Confirm")
    assert "First undo #2" in (await (await table.gm.run("xp undo")).pick("Adjusted")).text
    question = await table.gm.run("character reopen", character="Tav")
    assert "2 Ability points in all" in question.text
    await question.press("Confirm")
    assert (await left(table, "Tav"))["Ability points"] == 2
    assert not (await stored(table, "Tav")).sheet.evaluation.own


async def test_a_gm_grants_and_removes_a_listed_entry(table):
    await join(table, soldier())
    assert "Initiative: +2 → +4" in (await adjust(table, "Tav", "Alert", 1)).text
    assert "must stay within" in (await adjust(table, "Tav", "Alert", 1)).text
    await adjust(table, "Tav", "Savage Attacker", -1)
    assert "Savage Attacker" not in (await table.alice.run("sheet")).text


async def test_a_character_without_a_class_is_told_how_to_go_further(table):
    await join(table, file_of("5e", "Plain", scores=scores(ABILITIES)))
    assert "/character update" in (await table.alice.run("upgrade")).text
    assert "has no Level" in (await adjust(table, "Plain", "Level", 1)).text
