import pytest

from core_rules import read_game
from core_rules.files.game_file import bundled_sources
from core_rules.rulebook import house_rules
from core_rules.rulebook.differences import differences
from core_rules.wording.topics import lines_mentioning, topics
from tests.bench.large_games import many_discounts
from tests.core_rules.samples import FIFTH, RAINWALL, SCALED, small_game, varied_games


def pages(game, standard=None):
    house = differences(standard or game, game)
    return {topic.name: "\n".join(topic.lines) for topic in topics(game, house)}


@pytest.mark.parametrize(
    ("game", "topic", "fact"),
    [
        (RAINWALL, "Overview", "not affiliated"),
        (RAINWALL, "Traits", "The budget is 33 points."),
        (RAINWALL, "Traits", "From 1 to 10 at creation."),
        (RAINWALL, "Quick sets", "9 7 5 4 4 4"),
        (RAINWALL, "Character Difficulty Rating", "(Aptitude + Dexterity) / 2, rounded down\nIt is not sold"),
        (RAINWALL, "Life Points", "+5: 1,500 XP.\nMedic pays 1,000 for Life Points.\nHunter pays 1,200"),
        (RAINWALL, "Strength", "25,000 XP. At most 2 above"),
        (RAINWALL, "Merc", "Aptitude 5, Charisma 4, Dexterity 6"),
        (RAINWALL, "Checks", "the target is 9 or more and there are 2 or more natural 10s: Failure"),
        (RAINWALL, "Checks", "the margin is 2 or more: Critical success"),
        (RAINWALL, "Checks", "The margin is the successes minus the Difficulty."),
        (RAINWALL, "Bought points", "Ruling: "),
        (SCALED, "Priority Rank", "no weak one. Gives 55 AP for Attributes and 2 free Scale-ups."),
        (SCALED, "Scales", "Scale 4: Aptitude 6 to 10; 20 AP from Scale 3"),
        (SCALED, "Body", "average of Strength and Endurance"),
        (SCALED, "Prices", "60 XP to reach 4"),
        (SCALED, "Checks", "no dice rule"),
        (FIFTH, "Abilities", "14 costs 7; 15 costs 9"),
        (FIFTH, "Checks", "Roll 1d20"),
        (read_game(small_game()), "Prices", "Nothing is sold"),
        (FIFTH, "Overview", "System Reference Document 5.2.1"),
    ],
)
def test_topics_state_the_rules(game, topic, fact):
    assert fact in pages(game)[topic]


def test_topics_follow_house_rules():
    text = pages(house_rules.apply(RAINWALL, {"traits.budget": 36, "doubled_skill": True}), RAINWALL)
    assert "33 → 36" in text["House rules"]
    assert "twice the skill score" in text["Checks"]
    assert text["Quick sets"] == "This game has no quick sets."
    assert "Pre-made scores: Aptitude 7" in text["Medic"]
    assert "no house rules" in pages(RAINWALL)["House rules"]


def test_a_discount_on_a_scale_is_listed_with_the_scales_price():
    rank = b'name = "Rank 0",'
    game = read_game(bundled_sources()["aptitude-scale"].replace(rank, rank + b"discounts={wisdom_scale=9},"))
    assert "75 XP to reach 5.\nRank 0 pays 9 for Wisdom Scale." in pages(game)["Wisdom"]


def test_every_stat_of_any_game_has_a_topic():
    for game in varied_games():
        if game.definition.sheet.facts:  # it hides its scaffolding, as test_plain_words.py checks
            continue
        stats = [*game.derived, *game.averages, *(s for step in game.scored_steps for s in step.all_stats)]
        assert {stat.name for stat in stats} <= pages(game).keys()


def test_naming_the_topics_words_none_of_them():
    assert not any("lines" in vars(topic) for topic in topics(RAINWALL))


def test_prices_send_the_reader_to_the_stats_for_discounts_past_the_first_200():
    found = {topic.name: topic for topic in topics(read_game(many_discounts("guilds")))}
    assert sum("pays" in line for line in found["Prices"].lines) == 200
    assert "more discounts" in found["Prices"].lines[-1]
    assert sum("pays" in line for line in found["y9"].lines) == 100


@pytest.mark.parametrize(("typed", "count"), [("NATURAL 10", 1), ("10s nátur", 1), ("atural", 0), ("(.*", 0)])
def test_a_search_matches_the_starts_of_words_in_any_order(typed, count):
    (checks,) = [topic for topic in topics(RAINWALL) if topic.name == "Checks"]
    assert min(len(lines_mentioning(typed, checks)), 1) == count
