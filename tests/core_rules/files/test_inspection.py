import pytest

from core_rules.files.character_file import read_character
from core_rules.files.inspection import inspect
from core_rules.wording.problems import worded
from tests.core_rules.samples import RAINWALL, character

AWARD = {"kind": "award", "xp": 100_000}
UNDO_AWARD = {"kind": "undo", "xp": -100_000, "reverses": 1}


def purchase(stat, xp=-25_000, points=1):
    return {"kind": "purchase", "stat": stat, "xp": xp, "points": points}


def inspected(*ledger, **keys):
    return inspect(read_character(character(ledger=ledger, **keys)), RAINWALL)


@pytest.mark.parametrize(
    ("ledger", "problem"),
    [
        ([purchase("strength")], "ledger.#1: this takes the balance to -25,000 XP"),
        ([AWARD, *[purchase("strength")] * 3], "bought 3 above its start; the limit is 2"),
        ([AWARD, purchase("character_difficulty_rating")], "does not sell it"),
        ([AWARD, purchase("luck")], "has no stat “luck”"),
        ([purchase("strength", xp=5)], "cannot change XP by 5"),
        ([AWARD, purchase("strength", points=-1)], "which the game does not sell"),
        ([AWARD | {"stat": "strength", "points": 1}], "takes no stat"),
        ([{"kind": "spend", "xp": 5}], "cannot change XP by 5"),
        ([{"kind": "adjustment", "stat": "aptitude", "points": 4}], "comes to 11"),
        ([{"kind": "undo", "xp": 5}], "must name an earlier entry"),
        ([AWARD, AWARD, UNDO_AWARD, UNDO_AWARD], "ledger.#4: an undo must name an earlier entry"),
        ([AWARD, UNDO_AWARD | {"xp": -1}], "does not give back exactly"),
        ([AWARD, AWARD | {"reverses": 1}], "only an undo"),
        ([AWARD, {"kind": "creation", "xp": -1}], "ledger.#2: creation cannot take back"),
    ],
)
def test_a_forged_ledger_is_illegal(ledger, problem):
    assert problem in inspected(*ledger).verdict.problems[0]


@pytest.mark.parametrize(
    "entry",
    [
        AWARD,
        {"kind": "creation", "xp": 1},
        purchase("speed", xp=0),
        {"kind": "adjustment", "stat": "speed", "points": 1},
    ],
)
def test_anything_beyond_creation_is_flagged_for_a_gm(entry):
    assert (inspected().brings_progress, inspected(entry).brings_progress) == (False, True)


def test_prices_paid_are_kept_and_differences_shown():
    result = inspected(AWARD, purchase("Life Points", -1000, 5), purchase("strength", xp=-10))
    assert (result.verdict.legal, result.sheet.progress.xp) == (True, 98_990)
    assert tuple(map(worded, result.price_differences)) == ("Strength +1: paid 10 XP; here +1 costs 25,000.",)


def test_a_very_long_ledger_says_where_the_comparison_stopped():
    result = inspected({"kind": "award", "xp": 10**6}, *[purchase("speed", -1500)] * 501)
    assert tuple(map(worded, result.price_differences)) == ("Only the first 500 purchases were compared.",)


def test_choices_may_be_given_by_name():
    assert inspected(choices={"Archetype": "MEDIC"}).sheet.build.choices == {"archetype": "medic"}


def test_an_npc_is_never_passed_without_a_word():
    assert inspected(npc=True).verdict.warnings == ("This is an NPC, so no budget applies to it.",)
