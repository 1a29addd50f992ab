"""Values of items, actions and own things, as people type them."""

import json

import pytest

from core_rules import check_character, read_game

GAME = """
format = 2
id = "barrow"
name = "Barrow"
steps = [{ kind = "point_buy", name = "Stats", stats = ["Might"], min = 0, max = 3, budget = 0 }]
derived = [{ name = "Load Borne", formula = "sum(items, weight + bulky)" }]

[[items]]
name = "Axe"
facts = { weight = 2, bulky = true, reach = "5 ft" }
actions = { tags = "attack", roll = "d20", result = "d8", effect = "damage" }
rolls = { tags = "attack", edge = "advantage" }
"""


def checked(game, **keys):
    file = {"format": 2, "name": "Tam", "ruleset": "barrow", "belongings": ["Axe"], **keys}
    return check_character(json.dumps(file).encode(), [read_game(game.encode())])


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("weight = 2", 'weight = "2"'),
        ("bulky = true", 'bulky = "True"'),
        ('"damage"', '"Damage"'),
        ('"advantage"', '"Advantage "'),
    ],
)
def test_quotes_and_capitals_give_the_same_game(clean, typed):
    game = GAME.replace(clean, typed)
    assert checked(game).derived == {"load_borne": 3}
    assert read_game(game.encode()) == read_game(GAME.encode())


@pytest.mark.parametrize("numbers", [["load_borne"], ["Load Borne"], "load_borne"])
def test_an_own_bonus_may_name_its_number(numbers):
    own = {"bonuses": [{"name": "Pack", "amount": "4", "numbers": numbers}]}
    assert checked(GAME, own_things=own).derived == {"load_borne": 7}
