"""Keys in any combination: a file is refused, or its rolls agree with the odds that they state."""

from random import Random

import pytest

from core_rules import Refusal, read_game
from core_rules.dice.expression import Edge
from core_rules.dice.printing import notation
from core_rules.dice.reading import read_dice
from core_rules.files.game_file import read_stored_game
from core_rules.wording.topics import topics
from tests.core_rules.checks.rolling import ready, with_scores
from tests.core_rules.dice.enumerating import every_roll
from tests.core_rules.samples import small_game

STEP = {"stats": [{"name": "Might", "linked": "grace"}, "Grace"], "labels": {"1": "d2", "2": "d3-1"}}
OUTCOMES = [
    [{"name": "Twice", "when": "top_faces >= 2", "passes": True}, {"name": "Not"}],
    [{"name": "Low", "when": "natural <= 1"}, {"name": "Hit", "when": "margin > 0"}, {"name": "Miss"}],
    [{"name": "Even", "when": "total / target * target = total", "passes": True}, {"name": "Odd"}],
]
KEYS = {
    "dice": [0, 2, "linked", "score - 3"],
    "modifier": [-1, "score / linked", "might - grace"],
    "at_or_under": [2, "score", "score - 9", "typed skill"],
    "at_or_over": [2, "linked - 9", "score + 9", "typed difficulty"],
    "two_stats": [True],
    "explodes": [True],
    "difficulty": [-1, 2],
    "max_difficulty": [3],
    "outcomes": OUTCOMES,
    "degree": [{"name": "By", "formula": "margin / 2"}],
}


def counted_odds(attempt):
    return every_roll(lambda rng: attempt.roll(rng).outcome.name)


def accepted_game(rng):
    while True:
        check = {"name": "Roll", "stats": "stats", "advantage": True}
        check["kind"] = rng.choice(["sum", "sum", "pool", "pool", "highest"])
        check["sides"] = rng.choice([1, 2, 3, 3, "fate", "label"])
        check |= {key: rng.choice(values) for key, values in KEYS.items() if rng.random() < 0.25}
        if "explodes" in check and (check["kind"] != "sum" or "dice" in check):
            continue  # too many throws to make them all
        try:
            return read_game(small_game(STEP, format=2, checks=[check]))
        except Refusal:
            continue


@pytest.mark.parametrize("seed", range(4))
def test_the_stated_odds_are_those_of_every_throw(seed):
    rng, compared = Random(seed), 0
    while compared < 40:
        game = accepted_game(rng)
        assert all(topic.lines for topic in topics(game) if topic.name == "Checks")
        hero = with_scores(game, might=rng.randint(-1, 2), grace=rng.randint(0, 1))
        terms = {
            "skill": rng.choice([None, None, 0, 1]),
            "difficulty": rng.choice([None, 0, 1, 2]),
            "bonus": rng.choice([0, -1]),
            "edge": rng.choice([None, *Edge]),
        }
        try:
            check = ready(hero, rng.choice(["might", "might", "might + grace"]), **terms)
        except Refusal:
            continue
        assert check.summary and check.report(check.attempt.roll(rng)).odds
        odds = check.attempt.odds()
        if odds:
            assert odds.by_outcome == counted_odds(check.attempt)
            compared += 1


TERMS = [
    "d2",
    "2d2kh1",
    "score",
    "linked",
    "score!",
    "2 grace",
    "(might)d2",
    "d(might + 1)",
    "d2>=2",
    "hit",
    "1",
]
TERMS += [
    "(might > 1)",
    "count(stats)",
    "(0 - 2)d3",
    "(d2 if grace else 2)",
    "max(might, d2)",
    "d2ro1",
    "(",
    "d",
]


def test_any_dice_are_refused_or_are_shown_explained_and_rolled():
    rng, rolled = Random(1), 0
    for _ in range(500):
        text = rng.choice([" + ", " - ", " * ", " / ", " if might else "]).join(
            rng.sample(TERMS, rng.randint(1, 2))
        )
        kind = rng.choice([{"kind": "sum"}, {"kind": "highest"}, {"kind": "pool", "at_or_over": 2}])
        check = {"name": "Roll", "stats": "stats", "dice": "d2", "advantage": True, **kind}
        hit = {"name": "Hit", "dice": "d2 + 1"}
        rng.choice([check, check, hit])["dice"] = text
        try:
            game = read_game(small_game(STEP, format=2, checks=[check], derived=[hit]))
        except Refusal:
            continue
        dice = read_dice(text, formulas=True)
        assert read_dice(notation(dice), formulas=True) == dice, text
        assert read_stored_game(game.as_json) == game
        assert all(topic.lines for topic in topics(game) if topic.name in ("Checks", "Hit"))
        hero = with_scores(game, might=rng.randint(-1, 2), grace=rng.randint(0, 2))
        assert hero.sections[-1].rows[0].text
        try:
            made = ready(hero, rng.choice(["might", "hit"]), difficulty=2, edge=rng.choice([None, *Edge]))
        except Refusal:
            continue
        assert made.summary and made.report(made.attempt.roll(rng)).outcome
        if "!" not in text:
            assert made.attempt.odds().by_outcome == counted_odds(made.attempt), text
        rolled += 1
    assert rolled > 100
