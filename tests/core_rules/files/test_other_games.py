"""Patterns from games that no recipe covers, written as a GM would guess."""

from core_rules import Build, judge, read_game
from core_rules.play import shop
from tests.core_rules.recipes.cookbook import buy, changed, in_play, spread
from tests.core_rules.samples import evaluated


def game(toml):
    return read_game(f'format = 2\nid = "mine"\nname = "Mine"\n{toml}'.encode())


def test_one_array_with_a_negative_score_and_options_that_are_only_names():
    apocalypse = game("""
        [[steps]]
        kind = "choice"
        name = "Playbook"
        options = ["Angel", "Driver"]
        [[steps]]
        kind = "point_buy"
        name = "Stats"
        stats = ["Cool", "Hard", "Hot", "Sharp", "Weird"]
        min = -1
        max = 3
        arrays = [2, 1, 1, 0, -1]
        [[upgrades]]
        name = "Stat"
        stats = "stats"
        price = 5
    """)
    angel = Build({"playbook": "angel"}, spread("cool hard hot sharp weird", (1, 0, 1, 2, -1)))
    assert judge(apocalypse, angel).legal
    assert not judge(apocalypse, changed(angel, weird=0)).legal
    assert buy(in_play(apocalypse, angel), "sharp", "sharp").refusals == [
        "Sharp: at 3, and 3 is the highest."
    ]


def test_arrays_and_ranges_in_the_games_own_labels():
    dice = game("""
        [[steps]]
        kind = "point_buy"
        name = "Attributes"
        stats = ["Mental", "Physical", "Social"]
        labels = { 1 = "d4", 2 = "d6", 3 = "d8", 4 = "d10", 5 = "d12" }
        min = "d4"
        max = "d12"
        arrays = [["d10", "D8", "d6"], { scores = ["d8", "d8", "d8"] }]
    """)
    verdicts = [
        judge(dice, Build(scores=spread("mental physical social", scores))).legal
        for scores in ((2, 4, 3), (3, 3, 3), (4, 4, 2))
    ]
    assert verdicts == [True, True, False]


def test_age_sets_budgets_and_a_career_lifts_some_caps():
    year_zero = game("""
        [[steps]]
        kind = "choice"
        name = "Age"
        options = [
            { name = "Young", budgets = { attributes = 9 } },
            { name = "Old", budgets = { attributes = 7 } },
        ]
        [[steps]]
        kind = "choice"
        name = "Career"
        options = [
            { name = "Hunter", marks = { key = "Agility" } },
            { name = "Half-Elf Rider", marks = { key = "Wits" } },
        ]
        [[steps]]
        kind = "point_buy"
        name = "Attributes"
        stats = ["Agility", "Wits"]
        min = 2
        max = "5 if key else 4"
    """)
    hunter = Build({"age": "young", "career": "hunter"}, {"agility": 5, "wits": 4})
    assert judge(year_zero, hunter).legal
    assert judge(year_zero, changed(hunter, agility=4, wits=5)).problems == ("Wits is 5; it must be 2 to 4.",)
    assert not judge(year_zero, hunter.with_choice("age", "old")).legal


def test_rings_are_the_lower_of_two_traits_bought_with_starting_xp():
    rings = game("""
        [[pools]]
        name = "XP"
        size = 40
        spare_xp = 1
        [[steps]]
        kind = "point_buy"
        name = "Traits"
        stats = ["Stamina", "Willpower"]
        base = 2
        max = 4
        pool = "XP"
        cost = "4 × new_score"
        [[derived]]
        name = "Earth"
        formula = "min(Stamina, Willpower)"
    """)
    build = Build(scores={"stamina": 2, "willpower": 1})
    assert (judge(rings, build).legal, judge(rings, build).xp) == (True, 40 - (12 + 16) - 12)
    assert evaluated(rings, build).values["earth"] == 3


def test_a_score_past_the_table_of_costs_is_not_given_away():
    pyramid = game("""
        [[steps]]
        kind = "point_buy"
        name = "Arts"
        stats = ["Fire", "Water"]
        max = 2
        ceiling = 4
        costs = { 0 = 0, 1 = 1, 2 = 3, 3 = 6 }
        budget = 4
        [[upgrades]]
        name = "Art"
        stats = "arts"
        price = "cost"
    """)
    sheet = in_play(pyramid, Build(scores={"fire": 2, "water": 1}))
    assert shop.price_of(sheet, "fire") == 3
    assert buy(sheet, "fire", "fire").refusals == ["Fire: the game sells no Fire of 4."]
