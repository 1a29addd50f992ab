"""The wizard's panel, whatever page it is on, and the messages around it."""

from dataclasses import replace

from discord import ui

from bot.records import GAME_PAGE, GRACE_DAYS, Character, Status
from bot.usecases.characters.sheets import SheetView
from bot.usecases.wizard.drafts import Wizard
from cogs.kit.numbers import sheet_lines
from cogs.kit.routes import Route
from cogs.kit.text import MESSAGE_ROOM, Room, bold, clip, length, page_of, paginate, plain, text_pages
from cogs.kit.widgets import (
    AMBER,
    DANGER,
    GREEN,
    MENU_SIZE,
    PRIMARY,
    SUCCESS,
    Screen,
    button,
    menu,
    option,
    pager,
    row,
    separator,
)
from cogs.sheets.screens import sheet_screen
from cogs.wizard.frame import HEADING_ROOM, cancel_button, heading, navigation
from cogs.wizard.scoring import scoring_page
from cogs.wizard.shortcuts import placing_page
from core_rules.creation.builds import premade
from core_rules.model.build import Build
from core_rules.rulebook.topics import option_perks, working_discounts
from core_rules.steps.choice import ChoiceStep, Option
from core_rules.steps.point_buy import PointBuyStep
from core_rules.text.wording import listed

NO_OPTION = "-"
_BODY_ROOM = MESSAGE_ROOM - HEADING_ROOM - 200


def wizard_screen(wizard: Wizard, list_page: int = 0) -> Screen:
    """`list_page` is the page of whatever long list the wizard's page holds."""
    step = wizard.step
    if wizard.draft.page == GAME_PAGE:
        return _game_page(wizard)
    if step is None:
        return _review_page(wizard, list_page)
    if isinstance(step, ChoiceStep):
        return _choice_page(wizard, step, list_page)
    if isinstance(step, PointBuyStep) and wizard.draft.quick_set:
        return placing_page(wizard, step, list_page)
    return scoring_page(wizard, step)


def _game_page(wizard: Wizard) -> Screen:
    begun = bool(wizard.draft.history)
    return Screen(
        heading(wizard, Room()),
        "### Which game?",
        f"Pick {plain(wizard.game.name)} to carry on. Any other starts afresh."
        if begun
        else "Ask your GM if you are not sure.",
        menu(
            Route.GAME(wizard.character.id),
            "Choose a game…",
            [option(g.name, g.id, g.description) for g in wizard.games],
        ),
        row(cancel_button(wizard)),
    )


def _choice_page(wizard: Wizard, step: ChoiceStep, list_page: int) -> Screen:
    character_id, page, chosen = wizard.character.id, wizard.draft.page, step.chosen(wizard.build)
    about = f"-# {plain(step.description)}" if step.description else ""
    offered = step.options if wizard.build.npc else step.allowed_options
    lines = [(each, _option_line(wizard, step, each, each == chosen)) for each in offered]
    pages = paginate(lines, _BODY_ROOM - length(about), lambda pair: length(pair[1]) + 1, MENU_SIZE - 1)
    shown, list_page = page_of(pages, list_page)
    options = [
        option(each.name, each.id, _option_hint(wizard, step, each), chosen=each == chosen)
        for each, _ in shown
    ]
    if step.optional or wizard.build.npc:
        options.append(option(f"No {step.name}", NO_OPTION, "Set the scores yourself"))
    forward = button(
        "Next", Route.GO_TO(character_id, page + 1), PRIMARY, enabled=step.judge(wizard.build).legal
    )
    return Screen(
        heading(wizard, Room()),
        f"### Choose your {plain(step.name)}",
        about,
        *(line for _, line in shown),
        menu(Route.CHOOSE(character_id, page), "Pick one…", options),
        pager(Route.WIZARD, character_id, page=list_page, pages=len(pages)),
        separator(),
        *navigation(wizard, forward),
    )


def _option_line(wizard: Wizard, step: ChoiceStep, each: Option, chosen: bool) -> str:
    made = _premade(wizard, step, each)
    best = _best_at(wizard, each, made) if made else ""
    facts = ", ".join(filter(None, [each.description, best, *_perks(wizard, each)]))
    line = f"{bold(each.name)}{' ✓' * chosen}{': ' * bool(facts)}{plain(clip(facts, 250))}"
    cheaper = listed([wizard.game.labels[key] for key in working_discounts(wizard.game, each)], most=3)
    return f"{line}\n-# Discount on {plain(cheaper)}" if cheaper else line


def _option_hint(wizard: Wizard, step: ChoiceStep, each: Option) -> str:
    if not _premade(wizard, step, each):
        return each.description or ", ".join(_perks(wizard, each))
    return " · ".join(f"{wizard.game.labels[key][:3]} {score}" for key, score in each.scores.items())


def _premade(wizard: Wizard, step: ChoiceStep, each: Option) -> Build | None:
    return premade(
        wizard.game, each, replace(wizard.build, choices={**wizard.build.choices, step.id: each.id})
    )


def _perks(wizard: Wizard, each: Option) -> list[str]:
    """Without XP prices, which mean nothing yet to somebody who is new to the game."""
    return option_perks(wizard.game, each.model_copy(update={"discounts": {}}))


def _best_at(wizard: Wizard, each: Option, made: Build) -> str:
    step = next(step for step in wizard.game.scored_steps if each.scores.keys() & step.labels.keys())
    top = max(made.scores[stat.id] for stat in step.all_stats)
    best = [stat.name for stat in step.all_stats if made.scores[stat.id] == top]
    return f"best at {listed(best, most=3)}" if len(best) < len(step.all_stats) else ""


def _review_page(wizard: Wizard, list_page: int) -> Screen:
    character_id, verdict = wizard.character.id, wizard.verdict
    spare = verdict.xp - wizard.game.starting_xp
    lines = [
        *(f"⛔ {plain(problem)}" for problem in verdict.problems),
        *(f"⚠️ {plain(warning)}" for warning in verdict.warnings),
        *(f"{plain(step)}: {bold(name)}" for step, name in wizard.sheet.choices),
    ]
    if verdict.xp and verdict.legal:
        lines.append(
            f"Starts with **{verdict.xp:,} XP**{f', {spare:,} of it from spare points' * (spare > 0)}."
        )
    pages = text_pages([*lines, *sheet_lines(wizard.sheet)], _BODY_ROOM)
    text, list_page = page_of(pages, list_page)
    return Screen(
        heading(wizard, Room()),
        "### Ready to play\nPress **Finish** to keep this character, or **Back** to change it."
        if verdict.legal
        else "### Not legal yet\nPress **Back** to mend this:",
        text,
        pager(Route.WIZARD, character_id, page=list_page, pages=len(pages)),
        separator(),
        *navigation(wizard, button("Finish", Route.FINISH(character_id), SUCCESS, enabled=verdict.legal)),
        colour=GREEN if verdict.legal else AMBER,
    )


def finished_screen(view: SheetView) -> Screen:
    character = view.character
    if character.status is Status.PENDING:
        lead = "✅ Finished. A GM needs to approve it in `/roster`, and you will be told."
    elif character.in_use:
        lead = "✅ Finished, and now your active character. `/sheet` shows it any time."
    else:
        lead = "✅ Finished. `/sheet` finds it by name."
    return sheet_screen(view, lead=lead)


def thread_pointer(character: Character, thread_id: int, link: str, resumed: bool) -> Screen:
    verb = "Carry on with" if resumed else "Build"
    return Screen(
        f"{verb} {bold(character.name)} in your private thread: <#{thread_id}>",
        row(
            ui.Button(label="Open the thread", url=link),
            button("Build here instead", Route.BUILD_HERE(character.id)),
        ),
    )


def discard_question(character: Character, from_list: bool) -> Screen:
    restorable = f"`/character restore` can bring it back for {GRACE_DAYS} days."
    back = Route.CHARACTERS(0) if from_list else Route.WIZARD(character.id, 0)
    return Screen(
        f"### Discard {plain(character.name)}?",
        restorable if character.finished_at else "The draft will be gone for good.",
        row(button("Confirm", Route.DISCARD(character.id), DANGER), button("Back", back)),
        colour=AMBER,
    )
