"""What is written once for many things: an action with `each`, worked-out facts, and `made_from`."""

import pytest

from core_rules.character.belongings import Inventory, Item
from core_rules.character.build import Build
from core_rules.errors import Unreadable
from core_rules.files.game_file import read_stored_game
from core_rules.play.action_lines import action_lines
from tests.core_rules.samples import point_buy, sheet, whole_game

SWORD = {"name": "Sword", "tags": "blades", "facts": {"die": 8}}
KNIFE = {"name": "Knife", "tags": ["blades", "nimble"], "facts": {"die": 4}}
BY_MIGHT = {"name": "By might", "each": "blades", "formula": "not nimble or might >= grace"}
CUT = {"name": "Cut", "each": "blades", "roll": "1d20 + (might if by_might else grace)", "result": "1d(die)"}
HEALTH = {"name": "Health", "max": 5, "damage": "lowers"}


def armoury(**keys):
    keys = {"items": [SWORD, KNIFE], "facts": [BY_MIGHT], "actions": [CUT]} | keys
    return whole_game(point_buy(budget=5), **keys)


def lines(game, *names):
    inventory = Inventory(tuple(Item(name) for name in names))
    found = action_lines(sheet(game, Build(scores={"might": 1, "grace": 4}), inventory=inventory))
    return {line.name: (line.roll, line.result) for line in found}


def test_each_thing_offers_the_action_with_its_own_facts():
    assert lines(armoury(), "Sword", "Knife") == {"Sword": ("1d20+1", "1d8"), "Knife": ("1d20+4", "1d4")}
    assert lines(armoury()) == {}


def test_a_things_own_action_takes_the_place_of_the_shared_one():
    assert lines(armoury(items=[SWORD | {"actions": {"result": 7}}, KNIFE]), "Sword") == {
        "Sword": (None, "7")
    }


def test_a_worked_out_fact_is_a_tag_and_only_narrows_a_change():
    fury = {"name": "Fury", "rolls": {"tags": "by_might", "result": 2}}
    deft = {"name": "Deft", "rolls": {"tags": "blades", "only": "nimble and not by_might", "bonus": 1}}
    found = lines(armoury(features=[fury, deft]), "Sword", "Knife")
    assert found == {"Sword": ("1d20+1", "1d8+2"), "Knife": ("1d20+5", "1d4")}


def test_an_item_is_made_from_each_and_changes_only_itself_also_once_stored():
    keen = {"name": "Keen", "made_from": "blades", "rolls": {"tags": "itself", "result": 3}}
    game = read_stored_game(armoury(items=[SWORD, KNIFE, keen]).as_json)
    assert [item.id for item in game.catalogue] == ["sword", "knife", "keen_sword", "keen_knife"]
    assert lines(game, "Sword", "Keen (Sword)") == {
        "Sword": ("1d20+1", "1d8"),
        "Keen (Sword)": ("1d20+1", "1d8+3"),
    }


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"actions": [CUT | {"each": "blade"}]}, "Did you mean blades"),
        ({"facts": [BY_MIGHT | {"formula": "by_might"}]}, "for later facts"),
        ({"facts": [BY_MIGHT | {"formula": "might / die"}]}, "zero"),
        ({"derived": [{"name": "Guard", "formula": "by_might"}]}, "worked out only for"),
        ({"features": [{"name": "A", "actions": {"each": "blades"}}]}, "game's own [[actions]]"),
        ({"features": [{"name": "A", "rolls": {"tags": "blades", "only": "nimbel", "bonus": 1}}]}, "nimble"),
        (
            {"features": [{"name": "A", "rolls": {"tags": "blades", "only": "sum(items)", "bonus": 1}}]},
            "only tags",
        ),
        ({"items": [SWORD, KNIFE, {"name": "Keen", "made_from": "axes"}]}, "made_from"),
        ({"items": [SWORD, KNIFE, {"name": "Keen", "made_from": "blades", "called": "Edge"}]}, "edge"),
        ({"items": [SWORD, KNIFE, {"name": "Box", "contents": {"box": 1}}]}, "contents"),
        ({"actions": [{"name": "Pray", "difficulty": 10}]}, "makes no check"),
        ({"counters": [HEALTH, {"name": "Scars", "follows": "health"}]}, "on_damage or on_gain"),
        ({"counters": [HEALTH, {"name": "Scars", "follows": "health", "on_gain": "spare"}]}, "spare"),
    ],
)
def test_a_mistake_is_named(keys, told):
    with pytest.raises(Unreadable) as refused:
        armoury(**keys)
    assert told in " ".join(refused.value.reasons)
