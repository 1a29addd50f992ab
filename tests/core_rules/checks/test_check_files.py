"""Reading, auditing and explaining `[[checks]]`."""

import json

import pytest

from core_rules import read_game
from core_rules.files.game_file import read_stored_game
from core_rules.rulebook.audit import audit
from core_rules.rulebook.differences import differences, rule_changes
from core_rules.wording.topics.checks import check_lines
from tests.core_rules.checks.rolling import ready, rolled, with_scores
from tests.core_rules.recipes.cookbook import FOLDER, recipe
from tests.core_rules.samples import refusal, small_game

SUM = {"name": "Roll", "kind": "sum", "stats": "stats", "sides": 6}
POOL = SUM | {"kind": "pool", "at_or_over": 5}
DICE = {"name": "Roll", "kind": "sum", "stats": "stats"}
LAST = {"name": "Miss"}


def game_file(*checks, step=None, **keys):
    return small_game(step, format=2, checks=list(checks), **keys)


def without(table, key):
    return {name: value for name, value in table.items() if name != key}


def when(formula):
    return SUM | {"outcomes": [{"name": "Hit", "when": formula}, LAST]}


@pytest.mark.parametrize(
    ("check", "mistake"),
    [
        (SUM | {"stats": "mihgt"}, "stats: “mihgt” is not known here. Did you mean might?"),
        (SUM | {"kind": "higest"}, "kind: “higest” is not known. Did you mean highest?"),
        (SUM | {"sides": "fat"}, "sides: “fat” is not known. Did you mean fate?"),
        (SUM | {"sides": 101}, "sides: "),
        (SUM | {"sides": "label"}, "dice: “score” has no dice in it"),
        (SUM | {"sides": "label", "explodes": True}, "dice: “score” has no label that is a die"),
        (SUM | {"dice": "2d6"}, "dice: “2d6” is dice, and a formula gives a whole number"),
        (SUM | {"when_empty": "d6"}, "when_empty: only a pool or highest has this key"),
        (DICE | {"dice": "2d6 + mihgt"}, "dice: “mihgt” is not known here. Did you mean might?"),
        (DICE | {"dice": "2d6 +"}, "dice: this stops short"),
        (DICE | {"dice": "2d6 ; 3"}, "dice: “; 3” is not understood"),
        (DICE | {"dice": "(score d6"}, "dice: a bracket is not closed"),
        (DICE | {"dice": "d6 if might"}, "dice: every if needs an else"),
        (DICE | {"dice": "score"}, "dice: “score” has no dice in it"),
        (DICE | {"dice": "d0"}, "dice: “1d0” cannot be rolled"),
        (DICE | {"dice": "+".join(["d6"] * 30)}, "dice: dice can have at most 40 parts"),
        (DICE | {"kind": "pool", "dice": "score d6>=5 + 2"}, "dice: “2” is not dice of one kind"),
        (SUM | {"modifier": "scor + 1"}, "modifier: “scor” is not known here. Did you mean score?"),
        (SUM | {"at_or_over": 7}, "at_or_over: only a pool has this key. The total that a sum must reach"),
        (SUM | {"at_or_under": "score", "difficulty": 3}, "difficulty: this check has no Difficulty"),
        (SUM | {"at_or_under": "typed difficulty"}, 'at_or_under: takes "typed skill"'),
        (
            SUM | {"at_or_under": "typed skil"},
            "at_or_under: “typed skil” is not known. Did you mean typed skill",
        ),
        (SUM | {"derived": "might"}, "derived: “might” is not the id of a derived stat with each"),
        (without(POOL, "at_or_over"), "dice: a pool needs either"),
        (POOL | {"at_or_under": 2}, "at_or_over: a pool needs either"),
        (POOL | {"at_or_over": 7}, "at_or_over: a d6 has no face 7"),
        (POOL | {"modifier": 0}, "modifier: only a sum has this key"),
        (POOL | {"sides": "fate"}, "dice: only a sum can use"),
        (POOL | {"max_difficulty": 3, "difficulty": 4}, "difficulty: a Difficulty is 1 to 3"),
        (SUM | {"outcomes": [LAST, LAST]}, "outcomes.#1.when: is missing"),
        (SUM | {"outcomes": [LAST | {"when": "total < 3"}]}, "outcomes.#1.when: the last outcome"),
        (when("margn > 0"), "outcomes.#1.when: “margn” is not known here. Did you mean margin?"),
        (when("total >"), "outcomes.#1.when: this is not a whole formula"),
        (when("sum(stats)"), "outcomes.#1.when: it can read only total"),
        (when("top_faces"), "outcomes.#1.when: a sum has no top_faces"),
        (SUM | {"degree": {"name": "Shifts", "formula": "might"}}, "degree.formula: “might” is not known"),
    ],
)
def test_a_mistake_is_named_with_its_place(check, mistake):
    assert f"checks.roll.{mistake}" in refusal(read_game, game_file(check)).replace(
        "checks.Roll", "checks.roll"
    )


def test_a_stat_has_one_check():
    assert "“might” is there more than once" in refusal(read_game, game_file(SUM, POOL | {"name": "Other"}))


@pytest.mark.parametrize(
    ("keys", "summary"),
    [
        ({"dice": "2d6"}, "2d6 + 3"),
        ({"dice": " 2 D6"}, "2d6 + 3"),
        ({"dice": "d20", "modifier": "grace - score"}, "1d20 − 2"),
        ({"dice": "4dF"}, "4dF + 3"),
        ({"dice": "4", "sides": "Fate"}, "4dF + 3"),
        ({"dice": "score * 100", "sides": "6", "modifier": 0}, "10d6"),
        ({"sides": "label"}, "1d12 + 1"),
        ({"sides": "label", "dice": 2}, "2d12 + 1"),
        ({"dice": "2 if might >= d12_1 else 1", "sides": 6}, "2d6 + 3"),
        ({"dice": "count(stats, score >= d12_1)", "sides": 6, "modifier": 0}, "1d6"),
        ({"dice": "4d6kh3"}, "4d6kh3 + 3"),
        ({"dice": "d20 + Score"}, "1d20 + 1d12 + 1"),
        ({"dice": "Score D4 + 2"}, "3d4 + 2"),
        ({"dice": "d(might * 2) - (2 if might > 2 else 0)"}, "1d6 − 2"),
        ({"dice": "d4 if might < 2 else d6 if (grace if might else 0) > 5 else d8"}, "1d8"),
        ({"kind": "pool", "dice": "might d10>=8!"}, "3d10, exploding, dice at or over 8"),
        ({"kind": "pool", "dice": "might d6 + grace d8", "at_or_over": 5}, "3d6>=5 + 1d8>=5"),
        ({"kind": "highest", "dice": "might d6 + 2d8"}, "max(3d6kh1, 2d8kh1)"),
        ({"kind": "highest", "dice": "(might - 5)d6", "when_empty": "d4"}, "the highest of 1d4"),
        ({"kind": "pool", "sides": 6, "at_or_under": "grace + 1"}, "3d6, dice at or under 2"),
        (
            {"kind": "pool", "sides": 6, "at_or_over": "Typed_Difficulty", "difficulty": 4},
            "3d6, dice at or over 4",
        ),
    ],
)
def test_dice_as_a_gm_would_write_them_survive_being_stored(keys, summary):
    game = read_game(game_file(without(SUM, "sides") | keys, step={"labels": {"3": "d12+1"}}))
    stored = read_stored_game(game.as_json)
    assert stored.digest == game.digest
    assert ready(with_scores(stored, might=3), "might").summary == summary


@pytest.mark.parametrize(
    ("keys", "mistake"),
    [
        ({"checks": [DICE]}, "checks.roll: needs dice with their sides"),
        ({"checks": [DICE | {"dice": "d6 + d8", "explodes": True}]}, "write ! after the dice"),
        ({"checks": [DICE | {"dice": "d(score)"}]}, "“score” is a die already"),
        ({"checks": [DICE | {"dice": "score"}]}, "steps.stats.labels: “2d6 fire” cannot be rolled"),
        ({"derived": [{"name": "Hit"}]}, "derived.hit: needs either a formula or dice"),
        ({"derived": [{"name": "Hit", "dice": "d6", "each": "stats"}]}, "dice take no each"),
        ({"derived": [{"name": "Hit", "dice": "hit + d6"}]}, "“hit” is derived dice too"),
        ({"derived": [{"name": "Hit", "id": "might", "dice": "d6"}]}, "“might” is there more than once"),
    ],
)
def test_dice_that_would_not_roll_as_they_say_are_refused(keys, mistake):
    step = {"labels": {"1": "d4", "2": "2d6 fire"}}
    assert mistake in refusal(read_game, small_game(step, format=2, **keys))


def test_a_label_names_a_score_where_it_is_compared_or_is_the_score():
    step = {"labels": {"1": "d4", "2": "d6", "5": "d12"}, "max": "max(d12, d6)"}
    derived = [{"name": "Big", "formula": "3 if might >= d6 else 0"}]
    assert with_scores(read_game(small_game(step, format=2, derived=derived)), might=2).values["big"] == 3


def test_a_stored_version_keeps_a_label_that_it_added_as_a_number():
    stored = json.loads(read_game(game_file(SUM, step={"labels": {"2": "d6"}})).as_json)
    stored["checks"] = [SUM | {"modifier": "score + d6"}]
    game = read_stored_game(json.dumps(stored))
    assert audit(game) == []
    assert ready(with_scores(game, might=3), "might").summary == "1d6 + 5"


def test_an_outcome_that_needs_no_difficulty_is_told_without_one():
    outcomes = [{"name": "Blunder", "when": "natural = 1"}, {"name": "Hit", "when": "margin >= 0"}, LAST]
    hero = with_scores(read_game(game_file(SUM | {"outcomes": outcomes})))
    assert [rolled(hero, "might", [face]).outcome for face in (1, 2)] == ["Blunder", ""]


def test_a_gm_is_told_what_a_new_version_changes_in_a_check():
    old, new = (read_game(game_file(POOL | {"at_or_over": target})) for target in (5, "typed difficulty"))
    assert differences(old, new) == ["Roll: at or over: 5 → typed difficulty"]


def test_advantage_is_news_to_a_gm_and_outdates_no_character():
    check = {"kind": "sum", "stats": ["stats"], "sides": 20}
    old, new = (read_game(game_file(check=check | {"advantage": on})) for on in (False, True))
    assert differences(old, new) == ["Stats: advantage and disadvantage: yes"]
    assert rule_changes(old, new) == []


def test_the_example_in_the_reference_rolls():
    page = (FOLDER.parent / "checks.md").read_text(encoding="utf-8")
    example = page.split("```toml")[1].split("```")[0]
    hero = with_scores(read_game(small_game({"name": "Skills"}, format=2) + example.encode()), might=2)
    throws = ([1, 3], [2, 3], [4, 4])
    assert [rolled(hero, "might", faces).outcome for faces in throws] == ["Miss", "Weak hit", "Strong hit"]


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("arrays-and-clans", "Roll as many d10 as the score. A die at or over 6 is a success."),
        ("priorities-and-freebies", "The Difficulty is 6 unless the GM sets another."),
        ("linked-skills", "An exploding die is rolled again on its top face, and every throw counts."),
        ("one-pool", "The score is the stat's Level."),
        ("percentile", "Roll 1d100. The target is the score."),
        ("playbooks", "Or else if the total is 4 or more: Success at a cost."),
        ("priority-table", "The check passes when the successes reach the Difficulty."),
    ],
)
def test_the_rules_topic_explains_each_check(name, sentence):
    assert sentence in check_lines(recipe(name))
