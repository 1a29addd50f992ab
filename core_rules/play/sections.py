"""A character's numbers and texts as the rows of a sheet."""

from core_rules.dice.filling import tidied
from core_rules.dice.printing import notation
from core_rules.engine.dice import derived_dice, dice_had
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.fractions import hundredths_of
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.steps.scaled import APTITUDE, SCALE, ScaledStep, scale_key
from core_rules.engine.steps.stats import StatStep
from core_rules.errors import Refusal
from core_rules.play.rows import DERIVED_TITLE, GROUPS_TITLE, Cell, Kind, Row, Section, Text
from core_rules.schema.extras import Derived
from core_rules.schema.fields import Stat
from core_rules.text.phrases import with_hundredths
from core_rules.wording.terms import hint_for


def sections_of(game: Game, evaluation: Evaluation) -> list[Section]:
    """Every section that has a row. A list of gear has what was issued; belongings say what is carried."""
    sections = []
    for step in game.scored_steps:
        numbers = evaluation.as_issued if step in game.gear_steps else evaluation
        rows = [with_extras(game, row, numbers) for row in rows_of(game, step, numbers)]
        sections.append(Section(step.name, rows, step_id=step.id, untaken=_untaken(game, step, numbers)))
        if rows and isinstance(step, ScaledStep):
            sections.append(Section(GROUPS_TITLE, group_rows(step, evaluation), Kind.COMPUTED, step.id))
    dice = [_dice_row(game, derived, evaluation) for derived in dice_had(game, evaluation)]
    sections.append(Section(DERIVED_TITLE, derived_rows(game, evaluation) + dice, Kind.COMPUTED))
    return [section for section in sections if section.rows or section.untaken]


def derived_rows(game: Game, evaluation: Evaluation) -> list[Row]:
    """The derived stats that belong to no one stat."""
    had = [derived for derived in game.derived if not derived.each and derived.id in evaluation.held]
    return [_derived_row(derived, derived, evaluation) for derived in had]


def group_rows(step: ScaledStep, evaluation: Evaluation) -> list[Row]:
    return [_pair_row(step, group, evaluation) for group in step.groups]


def texts_of(game: Game, evaluation: Evaluation) -> list[Text]:
    texts = []
    for step in game.steps:
        for field in step.fields_had(evaluation.build) if evaluation.in_use(step.id) else ():
            written = evaluation.build.texts.get(field.id, "")
            # What a player wrote stays in sight even if its condition has lapsed.
            if written or evaluation.as_issued.holds(field.when):
                text = Text(field.id, step.name, field.name, written, field.editable, field.most, step.id)
                texts.append(text._replace(required=field.required, is_long=field.long, hint=hint_for(field)))
    return texts


def rows_of(game: Game, step: ScoredStep, evaluation: Evaluation) -> list[Row]:
    """A row for each stat of a step that the character has, without what is derived from it."""
    if isinstance(step, ScaledStep):
        return _pair_rows(step, evaluation) if evaluation.in_use(step.id) else []
    rows = []
    for stat in step.held(evaluation):
        if not evaluation.number(stat.id).is_entry:
            rows.append(_with_bar(game, step, _row(step, stat, evaluation), evaluation))
        elif evaluation.held[stat.id]:
            rows.append(_as_entry(step, _row(step, stat, evaluation)))
    return rows


def _untaken(game: Game, step: ScoredStep, evaluation: Evaluation) -> list[Row]:
    """The entries that the character lacks, but has something derived from."""
    if step.id not in game.plan.steps_with_derived:
        return []
    rows = []
    for stat in step.all_stats:
        if game.is_entry(stat.id) and evaluation.value(stat.id) == 0:
            rows.append(
                with_extras(game, Row(stat, "", (_cell(evaluation, stat.id),), is_blank=True), evaluation)
            )
    return [row for row in rows if row.extras]


def _row(step: StatStep, stat: Stat, evaluation: Evaluation) -> Row:
    value, is_signed = evaluation.held[stat.id], step.definition.signed
    linked = evaluation.plan.numbers.get(evaluation.number(stat.id).linked or "")
    return Row(
        stat,
        step.written(value),
        (_cell(evaluation, stat.id),),
        label=step.labels.get(value, "") if is_signed else "",
        group=step.group_of(stat.id),
        linked=linked.name if linked else "",
        is_own=stat.id in evaluation.own,
        is_labelled=value in step.labels and not is_signed,
    )


def _with_bar(game: Game, step: StatStep, row: Row, evaluation: Evaluation) -> Row:
    key = row.stat.id
    terms, start = step.terms_of(key), evaluation.number(key).start
    empty = min(evaluation.amount(terms.min or 0, key), 0)
    full = max(evaluation.amount(terms.max or 0, key), empty + 1, row.value)
    if game.upgrade_for(key):
        full = max(full, step.play_span(key, evaluation)[1])
    start = evaluation.bases.get(key, 0) if start is None else evaluation.amount(start, key)
    is_blank = row.value == start and not (row.is_own or row.cells[0].bought or row.cells[0].adjusted)
    return row._replace(bar=(empty, full), is_blank=is_blank)


def _as_entry(step: StatStep, row: Row) -> Row:
    if not step.has_levels(row.stat.id):
        return row._replace(text="", is_labelled=False)
    if step.definition.gear:
        return row._replace(text=f"× {row.value:,}", is_labelled=False)
    return row


def _pair_rows(step: ScaledStep, evaluation: Evaluation) -> list[Row]:
    empty = min(step.scales[0].min, 0)
    bar = (empty, max(step.scales[-1].max, empty + 1))
    rows = []
    for group in step.groups:
        rows += [
            _pair_row(step, stat, evaluation)._replace(bar=bar, group=group.name) for stat in group.stats
        ]
    return rows


def _pair_row(step: ScaledStep, stat: Stat, evaluation: Evaluation) -> Row:
    cells = (_cell(evaluation, stat.id, APTITUDE), _cell(evaluation, scale_key(stat.id), SCALE))
    return Row(stat, step.show(stat.id, evaluation.held), cells)


def with_extras(game: Game, row: Row, evaluation: Evaluation) -> Row:
    """The row with what is derived from its stat alone."""
    extras = []
    for derived in game.derived_for_each:
        key = derived.key_for(row.stat.id)
        if evaluation.value(key) is not None and evaluation.number(key).subject == row.stat.id:
            stat = Stat.model_construct(name=derived.name, id=key, short=derived.short)
            extras.append(_derived_row(derived, stat, evaluation)._replace(known_as=(derived.id,)))
    return row._replace(extras=tuple(extras)) if extras else row


def _derived_row(derived: Derived, stat: Stat, evaluation: Evaluation) -> Row:
    cell = _cell(evaluation, stat.id)
    hundredths = hundredths_of(evaluation, stat.id)
    return Row(stat, with_hundredths(cell.value, hundredths, derived.signed), (cell,), hundredths=hundredths)


def _dice_row(game: Game, derived: Derived, evaluation: Evaluation) -> Row:
    try:
        text = notation(tidied(derived_dice(game, evaluation, derived)), spaced=False)
    except Refusal:  # /roll says why
        text = "none"
    return Row(derived, text, ())


def _cell(evaluation: Evaluation, key: str, part: str = "") -> Cell:
    bought, adjusted = evaluation.progress.bought.get(key, 0), evaluation.progress.adjusted.get(key, 0)
    return Cell(key, evaluation.value(key) or 0, bought, adjusted, part)
