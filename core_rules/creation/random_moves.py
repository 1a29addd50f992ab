"""The changes that Random makes to a build: answering a step afresh, and a try at mending one problem."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random

from core_rules import limits
from core_rules.character.build import Build, OwnEntry, Scores, any_own_key
from core_rules.creation.judging import Assessment
from core_rules.creation.random_scores import Dealer
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import ScoredStep
from core_rules.engine.numbers import Number, Role, step_key
from core_rules.engine.problems import Problem
from core_rules.engine.requirements import Unmet
from core_rules.engine.scope import Scope
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.engine.steps.text import TextStep
from core_rules.formulas.distance import distance

UNDECIDED = "To be decided"


def answered(step: Step, before: Assessment, least: Scores, rng: Random) -> Build:
    """The build with a try at answering a step or, with `least`, at topping it up from those scores."""
    evaluation, build = before.evaluation, before.build
    if isinstance(step, TextStep):
        texts = {field.id: field.example or UNDECIDED for field in step.asked(evaluation) if field.required}
        return replace(build, texts={**build.texts, **texts})
    if isinstance(step, ChoiceStep) and step.allowed_options:
        unlocked = [each for each in step.allowed_options if not step.unmet_by(each, evaluation)]
        ready_made = [each for each in unlocked if not each.written_in]
        return build.with_choice(step.id, rng.choice(ready_made or unlocked or step.allowed_options).id)
    if not isinstance(step, ScoredStep):
        return build
    dealer = Dealer(step, before.spending, least, rng)
    if isinstance(step, StatStep) and (arrays := step.open_arrays(evaluation)):
        dealer.place(rng.choice(arrays))
        return dealer.build
    # Each later step that draws on a pool is left a like share of it, unless it has had its turn.
    plan, kept_back = evaluation.plan, {}
    later = [each for each in before.game.steps[plan.step_places[step.id] + 1 :] if each.pool_ids]
    for balance in before.balances_of(step):
        sharing = [each for each in later if balance.pool.id in plan.with_overflow(each.pool_ids)]
        others = 0 if least else sum(not each.is_touched(build) for each in sharing)
        kept_back[balance.pool.id] = max(balance.left, 0) * others // (others + 1)
    dealer.deal(kept_back)
    return dealer.build


def size_of(problem: Problem, evaluation: Evaluation, changes: Scores) -> int:
    """How far a problem is from being mended, if these scores changed and no other number did."""
    unmet, left = problem.values.get("unmet"), problem.values.get("left")
    if not isinstance(unmet, Unmet):
        return abs(left) if isinstance(left, int) else 1
    evaluation, numbers = evaluation.as_issued, dict(evaluation.as_issued.held)
    for key, score in changes.items():
        numbers[key] = numbers.get(key, 0) + score - evaluation.chosen[key]
    if changes.get(unmet.owner) == 0:
        return 0
    subject = evaluation.number(unmet.owner).subject if unmet.owner else None
    formula = evaluation.plan.formula(unmet.requirement.formula)
    evaluation.work += formula.size + len(numbers) * len(formula.totals)
    return distance(formula.tree, Scope(evaluation, numbers, {}, subject, {}))


def suspect(problem: Problem, found: Assessment, rng: Random) -> Number | None:
    """A score, option or step that may be behind a problem, found by following what is read from what."""
    evaluation, plan = found.evaluation, found.game.plan
    keys = [problem.key] if problem.key in plan.numbers else [step_key(problem.step_id)]
    if isinstance(unmet := problem.values.get("unmet"), Unmet):
        owner = plan.numbers.get(unmet.owner)
        keys = plan.keys_read(unmet.requirement.formula, owner.subject if owner else None)
        if not owner or owner.role is not Role.STEP or rng.random() < 0.1:
            keys.append(unmet.owner or step_key(problem.step_id))
    elif problem.key in plan.pools:
        for step in found.game.scored_steps:
            if problem.key in plan.with_overflow(step.pool_ids):
                keys += _one_of([*step.names, any_own_key(step.id)], evaluation, rng) * 4
    while keys := _one_of(keys, evaluation, rng):
        number = plan.numbers.get(keys[0])
        keys = [key for key in plan.needs.get(keys[0], []) if not number or key != step_key(number.step_id)]
        if (
            number
            and number.role in (Role.SCORE, Role.OPTION, Role.STEP)
            and (not keys or rng.random() < 0.8)
        ):
            return number
    return None


def _one_of(keys: Sequence[str], evaluation: Evaluation, rng: Random) -> list[str]:
    """The few entries that are taken are as likely as the many that are not."""
    held = [key for key in keys if key in evaluation.held] if rng.random() < 0.5 else []
    evaluation.work += len(keys)
    return [rng.choice(held or keys)] if keys else []


def rescored(dealer: Dealer, key: str, problem: Problem, faulty: Collection[str], payer: ScoredStep) -> Build:
    """The build with one score changed for the sake of a problem, and some of `payer` to make up for that."""
    step, evaluation, rng = dealer.step, dealer.evaluation, dealer.rng
    stat = step.stat_of[key]
    now, ways = dealer.now(stat), dealer.some_ways(stat)
    holders: Mapping[int, str] = {}
    if isinstance(step, StatStep) and (step.arrays or step.roll_in(evaluation.build)):
        holders = {evaluation.chosen[each.id]: each.id for each in dealer.stats if each is not stat}
        ways = [{key: score} for score in holders if score != now[key]]
    if not ways:
        return dealer.build
    if rng.random() < 0.5:  # of ways that do equally well, the smallest change upsets least
        ways.sort(key=lambda way: abs(way[key] - now[key]))
    way = min(ways, key=lambda way: size_of(problem, evaluation, way))
    if size_of(problem, evaluation, way) > size_of(problem, evaluation, {}):
        return dealer.build
    dealer.set(stat, way)
    if holders:
        return dealer.build.with_scores({holders[way[key]]: now[key]})
    second = Dealer(payer, dealer.spending, dealer.least, rng)
    second.scores, second.bill = dealer.scores, dealer.bill
    if rng.random() < 0.9:
        second.make_up(faulty)
    return second.build


def with_stand_in(step: StatStep, evaluation: Evaluation, rng: Random) -> Build:
    """The build with one more own entry, which the player can reword."""
    build, count = evaluation.build, len(evaluation.build.own.get(step.id, ()))
    if step.own is None:
        return build
    name = (step.own.example or step.own.name)[: limits.NAME - 4]
    links = list(step.link_choices(evaluation))
    low, high = step.span(any_own_key(step.id), evaluation)
    score = rng.randint(max(low, 1), max(low, high, 1))
    entry = OwnEntry(f"{name} {count + 1}" if count else name, "", score, rng.choice(links or [None]))
    return build.with_own(step.id, entry)
