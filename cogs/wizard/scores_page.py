"""The page of a step that sets scores."""

from collections.abc import Iterator

from bot.usecases.wizard.state import Wizard
from cogs.kit.widgets import AMBER, BLUE, separator
from cogs.wizard import stat_facts, stat_lists
from cogs.wizard.array_page import array_page
from cogs.wizard.frame import Frame, introduction, navigation, next_or_skip, small
from cogs.wizard.page import Page
from cogs.wizard.pools import pools_line
from cogs.wizard.score_controls import score_controls
from cogs.wizard.score_lines import computed_lines, score_lines
from core_rules.engine.game import ScoredStep
from core_rules.wording.problems import worded


def scores_page(wizard: Wizard, step: ScoredStep, page_number: int) -> Page:
    """The scores, what is left to spend, and the controls for the stat in hand."""
    if wizard.placing:
        return array_page(wizard, wizard.placing)
    scoring, frame = wizard.scoring, Frame(wizard)
    room = frame.room
    status = [
        pools_line(scoring, room) or room.take("**No budget**"),
        stat_facts.problem_lines(wizard, scoring.score_problems, room),
        room.take(stat_lists.search_note(wizard)),
    ]
    if not wizard.alerts:
        status.append(room.take(stat_facts.advice(scoring)))
    # After Suggested, its reasons and the scores that it set need the room on a phone.
    has_room = not (wizard.alerts or wizard.reasons)
    if has_room:
        status.append(stat_facts.marked_lines(scoring, room))
    status.append(room.take(stat_facts.in_hand_line(scoring, wizard.stat_in_hand)))
    if has_room:
        status.append(room.fit([small(line) for line in _about_stat_in_hand(wizard)], 350))
    scores = score_lines(wizard, room)
    computed = computed_lines(wizard, room)
    is_over = any(balance.left < 0 for balance in scoring.balances)
    controls, extras = score_controls(wizard)
    return frame.page(
        body=[introduction(step, room), computed, separator() if computed else None, scores],
        status=status,
        controls=controls,
        extras=extras,
        navigation=navigation(wizard, next_or_skip(wizard, done=stat_facts.is_done(scoring))),
        colour=AMBER if scoring.score_problems or is_over else BLUE,
    )


def _about_stat_in_hand(wizard: Wizard) -> Iterator[str]:
    """What it means, why it cannot be raised, and any price but one point."""
    scoring, stat = wizard.scoring, wizard.stat_in_hand
    moves = scoring.moves(stat)
    if stat.description:
        yield stat.summary
    if (
        scoring.balances
        and stat_facts.is_done(scoring)
        and (scoring.verdict.xp or not any(each.left for each in scoring.balances))
    ):
        return
    for move in moves:
        if move.refusal and move.change > 0:
            yield worded(move.refusal)
        elif move.refusal or scoring.left is None or abs(move.cost) == 1:
            continue
        elif move.change < 0 and not wizard.may_replace(scoring.step):
            continue  # an update that can only add
        elif move.cost > 0:
            yield f"Raising {move.label} costs {scoring.points(move.cost)}."
        elif move.cost < 0:
            yield f"Lowering {move.label} returns {scoring.points(-move.cost)}."
        elif move.change > 0:
            yield f"Raising {move.label} is free."
    first_raise = next(move for move in moves if move.change > 0)
    if first_raise.refusal and (scoring.left or 0) > 0:
        # The rules' own words on unspent points say where else they can go.
        yield from (worded(each) for each in scoring.verdict.blocking if each not in scoring.score_findings)
