"""A subclass from another book that casts, and a character with more picks than the game has spells."""

import pytest

from core_rules import check_character
from tests.cogs.characters.updating import finished
from tests.cogs.fifth.origins import soldier, uses
from tests.cogs.fifth.test_casting import seat, turned_to
from tests.cogs.play.acting import use
from tests.cogs.playing import stored
from tests.core_rules.games.test_fifth_spellcasting import checked, left, sheet_of, slots
from tests.whole_characters import tick

CLERIC_CANTRIPS = "guidance light mending resistance sacred_flame spare_the_dying thaumaturgy"


async def test_a_fighters_written_in_subclass_brings_cantrips_spells_and_slots(table):
    award = await soldier(table, level=3)
    panel = await table.alice.follow(await award.press("Level up")).pick("Another, with spells")
    await (await panel.press("Name it")).submit(fighter_subclass_name="Spellblade")
    await tick(await panel.go_on(), "Fire Bolt", "Light")
    assert "Shield" in panel.options and not {"Web", "Cure Wounds"} & set(panel.options)
    await finished(await tick(panel, "Alarm", "Burning Hands", "Charm Person"))
    assert "Spellblade" in dict((await stored(table, "Mira")).sheet.choices).values()
    # Intelligence 12 and a Proficiency Bonus of 2.
    assert "DC 11" in (await use(table.alice, "burning hands", 1, 2, 3)).text
    assert await uses(table, "Level 1 slots") == "1/2"
    assert check_character(await table.alice.export()).derived["spell_attack"] == 3


@pytest.mark.parametrize(
    ("cls", "level", "others", "cantrips", "spells", "expected_slots", "highest"),
    [
        ("fighter", 4, {}, 2, 4, "3", 1),
        ("fighter", 6, {}, 2, 4, "3", 1),
        ("fighter", 7, {}, 2, 5, "42", 2),
        ("rogue", 12, {}, 4, 8, "43", 2),
        ("rogue", 13, {}, 4, 9, "432", 3),
        ("fighter", 20, {}, 3, 13, "4331", 4),
        ("fighter", 6, {"multiclass_wizard": 1}, 2, 4, "3", 1),
    ],
)
def test_it_has_a_third_of_a_wizards_pace(cls, level, others, cantrips, spells, expected_slots, highest):
    subclass = {f"{cls}_subclass": f"casting_{cls}"}
    sheet = sheet_of(cls, level, best="intelligence", scores=others, **subclass)
    assert (left(sheet, "subclass_cantrips"), left(sheet, "subclass_prepared")) == (cantrips, spells)
    assert (slots(sheet), sheet.evaluation.held["subclass_reach"]) == (expected_slots, highest)


async def test_a_pick_with_no_cantrip_left_is_no_warning_and_can_be_written_in(table):
    """Level 10 gives 5 cantrips, Thaumaturge 1 and an Acolyte's Magic Initiate 2. The game has 7."""
    keys = {"divine_order": "thaumaturge", "background": "acolyte"}
    keys["scores"] = {"constitution_bonus": 0, "charisma_bonus": 1}
    six = CLERIC_CANTRIPS.removeprefix("guidance ")
    assert any("cantrips" in each for each in checked("cleric", 10, six, **keys).warnings)
    assert not any("cantrips" in each for each in checked("cleric", 10, CLERIC_CANTRIPS, **keys).warnings)

    panel = await turned_to(await seat(table.alice, "cleric", 10, CLERIC_CANTRIPS, **keys), "Cantrips")
    await (await panel.press("Write your own")).submit(name="Bell of Dusk")
    await finished(panel)
    assert (await stored(table, "Mira")).sheet.values["cantrips/bell of dusk"] == 1
