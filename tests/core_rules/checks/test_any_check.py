"""Keys in any combination: a file is refused, or its rolls agree with the odds that they state."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from core_rules import Refusal, read_game
from core_rules.checks.attempt import Edge
from core_rules.checks.dice import Exploding
from core_rules.wording.topics import topics
from tests.core_rules.checks.rolling import ready, with_scores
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


class Odometer(Random):
    """Gives every sequence of faces once, over successive rolls."""

    def __init__(self):
        super().__init__(0)
        self.wheels, self.position, self.done = [], 0, False

    def randint(self, low, high):
        if self.position == len(self.wheels):
            self.wheels.append(list(range(low, high + 1)))
        self.position += 1
        return self.wheels[self.position - 1][-1]

    def turn(self):
        while self.wheels and len(self.wheels[-1]) == 1:
            self.wheels.pop()
        self.position, self.done = 0, not self.wheels
        if self.wheels:
            self.wheels[-1].pop()


def counted_odds(attempt):
    dice, seen = Odometer(), Counter()
    while not dice.done:
        seen[attempt.roll(dice).outcome.name] += 1
        dice.turn()
    return {name: Fraction(count, seen.total()) for name, count in seen.items()}


def accepted_game(rng):
    while True:
        check = {"name": "Roll", "stats": "stats", "advantage": True}
        check["kind"] = rng.choice(["sum", "sum", "pool", "pool", "highest"])
        check["sides"] = rng.choice([1, 2, 3, 3, "fate", "label"])
        check |= {key: rng.choice(values) for key, values in KEYS.items() if rng.random() < 0.25}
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
        # An exploding die's throws differ in length, so they are not equally likely.
        if odds and not isinstance(check.attempt.dice, Exploding):
            assert odds.by_outcome == counted_odds(check.attempt)
            compared += 1
