"""The wizard's pages for steps that spend points."""

from collections.abc import Sequence
from typing import Any

from discord import ui

from bot.usecases.drafts import Wizard
from cogs.kit.numbers import stat_lines, stat_phrases
from cogs.kit.routes import Route
from cogs.kit.text import Room, chunks, length, page_of, paginate, plain
from cogs.kit.widgets import (
    AMBER,
    BLUE,
    MENU_SIZE,
    PRIMARY,
    SECONDARY,
    Form,
    Part,
    Screen,
    button,
    field,
    menu,
    option,
    pager,
    row,
    rule,
)
from cogs.wizard.frame import heading, navigation, undo_button
from core_rules import limits, typed_scores
from core_rules.build import Allowance, Move
from core_rules.creation import allowance, premade
from core_rules.names import counted, fold, listed
from core_rules.sheet import Row
from core_rules.steps.choice import ChoiceStep
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import ScaledStep
from core_rules.steps.scored import ScoredStep

# Up to this many stats each get their own pair of buttons; beyond it, the player picks one from a menu.
_MOST_WITH_BUTTONS = 6
_STATS_ROOM = 1000
_STATS_ON_A_PAGE = 15


def scoring_page(wizard: Wizard, step: ScoredStep) -> Screen:
    character_id, page, scores = wizard.character.id, wizard.draft.page, wizard.build.scores
    allowed, room = allowance(wizard.game, step, wizard.build), Room()
    verdict, rows = step.judge(scores, allowed), wizard.sheet.step_rows(step)
    top = heading(wizard, room)
    status = room.take(_status(step, wizard, allowed, verdict.legal))
    if isinstance(step, PointBuyStep) and len(rows) <= _MOST_WITH_BUTTONS:
        described = sum(len(stat.description) for stat in step.stats) < 150
        table = room.take("\n".join(stat_lines(rows, described=described)))
        controls = _button_pairs(wizard, step, allowed)
    else:
        table, controls = _one_at_a_time(wizard, step, allowed, rows, room)
    left = step.left(scores, allowed)
    # Points left over are the normal state of a draft, and the status line already shows them.
    unspent = step.under_budget(left, allowed.budget) if left and allowed.budget is not None else None
    problems = [f"⚠️ {plain(p)}" for p in verdict.problems if not (unspent and p.startswith(unspent))]
    warnings = room.fit(problems, 400, where=" in the review")
    computed = _computed(wizard, step, room)
    about = room.fit([f"-# {plain(step.description)}"] if step.description else [], 620)
    return Screen(
        top,
        status,
        about,
        table,
        warnings,
        rule() if computed else None,
        computed,
        *controls,
        _shortcuts(wizard, step, allowed),
        row(
            button("Type scores", Route.TYPE(character_id, page), PRIMARY),
            button("Random", Route.RANDOM(character_id, page)),
        ),
        rule(),
        *navigation(
            wizard,
            button("Next", Route.GO_TO(character_id, page + 1), PRIMARY if verdict.legal else SECONDARY),
        ),
        colour=AMBER if wizard.alerts or problems else BLUE,
    )


def placing_page(wizard: Wizard, step: PointBuyStep, list_page: int) -> Screen:
    character_id, draft, room = wizard.character.id, wizard.draft, Room()
    pages = chunks([stat for stat in step.stats if stat.id not in draft.placed], 12)
    stats, list_page = page_of(pages, list_page)
    given = [
        f"{plain(step.labels[key])} **{n}**" for key, n in zip(draft.placed, draft.quick_set, strict=False)
    ]
    waiting = draft.quick_set[len(draft.placed) :]
    return Screen(
        heading(wizard, room),
        f"### Which gets the {waiting[0]}?",
        room.fit(given, 800, " · "),
        f"-# Then: {listed([str(number) for number in waiting[1:]])}",
        *(
            row(*(button(s.name, Route.PLACE(character_id, s.id), PRIMARY) for s in some))
            for some in chunks(stats, 3)
        ),
        pager(Route.WIZARD, character_id, page=list_page, pages=len(pages)),
        rule(),
        row(button("Back", Route.GO_TO(character_id, draft.page)), undo_button(wizard)),
    )


def typing_form(wizard: Wizard, page: int, step: ScoredStep) -> Form:
    order = listed([stat.name for stat in step.all_stats])
    hint = f"Or name only some: {typed_scores.example(step)}"
    return Form(
        "Type scores",
        Route.TYPED(wizard.character.id, page),
        ui.TextDisplay(f"Give every score in this order: {plain(order)}."),
        field(
            "scores",
            step.name,
            wizard.draft.typed,
            most=limits.TYPED_SCORES,
            hint=hint,
            long=True,
            required=True,
        ),
    )


def _status(step: ScoredStep, wizard: Wizard, allowed: Allowance, legal: bool) -> str:
    left = step.left(wizard.build.scores, allowed)
    if left is None or allowed.budget is None:
        return "### No budget\nSet the scores as you like, then press **Next**."
    title = f"{step.points(left)} left" if left >= 0 else f"{step.points(-left)} over budget"
    free = step.free_left(wizard.build.scores, allowed) if isinstance(step, ScaledStep) else 0
    bonus = f" · {counted(free, 'free Scale-up')}" if free else ""
    if legal and not (left and isinstance(step, PointBuyStep)):
        advice = "These scores are legal. Press **Next**."
    else:
        advice = "Use + and −, or save clicks with the shortcuts below them."
    return f"### {plain(title)}{bonus}\n{advice}"


def _computed(wizard: Wizard, step: ScoredStep, room: Room) -> str:
    groups = wizard.sheet.group_rows(step) if isinstance(step, ScaledStep) else []
    formulas = wizard.game.formulas
    # With more than will fit, those that this step feeds come first.
    derived = sorted(
        wizard.sheet.derived_rows(),
        key=lambda r: len(formulas) > 12 and step.labels.keys().isdisjoint(formulas[r.stat.id].names),
    )
    return room.fit(stat_phrases([*groups, *derived]), 600, " · ", " in the review")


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
    picks = [
        option(f"{r.stat.name} {r.text}", r.stat.id, r.stat.description, chosen=r.stat.id == stat.id)
        for r in pages[index]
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
        menu(Route.FOCUS(character_id, page), "Pick one to change…", picks),
        *(row(*(_move_button(wizard, move, move.label) for move in pair)) for pair in chunks(moves, 2)),
        room.fit([f"-# {plain(line)}" for line in _prices(step, moves, allowed)], 350),
    ]


def _prices(step: ScoredStep, moves: Sequence[Move], allowed: Allowance) -> list[str]:
    """What each raise costs, or why it cannot be made."""
    return [
        move.refusal or f"+ {move.label} {f'costs {step.points(move.cost)}' if move.cost else 'is free'}."
        for move in moves
        if move.change > 0 and (move.refusal or allowed.budget is not None)
    ]


def _shortcuts(wizard: Wizard, step: ScoredStep, allowed: Allowance) -> Part:
    options = []
    for index, choice in enumerate(wizard.game.steps):
        chosen = choice.chosen(wizard.build) if isinstance(choice, ChoiceStep) else None
        made = (
            premade(wizard.game, chosen, wizard.build)
            if chosen and chosen.scores.keys() & step.labels.keys()
            else None
        )
        if chosen and made:
            scores = " ".join(step.show(stat.id, made.scores) for stat in step.all_stats)
            options.append(option(f"Pre-made {chosen.name}", f"premade:{index}", scores))
    sets = []
    if isinstance(step, PointBuyStep):
        fitting = step.fitting_quick_sets(allowed)
        sets = [
            option(each.text, f"set:{i}", each.note)
            for i, each in enumerate(step.quick_sets)
            if each in fitting
        ]
    placeholder = " or ".join(["pre-made scores"] * bool(options) + ["a quick set"] * bool(sets))
    custom_id = Route.SHORTCUT(wizard.character.id, wizard.draft.page)
    return menu(custom_id, f"Use {placeholder}…", [*options[: MENU_SIZE - len(sets)], *sets])
