"""Rolls, damage and healing."""

from bot.usecases.play.play import Rolled, Wound, Wounds
from cogs.kit.routes import Route
from cogs.kit.text import bold, plain
from cogs.kit.widgets import BLUE, GREEN, RED, Screen, button, messages, row
from core_rules.checks.check import PoolCheck, percent
from core_rules.text.wording import counted


def roll_screen(rolled: Rolled) -> Screen:
    roll, check = rolled.roll, rolled.check
    terms = [f"{len(roll.dice)}d{check.sides}"]
    if rolled.skill is not None:
        terms.append(f"skill {rolled.skill}")
    if rolled.difficulty is not None:
        terms.append(f"Difficulty {rolled.difficulty}")
    outcome = "Critical success" if roll.critical else "Success" if roll.passed else "Failure"
    return Screen(
        f"{bold(rolled.character.name)} rolls {bold(rolled.stat)}\n-# {' · '.join(terms)}",
        "" if roll.passed is None else f"### {outcome}",
        *(_pool_lines(rolled, check) if isinstance(check, PoolCheck) else _sum_lines(rolled)),
        "" if roll.chance is None else f"-# The chance to pass was {percent(roll.chance)}.",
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
        tops = counted(roll.dice.count(check.sides), f"natural {check.sides}")
        lines.append(f"{tops}: at this skill the check fails, whatever the successes.")
    if rolled.difficulty is None:
        if roll.total and not roll.fumbled:
            lines.append(f"-# That passes any Difficulty up to {min(roll.total, check.max_difficulty)}.")
    elif rolled.difficulty > len(roll.dice):
        lines.append(f"Difficulty {rolled.difficulty} cannot be met with a pool of {len(roll.dice)}.")
    return lines


def _sum_lines(rolled: Rolled) -> list[str]:
    roll, skill = rolled.roll, rolled.skill or 0
    terms = [
        " + ".join(f"[{die}]" for die in roll.dice),
        f"{_signed(roll.bonus - skill)} {plain(rolled.stat)}",
    ]
    if skill:
        terms.append(f"{_signed(skill)} skill")
    lines = [f"{' '.join(terms)} = **{roll.total}**"]
    if roll.chance == 0:
        lines.append(f"Difficulty {rolled.difficulty} cannot be met.")
    return lines


def _signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'} {abs(number)}"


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
    if before == after and not after.down:
        state = " · already full"
    return (
        f"{bold(wound.character.name)}: {plain(after.name)} {before.current} → **{after.current}** "
        f"of {after.maximum}{state}"
    )
