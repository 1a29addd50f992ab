"""Fifth edition's weapons, armor, gear and conditions in hand-written files. The numbers follow the SRD."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from core_rules.files.character_file import read_character
from core_rules.files.report import inspect_offline, report
from core_rules.play.action_lines import action_lines

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# With the Soldier's increases.
STRONG = (15, 13, 14, 8, 12, 10), {"strength_bonus": 2, "constitution_bonus": 1}  # 17, 13, 15
TOUGH = (15, 14, 15, 8, 8, 8), {"strength_bonus": 2, "constitution_bonus": 1}  # 17, 14, 16
NIMBLE = (8, 15, 13, 10, 10, 15), {"dexterity_bonus": 2, "constitution_bonus": 1}  # 8, 17, 14


def hand_written(class_id, body, *belongings, scores=None, choices=None, **keys):
    """Everything that it has is equipped."""
    return {
        "format": 2,
        "name": "Mira",
        "ruleset": "5e",
        "choices": {"class": class_id, "background": "soldier", "species": "orc"} | (choices or {}),
        "scores": dict(zip(ABILITIES, body[0], strict=True)) | body[1] | (scores or {}),
        "belongings": [{"name": name, "equipped": True} for name in belongings],
    } | keys


def sheet(*arguments, **keys):
    inspection = inspect_offline(read_character(json.dumps(hand_written(*arguments, **keys)).encode()))
    assert report(inspection).problems == []
    return inspection.sheet


def attacks(of):
    return {line.name: (line.roll, line.result) for line in action_lines(of)}


def summary(of, name):
    return next(line.summary for line in action_lines(of) if line.name == name)


def checked(tmp_path, file):
    (tmp_path / "mira.json").write_text(json.dumps(file))
    found = json.loads(CliRunner().invoke(app, ["check", "--json", str(tmp_path / "mira.json")]).stdout)
    assert found["legal"], found["problems"]
    return found["derived"], {each["name"]: (each["roll"], each["result"]) for each in found["actions"]}


def test_the_fighter_through_the_command_line(tmp_path):
    file = hand_written("fighter", STRONG, "Chain Mail", "Shield", "Longsword", scores={"defense": 1})
    derived, actions = checked(tmp_path, file)
    assert (derived["armor_class"], derived["speed"]) == (19, 30)
    assert actions["Longsword"] == ("1d20+5", "1d8+3")
    assert "Longsword (two hands)" not in actions  # the other hand holds the Shield


def test_the_barbarian_through_the_command_line(tmp_path):
    file = hand_written("barbarian", TOUGH, "Shield", "Battleaxe", "Shortbow")
    derived, actions = checked(tmp_path, file)
    assert (derived["armor_class"], actions["Battleaxe"]) == (17, ("1d20+5", "1d8+3"))
    _, raging = checked(tmp_path, file | {"conditions": ["Raging"]})
    results = [raging[name][1] for name in ("Battleaxe", "Unarmed Strike", "Shortbow")]
    assert results == ["1d8+5", "6", "1d6+2"]


@pytest.mark.parametrize(
    ("class_id", "body", "weapon", "expected"),
    [
        ("fighter", STRONG, "Greatsword", ("1d20+5", "2d6+3")),
        ("fighter", STRONG, "Rapier", ("1d20+5", "1d8+3")),
        ("fighter", STRONG, "Dart", ("1d20+5", "1d4+3")),
        ("fighter", STRONG, "Javelin", ("1d20+5", "1d6+3")),
        ("fighter", STRONG, "Longbow", ("1d20+3", "1d8+1")),
        ("fighter", NIMBLE, "Rapier", ("1d20+5", "1d8+3")),
        ("fighter", NIMBLE, "Longsword", ("1d20+1", "1d8-1")),
        ("fighter", NIMBLE, "Blowgun", ("1d20+5", "4")),
        ("wizard", NIMBLE, "Dagger", ("1d20+5", "1d4+3")),
        ("wizard", NIMBLE, "Rapier", ("1d20+3", "1d8+3")),
        ("rogue", NIMBLE, "Rapier", ("1d20+5", "1d8+3")),
        ("rogue", NIMBLE, "Hand Crossbow", ("1d20+5", "1d6+3")),
        ("rogue", NIMBLE, "Longbow", ("1d20+3", "1d8+3")),
        ("monk", NIMBLE, "Club", ("1d20+5", "1d6+3")),
        ("monk", NIMBLE, "Shortsword", ("1d20+5", "1d6+3")),
        ("monk", NIMBLE, "Rapier", ("1d20+3", "1d8+3")),
        ("monk", NIMBLE, "Longsword", ("1d20-1", "1d8-1")),
        ("fighter", STRONG, "Longsword +2", ("1d20+7", "1d8+5")),
        ("fighter", STRONG, "Frost Brand (Longsword)", ("1d20+5", "1d8+1d6+3")),
        ("rogue", NIMBLE, "Sun Blade", ("1d20+7", "1d8+5")),
    ],
)
def test_an_attack(class_id, body, weapon, expected):
    assert attacks(sheet(class_id, body, weapon))[weapon] == expected


def test_unarmed_strikes_and_a_monk_in_armor():
    assert attacks(sheet("fighter", STRONG))["Unarmed Strike"] == ("1d20+5", "4")
    assert attacks(sheet("monk", NIMBLE))["Unarmed Strike"] == ("1d20+5", "1d6+3")
    assert summary(sheet("monk", NIMBLE), "Grapple or Shove") == "Save DC 13"
    assert attacks(sheet("monk", NIMBLE, "Leather Armor"))["Unarmed Strike"] == ("1d20+1", "0")


def test_two_hands_and_the_off_hand():
    assert attacks(sheet("fighter", STRONG, "Longsword"))["Longsword (two hands)"] == ("1d20+5", "1d10+3")
    assert "Scimitar (off hand)" not in attacks(sheet("fighter", STRONG, "Scimitar"))
    pair = ("fighter", STRONG, "Scimitar", "Dagger")
    assert attacks(sheet(*pair))["Dagger (off hand)"] == ("1d20+5", "1d4")
    assert attacks(sheet(*pair, scores={"two_weapon_fighting": 1}))["Dagger (off hand)"][1] == "1d4+3"


def test_a_pact_weapon_uses_charisma():
    warlock = sheet("warlock", NIMBLE, "Longsword", scores={"pact_of_the_blade": 1})
    assert attacks(warlock)["Longsword"] == ("1d20+4", "1d8+2")


def test_a_heavy_weapon_needs_13():
    nimble = sheet("fighter", NIMBLE, "Maul", "Longbow")
    assert "disadvantage" in summary(nimble, "Maul")
    assert "disadvantage" not in summary(nimble, "Longbow")


@pytest.mark.parametrize(
    ("class_id", "body", "worn", "armor_class", "speed"),
    [
        ("fighter", NIMBLE, [], 13, 30),
        ("fighter", NIMBLE, ["Studded Leather"], 15, 30),
        ("fighter", NIMBLE, ["Half Plate Armor", "Shield"], 19, 30),
        ("fighter", NIMBLE, ["Chain Mail"], 16, 20),
        ("fighter", NIMBLE, ["Mithral Plate Armor"], 18, 30),
        ("fighter", STRONG, ["Plate Armor +1", "+2 Shield", "Ring of Protection"], 24, 30),
        ("fighter", STRONG, ["Chain Mail", "Plate Armor", "Shield", "Shield +1"], 18, 30),
        ("barbarian", TOUGH, ["Leather Armor"], 13, 30),
        ("wizard", NIMBLE, ["Shield"], 13, 30),
        ("wizard", NIMBLE, ["Bracers of Defense", "Robe of the Archmagi"], 20, 30),
    ],
)
def test_armor_class_and_speed(class_id, body, worn, armor_class, speed):
    values = sheet(class_id, body, *worn).values
    assert (values["armor_class"], values["speed"]) == (armor_class, speed)


def test_heavy_armor_ignores_even_a_dexterity_that_would_beat_it():
    quick = sheet(
        "fighter", NIMBLE, "Ring Mail", ledger=[{"kind": "adjustment", "stat": "dexterity", "points": 3}]
    )
    assert (quick.values["dexterity"], quick.values["armor_class"]) == (20, 14)


def test_armor_without_training_spoils_attacks_unless_it_is_elven():
    assert "disadvantage" in summary(sheet("wizard", NIMBLE, "Chain Shirt", "Dagger"), "Dagger")
    assert "disadvantage" not in summary(sheet("wizard", NIMBLE, "Elven Chain Shirt", "Dagger"), "Dagger")


def test_items_that_change_abilities_and_three_attunements():
    worn = ("Amulet of Health", "Gauntlets of Ogre Power", "Cloak of Protection", "Headband of Intellect")
    values = sheet("fighter", NIMBLE, *worn).values
    keys = ("hit_points", "strength", "wisdom_save", "carrying_capacity", "intelligence")
    assert [values[key] for key in keys] == [14, 19, 1, 285, 10]


@pytest.mark.parametrize(("adjusted", "expected"), [(1, 20), (2, 20), (5, 22)])
def test_an_ioun_stone_stops_at_20(adjusted, expected):
    ledger = [{"kind": "adjustment", "stat": "strength", "points": adjusted}]
    assert sheet("fighter", STRONG, "Ioun Stone (Strength)", ledger=ledger).values["strength"] == expected


@pytest.mark.parametrize(
    ("class_id", "kit", "armor_class", "weapon", "gold", "instead"),
    [
        ("barbarian", "kit", 15, "Greataxe", 15, 75),
        ("bard", "kit", 13, "Dagger", 19, 90),
        ("cleric", "kit", 17, "Mace", 7, 110),
        ("druid", "kit", 15, "Sickle", 9, 50),
        ("fighter", "heavy_kit", 16, "Greatsword", 4, 155),
        ("fighter", "light_kit", 14, "Longbow", 11, 155),
        ("monk", "kit", 12, "Dagger", 11, 50),
        ("paladin", "kit", 18, "Longsword", 9, 150),
        ("ranger", "kit", 14, "Longbow", 7, 150),
        ("rogue", "kit", 13, "Shortsword", 8, 100),
        ("sorcerer", "kit", 12, "Dagger", 28, 50),
        ("warlock", "kit", 13, "Sickle", 15, 100),
        ("wizard", "kit", 12, "Quarterstaff", 5, 55),
    ],
)
def test_starting_equipment(class_id, kit, armor_class, weapon, gold, instead):
    def start(option):
        file = hand_written(class_id, TOUGH, choices={f"{class_id}_equipment": option})
        del file["belongings"]
        return inspect_offline(read_character(json.dumps(file).encode())).sheet

    equipped = start(kit)
    assert (equipped.values["armor_class"], equipped.evaluation.held["gp"]) == (armor_class, gold + 14)
    assert {weapon, "Spear", "Shortbow"} <= set(attacks(equipped))  # the last two are the Soldier's
    assert equipped.inventory.get("Tinderbox")  # from the pack
    assert [item.text for item in start("gold").belongings] == [f"gp × {instead + 50}"]


def test_boots_of_speed_double_what_is_left():
    def speed(*conditions):
        return sheet("fighter", NIMBLE, "Boots of Speed", conditions=list(conditions)).values["speed"]

    assert (speed(), speed("Heels Clicked", "Exhaustion"), speed("Heels Clicked", "Grappled")) == (30, 50, 0)


def test_weight_counts_light_things_together():
    belongings = [
        {"name": "Chain Mail"},
        {"name": "Arrows", "quantity": 30},
        {"name": "Potion of Healing"},
        {"name": "Riding Horse"},
    ]
    values = sheet("fighter", STRONG, belongings=belongings).values
    assert (values["weight_carried"], values["carrying_capacity"]) == (57, 255)


@pytest.mark.parametrize(
    ("condition", "speed", "attack"),
    [
        ("Blinded", 30, "1d20+5, disadvantage"),
        ("Charmed", 30, "1d20+5"),
        ("Deafened", 30, "1d20+5"),
        ("Exhaustion", 25, "1d20+3"),
        ("Frightened", 30, "1d20+5, disadvantage"),
        ("Grappled", 0, "1d20+5"),
        ("Incapacitated", 30, "1d20+5"),
        ("Invisible", 30, "1d20+5, advantage"),
        ("Paralyzed", 0, "1d20+5"),
        ("Petrified", 0, "1d20+5"),
        ("Poisoned", 30, "1d20+5, disadvantage"),
        ("Prone", 30, "1d20+5, disadvantage"),
        ("Restrained", 0, "1d20+5, disadvantage"),
        ("Stunned", 30, "1d20+5"),
        ("Unconscious", 0, "1d20+5, disadvantage"),
    ],
)
def test_a_condition(condition, speed, attack):
    played = sheet("fighter", STRONG, "Mace", conditions=[condition])
    assert (played.values["speed"], summary(played, "Mace").split(" · ")[0]) == (speed, attack)
