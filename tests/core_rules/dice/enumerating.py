"""Odds found with no cleverness: by making every roll that can be made."""

from collections import Counter
from fractions import Fraction
from math import prod
from random import Random


class Odometer(Random):
    """Gives every sequence of faces once, over successive rolls."""

    def __init__(self):
        super().__init__(0)
        self.wheels, self.position, self.done = [], 0, False

    def randint(self, low, high):
        if self.position == len(self.wheels):
            self.wheels.append((high - low + 1, list(range(low, high + 1))))
        self.position += 1
        return self.wheels[self.position - 1][1][-1]

    def turn(self):
        while self.wheels and len(self.wheels[-1][1]) == 1:
            self.wheels.pop()
        self.position, self.done = 0, not self.wheels
        if self.wheels:
            self.wheels[-1][1].pop()


def every_roll(make):
    """The chance of each thing that `make(rng)` can give."""
    dice, seen = Odometer(), Counter()
    while not dice.done:
        made = make(dice)
        seen[made] += Fraction(1, prod(sides for sides, _ in dice.wheels))
        dice.turn()
    return dict(seen)


def chances(ways):
    return {result: Fraction(count, sum(ways.values())) for result, count in ways.items()}
