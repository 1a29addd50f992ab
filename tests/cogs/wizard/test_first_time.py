"""What a player who has never read the rules is told, where they would otherwise be left guessing."""

from importlib.resources import files

from tests.cogs.kit.test_mentions import mentions_in
from tests.cogs.playing import give, stored
from tests.cogs.sheets.whole import soldier

WICK = files("bot.demo").joinpath("characters", "wick.json").read_bytes()


async def test_a_level_that_asks_for_nothing_says_so_and_only_offers_what_is_optional(table):
    panel = await (await table.alice.newchar("Tav", "5e")).pick("Fighter")
    await (await panel.press("Suggested for the rest")).press("Finish")
    award = (await give(table, "Tav", 300)).seen_by(table.alice)

    level = await award.press("Level up")
    assert "Nothing to decide for Tav" in level.text and level.private
    assert list(level.buttons) == ["Sheet", "Swap", "Add Other classes"]
    assert (await stored(table, "Tav")).character.open_update is None
    assert "Fighting style" in (await level.press("Swap")).text
    classes = await (await award.press("Level up")).press("Add Other classes")
    assert "Optional: you can add up to 1 level" in classes.text and "left" not in classes.text

    panel = await (await give(table, "Tav", 2400)).seen_by(table.alice).press("Level up")
    sheet = await (await panel.press("Suggested for the rest")).press("Finish")
    assert "Now spend this level's points, below." in sheet.text and "Spend later" not in sheet.text


async def test_points_that_are_left_are_named_once(table):
    await table.alice.import_file(soldier())
    await give(table, "Tav", 2700)
    panel = table.alice.follow(await table.alice.run("character update"))
    sheet = await (await panel.press("Suggested for the rest")).press("Finish")
    assert "Not spent yet: 2 Ability points." in sheet.text


async def test_a_choice_says_each_gift_once_and_what_to_press_once_it_is_made(table):
    panel = await (await table.alice.newchar("Tav", "5e")).pick("Wizard")
    assert "Arcana · History · Magic Initiate (Wizard)" in panel.text and "Press Next" not in panel.text
    await panel.press("Suggested")
    assert "Press Next to keep Sage." in panel.text
    assert "keep this Gnome Wizard 1." in (await panel.press("Suggested for the rest")).text


async def test_a_wizard_with_few_first_level_spells_is_still_asked_for_a_new_one(table):
    await table.gm.import_file(WICK, name="Wick")
    award = await give(table, "Wick", 7500)  # level 6 prepares 10 spells, and level 5 nine
    assert "to decide: Spellbook and Spells" in award.text
    review = await (await award.press("Level up")).press("Suggested for the rest")
    assert "Ready to update" in review.text and "⚠️" not in review.text


async def test_a_turn_and_a_partys_table_show_numbers_under_names_that_can_be_read(table):
    await table.gm.import_file(WICK, name="Wick")
    sheet = await table.gm.run("sheet", character="Wick")
    assert "18 Int (+4)" in sheet.text and "▲" not in sheet.text
    assert "18 Intelligence ▲1 (+4)" in (await sheet.press("Skills")).text

    await table.gm.import_file(WICK, name="Twin")
    await table.gm.run("party create", name="Pair")
    await table.gm.run("party add", party="Pair", character="Wick, Twin")
    derived = await (await table.gm.run("party show")).pick("Derived stats")
    assert "Spell DC" in derived.markdown and "…" not in derived.markdown


async def test_a_command_in_a_games_own_words_can_be_clicked(table):
    await table.alice.premade("Mira")
    assert "roll" in mentions_in(await table.alice.run("rules", topic="Untrained skills"))


async def test_privacy_names_portraits(table):
    assert "portraits" in (await table.alice.run("privacy")).text
