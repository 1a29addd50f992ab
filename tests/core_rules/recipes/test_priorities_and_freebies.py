from core_rules import Build, judge
from tests.core_rules.recipes.cookbook import balances, changed, left, recipe, spread
from tests.core_rules.samples import evaluated

GAME = recipe("priorities-and-freebies")
# Attributes start at 1, and a build holds the points above that.
EXACT = Build(
    scores=spread("physical_points social_points mental_points", (7, 5, 3))
    | spread("instinct_points training_points learning_points", (13, 9, 5))
    | spread("strength dexterity presence guile wits", (4, 3, 4, 1, 3))
    | spread("alertness athletics brawl blades crafts law", (5, 5, 3, 5, 4, 5))
)


def test_spending_each_groups_points_leaves_all_15_freebies():
    assert judge(GAME, EXACT).legal
    assert left(GAME, EXACT)["Freebies"] == 15
    assert [evaluated(GAME, EXACT).values[key] for key in ("strength", "stamina")] == [5, 1]


def test_8_points_in_the_7_group_and_11_in_the_9_group_take_9_freebies():
    build = changed(EXACT, stamina=1, driving=2)
    assert balances(GAME, build)["Freebies"].spent == 9
    assert judge(GAME, build).legal


def test_flaws_worth_9_give_22_freebies_in_all():
    build = changed(EXACT, hunted=1, haunted=1, old_debt=1, stamina=4, driving=1)
    assert (balances(GAME, build)["Freebies"].size, left(GAME, build)["Freebies"]) == (22, 0)
    assert judge(GAME, build).warnings == ("Flaws are worth 9, but give back at most 7.",)
    assert judge(GAME, changed(build, driving=2)).problems == (
        "Freebies: 24 of 22 points spent, 2 too many.",
    )


def test_points_left_in_one_group_do_not_pay_for_another():
    build = changed(EXACT, wits=2, stamina=1)
    assert left(GAME, build)["Freebies"] == 10
    assert judge(GAME, build).problems == ("Mental: 2 of 3 points spent, 1 left.",)


def test_each_priority_is_given_once():
    assert "exactly 7 5 3" in judge(GAME, changed(EXACT, social_points=7, looks=2)).problems[0]
    assert "exactly 13 9 5" in judge(GAME, changed(EXACT, learning_points=9, occult=4)).problems[0]
