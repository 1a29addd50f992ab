"""What a game's suggestions answer, what they leave alone, and what is said of a faulty one."""

from pathlib import Path
from random import Random

import pytest

from core_rules import Build, Unreadable, bundled_games, judge, read_game
from core_rules.creation.rolling import Roller
from core_rules.creation.suggesting import NO_ADVICE, suggested
from core_rules.files.add_on_file import check_add_on, extended, read_game_or_add_on
from core_rules.rulebook.cautions import cautions
from tests.core_rules.samples import (
    RAINWALL,
    SCALED,
    SWORDSMAN,
    TRAITS,
    catalogue,
    choice,
    point_buy,
    varied_games,
    whole_game,
)
from tests.sweeps import sample

RECIPES = sorted((Path(__file__).parents[3] / "docs/recipes").glob("*.toml"))
STATS = point_buy("Stats", ["Might", "Grace", "Wits"], budget=9)
CALLING = choice("Calling", "Brute", "Scout")


def advice(*take, name="Ours", **keys):
    return {"name": name, "why": f"Because of {name}.", "take": list(take)} | keys


def answered(game, build=None, **keys):
    return suggested(game, build or Build(), game.steps, Roller(game, Random(1), {}), **keys)


def scores(game, build=None, **keys):
    return {key: score for key, score in answered(game, build, **keys).build.scores.items() if score}


def test_answers_follow_from_earlier_ones_and_each_says_why():
    suggestions = [
        advice("scout", "wits 5", "might 4", name="General"),
        advice("grace 5", "wits 4", name="Scouts", when="scout"),
    ]
    game = whole_game(CALLING, STATS, suggestions=suggestions)
    assert scores(game) == {"grace": 5, "wits": 4}
    reasons = [(reason.step.name, reason.why) for reason in answered(game).reasons]
    assert reasons == [("Calling", "Because of General."), ("Stats", "Because of Scouts.")]
    assert scores(game, Build({"calling": "brute"})) == {"wits": 5, "might": 4}


@pytest.mark.parametrize(
    ("mine", "expected"),
    [
        ({}, {"might": 5, "grace": 4}),
        ({"might": 2}, {"might": 2, "grace": 5, "wits": 2}),
        ({"wits": 5}, {"wits": 5, "might": 4}),
        ({"might": 1, "grace": 1, "wits": 5}, {"might": 3, "grace": 1, "wits": 5}),
        ({"might": 5, "grace": 5}, {"might": 5, "grace": 5}),
    ],
)
def test_a_score_of_the_players_rises_only_if_the_points_can_go_nowhere_else(mine, expected):
    game = whole_game(STATS, suggestions=[advice("might 5", "grace 4")])
    assert scores(game, Build(scores=mine)) == expected


def test_scores_from_before_a_level_are_raised_as_suggested():
    game, before = whole_game(STATS, suggestions=[advice("might 5")]), Build(scores={"might": 3, "grace": 4})
    assert scores(game, before, settled=before) == {"might": 5, "grace": 4}


def test_a_list_passes_over_what_is_given_banned_locked_or_too_dear():
    entries = [
        *("Given", "Key", "Spare"),
        {"name": "Banned", "allowed": False},
        {"name": "Locked", "requires": "spare"},
        {"name": "Dear", "cost": 4},
        {"name": "Door", "requires": "key"},
        {"name": "Rival", "requires": "not friend"},
        "Friend",
    ]
    wanted = advice("given", "banned", "locked", "dear", "key", "door", "rival", "spare")
    giver = choice("Calling", {"name": "Brute", "adds": {"given": 1}})
    game = whole_game(giver, catalogue("Knacks", *entries, budget=3), suggestions=[wanted])
    assert scores(game) == {"key": 1, "door": 1, "rival": 1}
    game = whole_game(catalogue("Knacks", *entries, budget=2), suggestions=[advice("rival", "friend", "key")])
    assert scores(game) == {"rival": 1, "key": 1}


def test_an_entry_that_a_later_step_unlocks_keeps_its_turn():
    knacks = catalogue("Knacks", "Plain", {"name": "Bolt master", "requires": "bolt"}, budget=1)
    spells = catalogue("Spells", "Bolt", budget=1)
    game = whole_game(knacks, spells, suggestions=[advice("bolt_master", "plain", "bolt")])
    assert scores(game) == {"bolt_master": 1, "bolt": 1}


def test_an_array_goes_to_the_stats_in_order_around_what_is_placed():
    stats = point_buy("Stats", ["Might", "Grace", "Wits", "Luck"], min=-1, start=0, arrays=[[2, 1, -1]])
    game = whole_game(stats, suggestions=[advice("wits", "luck", "grace", "might")])
    assert scores(game) == {"wits": 2, "luck": 1, "might": -1}
    assert scores(game, Build(scores={"might": 2})) == {"might": 2, "wits": 1, "grace": -1}


def test_rolled_numbers_are_placed_in_the_suggested_order():
    stats = point_buy("Stats", ["Might", "Grace", "Wits"], max=100, roll="1d100", in_order=False)
    placed = scores(whole_game(stats, suggestions=[advice("wits", "might")]))
    assert placed["wits"] > placed["might"] > placed["grace"]


def test_an_optional_step_is_begun_only_if_something_is_suggested_for_it():
    extras = [catalogue(name, f"{name} one", budget=1, optional=True) for name in ("Pets", "Boats")]
    assert scores(whole_game(*extras, suggestions=[advice("boats_one")])) == {"boats_one": 1}


def test_points_that_only_the_shop_can_put_into_a_stat_are_left_for_it():
    game = whole_game(
        point_buy(budget=0),
        catalogue("Feats", "Tough", pool="picks"),
        pools=[{"name": "Picks", "size": 1, "lasting": True}],
        upgrades=[{"name": "Pick", "stats": ["stats", "feats"], "pool": "picks", "price": 1}],
    )
    assert scores(game) == {}


@pytest.mark.parametrize("suggestions", [[], [advice("might 2")]])
def test_one_page_leaves_a_later_step_its_share_of_a_pool(suggestions):
    steps = [point_buy(pool="points"), point_buy("Arts", ["Fire", "Frost"], pool="points")]
    game = whole_game(*steps, pools=[{"name": "Points", "size": 8}], suggestions=suggestions)
    build = suggested(game, Build(), game.steps[:1], Roller(game, Random(1), {})).build
    assert sum(build.scores.values()) == (2 if suggestions else 4)
    assert not judge(game, answered(game, build).build).findings


def test_a_fault_of_the_players_own_changes_nothing_that_is_suggested():
    build = answered(RAINWALL, Build({"archetype": "merc"}, dict.fromkeys(TRAITS, 10))).build
    assert build.scores == answered(RAINWALL, Build({"archetype": "merc"})).build.scores | dict.fromkeys(
        TRAITS, 10
    )


def test_an_npc_gets_no_more_than_a_players_character():
    build = answered(RAINWALL, Build({"archetype": "merc"}, npc=True)).build
    assert build.npc and build.scores == answered(RAINWALL, Build({"archetype": "merc"})).build.scores


def test_rank_3_gets_the_games_own_swordsman():
    assert answered(SCALED, Build({"priority": "3"})).build == SWORDSMAN


def test_a_pyramid_is_built_around_the_best_skill_with_a_stunt_for_each_of_the_top_three():
    build = answered(bundled_games()["fate"], Build(scores={"lore": 4})).build
    assert {key for key, score in build.scores.items() if score >= 3} == {"lore", "investigate", "academics"}
    notes = " ".join(stunt.note for stunt in build.own["stunts"])
    assert len(build.own["stunts"]) == 3 and not build.texts
    assert all(f"with {skill}" in notes for skill in ("Lore", "Investigate", "Academics"))


@pytest.mark.parametrize("path", RECIPES, ids=lambda path: path.stem)
def test_a_game_that_suggests_nothing_gets_the_same_legal_build_each_time(path):
    game = read_game(path.read_bytes())
    result = answered(game)
    assert all(problem.endswith("not written yet.") for problem in judge(game, result.build).problems)
    assert result.build.scores and result == answered(game)
    assert {reason.why for reason in result.reasons} <= {NO_ADVICE, "The dice decide this."}
    assert [each.step for each in result.reasons] == [s for s in game.steps if s.is_touched(result.build)]


@pytest.mark.parametrize("place", sample(range(3, 28), 5))
def test_generated_games_get_legal_builds_but_for_their_texts(place):
    game = varied_games()[place]
    faults = judge(game, answered(game).build).blocking
    assert {game.steps_by_id[each.step_id].kind for each in faults} <= {"text"}


def with_add_on(body):
    add_on = read_game_or_add_on(f'extends = "rainwall"\nname = "Ours"\n{body}'.encode())
    return extended(RAINWALL, check_add_on(RAINWALL, [], add_on).add_ons).game


def test_an_add_ons_suggestion_goes_before_the_games_general_ones():
    game = with_add_on("""
        steps = [{ name = "Archetype", options = ["Sailor"] }]
        suggestions = [{ name = "At sea", when = "sailor", why = "Salt.", take = "weather 8" }]
    """)
    build = answered(game, Build({"archetype": "sailor"})).build
    assert build.scores["weather"] == 8 and judge(game, build).legal


def test_an_add_on_can_remove_what_is_suggested():
    game = with_add_on('steps = [{ name = "Archetype", options = [{ name = "Medic", remove = true }] }]')
    build = answered(game).build
    assert build.choices == {"archetype": "hunter"} and not judge(game, build).findings


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (advice("migth 4"), "take: “migth 4” is not known here. Did you mean might?"),
        (advice("might", when="scuot"), "when: “scuot” is not known here. Did you mean scout?"),
        (advice("might 4/3"), "take: “might 4/3” has a number too many"),
        (advice(write_in="stats"), "write_in: Stats takes no own entries"),
    ],
)
def test_a_suggestion_that_cannot_be_followed_is_a_caution(keys, said):
    game = whole_game(CALLING, STATS, suggestions=[keys])
    (caution,) = cautions(game)
    assert f"suggestions.ours.{said}" in str(caution)
    assert judge(game, answered(game).build).legal


@pytest.mark.parametrize(
    ("suggestions", "said"),
    [
        ([advice("might", when="1 +")], "suggestions.ours.when"),
        ([advice()], "needs either take or write_in"),
        ([advice("might"), advice("grace")], "more than once"),
    ],
)
def test_a_malformed_suggestion_is_refused(suggestions, said):
    with pytest.raises(Unreadable, match=said):
        whole_game(STATS, suggestions=suggestions)


@pytest.mark.parametrize("game_id", ["rainwall", "aptitude-scale", "fate"])
def test_every_choice_says_what_it_means_in_a_line_that_a_menu_shows_whole(game_id):
    game = bundled_games()[game_id]
    for step in game.steps:
        asked = [field for field in getattr(step, "fields", ()) if field.at_creation]
        for each in (*getattr(step, "options", ()), *step.all_stats, *asked):
            assert 20 <= len(each.description) <= 100, each.name


@pytest.mark.parametrize("game", bundled_games().values(), ids=bundled_games())
def test_the_bundled_suggestions_name_only_what_their_game_has(game):
    assert [each for each in cautions(game) if each.place.startswith("suggestions")] == []
