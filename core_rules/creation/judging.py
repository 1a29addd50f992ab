"""Judging what was decided: its numbers, what it costs, and everything that is wrong with it."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from core_rules import limits
from core_rules.character.build import Build, any_own_key
from core_rules.character.ledger import Progress
from core_rules.character.state import CharacterState
from core_rules.engine import exhausted_pools
from core_rules.engine.evaluate import evaluate
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game
from core_rules.engine.problems import Code, Near, Problem
from core_rules.engine.requirements import unmet
from core_rules.engine.sharing import Balance, shortfall
from core_rules.engine.spending import Spending
from core_rules.engine.steps.step import Step
from core_rules.schema.scaled import Average
from core_rules.wording.problems import Verdict

_MOST_STRAYS = 100


def judge(game: Game, build: Build) -> Verdict:
    """Every problem and warning at once, and the XP that the character would start with."""
    return Assessment(game, build).verdict


@dataclass(frozen=True)
class Assessment:
    """A build at the level that its character has reached. Each part is worked out when asked for.

    Its level is the XP that it has earned, and what play has added to derived stats. Points added to a score
    can open a step, but change no budget, range or cost, unless it is an entry that a pool buys.
    """

    game: Game
    build: Build
    progress: Progress = field(default_factory=Progress)
    opening: str = ""
    """The id of an optional step to count as in use though it is untouched, as on its own page."""
    opened_early: tuple[str, ...] = ()
    """The ids of the steps that apply whatever their condition says."""

    @cached_property
    def evaluation(self) -> Evaluation:
        return self._evaluated(self._level)

    @cached_property
    def spending(self) -> Spending:
        # What a pool gains in play is spent at the shop's prices, where the shop takes that pool.
        in_the_shop = self.game.pools_in_the_shop
        if not in_the_shop or self._level == self._first_level:
            return Spending(self.evaluation, self.game.steps)
        at_first = self._evaluated(self._first_level, only=in_the_shop).held
        sizes = {key: at_first.get(key, 0) for key in in_the_shop}
        spending = Spending(self.evaluation, self.game.steps, sizes)
        if not shortfall(spending.balances.values()):
            return spending
        # A file may have in its scores what a later level paid for. That stands where the price is the same.
        at_this_level = Spending(self.evaluation, self.game.steps).balances
        for key in self.game.pools_at_one_price & at_this_level.keys():
            sizes[key] = max(sizes[key], min(at_this_level[key].spent, self.evaluation.held[key]))
        return Spending(self.evaluation, self.game.steps, sizes)

    @cached_property
    def steps_in_use(self) -> list[Step]:
        return [step for step in self.game.steps if self.evaluation.in_use(step.id)]

    def balances_of(self, step: Step) -> list[Balance]:
        """Every pool that a step draws on, its own first."""
        return self.spending.balances_of(step.pool_ids)

    def is_exhausted(self, balance: Balance) -> bool:
        """Whether a pool's last points have no listed entry left to pay for, and so are no warning."""
        return exhausted_pools.is_exhausted(balance, self.steps_in_use, self.spending)

    @cached_property
    def verdict(self) -> Verdict:
        findings: list[Problem] = []
        xp = self._starting_xp
        for step in self.game.steps:
            of_the_step = self.verdict_of(step)
            findings += of_the_step.findings
            xp += of_the_step.xp
        if xp > self._starting_xp and self._is_beyond_creation:  # a level's points never turn into XP
            xp = min(xp, self._at_creation.verdict.xp)
        return Verdict([*findings, *self._by_either_level(self._unplaced, None)], xp)

    def verdict_of(self, step: Step) -> Verdict:
        """What must be mended in one step. A shared pool is judged in the last step that draws on it."""
        if step.id not in self._verdicts:
            findings, xp = self._judge(step)
            self._verdicts[step.id] = Verdict(self._by_either_level(findings, step), xp)
        return self._verdicts[step.id]

    def is_incomplete(self, step: Step) -> bool:
        """Whether a step lacks an answer that it should have, leaving aside points."""
        findings = self.verdict_of(step).findings
        return any(each.is_open_decision and each.code is not Code.UNSPENT for each in findings)

    def unspent_for(self, step: Step) -> list[Balance]:
        """The step's pools whose last points would be wasted."""
        unspent = []
        for balance in self.balances_of(step):
            judged_in = self.game.steps_by_id.get(self._last_to_draw.get(balance.pool.id, ""))
            findings = self.verdict_of(judged_in).findings if judged_in and balance.left > 0 else ()
            if any((each.code, each.key) == (Code.UNSPENT, balance.pool.id) for each in findings):
                unspent.append(balance)
        return unspent

    def answer_problems(self, step: Step) -> tuple[str, ...]:
        """What is wrong with a step's own answers, leaving aside pools and requirements."""
        return Verdict(self._by_either_level(list(step.problems(self.evaluation)), step)).problems

    @cached_property
    def pruned(self) -> Build:
        """The build without its answers to steps that do not apply to it, and did not at creation."""
        build = self.build
        for step in self.game.steps:
            if self.evaluation.applies(step.id) or not step.is_touched(build):
                continue
            if not (self._is_beyond_creation and self._at_creation.evaluation.applies(step.id)):
                build = step.cleared(build)
        return build

    def is_unanswered(self, step: Step) -> bool:
        """Whether a step is out of use, or has only come to apply in play and is untouched."""
        if not self.evaluation.in_use(step.id):
            return True
        if step.is_touched(self.build) or not self._is_beyond_creation:
            return False
        # A list that the shop sells from is not handed over for nothing.
        keys = [any_own_key(step.id), *(stat.id for stat in step.all_stats)]
        is_sold = step.kind == "list" and any(self.game.upgrade_for(key) for key in keys)
        return not is_sold and not self._at_creation.evaluation.applies(step.id)

    # The level.

    @property
    def _starting_xp(self) -> int:
        return 0 if self.build.npc else self.game.starting_xp

    @property
    def _earned(self) -> int:
        if not self.game.reads_xp_earned:
            return self._starting_xp
        return max(self.progress.earned, self._starting_xp)

    @property
    def _first_level(self) -> Progress:
        return Progress(earned=self._starting_xp)

    @cached_property
    def _level(self) -> Progress:
        """The part of its progress that budgets, ranges and costs follow."""
        counted = {each.id for each in self.game.derived} | self.game.entries_that_bring_picks
        bought = {key: points for key, points in self.progress.bought.items() if key in counted}
        adjusted = {key: points for key, points in self.progress.adjusted.items() if key in counted}
        return Progress(earned=self._earned, bought=bought, adjusted=adjusted)

    @cached_property
    def _reached(self) -> Collection[str]:
        """The steps that apply to the character with its purchases and adjustments."""
        if not (self._has_points_from_play and any(step.definition.when for step in self.game.steps)):
            return ()
        return self._with_all_points(only=self.game.keys_of_steps).steps_that_apply

    @property
    def _has_points_from_play(self) -> bool:
        return bool(self.progress.bought or self.progress.adjusted)

    @cached_property
    def _played(self) -> Evaluation:
        return self._with_all_points()

    def _with_all_points(self, only: frozenset[str] | None = None) -> Evaluation:
        played = CharacterState(self.build, replace(self.progress, earned=self._earned))
        follow = self.game.definition.derived_follow_upgrades
        return evaluate(
            self.game,
            played,
            opening=[self.opening],
            derived_follow_upgrades=follow,
            as_issued=True,
            only=only,
        )

    def _as_played(self, step_id: str) -> Evaluation | None:
        """What was bought counts towards the requirements of a step that opened after creation."""
        return None if self._at_creation.evaluation.applies(step_id) else self._played

    @cached_property
    def _is_beyond_creation(self) -> bool:
        return self._level != self._first_level or bool(self._reached)

    @cached_property
    def _at_creation(self) -> "Assessment":
        return assess(self.game, self.build, Progress(), self.game.steps_by_id.get(self.opening))

    def _evaluated(self, level: Progress, only: frozenset[str] | None = None) -> Evaluation:
        return evaluate(
            self.game,
            CharacterState(self.build, level),
            opening=[self.opening],
            reached=self.opened_early or self._reached,
            derived_follow_upgrades=self.game.definition.derived_follow_upgrades,
            as_issued=True,
            as_played=self._as_played if self._has_points_from_play else None,
            only=only,
        )

    def _by_either_level(self, findings: list[Problem], step: Step | None) -> list[Problem]:
        """Gaining a level makes nobody illegal: what it alone opens or breaks is a warning."""
        if not self._is_beyond_creation or all(each.is_warning for each in findings):
            return findings
        at_first = self._at_creation.verdict_of(step).blocking if step else self._at_creation._unplaced
        judged = []
        for finding in findings:
            if finding.is_open_decision:
                stands = any((finding.code, finding.key) == (each.code, each.key) for each in at_first)
            else:
                stands = bool(at_first)
            if stands or finding.code is not Code.NOT_APPLICABLE:
                judged.append(finding if stands else replace(finding, is_warning=True))
        return judged

    # Judging.

    @cached_property
    def _verdicts(self) -> dict[str, Verdict]:
        return {}

    def _judge(self, step: Step) -> tuple[list[Problem], int]:
        evaluation = self.evaluation
        if not evaluation.applies(step.id) and step.is_touched(self.build):
            return [Problem(Code.NOT_APPLICABLE, step.id, {"step": step.name})], 0
        unmet_here = [problem for problem in self._unmet if problem.step_id == step.id]
        if not evaluation.applies(step.id) or (step.optional and not evaluation.in_use(step.id)):
            # The game as a whole may require something of a step that was skipped.
            return [problem for problem in unmet_here if problem.code is Code.REQUIREMENT], 0
        findings, xp = list(step.problems(evaluation)), 0
        for balance in self.balances_of(step):
            if self._last_to_draw[balance.pool.id] == step.id and not self.is_exhausted(balance):
                problems, spare_xp = step.judge_balance(balance, evaluation)
                findings += problems
                xp += spare_xp
        return findings + unmet_here, xp

    @cached_property
    def _last_to_draw(self) -> dict[str, str]:
        last: dict[str, str] = {}
        for step in self.steps_in_use:
            last |= dict.fromkeys(self.game.plan.with_overflow(step.pool_ids), step.id)
        return last

    @cached_property
    def _unmet(self) -> list[Problem]:
        return list(unmet(self.evaluation, in_play=False))

    @cached_property
    def _unplaced(self) -> list[Problem]:
        """The requirements and the answers that belong to no step."""
        game, build = self.game, self.build
        problems = [problem for problem in self._unmet if not problem.step_id]
        problems += self._unknown(Code.NO_SUCH_CHOICE, build.choices, [step.id for step in game.choice_steps])
        problems += self._unknown(Code.NO_SUCH_STAT, build.scores, game.step_of)
        problems += self._unknown(Code.NO_SUCH_ROLL, build.rolls, [s.id for s in game.steps if s.can_roll])
        problems += self._unknown(Code.NO_SUCH_TEXT, build.texts, game.text_names)
        problems += self._unknown(
            Code.NO_SUCH_OWN_STEP, build.own, [step.id for step in game.stat_steps if step.own]
        )
        if sum(map(len, build.own.values())) > limits.OWN_ENTRIES:
            problems.append(
                Problem(Code.TOO_MANY_OWN_ENTRIES, next(iter(build.own)), {"most": limits.OWN_ENTRIES})
            )
        return problems

    def _unknown(self, code: Code, given: Iterable[str], known: Collection[str]) -> Iterator[Problem]:
        for key in [key for key in given if key not in known][:_MOST_STRAYS]:
            groups = [group for group in self.game.averages if group.id == key]
            if groups:
                yield never_bought(groups[0])
            else:
                yield Problem(code, "", {"game": self.game.name, "near": Near(key, known)}, key)


def never_bought(group: Average, comes_to: str = "") -> Problem:
    """The problem with giving a Group a score."""
    values = {"name": group.name, "members": [member.name for member in group.stats], "here": comes_to}
    return Problem(Code.GROUP_IS_OTHERWISE if comes_to else Code.GROUP_IS_NOT_BOUGHT, "", values, group.id)


_recent: deque[Assessment] = deque(maxlen=12)


def assess(game: Game, build: Build, progress: Progress, opened: Step | None = None) -> Assessment:
    """An assessment, or the one that was just made of the same character. A request asks for many twice.

    The `opened` step counts as in use even if it is optional and untouched.

    This is the rules' only memory. It finds a character by equality, so none may be changed in place.
    """
    opening = opened.id if opened and opened.optional and opened.is_skipped(build) else ""
    # Nothing else of play bears on a build, so the assessment outlasts a wound or a spell.
    totals = Progress(
        earned=progress.earned, bought=progress.bought, adjusted=progress.adjusted, written=progress.written
    )
    wanted = Assessment(game, build, totals, opening)
    for earlier in tuple(_recent):
        if earlier == wanted:
            return earlier
    _recent.appendleft(wanted)
    return wanted
