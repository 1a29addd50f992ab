"""A first page that fits a phone. It gives up headings, then long names, and last what other pages repeat."""

import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from cogs.kit.numbers import NARROW_COLUMNS, block_lines, code, headed, packed, score_phrase, tight_phrase
from cogs.kit.text import bold, plain
from core_rules.play.action_lines import ActionLine
from core_rules.play.layout import LaidOut, Placed
from core_rules.play.outline import Block, Cluster, Style, block_of
from core_rules.play.rows import Kind, Row
from core_rules.text.cleaning import one_line
from core_rules.text.phrases import shortened

# In pixels, as measured on the demo's page at 360 x 640. The room allows for one line that wraps unforeseen.
ROOM = 500
BUTTON_ROW = 44
MENU = 46
PORTRAIT = 92
"""So narrow a screen puts it under the lines that it belongs beside."""
_HEADING = 32
_LINE = 22
_SMALL_LINE = 19
_COLUMNS = 31
_SMALL_COLUMNS = 35
_BOLD_COLUMNS = 27
_TITLE_COLUMNS = 21

_MOST_REPEATED = 12
_LONGEST_TEXT = 60
# Of "Dexterity save DC 13", the last two words will do.
_BEFORE_INITIALS = re.compile(r"(?:[A-Za-z]+ )+(?=[A-Z]{2,} \d)")
_TERM = re.compile(r"(-?\d+)(?:d(\d+))?")
_MARKUP = re.compile(r"\*|\\(?=.)|\u200b|^(?:-#|#+) ")


def height(lines: Sequence[str]) -> int:
    """Of lines of Markdown, once they have wrapped."""
    total = 0
    for line in "\n".join(lines).splitlines():
        columns, each = _COLUMNS, _LINE
        if line.startswith("-# "):
            columns, each = _SMALL_COLUMNS, _SMALL_LINE
        elif line.startswith("**"):
            columns = _BOLD_COLUMNS
        elif line.startswith("#"):
            columns, each = _TITLE_COLUMNS, _HEADING
        shown = _MARKUP.sub("", line).replace("` ", " ")  # a number's frame is as wide as one letter
        shown = shown.replace("…", "...")
        total += each * (len(textwrap.wrap(shown, columns)) if len(shown) > columns else 1)
    return total


@dataclass
class _Part:
    """One section of the layout."""

    blocks: list[Block]
    repeats: bool
    names: Mapping[str, str]
    elsewhere: set[str]
    """The rows that a later page repeats in full."""
    is_tight: bool = False
    is_least: bool = False
    """A score that a later page repeats gives way to what stands beside it, such as its modifier."""
    is_cut: bool = False

    @property
    def lines(self) -> list[str]:
        if not self.is_tight:
            return [line for block in self.blocks for line in _roomy(block)]
        lines: list[str] = []
        for is_packed, blocks in groupby(self.blocks, lambda block: block.style not in _ONE_TO_A_LINE):
            if is_packed:
                lines += packed([each for block in blocks for each in self._phrases(block)], NARROW_COLUMNS)
            else:
                lines += [line for block in blocks for line in self._tight(block)]
        if self.is_cut and lines and self.blocks[-1].style is not Style.ACTIONS:  # their menu follows
            lines[-1] += "…"
        return lines

    @property
    def size(self) -> int:
        return sum(len(block.rows) + len(block.texts) for block in self.blocks)

    @property
    def is_on_another_page(self) -> bool:
        rows = [row for block in self.blocks for row in block.rows]
        return self.repeats or (len(rows) == self.size and all(row.stat.id in self.elsewhere for row in rows))

    def _phrases(self, block: Block) -> list[str]:
        phrases = []
        for row in block.rows:
            is_only_here = row.stat.id not in self.elsewhere and not self.repeats
            if block.style is Style.ENTRIES:
                phrase = f"{bold(row.stat.name)} {plain(row.text)}".rstrip()
            elif self.is_least and row.beside and row.stat.id in self.elsewhere:
                phrase = tight_phrase(row.beside[0], self._name(row))
            elif row.bar and block.style is not Style.COUNTERS:
                phrase = score_phrase(row, self._name(row), with_bought=is_only_here)
            else:
                phrase = tight_phrase(row, self._name(row))
            if row.extras and is_only_here:
                phrase = " · ".join([phrase, *(tight_phrase(each, self._name(each)) for each in row.extras)])
            phrases.append(phrase)
        return phrases

    def _name(self, row: Row) -> str:
        return self.names.get(row.stat.id) or row.stat.short or row.stat.name

    def _tight(self, block: Block) -> list[str]:
        if block.style is Style.LADDER:
            return [f"{code(rung.rows[0].text)} {_run(rung.rows)}" for rung in block.clusters]
        if block.style is Style.TEXTS and self.repeats:
            return [f"*{plain(shortened(one_line(each.text), _LONGEST_TEXT))}*" for each in block.texts]
        return _roomy(block)

    def cut(self) -> None:
        """Leave out the last line or, of scores, the lowest."""
        block = self.blocks.pop()
        if block.style in (Style.BARS, Style.COMPACT) and block.rows:
            block = replace(block, clusters=[Cluster("", sorted(block.rows, key=lambda row: -row.value))])
        self.is_cut |= bool(block.rows or block.texts)
        clusters = [*block.clusters[:-1], *(Cluster("", each.rows[:-1]) for each in block.clusters[-1:])]
        block = replace(block, clusters=[each for each in clusters if each.rows], texts=block.texts[:-1])
        if block.clusters or block.texts:
            self.blocks.append(block)


_ONE_TO_A_LINE = (Style.LADDER, Style.TEXTS, Style.ACTIONS)


def brief_lines(laid_out: LaidOut, page: str, names: Mapping[str, str], room: int) -> list[str]:
    """The sections of a page, in `room` pixels if that can be done without losing anything."""
    elsewhere: set[str] = set()
    for placed in laid_out.placed:
        if placed.repeats and placed.page != page:
            elsewhere.update(row.stat.id for row in placed.section.rows)
    parts = []
    for _, group in groupby(
        (each for each in laid_out.placed if each.page == page), lambda each: each.wanted
    ):
        sections = list(group)
        blocks = [_block(laid_out, each) for each in sections]
        parts.append(_Part(blocks, sections[0].repeats, names, elsewhere))
    for part in parts:
        while part.repeats and part.size > _MOST_REPEATED:
            part.is_tight = True
            part.cut()
    titled = [line for part in parts for line in headed(f"### {plain(part.blocks[0].title)}", part.lines)]
    if height(titled) <= room:
        return titled
    _shrink(parts, room)
    return [line for part in parts for line in part.lines]


def _shrink(parts: list[_Part], room: int) -> None:
    """Each section that repeats keeps a line for as long as anything else can give way."""
    heights = [height(part.lines) for part in parts]
    for place in reversed(range(len(parts))):
        if sum(heights) > room:
            parts[place].is_tight = True
            heights[place] = height(parts[place].lines)
    while sum(heights) > room:
        spare = [place for place, part in enumerate(parts) if part.is_on_another_page and heights[place]]
        repeats = [place for place in spare if parts[place].repeats]
        long = [place for place in repeats if heights[place] > _LINE and parts[place].size > 1]
        scores = [place for place, part in enumerate(parts) if not part.is_least]
        if long:
            place = max(long, key=heights.__getitem__)
            parts[place].cut()
        elif scores:
            place = scores[-1]
            parts[place].is_least = True
        elif spare:
            place = spare[0]
            parts[place].blocks = []
        else:
            break
        heights[place] = height(parts[place].lines)


def _block(laid_out: LaidOut, placed: Placed) -> Block:
    """Only their numbers. A repeat has one for each thing: those named by id, then the strongest."""
    if placed.section.kind is not Kind.ACTIONS:
        return block_of(placed)
    lines = laid_out.action_lines(placed.section)
    row_of = {row.stat.id: row for row in placed.section.rows}
    if placed.repeats:
        firsts: dict[str, ActionLine] = {}
        for line in lines:
            if line.roll or line.result:
                firsts.setdefault(line.usable.source or line.usable.key, line)
        lines = sorted(firsts.values(), key=_strength, reverse=True)
        named = placed.wanted.shows if placed.wanted else ()
        lines.sort(key=lambda line: f"actions.{line.usable.source}" not in named)
    rows = [row_of[each.usable.key]._replace(text=_BEFORE_INITIALS.sub("", each.numbers)) for each in lines]
    return Block(placed.section.title, Style.ACTIONS, placed.page, [Cluster("", rows)])


def _strength(line: ActionLine) -> float:
    """Roughly the mean of its result. One that is only a roll comes before them all."""
    if line.result is None:
        return math.inf
    total = 0.0
    for number, sides in _TERM.findall(line.result):
        total += int(number) * ((int(sides) + 1) / 2 if sides else 1)
    return total


def _roomy(block: Block) -> list[str]:
    if block.style is Style.ACTIONS:
        return [f"{bold(row.stat.name)} {plain(row.text)}".rstrip() for row in block.rows]
    clusters = [Cluster("", block.rows)] if block.style is Style.BARS else block.clusters
    return block_lines(replace(block, clusters=clusters, unwritten=(), remark="", is_described=False))


def _run(rows: Sequence[Row]) -> str:
    return ", ".join(tight_phrase(row._replace(text=""), row.stat.name) for row in rows)
