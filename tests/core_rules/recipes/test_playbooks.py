from core_rules import Build, judge
from core_rules.creation.judging import Assessment
from tests.core_rules.recipes.cookbook import buy, changed, in_play, recipe, values

GAME = recipe("playbooks")
ACTIONS = GAME.expand(["actions"])
SHADOW = Build(
    {"playbook": "shadow"}, {"stalk": 1, "study": 2, "pilfer": 1, "ambush": 1}, texts={"alias": "Magpie"}
)


def test_a_playbook_places_3_dots_among_12_actions_and_the_player_4_more():
    assert len(ACTIONS) == 12
    for playbook in GAME.steps_by_id["playbook"].options:
        assert sum(values(GAME, {"playbook": playbook.id})[key] for key in ACTIONS) == 3
    assert judge(GAME, SHADOW).legal
    assert judge(GAME, changed(SHADOW, coax=1)).problems == ("Actions: 5 of 4 points spent, 1 too many.",)


def test_no_action_is_above_2_with_the_playbooks_dots():
    assert "Sneak is 3" in judge(GAME, changed(SHADOW, stalk=0, sneak=1)).problems[0]


def test_no_action_is_above_3_in_play():
    sheet = in_play(GAME, SHADOW)
    assert buy(sheet, "sneak").refusals == []
    assert buy(sheet, "sneak", "sneak").refusals == ["Sneak: at 3, and 3 is the highest."]


def test_actions_at_1_2_0_0_give_an_attribute_of_2():
    scores = Assessment(GAME, SHADOW).evaluation.values
    assert [scores[key] for key in ("cunning", "daring", "nerve")] == [2, 2, 0]
    assert buy(in_play(GAME, SHADOW), "scout").after.values["cunning"] == 3


def test_another_playbooks_ability_is_illegal():
    (problem,) = judge(GAME, changed(SHADOW, ambush=0, bodyguard=1)).problems
    assert problem == "Bodyguard: Only a Bruiser can take it."


def test_there_is_exactly_one_ability():
    assert not judge(GAME, changed(SHADOW, ambush=0)).legal
    assert not judge(GAME, changed(SHADOW, no_lock_holds=1)).legal
