"""What the pages say about one stat or entry, and about the step's problems."""

from bot.usecases.wizard.state import Wizard
from cogs.kit.text import Room, plain
from cogs.wizard.stat_lists import group_of
from core_rules.creation.scoring import Scoring
from core_rules.schema.fields import Stat
from core_rules.text.phrases import amount_of, listed


def hint(scoring: Scoring, stat: Stat, *first: str) -> str:
    """The line under a stat's name in a menu. It may be cut short, so what matters most comes first."""
    facts = [*first, *map(str.capitalize, scoring.marks(stat)), group_of(scoring, stat), stat.summary]
    return " · ".join(filter(None, facts))


def lock(scoring: Scoring, stat: Stat, chosen: int) -> str:
    """Why the stat could not legally be set so, or blank."""
    reason = scoring.lock_reason(stat, chosen)
    if reason is None:
        return ""
    return f"🔒 {reason}"


def link(scoring: Scoring, stat: Stat) -> str:
    """The name of the stat that this one is linked to, or blank."""
    linked = scoring.game.plan.numbers.get(scoring.evaluation.number(stat.id).linked or "")
    if linked is None:
        return ""
    return linked.name


def origin(scoring: Scoring, stat: Stat) -> str:
    """Which options or entries add to the stat, or blank."""
    if not scoring.evaluation.added(stat.id):
        return ""
    sources = [source.name for source, points in scoring.evaluation.additions[stat.id] if points]
    return f"From {listed(sources, most=2)}"


def problem_lines(wizard: Wizard, problems: tuple[str, ...], room: Room) -> str:
    """A refusal says what to do next and needs the space, and an optional step is fine while untouched."""
    if wizard.alerts or (wizard.step and wizard.step.is_skipped(wizard.build)):
        return ""
    return room.fit([f"⚠️ {plain(problem)}" for problem in problems], 200, where=" in the review")


def advice(scoring: Scoring) -> str:
    """What to do next, unless that is to go on spending, which the menu itself says."""
    verdict, left = scoring.verdict, [balance.left for balance in scoring.balances]
    if scoring.step.is_skipped(scoring.build):
        return ""
    if any(points < 0 for points in left):
        return (
            "Drop an entry, or press **Undo**."
            if scoring.step.kind == "list"
            else "Lower a score, or press **Undo**."
        )
    if not verdict.legal:
        return ""
    if not left:
        return "Press **Next** when you are done."
    if verdict.xp and scoring.balances[0].pool.spare_xp:
        return f"What is left becomes {amount_of(verdict.xp, plain(scoring.game.xp_name))}."
    if verdict.xp:
        return f"Nothing more can be bought, so the rest becomes {verdict.xp:,} XP. Press **Next**."
    if is_done(scoring) and any(left):
        return "Press **Next** when you are done. Later steps can use what is left."
    if is_done(scoring):
        return "All legal. Press **Next**."
    return ""


def is_done(scoring: Scoring) -> bool:
    """Whether the step is legal, with no points that the rules would rather see spent."""
    verdict = scoring.verdict
    return verdict.legal and not (verdict.warnings and any(balance.left for balance in scoring.balances))
