"""The ways to set many scores at once: pre-made scores, quick sets and typing."""

from random import Random

from discord import ui

from bot.usecases.wizard.drafts import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import Room, chunks, page_of, plain
from cogs.kit.widgets import (
    MENU_SIZE,
    PRIMARY,
    Form,
    Part,
    Screen,
    button,
    field,
    menu,
    option,
    pager,
    row,
    separator,
)
from cogs.wizard.frame import heading, undo_button
from core_rules import limits
from core_rules.creation.builds import allowance, premade
from core_rules.model.build import Allowance, Scores
from core_rules.steps.choice import ChoiceStep
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scored import ScoredStep
from core_rules.text.wording import listed

_MOST_TYPED_IN_ORDER = 12


def shortcut_menu(wizard: Wizard, step: ScoredStep, allowed: Allowance) -> Part:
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
        fitting = {each.scores for each in step.fitting_quick_sets(allowed)}
        sets = [
            option(each.text, f"set:{i}", each.note)
            for i, each in enumerate(step.quick_sets)
            if each.scores in fitting
        ]
    placeholder = " or ".join(["pre-made"] * bool(options) + ["quick set"] * bool(sets)).capitalize()
    custom_id = Route.SHORTCUT(wizard.character.id, wizard.draft.page)
    return menu(custom_id, f"{placeholder}…", [*options[: MENU_SIZE - len(sets)], *sets])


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
            for some in chunks(stats, 2)
        ),
        pager(Route.WIZARD, character_id, page=list_page, pages=len(pages)),
        separator(),
        row(button("Back", Route.GO_TO(character_id, draft.page)), undo_button(wizard)),
    )


def typing_form(wizard: Wizard, page: int, step: ScoredStep) -> Form:
    stats, sample = step.all_stats, _sample_scores(wizard, step)
    named = ", ".join(f"{stat.name} {step.show(stat.id, sample)}" for stat in stats[:2])
    lines = [f"Name the ones to change, such as:\n**{plain(named)}**"]
    if len(stats) <= _MOST_TYPED_IN_ORDER:
        order, numbers = listed([s.name for s in stats]), " ".join(step.show(s.id, sample) for s in stats)
        lines.append(f"Or give them all, in the order {plain(order)}:\n`{numbers}`")
    return Form(
        "Type scores",
        Route.TYPED(wizard.character.id, page),
        ui.TextDisplay("\n\n".join(lines)),
        field(
            "scores",
            step.name,
            wizard.draft.typed,
            most=limits.TYPED_SCORES,
            hint="Abbreviations and pasted tables work too",
            long=True,
            required=True,
        ),
    )


def _sample_scores(wizard: Wizard, step: ScoredStep) -> Scores:
    """A legal build to show as an example, the same every time."""
    allowed = allowance(wizard.game, step, wizard.build)
    if isinstance(step, PointBuyStep) and (sets := step.fitting_quick_sets(allowed)):
        return dict(zip(step.labels, sets[len(sets) // 2].scores, strict=True))
    return step.random_scores(allowed, Random(0))
