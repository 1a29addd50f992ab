"""A newcomer's character of each class, made and levelled by Suggested alone."""

from dataclasses import replace
from random import Random

import pytest

from core_rules import Build
from core_rules.character.ledger import Progress
from core_rules.character.state import CharacterState
from core_rules.creation.decisions import open_decisions
from core_rules.creation.rolling import Roller
from core_rules.creation.suggesting import NO_ADVICE, suggested
from core_rules.play import basket
from core_rules.play.sheet import Sheet
from core_rules.play.suggested_purchases import suggested_purchases
from core_rules.updates.further import level_pools
from tests.cogs.drafting import round_trips
from tests.cogs.playing import give, house_rule, stored
from tests.core_rules.samples import FIFTH
from tests.fifth_tables import XP
from tests.sweeps import only_in_full, sample

REST = "Suggested for the rest"
WAYS_ON = (REST, "Finish", "Suggested", "Confirm", "Level up")
MAIN_ABILITY = {
    "Wizard": "intelligence",
    "Cleric": "wisdom",
    "Druid": "wisdom",
    **dict.fromkeys(["Bard", "Sorcerer", "Warlock"], "charisma"),
    **dict.fromkeys(["Fighter", "Barbarian", "Paladin"], "strength"),
    **dict.fromkeys(["Monk", "Ranger", "Rogue"], "dexterity"),
}


async def newcomer(table, class_name):
    panel = await (await table.alice.newchar("Mira", game=None)).pick("Fifth Edition")
    await (await panel.pick(class_name)).press(REST)
    assert "no advice" not in panel.text
    return await panel.press("Finish")


async def whole_sheet(table):
    """Mira's, which must have no warning and nothing left to decide or spend."""
    sheet = (await stored(table, "Mira")).sheet
    assert not sheet.creation.verdict.problems
    assert [each.step.name for each in open_decisions(sheet.creation) if each.step.kind != "text"] == []
    assert [balance.pool.name for balance in sheet.pools.values() if balance.left] == []
    return sheet


async def levelled(table, panel):
    """Follow Level up, by Suggested, for as long as it is offered."""
    for _ in range(12):
        offered = [label for label in WAYS_ON if label in panel.buttons]
        if not offered:
            return
        panel = table.alice.follow(await panel.press(offered[0]))
        assert "no advice" not in panel.text
    pytest.fail(f"Level up goes on and on:\n{panel.text}")


async def test_a_whole_wizard_takes_5_round_trips_and_a_level_at_most_6(table):
    await newcomer(table, "Wizard")
    assert round_trips(table) == 5
    sheet = await whole_sheet(table)
    assert not sheet.creation.verdict.findings and sheet.belongings
    assert sheet.values["intelligence"] == 17 and sheet.values["constitution"] >= 14

    for level in range(2, 5):
        award = (await give(table, "Mira", XP[level - 1] - XP[level - 2])).seen_by(table.alice)
        before = round_trips(table)
        await levelled(table, award)
        assert round_trips(table) - before <= 6, level
        sheet = await whole_sheet(table)
    assert sheet.values["level"] == 4 and "Evoker" in dict(sheet.choices).values()
    assert sheet.values["intelligence"] == 18


@pytest.mark.parametrize("class_name", sample(reversed(MAIN_ABILITY), 1))
def test_the_lists_reach_to_level_20_and_leave_nothing_unspent(class_name):
    """By the rules alone, which is much quicker."""
    character = CharacterState(Build({"class": class_name.lower()}), Progress())
    for xp in XP:
        build, progress = character.build, replace(character.progress, earned=xp)
        answers = suggested(FIFTH, build, FIFTH.steps, Roller(FIFTH, Random(1), {}), progress, build)
        sheet = Sheet(FIFTH, CharacterState(answers.build, progress))
        wishes, reasons = suggested_purchases(sheet, [], {each.pool.id for each in level_pools(sheet)})
        bought = basket.fill(sheet, wishes)
        sheet, character = bought.after, CharacterState(answers.build, bought.after.progress)
        assert NO_ADVICE not in [*reasons, *(each.why for each in answers.reasons)], xp
        assert not bought.problems and not sheet.creation.verdict.findings, xp
        assert not any(balance.left for balance in sheet.pools.values()), xp
    # 20 from ability points, 1 from an Epic Boon, and 4 from the last feature of two classes.
    assert sheet.values[MAIN_ABILITY[class_name]] == (25 if class_name in ("Barbarian", "Monk") else 21)


async def test_suggestions_follow_a_fighter_who_has_chosen_dexterity(table):
    panel = await (await table.alice.newchar("Mira", "5e")).pick("Fighter")
    await (await (await panel.pick("Criminal")).pick("Orc")).type_scores("8 15 14 10 14 10")
    await (await panel.press(REST)).press("Finish")
    sheet = await whole_sheet(table)
    assert [sheet.values[key] for key in ("strength", "dexterity", "archery")] == [8, 17, 1]
    assert sheet.build.choices["fighter_equipment"] == "light_kit"
    assert (sheet.build.choices["background"], sheet.build.choices["species"]) == ("criminal", "orc")


@only_in_full
async def test_a_character_who_starts_at_level_8_spends_its_ability_points_through_level_up(table):
    await house_rule(table, "Starting level", 8, game="5e")
    await newcomer(table, "Warlock")
    await levelled(table, await table.alice.run("sheet"))
    sheet = await whole_sheet(table)
    assert (sheet.values["charisma"], sheet.values["agonizing_blast"]) == (20, 1)
