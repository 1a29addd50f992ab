"""Players never see a formula's notation or an id."""

import re
from pathlib import Path

import pytest

from core_rules import bundled_games, read_game
from core_rules.play.origins import number_origins, pool_origins
from core_rules.wording.numbers import formula_in_words
from core_rules.wording.scaffolding import is_scaffolding
from core_rules.wording.topics import topics
from tests.core_rules.samples import FIFTH, RAINWALL
from tests.fifth_files import hero, inspected
from tests.fifth_tables import SUBCLASS

NOTATION = re.compile(r"[≥≤≠<>]|\w\[|\b(?:min|max|sum|count)\(|[a-z]_[a-z]|\bif [\w ]+ else\b(?<!or else)")
SCAFFOLDING = re.compile(
    r"casting dc|ranks above|cantrip dice|new score|added up over|First Class Level|Wears Armor"
    r"|(?:Cleric|Warlock|Wizard) Reach| = |not sold for|Costs 1\b|^Action, |\(signature\)\.|Sides: "
)
RECIPES = sorted((Path(__file__).parents[3] / "docs" / "recipes").glob("*.toml"))


@pytest.fixture(scope="module")
def fifth():
    return {topic.name: topic.lines for topic in topics(FIFTH)}


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("2000 if outlaw else 2500", "2,000 with Outlaw, otherwise 2,500"),
        ("(strength + dexterity) / 2", "(Strength + Dexterity) / 2"),
        ("strength - (dexterity - 1) * 2", "Strength - (Dexterity - 1) × 2"),
        ("strength - (dexterity + 1)", "Strength - (Dexterity + 1)"),
        ("strength / (dexterity * 2)", "Strength / (Dexterity × 2)"),
        ("max(strength - 2, 1) + 3", "(Strength - 2, at least 1) + 3"),
        ("3 - max(count(traits) - 3, 0)", "3 - (how far the number of Traits is above 3)"),
        ("min(strength, dexterity)", "the lowest of Strength and Dexterity"),
        ("2 + (strength >= 4) + (strength >= 9)", "2, then 3 from Strength 4 and 4 from Strength 9"),
        ("medic and (strength > 3 or not merc)", "Medic and (Strength above 3 or no Merc)"),
        ("count(traits, score >= 7)", "the number of Traits with score 7 or more"),
        ("(strength)d6", "(Strength)d6"),
    ],
)
def test_a_formula_is_said_as_a_rulebook_would(formula, words):
    assert formula_in_words(formula, RAINWALL.plan) == words


def test_no_topic_of_a_bundled_game_or_a_recipe_shows_notation(fifth):
    games = [game for game in bundled_games().values() if game.id != "5e"]
    games += [read_game(path.read_bytes()) for path in RECIPES]
    lines = [line for game in games for topic in topics(game) for line in topic.lines]
    assert "Trick +1: 2,000 XP with Outlaw, otherwise 2,500 XP." in lines
    lines += [line for topic in fifth.values() for line in topic]
    # Rulings and descriptions are prose, in which "if ... else" can be English.
    assert [line for line in lines if NOTATION.search(line) and len(line) < 150] == []


def test_fifth_edition_shows_none_of_its_scaffolding(fifth):
    assert [line[:200] for topic in fifth.values() for line in topic if SCAFFOLDING.search(line)] == []
    assert not fifth.keys() & {"Wears Armor", "Cleric Reach", "Fireball (book)", "Fighter heavy kit"}


def test_all_that_a_fifth_edition_sheet_can_show_has_a_topic(fifth):
    stats = [*FIFTH.derived, *(stat for step in FIFTH.scored_steps for stat in step.all_stats)]
    names = {stat.name for stat in stats if not is_scaffolding(FIFTH, stat.id)}
    assert {
        name for name in names if not name.endswith(("(book)", "(mastered)", "(signature)"))
    } - fifth.keys() == set()


def test_a_spell_is_its_description_its_facts_and_its_level(fifth):
    description, facts, level = fifth["Fireball"]
    assert "8d6 Fire damage" in description and "Range: 150 feet" in facts
    assert level == "One of the Level 3 spells."


def test_a_class_lists_its_features_by_level(fifth):
    assert {"Hit point die: d10", "Level 2: Action Surge and Tactical Mind."} <= set(fifth["Fighter"])
    assert "Level 5: Extra Attack and Tactical Shift." in fifth["Fighter"]
    assert "Level 15: Superior Critical." in fifth["Champion"]
    assert fifth["Action Surge"][1:] == ["Only with: Fighter Level 2+."]


def test_the_first_menu_of_fifth_edition_has_its_main_lists(fifth):
    assert {"Class", "Skills", "Conditions", "Items", "Rulings"} <= set(list(fifth)[:23])


def explained(file):
    sheet = inspected(file).sheet
    found = [each for section in number_origins(sheet).values() for each in section]
    return {each.name: (each.text, each.workings) for each in [*found, *pool_origins(sheet)]}


def test_explain_tells_only_what_applies_to_the_character():
    cleric = explained(hero("cleric", 5))
    assert cleric["Level"] == ("5", "What the Levels table gives for XP earned (6,500)")
    assert cleric["Armor Class"] == ("11", "10 + Dexterity Modifier (1)")
    assert cleric["Wisdom Save"] == ("4", "Wisdom Modifier (1) + Proficiency Bonus (3)")
    assert cleric["Strength Save"] == ("3", "Strength Modifier (3)")
    armored = explained(hero("cleric", equipped=["Scale Mail", "Shield"]))
    assert armored["Armor Class"] == (
        "17 = 15 Scale Mail + 2 Shield",
        "14 + (Dexterity Modifier (1), at most 2)",
    )


@pytest.mark.parametrize("class_id", SUBCLASS)
def test_explain_shows_no_notation_for_any_class(class_id):
    text = "\n".join(f"{name} {text} {how}" for name, (text, how) in explained(hero(class_id, 11)).items())
    assert not NOTATION.search(text) and not re.search(r" Training \d|Wears|Reach|added up| / ", text)
