"""The page of a step that sets scores."""

from collections.abc import Iterator

from bot.usecases.wizard.state import Wizard
from cogs.kit.numbers import phrase_lines, stat_lines, stat_phrases
from cogs.kit.text import Room, bold, length, plain
from cogs.kit.widgets import AMBER, BLUE, Screen, separator
from cogs.wizard import stat_lists
from cogs.wizard.frame import Frame, navigation, next_button, small
from cogs.wizard.placing_page import placing_page
from cogs.wizard.score_controls import balance, score_controls
from core_rules.creation.scoring import Scoring
from core_rules.steps.scored import ScoredStep
from core_rules.text.wording import counted

# With more stats than this, only those that the player has changed are listed.
_MOST_WITH_BARS = 12
_COMPUTED_ROOM = 600


def scores_page(wizard: Wizard, step: ScoredStep, list_page: int) -> Screen:
    """The scores, what is left to spend, and the controls for the stat in hand."""
    if wizard.draft.quick_set:
        return placing_page(wizard)
    scoring, frame = wizard.scoring, Frame(wizard)
    room = frame.room
    status = [room.take(_points_left(scoring))]
    # A refusal says what to do next, and needs the space.
    if not wizard.alerts:
        problems = [f"⚠️ {plain(problem)}" for problem in scoring.score_problems]
        status.append(room.fit(problems, 200, where=" in the review"))
        status.append(room.take(_advice(scoring)))
        status.append(room.fit([small(line) for line in _about_stat_in_hand(wizard)], 350))
    scores = _scores(wizard, room)
    computed = _computed(wizard, room)
    return frame.screen(
        body=[room.fit([small(step.description)], 620), computed, separator() if computed else None, scores],
        status=status,
        controls=score_controls(wizard),
        navigation=navigation(wizard, next_button(wizard, done=_is_done(scoring))),
        colour=AMBER if scoring.score_problems or (scoring.left or 0) < 0 else BLUE,
    )


def _is_done(scoring: Scoring) -> bool:
    verdict = scoring.verdict
    return verdict.legal and not (scoring.left and verdict.warnings)


def _points_left(scoring: Scoring) -> str:
    if scoring.left is None:
        return "**No budget**"
    text = bold(balance(scoring.step, scoring.left))
    if free := scoring.free_scale_ups_left:
        text += f" · {counted(free, 'free Scale-up')}"
    return text


def _advice(scoring: Scoring) -> str:
    """What to do next, unless that is to go on spending, which the menu itself says."""
    if scoring.left is None:
        return "Set the scores as you like, then press **Next**."
    if scoring.left < 0:
        return "Lower a score, or press **Undo**."
    if scoring.verdict.legal and scoring.verdict.xp:
        return f"Nothing more can be bought, so the rest becomes {scoring.verdict.xp:,} XP. Press **Next**."
    if _is_done(scoring):
        return "All legal. Press **Next**."
    return ""


def _about_stat_in_hand(wizard: Wizard) -> Iterator[str]:
    """What the stat means, why a raise cannot be made, and any price that is not the obvious one point."""
    scoring, stat = wizard.scoring, wizard.stat_in_hand
    step, moves = scoring.step, scoring.moves(stat)
    if stat.description:
        yield f"{stat.name}: {stat.description}"
    if _is_done(scoring) and scoring.left is not None:
        return
    for move in moves:
        if move.refusal and move.change > 0:
            yield move.refusal
        elif move.refusal or scoring.left is None or abs(move.cost) == 1:
            continue
        elif move.cost > 0:
            yield f"+ {move.label} costs {step.points(move.cost)}."
        elif move.cost < 0:
            yield f"− {move.label} returns {step.points(-move.cost)}."
        elif move.change > 0:
            yield f"+ {move.label} is free."
    first_raise = next(move for move in moves if move.change > 0)
    if first_raise.refusal and (scoring.left or 0) > 0:
        # The rules' own words on unspent points say where else they can go.
        yield from (problem for problem in scoring.verdict.problems if problem not in scoring.score_problems)


def _scores(wizard: Wizard, room: Room) -> str:
    scoring = wizard.scoring
    step = scoring.step
    if len(step.all_stats) <= _MOST_WITH_BARS:
        rows = step.sections(scoring.evaluation, wizard.game.upgrade_of)[0].rows
        return room.fit(stat_lines(rows, focus=wizard.stat_in_hand.id), 1400)
    starts = step.start_scores()
    phrases = []
    for group in stat_lists.groups(wizard) or [stat_lists.Section("", step.all_stats)]:
        title = f"{plain(group.title)}: " if group.title else ""
        for stat in group.stats:
            if scoring.text_of(stat) != step.show(stat.id, starts):
                phrases.append(f"{title}{plain(stat.name)} **{scoring.text_of(stat)}**")
                title = ""
    if not phrases:
        return room.take(f"Nothing bought yet among the {len(step.all_stats)} {plain(step.name)}.")
    return room.take("**So far**\n") + room.fit(phrases, 2200, " · ", " in the review")


def _computed(wizard: Wizard, room: Room) -> str:
    """The Groups and derived stats, which follow from the scores."""
    step, plan = wizard.scoring.step, wizard.game.plan
    sections = step.sections(wizard.scoring.evaluation, ())
    groups = [row for section in sections if section.computed for row in section.rows]
    derived = wizard.sheet.derived_rows()
    text = "\n".join([*phrase_lines(groups), *phrase_lines(derived)])
    if length(text) <= min(_COMPUTED_ROOM, room.left):
        return room.take(text)
    # Too many: run them on, with those that this step feeds first.
    derived.sort(key=lambda row: step.names.keys().isdisjoint(plan.names_read_by(row.stat.id)))
    return room.fit(stat_phrases([*groups, *derived]), _COMPUTED_ROOM, " · ", " in the review")
