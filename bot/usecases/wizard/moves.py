"""The wizard's moves. Each is saved as it is made. A `token` names the page that its control was on."""

from dataclasses import replace

from bot.application.request import Request, reads
from bot.records.draft_record import GAME_PAGE, Hand, TypedText
from bot.usecases.wizard import drafts
from bot.usecases.wizard.drafts import move
from bot.usecases.wizard.state import OUTDATED, Wizard
from core_rules import limits
from core_rules.character.build import Build
from core_rules.creation import typed_scores
from core_rules.creation.answers import changed_steps
from core_rules.engine.premade import premade_start, steps_filled_by
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.errors import Refusal
from core_rules.schema.steps import Option
from core_rules.text.cleaning import paragraphs


@reads
def look(request: Request, character_id: int) -> Wizard:
    """The draft as it stands."""
    return drafts.shown(request, drafts.load(request, character_id))


@reads
def look_at(request: Request, character_id: int, token: int) -> Wizard:
    """The draft on one page, for opening a form. It has alerts if there is no such page any more."""
    wizard = drafts.load(request, character_id)
    try:
        return wizard.on_page_of(token)
    except Refusal as refusal:
        return drafts.shown(request, wizard.refused(*refusal.reasons))


@move
def choose_game(request: Request, wizard: Wizard, game_id: str) -> Wizard:
    """Answer the question of which game."""
    if wizard.draft.page != GAME_PAGE:
        raise Refusal(OUTDATED)
    return wizard.with_game(request.games.find(game_id, offered_only=True))


@move
def go_to(request: Request, wizard: Wizard, token: int) -> Wizard:
    """Open the page that the token names. Going forward stops at a choice that must be made first."""
    if wizard.draft.page == GAME_PAGE:
        return wizard
    there = wizard.with_hand(None).at(wizard.page_named(token))
    if there.draft.page == GAME_PAGE or wizard.draft.page not in there.pages:
        return there
    passed = there.pages[there.pages.index(wizard.draft.page) : there.pages.index(there.draft.page)]
    for step in wizard.game.choice_steps:
        if step.id in passed and (problems := wizard.assessment.answer_problems(step)):
            return wizard.at(step.id).refused(*problems)
    return there


@move
def skip(request: Request, wizard: Wizard, token: int) -> Wizard:
    """Leave an optional step empty, and go on."""
    wizard = wizard.on_page_of(token)
    if wizard.step is None or not wizard.step.optional:
        raise Refusal(OUTDATED)
    wizard = wizard.with_build(wizard.step.cleared(wizard.build))
    return wizard.at(wizard.later_pages[0])


@move
def choose(request: Request, wizard: Wizard, token: int, option_id: str | None) -> Wizard:
    """Pick an option. Its pre-made scores are taken, unless that would overwrite the player's own."""
    wizard = wizard.on_page_of(token)
    step = next((each for each in wizard.game.choice_steps if each.id == wizard.draft.page), None)
    if step is None:
        raise Refusal(OUTDATED)
    build = step.answered_with(wizard.build, option_id)
    if problems := wizard.assess(build).answer_problems(step):
        raise Refusal(*problems)

    option = step.chosen(build)
    if option and (option.written_in or step.unmet_by(option, wizard.assess(build).evaluation)):
        # The page stays, to ask for the option's name or to say what it needs.
        return wizard.with_build(build)
    made = premade_start(wizard.game, option, build, wizard.assessment.evaluation) if option else None
    if (
        option is None
        or made is None
        or not all(map(wizard.may_replace, steps_filled_by(wizard.game, option)))
    ):
        wizard = wizard.with_build(build)
        return wizard.at(wizard.later_pages[0])
    if _has_hand_set_scores(wizard, step.chosen(wizard.build), option, made):
        kept = f"Your own scores were kept. To swap them, pick Pre-made {option.name} from the menu."
        wizard = wizard.with_build(build)
        return replace(wizard.at(wizard.later_pages[0]), aside=kept)
    wizard = wizard.with_build(made)
    open_pages = wizard.later_pages
    for filled in steps_filled_by(wizard.game, option):
        verdict = wizard.assessment.verdict_of(filled)
        if filled.id in open_pages and verdict.legal and not verdict.warnings:
            open_pages.remove(filled.id)
    return wizard.at(open_pages[0])


@move
def read_about(request: Request, wizard: Wizard, token: int, option_id: str) -> Wizard:
    """Show all that an option says, without choosing it."""
    wizard = wizard.on_page_of(token)
    for option in wizard.step.options if isinstance(wizard.step, ChoiceStep) else ():
        if option.id == option_id:
            return replace(wizard, read_about=option)
    raise Refusal(OUTDATED)


def _has_hand_set_scores(wizard: Wizard, previous: Option | None, option: Option, made: Build) -> bool:
    """Whether a step that the option fills holds anything but its start or pre-made scores."""
    ready_made = [made]
    if previous and (
        earlier := premade_start(wizard.game, previous, wizard.build, wizard.assessment.evaluation)
    ):
        ready_made.append(earlier)
    for step in steps_filled_by(wizard.game, option):
        if step.is_touched(wizard.build) and all(
            step in changed_steps(wizard.game, wizard.build, build) for build in ready_made
        ):
            return True
    return False


@move
def type_scores(request: Request, wizard: Wizard, token: int, typed: str) -> Wizard:
    """Take typed or pasted scores. Text that may need correcting is kept for the form."""
    wizard = wizard.on_page_of(token)
    step, text = wizard.scoring.step, paragraphs(typed)[: limits.TYPED_SCORES]
    try:
        result = typed_scores.type_scores(wizard.game, step, wizard.build, typed, wizard.character.progress)
    except Refusal as refusal:
        advice = "Nothing changed. Press Type scores to correct what you typed."
        return replace(_remembering(wizard, TypedText(text)), alerts=refusal.reasons, aside=advice)
    wizard = replace(wizard.with_build(result.build), passed_over=result.passed_over)
    if wizard.scoring.verdict.legal and not result.passed_over:
        text = ""
    return _remembering(wizard, TypedText(text, accepted=True))


def _remembering(wizard: Wizard, text: TypedText) -> Wizard:
    typed = {**wizard.draft.typed, wizard.draft.page: text}
    return replace(wizard, draft=replace(wizard.draft, typed=typed))


@move
def undo(request: Request, wizard: Wizard) -> Wizard:
    """Take back the last number placed, or else the last change to the build."""
    draft = wizard.draft
    if hand := draft.hand:
        return wizard.with_hand(Hand(hand.numbers, hand.given[:-1]) if hand.given else None)
    if not draft.history:
        raise Refusal("There is nothing to undo.")
    if earlier_game := draft.history[-1].game_id:
        return wizard.undone(request.games.find(earlier_game, offered_only=True))
    return wizard.undone(wizard.game)


@move
def start_over(request: Request, wizard: Wizard) -> Wizard:
    """Back to a blank build, on the server's current rules. Undo reverses it unless those are new."""
    if wizard.draft.page == GAME_PAGE:
        return wizard
    blank = wizard.restarted(request.games.latest_for(wizard.character) or wizard.game)
    if blank.game != wizard.game:
        return blank
    wizard = replace(wizard, draft=replace(wizard.draft, typed={}, focus=None, hand=None))
    return wizard.with_build(blank.build).at(wizard.game.steps[0].id)
