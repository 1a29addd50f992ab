"""What the formulas of a game file read, and what they give."""

import pytest

from core_rules import Build, judge, read_game
from core_rules.character.build import OwnEntry
from core_rules.character.ledger import Progress
from core_rules.play import shop
from core_rules.wording.origins import explanation
from tests.core_rules.samples import (
    catalogue,
    choice,
    evaluated,
    point_buy,
    refusal,
    sheet,
    small_game,
    whole_game,
)

STEPS = [
    choice("Folk", {"name": "Elf", "marks": {"favoured": ["bow", "lore"]}}, {"name": "Orc"}),
    point_buy(budget=5, labels={4: "Great"}),
    catalogue(
        "Skills",
        max=5,
        linked="grace",
        own=True,
        groups=[
            {"name": "Arms", "entries": ["Bow", {"name": "Axe", "linked": "might", "tags": "loud"}]},
            {"name": "Arts", "entries": ["Lore", {"name": "Song", "tags": "loud"}]},
        ],
    ),
]
TABLES = [{"name": "Bonus", "rows": {1: -1, 3: 2, 5: 9}}]
ELF = Build(
    {"folk": "elf"},
    {"might": 4, "grace": 1, "bow": 3, "axe": 2, "song": 1},
    own={"skills": (OwnEntry("Might", score=5),)},
)


def with_formula(formula):
    return whole_game(*STEPS, tables=TABLES, derived=[{"name": "Result", "formula": formula}])


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("10 if might > 3 else 20", 10),
        ("10 if lore else 20 if song else 30", 20),
        ("might and bow", 1),
        ("lore or not song", 0),
        ("MIGHT = 4 AND NOT orc", 1),
        ("might >= great", 1),
        ("elf + folk.elf * 2 + folk.orc * 4", 3),
        ("bonus[lore]", 0),
        ("bonus[grace]", -1),
        ("bonus[might]", 2),
        ("bonus[might * 100]", 9),
        ("count(skills)", 4),
        ("sum(skills)", 11),
        ("sum(arms) * 10 + count(arts)", 51),
        ("sum(loud)", 3),
        ("count(favoured)", 1),
        ("count(skills, score >= 3)", 2),
        ("count(skills, score > linked)", 2),
        ("sum(skills, score * 2 if loud else 0)", 6),
        ("sum(arms, bonus[score])", 1),
        ("xp_earned / 10", 2),
    ],
)
def test_values(formula, value):
    assert evaluated(with_formula(formula), ELF, Progress(xp=3, earned=25)).values["result"] == value


def test_a_players_own_entry_never_stands_in_for_the_stat_of_its_name():
    assert evaluated(with_formula("might"), ELF).values["result"] == 4


@pytest.mark.parametrize(
    "formula", ["1 / lore", "1 / count(arms)", "1 / bonus[might]", "1 / elf", "sum(arms, 6 / score)"]
)
def test_a_divisor_that_could_be_zero_is_refused(formula):
    assert "could be zero" in refusal(with_formula, formula)


@pytest.mark.parametrize("formula", ["sum(arms, count(arts))", "sum(arms + 1)", "bonus[1][2]", "count()"])
def test_no_formula_loops(formula):
    assert "derived.result.formula: this is more than a formula can do" in refusal(with_formula, formula)


def test_chained_products_stay_bounded():
    derived = [{"name": "D0", "formula": "might * 1000"}]
    derived += [{"name": f"D{n}", "formula": "*".join([f"d{n - 1}"] * 20)} for n in range(1, 60)]
    assert evaluated(whole_game(*STEPS, derived=derived), ELF).values["d59"] == 1_000_000_000


def test_numbers_are_worked_out_in_the_order_of_their_needs_and_can_explain_themselves():
    game = whole_game(
        point_buy("Skills", [{"name": "Climb", "base": "reach"}], budget=1, max=20),
        point_buy(budget=4),
        choice("Past", {"name": "Soldier", "adds": {"might": 2, "climb": "grace"}}),
        derived=[{"name": "Reach", "formula": "might + 1"}],
    )
    build = Build({"past": "soldier"}, {"climb": 1, "might": 3, "grace": 1})
    soldier = sheet(game, build, bought={"might": 1})
    assert explanation(soldier.evaluation, "might") == "6 = 3 + 2 Soldier + 1 bought"
    assert explanation(soldier.evaluation, "climb") == "9 = 1 + 7 base + 1 Soldier"


@pytest.mark.parametrize(
    "name", ["Level", "Linked", "Count", "Sum", "Min", "Max", "Score", "Cost", "If", "Not"]
)
def test_a_format_1_stat_with_the_name_of_a_formula_word_keeps_its_meaning(name):
    key = name.lower()
    derived = [{"name": "Result", "formula": f"{key} * 10 + min({key}, grace)"}]
    upgrades = [{"name": "Any", "stats": ["stats"], "price": "score * 3"}]
    game = read_game(small_game({"stats": [name, "Grace"]}, derived=derived, upgrades=upgrades))
    build = Build(scores={key: 4, "grace": 2})
    assert judge(game, build).legal
    assert sheet(game, build).values["result"] == 42
    assert [shop.price_of(sheet(game, build), each) for each in (key, "grace")] == [12, 6]


@pytest.mark.parametrize("name", ["Level", "Count", "Sum", "Min"])
def test_a_format_2_stat_may_share_its_name_with_a_function(name):
    derived = [{"name": "Result", "formula": f"{name} * 100 + min(sum(stats), 9) * 10 + count(stats)"}]
    game = whole_game(point_buy(stats=[name, "Grace"], budget=6), derived=derived)
    assert evaluated(game, Build(scores={name.lower(): 4, "grace": 2})).values["result"] == 462
