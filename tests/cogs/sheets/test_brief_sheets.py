"""The first page fits a phone and holds what a turn needs. The rest is one press away, and can be used."""

import json
import re

import pytest

from bot.pictures.content import content
from tests.bot.browser import CHROMIUM, phone
from tests.bot.test_pictures import from_file, needs_pdftotext, picture, printed, unspaced
from tests.cast import every_tab
from tests.cogs.characters import test_portraits as portraits
from tests.cogs.playing import LoadedDice, stored
from tests.cogs.sheets.heroes import hero
from tests.cogs.sheets.test_whole_sheets import lines, sheet_of
from tests.cogs.sheets.whole import keeper, tracker
from tests.cogs.telling import posted
from tests.fifth_tables import SUBCLASS
from tests.sweeps import only_in_full, sample
from tests.whole_characters import BUILDS, RECIPES, install_recipe, whole

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")

ASPECTS = {
    "high_concept": "The last keeper of the light at the end of the northern sea",
    "trouble": "The sea wants me back, and sends its debt collectors",
    "relationship": "I pulled Brann off the rocks and have never let him forget it",
    "free_aspect_1": "Never without a lantern",
    "free_aspect_2": "I know every wreck on this coast",
    "mild": "Twisted ankle",
}


async def left(table, counter):
    return next(each.current for each in (await stored(table, "Tav")).sheet.counters if each.key == counter)


@needs_chromium
async def test_the_first_page_is_in_view_from_the_name_to_the_last_button(table):
    wordy = {"description": "Tall. " * 40, "notes": "A debt.\n" * 30}
    files = [hero("wizard", 20, conditions=["Poisoned"], **wordy), keeper(texts=ASPECTS), tracker(**wordy)]
    files.append(hero("paladin", 9, "Kessa", "dragonborn", (("multiclass_sorcerer", 3),)))
    files += [hero(each, 12, each.title() + " Ann") for each in sample(list(SUBCLASS), 1)]
    async with phone(await table.gm.run("help")) as screen:
        for file in files:
            await sheet_of(table, file)
            assert await screen.out_of_view(file["name"]) == [], file["name"]


async def with_a_portrait(table, name):
    await table.gm.run("character portrait", character=name, picture=("face.png", portraits.picture()))
    sheet = await table.gm.run("sheet", character=name)
    assert sheet.files
    return sheet


@needs_chromium
async def test_so_it_is_with_a_portrait(table):
    files = [hero("wizard", 20, conditions=["Poisoned"]), keeper(texts=ASPECTS), tracker(notes="A debt.")]
    files += [hero(each, 12, each.title() + " Ann") for each in sample(list(SUBCLASS), 1)]
    async with phone(await table.gm.run("help")) as screen:
        for file in files:
            await table.gm.import_file(file | {"description": "Tall."})
            await with_a_portrait(table, file["name"])
            assert await screen.out_of_view(file["name"]) == [], file["name"]
        await table.gm.run("counter", name="Hit Points", change="0", character="Tav")
        await table.gm.run("damage", amount=1, character="Tav")
        await table.gm.run("sheet", character="Tav")
        assert await screen.out_of_view("Tav") == []


async def test_beside_a_portrait_scores_give_way_before_slots_and_attacks(table):
    await table.gm.import_file(hero("wizard", 20, description="Tall."))
    await table.gm.run("condition", name="Deafened")
    sheet = await with_a_portrait(table, "Tav")
    assert all(words in sheet.text for words in ("Deafened", "Int +3", "1st 4/4", "Fire Bolt 1d20+9"))
    assert "17 Intelligence (+3)" in (await sheet.press("Skills")).text
    assert "Spell Save DC" in (await sheet.press("Spells")).text
    await sheet.press("Features")
    assert all(
        words in sheet.text for words in ("gm · Level 20 · 355,000 XP", "Tall.", "Ability points 10 left")
    )


async def test_an_attack_says_what_each_roll_is_for(table):
    await table.gm.import_file(hero("fighter", 1))

    async def attack(face, **options):
        table.app.rng = LoadedDice(face, 4, 4, *[1] * 6)
        return (await table.gm.run("use", action="Greatsword", **options)).text

    # Strength 17 and proficiency make +5, and a d20 shows 10 or more 11 times in 20.
    text = await attack(10)
    assert "\n15 to hit\n[10] + 5 modifier = 15\n1d20\nOdds: 55% for 15 or more\n11 damage on a hit\n" in text
    assert "With Savage Attacker: no more" in text
    assert (await attack(1)).endswith("\nFumble: a miss\n[1] + 5 modifier = 6\n1d20")
    assert "Failure: a miss" in await attack(10, difficulty=16)
    text = await attack(10, difficulty=15)
    assert "Success: a hit" in text and "\n11 damage\n" in text

    await with_a_portrait(table, "Tav")
    await attack(10)
    texts = [part["content"] for part in posted(table.gm)[-1].parts if "content" in part]
    assert texts[1].startswith("### 15 to hit\n[10]")  # the picture does not come between


async def test_an_action_does_not_repeat_its_own_name_or_run_into_its_number(table):
    text = (await (await sheet_of(table, hero("fighter", 2))).press("Actions")).text
    for words in ("Second Wind\n1d10+2 healing · 2 left\n", "Action Surge\n1 left", "with Strength: 3"):
        assert words in text
    assert "uses Second Wind (2 left)" in text  # Tactical Mind


@needs_chromium
@only_in_full
async def test_so_is_that_of_each_recipe(table):
    recipes = [name for name in BUILDS if (RECIPES / f"{name}.toml").exists()]
    async with phone(await table.gm.run("help")) as screen:
        for game in ["aptitude-scale", *recipes]:
            if game in recipes:
                await install_recipe(table, game)
            await whole(table.gm, game, f"Of {game}")
            await table.gm.run("sheet", character=f"Of {game}")
            assert await screen.out_of_view(f"Of {game}") == [], game
            await with_a_portrait(table, f"Of {game}")
            assert await screen.out_of_view(f"Of {game}") == [], f"{game}, with a portrait"


async def test_a_fighter_attacks_with_one_pick_and_rolls_a_skill_from_its_page(table):
    sheet = await sheet_of(table, hero("fighter", 1))
    # Chain Mail and Defense make 17. Strength 17 and proficiency make +5.
    for words in (
        "Dwarf Fighter 1",
        "Hit Points 13/13",
        "AC 17",
        "Second Wind 2/2",
        "Greatsword 1d20+5 · 2d6+3",
    ):
        assert words in sheet.text
    assert "Spells" not in sheet.buttons
    table.app.rng = LoadedDice(10, 4, 4, 1, 1, 10)
    await sheet.pick("Greatsword")
    assert "11 damage" in posted(table.gm)[-1].text

    table.app.rng = LoadedDice(10, 5)
    await (await sheet.press("Skills")).pick("Acrobatics")
    assert "rolls Acrobatics" in posted(table.gm)[-1].text and "+2 Acrobatics" in lines(sheet)
    await table.gm.run("damage", amount=9)
    await (await sheet.press("Features")).select(*menu_to_use(sheet, "Second Wind"))
    assert await left(table, "second_wind") == 1


def menu_to_use(panel, name):
    """Not Read about, which has the same names."""
    for part in panel.parts:
        for option in part.get("options", ()) if ":use_action:" in part.get("custom_id", "") else ():
            if option["label"] == name:
                return part["custom_id"], [option["value"]]
    raise AssertionError(f"{name} cannot be used from:\n{panel.text}")


async def test_each_spell_of_a_level_20_wizard_is_two_round_trips_from_the_first_page(table):
    file = hero("wizard", 20)
    sheet = await sheet_of(table, file)
    assert "1st 4/4 · 2nd 3/3 · 3rd 3/3" in sheet.text
    await sheet.press("Spells")
    known = (await stored(table, "Tav")).sheet
    spells = [
        row.stat.name
        for each in known.sections
        if each.step_id in ("cantrips", "spells")
        for row in each.rows
    ]
    assert len(spells) >= 30 and all(menu_to_use(sheet, name) for name in spells)
    assert "(book)" not in sheet.text

    await sheet.select(*menu_to_use(sheet, "Wish"))
    await sheet.select(*menu_to_use(sheet, "Cone of Cold"))
    assert [await left(table, f"slots_{level}") for level in (5, 6, 9)] == [2, 2, 0]
    await (await (await sheet.press("Choose how to pay…")).pick("Cone of Cold")).pick("Level 6 slots")
    assert await left(table, "slots_6") == 1

    reading = await (await (await table.gm.run("sheet")).press("Spells")).pick("Web")
    assert "Concentration" in reading.text and menu_to_use(reading, "Web")


@pytest.mark.parametrize("class_id", sample(list(SUBCLASS), 2))
async def test_no_page_shows_scaffolding(table, class_id):
    text = await every_tab(await sheet_of(table, hero(class_id, 20)))
    assert not re.search(
        r"\d [A-Za-z ]+ (Level|Reach|Training|Modifier)$| 0 left of|increases\n|_|\bkit\b", text, re.M
    )


async def test_several_classes_read_as_one_line(table):
    sheet = await sheet_of(table, hero("paladin", 9, others=(("multiclass_sorcerer", 3),)))
    assert lines(sheet)[1:3] == ["Dwarf Paladin 6 / Sorcerer 3", "gm · Level 9 · 48,000 XP"]
    assert "Other classes" not in await every_tab(sheet)


async def test_what_the_first_page_has_no_room_for_is_whole_on_another(table):
    description, notes = "Tall. " * 40 + "End.", "A debt.\n" * 30 + "Paid."
    sheet = await sheet_of(table, keeper(texts=ASPECTS, description=description, notes=notes))
    assert notes not in sheet.text and "Notes" in sheet.buttons
    text = await every_tab(sheet)
    assert all(words in text for words in (*ASPECTS.values(), description, notes))


async def test_a_gm_who_is_to_approve_reads_every_page_at_once(table):
    await table.alice.import_file(hero("fighter", 3))
    review = await table.gm.run("sheet", character="Tav")
    assert "Approve" in review.buttons and "Skills" not in review.buttons
    text = await every_tab(review)
    assert all(words in text for words in ("Champion", "Athletics", "Greatsword", "Chain Mail"))


def test_a_full_card_drops_belongings_and_keeps_every_skill_and_prepared_spell():
    junk = [{"name": f"Bedroll {number}", "note": "Damp"} for number in range(70)]
    subject = from_file(hero("wizard", 20, belongings=junk))
    blocks = {block["title"]: block for block in content(subject, card=True)["blocks"]}
    assert len(blocks["Skills"]["clusters"][0]["rows"]) == 18
    assert not any(blocks[title]["remark"] for title in ("Abilities", "Skills", "Attacks", "Prepared spells"))
    assert "Bedroll 69" not in json.dumps(blocks)
    assert picture(subject).height < 3300


@needs_pdftotext
def test_the_pdf_has_the_text_of_every_feature_and_spell():
    subject = from_file(hero("wizard", 20))
    text, numbers = printed(subject), subject.sheet.made_under.plan.numbers
    for key in ("fireball", "sleep_spellbook", "wish", "sculpt_spells", "stonecunning"):
        assert unspaced(numbers[key].thing.description)[:60] in text
    assert unspaced("Fireball See Prepared spells") in text  # in the spellbook
    assert unspaced("Temporary Hit Points").upper() in text and "Sides:" not in text
