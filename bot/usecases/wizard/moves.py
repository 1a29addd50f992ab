"""The wizard's moves. Each is saved as it is made; one that the rules refuse says why on the panel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from bot.records import GAME_PAGE
from bot.request import Request, UseCase, reads, writes
from bot.usecases.wizard import drafts
from bot.usecases.wizard.drafts import Wizard
from core_rules import limits
from core_rules.creation import typed_scores
from core_rules.creation.builds import allowance, premade
from core_rules.errors import Refusal
from core_rules.model.build import Scores
from core_rules.steps.choice import ChoiceStep
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scored import ScoredStep
from core_rules.text.cleaning import paragraphs

P = ParamSpec("P")
S = TypeVar("S")

_OUTDATED = "That control is from an earlier screen. This is where the build stands now."


def _move(change: Callable[Concatenate[Request, Wizard, P], Wizard]) -> UseCase[Concatenate[int, P], Wizard]:
    def run(request: Request, character_id: int, /, *args: P.args, **kwargs: P.kwargs) -> Wizard:
        wizard = drafts.load(request, character_id)
        try:
            wizard = change(request, wizard, *args, **kwargs)
        except Refusal as refusal:
            wizard = wizard.refused(*refusal.reasons)
        return drafts.save(request, wizard)

    return writes(run)


def _on(wizard: Wizard, page: int, kind: type[S] | tuple[type[S], ...]) -> tuple[Wizard, S]:
    """The wizard on the page that the control came from, and that page's step."""
    there = wizard.at(page)
    if wizard.draft.page == GAME_PAGE or not isinstance(there.step, kind):
        raise Refusal(_OUTDATED)
    return there, there.step


def _on_scored(wizard: Wizard, page: int) -> tuple[Wizard, ScoredStep]:
    return _on(wizard, page, ScoredStep)


def _with_scores(wizard: Wizard, scores: dict[str, int]) -> Wizard:
    return wizard.with_build(replace(wizard.build, scores={**wizard.build.scores, **scores}))


@reads
def look(request: Request, character_id: int) -> Wizard:
    return drafts.shown(request, drafts.load(request, character_id))


@_move
def choose_game(request: Request, wizard: Wizard, game_id: str) -> Wizard:
    if wizard.draft.page != GAME_PAGE:
        raise Refusal(_OUTDATED)
    return wizard.playing(request.games.find(game_id, offered_only=True))


@_move
def go_to(request: Request, wizard: Wizard, page: int) -> Wizard:
    if wizard.draft.page == GAME_PAGE:
        return wizard
    for index, step in enumerate(wizard.game.steps[: max(page, 0)]):
        if (
            page > wizard.draft.page
            and isinstance(step, ChoiceStep)
            and (unmet := step.judge(wizard.build).problems)
        ):
            return wizard.at(index).refused(*unmet)
    return wizard.at(page)


@_move
def choose(request: Request, wizard: Wizard, page: int, option_id: str | None) -> Wizard:
    """Pick an option. Its pre-made scores are taken, unless that would overwrite the player's own."""
    wizard, step = _on(wizard, page, ChoiceStep)
    game, old = wizard.game, wizard.build
    choices = {key: value for key, value in {**old.choices, step.id: option_id}.items() if value}
    build = replace(old, choices=choices)
    if problems := step.judge(build).problems:
        raise Refusal(*problems)
    previous, option = step.chosen(old), step.chosen(build)
    made = option and premade(game, option, build)
    if not (option and made):
        return wizard.with_build(build).at(page + 1)
    filled = [each for each in game.scored_steps if option.scores.keys() & each.labels.keys()]
    earlier = previous and premade(game, previous, old)
    ready_made = [game.start_scores(), made.scores, *([earlier.scores] if earlier else [])]
    if not all(any(_same_in(each, old.scores, scores) for scores in ready_made) for each in filled):
        kept = f"Your own scores were kept. To swap them, pick Pre-made {option.name} from the menu."
        return replace(wizard.with_build(build).at(page + 1), aside=kept)
    open_pages = (index for index, later in enumerate(game.steps) if index > page and later not in filled)
    return wizard.with_build(made).at(next(open_pages, wizard.review_page))


def _same_in(step: ScoredStep, scores: Scores, others: Scores) -> bool:
    return all(scores[key] == others[key] for key in step.labels)


@_move
def focus_on(request: Request, wizard: Wizard, page: int, stat_id: str) -> Wizard:
    wizard, _ = _on_scored(wizard, page)
    return replace(wizard, draft=replace(wizard.draft, focus=stat_id))


@_move
def nudge(request: Request, wizard: Wizard, page: int, key: str, change: int) -> Wizard:
    wizard, step = _on_scored(wizard, page)
    scores, allowed = wizard.build.scores, allowance(wizard.game, step, wizard.build)
    candidates = (stat for stat in step.all_stats if key.startswith(stat.id))
    for move in (move for stat in candidates for move in step.moves(stat, scores, allowed)):
        if (move.key, move.change) == (key, change):
            return (
                wizard.refused(move.refusal)
                if move.refusal
                else _with_scores(wizard, {key: scores[key] + change})
            )
    raise Refusal(_OUTDATED)


@_move
def randomise(request: Request, wizard: Wizard, page: int) -> Wizard:
    wizard, step = _on_scored(wizard, page)
    return _with_scores(wizard, step.random_scores(allowance(wizard.game, step, wizard.build), request.rng))


@_move
def take_premade(request: Request, wizard: Wizard, page: int, choice_page: int) -> Wizard:
    wizard, step = _on_scored(wizard, page)
    option = _on(wizard, choice_page, ChoiceStep)[1].chosen(wizard.build)
    made = option and premade(wizard.game, option, wizard.build)
    if not made:
        raise Refusal("Those pre-made scores do not fit this table's rules.")
    return _with_scores(wizard, {key: made.scores[key] for key in step.labels})


@_move
def take_quick_set(request: Request, wizard: Wizard, page: int, index: int) -> Wizard:
    wizard, step = _on(wizard, page, PointBuyStep)
    fitting = step.fitting_quick_sets(allowance(wizard.game, step, wizard.build))
    if not 0 <= index < len(step.quick_sets) or step.quick_sets[index] not in fitting:
        raise Refusal("That quick set does not fit this table's rules.")
    return _placing(wizard, step, sorted(step.quick_sets[index].scores, reverse=True), [])


@_move
def place(request: Request, wizard: Wizard, stat_id: str) -> Wizard:
    """Give a stat the quick set's next number."""
    step, draft = wizard.step, wizard.draft
    if not (isinstance(step, PointBuyStep) and draft.quick_set and stat_id in step.labels):
        raise Refusal(_OUTDATED)
    return _placing(wizard, step, draft.quick_set, list(dict.fromkeys([*draft.placed, stat_id])))


def _placing(wizard: Wizard, step: PointBuyStep, numbers: list[int], placed: list[str]) -> Wizard:
    if len(set(numbers[len(placed) :])) > 1:
        return replace(wizard, draft=replace(wizard.draft, quick_set=numbers, placed=placed))
    order = dict.fromkeys([*placed, *step.labels])  # the rest all get the same number
    return _with_scores(wizard, dict(zip(order, numbers, strict=True))).at(wizard.draft.page)


@_move
def type_scores(request: Request, wizard: Wizard, page: int, typed: str) -> Wizard:
    wizard, step = _on_scored(wizard, page)
    kept = replace(wizard, draft=replace(wizard.draft, typed=paragraphs(typed)[: limits.TYPED_SCORES]))
    try:
        build = typed_scores.type_scores(wizard.game, step, wizard.build, typed).build
    except Refusal as refusal:
        advice = "Nothing changed. Press Type scores to correct what you typed."
        return replace(kept.refused(*refusal.reasons), aside=advice)
    if step.judge(build.scores, allowance(wizard.game, step, build)).problems:
        return kept.with_build(build)
    return replace(wizard, draft=replace(wizard.draft, typed="")).with_build(build)


@_move
def undo(request: Request, wizard: Wizard) -> Wizard:
    draft = wizard.draft
    if draft.placed:
        return replace(wizard, draft=replace(draft, placed=draft.placed[:-1]))
    if draft.quick_set:
        return wizard.at(draft.page)
    return wizard.undone() if draft.history else wizard.refused("There is nothing to undo.")


@_move
def start_over(request: Request, wizard: Wizard) -> Wizard:
    """Back to a blank build, on the server's current rules. Undo reverses it unless those are new."""
    if wizard.draft.page == GAME_PAGE:
        return wizard
    blank = wizard.restarted(request.games.latest_for(wizard.character) or wizard.game)
    if blank.game.digest != wizard.game.digest:
        return blank
    return replace(wizard, draft=replace(wizard.draft, typed="", focus=None)).with_build(blank.build).at(0)
