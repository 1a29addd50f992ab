"""How many round trips a build takes by the controls alone: no Type scores, Random or pre-made set."""

from random import Random

import pytest

from tests.cogs.drafting import (
    ATTRIBUTES,
    attributes,
    left,
    round_trips,
    skills_game,
    stored,
    traits,
)
from tests.whole_characters import give, set_in_turn, tick

SWORDSMAN = "6/3 7/3 7/4 7/4 5/3 7/3 6/3 5/3 5/3 5/3"


def skills(count):
    return [f"Skill {number:02}" for number in range(count)]


async def bought(person):
    (character,) = await stored(person)
    return {key: score for key, score in character.build.scores.items() if score}


async def test_the_swordsman_takes_at_most_20(table):
    panel = await table.alice.newchar("Swordsman", game=None)
    before = round_trips(table)
    await (await panel.pick("Aptitude & Scale")).pick("Rank 3")
    for name, score in zip(ATTRIBUTES, SWORDSMAN.split(), strict=True):
        assert f"{name} ◂" in panel.text
        await panel.pick(score)
        assert f"{name} 3/3 → {score}" in panel.text
    assert left(panel) == 0
    await (await panel.press("Next")).press("Finish")
    assert round_trips(table) - before == 14
    assert "Finished" in panel.text and attributes(panel) == SWORDSMAN


async def test_rainwall_8_3_7_4_10_1_takes_at_most_12(table):
    panel = await table.alice.newchar("Mira", game=None)
    before = round_trips(table)
    await (await panel.pick("Rainwall")).pick("No Archetype")
    for score in ["8", "3", "7", "4", "10", "1"]:
        await panel.pick(score)
    await (await panel.press("Next")).press("Finish")
    assert round_trips(table) - before == 10
    assert "Finished" in panel.text and traits(panel) == [8, 3, 7, 4, 10, 1]


async def test_a_pyramid_over_19_skills_takes_at_most_6(table):
    await table.gm.install(skills_game(skills(19), max=4, budget=20))
    panel = await table.alice.newchar("Mira", "skilled")
    keys = [f"skill_{number:02}" for number in Random(1).sample(range(19), 10)]
    before = round_trips(table)
    form = await panel.press("Set several")
    await form.submit(**{"4": keys[:1], "3": keys[1:3], "2": keys[3:6], "1": keys[6:]})
    await panel.press("Next")
    assert round_trips(table) - before == 3
    assert "Ready to play" in panel.text
    assert await bought(table.alice) == dict(zip(keys, [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], strict=True))


@pytest.mark.parametrize(("at_once", "trips"), [(1, 26), (5, 10)])
async def test_12_of_50_percentile_skills_take_at_most_26(table, at_once, trips):
    numbers = [1, 4, 9, 13, 20, 24, 25, 31, 38, 40, 44, 49]
    scores = [40, 75, 47, 63, 58, 71, 42, 66, 50, 53, 69, 44]
    wanted = {f"skill_{number:02}": score for number, score in zip(numbers, scores, strict=True)}
    await table.gm.install(skills_game(skills(50), max=90, budget=sum(scores)))
    panel = await table.alice.newchar("Mira", "skilled")
    before = round_trips(table)
    for half in (numbers[:6], numbers[6:]):
        if half[0] >= 25:
            await panel.pick("Skill 25 to Skill 49")
        for start in range(0, len(half), at_once):
            form = await panel.pick(*(f"Skill {number:02} 0" for number in half[start : start + at_once]))
            await form.submit(**{key: str(wanted[key]) for key in form.values})
    # What was bought in the first half is still in view.
    assert all(
        f"Skill {number:02} {score}" in panel.text for number, score in zip(numbers, scores, strict=True)
    )
    await panel.press("Next")
    assert round_trips(table) - before == trips
    assert "Ready to play" in panel.text and await bought(table.alice) == wanted


async def test_a_level_1_fighter_takes_at_most_25_from_newchar(table):
    panel = await (await table.alice.newchar("Mira", game=None)).pick("Fifth Edition")
    await (await (await panel.pick("Fighter")).pick("Soldier")).pick("Human")
    await set_in_turn(panel, "15 12 14 9 12 10")
    await give(await panel.press("Next"), "Strength Bonus", "Constitution Bonus")
    await tick(await panel.press("Next"), "Alert")
    await tick(panel, "Perception", "Survival", "Stealth")
    await tick(panel, "Defense")
    await tick(await tick(panel, "Javelin (Slow)"), "Greatsword (Graze)", "Flail (Sap)")
    await panel.pick("Heavy kit")
    await tick(await tick(panel, "Elvish", "Orc"), "Dice Set")
    await panel.pick("Lawful Good")
    assert "Ready to play" in panel.text and "⚠️" not in panel.text
    assert "Finished" in (await panel.press("Finish")).text and round_trips(table) <= 25


async def test_a_level_1_wizard_takes_at_most_35_from_newchar(table):
    panel = await (await table.alice.newchar("Mira", game=None)).pick("Fifth Edition")
    await (await (await (await panel.pick("Wizard")).pick("Sage")).pick("Gnome")).pick("Rock Gnome")
    await set_in_turn(panel, "9 12 14 15 12 10")
    await give(await panel.press("Next"), "Intelligence Bonus", "Constitution Bonus")
    await tick(await panel.press("Next"), "Investigation", "Insight")
    await panel.pick("Kit")
    await tick(panel, "Fire Bolt", "Light", "Mage Hand", "Message", "Ray of Frost")
    await tick(panel, "Alarm", "Burning Hands", "Detect Magic")
    await tick(panel, "Mage Armor", "Magic Missile", "Sleep")
    await tick(panel, "Burning Hands", "Mage Armor", "Magic Missile", "Sleep")
    await tick(panel, "Shield")
    await (await tick(panel, "Elvish", "Draconic")).pick("Neutral")
    assert "Ready to play" in panel.text and "⚠️" not in panel.text
    assert "Finished" in (await panel.press("Finish")).text and round_trips(table) <= 35
