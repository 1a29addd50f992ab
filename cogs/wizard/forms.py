"""The forms that a page of scores opens."""

from collections.abc import Sequence
from random import Random
from typing import Any

from discord import ui

from bot.records import fingerprint
from bot.usecases.wizard.state import Wizard
from cogs.kit.routes import Route
from cogs.kit.text import plain
from cogs.kit.widgets import Form, field, option
from cogs.wizard import stat_lists
from core_rules import limits
from core_rules.creation.scoring import Scoring
from core_rules.model.build import Scores
from core_rules.text.wording import listed

MOST_FIELDS = 5
_MOST_TYPED_IN_ORDER = 12
# With fewer stats, setting them one by one is as quick.
_LEAST_SET_BY_SCORE = 7


def typing_form(wizard: Wizard) -> Form:
    """Type scores: one box for any typed or pasted text."""
    step, sample = wizard.scoring.step, _sample_scores(wizard.scoring)
    stats = step.all_stats
    named = ", ".join(f"{stat.name} {step.show(stat.id, sample)}" for stat in stats[:2])
    lines = [f"Name the ones to change, such as:\n**{plain(named)}**"]
    if len(stats) <= _MOST_TYPED_IN_ORDER:
        order = listed([stat.name for stat in stats], most=_MOST_TYPED_IN_ORDER)
        numbers = " ".join(step.show(stat.id, sample) for stat in stats)
        lines.append(f"Or give them all, in the order {plain(order)}:\n`{numbers}`")
    kept = wizard.draft.typed.get(step.id)
    return Form(
        "Type scores",
        Route.TYPED(wizard.character.id, wizard.token()),
        ui.TextDisplay("\n\n".join(lines)),
        field(
            "scores",
            step.name,
            kept.text if kept else "",
            most=limits.TYPED_SCORES,
            hint="Abbreviations and pasted tables work too",
            long=True,
            required=True,
        ),
    )


def _sample_scores(scoring: Scoring) -> Scores:
    """Scores to show as an example, the same every time."""
    if quick_sets := list(scoring.quick_sets().values()):
        return scoring.in_order(quick_sets[len(quick_sets) // 2].scores)
    return scoring.at_random(Random(0)).scores


def numbers_form(wizard: Wizard, stat_ids: Sequence[str]) -> Form | None:
    """A box for the score of each stat, unless the step has none of them any more."""
    scoring = wizard.scoring
    fields = []
    for stat in scoring.step.all_stats:
        if stat.id in stat_ids[:MOST_FIELDS]:
            score = scoring.text_of(stat)
            fields.append(field(stat.id, stat.name, score, most=12, hint=stat.description, required=True))
    if not fields:
        return None
    title = scoring.step.name
    if scoring.left is not None and scoring.left >= 0:
        title = f"{scoring.step.points(scoring.left)} left"
    return Form(title, Route.NUMBERS(wizard.character.id, wizard.token()), *fields)


def scores_to_give(wizard: Wizard) -> list[str]:
    """Every score but the starting one, highest first, if the step suits a form with a menu for each."""
    scoring, stat = wizard.scoring, wizard.stat_in_hand
    targets = scoring.targets(stat)
    if len(scoring.step.all_stats) < _LEAST_SET_BY_SCORE or len(targets) > MOST_FIELDS + 1:
        return []
    start = scoring.step.show(stat.id, scoring.step.start_scores())
    return [target.text for target in reversed(targets) if target.text != start][:MOST_FIELDS]


def by_score_form(wizard: Wizard) -> Form | None:
    """Set several: for each score, a menu of the stats that have it."""
    scoring, stats = wizard.scoring, stat_lists.open_section(wizard).stats
    fields: list[ui.Label[Any]] = []
    for score in scores_to_give(wizard):
        options = [option(stat.name, stat.id, chosen=scoring.text_of(stat) == score) for stat in stats]
        picker: ui.Select[Any] = ui.Select(
            custom_id=score,
            placeholder="None",
            options=options,
            min_values=0,
            max_values=len(options),
            required=False,
        )
        fields.append(ui.Label(text=f"Which get {score}?", component=picker))
    if not fields:
        return None
    custom_id = Route.BY_SCORE(wizard.character.id, wizard.token(), section_stamp(wizard))
    return Form(scoring.step.name, custom_id, *fields)


def section_stamp(wizard: Wizard) -> str:
    """Changes with the stats and scores that Set several shows, so an old form cannot wipe newer scores."""
    return fingerprint(
        [(stat.id, wizard.scoring.text_of(stat)) for stat in stat_lists.open_section(wizard).stats]
    )


def find_form(wizard: Wizard) -> Form:
    """Find: one box for part of a stat's name."""
    return Form(
        f"Find in {wizard.scoring.step.name}",
        Route.FIND(wizard.character.id, wizard.token()),
        field("name", "Any part of the name", most=limits.NAME, required=True),
    )
