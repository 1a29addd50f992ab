"""Each class of fifth edition against its table, and what its features do to the sheet."""

import pytest

from core_rules.creation.decisions import open_decisions
from core_rules.files.report import report
from tests import fifth_tables as tables
from tests.fifth_files import hero, inspected

LISTS = {step for columns in tables.PICKS.values() for step in columns}
CHOICES = {step for levels in tables.CHOICES.values() for step in levels}


def checked(*build, **keys):
    result = report(inspected(hero(*build, **keys)))
    assert result.legal, result.problems
    return result


def picks_left(sheet):
    """The open decisions, each with the points that it has left."""
    decisions = open_decisions(sheet.creation)
    return {each.step.id: sum(balance.left for balance in each.unspent) for each in decisions}


@pytest.mark.parametrize("class_id", tables.SUBCLASS)
def test_a_class_follows_its_table_at_every_level(class_id):
    features, die = tables.feature_levels(class_id), tables.HIT_DIE[class_id]
    for level in range(1, 21):
        inspection = inspected(hero(class_id, level))
        result, sheet = report(inspection), inspection.sheet
        assert result.legal, (level, result.problems)
        assert result.derived["proficiency_bonus"] == tables.PROFICIENCY[level - 1]
        for key, most in tables.at(tables.COUNTERS, class_id, level).items():
            assert result.counters.get(key, {}).get("max") == most, (level, key)
        for table in (tables.DERIVED, tables.DICE):
            for key, value in tables.at(table, class_id, level).items():
                assert result.derived.get(key) == value, (level, key)

        each_level = 4 if (class_id, level) == ("barbarian", 20) else 2
        each_level += class_id == "sorcerer" and level >= 3
        assert result.derived["hit_points"] == die + (level - 1) * (die // 2 + 1) + level * each_level

        had = {each.thing.name for each in sheet.things if "class_features" in each.thing.tags}
        assert had & features.keys() == {name for name, first in features.items() if first <= level}

        left = picks_left(sheet)
        picks = {step: count for step, count in tables.at(tables.PICKS, class_id, level).items() if count}
        assert {step: left[step] for step in LISTS & left.keys()} == picks, level
        choices = {step for step, first in tables.CHOICES.get(class_id, {}).items() if first <= level}
        assert CHOICES & left.keys() == choices, level


@pytest.mark.parametrize("class_id", tables.SUBCLASS)
def test_a_subclass_opens_at_level_3_and_can_be_written_in(class_id):
    step = f"{class_id}_subclass"
    assert step not in picks_left(inspected(hero(class_id, 2)).sheet)
    file = hero(class_id, 3)
    del file["choices"][step]
    undecided = inspected(file)
    assert undecided.verdict.legal and step in picks_left(undecided.sheet)
    written = inspected(
        hero(class_id, 3, choices={step: "another_subclass"}, texts={f"{step}_name": "Stars"})
    )
    assert written.verdict.legal and step not in picks_left(written.sheet)
    assert "Stars" in dict(written.sheet.choices).values()


@pytest.mark.parametrize(
    ("build", "equipped", "armor_class", "speed"),
    [
        (("barbarian", 5), [], 13, 40),
        (("barbarian", 5), ["Leather Armor"], 12, 40),
        (("barbarian", 5), ["Chain Mail"], 16, 30),
        (("barbarian", 20), [], 15, 40),
        (("monk", 6), [], 12, 45),
        (("monk", 6), ["Shield"], 11, 30),
        (("monk", 20), [], 16, 60),
        (("sorcerer", 3), [], 13, 30),
        (("ranger", 6), ["Chain Mail"], 16, 30),
        (("fighter", 1, "defense"), [], 11, 30),
        (("fighter", 1, "defense"), ["Chain Mail", "Shield"], 19, 30),
    ],
)
def test_what_armor_does_to_features(build, equipped, armor_class, speed):
    derived = checked(*build, equipped=equipped).derived
    assert (derived["armor_class"], derived["speed"]) == (armor_class, speed)


def test_a_barbarian_with_a_shield_and_no_armor():
    scores = {"dexterity": 14, "constitution": 15, "charisma": 8}
    assert checked("barbarian", scores=scores, equipped=["Shield"]).derived["armor_class"] == 17


def test_jack_of_all_trades_adds_only_to_skills_that_are_lacked():
    assert checked("bard", 1).derived["nature_modifier"] == -1
    second = checked("bard", 2).derived
    assert (second["nature_modifier"], second["athletics_modifier"], second["initiative"]) == (0, 5, 1)
    assert checked("bard", 17).derived["passive_perception"] == 14


@pytest.mark.parametrize(
    ("build", "keys", "saves"),
    [
        (("monk", 13), {}, [8, 6, 2, -1, 1, 2]),
        (("monk", 14), {}, [8, 6, 7, 4, 6, 7]),
        (("rogue", 15), {}, [3, 6, 2, 4, 6, 7]),
        (("paladin", 6), {}, [5, 3, 4, 1, 6, 7]),
        (("paladin", 6), {"scores": {"charisma": 8}}, [4, 2, 3, 0, 5, 3]),
        (("paladin", 6), {"conditions": ["Stunned"]}, [3, 1, 2, -1, 4, 5]),
    ],
)
def test_saves(build, keys, saves):
    derived = checked(*build, **keys).derived
    abilities = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
    assert [derived[f"{ability}_save"] for ability in abilities] == saves


def test_the_orders_give_training_or_lore():
    assert checked("cleric", choices={"divine_order": "protector"}).derived["heavy_armor_training"]
    assert checked("druid", choices={"primal_order": "warden"}).derived["martial_training"]
    lore = checked("cleric", choices={"divine_order": "thaumaturge"}, scores={"wisdom": 8}).derived
    assert (lore["arcana_modifier"], lore["religion_modifier"], lore["nature_modifier"]) == (0, 0, -1)


def test_a_cleric_who_is_a_paladin_has_both_channel_divinities():
    scores = {"wisdom": 13, "dexterity": 10, "multiclass_paladin": 3}
    counters = checked("cleric", 9, scores=scores).counters
    assert (counters["channel_divinity"]["max"], counters["paladin_channel_divinity"]["max"]) == (3, 2)


@pytest.mark.parametrize(
    ("build", "is_legal"),
    [
        (("barbarian", 1, "mastery_greataxe", "mastery_javelin"), True),
        (("barbarian", 1, "mastery_longbow"), False),
        (("rogue", 1, "mastery_rapier", "mastery_hand_crossbow"), True),
        (("rogue", 1, "mastery_longsword"), False),
        (("fighter", 1, "blessed_warrior"), False),
        (("paladin", 2, "blessed_warrior"), True),
        (("fighter", 3, "archery", "defense"), False),
        (("warlock", 1, "devils_sight"), False),
        (("warlock", 5, "thirsting_blade"), False),
        (("warlock", 4, "pact_of_the_blade", "thirsting_blade"), False),
        (("warlock", 5, "pact_of_the_blade", "thirsting_blade"), True),
        (("warlock", 2, "agonizing_blast"), False),
        (("warlock", 2, "agonizing_blast", "eldritch_blast"), True),
    ],
)
def test_who_can_pick_what(build, is_legal):
    assert inspected(hero(*build)).verdict.legal == is_legal


def test_a_fighting_style_from_another_book_takes_the_pick():
    own = {"fighting_styles": [{"name": "Dueling"}]}
    dueling = inspected(hero("fighter", own=own))
    assert dueling.verdict.legal and "fighting_styles" not in picks_left(dueling.sheet)
    assert not inspected(hero("fighter", 1, "defense", own=own)).verdict.legal


def test_supreme_healing_shows_as_a_plain_number():
    results = {action["name"]: action["result"] for action in checked("cleric", 17).actions}
    assert results["Cure Wounds"] == "20"


def bought(stat, pool="ability_points", points=1):
    return {"kind": "purchase", "stat": stat, "points": 1, "xp": 0, "pool": pool, "pool_points": points}


@pytest.mark.parametrize(
    ("build", "also", "strength"),
    [
        (("barbarian", 20), [], 24),
        (("fighter", 19), [bought("boon_of_fate", points=2), bought("epic_strength", "boon_points")], 21),
    ],
)
def test_a_score_that_was_bought_to_20_can_be_raised_past_it(build, also, strength):
    file = hero(*build)
    file["ledger"] += [*also, *[bought("strength")] * 4]
    result = report(inspected(file))
    assert result.legal and result.scores["strength"] == strength
    file["ledger"].append(bought("strength"))
    assert not inspected(file).verdict.legal
