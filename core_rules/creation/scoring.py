"""Setting one step's scores: what a stat can be set to, and which ready-made scores can be started from."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from core_rules.character.build import Build, Scores
from core_rules.character.ledger import Progress
from core_rules.creation.judging import Assessment, assess
from core_rules.creation.offers import Offers, offers_among
from core_rules.creation.random_builds import random_build
from core_rules.creation.rolling import Roller
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.premade import too_many_numbers
from core_rules.engine.problems import Code, Problem
from core_rules.engine.requirements import unmet_by
from core_rules.engine.sharing import Balance, has_no_payer, shortfall
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Nudge
from core_rules.schema.arrays import Array
from core_rules.schema.fields import Stat
from core_rules.schema.stats import OwnTerms
from core_rules.text.cleaning import fold
from core_rules.wording.numbers import points_of
from core_rules.wording.origins import additions_in_words
from core_rules.wording.problems import Verdict, lock_reason, refusal_of, worded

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
    progress: Progress = field(default_factory=Progress)
    settled: frozenset[str] = frozenset()
    """The entries that can be neither dropped nor raised, as those of earlier levels. None is on offer."""
    closed_pools: frozenset[str] = frozenset()
    """The pools that earlier levels used up. What only they can pay for is not on offer."""

    @cached_property
    def assessment(self) -> Assessment:
        return assess(self.game, self.build, self.progress, self.step)

    @property
    def evaluation(self) -> Evaluation:
        return self.assessment.evaluation

    @cached_property
    def balances(self) -> list[Balance]:
        """Every pool that the step draws on, its own first."""
        return self.assessment.balances_of(self.step)

    @property
    def left(self) -> int | None:
        """The points left in the step's first pool: negative when over budget, and None without a pool."""
        return self.balances[0].left if self.balances else None

    def balances_after(self, changes: Scores) -> list[Balance]:
        """How the step's pools would stand with some of its scores changed."""
        after = self.assessment.spending.balances_after(self.step.bill_change(self.evaluation, changes))
        return [after[balance.pool.id] for balance in self.balances]

    def points(self, number: int) -> str:
        """A number of the step's points in words."""
        return points_of(self.balances[0].pool if self.balances else self.step.budget_pools[0], number)

    @property
    def free_scale_ups_left(self) -> int:
        if not isinstance(self.step, ScaledStep):
            return 0
        return self.step.free_scale_ups_left(self.evaluation, self.evaluation.chosen)

    @cached_property
    def verdict(self) -> Verdict:
        return self.assessment.verdict_of(self.step)

    @cached_property
    def score_findings(self) -> list[Problem]:
        """What would remain wrong whatever the budget was."""
        pool_ids = [balance.pool.id for balance in self.balances]
        return [each for each in self.verdict.findings if each.key not in pool_ids]

    @cached_property
    def score_problems(self) -> tuple[str, ...]:
        return Verdict(self.score_findings).problems

    @cached_property
    def stats(self) -> Sequence[Stat]:
        """The game's stats for the step, then own entries. A banned entry is here only while it is held."""
        step, chosen = self.step, self.evaluation.chosen
        stats = step.stats_of(self.evaluation)
        return [stat for stat in stats if step.is_allowed(stat.id) or chosen[stat.id] or self.build.npc]

    @cached_property
    def offers(self) -> Offers:
        """The stats to list. Of a list, that is what the character has and what it could take."""
        if self.step.kind == "list" and isinstance(self.step, StatStep):
            stats = [stat for stat in self.stats if stat.id not in self.settled]
            return offers_among(stats, self.step, self.assessment, self.closed_pools)
        return Offers(self.stats, {})

    @property
    def offered(self) -> Sequence[Stat]:
        return self.offers.stats

    def can_raise(self, stat: Stat) -> bool:
        """Whether one more level would be in range, allowed and affordable."""
        higher = {stat.id: self.evaluation.chosen[stat.id] + 1}
        if self.out_of_reach(stat, higher) or self.lock_reason(stat, higher[stat.id]):
            return False
        return not shortfall(self.balances_after(higher))

    @property
    def own_terms(self) -> OwnTerms | None:
        """What the step says about own entries, if it takes any."""
        return self.step.own if isinstance(self.step, StatStep) else None

    def stat(self, stat_id: str | None) -> Stat | None:
        """The step's stat with this id."""
        return next((stat for stat in self.stats if stat.id == stat_id), None)

    def text_of(self, stat: Stat) -> str:
        """The stat's score as it is written."""
        return self.step.shown(stat.id, self.evaluation, self.evaluation.chosen)

    def start_text(self, stat: Stat) -> str:
        """The stat's score as it is written before the player sets it."""
        starts = {}
        for key in self.step.keys_of(stat.id):
            start, base = self.evaluation.number(key).start, self.evaluation.bases.get(key, 0)
            starts[key] = 0 if start is None else self.evaluation.amount(start, key) - base
        return self.step.shown(stat.id, self.evaluation, starts)

    def moves(self, stat: Stat) -> list[Nudge]:
        """The stat's plus and minus moves, allowed or not."""
        if stat.id not in self._moves:
            self._moves[stat.id] = self.step.moves(stat, self.assessment.spending)
        return self._moves[stat.id]

    @cached_property
    def _moves(self) -> dict[str, list[Nudge]]:
        return {}

    def targets(self, stat: Stat) -> Sequence[Target]:
        """The scores that a stat can be set to, whatever they cost. None are listed if there are too many."""
        settable = list(islice(self.step.settable(stat, self.evaluation), MOST_TARGETS + 1))
        if len(settable) > MOST_TARGETS:
            return ()
        return [Target(self.step.shown(stat.id, self.evaluation, scores), scores) for scores in settable]

    def range_text(self, stat: Stat) -> str:
        """The lowest and highest that a stat can be set to, such as "25 to 90"."""
        settable = list(self.step.settable(stat, self.evaluation))
        ends = [self.step.shown(stat.id, self.evaluation, scores) for scores in settable[:1] + settable[-1:]]
        return " to ".join(dict.fromkeys(ends))

    def first_level(self, stat: Stat) -> int:
        """What is set when an entry is taken."""
        for scores in self.step.settable(stat, self.evaluation):
            if scores[stat.id] > 0:
                return scores[stat.id]
        return 1

    def lock_reason(self, stat: Stat, chosen: int) -> str | None:
        """Which requirements the stat would not meet if it were set so, or that no pool would pay for it."""
        score = self.evaluation.given(stat.id) + chosen
        if reason := lock_reason(unmet_by(self.evaluation, stat.id, in_play=False, score=score)):
            return reason
        change = self.step.bill_change(self.evaluation, {stat.id: chosen})
        if has_no_payer(change):
            return worded(Problem.of(Code.NO_POINTS_PAY))
        return None

    def additions(self, stat: Stat) -> list[str]:
        """What the stat adds to other numbers."""
        return additions_in_words(self.evaluation, self.evaluation.number(stat.id))

    def marks(self, stat: Stat) -> list[str]:
        """The tags that chosen options give the stat, in words, such as "class skill"."""
        given = [tag for tag in self.game.plan.marks if tag not in self.evaluation.number(stat.id).tags]
        tags = [tag for tag in given if self.evaluation.has_tag(stat.id, tag)]
        return [tag.replace("_", " ") for tag in tags]

    def from_shown(self, stat: Stat, numbers: Sequence[int]) -> dict[str, int]:
        """What to set so that the wizard shows these numbers for a stat."""
        if problems := too_many_numbers(self.step, stat, numbers):
            raise refusal_of(problems)
        shown = zip(self.step.keys_of(stat.id), numbers, strict=False)
        return {key: number - self.evaluation.given(key) for key, number in shown}

    def read(self, written: Mapping[str, str]) -> dict[str, int]:
        """The scores meant by a text for each of some stats. They must be in range, at any cost."""
        scores: dict[str, int] = {}
        problems = []
        for stat in self.stats:
            if stat.id not in written:
                continue
            numbers = self._numbers_in(written[stat.id])
            if numbers is None:
                problems.append(
                    Problem.of(Code.NOT_A_NUMBER, stat.id, name=stat.name, typed=written[stat.id])
                )
                continue
            scores |= self.from_shown(stat, numbers)
            problems += self.out_of_reach(stat, scores)
        if problems:
            raise refusal_of(problems)
        return scores

    def _numbers_in(self, written: str) -> list[int] | None:
        for score, label in self.step.labels.items():
            if fold(label) == fold(written):
                return [score]
        text = "".join(unicodedata.normalize("NFKC", written).replace("−", "-").split())
        found = _WRITTEN_SCORE.fullmatch(text)
        return [int(number) for number in found.groups() if number] if found else None

    def out_of_reach(self, stat: Stat, changes: Scores) -> list[Problem]:
        """Why a stat could not have the scores that some changes give it."""
        scores = {key: changes.get(key, self.evaluation.chosen[key]) for key in self.step.keys_of(stat.id)}
        return list(self.step.out_of_reach(stat, self.evaluation, scores))

    def at_random(self, rng: Random, roller: Roller | None = None) -> Build:
        """The build with the step set at random. Refuses if no legal way is found."""
        return random_build(self.game, rng, self.build, [self.step], self.progress, roller=roller)

    def can_start_from(self, scores: Scores) -> bool:
        """Whether scores for the step are in range and affordable. They may leave points over."""
        if shortfall(self.balances_after(scores)):
            return False
        return not any(self.out_of_reach(stat, scores) for stat in self.step.all_stats)

    def quick_sets(self) -> Mapping[int, Array]:
        """The suggested arrays that can be started from, by their place in the game's list."""
        found = {}
        for place, array in enumerate(self.step.suggested_arrays if isinstance(self.step, StatStep) else ()):
            is_whole = len(array.scores) == len(self.step.all_stats)
            if (
                is_whole
                and self.evaluation.holds(array.when)
                and self.can_start_from(self.in_order(array.scores))
            ):
                found[place] = array
        return found

    def in_order(self, numbers: Sequence[int]) -> dict[str, int]:
        """Scores that give the numbers to the stats in the game's order."""
        return dict(zip(self.step.names, numbers, strict=True))
