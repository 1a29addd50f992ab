"""Dice in a game file, through the bot: checks, derived dice and labels."""

import csv
import io

import pytest

from core_rules import Refusal, read_game
from tests.cogs.rolls.rolling import roll, skilled_medic
from tests.core_rules.samples import small_game
from tests.whole_characters import install_recipe, whole


async def hero_of(table, recipe):
    await install_recipe(table, recipe)
    await whole(table.alice, recipe)
    return table.alice


async def test_a_move_has_three_outcomes(table):
    alice = await hero_of(table, "moves")
    for faces, outcome in [([4, 5], "Clean hit"), ([3, 3], "Hit at a price"), ([2, 3], "Miss")]:
        text = (await roll(alice, faces, stat="Wit")).text
        assert f"\n{outcome}\n" in text
    assert "27.7778% Clean hit" in text and "The chance to pass was 72.2222%." in text


async def test_a_callings_damage_die_is_shown_and_rolled_by_name(table):
    alice = await hero_of(table, "moves")
    sheet = await alice.run("sheet")
    assert "1d10+2" in sheet.text
    assert "1d10 with Warden" in (await alice.run("rules", topic="Damage")).text
    assert "Damage" in await alice.suggestions("roll", "stat", "dam")
    for typed, faces, shown in [
        ("damage", [7], "Mira rolls Damage\n1d10\n[7] + 2 Brawn = 9\nThe odds of 9 or more were 40%."),
        ("Damage + d6", [7, 3], "[7] + 2 Brawn + [3] = 12"),
        ("Damage + Wit", [7], "[7] + 2 Brawn + 1 Wit = 10"),
        ("Damage + Damage", [7, 1], "= 12"),
        ("d6 + damage", [3, 7], "[3] + ([7] + 2) Damage = 12"),
        ("2 * Damage", [7], "= 18"),
        ("Wit + Damage", [1, 2, 7], "= 13"),
        ("Damage adv", [2, 7], "[7] + 2 Brawn = 9"),
    ]:
        assert shown in (await roll(alice, faces, stat=typed)).text, typed
    assert "18 → 5" in (await roll(alice, [10, 1], "damage", amount="Damage + d4")).text

    told = await table.gm.run("character adjust", character="Mira", stat="Brawn", amount=1, reason="Training")
    assert "1d10+2 → 1d10+3" in told.text
    assert "1d10+3" in (await alice.run("sheet")).text
    await table.gm.run("party create", name="Crew")
    await table.gm.run("party add", party="Crew", character="Mira")
    assert "7 · Mira" in (await roll(table.gm, [4], "party roll", party="Crew", stat="Damage")).text
    assert "1d10+3" in (await table.gm.run("party show", party="Crew")).text
    assert "1d10+3" in (await table.gm.run("party show", party="Crew", stat="Damage")).text
    (sheet,) = (await table.gm.run("party export", party="Crew")).files.values()
    assert next(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))["Damage"] == "1d10+3"


async def test_mixed_dice_that_explode_are_sized_by_a_score(table):
    alice = await hero_of(table, "linked-skills")  # Spirit d6, Strength d4
    text = (await roll(alice, [9, 6, 2, 3], stat="Last Stand", difficulty=20)).text
    assert "Success\n[9] + [6!+2, 3] = 20" in text and "was 46.3542%" in text
    await table.gm.run("character adjust", character="Mira", stat="Spirit", amount=1, reason="Training")
    text = (await alice.run("sheet")).text
    assert "1d20!+2d8!" in text and "1d4+1d4" in text


async def test_the_better_of_two_different_dice(table):
    alice = await hero_of(table, "linked-skills")  # Shooting d8
    text = (await roll(alice, [3, 6, 2], stat="Shooting")).text
    assert "Success\n(~~[3]~~, [6!+2]) = 8" in text and "Raises" in text and "was 81.25%" in text
    # An untrained skill needs a 6 from either die: 1 − 13/16 × 5/6.
    text = (await roll(alice, [3, 2], stat="Stealth", bonus="0")).text
    assert "([3], ~~[2]~~) − 2 Stealth = 1" in text and "was 32.2917%" in text
    assert "[6] + [8!+5] Shooting = 19" in (await roll(alice, [6, 8, 5], stat="d6 + Shooting")).text


async def test_a_pool_rolls_again_on_a_ten_and_has_another_die_when_it_is_empty(table):
    alice = await hero_of(table, "priorities-and-freebies")  # Stamina 3, Wits 2
    text = (await roll(alice, [10, 8, 9, 1, 2, 7], stat="Nerve", difficulty=3)).text
    assert "3 successes" in text and "was 22.5334%" in text
    for face, outcome in [(9, "Failure"), (10, "Success")]:
        text = (await roll(alice, [face], stat="Nerve", difficulty=1, bonus="-7")).text
        assert outcome in text and "was 10%" in text
    assert "With no dice, roll 1d10" in (await alice.run("rules", topic="Checks")).text


async def test_each_two_wounds_take_a_die_from_every_pool(table):
    alice = await hero_of(table, "priority-table")  # Body 8, Grace 4, Will 4, Athletics 6
    for damage, lost in [(1, 0), (1, 1), (3, 2)]:
        await alice.run("damage", amount=str(damage))
        for stat, dice in [("Athletics", 10), ("Body + Will", 12)]:
            assert f"{dice - lost}d6" in (await roll(alice, [1] * (dice - lost), stat=stat)).text
    assert "(Condition - current Condition) / 2" in (await alice.run("rules", topic="Wound penalty")).text
    await alice.run("heal", amount="5")
    assert "10d6" in (await roll(alice, [1] * 10, stat="Athletics")).text


def labelled_game(**keys):
    step = {"labels": {"1": "d6", "2": "d8", "3": "d10", "4": "2d6", "5": "2d6+1"}}
    return small_game(step, format=2, **keys)


async def labelled_hero(table, **keys):
    await table.gm.install(labelled_game(**keys))
    character = {"format": 2, "name": "Mira", "ruleset": "small", "scores": {"might": 4, "grace": 2}}
    await table.alice.import_file(character)
    return table.alice


@pytest.mark.parametrize("dice", [{"sides": "label"}, {"dice": "score"}, None])
async def test_a_label_rolls_what_it_says_with_a_check_or_without(table, dice):
    checks = [{"name": "Roll", "kind": "sum", "stats": "stats", **dice}] if dice else []
    alice = await labelled_hero(table, checks=checks)
    assert "2d6\n[6] + [5] = 11" in (await roll(alice, [6, 5], stat="Might")).text


@pytest.mark.parametrize(
    "keys",
    [
        {
            "checks": [
                {"name": "Roll", "kind": "sum", "stats": "stats", "dice": "d20", "modifier": "score + d6"}
            ]
        },
        {"checks": [{"name": "Roll", "kind": "sum", "stats": "stats", "dice": "(score + d6)d6"}]},
        {"check": {"kind": "sum", "stats": ["stats"], "sides": 20, "modifier": "d6"}},
        {"derived": [{"name": "Hit", "formula": "2d6 + might"}]},
        {"derived": [{"name": "Hit", "formula": "1d8 + might"}]},
        {"derived": [{"name": "Hit", "formula": "d8 if might >= d8 else 0"}]},
        {"derived": [{"name": "Hit", "formula": "sum(stats, d6)"}]},
        {"derived": [{"name": "Hit", "dice": "d8"}, {"name": "More", "formula": "hit + 1"}]},
        {"counters": [{"name": "Luck", "max": "max(d6, 2)"}]},
    ],
)
def test_dice_in_any_formula_are_refused(keys):
    with pytest.raises(Refusal, match="is dice, and a formula gives a whole number"):
        read_game(labelled_game(**keys))


async def test_an_own_skill_is_told_from_the_trait_of_its_name(table):
    character = skilled_medic()
    character["own"]["skills"][0]["name"] = "Strength"
    await table.alice.import_file(character)
    assert "Strength (Traits) or Strength (Skills)" in (await roll(table.alice, [], stat="Strength")).text
    offered = await table.alice.suggestions("roll", "stat", "stren")
    assert list(offered) == ["Strength (Traits)", "Strength (Skills)"]
    assert "6d10 · skill 5" in (await roll(table.alice, [1] * 6, stat=offered["Strength (Skills)"])).text
    assert "4d10" in (await roll(table.alice, [1] * 4, stat=offered["Strength (Traits)"], skill=3)).text
    assert "[2] + 5 Strength" in (await roll(table.alice, [2], stat="d6 + Strength (Skills)")).text


async def test_a_check_of_ten_percentile_dice_has_its_odds(table):
    check = {"name": "Roll", "kind": "sum", "stats": "stats", "dice": "10d100", "modifier": 0}
    alice = await labelled_hero(table, checks=[check])
    # Totals mirror each other around 505, so those from 506 up are a shade under half.
    assert "The chance to pass was 49.78" in (await roll(alice, [50] * 10, stat="Might", difficulty=506)).text
