"""A party side by side: tables narrow enough for a phone, one game to a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from bot.fairness.pacing import paced
from bot.records.stored import Character
from cogs.kit.text import chunks, length, plain
from cogs.parties.columns import Column, TableCell
from core_rules.play.comparison import Rank
from core_rules.schema.fields import Stat
from core_rules.text.cleaning import fold

# What a code block shows on a screen 360 px wide.
_LINE_WIDTH = 22
_SHORTEST_LABEL = 10
_TABLE_ROOM = 3400
# A line whose characters all count double, and its share of the heads.
_LINE_ROOM = 50
# The heads come again after this many lines, so that a phone has them in view with any line.
_LINES_UNDER_HEADS = 12
_LEGEND_ROOM = 1600
_NOTHING = "·"


class Line(NamedTuple):
    """A line of a table. One without a key is a heading."""

    label: str
    key: str = ""


@dataclass(frozen=True)
class Table:
    """Some lines of some columns. A large party has a thousand, so only those shown are written out."""

    heading: str
    columns: Sequence[Column]
    heads: list[str]
    lines: Sequence[Line]
    cell_width: int
    best: dict[str, Rank]
    """For each key, the rank that gets a mark."""

    @property
    def characters(self) -> list[Character]:
        """Those whom it shows."""
        return [column.character for column in self.columns]

    @property
    def size(self) -> int:
        """At least the length of `text`. A label's characters can count double."""
        lines = len(self.lines) + len(self._runs)
        return length(self.heading) + lines * (2 * _LINE_WIDTH + 1) + len("\n```\n```")

    @property
    def text(self) -> str:
        """The heading, then the table in a code block."""
        if not self.lines:
            return self.heading
        margin, width = max(len(line.label) for line in self.lines if line.key), self.cell_width
        written = []
        for run in self._runs:
            written.append(" " * margin + "".join(head.ljust(width - 1).rjust(width) for head in self.heads))
            for line in run:
                text = line.label.ljust(margin)
                if line.key:
                    text += "".join(self._cell(column, line.key).rjust(width) for column in self.columns)
                written.append(text)
        return "\n".join([self.heading, "```", *(text.rstrip() for text in written), "```"])

    @property
    def _runs(self) -> list[list[Line]]:
        """The lines under each row of heads, which never parts a line from its heading or its stat."""
        runs: list[list[Line]] = [[]]
        for line in self.lines:
            is_full = len(runs[-1]) >= _LINES_UNDER_HEADS
            if is_full and runs[-1][-1].key and not line.label.startswith(" "):
                runs.append([])
            runs[-1].append(line)
        return runs

    def _cell(self, column: Column, key: str) -> str:
        entry = column.entries.get(key)
        if entry is None or not entry.text:
            return _NOTHING + " "
        return entry.text + ("*" if entry.rank == self.best.get(key) else " ")


async def tables(columns: Sequence[Column]) -> list[Table]:
    """Members of one game share tables, which have a line for whatever one of their members has."""
    by_game: dict[str, list[Column]] = {}
    for column in columns:
        by_game.setdefault(column.character.game_id, []).append(column)
    found: list[Table] = []
    for _, group in sorted(by_game.items()):
        best = await _best_ranks(group)
        # A cell is a space, the number and a place for the mark.
        cell_width = max(2, *(column.widest for column in group)) + 2
        async for some in paced(chunks(group, _columns_across(group, cell_width))):
            found += _tables_of(some, cell_width, best)
    return found


async def _best_ranks(group: list[Column]) -> dict[str, Rank]:
    """Where everyone is equal, nobody is best."""
    ranks: dict[str, set[Rank]] = {}
    async for column in paced(group):
        for key, entry in column.entries.items():
            ranks.setdefault(key, set()).add(entry.rank)
    return {key: max(seen) for key, seen in ranks.items() if len(seen) > 1}


def _columns_across(group: list[Column], cell_width: int) -> int:
    longest_legend = max(length(f"`#00` {column.legend}") for column in group)
    most = max(min((_LINE_WIDTH - _SHORTEST_LABEL) // cell_width, _LEGEND_ROOM // longest_legend), 1)
    return ceil(len(group) / ceil(len(group) / most))  # four make 2 and 2, not 3 and 1


def _tables_of(columns: Sequence[Column], cell_width: int, best: dict[str, Rank]) -> Iterator[Table]:
    heads = _heads([column.character for column in columns])
    heading = f"### {plain(columns[0].game_name)}"
    for column, head in zip(columns, heads, strict=True):
        heading += f"\n`{head}` {column.legend}"
    had: dict[str, TableCell] = {}
    for column in columns:
        had |= {key: entry for key, entry in column.entries.items() if not entry.is_blank}
    in_order = sorted(had.items(), key=lambda pair: pair[1].place)
    most = (_TABLE_ROOM - length(heading)) // _LINE_ROOM
    for lines in _runs_of_lines(in_order, _LINE_WIDTH - len(columns) * cell_width, most):
        yield Table(heading, columns, heads, lines, cell_width, best)


def _runs_of_lines(entries: list[tuple[str, TableCell]], label_width: int, most: int) -> list[list[Line]]:
    """The lines under their sections' headings, in runs that each fit in one table."""
    runs: list[list[Line]] = [[]]
    section = None
    for key, entry in entries:
        if len(runs[-1]) >= most - 1:
            runs.append([])
            section = None
        if entry.section != section:
            section = entry.section
            runs[-1].append(Line(_shortened(section.upper(), _LINE_WIDTH)))
        if entry.is_extra:
            runs[-1].append(Line(" " + _label(entry.stat, label_width - 1), key))
        else:
            runs[-1].append(Line(_label(entry.stat, label_width), key))
    return runs


def _label(stat: Stat, width: int) -> str:
    return _shortened(stat.short or stat.name, width)


def _shortened(name: str, width: int) -> str:
    """A name that is safe in a code block, shortened as little as will make it fit."""
    name = name.replace("`", "'").replace("@", "＠")
    spellings = [name, name.rstrip(".")]
    first, _, last = name.rpartition(" ")
    if first and last[:1].lower() not in "aeiou":  # "Intt" is no help for Initiate
        spellings.append(f"{first} {last[0]}{re.sub('[aeiou]', '', last[1:])}")  # Life Pnts
    for spelling in spellings:
        if len(spelling) <= width:
            return spelling
    return f"{name[: max(width - 1, 1)]}…"


def _heads(characters: list[Character]) -> list[str]:
    """The first letters of each name if they are plain and tell the columns apart, else numbers."""
    heads = [fold(each.name)[:3].title() for each in characters]
    usable = all(head.isascii() and head.isalpha() for head in heads) and len(set(heads)) == len(heads)
    return heads if usable else [f"#{number}" for number in range(1, len(heads) + 1)]
