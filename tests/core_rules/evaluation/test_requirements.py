from core_rules import Build, judge
from core_rules.creation.scoring import Scoring
from core_rules.wording.problems import worded
from tests.core_rules.recipes.cookbook import buy
from tests.core_rules.samples import catalogue, choice, point_buy, sheet, whole_game

GAME = whole_game(
    choice("Calling", {"name": "Thug"}, {"name": "Knight", "requires": "might >= 3"}),
    point_buy(budget=4, requires={"formula": "grace > 0", "message": "Nobody has no Grace"}),
    catalogue(
        "Feats",
        {"name": "Bold", "requires": "not meek"},
        "Meek",
        {"name": "Lift", "max": 3, "requires": "might >= 2 * score"},
        {"name": "Noble", "requires": {"formula": "knight", "in_play": False}},
    ),
    requires={"formula": "count(feats) <= 2", "message": "Two feats at most."},
    upgrades=[{"name": "Any", "stats": ["stats", "feats"], "price": 1}],
)


def thug(calling="thug", npc=False, **scores):
    return Build({"calling": calling}, {"might": 2, "grace": 2} | scores, npc)


def found(build):
    return [(problem.step_id, worded(problem)) for problem in judge(GAME, build).findings]


def test_each_unmet_requirement_blocks_finishing_and_names_its_step():
    assert found(thug()) == []
    assert found(thug("knight")) == [("calling", "Knight: Needs Might 3 or more.")]
    assert found(thug(might=4, grace=0)) == [("stats", "Nobody has no Grace.")]
    assert found(thug(bold=1, meek=1)) == [("feats", "Bold: Cannot go with Meek.")]
    assert found(thug(bold=1, lift=1, noble=1, calling="knight", might=3, grace=1)) == [
        ("feats", "Two feats at most.")
    ]


def test_an_entrys_requirement_can_read_its_own_level():
    assert judge(GAME, thug(lift=1)).legal
    assert not judge(GAME, thug(lift=2)).legal


def test_no_requirement_blocks_a_move_on_the_way():
    scoring = Scoring(GAME, GAME.steps_by_id["stats"], thug("knight", might=3, grace=1))
    assert [scoring.moves(stat)[0].refusal for stat in scoring.stats] == [None, None]


def test_a_purchase_is_blocked_by_its_own_requirement_by_anothers_and_by_the_games():
    bold = sheet(GAME, thug(bold=1), xp=9)
    assert "Lift: Needs Might" in buy(bold, "lift", "lift").refusals[0]
    assert buy(bold, "meek").refusals == ["Bold: Cannot go with Meek."]
    assert buy(bold, "lift", "noble").refusals == ["Two feats at most."]


def test_a_requirement_for_new_characters_does_not_bind_in_play():
    assert not judge(GAME, thug(noble=1)).legal
    assert buy(sheet(GAME, thug(), xp=1), "noble").refusals == []


def test_what_a_gm_has_broken_is_reported_and_blocks_no_other_purchase():
    weakened = sheet(GAME, thug(lift=1), xp=1, adjusted={"might": -1})
    assert len(weakened.problems) == 1
    assert buy(weakened, "grace").refusals == []


def test_requirements_do_not_bind_an_npc():
    assert found(thug("knight", npc=True, bold=1, meek=1, lift=3)) == []
