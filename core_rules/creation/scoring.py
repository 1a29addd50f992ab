"""Setting one step's scores: what a stat can be set to, and which ready-made scores can be started from."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product
from random import Random
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from core_rules.creation.builds import allowance, with_premade
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.build import Allowance, Build, Move, Scores, Verdict
from core_rules.model.fields import Stat
from core_rules.steps.choice import Option
from core_rules.steps.point_buy import PointBuyStep, QuickSet
from core_rules.steps.scaled import ScaledStep
from core_rules.steps.scored import ScoredStep
from core_rules.text.wording import quoted

MOST_TARGETS = 25
_WRITTEN_SCORE = re.compile(r"([+-]?\d{1,9})(?:/(\d{1,9}))?%?")


class Target(NamedTuple):
    """A score that a stat can be set to."""

    text: str
    scores: Scores


@dataclass(frozen=True)
class Scoring:
    """One step of one build. The wizard asks its questions about scores here."""

    game: Game
    step: ScoredStep
    build: Build

    @cached_property
    def _allowance(self) -> Allowance:
        return allowance(self.game, self.step, self.build)

    @cached_property
    def left(self) -> int | None:
        """The points left: negative when over budget, and None without a budget."""
        return self.step.left(self.build.scores, self._allowance)

    def left_after(self, changes: Scores) -> int | None:
        """The points that would be left with some scores changed."""
        return self.step.left({**self.build.scores, **changes}, self._allowance)

    @property
    def free_scale_ups_left(self) -> int:
        if isinstance(self.step, ScaledStep):
            return self.step.free_left(self.build.scores, self._allowance)
        return 0

    @cached_property
    def verdict(self) -> Verdict:
        return self.step.judge(self.build.scores, self._allowance)

    @cached_property
    def score_problems(self) -> tuple[str, ...]:
        """The problems that would remain whatever the budget was."""
        return self.step.judge(self.build.scores, replace(self._allowance, budget=None)).problems

    def stat(self, stat_id: str | None) -> Stat | None:
        """The step's stat with this id."""
        return next((stat for stat in self.step.all_stats if stat.id == stat_id), None)

    def text_of(self, stat: Stat) -> str:
        """The stat's score as it is written."""
        return self.step.show(stat.id, self.build.scores)

    def moves(self, stat: Stat) -> list[Move]:
        """The stat's plus and minus moves, allowed or not."""
        return self.step.moves(stat, self.build.scores, self._allowance)

    def targets(self, stat: Stat) -> Sequence[Target]:
        """The scores that a stat can be set to, whatever they cost. None are listed if there are too many."""
        return _targets(self, stat)

    def read(self, written: Mapping[str, str]) -> dict[str, int]:
        """The scores meant by a text for each of some stats. They must be in range, at any cost."""
        scores: dict[str, int] = {}
        problems = []
        for stat in self.step.all_stats:
            if stat.id not in written:
                continue
            text = "".join(unicodedata.normalize("NFKC", written[stat.id]).replace("−", "-").split())
            found = _WRITTEN_SCORE.fullmatch(text)
            if found is None:
                problems.append(f"{stat.name} takes a whole number, not {quoted(written[stat.id])}.")
                continue
            scores |= self.step.read(stat, [int(number) for number in found.groups() if number])
            problems += self._out_of_reach(stat, {**self.build.scores, **scores})
        if problems:
            raise Refusal(*problems)
        return scores

    def random_scores(self, rng: Random) -> dict[str, int]:
        return self.step.random_scores(self._allowance, rng)

    def can_start_from(self, scores: Scores) -> bool:
        """Whether scores for the whole step are in range and affordable. They may leave points over."""
        if (self.left_after(scores) or 0) < 0:
            return False
        return not any(self._out_of_reach(stat, scores) for stat in self.step.all_stats)

    def quick_sets(self) -> Mapping[int, QuickSet]:
        """The quick sets that can be started from, by their place in the game's list."""
        return _quick_sets(self)

    def in_order(self, numbers: Sequence[int], first: Sequence[str] = ()) -> dict[str, int]:
        """Scores that give the numbers to the stats named first, and then to the rest in the game's order."""
        order = dict.fromkeys([*first, *self.step.labels])
        return dict(zip(order, numbers, strict=True))

    def _out_of_reach(self, stat: Stat, scores: Scores) -> list[str]:
        return self.step.out_of_reach(stat, scores, self._allowance)


def premade_start(game: Game, option: Option, build: Build) -> Build | None:
    """The build with an option's pre-made scores, if it has any that can be started from."""
    if not option.scores:
        return None
    made, _ = with_premade(game, option, build)
    for step in steps_filled_by(game, option):
        if not Scoring(game, step, build).can_start_from(made.scores):
            return None
    return made


def steps_filled_by(game: Game, option: Option) -> list[ScoredStep]:
    """The steps that an option has pre-made scores for."""
    return [step for step in game.scored_steps if option.scores.keys() & step.labels.keys()]


# Every click asks for these two, and their answers do not depend on the scores.
@cached(
    LRUCache(256), key=lambda scoring, stat: (scoring.game.digest, stat.id, scoring.build.npc), lock=Lock()
)
def _targets(scoring: Scoring, stat: Stat) -> Sequence[Target]:
    targets = tuple(islice(_all_targets(scoring, stat), MOST_TARGETS + 1))
    if len(targets) > MOST_TARGETS:
        return ()
    return targets


@cached(
    LRUCache(256), key=lambda scoring: (scoring.game.digest, scoring.step.id, scoring._allowance), lock=Lock()
)
def _quick_sets(scoring: Scoring) -> Mapping[int, QuickSet]:
    step = scoring.step
    if not isinstance(step, PointBuyStep):
        return {}
    usable = {}
    for index, quick_set in enumerate(step.quick_sets):
        if scoring.can_start_from(scoring.in_order(quick_set.scores)):
            usable[index] = quick_set
    return usable


def _all_targets(scoring: Scoring, stat: Stat) -> Iterator[Target]:
    step = scoring.step
    # Last key first, so that pairs come Scale by Scale.
    keys = list(dict.fromkeys(move.key for move in reversed(scoring.moves(stat))))
    ranges = [range(low, high + 1) for low, high in map(step.play_span, keys)]
    for numbers in product(*ranges):
        scores = dict(zip(keys, numbers, strict=True))
        distance, _ = step.distance_from_range(stat.id, scores)
        if distance == 0 and not scoring._out_of_reach(stat, scores):
            yield Target(step.show(stat.id, scores), scores)
