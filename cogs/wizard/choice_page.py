"""The page of a step that picks one option."""

from dataclasses import replace

from bot.usecases.wizard.state import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, length, page_of, paginate, plain
from cogs.kit.widgets import MENU_SIZE, Screen, menu, option, pager, row
from cogs.wizard import stat_facts
from cogs.wizard.frame import BODY_ROOM, Frame, navigation, next_button, small
from cogs.wizard.roll_page import roll_button
from cogs.wizard.text_page import naming_button, naming_line
from core_rules.character.build import Build
from core_rules.engine.numbers import option_key
from core_rules.engine.premade import premade_start, steps_filled_by
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.schema.steps import Option
from core_rules.text.phrases import listed
from core_rules.wording.origins import additions_in_words
from core_rules.wording.problems import lock_reason
from core_rules.wording.topics import option_perks, working_discounts

NO_OPTION = "-"
_NOTE_LENGTH = 150
_MOST_MARKS = 2


def choice_page(wizard: Wizard, step: ChoiceStep, page_number: int) -> Screen:
    """The options in words, and a menu of them."""
    character_id, chosen = wizard.character.id, step.chosen(wizard.build)
    offered = step.options if wizard.build.npc else step.allowed_options
    premade = {each.id: _premade(wizard, step, each) for each in offered}
    lines = {each.id: _option_line(wizard, step, each, premade[each.id]) for each in offered}
    about = small(step.description)
    # The menu lists as many options as it can, even where their descriptions take several pages.
    pages = []
    for in_menu in chunks(offered, MENU_SIZE - 1):
        for some in paginate(in_menu, BODY_ROOM - length(about), lambda each: length(lines[each.id]) + 1):
            pages.append((some, in_menu))
    (shown, in_menu), page_number = page_of(pages, page_number)

    options = []
    for each in in_menu:
        hint = _lock(wizard, step, each) or _hint(wizard, step, each, premade[each.id])
        options.append(option(each.name, each.id, hint, chosen=each is chosen))
    if step.optional or wizard.build.npc:
        hint = "Set the scores yourself" if any(premade.values()) else "Skip this step"
        options.append(option(f"No {step.name}", NO_OPTION, hint))
    status = [f"### Choose your {plain(step.name)}"]
    if any(each.scores and premade[each.id] is None for each in shown):
        which = "Some" if any(premade.values()) else "The"
        status.append(small(f"{which} pre-made scores do not fit this table's rules, and are left out."))
    if wizard.text_fields:
        status.append(naming_line(wizard, step))
    frame = Frame(wizard, names_its_step=True)
    body = frame.room.take("\n".join([about, *(lines[each.id] for each in shown)]).strip())
    if chosen is not None:
        problems = wizard.assessment.verdict_of(step).problems
        status.insert(0, stat_facts.problem_lines(wizard, problems, frame.room))
    legal = not wizard.assessment.answer_problems(step)
    return frame.screen(
        body=[body],
        status=status,
        controls=[
            menu(Route.CHOOSE(character_id, wizard.token()), "Pick one…", options),
            row(roll_button(wizard), naming_button(wizard, step)),
            pager(Route.WIZARD, character_id, page=page_number, pages=len(pages)),
        ],
        navigation=navigation(wizard, next_button(wizard, done=chosen is not None, enabled=legal)),
    )


def _premade(wizard: Wizard, step: ChoiceStep, each: Option) -> Build | None:
    build = replace(wizard.build, choices={**wizard.build.choices, step.id: each.id})
    return premade_start(wizard.game, each, build, wizard.assessment.evaluation)


def _option_line(wizard: Wizard, step: ChoiceStep, each: Option, made: Build | None) -> str:
    facts = [each.description]
    if made:
        facts.append(_best_at(wizard, each, made))
    facts += _budgets(wizard, each)
    line = bold(each.name)
    if each is step.chosen(wizard.build):
        line += " ✓"
    if any(facts):
        line += f": {plain(clip(', '.join(filter(None, facts)), 250))}"
    notes = [" · ".join(_perks(wizard, step, each)), *_marks(wizard, step, each), _lock(wizard, step, each)]
    return "\n".join([line, *(small(clip(note, _NOTE_LENGTH)) for note in notes if note)])


def _hint(wizard: Wizard, step: ChoiceStep, each: Option, made: Build | None) -> str:
    if made is None:
        return each.description or " · ".join(
            [*_budgets(wizard, each), *_perks(wizard, step, each), *_marks(wizard, step, each)]
        )
    return " · ".join(f"{wizard.game.names[key][:3]} {score}" for key, score in each.scores.items())


def _lock(wizard: Wizard, step: ChoiceStep, each: Option) -> str:
    reason = lock_reason(step.unmet_by(each, wizard.assessment.evaluation))
    if reason is None:
        return ""
    return f"🔒 {reason}"


def _budgets(wizard: Wizard, each: Option) -> list[str]:
    return option_perks(wizard.game, each.model_copy(update={"discounts": {}, "adds": {}, "marks": {}}))


def _perks(wizard: Wizard, step: ChoiceStep, each: Option) -> list[str]:
    """Discounts come without their prices, which mean nothing yet to somebody who is new to the game."""
    game, perks = wizard.game, []
    if cheaper := [game.names[key] for key in working_discounts(game, each)]:
        perks.append(f"Discount on {listed(cheaper, most=3)}")
    number = replace(game.plan.numbers[option_key(step.id, each.id)], adds=each.adds)
    return perks + additions_in_words(wizard.assessment.evaluation, number)


def _marks(wizard: Wizard, step: ChoiceStep, each: Option) -> list[str]:
    """The stats that an option singles out, such as a class's skills."""
    plan, lines = wizard.game.plan, []
    for tag in each.marks:
        keys = plan.marks[tag][option_key(step.id, each.id)]
        names = [plan.numbers[key].name for key in keys if key in plan.numbers]
        lines.append(f"{tag.replace('_', ' ').capitalize()}: {listed(names, most=10)}")
    if len(lines) > _MOST_MARKS + 1:
        return [*lines[:_MOST_MARKS], "/rules has the rest."]
    return lines


def _best_at(wizard: Wizard, each: Option, made: Build) -> str:
    stats = steps_filled_by(wizard.game, each)[0].all_stats
    top = max(made.scores.get(stat.id, 0) for stat in stats)
    best = [stat.name for stat in stats if made.scores.get(stat.id, 0) == top]
    if len(best) == len(stats):
        return ""
    return f"best at {listed(best, most=3)}"
