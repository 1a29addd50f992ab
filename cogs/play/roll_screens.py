"""How a roll looks."""

from bot.usecases.play.rolls import Rolled
from cogs.kit.text import bold, plain
from cogs.kit.widgets import BLUE, GREEN, RED, Screen
from core_rules.checks.check import PoolCheck, Roll, percent
from core_rules.text.wording import counted

_COLOURS = {True: GREEN, False: RED, None: BLUE}


def roll_screen(rolled: Rolled) -> Screen:
    """Each die and, given a Difficulty, the outcome and the chance that the check had."""
    roll, check = rolled.roll, rolled.check
    terms = [f"{len(roll.dice)}d{check.sides}"]
    if rolled.skill is not None:
        terms.append(f"skill {rolled.skill}")
    if rolled.difficulty is not None:
        terms.append(f"Difficulty {rolled.difficulty}")
    lines = [f"{bold(rolled.character.name)} rolls {bold(rolled.stat)}", f"-# {' · '.join(terms)}"]
    if roll.passed is not None:
        lines.append(f"### {_outcome(roll)}")
    if isinstance(check, PoolCheck):
        lines += _pool_lines(rolled, check)
    else:
        lines += _sum_lines(rolled)
    if roll.chance is not None:
        lines.append(f"-# The chance to pass was {percent(roll.chance)}.")
    return Screen(*lines, colour=_COLOURS[roll.passed])


def _outcome(roll: Roll) -> str:
    if roll.critical:
        return "Critical success"
    return "Success" if roll.passed else "Failure"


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
