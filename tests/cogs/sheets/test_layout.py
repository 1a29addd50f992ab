"""A game lays out its sheet, and the things that a character has all show on it."""

import csv
import io
import json
import re

import pytest

from bot.cli.sheet_text import sheet_text
from core_rules import Refusal, Unreadable, check_character, read_game
from tests.cast import every_page, every_tab
from tests.cogs.playing import LoadedDice, award, give, stored
from tests.cogs.sheets.test_whole_sheets import lines, sheet_of
from tests.cogs.sheets.whole import BARROW, adventurer, file_of, scores, soldier
from tests.core_rules.recipes.cookbook import recipe
from tests.core_rules.samples import catalogue, point_buy, whole_file
from tests.table import Panel
from tests.whole_characters import RECIPES, install_recipe, whole


def nimble(name="Mira", more="", **keys):
    """Agility 15, Mind 10 and Health 12."""
    return file_of("one-pool", name, scores=scores(f"brawn 8 agility 15 mind 10 health 12 {more}"), **keys)


def small_game(**keys):
    return whole_file(point_buy("Stats", ["Might", "Grace"], min=0, budget=2), id="small", **keys)


async def test_a_reaver_is_built_gets_a_kit_and_gains_a_feature_with_its_counter_at_level_2(table):
    await install_recipe(table, BARROW)
    await whole(table.alice, BARROW)
    sheet = await table.alice.run("sheet")
    # A d10, +3 for Might and 2 for Hardy. Mail makes Armour 16.
    assert {"Health 15/15", "16 Might (+3)", "13 Grace (+1)", "16 Armour"} <= set(lines(sheet))
    assert "Axe 1d20+4 · 1d8+3" in lines(sheet)  # 1 of the 4 is for the Specialization
    assert "Fury" not in sheet.text and "bonus" not in sheet.text and "15 Health" not in sheet.text
    assert "Weapon Specialization (Axes)" in (await sheet.press("Features")).text
    assert "Fury" not in sheet.text and "Might" not in sheet.text
    # 56 + 480 + 3 × 12 ounces.
    pack = [
        "Mira",
        "Money",
        "5 crowns",
        "Equipped",
        "Mail",
        "Carried",
        "Axe · Torch × 3",
        "35.75 Pounds carried",
    ]
    assert lines(await sheet.press("Pack")) == pack

    await give(table, "Mira", 1000)
    assert "Health 28/28 · Fury 2/2" in lines(await sheet.press("Turn"))
    assert "three times from level 5" not in (await sheet.press("Features")).text
    assert "three times from level 5" in (await sheet.pick("Fury")).text
    assert "Talents" in (await sheet.press("Back")).text
    await give(table, "Mira", 3000)
    assert "Fury 3/3" in (await sheet.press("Turn")).text


async def test_a_specialists_attack_is_one_pick_on_the_page_that_shows_it(table):
    await install_recipe(table, BARROW)
    sheet = await sheet_of(table, adventurer(ledger=[award(1000)]))
    table.app.rng = LoadedDice(10, 5)
    await sheet.pick("Axe")
    told = Panel(table.gm, table.channel.id, table.channel.history()[-1].id).text
    assert "1 Weapon Specialization (Axes) = 14" in told and "8 damage" in told
    await table.gm.run("use", action="Fury", character="Mira")
    sheet = await table.gm.run("sheet", character="Mira")
    assert {"Health 28/28 · Fury 1/2", "Conditions: Furious", "Axe 1d20+4 · 1d8+5"} <= set(lines(sheet))
    assert "Axe" not in (await sheet.press("Features")).options


async def test_the_fullest_page_keeps_within_discords_limits(table):
    features = [{"name": f"Gift {n} " * 4, "id": f"g{n}", "facts": {"a": 1}} for n in range(500)]
    for each in features[:60]:
        each["actions"] = {"result": "1d6"}
    pages = [{"name": f"Page {n}", "sections": [{"name": "Gift", "shows": f"g{n}"}]} for n in range(6)]
    steps = [
        point_buy("Stats", ["Might"], min=0, budget=2),
        {"kind": "text", "name": "Tale", "fields": ["Vow"]},
    ]
    keys = {
        "counters": [{"name": "Luck"}],
        "upgrades": [{"name": "Stat", "stats": "stats", "price": 1}],
        "checks": [{"name": "Test", "kind": "sum", "stats": "stats", "dice": "d20"}],
    }
    await table.gm.install(whole_file(*steps, id="small", features=features, sheet={"pages": pages}, **keys))
    for name in ("Mira", "Tam"):
        await table.gm.import_file(file_of("small", name, scores={"might": 2}, texts={"vow": "Never"}))
    last = await (await table.gm.run("sheet", player=table.gm)).press("Page 5")
    assert "Gift 499" in "".join(await every_page(last))
    assert len(last.parts) <= 40 - 5  # which leaves room for other characters, and a row for a new level


async def test_money_is_one_sum_and_coins_with_a_note_stay_apart(table):
    coins = [{"name": "sp", "quantity": 5}, {"name": "Gold", "quantity": 9}, {"name": "Rope"}]
    coins.append({"name": "gp", "quantity": 1200, "note": "In the vault"})
    shown = lines(await (await sheet_of(table, soldier(belongings=coins))).press("Gear"))
    assert shown[1:7] == ["Money", "9 gp 5 sp", "1,200 gp", "In the vault", "Carried", "Rope"]


async def test_the_highest_at_least_wins_and_only_while_it_is_worn(table):
    await install_recipe(table, BARROW)
    sheet = await sheet_of(table, adventurer("pilgrim", belongings=[{"name": "Ox Amulet"}]))
    assert {"16 Might (+3)", "11 Armour"} <= set(lines(sheet))  # 10, and 1 for Wits
    assert "Bow 1d20 · 1d6" in lines(sheet)  # she is a specialist with axes
    assert "Range: 150 ft" in (await (await sheet.press("Pack")).pick("Bow")).text

    worn = [{"name": name, "equipped": True} for name in ("Ox Amulet", "Mail")]
    sheet = await sheet_of(table, adventurer("pilgrim", "Tam", belongings=worn, conditions=["Furious"]))
    assert {"19 Might (+4)", "16 Armour", "Conditions: Furious"} <= set(lines(sheet))
    assert "cannot run" in (await sheet.pick("Furious")).text
    assert "Light step" not in (await (await sheet.press("Back")).press("Features")).text


async def test_a_public_sheet_and_the_command_line_have_every_page_and_nothing_hidden(table):
    await install_recipe(table, BARROW)
    await sheet_of(table, adventurer(ledger=[award(1000)], conditions=["Furious"]))
    public = await table.gm.run("sheet", character="Mira", public=True)
    for text in (public.text, sheet_text((await stored(table, "Mira")).sheet)):
        places = [
            text.index(words)
            for words in ("(+3)", "1d8+5 damage", "Features", "Hardy", "5 crowns", "Mail", "35.75")
        ]
        assert places == sorted(places)
        assert "Conditions: Furious" in text and "bonus" not in text


async def test_fifth_edition_hides_its_scaffolding_which_explain_still_has(table):
    sheet = await sheet_of(table, soldier())
    whole_sheet = await every_tab(sheet)
    assert "17 Strength (+3) · Save +5" in whole_sheet and "8 Intelligence (-1) · Save -1" in whole_sheet
    await table.gm.run("party create", name="Crew")
    await table.gm.run("party add", party="Crew", character="Tav")
    for text in (whole_sheet, (await table.gm.run("party show", party="Crew")).text):
        assert not any(each in text.lower() for each in ("background inc", "strength modifier"))
        assert not re.search(r"10 Hit Die|Hit Die +10", text)
    assert "15 + 2 Strength Bonus" in (await sheet.press("Explain")).text


async def test_untaken_skills_default_from_an_attribute_or_a_skill_and_stay_off_the_sheet(table):
    await install_recipe(table, "one-pool")
    sheet = await sheet_of(table, nimble(more="sword 4"))
    assert "Sword 4 · Level 17" in lines(await sheet.press("Skills"))
    assert not any(name in sheet.text for name in ("Knife", "Stealth", "Diplomacy"))
    # An average skill is its attribute less 5, a hard one less 6, and Knife is Sword less 3.
    for skill, level in (("Stealth", 10), ("Diplomacy", 4), ("Knife", 14), ("Sword", 17)):
        assert f"needs {level} or under" in (await table.gm.run("roll", stat=skill, character="Mira")).text
    await sheet_of(table, nimble("Tam"))
    assert "needs 11 or under" in (await table.gm.run("roll", stat="Knife", character="Tam")).text


async def test_a_fraction_shows_on_the_sheet_in_explain_in_a_party_and_in_files(table):
    await install_recipe(table, "one-pool")
    sheet = await sheet_of(table, nimble())
    assert {"6.75 Speed", "9 Dodge"} <= set(lines(sheet))
    assert "Speed 6.75\n(Agility (15) + Health (12)) / 4" in (await sheet.press("Explain")).text
    assert check_character(json.dumps(nimble()).encode(), [recipe("one-pool")]).derived["speed"] == 6.75

    assert "6.5 Speed" in lines(await sheet_of(table, nimble("Tam", "health 11")))
    await table.gm.run("party create", name="Crew")
    for name in ("Mira", "Tam"):
        await table.gm.run("party add", party="Crew", character=name)
    party = await table.gm.run("party show", party="Crew")
    assert "Speed 6.75* 6.5" in lines(party)
    (data,) = (await table.gm.run("party export", party="Crew")).files.values()
    assert [row["Speed"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))] == ["6.75", "6.5"]

    adjusted = nimble("Ash", ledger=[{"kind": "adjustment", "stat": "speed", "points": -8}])
    sheet = await sheet_of(table, adjusted)
    assert "-1.25 Speed ◆-8" in lines(sheet)
    assert "Speed -1.25 = 6.75 − 8 adjusted" in (await sheet.press("Explain")).text


async def test_a_new_layout_shows_at_once_and_what_it_does_not_name_comes_last(table):
    await table.gm.install(small_game())
    sheet = await sheet_of(table, file_of("small", "Mira", scores={"might": 2, "grace": 0}))
    pages = [{"name": "Front", "sections": [{"name": "Poise", "shows": "grace"}]}, {"name": "Rest"}]
    await table.gm.install(small_game(sheet={"pages": pages}))
    sheet = await table.gm.run("sheet", character="Mira")
    assert "Poise" in sheet.text and "Might" not in sheet.text
    assert not any("Update" in label for label in sheet.buttons)
    to_the_rest = sheet.custom_id("Rest")
    assert (await sheet.press("Rest")).stat("Might") == "2"

    await table.gm.install(small_game(sheet={"hide": "grace"}))
    assert "Grace" not in (await sheet.press_raw(to_the_rest)).text and sheet.stat("Might") == "2"


async def test_an_add_on_can_hide_a_number_and_add_a_page(table):
    await table.gm.install("""
        extends = "5e"
        name = "Our sheet"
        sheet = { hide = "speed", pages = [{ name = "Pack", sections = ["Rope"] }] }
    """)
    sheet = await sheet_of(table, soldier(belongings=[{"name": "Rope"}]))
    assert "Init" in sheet.text and not any(each in sheet.text for each in ("Speed", "10 Hit Die", "Rope"))
    assert "Rope" in (await sheet.press("Pack")).text


async def test_dozens_of_counters_and_features_are_all_there_and_each_can_be_read(table):
    counters = [{"name": f"Use {number}", "max": 3} for number in range(40)]
    counters.append({"name": "Wounds", "max": 5, "damage": "fills"})
    features = [{"name": f"Gift {n}", "description": f"{'*word* ' * 210}End {n}."} for n in range(60)]
    await table.gm.install(small_game(counters=counters, features=features))
    sheet = await sheet_of(table, file_of("small", "Mira", scores={"might": 2, "grace": 0}))
    assert sheet.text.index("Wounds 0/5") < sheet.text.index("Might") < sheet.text.index("Use 39 3/3")
    assert "Gift 59" in sheet.text and len(lines(sheet)) < 50
    assert "*word* End 3." in (await sheet.pick("Gift 3")).text
    await (await sheet.press("Back")).pick("36 more…")
    assert "End 24." in (await sheet.pick("Gift 24")).text
    await (await sheet.press("›")).press("›")
    assert "End 59." in (await sheet.pick("Gift 59")).text


async def test_the_most_particular_name_decides_where_a_line_goes(table):
    steps = [catalogue("Spells", {"name": "Spark", "tags": "cantrip"}, "Gust", "Ward")]
    sections = ["Spells", {"name": "Cantrips", "shows": ["cantrip", "counters.spark"]}]
    layout = {"hide": "ward", "pages": [{"name": "Magic", "sections": sections}]}
    await table.gm.install(
        whole_file(*steps, id="small", counters=[{"name": "Spark", "max": 1}], sheet=layout)
    )
    sheet = await sheet_of(table, file_of("small", "Mira", scores=scores("spark 1 gust 1 ward 1")))
    assert lines(sheet)[-5:] == ["Spells", "Gust", "Cantrips", "Spark", "Spark 1/1"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('hide = "health"', 'hide = "helth"', "sheet.hide: “helth” is not known here. Did you mean health?"),
        ('"Features", "Talents"', '"Features", "Talent"', "sections.talent.shows: “talent” is not known"),
        ('"Features", "Talents"', '"Features", "Armour"', "“armour” is there more than once"),
        ("brief = true", 'headline = "{clas}"', "sheet.headline: “clas” is not known"),
        ("brief = true", 'facts = "ouncs"', "sheet.facts: “ouncs” is not known"),
        ('might = "might_bonus"', 'might = "grace"', "sheet.beside.might: “grace” is not known"),
        ("score) / 16", "score) / 16 + 1", "pounds_carried.fraction: needs a formula that divides last"),
    ],
)
def test_a_mistake_in_a_layout_is_named(old, new, told):
    with pytest.raises((Refusal, Unreadable)) as refusal:
        read_game((RECIPES / f"{BARROW}.toml").read_text().replace(old, new).encode())
    assert told in " ".join(refusal.value.reasons)


async def test_what_is_derived_for_each_stat_can_be_hidden_or_put_beside_it(table):
    derived = [{"name": name, "each": "stats", "formula": f"score * {n}"} for n, name in enumerate("ABC", 2)]
    await table.gm.install(small_game(derived=derived, sheet={"hide": "a", "beside": {"stats": "b"}}))
    sheet = await sheet_of(table, file_of("small", "Mira", scores={"might": 2, "grace": 0}))
    assert "2 Might (6) · C 8" in lines(sheet)
