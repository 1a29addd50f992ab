"""Setting the numbers of a finished NPC to what a GM types."""

from core_rules.creation.typed_scores import TypedScores, type_scores
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.wording.problems import refusal_of


def with_typed(sheet: Sheet, typed: str) -> tuple[Sheet, list[str]]:
    """The sheet showing those numbers, and the lines that were not read. The scores may be of any step."""
    game, after = sheet.made_under, sheet
    refusals: list[Refusal] = []
    unread: list[str] | None = None
    for step in game.scored_steps:
        if unread == [] or step in game.gear_steps or not after.evaluation.applies(step.id):
            continue
        try:
            result = type_scores(game, step, after.build, typed, after.progress)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        after = _showing(after, result)
        unread = [line for line in result.passed_over if unread is None or line in unread]
    if refusals and unread != [] and after.build.scores == sheet.build.scores:
        raise refusals[0]
    if sheet.creation.verdict.legal and not after.creation.verdict.legal:
        raise refusal_of(after.creation.verdict.blocking)
    return after, unread or []


def _showing(sheet: Sheet, result: TypedScores) -> Sheet:
    """A score that was bought or adjusted is set that much lower, so that it comes to what was typed."""
    build, progress = result.build, sheet.progress
    scores = {}
    for key in result.keys:
        if gained := progress.bought.get(key, 0) + progress.adjusted.get(key, 0):
            scores[key] = (build.score_of(key) or 0) - gained
    return sheet.with_build(build.with_scores(scores))
