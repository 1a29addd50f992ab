from dataclasses import replace

from core_rules import Build, judge
from core_rules.character.build import OwnEntry
from core_rules.creation.scoring import Scoring
from tests.core_rules.recipes.cookbook import changed, left, recipe, spread
from tests.core_rules.samples import evaluated

GAME = recipe("percentile")
SKILLS = GAME.steps_by_id["skills"]
DOCTOR = Build(
    {"occupation": "doctor"},
    spread("strength constitution dexterity intelligence power education", (50, 50, 60, 60, 60, 80)),
)
TRAINED = changed(DOCTOR, biology=85, chemistry=85, medicine=85, research=65, spot=20)


def points_left(build):
    pools = left(GAME, build)
    return pools["Occupation points"], pools["Personal points"]


def test_there_are_40_skills_with_their_own_bases():
    scores = evaluated(GAME, DOCTOR).values
    assert len(SKILLS.all_stats) == 40
    assert [scores[key] for key in ("brawl", "locks", "dodge")] == [25, 1, 30]


def test_education_80_and_intelligence_60_give_320_and_120():
    assert points_left(DOCTOR) == (320, 120)


def test_340_on_occupation_skills_leaves_100_for_the_rest():
    assert points_left(TRAINED) == (0, 100)
    assert judge(GAME, changed(TRAINED, brawl=50, swim=50)).legal
    assert "1 too many" in judge(GAME, changed(TRAINED, brawl=50, swim=51)).problems[0]


def test_occupation_points_go_only_on_the_occupations_skills():
    assert points_left(changed(DOCTOR, brawl=65, swim=65)) == (320, -10)


def test_a_base_of_25_plus_70_is_illegal():
    assert judge(GAME, changed(TRAINED, brawl=65, swim=35)).legal
    assert judge(GAME, changed(TRAINED, brawl=70, swim=30)).problems == ("Brawl is 95; it must be 25 to 90.",)


def test_scores_move_in_steps_of_5_or_are_typed():
    scoring = Scoring(GAME, SKILLS, changed(DOCTOR, brawl=10))
    assert [move.change for move in scoring.moves(scoring.stat("brawl"))] == [-5, 5]
    assert scoring.read({"brawl": "42%"}) == {"brawl": 42 - 25}


def test_an_own_skill_takes_personal_points():
    build = replace(changed(TRAINED, brawl=60), own={"skills": (OwnEntry("Latin", score=40),)})
    assert judge(GAME, build).legal
    assert evaluated(GAME, build).values["skills/latin"] == 41
