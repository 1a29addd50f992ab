"""The forms that a page of scores opens."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import Any

from discord import ui

from bot.records.stored import fingerprint
from bot.usecases.wizard.state import Wizard, handle_of
from cogs.kit.forms import Form
from cogs.kit.routes import Route
from cogs.kit.text import clip, plain
from cogs.kit.widgets import field, option
from cogs.wizard import stat_facts, stat_lists
from cogs.wizard.pools import left_in_words
from core_rules import limits
from core_rules.character.build import Scores
from core_rules.schema.fields import Stat
from core_rules.text.phrases import listed

MOST_FIELDS = 5
_MOST_TYPED_IN_ORDER = 12
# With fewer stats, setting them one by one is as quick.
_LEAST_SET_BY_SCORE = 7


def typing_form(wizard: Wizard) -> Form:
    """Type scores: one box for any typed or pasted text."""
    scoring, sample = wizard.scoring, _sample_scores(wizard)
    step, stats = scoring.step, scoring.stats[:_MOST_TYPED_IN_ORDER]
    shown = [step.shown(stat.id, scoring.evaluation, sample) for stat in stats]
    named = ", ".join(f"{stat.name} {score}" for stat, score in zip(stats[:2], shown, strict=False))
    lines = [f"Name the ones to change, such as:\n**{plain(named)}**"]
    if len(scoring.stats) <= _MOST_TYPED_IN_ORDER and step.kind != "list":
        order = listed([stat.name for stat in stats], most=_MOST_TYPED_IN_ORDER)
        lines.append(f"Or give them all, in the order {plain(order)}:\n{plain(' '.join(shown))}")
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


def _sample_scores(wizard: Wizard) -> Scores:
    """Scores to show as an example, the same every time."""
    scoring = wizard.scoring
    sample = dict(scoring.evaluation.chosen)
    if quick_sets := list(scoring.quick_sets().values()):
        return sample | scoring.in_order(quick_sets[len(quick_sets) // 2].scores)
    if wizard.placing:
        numbers = chain(wizard.placing.arrays[0], repeat(wizard.placing.step.resting))
        return sample | {stat.id: number for stat, number in zip(scoring.stats, numbers, strict=False)}
    for stat in scoring.stats[:_MOST_TYPED_IN_ORDER]:
        settable = list(scoring.step.settable(stat, scoring.evaluation))
        if settable:
            sample |= settable[len(settable) // 2]
    return sample


def numbers_form(wizard: Wizard, handles: Sequence[str]) -> Form:
    """A box for the score of each stat."""
    scoring = wizard.scoring
    fields = []
    for handle in handles[:MOST_FIELDS]:
        stat = wizard.stat_named(handle)
        hint = " · ".join(filter(None, [scoring.range_text(stat), stat_facts.hint(scoring, stat)]))
        fields.append(
            field(handle, stat.name, scoring.text_of(stat), most=limits.NAME, hint=hint, required=True)
        )
    title = scoring.step.name
    if scoring.balances and all(balance.left >= 0 for balance in scoring.balances):
        *others, last = scoring.balances
        title = " + ".join([*(f"{each.left:,}" for each in others), left_in_words(last)])
    return Form(
        title, Route.NUMBERS(wizard.character.id, wizard.token()), *fields, opener="Type their scores"
    )


def scores_to_give(wizard: Wizard) -> dict[str, list[Stat]]:
    """The stats in view that can take each score, highest first, if the step suits such a form."""
    scoring = wizard.scoring
    if len(scoring.stats) < _LEAST_SET_BY_SCORE:
        return {}
    takers: dict[str, list[Stat]] = {}
    heights: dict[str, int] = {}
    for stat in stat_lists.open_section(wizard):
        targets, start = scoring.targets(stat), scoring.start_text(stat)
        for target in targets:
            if target.text != start:
                takers.setdefault(target.text, []).append(stat)
                heights[target.text] = scoring.evaluation.given(stat.id) + target.scores[stat.id]
        if not targets or len(takers) > MOST_FIELDS:
            return {}
    return {score: takers[score] for score in sorted(takers, key=lambda score: -heights[score])}


def by_score_form(wizard: Wizard) -> Form | None:
    """Set several: for each score, a menu of the stats that have it."""
    scoring = wizard.scoring
    fields: list[ui.Label[Any]] = []
    for score, stats in scores_to_give(wizard).items():
        options = []
        for stat in stats:
            is_set = scoring.text_of(stat) == score
            options.append(
                option(stat.name, handle_of(stat.id), stat_facts.hint(scoring, stat), chosen=is_set)
            )
        picker: ui.Select[Any] = ui.Select(
            custom_id=score,
            placeholder="None",
            options=options,
            min_values=0,
            max_values=len(options),
            required=False,
        )
        fields.append(ui.Label(text=clip(f"Which get {score}?", 45), component=picker))
    if not fields:
        return None
    custom_id = Route.BY_SCORE(wizard.character.id, wizard.token(), section_stamp(wizard))
    return Form(scoring.step.name, custom_id, *fields)


def section_stamp(wizard: Wizard) -> str:
    """Changes with the stats and scores that Set several shows, so an old form cannot wipe newer scores."""
    return fingerprint([(stat.id, wizard.scoring.text_of(stat)) for stat in stat_lists.open_section(wizard)])


def find_form(wizard: Wizard) -> Form:
    """Find: one box for part of a stat's name."""
    return Form(
        f"Find in {wizard.scoring.step.name}",
        Route.FIND(wizard.character.id, wizard.token()),
        field("name", "Any part of the name", most=limits.NAME, required=True),
    )
