"""The wizard's pages for steps that spend points."""

from collections.abc import Iterator, Sequence
from typing import Any

from discord import ui

from bot.usecases.wizard.drafts import Wizard
from cogs.kit.numbers import phrase_lines, stat_lines, stat_phrases
from cogs.kit.routes import Route
from cogs.kit.text import Room, chunks, length, page_of, paginate, plain
from cogs.kit.widgets import (
    AMBER,
    BLUE,
    PRIMARY,
    SECONDARY,
    Part,
    Screen,
    button,
    menu,
    option,
    row,
    separator,
)
from cogs.wizard.frame import heading, navigation
from cogs.wizard.shortcuts import shortcut_menu
from core_rules.creation.builds import allowance
from core_rules.model.build import Allowance, Move, Verdict
from core_rules.play.sheet import Row
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import ScaledStep
from core_rules.steps.scored import ScoredStep
from core_rules.text.cleaning import fold
from core_rules.text.wording import counted

# Up to this many stats each get their own pair of buttons; beyond it, the player picks one from a menu.
_MOST_WITH_BUTTONS = 6
_STATS_ROOM = 1000
_COMPUTED_ROOM = 600
_STATS_ON_A_PAGE = 15


def scoring_page(wizard: Wizard, step: ScoredStep) -> Screen:
    character_id, page, scores = wizard.character.id, wizard.draft.page, wizard.build.scores
    allowed, room = allowance(wizard.game, step, wizard.build), Room()
    verdict, rows = step.judge(scores, allowed), wizard.sheet.step_rows(step)
    top = heading(wizard, room)
    left = step.left(scores, allowed)
    # Points left over are the normal state of a draft, so they belong in the status and not in a warning.
    unspent = step.under_budget(left, allowed.budget) if left and allowed.budget is not None else ""
    problems = [f"⚠️ {plain(p)}" for p in verdict.problems if not (unspent and p.startswith(unspent))]
    outlet = "".join(p.removeprefix(unspent) for p in verdict.problems if unspent and p.startswith(unspent))
    status = room.take(_status(step, wizard, allowed, left, verdict, outlet))
    meanings = ""
    if isinstance(step, PointBuyStep) and len(rows) <= _MOST_WITH_BUTTONS:
        table = room.take("\n".join(stat_lines(rows)))
        meanings = " · ".join(f"{stat.name}: {stat.description}" for stat in step.stats if stat.description)
        controls = _button_pairs(wizard, step, allowed)
    else:
        table, controls = _one_at_a_time(wizard, step, allowed, rows, room)
    warnings = room.fit(problems, 400, where=" in the review")
    computed = _computed(wizard, step, room)
    about = room.fit([f"-# {plain(step.description)}"] if step.description else [], 620)
    key = room.fit([f"-# {plain(meanings)}"] if meanings else [], 500)
    return Screen(
        top,
        status,
        about,
        table,
        key,
        warnings,
        separator() if computed else None,
        computed,
        *controls,
        shortcut_menu(wizard, step, allowed),
        row(
            button("Type scores", Route.TYPE(character_id, page), PRIMARY),
            button("Random", Route.RANDOM(character_id, page)),
        ),
        separator(),
        *navigation(
            wizard,
            button("Next", Route.GO_TO(character_id, page + 1), PRIMARY if verdict.legal else SECONDARY),
        ),
        colour=AMBER if wizard.alerts or problems else BLUE,
    )


def _status(
    step: ScoredStep, wizard: Wizard, allowed: Allowance, left: int | None, verdict: Verdict, outlet: str
) -> str:
    if left is None or allowed.budget is None:
        return "### No budget\nSet the scores as you like, then press **Next**."
    title = f"{step.points(left)} left" if left >= 0 else f"{step.points(-left)} over budget"
    free = step.free_left(wizard.build.scores, allowed) if isinstance(step, ScaledStep) else 0
    bonus = f" · {counted(free, 'free Scale-up')}" if free else ""
    if verdict.xp and verdict.legal:
        advice = f"Nothing more can be bought, so the rest becomes {verdict.xp:,} XP. Press **Next**."
    elif verdict.legal and not (left and isinstance(step, PointBuyStep)):
        advice = "These scores are legal. Press **Next**."
    elif left < 0:
        advice = "Lower a score with −, or press **Undo**."
    elif left == 0:
        advice = "Mend what is marked ⚠️ below."
    else:
        advice = f"{plain(outlet)} Use + and −, or a shortcut below.".lstrip()
    return f"### {plain(title)}{bonus}\n{advice}"


def _computed(wizard: Wizard, step: ScoredStep, room: Room) -> str:
    groups = wizard.sheet.group_rows(step) if isinstance(step, ScaledStep) else []
    formulas = wizard.game.formulas
    # With more than will fit, those that this step feeds come first.
    derived = sorted(
        wizard.sheet.derived_rows(),
        key=lambda r: len(formulas) > 12 and step.labels.keys().isdisjoint(formulas[r.stat.id].names),
    )
    lines = [*phrase_lines(groups), *phrase_lines(derived)]
    if length("\n".join(lines)) > min(_COMPUTED_ROOM, room.left):  # run them on, and count those left out
        return room.fit(stat_phrases([*groups, *derived]), _COMPUTED_ROOM, " · ", " in the review")
    return room.take("\n".join(lines))


def _move_button(wizard: Wizard, move: Move, label: str) -> ui.Button[Any]:
    custom_id = Route.NUDGE(wizard.character.id, wizard.draft.page, move.key, move.change)
    return button(f"{'+' if move.change > 0 else '−'} {label}", custom_id, enabled=move.refusal is None)


def _button_pairs(wizard: Wizard, step: PointBuyStep, allowed: Allowance) -> list[Part]:
    brief = len({fold(stat.name[:3]) for stat in step.stats}) == len(step.stats)
    buttons = [
        _move_button(wizard, move, stat.name[:3] if brief else stat.name)
        for stat in step.stats
        for move in step.moves(stat, wizard.build.scores, allowed)
    ]
    return [row(*some) for some in chunks(buttons, 4)]


def _one_at_a_time(
    wizard: Wizard, step: ScoredStep, allowed: Allowance, rows: list[Row], room: Room
) -> tuple[str, list[Part]]:
    character_id, page = wizard.character.id, wizard.draft.page
    stat = next((each for each in step.all_stats if each.id == wizard.draft.focus), step.all_stats[0])
    pages = paginate(rows, _STATS_ROOM, lambda each: length(plain(each.stat.name)) + 25, _STATS_ON_A_PAGE)
    index = next(number for number, some in enumerate(pages) if any(each.stat.id == stat.id for each in some))
    moves = step.moves(stat, wizard.build.scores, allowed)
    table = room.take("\n".join(stat_lines(pages[index], focus=stat.id)))
    groups = step.groups if isinstance(step, ScaledStep) else ()
    group_of = {member.id: f"Part of {group.name}" for group in groups for member in group.stats}
    picks = [
        option(
            f"{each.stat.name} {each.text}",
            each.stat.id,
            each.stat.description or group_of.get(each.stat.id, ""),
            chosen=each.stat.id == stat.id,
        )
        for each in pages[index]
    ]

    def turn(label: str, to: int) -> ui.Button[Any]:
        first = page_of(pages, to)[0][0].stat.id
        return button(
            label, Route.FOCUS(character_id, page, first), enabled=to != index and 0 <= to < len(pages)
        )

    return table, [
        row(turn("‹", index - 1), turn(f"{index + 1} of {len(pages)}", index), turn("›", index + 1))
        if pages[1:]
        else None,
        room.take(f"-# Pick which of the {plain(step.name)} the buttons change:"),
        menu(Route.FOCUS(character_id, page), "Pick one to change…", picks),
        *(row(*(_move_button(wizard, move, move.label) for move in pair)) for pair in chunks(moves, 2)),
        room.fit([f"-# {plain(line)}" for line in _prices(step, moves, allowed)], 350),
    ]


def _prices(step: ScoredStep, moves: Sequence[Move], allowed: Allowance) -> Iterator[str]:
    """What each raise costs or why it cannot be made, and any refund that is not the obvious one point."""
    for move in moves:
        if move.refusal and move.change > 0:
            yield move.refusal
        elif move.refusal or allowed.budget is None:
            continue
        elif move.change > 0:
            yield f"+ {move.label} {f'costs {step.points(move.cost)}' if move.cost else 'is free'}."
        elif move.cost < -1:
            yield f"− {move.label} returns {step.points(-move.cost)}."
