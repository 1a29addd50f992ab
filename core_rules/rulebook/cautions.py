"""What a game file may say, but is unlikely to mean. A GM is told, and can install it all the same."""

from collections.abc import Iterator
from itertools import islice

from core_rules.game.definition import Game
from core_rules.model.numbers import Role
from core_rules.model.problems import Mistake
from core_rules.text.wording import quoted

_MOST = 20


def cautions(game: Game) -> list[Mistake]:
    """The first few cautions about a game that has no mistakes."""
    return list(islice(_cautions(game), _MOST))


def _cautions(game: Game) -> Iterator[Mistake]:
    yield from _steps_hidden_by_stats(game)
    for step in game.steps:
        yield from step.cautions(game.plan)
    yield from _budgets_that_copy_a_pool(game)


def _steps_hidden_by_stats(game: Game) -> Iterator[Mistake]:
    """Format 2 refuses a shared id. In format 1 it must go on meaning the stat."""
    users = {f"upgrades.{upgrade.id}.stats": upgrade.stats for upgrade in game.upgrades}
    if game.check:
        users["check.stats"] = game.check.stats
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
