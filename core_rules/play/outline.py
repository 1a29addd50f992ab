"""How each section of a sheet is drawn: its style, its small headings, and what it folds away.

Messages and pictures draw the same outline, each in its own way.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from core_rules.play.layout import LaidOut, Placed
from core_rules.play.rows import Kind, Row, Section, Text
from core_rules.play.sheet import Sheet
from core_rules.schema.layout import Everything
from core_rules.text.cleaning import fold
from core_rules.text.phrases import listed
from core_rules.wording import sheets as words

_MOST_IN_A_SHORT_SECTION = 10
_MOST_WITH_BARS = 12
_FEWEST_ZEROS_FOLDED = 3
_FEWEST_ROWS_TO_A_GROUP = 3


class Style(StrEnum):
    BARS = auto()
    """A few scores, each with a line and a bar."""
    COMPACT = auto()
    """Many scores, several to a line."""
    LADDER = auto()
    """Scores that have names, such as Great. Each cluster is one rung, and the highest comes first."""
    ENTRIES = auto()
    """Things that were taken from a list."""
    TOTALS = auto()
    """Every entry of a list, taken or not, by what is derived from it. A taken one has a label."""
    COMPUTED = auto()
    """Numbers with no bars."""
    TEXTS = auto()
    COUNTERS = auto()
    ACTIONS = auto()


_STYLE_OF_KIND = {Kind.COMPUTED: Style.COMPUTED, Kind.COUNTERS: Style.COUNTERS, Kind.ACTIONS: Style.ACTIONS}


@dataclass(frozen=True)
class Cluster:
    """Rows under one small heading. A link that the heading gives is left off its rows."""

    title: str
    rows: Sequence[Row]


@dataclass(frozen=True)
class Block:
    """What stands under one heading of a sheet."""

    title: str
    """Blank where it runs on under the heading before."""
    style: Style
    page: str = ""
    clusters: Sequence[Cluster] = ()
    texts: Sequence[Text] = ()
    """Those that are written."""
    unwritten: Sequence[str] = ()
    """The names of the other texts."""
    quiet_title: str = ""
    quiet: Sequence[Row] = ()
    """Stats that stand where they started but whose numbers are still needed in play."""
    remark: str = ""
    """A sentence on what is not shown, such as "The other 17 are at 0."."""
    is_described: bool = True
    """Whether a short list of entries has the start of each description."""

    @property
    def is_belongings(self) -> bool:
        return any(Everything.BELONGINGS in row.known_as for row in self.rows[:1])

    @property
    def rows(self) -> list[Row]:
        """The rows of every cluster."""
        return [row for cluster in self.clusters for row in cluster.rows]

    def quiet_phrases(self, write: Callable[[Row], str] = lambda row: row.text) -> list[str]:
        """Such as "Climb 20". `write` gives a row's score."""
        phrases = []
        for row in self.quiet:
            phrase = f"{row.stat.name} {write(row)}".rstrip()
            if row.extras:
                phrase += f" ({listed([f'{each.stat.name} {write(each)}' for each in row.extras])})"
            phrases.append(phrase)
        return phrases


def outline(laid_out: LaidOut, page: str | None = None) -> list[Block]:
    """The body of a sheet: one page of it, or else all its lines, each once."""
    shown = laid_out.sections if page is None else [each for each in laid_out.placed if each.page == page]
    blocks = []
    for placed in shown:
        if lines := laid_out.action_lines(placed.section):
            rows = [
                row._replace(text=line.summary) for row, line in zip(placed.section.rows, lines, strict=True)
            ]
            placed = replace(placed, section=replace(placed.section, rows=rows))
        blocks.append(block_of(placed))
    return blocks


def marks_used(sheet: Sheet) -> dict[str, str]:
    """What each kind of mark on the sheet means."""
    return words.meanings_of_marks(sheet.progress, sheet.current.xp_name)


def folded_rows(section: Section) -> list[Row]:
    """The rows that say too little about a character to have a place of their own."""
    blank = [row for row in section.rows if row.is_blank and not row.beside]
    if len(section.rows) > _MOST_IN_A_SHORT_SECTION:
        return blank
    zeros = [row for row in blank if row.value == 0]
    if len(zeros) >= _FEWEST_ZEROS_FOLDED:
        return zeros
    return []


def block_of(placed: Placed) -> Block:
    section = placed.section
    if section.kind is Kind.TEXTS:
        written = [text for text in section.texts if text.text]
        unwritten = [text.name for text in section.texts if not text.text]
        return Block(section.title, Style.TEXTS, placed.page, texts=written, unwritten=unwritten)
    entries = [*section.rows, *section.untaken]
    if not placed.bars and all(row.bar is None and len(row.extras) == 1 for row in entries):
        totals = sorted(map(_as_total, entries), key=lambda row: fold(row.stat.name))
        return Block(section.title, Style.TOTALS, placed.page, [Cluster("", totals)])
    folded = folded_rows(section) if placed.bars else []
    folded_ids = {row.stat.id for row in folded}
    shown = [_plainly_named(row) for row in section.rows if row.stat.id not in folded_ids]
    counted = _not_worth_naming(folded)
    counted_ids = {row.stat.id for row in counted}
    style = _style_of(placed, shown)
    named = [row for row in folded if row.stat.id not in counted_ids]
    quiet_title, quiet = _quiet([*named, *section.untaken])
    return Block(
        section.title,
        style,
        placed.page,
        _rungs(shown) if style is Style.LADDER else _clusters(shown),
        quiet_title=quiet_title,
        quiet=quiet,
        remark=_count_of(counted, section),
        is_described=placed.wanted is None or placed.wanted.descriptions,
    )


def _plainly_named(row: Row) -> Row:
    """Under its heading, "Sleep (book)", which is linked to Sleep, needs only that name."""
    if row.bar or not row.stat.name.startswith(f"{row.linked} ("):
        return row
    return row._replace(stat=row.stat.model_copy(update={"name": row.linked}), linked="")


def _as_total(row: Row) -> Row:
    label = row.text or (words.HAD if row.value else "")
    return row._replace(text=row.extras[0].text, label=label, extras=(), linked="", is_labelled=False)


def _quiet(rows: list[Row]) -> tuple[str, list[Row]]:
    """A title, and the rows under it. Of a stat at 0, only what is derived from it is news."""
    derived_names = {extra.stat.name for row in rows for extra in row.extras}
    if len(derived_names) == 1 and all(row.value == 0 and row.extras for row in rows):
        derived = [row.extras[0]._replace(stat=row.stat) for row in rows]
        return words.FOR_THE_REST.format(derived=derived_names.pop()), derived
    return words.UNCHANGED_TITLE, rows


def _not_worth_naming(folded: list[Row]) -> list[Row]:
    """The zeros or, where a great many stats start at one other score, those."""
    bare = [row for row in folded if not row.extras]
    if len(bare) > _MOST_WITH_BARS and len({row.text for row in bare}) == 1:
        return bare
    return [row for row in bare if row.value == 0]


def _count_of(rows: list[Row], section: Section) -> str:
    if not rows:
        return ""
    names, first = [row.stat.name for row in rows], rows[0]
    is_a_word = first.is_labelled and first.text[0].isalpha()
    return words.left_off(names, len(section.rows), first.text, first.label, is_a_word=is_a_word)


def _style_of(placed: Placed, shown: list[Row]) -> Style:
    if placed.section.kind in _STYLE_OF_KIND:
        return _STYLE_OF_KIND[placed.section.kind]
    if all(row.bar is None for row in placed.section.rows):
        return Style.ENTRIES
    if not placed.bars:
        return Style.COMPUTED
    if all(row.label and not (row.extras or row.beside) for row in shown):
        return Style.LADDER
    if len(shown) > _MOST_WITH_BARS:
        return Style.COMPACT
    return Style.BARS


def _rungs(rows: list[Row]) -> list[Cluster]:
    rungs: dict[int, list[Row]] = {}
    for row in rows:
        rungs.setdefault(row.value, []).append(row)
    return [Cluster(rungs[score][0].label, rungs[score]) for score in sorted(rungs, reverse=True)]


def _clusters(rows: list[Row]) -> list[Cluster]:
    """The rows by group, unless the headings would take up as much room as the rows."""
    if not rows:
        return []
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.group, []).append(row)
    named = [name for name in groups if name]
    is_sparse = len(rows) <= _MOST_WITH_BARS and len(rows) < len(named) * _FEWEST_ROWS_TO_A_GROUP
    if is_sparse or not named:
        return [Cluster("", rows)]
    return [_cluster(name or words.UNGROUPED_TITLE, members) for name, members in groups.items()]


def _cluster(title: str, rows: list[Row]) -> Cluster:
    link = rows[0].linked
    if not link or any(row.linked != link for row in rows):
        return Cluster(title, rows)
    if link not in title:
        title += f" ({link})"
    return Cluster(title, [row._replace(linked="") for row in rows])
