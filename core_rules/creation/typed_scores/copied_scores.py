"""The scores that a copy of the bot's own sheet or wizard panel gives one step."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import dropwhile, takewhile

from core_rules.creation.scoring import Scoring
from core_rules.creation.typed_scores import own_screens
from core_rules.creation.typed_scores.copied_rows import Found, Rows, has_a_bar
from core_rules.creation.typed_scores.own_screens import CopiedLine, Copy, normal
from core_rules.creation.typed_scores.reading import as_read, refusal_for
from core_rules.creation.typed_scores.shown_scores import highest_at_creation, showing
from core_rules.creation.typed_scores.step_rules import Parts
from core_rules.creation.typed_scores.tokens import WHOLE_TEXT, Source, Unclear
from core_rules.errors import Refusal
from core_rules.evaluation.evaluation import Evaluation
from core_rules.model.build import Build
from core_rules.model.numbers import Role
from core_rules.text.wording import quoted

_FOLDED = re.compile(r"(?:unchanged|.+ for the rest): .*\.$")
_CUT_SHORT = re.compile(r"(?:…|\.\.\.)and \d+ more")
_TAKEN, _SO_FAR = "✓ ", "so far"


class Counts(Enum):
    """What a number on a screen counts besides what the player set."""

    NOTHING = auto()
    EARLIER_STEPS = auto()
    """Its base and what earlier steps add, as when a score is typed."""
    EVERYTHING = auto()


@dataclass
class Copied:
    """One step's part of a copy."""

    rows: dict[str, tuple[Found, Source]] = field(default_factory=dict)
    """By stat id."""
    counts: Counts = Counts.EVERYTHING
    omits_the_rest: bool = False
    """The screen leaves out the stats that are where they start."""
    strangers: list[str] = field(default_factory=list)
    """Rows that name no stat of the step, such as the other character's own entries."""

    def add(self, found: Sequence[Found], line: CopiedLine) -> None:
        for each in found:
            if each.stat.id in self.rows and self.rows[each.stat.id][0].parts != each.parts:
                raise Unclear(
                    line.source, f"{each.stat.name} is there twice, with different numbers. Keep one."
                )
            self.rows[each.stat.id] = each, line.source


def read_copy(copy: Copy, scoring: Scoring) -> tuple[Build, tuple[str, ...]]:
    """The build with the copy's scores for the step, and what was passed over. Raises `Refusal`."""
    try:
        copied, whose = _rows_and_character(copy, scoring)
        shown = _as_typed(copied, whose, scoring)
    except Unclear as error:
        raise refusal_for([error], name_lines=True) from None
    if copied.omits_the_rest:
        cleared = replace(scoring.step.cleared(scoring.build), own=scoring.build.own)
        scoring = Scoring(scoring.game, scoring.step, cleared)
    after, problems = showing(scoring, shown), []
    for found, source in copied.rows.values():
        problems += [Unclear(source, reason) for reason in after.out_of_reach(found.stat, {})]
    if problems:
        raise refusal_for(problems, name_lines=True)
    read = {source for _, source in copied.rows.values()}
    unread = [line.source.text for line in copy.lines if line.source not in read]
    return after.build, tuple(
        quoted(as_read(text))[1:-1] for text in dict.fromkeys(copied.strangers + unread)
    )


def _rows_and_character(copy: Copy, scoring: Scoring) -> tuple[Copied, Evaluation]:
    """The step's rows, and the character whose options and entries add to them."""
    links = {normal(name) for name in scoring.game.names.values()}
    if copy.step_title:
        # A page does not show other steps, so it is read as the page of this build.
        return _from_a_panel(copy, scoring, Rows(scoring, links)), scoring.evaluation
    sections = own_screens.sections(copy, scoring.game)
    copied = _from_a_sheet(sections, scoring, links)
    return copied, _character_on_the_sheet(copy, sections, scoring, links)


def _as_typed(copied: Copied, whose: Evaluation, scoring: Scoring) -> dict[str, Parts]:
    """The scores as a player would type them in this build, by stat id."""
    if not copied.rows and not copied.omits_the_rest:
        raise Unclear(WHOLE_TEXT, f"That copy shows no scores for {scoring.step.name}.")
    here, scores = scoring.evaluation, {}
    for stat_id, (found, source) in copied.rows.items():
        _check_row(found, source, scoring)
        first, *rest = found.parts
        if copied.counts is Counts.NOTHING:
            first += here.given(stat_id)
        elif copied.counts is Counts.EVERYTHING:
            first += here.given(stat_id) - here.bases.get(stat_id, 0) - whose.added(stat_id)
        scores[stat_id] = (first, *rest)
    return scores


def _from_a_panel(copy: Copy, scoring: Scoring, rows: Rows) -> Copied:
    """The page has hints and feedback too, so only the forms of its list of scores are read."""
    step, copied = scoring.step, Copied()
    for other in scoring.game.steps:
        if normal(other.name) == copy.step_title != normal(step.name):
            raise Unclear(WHOLE_TEXT, f"That is the page of {other.name}, and this step is {step.name}.")
    lines = [line for line in copy.body if not line.is_small_print]
    so_far = _under_so_far(lines, rows)
    for line in lines:
        if has_a_bar(line.text):
            _add_row_with_a_bar(copied, line, rows, scoring)
        elif line.text.startswith(_TAKEN):
            _add_phrases(copied, rows.phrases(line.text.removeprefix(_TAKEN))[:1], line)
        elif line in so_far:
            copied.counts = Counts.EARLIER_STEPS
            _add_phrases(copied, rows.phrases(line.text), line)
        elif rung := rows.rung(line.text, ", "):
            copied.counts = Counts.NOTHING
            copied.add(rung, line)
        elif (
            step.is_catalogue and not copied.rows and _is_a_run_of_entries(phrases := rows.phrases(line.text))
        ):
            _add_phrases(copied, phrases, line)
    lists_every_stat = any(has_a_bar(line.text) for line in lines)
    is_cut_short = any(_CUT_SHORT.search(line.text) for line in lines)
    copied.omits_the_rest = bool(copied.rows) and not lists_every_stat and not is_cut_short
    return copied


def _under_so_far(lines: Sequence[CopiedLine], rows: Rows) -> list[CopiedLine]:
    """The lines that list what has been bought in a long step, one for each group."""
    below = list(dropwhile(lambda line: line.text != _SO_FAR, lines))[1:]
    return below[:1] + list(takewhile(lambda line: _has_a_score(rows.phrases(line.text)), below[1:]))


def _has_a_score(phrases: Sequence[Found | str]) -> bool:
    return any(isinstance(each, Found) for each in phrases)


def _is_a_run_of_entries(phrases: Sequence[Found | str]) -> bool:
    return len(phrases) > 1 and all(isinstance(each, Found) for each in phrases[:2])


def _from_a_sheet(sections: dict[str, list[CopiedLine]], scoring: Scoring, links: Collection[str]) -> Copied:
    step, copied, rows = scoring.step, Copied(), Rows(scoring, links)
    lines = sections.get(step.id)
    if lines is None and step.id in [each.id for each in scoring.game.gear_steps]:
        lines = own_screens.belongings(sections)
    is_headed = lines is not None
    extras = {normal(each.short or each.name) for each in scoring.game.derived if each.each}
    # A later page may begin in the middle of the step.
    for line in sections[""] if lines is None else lines:
        if line.is_small_print or _FOLDED.match(line.text):
            continue
        if has_a_bar(line.text) and is_headed:
            _add_row_with_a_bar(copied, line, rows, scoring)
        elif not step.is_catalogue and (found := rows.with_a_bar(line.text)):
            copied.add([found], line)
        elif not step.is_catalogue and (rung := rows.rung(line.text, " · ")):
            copied.add(rung, line)
        else:
            phrases = rows.phrases(line.text)
            if any(f" · {name} " in line.text for name in extras):
                phrases = phrases[:1]
            _add_phrases(copied, phrases, line, is_headed)
    if lines is not None:
        copied.omits_the_rest = step.is_catalogue or any(line.text.endswith(".") for line in lines)
    return copied


def _add_row_with_a_bar(copied: Copied, line: CopiedLine, rows: Rows, scoring: Scoring) -> None:
    text = line.text.lstrip("█░ ")
    if found := rows.with_a_bar(line.text):
        copied.add([found], line)
    elif scoring.step.takes_own_entries:
        copied.strangers.append(line.source.text.replace("█", "").replace("░", ""))
    else:
        raise Unclear(line.source, f"{quoted(text)} is not a score of one of the {scoring.step.name}.")


def _add_phrases(
    copied: Copied, phrases: Sequence[Found | str], line: CopiedLine, is_a_row: bool = True
) -> None:
    copied.add([each for each in phrases if isinstance(each, Found)], line)
    if is_a_row and not line.text.endswith("."):
        copied.strangers += [each for each in phrases if isinstance(each, str) and re.search(r"\d", each)]


def _check_row(found: Found, source: Source, scoring: Scoring) -> None:
    """A copy may have been edited. Where a bar has a cell for each point, it must agree with its number."""
    try:
        scoring.from_shown(found.stat, found.parts)
    except Refusal as refusal:
        raise Unclear(source, refusal.reasons[0]) from None
    if found.drawn is None:
        return
    (filled, cells), score = found.drawn, found.parts[0]
    low, high = scoring.step.play_span(found.stat.id, scoring.evaluation)
    has_a_cell_for_each_point = low >= 0 and cells == high == highest_at_creation(scoring, found.stat)
    if has_a_cell_for_each_point and filled != min(score, cells):
        raise Unclear(source, f"The bar does not go with {found.stat.name} {score}. Correct one of them.")


def _character_on_the_sheet(
    copy: Copy, sections: dict[str, list[CopiedLine]], scoring: Scoring, links: Collection[str]
) -> Evaluation:
    """The sheet's own character, as far as is needed to tell what its options and entries add to the step."""
    game = scoring.game
    sources = [source for key in scoring.step.names for source, _ in game.plan.additions.get(key, ())]
    if not sources:
        return scoring.evaluation
    # A section is known to be whole only if another follows it on the page.
    whole = list(sections)[:-1]
    for source in sources:
        is_in_the_head = source.role is Role.OPTION and copy.page == 1
        if copy.page and not is_in_the_head and source.step_id not in whole:
            reason = f"This page does not show what {game.steps_by_id[source.step_id].name} adds to these."
            raise Unclear(WHOLE_TEXT, f"{reason} Type only the scores, as this step should show them.")
    values: dict[str, int] = {}
    for step in game.scored_steps:
        if step.id in sections:
            copied = _from_a_sheet(sections, Scoring(game, step, scoring.build), links)
            values |= {key: found.parts[0] for key, (found, _) in copied.rows.items() if key in step.names}
    build = Build(own_screens.choices(copy, game), game.start_scores() | values)
    return game.evaluate(build, opening=scoring.step.id, known=values)
