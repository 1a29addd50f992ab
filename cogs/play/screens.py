"""Rolls, damage and healing."""

from bot.usecases.play import Rolled, Wound, Wounds
from cogs.kit.routes import Route
from cogs.kit.text import bold, plain
from cogs.kit.widgets import BLUE, GREEN, RED, Screen, button, messages, row
from core_rules.checks import PoolCheck, percent
from core_rules.names import counted


def roll_screen(rolled: Rolled) -> Screen:
    roll, difficulty = rolled.roll, rolled.difficulty
    terms = [f"{len(roll.dice)}d{rolled.check.sides}"]
    terms += [f"skill {rolled.skill}"] * (rolled.skill is not None) + [f"Difficulty {difficulty}"] * (
        difficulty is not None
    )
    outcome = {True: "Critical success" if roll.critical else "Success", False: "Failure", None: ""}[
        roll.passed
    ]
    return Screen(
        f"{bold(rolled.character.name)} rolls {bold(rolled.stat)}\n-# {' · '.join(terms)}",
        f"### {outcome}" if outcome else "",
        *(_pool_lines(rolled, rolled.check) if isinstance(rolled.check, PoolCheck) else [_sum_line(rolled)]),
        f"-# The chance to pass was {percent(roll.chance)}." if roll.chance is not None else "",
        colour={True: GREEN, False: RED, None: BLUE}[roll.passed],
    )


def _pool_lines(rolled: Rolled, check: PoolCheck) -> list[str]:
    roll = rolled.roll
    lines = [
        " ".join(f"**[{die}]**" if die <= (roll.target or 0) else str(die) for die in roll.dice),
        f"**{roll.total} {'success' if roll.total == 1 else 'successes'}** (dice at or under {roll.target})",
    ]
    if roll.increment is not None:
        lines.append(f"Increment of Success **{roll.increment}**")
    if roll.fumbled:
        lines.append(
            f"{roll.dice.count(check.sides)} natural {check.sides}s at this skill fail the "
            "check, whatever the successes."
        )
    if rolled.difficulty is not None and rolled.difficulty > len(roll.dice):
        lines.append(f"Difficulty {rolled.difficulty} cannot be met with a pool of {len(roll.dice)}.")
    return lines


def _sum_line(rolled: Rolled) -> str:
    roll = rolled.roll
    dice = " + ".join(f"[{die}]" for die in roll.dice)
    impossible = f"\nDifficulty {rolled.difficulty} cannot be met." * (roll.chance == 0)
    return f"{dice} {'−' if roll.bonus < 0 else '+'} {abs(roll.bonus)} = **{roll.total}**{impossible}"


def wounds_screens(result: Wounds, *, undone: bool = False) -> list[Screen]:
    lines = ["Undone."] * undone + [_wound_line(wound) for wound in result.wounds]
    if result.left_out:
        lines.append(
            f"-# Left out: {counted(result.left_out, 'character')} not in play or without that tracker."
        )
    hurt = any(wound.after.current < wound.before.current for wound in result.wounds)
    undo = row(button("Undo", Route.UNDO_WOUNDS(result.ticket))) if result.ticket else None
    return messages(lines, undo, BLUE if undone else RED if hurt else GREEN)


def _wound_line(wound: Wound) -> str:
    before, after = wound.before, wound.after
    state = " · **down**" if after.down else " · back up" if before.down else ""
    return (
        f"{bold(wound.character.name)}: {plain(after.name)} {before.current} → **{after.current}** "
        f"of {after.maximum}{state}"
    )
