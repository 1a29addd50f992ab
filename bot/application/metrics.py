"""Counts of what the bot has done since it started."""

from bisect import bisect_left
from collections import Counter

BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 10.0)


class Metrics:
    def __init__(self) -> None:
        self.interactions: Counter[tuple[str, str]] = Counter()
        self.durations = [0] * (len(BUCKETS) + 1)
        self.seconds = 0.0
        self.deferrals = 0

    def observe(self, kind: str, outcome: str, seconds: float) -> None:
        self.interactions[kind, outcome] += 1
        self.durations[bisect_left(BUCKETS, seconds)] += 1
        self.seconds += seconds
