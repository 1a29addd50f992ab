"""The page of a step that picks one option."""

from dataclasses import replace

from bot.usecases.wizard.state import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import bold, clip, length, page_of, paginate, plain
from cogs.kit.widgets import MENU_SIZE, Screen, menu, option, pager
from cogs.wizard.frame import BODY_ROOM, Frame, navigation, next_button, small
from core_rules.creation.builds import steps_filled_by
from core_rules.creation.judging import Assessment
from core_rules.creation.scoring import premade_start
from core_rules.model.build import Build
from core_rules.rulebook.topics import option_perks, working_discounts
from core_rules.steps.choice import ChoiceStep, Option
from core_rules.text.wording import listed

NO_OPTION = "-"


def choice_page(wizard: Wizard, step: ChoiceStep, list_page: int) -> Screen:
    """The options in words, and a menu of them."""
    character_id, chosen = wizard.character.id, step.chosen(wizard.build)
    offered = step.options if wizard.build.npc else step.allowed_options
    premade = {each.id: _premade(wizard, step, each) for each in offered}
    lines = {each.id: _option_line(wizard, each, premade[each.id], each == chosen) for each in offered}
    about = small(step.description)
    pages = paginate(
        offered, BODY_ROOM - length(about), lambda each: length(lines[each.id]) + 1, MENU_SIZE - 1
    )
    shown, list_page = page_of(pages, list_page)

    options = []
    for each in shown:
        options.append(
            option(each.name, each.id, _hint(wizard, each, premade[each.id]), chosen=each == chosen)
        )
    if step.optional or wizard.build.npc:
        hint = "Set the scores yourself" if any(premade.values()) else "Skip this step"
        options.append(option(f"No {step.name}", NO_OPTION, hint))
    status = [f"### Choose your {plain(step.name)}"]
    if any(each.scores and premade[each.id] is None for each in shown):
        which = "Some" if any(premade.values()) else "The"
        status.append(small(f"{which} pre-made scores do not fit this table's rules, and are left out."))
    legal = not Assessment(wizard.game, wizard.build).answer_problems(step)
    return Frame(wizard).screen(
        body=[about, *(lines[each.id] for each in shown)],
        status=status,
        controls=[
            menu(Route.CHOOSE(character_id, wizard.token()), "Pick one…", options),
            pager(Route.WIZARD, character_id, page=list_page, pages=len(pages)),
        ],
        navigation=navigation(wizard, next_button(wizard, done=chosen is not None, enabled=legal)),
    )


def _premade(wizard: Wizard, step: ChoiceStep, each: Option) -> Build | None:
    build = replace(wizard.build, choices={**wizard.build.choices, step.id: each.id})
    return premade_start(wizard.game, each, build)


def _option_line(wizard: Wizard, each: Option, made: Build | None, chosen: bool) -> str:
    facts = [each.description]
    if made:
        facts.append(_best_at(wizard, each, made))
    facts += _perks(wizard, each)
    line = bold(each.name)
    if chosen:
        line += " ✓"
    if any(facts):
        line += f": {plain(clip(', '.join(filter(None, facts)), 250))}"
    if cheaper := [wizard.game.names[key] for key in working_discounts(wizard.game, each)]:
        line += f"\n-# Discount on {plain(listed(cheaper, most=3))}"
    return line


def _hint(wizard: Wizard, each: Option, made: Build | None) -> str:
    if made is None:
        return each.description or ", ".join(_perks(wizard, each))
    return " · ".join(f"{wizard.game.names[key][:3]} {score}" for key, score in each.scores.items())


def _perks(wizard: Wizard, each: Option) -> list[str]:
    """Without XP prices, which mean nothing yet to somebody who is new to the game."""
    return option_perks(wizard.game, each.model_copy(update={"discounts": {}}))


def _best_at(wizard: Wizard, each: Option, made: Build) -> str:
    stats = steps_filled_by(wizard.game, each)[0].all_stats
    top = max(made.scores[stat.id] for stat in stats)
    best = [stat.name for stat in stats if made.scores[stat.id] == top]
    if len(best) == len(stats):
        return ""
    return f"best at {listed(best, most=3)}"
