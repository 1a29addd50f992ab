"""Counters that spill, absorb, share a track or go below zero, in the recipes and the bundled games."""

import json

import pytest

from bot.usecases.play.texts import stamp_of
from core_rules import check_character, read_game
from tests.cogs.play.test_counters import party_of, small_character, standing
from tests.cogs.rolls.rolling import roll
from tests.cogs.sheets.whole import file_of, keeper, scores, soldier
from tests.core_rules.recipes.cookbook import FOLDER
from tests.core_rules.samples import refusal, small_game

BUILDS = {
    "old-school": {
        "choices": {"past": "Eel catcher"},
        "scores": scores("strength 12 agility 9 nerve 10 hit_points 3 purse 100"),
    },
    "one-pool": {"scores": scores("brawn 8 agility 15 mind 12 health 12")},
    "priorities-and-freebies": {
        "scores": scores(
            "physical_points 7 social_points 5 mental_points 3 instinct_points 13 training_points 9 "
            "learning_points 5 strength 5 dexterity 4 stamina 4 presence 5 guile 2 wits 4 "
            "alertness 5 athletics 5 brawl 3 blades 5 crafts 4 law 5"
        )
    },
}


async def from_recipe(table, name):
    await table.gm.install((FOLDER / f"{name}.toml").read_bytes())
    await table.alice.import_file(file_of(name, "Mira", **BUILDS[name]))
    if name == "old-school":  # a file's rolls are for a GM to accept
        await (await table.gm.run("sheet", character="Mira")).press("Approve")
    return table.alice


async def comes_back_whole(table):
    exported = await table.alice.export()
    await table.gm.import_file(json.loads(exported), name="Twin")
    assert await standing(table, "Twin") == await standing(table)
    return check_character(exported)


async def test_damage_spills_into_strength_and_saves_roll_under_what_is_left(table):
    alice = await from_recipe(table, "old-school")
    assert "60%" in (await roll(alice, [11], stat="Strength")).text
    hit = await alice.run("damage", amount=5)
    assert hit.text == "Mira\nHit Points 3 → 0 of 3\nStrength 12 → 10 of 12"
    save = await roll(alice, [11], stat="Strength")
    assert "50%" in save.text and "Failed" in save.text
    assert (await comes_back_whole(table)).counters["strength"] == {"value": 10, "max": 12}

    assert (
        await alice.run("damage", amount=12)
    ).text == "Mira: Strength 10 → 0 of 12 · down · 2 damage past zero"
    assert "Strength 0 → 3 of 12 · back up" in (await hit.press("Undo")).text
    assert (await alice.run("heal", amount=9)).text == "Mira: Hit Points 0 → 3 of 3"
    assert (await standing(table))["Strength"] == "3/12"


async def test_undoing_a_healing_lets_a_later_hit_spill(table):
    alice = await from_recipe(table, "old-school")
    await alice.run("damage", amount=3)
    healing = await alice.run("heal", amount=3)
    second = await alice.run("damage", amount=2)
    assert "Strength 12 → 10" in (await healing.press("Undo")).text
    assert "Strength 10 → 12" in (await second.press("Undo")).text


async def test_seven_boxes_hold_3_and_3_and_1_and_no_more(table):
    alice = await from_recipe(table, "priorities-and-freebies")
    bruises = await alice.run("damage", amount=3)
    assert (await alice.run("damage", amount=3, tracker="cuts")).text == "Mira: Cuts 0 → 3 of 7 · 6 in all"
    burns = await alice.run("damage", amount=3, tracker="burns")
    assert "Burns 0 → 1 of 7 · 7 in all · down · no room for 2" in burns.text
    assert "no room for 1" in (await alice.run("counter", name="cuts", change="+1")).text
    assert "can be 3 at most" in (await alice.run("counter", name="cuts", change="4")).text
    await comes_back_whole(table)
    too_many = json.loads(await alice.export()) | {"counters": {"bruises": 3, "cuts": 3, "burns": 3}}
    assert "Burns is 3; it holds at most 1" in str(check_character(json.dumps(too_many).encode()))

    await bruises.press("Undo")  # the burns and the further cut now fit
    assert await standing(table) == {"Bruises": "0/7", "Cuts": "4/7", "Burns": "3/7"}
    await alice.run("rest", name="week")  # Stamina 4 mends two burns
    assert await standing(table) == {"Bruises": "0/7", "Cuts": "0/7", "Burns": "1/7"}


async def test_from_8_taking_20_and_healing_1_leave_minus_11(table):
    alice = await from_recipe(table, "one-pool")
    hit = await alice.run("damage", amount=20)
    assert (await alice.run("heal", amount=1)).text == "Mira: Hit Points −12 → −11 of 8 · down"
    assert (await comes_back_whole(table)).counters == {"hit_points": {"value": -11, "max": 8}}
    assert "-11/8" in (await alice.run("sheet")).text
    assert "→ −40 of 8 · down · 1 damage past −40" in (await alice.run("damage", amount=30)).text
    assert "−40 → −22" in (await hit.press("Undo")).text
    assert "→ −3 of 8" in (await alice.run("counter", change="= −3")).text
    assert "cannot go below -40" in (await alice.run("counter", change="=-41")).text


async def test_temporary_hit_points_go_first_and_do_not_add_up(table):
    alice = table.alice
    await alice.import_file(soldier())
    ward = await alice.run("counter", name="temp", change="+5")
    hit = await alice.run("damage", amount=7)
    assert hit.text == "Tav\nTemporary Hit Points 5 → 0\nHit Points 13 → 11 of 13"
    assert "Hit Points 11 → 6" in (await ward.press("Undo")).text
    await alice.run("counter", name="temp", change="+10")
    assert "10 → 12" in (await alice.run("heal", amount=12, tracker="temp")).text
    assert "the higher stays" in (await alice.run("counter", name="temp", change="+4")).text
    assert (await alice.run("damage", amount=1)).text == "Tav: Temporary Hit Points 12 → 11"
    assert "6 → 0 of 13 · down · 3 damage past zero" in (await alice.run("damage", amount=20)).text


async def test_a_consequence_absorbs_part_of_a_hit_and_one_undo_takes_both_back(table):
    alice = table.alice
    await alice.import_file(keeper())
    assert list((await alice.run("damage", amount=1)).buttons) == ["Undo"]
    hit = await alice.run("damage", amount=8)
    assert list(hit.buttons) == ["Mild −2", "Moderate −4", "Severe −6", "Undo"]
    stale = hit.custom_id("Moderate −4")
    await (await hit.press("Moderate −4")).submit(text="Deep cut")
    assert "1 → 4 of 4 · no room for 1" in hit.text and "Deep cut" not in hit.text
    assert "taken already" in (await hit.press_raw(stale)).text
    await (await hit.press("Mild −2")).submit(text="Winded")
    assert list(hit.buttons) == ["Undo"]
    assert (await standing(table))["Physical Stress"] == "3/4"
    assert "Deep cut" in (await alice.run("sheet")).text

    await (await alice.run("write", name="Mild")).submit(**{f"mild:{stamp_of('Winded')}": "Bruised ribs"})
    undone = await hit.press("Undo")
    assert "3 → 1" in undone.text and "Cleared: Moderate." in undone.text
    sheet = (await alice.run("sheet")).text
    assert "Bruised ribs" in sheet and "Deep cut" not in sheet


async def test_with_every_consequence_taken_the_table_is_told(table):
    file = keeper()
    file["texts"] |= {"mild": "Cut", "moderate": "Gash", "severe": "Break"}
    await table.alice.import_file(file)
    assert "No consequence is free" in (await table.alice.run("damage", amount=5)).text


async def test_among_dozens_of_counters_a_character_sees_its_own(table):
    many = [{"name": f"Gift {n}", "max": 2, "when": f"might > {n % 8}"} for n in range(120)]
    await small_character(table, *many)
    assert list(await table.alice.suggestions("counter", "name", "gift 11")) == [
        f"Gift {n}" for n in (11, 112, 113, 114, 115)
    ]
    panel = await table.alice.run("counter")
    await panel.pick("Gift 112")
    assert "15 of 15" in panel.buttons and "Gift 115 2/2" in panel.text


LIFE = {"name": "Life", "max": 5, "damage": "lowers"}
BOXES = {"max": 5, "damage": "fills", "track": "wounds"}


@pytest.mark.parametrize(
    ("counters", "message"),
    [
        ([LIFE | {"spills_into": "lyfe"}], "Did you mean life?"),
        ([LIFE | {"spills_into": "life"}], "names the counter itself"),
        ([LIFE | {"spills_into": "soul"}, LIFE | {"name": "Soul", "spills_into": "life"}], "in a circle"),
        ([{"name": "Ward", "absorbs": "luck"}, {"name": "Luck"}], "Luck takes no damage"),
        ([LIFE | {"min": 2}], "must be below 0"),
        ([LIFE | {"min": "-mihgt"}], "Did you mean might?"),
        ([BOXES | {"name": "Cuts"}], "no other counter is on this track"),
        ([BOXES | {"name": "Cuts"}, BOXES | {"name": "Burns", "max": 6}], "same max and down as Cuts"),
        ([LIFE | {"consequences": {"mild": 2}}], "“mild” is not known"),
        ([LIFE | {"on_rest": "nihgt"}], "Did you mean night?"),
        ([LIFE | {"on_rest": {"night": 0}}], "at least 1"),
        ([LIFE | {"on_rest": {"night": "d6 + mihgt"}}], "Did you mean might?"),
        ([LIFE | {"on_rest": {"night": "d0"}}], "on_rest.night"),
    ],
)
def test_a_mistake_is_named(counters, message):
    assert message in refusal(read_game, small_game(format=2, counters=counters, rests=[{"name": "Night"}]))


async def test_a_change_with_no_name_goes_to_the_one_counter_that_everybody_has(table):
    await table.alice.import_file(soldier())
    assert (await table.alice.run("counter", change="-3")).text == "Tav: Hit Points 13 → 10 of 13"
    await party_of(table, "Tav")
    assert "Hit Points 10 → 13" in (await table.gm.run("counter", change="reset", party="Crew")).text
    await table.bob.premade("Vex")
    assert "Which counter: Life Points or Luck" in (await table.bob.run("counter", change="-1")).text


async def test_temporary_hit_points_are_on_the_sheet_only_while_there_are_some(table):
    alice = table.alice
    await alice.import_file(soldier())
    sheet = await alice.run("sheet")
    assert "Temporary" not in sheet.text and "Temporary" in (await sheet.press("Counters")).text
    await alice.run("counter", name="Temporary", change="5")
    assert "Temporary Hit Points 5" in (await alice.run("sheet")).text
