"""What the pages say about one stat or entry, and about the step's problems."""

from bot.usecases.wizard.state import Wizard
from cogs.kit.text import Room, bold, fit, plain
from cogs.wizard.frame import small
from cogs.wizard.stat_lists import group_of, payers_of
from core_rules.creation.scoring import Scoring
from core_rules.engine.game import Game
from core_rules.engine.numbers import option_key
from core_rules.engine.steps.stats import StatStep
from core_rules.schema.fields import Stat
from core_rules.text.phrases import amount_of, first_sentence, listed


def hint(scoring: Scoring, stat: Stat, *first: str, with_group: bool = True) -> str:
    """The line under a stat's name in a menu. It may be cut short, so what matters most comes first."""
    linked, group = link(scoring, stat), group_of(scoring, stat)
    facts = [*first, payers_of(scoring, stat), *map(str.capitalize, scoring.marks(stat))]
    if linked and linked not in stat.name:
        facts.append(f"Uses {linked}")
    if with_group and not (linked and linked in group):
        facts.append(group)
    return " · ".join(filter(None, [*facts, first_sentence(stat.description)]))


def in_hand_line(scoring: Scoring, stat: Stat) -> str:
    """Names the stat that the controls under it set."""
    line = f"Setting {bold(stat.name)}, now {plain(scoring.text_of(stat))}"
    if isinstance(scoring.step, StatStep):
        in_all = scoring.step.written(scoring.evaluation.values[stat.id])
        if in_all != scoring.text_of(stat):
            line += f" ({plain(in_all)} with later steps)"
    if linked := link(scoring, stat):
        line += f" · uses {plain(linked)}"
    return line


def marked_lines(scoring: Scoring, room: Room) -> str:
    """Which of the step's stats each chosen option singles out, such as the abilities that a class needs.

    A phone has room for one tag of each option. The menu of stats has them all.
    """
    lines = []
    for choice in scoring.game.choice_steps:
        if (chosen := choice.chosen(scoring.build)) is None:
            continue
        for tag in chosen.marks:
            keys = scoring.game.plan.marks[tag][option_key(choice.id, chosen.id)]
            names = [marked_name(scoring.game, key) for key in scoring.step.names if key in keys]
            if 0 < len(names) < len(scoring.step.all_stats):
                label = tag.replace("_", " ").capitalize()
                lines.append(small(f"{chosen.name} · {label}: {fit(names, 90, ', ')}"))
                break
    return room.fit(lines, 200)


def marked_name(game: Game, key: str) -> str:
    """A score that is only there to raise another, such as Strength Bonus, goes by that other's name."""
    number = game.plan.numbers[key]
    raised = [game.plan.name_of(name) for name in number.adds]
    if len(raised) == 1 and number.name.startswith(f"{raised[0]} "):
        return raised[0]
    return number.name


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
    if not left or scoring.step.on_request:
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
