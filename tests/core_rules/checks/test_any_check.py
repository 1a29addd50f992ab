"""Keys in any combination: a file is refused, or its rolls agree with the odds that they state."""

from random import Random

import pytest

from core_rules import Refusal, read_game
from core_rules.dice.expression import Edge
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
        assert check.summary and check.roll(rng).odds
        odds = check.attempt.odds()
        if odds:
            assert odds.by_outcome == counted_odds(check.attempt)
            compared += 1
