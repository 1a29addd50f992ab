from core_rules import Build, limits, read_game
from core_rules.model.belongings import Inventory, Item
from tests.core_rules.samples import sheet
from tests.game_strategies import to_toml

ROPE, LAMP = Item("Rope", 3, "50 feet"), Item("Lamp")


def test_gear_goes_in_once_and_joins_an_item_of_its_name():
    once = Inventory((Item("rope", 1, "frayed"),)).with_gear([ROPE, LAMP])
    assert once.items == (Item("rope", 4, "frayed"), LAMP)
    assert once.with_gear([ROPE, LAMP]) == once
    assert once.with_item(Item("Lamp", 0)).with_gear([ROPE, LAMP]).items == (Item("rope", 4, "frayed"),)


def test_a_new_build_brings_and_takes_back_only_the_difference():
    one_rope_left = Inventory().with_gear([ROPE, LAMP]).with_item(Item("Rope", 1))
    assert one_rope_left.with_gear([Item("Rope", 5)]).items == (Item("Rope", 3),)


def test_gear_that_was_given_away_cannot_be_had_again_by_selling_and_buying_it():
    given_away = Inventory().with_gear([LAMP]).with_item(Item("Lamp", 0))
    assert given_away.with_gear([]).with_gear([LAMP]).items == ()


def test_gear_waits_for_room():
    full = Inventory(tuple(Item(f"Pebble {each}") for each in range(limits.BELONGINGS))).with_gear([LAMP])
    assert full.get("Lamp") is None
    assert full.with_item(Item("Pebble 0", 0)).with_gear([LAMP]).get("Lamp") == LAMP


def test_a_sheet_has_the_gear_of_its_build_and_of_later_purchases():
    entries = [{"name": "Rope", "description": "50 feet"}, "Lamp", "Tent"]
    step = {"kind": "list", "name": "Gear", "gear": True, "max": 9, "budget": 3, "entries": entries}
    game = read_game(to_toml({"format": 2, "id": "camp", "name": "Camp", "steps": [step]}))
    assert sheet(game, Build(scores={"rope": 3}), bought={"lamp": 1}).belongings == (ROPE, LAMP)
