import pytest

from core_rules import Build, judge
from core_rules.creation.judging import Assessment
from core_rules.files.inspection import Inspection
from core_rules.files.report import report
from core_rules.play import shop
from tests.core_rules.samples import catalogue, choice, point_buy, sheet, whole_game

STATS = point_buy(budget=3)
SELLS_SPELLS = [{"name": "Spell", "stats": ["spells"], "price": 1}]
OPTIONAL_STEPS = [
    choice("Extra", {"name": "Elf", "adds": {"might": 1}}),
    point_buy("Extra", ["Luck"], base=2, budget=2, requires="luck > 2"),
    catalogue("Extra", "Glow", budget=1),
    {"kind": "text", "name": "Extra", "fields": [{"name": "Motto", "required": True}]},
]


@pytest.mark.parametrize("step", OPTIONAL_STEPS, ids=lambda step: step["kind"])
def test_an_untouched_optional_step_changes_nothing(step):
    build = Build(scores={"might": 3})

    def outcome(game):
        made = sheet(game, build)
        return report(Inspection(judge(game, build), made, [])), made.sections, made.texts, made.choices

    assert outcome(whole_game(STATS, step | {"optional": True})) == outcome(whole_game(STATS))
    assert not judge(whole_game(STATS, step), build).legal


def test_an_optional_step_is_judged_and_sells_only_once_it_is_touched():
    spells = catalogue("Spells", "Glow", "Hex", "Ward", budget=2, optional=True)
    game = whole_game(STATS, spells, upgrades=SELLS_SPELLS)
    assert shop.for_sale(sheet(game, Build(scores={"might": 3}))) == []
    begun = Build(scores={"might": 3, "glow": 1})
    assert judge(game, begun).problems == ("Spells: 1 of 2 points spent, 1 left.",)
    assert "ward" in shop.for_sale(sheet(game, begun))


CONDITIONAL = whole_game(
    choice("Calling", {"name": "Mage"}, {"name": "Thug"}),
    STATS,
    catalogue("Spells", {"name": "Ward", "adds": {"might": 1}}, "Hex", budget=1, when="mage"),
    derived=[
        {"name": "Mana", "formula": "grace + 5", "when": "spells"},
        {"name": "Aura", "formula": "mana + 1"},
    ],
    upgrades=SELLS_SPELLS,
)


def test_a_step_and_a_derived_stat_apply_only_while_their_condition_holds():
    mage, thug = (Build({"calling": calling}, {"might": 3}) for calling in ("mage", "thug"))
    assert (judge(CONDITIONAL, mage).legal, judge(CONDITIONAL, thug).legal) == (False, True)
    assert [sheet(CONDITIONAL, each).values.get("mana") for each in (mage, thug)] == [5, None]
    assert [sheet(CONDITIONAL, each).values["aura"] for each in (mage, thug)] == [6, 1]
    assert shop.for_sale(sheet(CONDITIONAL, thug)) == []


def test_answers_to_a_step_that_no_longer_applies_count_for_nothing_and_can_be_pruned():
    assessment = Assessment(CONDITIONAL, Build({"calling": "thug"}, {"might": 3, "ward": 1}))
    assert assessment.evaluation.values["might"] == 3
    assert "Spells does not apply" in assessment.verdict.problems[0]
    assert judge(CONDITIONAL, assessment.pruned).legal


def test_a_step_opens_in_play_when_a_purchase_meets_its_condition():
    game = whole_game(STATS, catalogue("Spells", "Hex", when="grace >= 1"), upgrades=SELLS_SPELLS)
    assert shop.for_sale(sheet(game, Build(scores={"might": 3}))) == []
    assert shop.for_sale(sheet(game, Build(scores={"might": 3}), bought={"grace": 1})) == ["hex"]
