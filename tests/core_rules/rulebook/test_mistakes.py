"""What a GM is told about a format 2 file: its mistakes, and its cautions."""

import pytest

from core_rules import Build, Unreadable, limits, read_game
from core_rules.files.game_file import bundled_games
from core_rules.rulebook.cautions import cautions
from tests.core_rules.recipes.cookbook import NAMES, recipe
from tests.core_rules.samples import (
    STARTER,
    catalogue,
    choice,
    evaluated,
    point_buy,
    refusal,
    whole_file,
    whole_game,
)
from tests.whole_game_strategies import largest_whole_game

STATS = point_buy(budget=4)
STORY = {"kind": "text", "name": "Story", "fields": ["Motto"]}
CLASS = choice("Class", "Fighter", "Mage")
POOL = {"name": "Spare", "size": 3}


def test_mistakes_of_every_sort_are_listed_together_each_with_its_place_and_a_suggestion():
    source = whole_file(
        choice("Folk", {"name": "Elf", "adds": {"grase": 1}, "marks": {"keen": "mihgt"}}),
        point_buy(budget="might + 2"),
        catalogue(
            "Feats", {"name": "Oath", "requires": "motto"}, {"name": "Run", "linked": "grce"}, pool="fets"
        ),
        STORY,
        pools=[POOL, {"name": "Feat", "size": "tabel[2]"}],
        tables=[{"name": "Table", "rows": {1: 1}}],
        derived=[{"name": "Hen", "formula": "egg"}, {"name": "Egg", "formula": "count(stat) + hen"}],
    )
    with pytest.raises(Unreadable) as caught:
        read_game(source)
    told = dict(reason.split(": ", 1) for reason in caught.value.reasons)
    expected = {
        "steps.folk.options.elf.adds": "Did you mean grace?",
        "steps.folk.options.elf.marks.keen": "Did you mean might?",
        "steps.feats.pool": "Did you mean feat?",
        "steps.feats.linked": "Did you mean grace?",
        "steps.feats.entries.oath.requires.#1.formula": "“motto” is a text",
        "pools.spare": 'nothing uses it. Add pool = "spare"',
        "pools.feat.size": "Did you mean table?",
        "derived.egg.formula": "Did you mean stats",
        "derived.hen.formula": "go in a circle: hen → egg → hen",
    }
    assert {place: text for place, text in expected.items() if text not in told.get(place, "")} == {}


@pytest.mark.parametrize(
    ("steps", "keys", "told"),
    [
        ([STATS | {"when": "might > 1"}], {}, "go in a circle"),
        ([point_buy(stats=[{"name": "Might", "base": "sum(stats)"}], budget=1)], {}, "go in a circle"),
        ([STATS, STORY], {"requires": "count(story)"}, "holds only texts"),
        ([point_buy(pool="spare")], {"pools": [POOL | {"overflow": "spare"}]}, "overflow into each other"),
        (
            [STATS],
            {"pools": [POOL], "upgrades": [{"name": "U", "stats": "stats", "price": 1, "pool": "spare"}]},
            "lasting = true",
        ),
        ([STATS], {"upgrades": [{"name": "U", "stats": "stat", "price": 1}]}, "Did you mean stats?"),
        ([STATS], {"derived": [{"name": "Mod", "formula": "score", "each": "stat"}]}, "Did you mean stats?"),
        ([STATS | {"starting_xp": 5}], {}, "starting_xp: there is no such key. Move it to the top"),
        ([point_buy(arrays=[3, 2, 1])], {}, "3 numbers for 2 stats"),
        ([point_buy(arrays=[2, -1])], {}, "-1 is outside the range of every stat"),
        ([point_buy()], {}, "steps.stats.budget: is missing"),
        ([catalogue("Feats")], {}, "there is nothing to set or take"),
        ([STATS], {"tables": [{"name": "T", "rows": {"1-3": 1}}]}, "a row is one number"),
        (
            [STATS],
            {"derived": [{"name": "Stats", "formula": 1}]},
            "derived.stats.id: “stats” is a stat and also a step",
        ),
        ([point_buy(stats=["Cost"], budget=1)], {}, 'as in id = "cost_2"'),
        ([CLASS, choice("Past", "Mage"), STATS], {"requires": "mage"}, "could be class.mage or past.mage"),
    ],
)
def test_a_mistake_is_named(steps, keys, told):
    assert told in refusal(whole_game, *steps, **keys)


@pytest.mark.parametrize(
    ("formula", "advice"),
    [
        ("class = fighter", 'write it alone, as in "class.fighter"'),
        ("stats >= 3", "Use count(stats) or sum(stats)"),
        ("class == 'Mage'", "with no quotes"),
        ("mage && might > 2", "and, or and not as words"),
        ("!mage", "and, or and not as words"),
        ("2 x might", "times as *"),
        ("if mage then 1 else 0", "10 if giant else 6"),
        ("IF(mage, 1, 2)", "10 if giant else 6"),
        ("2 if mage", "needs an else"),
        ("floor(might / 2)", "Division rounds down"),
        ("might * 1.5", "a * 3 / 2"),
        ("Might 3+", "wits >= 3"),
        ("max(stats) > 3", "count(skills, score >= 3)"),
        ("Half-Elf Rider", "_ for each space or hyphen"),
        ("score > 1", "Name the stat that you mean"),
    ],
)
def test_a_formula_in_another_tools_style_is_told_how_to_say_it_here(formula, advice):
    assert advice in refusal(whole_game, CLASS, STATS, requires=formula)


def test_another_word_for_a_key_is_told_the_key():
    entry = {"name": "Oath", "prerequisites": "might", "levels": 3, "bonus": {"might": 1}, "points": 2}
    told = refusal(whole_game, STATS, {"kind": "list", "name": "Feats", "items": [entry], "choose": 2})
    for key in ("entries", "budget", "requires", "max", "adds", "cost"):
        assert f"Did you mean {key}?" in told


def test_a_file_without_a_format_may_use_any_key():
    source = whole_file(point_buy(min=0, budget=4, labels={1: "Poor"}), STORY)
    assert read_game(source.replace(b"format = 2", b"")) == read_game(source)


def test_a_pool_that_may_be_too_large_to_roll_gets_a_caution():
    check = {"name": "Roll", "kind": "pool", "stats": "stats", "sides": 6, "at_or_over": 5}
    (caution,) = cautions(whole_game(point_buy(budget=4, ceiling=101), checks=[check]))
    assert str(caution).startswith("checks.roll.stats: a pool holds at most 100 dice")


@pytest.mark.parametrize(
    ("steps", "place", "told"),
    [
        (
            [catalogue("Spells", "Hex", when="might > 2"), STATS],
            "steps.spells.when",
            "Stats, which comes later",
        ),
        ([catalogue("Feats", {"name": "Rich", "cost": 3})], "steps.feats", "no budget or pool"),
        (
            [catalogue("Feats", {"name": "Ally", "costs": {1: 1, 2: 3}}, budget=1)],
            "steps.feats.ally",
            "Add max = 2",
        ),
        ([catalogue("Feats", "Rich", overflow="spare")], "steps.feats.overflow", "no budget to overflow"),
        ([point_buy(pool="spare", must_spend_all=False)], "steps.stats.must_spend_all", "Put it on the pool"),
        ([point_buy(budget="spare")], "steps.stats.budget", 'write pool = "spare"'),
        ([point_buy(base=1, arrays=[3, 2])], "steps.stats.arrays", "added to the base"),
    ],
)
def test_a_caution_is_named(steps, place, told):
    (caution,) = cautions(whole_game(*steps, catalogue("More", "Luck", pool="spare"), pools=[POOL]))
    assert caution.place == place
    assert told in caution.text


def test_the_games_that_a_gm_copies_from_get_no_caution():
    for game in (*bundled_games().values(), STARTER, *map(recipe, NAMES)):
        assert cautions(game) == []


def test_a_file_at_the_limits_is_accepted():
    game = read_game(largest_whole_game())
    assert (len(game.steps), len(game.pools)) == (limits.STEPS, limits.POOLS)
    assert max(len(step.all_stats) for step in game.steps) == limits.ENTRIES


def test_a_mistake_in_each_of_the_most_entries_gives_a_list_that_ends():
    entries = [{"name": f"Feat {number}", "requires": f"feet_{number}"} for number in range(limits.ENTRIES)]
    assert len(refusal(whole_game, catalogue("Feats", *entries)).splitlines()) == limits.MISTAKES_LISTED


def test_formulas_that_would_take_too_long_for_one_character_are_refused():
    names = [f"Feat {number}" for number in range(limits.ENTRIES)]
    assert "operations for one character" in refusal(
        whole_game, catalogue("Feats", *names, max=200, cost="new_score", budget=9)
    )


def test_more_texts_than_a_party_can_be_loaded_with_are_refused():
    def story(name, texts):
        return {"kind": "text", "name": name, "fields": [f"{name} {number}" for number in range(texts)]}

    assert len(whole_game(story("Past", 25), story("Present", 25)).text_names) == 50
    mistake = refusal(whole_game, story("Past", 25), story("Present", 25), story("Future", 1))
    assert "at most 50 texts; this one has 51" in mistake


def test_a_chain_through_the_most_entries_is_worked_out_without_recursion():
    last = limits.ENTRIES - 1
    entries = [{"name": f"E{number}", "adds": {f"e{number - 1}": 1}} for number in range(1, last + 1)]
    game = whole_game(catalogue("Feats", "E0", *entries))
    assert evaluated(game, Build(scores={f"e{last}": 1})).values["e0"] == 1


def test_derived_stats_for_each_of_too_many_entries_are_refused():
    names = [f"Feat {number}" for number in range(limits.ENTRIES)]
    derived = [{"name": f"D{number}", "each": "feats", "formula": 1} for number in range(10)]
    assert "operations for one character" in refusal(whole_game, catalogue("Feats", *names), derived=derived)
