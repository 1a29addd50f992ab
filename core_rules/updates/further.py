"""What an update could add to a character, told without judging it."""

from itertools import takewhile

from core_rules.creation.judging import Assessment
from core_rules.model.problems import Code
from core_rules.play.sheet import Sheet
from core_rules.pools.pool import Balance
from core_rules.steps.step import Step


def declined_steps(sheet: Sheet) -> list[Step]:
    """The optional steps that came before any other, such as an archetype. The player turned those down."""
    return list(takewhile(lambda step: not sheet.evaluation.in_use(step.id), sheet.made_under.steps))


def further_steps(sheet: Sheet) -> list[Step]:
    """The other steps of the current version that apply to the character and that it has nothing of."""
    evaluation = sheet.by_current_rules
    declined = {step.id for step in declined_steps(sheet)}
    steps: list[Step] = []
    for step in sheet.current.steps:
        if step.has_questions(evaluation) and not evaluation.in_use(step.id) and step.id not in declined:
            steps.append(step)
    return steps


def is_behind(sheet: Sheet) -> bool:
    """Whether the game has changed in a way that needs an update. New prices and checks apply without one."""
    old, new = sheet.made_under, sheet.current
    if old.digest == new.digest:
        return False
    parts = ("steps", "pools", "tables", "derived", "trackers", "counters")
    return any(getattr(old, part) != getattr(new, part) for part in parts)


def unspent(creation: Assessment) -> list[Balance]:
    """The pools with points left that only an update can spend: they gave no XP, and buy nothing in play."""
    spent_in_play = {pool_id for upgrade in creation.game.upgrades for pool_id in upgrade.pool}
    found = []
    for pool_id, balance in creation.spending.balances.items():
        if balance.left <= 0 or pool_id in spent_in_play:
            continue
        if any(each.code is Code.UNSPENT and each.key == pool_id for each in creation.verdict.findings):
            found.append(balance)
    return found
