"""The dice that were rolled for a step, as they fell."""

from collections.abc import Sequence

from bot.usecases.characters.rolled import SeenRoll
from cogs.kit.text import bold, clip, plain
from core_rules.character.rolls import Rolled, StepRoll
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.step import Step
from core_rules.text.phrases import counted

_MOST_FACES = 20
_LONGEST_DICE = 60


def roll_lines(step: Step, roll: StepRoll) -> list[str]:
    """A line for each number, such as "Might **11** · 3d6: 6, 4, 1"."""
    if isinstance(step, ChoiceStep):
        picked = [option for option in step.options if option.id in roll.results]
        return [f"{bold(each.name)} · {_dice(roll.results[each.id])}" for each in picked]
    lines = []
    for stat in step.all_stats:
        if rolled := roll.results.get(stat.id):
            name = "" if step.places_its_roll else f"{plain(stat.name)} "
            lines.append(f"{name}**{rolled.total}** · {_dice(rolled)}")
    return lines


def _dice(rolled: Rolled) -> str:
    faces = [*map(str, rolled.faces), *(f"~~{face}~~" for face in rolled.dropped)]
    if len(faces) > _MOST_FACES:
        faces[_MOST_FACES:] = [f"and {len(faces) - _MOST_FACES} more"]
    return f"{plain(clip(rolled.dice, _LONGEST_DICE))}: {', '.join(faces) or 'not shown'}"


def lines_for_a_gm(rolled: Sequence[SeenRoll]) -> list[str]:
    if not rolled:
        return []
    lines = ["### Rolled", "-# Only GMs see this. Each count includes discarded drafts and other characters."]
    for each in rolled:
        facts = [f"this player has rolled it {counted(each.times, 'time')}"]
        if each.roll.attempt > 1:
            facts.append(f"this is roll {each.roll.attempt} for this character")
        if not each.is_used:
            facts.append("these dice were not used")
        lines.append(f"{bold(each.step.name)}: {'; '.join(facts)}")
        lines += [f"-# {line}" for line in roll_lines(each.step, each.roll)]
    return lines
