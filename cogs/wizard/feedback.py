"""What the last press changed, in its own step and in later ones."""

from bot.usecases.wizard.state import Wizard
from cogs.kit.text import bold, clip, plain
from core_rules.character.build import Build
from core_rules.creation.answers import ChangedAnswer, changed_answers, newly_broken
from core_rules.engine.problems import Code
from core_rules.engine.steps.step import Step
from core_rules.text.cleaning import one_line
from core_rules.text.phrases import from_to, listed
from core_rules.wording.problems import worded
from core_rules.wording.sheets import NOT_HAD

_MOST_CHANGES_NAMED = 3
_ANSWER_LENGTH = 30
_MOST_NUMBERS_NAMED = 6


def what_changed(wizard: Wizard, before: Build, changed: list[Step]) -> tuple[list[str], list[str]]:
    """A line for each answer that changed, and one for each other step that this broke."""
    lines = [line for step in changed for line in _step_lines(wizard, step, before)]
    return lines + _number_lines(wizard, before), _broken_steps(wizard, before, changed)


def _number_lines(wizard: Wizard, before: Build) -> list[str]:
    """The numbers that were set directly on an NPC."""
    keys = [key for key, value in wizard.build.numbers.items() if before.numbers.get(key) != value]
    if not keys:
        return []
    return [f"Set {plain(listed([wizard.game.names[key] for key in keys], most=_MOST_NUMBERS_NAMED))}"]


def _step_lines(wizard: Wizard, step: Step, before: Build) -> list[str]:
    if step is wizard.step and step.roll_in(wizard.build) not in (None, step.roll_in(before)):
        return []  # the page shows the dice
    changes = changed_answers(step, wizard.assess(before, step), wizard.assess(wizard.build, step))
    if wizard.step is None:  # the review shows all that the character now has
        changes = [change for change in changes if change.after is None]
    are_many = len(changes) > _MOST_CHANGES_NAMED
    are_alike = len(changes) > 1 and len({change.after for change in changes}) == 1
    is_brief = are_many or are_alike
    if changes and all(change.before is None and (is_brief or not change.after) for change in changes):
        return [f"Added {bold(listed([change.name for change in changes], most=_MOST_NUMBERS_NAMED))}"]
    if are_many:
        return [f"{plain(step.name)}: {len(changes)} changed"]
    return [_line(change) for change in changes]


def _line(change: ChangedAnswer) -> str:
    name = plain(change.name)
    if change.after is None:
        return f"Removed **{name}**"
    after = clip(one_line(change.after), _ANSWER_LENGTH)
    if change.before == NOT_HAD:
        return f"{name}: {bold(after)}"
    if change.before is not None:
        return from_to(name, plain(clip(one_line(change.before), _ANSWER_LENGTH)), bold(after))
    if after:
        return f"Added **{name}**: {plain(after)}"
    return f"Added **{name}**"


def _broken_steps(wizard: Wizard, before: Build, changed: list[Step]) -> list[str]:
    lines, changed_ids = [], [step.id for step in changed]
    for step in wizard.game.steps:
        if step.id in changed_ids or not step.is_touched(wizard.build):
            continue
        problem = newly_broken(step, wizard.assess(before), wizard.assessment)
        if problem is None or _is_on_the_page(wizard, problem.key):
            continue
        if problem.code is Code.NOT_APPLICABLE:
            lines.append(f"⚠️ {bold(step.name)} no longer applies, and will be left out.")
        else:
            lines.append(f"⚠️ {bold(step.name)} needs another look. {plain(worded(problem))}")
    return lines


def _is_on_the_page(wizard: Wizard, key: str) -> bool:
    """Whether a problem is with a pool whose balance the open page shows."""
    return wizard.step is not None and key in wizard.game.plan.with_overflow(wizard.step.pool_ids)
