"""The wizard's moves. Each is saved as it is made. A `token` names the page that its control was on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.draft_record import GAME_PAGE, TypedText
from bot.request import Request, reads
from bot.usecases.wizard import drafts
from bot.usecases.wizard.drafts import move
from bot.usecases.wizard.state import OUTDATED, Wizard
from core_rules import limits
from core_rules.creation import typed_scores
from core_rules.creation.builds import steps_filled_by
from core_rules.creation.judging import Assessment
from core_rules.creation.scoring import Scoring, premade_start
from core_rules.errors import Refusal
from core_rules.model.build import Build
from core_rules.steps.choice import Option
from core_rules.text.cleaning import fold, paragraphs
from core_rules.text.names import suggestion
from core_rules.text.wording import quoted


@reads
def look(request: Request, character_id: int) -> Wizard:
    """The draft as it stands."""
    return drafts.shown(request, drafts.load(request, character_id))


@reads
def look_at_scores(request: Request, character_id: int, token: int) -> Wizard:
    """The draft on a page of scores, for opening a form. It has alerts if there is no such page any more."""
    wizard = drafts.load(request, character_id)
    try:
        there = wizard.on_page_of(token)
        return there.holding(there.stat_in_hand.id)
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
    page = wizard.page_named(token)
    if page in wizard.later_pages:
        earlier_pages = wizard.pages[: wizard.pages.index(page)]
        assessment = Assessment(wizard.game, wizard.build)
        for step in wizard.game.choice_steps:
            if step.id in earlier_pages and (problems := assessment.answer_problems(step)):
                return wizard.at(step.id).refused(*problems)
    return wizard.at(page)


@move
def choose(request: Request, wizard: Wizard, token: int, option_id: str | None) -> Wizard:
    """Pick an option. Its pre-made scores are taken, unless that would overwrite the player's own."""
    wizard = wizard.on_page_of(token)
    step = next((each for each in wizard.game.choice_steps if each.id == wizard.draft.page), None)
    if step is None:
        raise Refusal(OUTDATED)
    choices = dict(wizard.build.choices)
    choices.pop(step.id, None)
    if option_id:
        choices[step.id] = option_id
    build = replace(wizard.build, choices=choices)
    if problems := Assessment(wizard.game, build).answer_problems(step):
        raise Refusal(*problems)

    next_page = wizard.later_pages[0]
    option = step.chosen(build)
    made = premade_start(wizard.game, option, build) if option else None
    if option is None or made is None:
        return wizard.with_build(build).at(next_page)
    if _has_own_scores(wizard, step.chosen(wizard.build), option, made):
        kept = f"Your own scores were kept. To swap them, pick Pre-made {option.name} from the menu."
        return replace(wizard.with_build(build).at(next_page), aside=kept)
    open_pages = wizard.later_pages
    for filled in steps_filled_by(wizard.game, option):
        verdict = Scoring(wizard.game, filled, made).verdict
        if filled.id in open_pages and verdict.legal and not verdict.warnings:
            open_pages.remove(filled.id)
    return wizard.with_build(made).at(open_pages[0])


def _has_own_scores(wizard: Wizard, previous: Option | None, option: Option, made: Build) -> bool:
    """Whether a step that the option fills holds anything but its start or pre-made scores."""
    ready_made = [wizard.game.start_scores(), made.scores]
    if previous and (earlier := premade_start(wizard.game, previous, wizard.build)):
        ready_made.append(earlier.scores)
    for step in steps_filled_by(wizard.game, option):
        held = {key: wizard.build.scores[key] for key in step.names}
        if not any(held.items() <= scores.items() for scores in ready_made):
            return True
    return False


@move
def focus_on(request: Request, wizard: Wizard, token: int, stat_id: str) -> Wizard:
    """Take a stat in hand."""
    wizard = wizard.on_page_of(token)
    if wizard.scoring.stat(stat_id) is None:
        raise Refusal(OUTDATED)
    return wizard.holding(stat_id)


@move
def find(request: Request, wizard: Wizard, token: int, typed: str) -> Wizard:
    """List the stats whose names hold the text, and take the closest in hand."""
    wizard = wizard.on_page_of(token)
    step, wanted = wizard.scoring.step, fold(typed)
    found = [stat for stat in step.all_stats if any(wanted in fold(name) for name in stat.spellings)]
    if not found:
        hint = suggestion(typed, [stat.name for stat in step.all_stats])
        return wizard.refused(f"Nothing in {step.name} is called {quoted(typed)}. {hint}")
    found.sort(key=lambda stat: (fold(stat.name) != wanted, not fold(stat.name).startswith(wanted)))
    return replace(wizard.holding(found[0].id), found=found)


@move
def nudge(request: Request, wizard: Wizard, token: int, key: str, change: int) -> Wizard:
    """Move one number up or down by a step, and keep its stat in hand."""
    wizard = wizard.on_page_of(token)
    for stat in wizard.scoring.step.all_stats:
        if not key.startswith(stat.id):
            continue
        for offered in wizard.scoring.moves(stat):
            if (offered.key, offered.change) != (key, change):
                continue
            if offered.refusal:
                return wizard.refused(offered.refusal)
            return wizard.holding(stat.id).with_scores({key: wizard.build.scores[key] + change})
    raise Refusal(OUTDATED)


@move
def set_score(request: Request, wizard: Wizard, token: int, stat_id: str, written: str) -> Wizard:
    """Set one stat's score, and take the next stat in hand."""
    wizard = _with_written(wizard.on_page_of(token), {stat_id: written})
    stat_ids = [stat.id for stat in wizard.scoring.step.all_stats]
    following = min(stat_ids.index(stat_id) + 1, len(stat_ids) - 1)
    return wizard.holding(stat_ids[following])


@move
def set_scores(request: Request, wizard: Wizard, token: int, written: Mapping[str, str]) -> Wizard:
    """Set the scores of several stats, by id, and keep the last in hand."""
    return _with_written(wizard.on_page_of(token), written).holding(list(written)[-1])


@move
def set_by_score(
    request: Request, wizard: Wizard, token: int, shown: Sequence[str], picked: Mapping[str, Sequence[str]]
) -> Wizard:
    """Give each score to the stats picked for it. Any other stat that was shown goes back to its start."""
    wizard = wizard.on_page_of(token)
    scoring = wizard.scoring
    starts = scoring.step.start_scores()
    written = {}
    for stat in scoring.step.all_stats:
        scores = [score for score, stat_ids in picked.items() if stat.id in stat_ids]
        # The form opens with the present scores ticked, so a second tick is the new score.
        new_scores = [score for score in scores if score != scoring.text_of(stat)]
        if len(new_scores) > 1:
            raise Refusal(f"{stat.name} was given both {new_scores[0]} and {new_scores[1]}. Give it one.")
        if new_scores:
            written[stat.id] = new_scores[0]
        elif not scores and stat.id in shown:
            written[stat.id] = scoring.step.show(stat.id, starts)
    return _with_written(wizard, written)


def _with_written(wizard: Wizard, written: Mapping[str, str]) -> Wizard:
    if any(wizard.scoring.stat(stat_id) is None for stat_id in written):
        raise Refusal(OUTDATED)
    return wizard.with_scores(wizard.scoring.read(written))


@move
def type_scores(request: Request, wizard: Wizard, token: int, typed: str) -> Wizard:
    """Take typed or pasted scores. Text that may need correcting is kept for the form."""
    wizard = wizard.on_page_of(token)
    step, text = wizard.scoring.step, paragraphs(typed)[: limits.TYPED_SCORES]
    try:
        result = typed_scores.type_scores(wizard.game, step, wizard.build, typed)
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
    if draft.placed:
        return replace(wizard, draft=replace(draft, placed=draft.placed[:-1]))
    if draft.quick_set:
        return wizard.at(draft.page)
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
    if blank.game.digest != wizard.game.digest:
        return blank
    wizard = replace(wizard, draft=replace(wizard.draft, typed={}, focus=None))
    return wizard.with_build(blank.build).at(wizard.pages[0])
