"""What a game file may say, but is unlikely to mean. A GM is told, and can install it all the same."""

from collections.abc import Iterator
from itertools import islice

from core_rules.engine.game import Game
from core_rules.engine.numbers import Role
from core_rules.engine.plan import Plan
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.rulebook.budgets import unfit_shortcuts
from core_rules.rulebook.check_audit import unrollable_pools
from core_rules.rulebook.mistakes import Mistake
from core_rules.rulebook.suggestion_audit import suggestion_cautions
from core_rules.text.phrases import quoted

_MOST = 20


def cautions(game: Game) -> list[Mistake]:
    """The first few cautions about a game that has no mistakes."""
    return list(islice(_cautions(game), _MOST))


def _cautions(game: Game) -> Iterator[Mistake]:
    yield from _steps_hidden_by_stats(game)
    for step in game.steps:
        yield from _waiting_for_a_later_step(step, game.plan)
        if isinstance(step, StatStep):
            yield from _keys_without_effect(step, game.plan)
    yield from _budgets_that_copy_a_pool(game)
    yield from unrollable_pools(game)
    yield from unfit_shortcuts(game, in_plain_steps=False)
    yield from suggestion_cautions(game)


def _waiting_for_a_later_step(step: Step, plan: Plan) -> Iterator[Mistake]:
    last = plan.last_step_read(step.definition.when) if step.definition.when else ""
    if last and plan.step_places[last] > plan.step_places[step.id]:
        text = f"this depends on {plan.name_of(last)}, which comes later, so the wizard skips it."
        yield Mistake(f"{step.place}.when", f"{text} Move this step after it.")


def _keys_without_effect(step: StatStep, plan: Plan) -> Iterator[Mistake]:
    """Keys that have no effect, or another effect than they seem to."""
    has_budget = any(plan.can_have_pool(pool.id) for pool in step.budget_pools)
    if step.definition.overflow and not has_budget:
        yield Mistake(f"{step.place}.overflow", "the step has no budget to overflow. Add one, or use pool.")
    if step.definition.pool and not has_budget and not step.definition.must_spend_all:
        text = "this is about the step's own budget, and it has none. Put it on the pool."
        yield Mistake(f"{step.place}.must_spend_all", text)
    is_priced = any(terms.costs or terms.cost != 1 for terms in step.terms.values())
    if is_priced and not (has_budget or step.definition.pool or step.arrays or step.can_roll):
        text = "it has costs but no budget or pool, so a new character takes any of it for free."
        yield Mistake(step.place, f"{text} To sell it only in play, add budget = 0.")
    if step.arrays and any(terms.base for terms in step.terms.values()):
        text = "an array's numbers are added to the base. If they are meant as the scores, use min for base."
        yield Mistake(f"{step.place}.arrays", text)
    for key, terms in step.terms.items():
        if len(terms.costs) > 1 and max(terms.costs) > 1 and not step.has_levels(key):
            text = f"it has costs for several levels, but only one level. Add max = {max(terms.costs)}."
            yield Mistake(plan.numbers[key].place, text)
            return


def _steps_hidden_by_stats(game: Game) -> Iterator[Mistake]:
    """Only a game from before such ids were refused has one."""
    users = {f"upgrades.{upgrade.id}.stats": upgrade.stats for upgrade in game.upgrades}
    users |= {f"checks.{check.id}.stats": check.stats for check in game.checks}
    for place, ids in users.items():
        for each in ids:
            if each in game.names and len(game.plan.members.get(each, ())) > 1:
                text = f"{quoted(each)} is the id of a step and of a stat, and here it means only the stat."
                yield Mistake(place, f"{text} For the whole step, give the step another id.")


def _budgets_that_copy_a_pool(game: Game) -> Iterator[Mistake]:
    pool_ids = [pool.id for pool in game.pools]
    for number in game.plan.with_role(Role.POOL):
        if number.step_id and isinstance(number.base, str):
            formula = game.plan.formula(number.base)
            if formula.size == 1 and formula.names and formula.names[0] in pool_ids:
                text = "this is a separate budget of the same size as the pool."
                advice = f'To spend from the pool, write pool = "{formula.names[0]}".'
                yield Mistake(number.place, f"{text} {advice}")
