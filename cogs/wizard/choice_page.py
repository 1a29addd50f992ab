"""The page of a step that picks one option."""

import re
from collections.abc import Sequence
from dataclasses import replace

from discord import SelectOption

from bot.usecases.wizard.state import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import bold, chunks, clip, length, page_of, plain, prose
from cogs.kit.widgets import MENU_SIZE, Part, menu, option, row
from cogs.wizard import stat_facts
from cogs.wizard.frame import Frame, introduction, navigation, next_or_skip, small
from cogs.wizard.page import Page
from cogs.wizard.roll_page import roll_button
from cogs.wizard.score_lines import is_hidden
from cogs.wizard.text_page import naming_button, naming_line
from core_rules import limits
from core_rules.character.build import Build
from core_rules.engine.numbers import option_key
from core_rules.engine.premade import premade_start, steps_filled_by
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.schema.steps import Option
from core_rules.text.phrases import SLASH, first_sentence, listed, shortened
from core_rules.wording.origins import additions_in_words
from core_rules.wording.problems import lock_reason
from core_rules.wording.topics import option_perks, working_discounts

NO_OPTION = "-"
_NOTE_LENGTH = 150
_MOST_MARKS = 2
# With more text than this, each option has one line, and a menu gives the rest.
_MOST_TO_READ = 2000
_BRIEF_LENGTH = 130


def choice_page(wizard: Wizard, step: ChoiceStep, page_number: int) -> Page:
    """A menu's worth of options in words, and the menu."""
    character_id, chosen = wizard.character.id, step.chosen(wizard.build)
    pages = chunks(step.options if wizard.build.npc else step.allowed_options, MENU_SIZE - 1)
    shown, page_number = page_of(pages, page_number)
    premade = {each.id: _premade(wizard, step, each) for each in shown}
    options = []
    for each in shown:
        hint = _lock(wizard, step, each) or _hint(wizard, step, each, premade[each.id])
        options.append(option(each.name, each.id, hint, chosen=each is chosen))
    if step.optional or wizard.build.npc:
        options.append(_way_to_skip(step, any(premade.values())))

    frame = Frame(wizard, names_its_step=True)
    room, status = frame.room, []
    if chosen is not None:
        status.append(stat_facts.problem_lines(wizard, wizard.assessment.verdict_of(step).problems, room))
    status.append(room.take(f"### Choose your {plain(step.name)}"))
    # A short description goes with the question, since the options push the top of the page out of view.
    about = ""
    if len(step.description) > _BRIEF_LENGTH:
        about = introduction(step, room)
    elif not (chosen or wizard.reasons or wizard.read_about):
        status.append(room.take(small(step.description)))
    if any(each.scores and premade[each.id] is None for each in shown):
        which = "Some" if any(premade.values()) else "The"
        unfit = f"{which} pre-made scores do not fit this table's rules, and are left out."
        status.append(room.take(small(unfit)))
    if wizard.text_fields:
        status.append(room.take(naming_line(wizard, step)))
    legal = not wizard.assessment.answer_problems(step)
    is_unnamed = wizard.text_fields and step.name_id not in wizard.build.texts
    if chosen and legal and not (wizard.read_about or is_unnamed):
        status.append(room.take(f"Press **Next** to keep {bold(step.chosen_name(wizard.build))}."))
    if wizard.read_about:
        reading = _whole_text(wizard, step, wizard.read_about, premade.get(wizard.read_about.id))
        status.append(room.fit(reading.splitlines(), 1200))
    whole = [_whole_text(wizard, step, each, premade[each.id]) for each in shown]
    if step.skip:
        whole.append(f"{bold(step.skip.name)}: {prose(step.skip.description)}".removesuffix(": "))
    body = "\n\n".join(whole)
    is_whole = length(body) <= min(room.left, _MOST_TO_READ)
    if not is_whole:
        lines = [_brief_text(wizard, step, each, premade[each.id]) for each in shown]
        if step.skip:
            lines.append(f"{bold(step.skip.name)}\n{small(step.skip.description)}".rstrip())
        body = room.fit(lines, room.left, where=" in the menu")
    return frame.page(
        body=[about, body],
        part=(page_number, len(pages)),
        status=status,
        controls=[
            menu(Route.CHOOSE(character_id, wizard.token()), "Pick one…", options),
            row(naming_button(wizard, step)),
            row(roll_button(wizard)),
            None if is_whole else _reading_menu(wizard, shown, page_number),
        ],
        navigation=navigation(
            wizard, next_or_skip(wizard, done=bool(chosen) and not is_unnamed, enabled=legal)
        ),
    )


def _way_to_skip(step: ChoiceStep, has_premade_scores: bool) -> SelectOption:
    if step.skip:
        return option(step.skip.name, NO_OPTION, step.skip.description)
    hint = "Set the scores yourself" if has_premade_scores else "Skip this step"
    return option(f"No {step.name}", NO_OPTION, hint)


def _reading_menu(wizard: Wizard, shown: Sequence[Option], page_number: int) -> Part:
    custom_id = Route.READ_OPTION(wizard.character.id, wizard.token(), page_number)
    return menu(custom_id, "Read more about one…", [option(each.name, each.id) for each in shown])


def _premade(wizard: Wizard, step: ChoiceStep, each: Option) -> Build | None:
    if not each.scores:
        return None
    build = replace(wizard.build, choices={**wizard.build.choices, step.id: each.id})
    return premade_start(wizard.game, each, build, wizard.assessment.evaluation)


def _whole_text(wizard: Wizard, step: ChoiceStep, each: Option, made: Build | None) -> str:
    """What an option means, and under that what it adds."""
    facts = [_best_at(wizard, each, made) if made else "", *_budgets(wizard, each)]
    meaning = each.description or ", ".join(filter(None, facts))
    perks = [perk for perk in _perks(wizard, step, each) if not _is_said(perk, each.description)]
    adds = [*(facts if each.description else []), *perks]
    notes = [" · ".join(filter(None, adds)), *_marks(wizard, step, each), _lock(wizard, step, each)]
    if each.written_in:  # in small print, so that a phone still shows the game's own options above it
        lines = [_named(wizard, step, each, ""), *filter(None, [small(meaning)])]
    else:
        lines = [_named(wizard, step, each, clip(meaning, limits.DESCRIPTION))]
    return "\n".join([*lines, *(small(clip(note, _NOTE_LENGTH)) for note in notes if note)])


def _is_said(perk: str, description: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(perk)}(?!\w)", description) is not None


def _brief_text(wizard: Wizard, step: ChoiceStep, each: Option, made: Build | None) -> str:
    meaning = each.description if len(each.description) <= _BRIEF_LENGTH else _hint(wizard, step, each, made)
    return f"{_named(wizard, step, each, '')}\n{small(shortened(meaning, _BRIEF_LENGTH))}".rstrip()


def _named(wizard: Wizard, step: ChoiceStep, each: Option, meaning: str) -> str:
    line = bold(each.name) + " ✓" * (each is step.chosen(wizard.build))
    return f"{line}: {prose(meaning)}" if meaning else line


def _hint(wizard: Wizard, step: ChoiceStep, each: Option, made: Build | None) -> str:
    """The line under its name in the menu."""
    if each.description:
        return each.description if len(each.description) <= 100 else first_sentence(each.description)
    if made:
        return _best_at(wizard, each, made)
    return " · ".join([*_budgets(wizard, each), *_perks(wizard, step, each), *_marks(wizard, step, each)])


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
    number = game.plan.numbers[option_key(step.id, each.id)]
    adds = {name: amount for name, amount in each.adds.items() if not is_hidden(game, name)}
    gives = {name: count for name, count in number.gives.items() if not is_hidden(game, name)}
    for coin in game.definition.coins:
        if coin.id in gives:
            perks.append(f"{gives.pop(coin.id):,} {coin.name}")
    number = replace(number, adds=adds, gives=gives)
    perks += additions_in_words(wizard.assessment.evaluation, number)
    # Darkvision needs no mention beside "Darkvision Range at least 120".
    return [perk for perk in perks if not any(other.startswith(f"{perk} ") for other in perks)]


def _marks(wizard: Wizard, step: ChoiceStep, each: Option) -> list[str]:
    """The stats that an option singles out, such as a class's skills."""
    plan, lines = wizard.game.plan, []
    for tag in each.marks:
        keys = plan.marks[tag][option_key(step.id, each.id)]
        names = [stat_facts.marked_name(wizard.game, key) for key in keys if key in plan.numbers]
        is_whole_step = len(each.marks[tag]) == 1 and each.marks[tag][0] in wizard.game.steps_by_id
        lines.append(
            f"{tag.replace('_', ' ').capitalize()}: {'any' if is_whole_step else listed(names, most=10)}"
        )
    if len(lines) > _MOST_MARKS + 1:
        return [*lines[:_MOST_MARKS], f"{SLASH}rules has the rest."]
    return lines


def _best_at(wizard: Wizard, each: Option, made: Build) -> str:
    stats = steps_filled_by(wizard.game, each)[0].all_stats
    top = max(made.scores.get(stat.id, 0) for stat in stats)
    best = [stat.name for stat in stats if made.scores.get(stat.id, 0) == top]
    if len(best) == len(stats):
        return ""
    return f"Best at {listed(best, most=3)}"
