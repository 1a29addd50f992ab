"""The moves that fill a whole step: pre-made scores, quick sets and Random."""

from dataclasses import replace

from bot.application.request import Request
from bot.records.draft_record import GAME_PAGE, REVIEW_PAGE, Hand
from bot.usecases.wizard.drafts import move
from bot.usecases.wizard.roll_moves import rolling
from bot.usecases.wizard.state import OUTDATED, Wizard
from core_rules.creation.random_builds import PartlyDone, random_build, topped_up
from core_rules.engine.premade import premade_start
from core_rules.engine.steps.step import Step
from core_rules.errors import Refusal


@move
def randomise(request: Request, wizard: Wizard, token: int) -> Wizard:
    """Give the step legal scores at random."""
    wizard = wizard.on_page_of(token)
    step = wizard.scoring.step
    if wizard.may_replace(step):
        with rolling(request, wizard) as roller:
            return wizard.with_build(wizard.scoring.at_random(request.rng, roller))
    filled = _topped_up(request, wizard, step)
    if filled.build == wizard.build:
        raise Refusal(f"Random found nothing to add to {step.name}.")
    return filled


@move
def randomise_build(request: Request, wizard: Wizard, only_unfinished: bool) -> Wizard:
    """Answer every step at random, or only those that have a problem. What the player wrote is kept."""
    if wizard.draft.page == GAME_PAGE:
        raise Refusal(OUTDATED)
    steps = []
    for step in wizard.game.steps:
        is_finished = wizard.final.verdict_of(step).legal and wizard.final.evaluation.applies(step.id)
        if wizard.may_replace(step) and not (is_finished and only_unfinished):
            steps.append(step)
    if steps:
        try:
            with rolling(request, wizard) as roller:
                progress = wizard.character.progress
                build = random_build(wizard.game, request.rng, wizard.build, steps, progress, roller=roller)
        except PartlyDone as partly:
            build = partly.build
            wizard = replace(wizard, aside=f"{partly} Press Random for the rest to go on.")
        wizard = wizard.with_build(replace(build, texts={**build.texts, **wizard.build.texts}))
    for kept in wizard.open_steps:
        if not wizard.may_replace(kept) and not wizard.final.verdict_of(kept).legal:
            wizard = _topped_up(request, wizard, kept)
    return wizard.at(REVIEW_PAGE)


def _topped_up(request: Request, wizard: Wizard, step: Step) -> Wizard:
    """Random for a step whose answers must stay, as in an update: it spends only what is left."""
    return wizard.with_build(topped_up(step, wizard.final, request.rng))


@move
def take_premade(request: Request, wizard: Wizard, token: int, choice_token: int) -> Wizard:
    """Take this step's scores from the option that was chosen on another page."""
    wizard = wizard.on_page_of(token)
    choice_page = wizard.page_named(choice_token)
    for step in wizard.game.choice_steps:
        option = step.chosen(wizard.build)
        if (
            step.id == choice_page
            and option
            and (made := premade_start(wizard.game, option, wizard.build, wizard.assessment.evaluation))
        ):
            scores = {key: score for key, score in made.scores.items() if key in wizard.scoring.step.names}
            return wizard.with_build(wizard.scoring.step.cleared(wizard.build).with_scores(scores))
    raise Refusal("Those pre-made scores do not fit this table's rules.")


@move
def take_quick_set(request: Request, wizard: Wizard, token: int, index: int) -> Wizard:
    """Begin handing out a quick set's numbers."""
    wizard = wizard.on_page_of(token)
    quick_set = wizard.scoring.quick_sets().get(index)
    if quick_set is None:
        raise Refusal("That quick set does not fit this table's rules.")
    wizard = wizard.with_hand(Hand(list(quick_set.scores)))
    assert wizard.placing
    return wizard.with_placed(wizard.placing.only_way_to_finish({}))
