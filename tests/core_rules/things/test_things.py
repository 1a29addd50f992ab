"""Features, items and conditions, in the game that docs/game-things.md shows."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from core_rules.character.belongings import Inventory, Item
from core_rules.character.build import Build
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.errors import Unreadable
from core_rules.files.character_file import character_document, read_character, write_character
from core_rules.files.game_file import read_game, read_stored_game
from core_rules.files.inspection import inspect
from core_rules.play import shop
from core_rules.rulebook import house_rules
from core_rules.rulebook.differences import differences
from core_rules.wording.origins import explanation
from core_rules.wording.topics import topics
from tests.core_rules.samples import catalogue, choice, point_buy, sheet, whole_game

PAGE = Path(__file__).parents[3] / "docs" / "game-things.md"
SOURCE = PAGE.read_text(encoding="utf-8").split("```toml\n")[1].split("```")[0]
DELVE = read_game(SOURCE.encode())
WARRIOR = Build({"calling": "warrior"}, {"might": 14, "grace": 12})
SEER = replace(WARRIOR, choices={"calling": "seer"})


def having(played, *items):
    inventory = played.inventory
    for item in items:
        inventory = inventory.with_item(item)
    return played.with_progress(replace(played.progress, inventory=inventory))


def numbers(played, *keys):
    return [played.values[key] for key in keys]


def from_file(**keys):
    file = {"format": 2, "name": "Ash", "ruleset": "delve", "choices": SEER.choices, "scores": SEER.scores}
    return inspect(read_character(json.dumps(file | keys).encode()), DELVE)


def small(**keys):
    return whole_game(point_buy(budget=2), derived=[{"name": "Guard", "formula": "1"}], **keys)


def test_worn_mail_and_a_load_follow_at_once():
    warrior = sheet(DELVE, WARRIOR)  # carries 40 + 3 + 3, and is slowed above 42
    assert numbers(warrior, "armour", "speed") == [16, 20]
    mail = warrior.inventory.get("Mail")
    assert numbers(having(warrior, replace(mail, equipped=False)), "armour", "speed") == [12, 20]
    assert numbers(having(warrior, replace(mail, quantity=0)), "armour", "speed") == [12, 30]
    assert numbers(having(sheet(DELVE, SEER), mail), "armour", "speed") == [16, 30]


def test_the_best_of_several_values_comes_before_what_is_added():
    shields = Item("shield", 2, equipped=True)
    guarded = having(sheet(DELVE, WARRIOR, adjusted={"armour": 1}), shields)
    assert explanation(guarded.evaluation, "armour") == "19 = 16 Mail + 2 Shield + 1 adjusted"
    assert having(sheet(DELVE, SEER), shields).values["armour"] == 14


def test_an_amulet_raises_a_stat_and_blocks_no_purchase():
    wearer = having(sheet(DELVE, SEER, xp=50), Item("amulet", equipped=True))
    assert [item.name for item in wearer.belongings] == ["Amulet of the Ox"]
    assert numbers(wearer, "might", "health") == [19, 6 + 9]
    offer = shop.offer(wearer, "might")
    assert (offer.price, offer.refusal) == (14, None)
    trained = wearer.after(LedgerEntry(Kind.PURCHASE, -14, stat="might", points=1))
    assert (trained.values["might"], trained.own_values["might"]) == (19, 15)


def test_what_an_option_adds_is_part_of_the_score_that_an_item_raises():
    steps = [choice("Folk", {"name": "Giant", "adds": {"might": 2}}), point_buy(budget=2)]
    items = [{"name": "Belt", "at_least": {"might": 5}}, {"name": "Tonic", "adds": {"might": 1}}]
    giant = sheet(whole_game(*steps, items=items), Build({"folk": "giant"}, {"might": 2}))
    assert having(giant, Item("Belt")).values["might"] == 5
    assert having(giant, Item("Belt"), Item("Tonic")).values["might"] == 6


@pytest.mark.parametrize(("build", "earned", "had"), [(WARRIOR, 99, 0), (WARRIOR, 100, 1), (SEER, 100, 0)])
def test_a_feature_comes_at_a_level_and_gives_a_counter(build, earned, had):
    played = sheet(DELVE, build, earned=earned)
    assert [counter.text for counter in played.counters] == ["2/2"] * had
    assert [each.thing.name for each in played.things].count("Fury") == had


def test_a_kit_is_given_once():
    warrior = sheet(DELVE, WARRIOR)
    assert [item.text for item in warrior.belongings] == ["Mail", "Sword", "Torch × 3"]
    in_the_dark = having(warrior, Item("Torch", 0))
    assert [item.text for item in in_the_dark.belongings] == ["Mail", "Sword"]
    assert in_the_dark.with_build(SEER).belongings == ()


def test_things_in_force_leave_out_what_is_not_equipped():
    played = having(sheet(DELVE, SEER, conditions={"weary": 2, "gone": 1}), Item("Shield"), Item("Torch", 4))
    assert [(each.thing.name, each.level) for each in played.things] == [
        *[("Seer", 1), ("Might", 14), ("Grace", 12), ("Spark", 1)],
        *[("Light on the feet", 1), ("Torch", 4), ("Weary", 2)],
    ]
    assert (played.values["speed"], played.own_values["speed"]) == (20, 30)


def test_an_entry_is_given_once_even_where_its_step_does_not_apply():
    game = whole_game(
        choice("Folk", {"name": "Elf", "gives": ["glow", "keen"]}, "Mage"),
        catalogue("Spells", {"name": "Glow", "facts": {"circle": 0}}, "Bolt", when="mage", budget=1),
        features=[{"name": "Keen", "gives": "glow"}],
        conditions=[{"name": "Asleep", "gives": "prone"}, {"name": "Prone"}],
        derived=[{"name": "Tricks", "formula": "count(spells, circle == 0) + 10 * prone"}],
    )
    assert numbers(sheet(game, Build({"folk": "elf"})), "glow", "tricks") == [1, 1]
    assert sheet(game, Build({"folk": "mage"}), conditions={"asleep": 1}).values["tricks"] == 10


def test_an_entry_is_taken_once_for_each_subject():
    played = sheet(DELVE, WARRIOR.with_scores({"natural_might": 1, "natural_grace": 1}))
    assert played.creation.verdict.legal
    assert played.evaluation.amount("count(natural)") == 2
    changes = {each.thing.name: each.thing.rolls[0].tags for each in played.things if each.number.is_entry}
    assert changes == {"Natural (Might)": ("might",), "Natural (Grace)": ("grace",)}
    assert read_stored_game(DELVE.as_json) == DELVE


def test_an_evaluation_visits_no_feature_of_another_calling():
    features = [{"name": f"Art {n}", "when": f"might >= {n} and sage"} for n in range(300)]
    game = whole_game(choice("Calling", "Scout", "Sage"), point_buy(budget=2), features=features)
    assert sheet(game, Build({"calling": "scout"}, {"might": 2})).evaluation.work < 10
    assert len(sheet(game, Build({"calling": "sage"}, {"might": 2})).things) == 2 + 3


def test_nor_any_step_or_derived_stat_of_other_callings():
    when = "(sage or seer) and might >= 1"
    steps = [choice(f"School {n}", f"Way {n}", when=when) for n in range(50)]
    derived = [{"name": f"Lore {n}", "formula": "might", "when": when} for n in range(50)]
    game = whole_game(
        choice("Calling", "Scout", "Sage", "Seer"), point_buy(budget=2), *steps, derived=derived
    )
    assert sheet(game, Build({"calling": "scout"}, {"might": 2})).evaluation.work < 10
    for calling in ("sage", "seer"):
        evaluation = sheet(game, Build({"calling": calling}, {"might": 2})).evaluation
        assert evaluation.applies("school_49") and evaluation.value("lore_49") == 2


def test_a_file_names_items_and_conditions_and_stays_legal():
    found = from_file(
        belongings=[{"name": "AMULET OF THE OX", "equipped": True}, "mail"],
        conditions=["furious", {"name": "Weary", "level": 3}],
        ledger=[{"kind": "award", "xp": 14}, {"kind": "purchase", "xp": -14, "stat": "might", "points": 1}],
    )
    assert found.verdict.problems == ()
    assert numbers(found.sheet, "might", "armour", "speed") == [19, 12, 15]


@pytest.mark.parametrize(
    ("written", "told"),
    [("Wary", "Did you mean Weary?"), ({"name": "Weary", "level": 4}, "the highest level of Weary is 3")],
)
def test_a_file_with_a_wrong_condition_is_told_why(written, told):
    assert told in from_file(conditions=[written]).verdict.problems[0]


def test_an_export_comes_back_whole():
    played = sheet(DELVE, WARRIOR, conditions={"weary": 2, "furious": 1}, damage={"fury": 1})
    played = having(
        played, Item("Torch", 0), Item("Old Faithful", entry="shield", is_renamed=True, equipped=True)
    )
    document = character_document("Ash", played, [])
    assert (document["conditions"], "excused" in document) == (
        [{"name": "Weary", "level": 2}, "Furious"],
        False,
    )
    file = read_character(write_character(document))
    back = inspect(file, file.game)
    assert back.verdict.problems == ()
    assert (back.sheet.inventory, back.sheet.values) == (played.inventory, played.values)
    assert (back.sheet.values["armour"], back.sheet.progress.damage) == (18, {"fury": 1})


def test_a_counter_keeps_its_standing_while_its_item_is_away():
    game = small(items=[{"name": "Wand", "gives": "charges"}], counters=[{"name": "Charges", "max": 7}])
    played = sheet(game, Build(), damage={"charges": 2})
    assert played.counters == []
    held = played.with_progress(replace(played.progress, inventory=Inventory((Item("Wand"),))))
    assert [counter.text for counter in held.counters] == ["5/7"]


def test_rules_has_a_topic_for_each_thing():
    lines = {topic.name: " ".join(topic.lines) for topic in topics(DELVE)}
    assert lines["Mail"] == (
        "An item. It comes with Warrior. Its price is 75. It counts only while it is equipped. Weight: 40 "
        "Makes Armour at least 16. On Grace rolls: disadvantage."
    )
    assert "Action, Sword: roll 1d20 + Might / 3; 1d8 damage." in lines["Sword"]
    assert "Only with: Warrior and Level 2+." in lines["Fury"]
    assert "Circle: 1 · Range: 30 ft" in lines["Spark"]
    assert lines["Conditions"] == "Furious, Weary"


def test_a_changed_price_is_a_house_rule_and_changes_are_told():
    assert differences(DELVE, house_rules.apply(DELVE, {"item:mail.price": 50})) == ["Mail: price: 75 → 50"]
    changed = SOURCE.replace("armour = 16", "armour = 17") + '[[conditions]]\nname = "Prone"'
    assert differences(DELVE, read_game(changed.encode())) == [
        "Mail: raises Armour to: 16 → 17",
        "Added: Prone",
    ]


def rope(**keys):
    return {"items": [{"name": "Rope"} | keys]}


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        (rope(gives="knots"), "items.rope.gives: “knots” is not known"),
        (rope(at_least={"gard": 2}), "items.rope.at_least: “gard” is not known here. Did you mean guard?"),
        (rope(id="might"), "“might” is a stat and also an item"),
        (rope(facts={"guard": 1}), "items.rope.facts: “guard” already means something else"),
        (rope(facts={"weight": 0.5}), "items.rope.facts.weight: needs a whole number"),
        (rope(adds={"stats": 1}), "items.rope.adds: Rope comes and goes in play, so it cannot change Stats"),
        (rope() | {"conditions": [{"name": "Tied", "gives": "rope"}]}, "Tied comes and goes in play"),
        (rope() | {"requires": "rope"}, "this would change with Rope, which comes and goes in play"),
        (rope() | {"requires": "count(items) < 3"}, "this would change with Rope"),
        (rope(actions=[{"roll": "1d20 + mihgt"}]), "actions.#1.roll: “mihgt” is not known here"),
        (rope(actions=[{"roll": "1d0"}]), "actions.#1.roll: “1d0” cannot be rolled"),
        (rope(actions=[{"roll": "1d20 +"}]), "items.rope.actions.#1.roll: "),
        (rope(actions=[{"cost": "luck"}]), "actions.#1.cost: “luck” is not known"),
        (rope(actions=[{"starts": "tied"}]), "actions.#1.starts: “tied” is not known"),
        (rope(rolls=[{"tags": "atack", "bonus": 1}]), "rolls.#1.tags: “atack” is not known"),
        (rope(rolls=[{"tags": "might"}]), "it changes nothing"),
        ({"features": [{"name": "Big", "when": "might > 1", "adds": {"might": 1}}]}, "go in a circle"),
    ],
)
def test_a_mistake_in_a_thing_is_named(keys, told):
    with pytest.raises(Unreadable) as refused:
        small(**keys)
    assert told in " ".join(refused.value.reasons)
