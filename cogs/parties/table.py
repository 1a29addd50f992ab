"""A party side by side: tables narrow enough for a phone, one game to a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from bot.pacing import paced
from bot.records import Character, Status
from bot.usecases.parties.parties import PartyView
from cogs.kit.numbers import gauge_text
from cogs.kit.text import bold, chunks, length, plain
from cogs.sheets.screens import STATUS_WORDS, player_of
from core_rules.model.fields import Stat
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import fold

# What a code block shows on a screen 360 px wide.
_LINE_WIDTH = 22
_SHORTEST_LABEL = 10
_MOST_ROWS = 30
_LEGEND_ROOM = 2400

# How good a number is: its Scale, then its value.
Rank = tuple[int, ...]


@dataclass(frozen=True)
class Column:
    """One member's numbers, with an item in each list for each line of their sheet."""

    character: Character
    game_name: str
    legend: str
    stats: list[Stat]
    texts: list[str]
    ranks: list[Rank]
    widest: int


@dataclass(frozen=True)
class Layout:
    """What the tables of members with the same stats share."""

    labels: list[str]
    """All of one length."""
    cell_width: int
    best: list[Rank | None]
    """For each line, the rank that gets a mark."""


@dataclass(frozen=True)
class Table:
    """Some lines of some columns. A large party has a thousand, so only those shown are written out."""

    heading: str
    columns: Sequence[Column]
    heads: list[str]
    layout: Layout
    lines: range

    @property
    def characters(self) -> list[Character]:
        """Those whom it shows."""
        return [column.character for column in self.columns]

    @property
    def size(self) -> int:
        """At least the length of `text`. A label's characters can count double."""
        line = 2 * len(self.layout.labels[0]) + len(self.columns) * self.layout.cell_width + 1
        return length(self.heading) + (len(self.lines) + 1) * line + len("\n```\n```")

    @property
    def text(self) -> str:
        """The heading, then the table in a code block."""
        labels, width = self.layout.labels, self.layout.cell_width
        header = " " * len(labels[0]) + "".join(head.ljust(width - 1).rjust(width) for head in self.heads)
        lines = [header.rstrip()]
        for index in self.lines:
            line = labels[index]
            for column in self.columns:
                mark = "*" if column.ranks[index] == self.layout.best[index] else " "
                line += (column.texts[index] + mark).rjust(width)
            lines.append(line.rstrip())
        return "\n".join([self.heading, "```", *lines, "```"])


async def columns_of(view: PartyView) -> list[Column]:
    """A column for each member whose sheet is to be compared."""
    readable = [(member.character, member.sheet) for member in view.members if member.sheet]
    # Where sheets are private, one's own beside a list of names is no comparison.
    if view.sheets_private and len(readable) == 1 and len(view.members) > 1:
        return []
    # A sheet keeps what it works out. Copies are dropped one by one, which spares the garbage collector.
    return [_column(character, replace(sheet)) async for character, sheet in paced(readable)]


def tables(columns: Sequence[Column]) -> Iterator[Table]:
    """Members with the same game and stats share tables."""
    alike: dict[tuple[str, ...], list[Column]] = {}
    for column in columns:
        key = (column.character.game_id, *[stat.id for stat in column.stats])
        alike.setdefault(key, []).append(column)

    # Versions of a game can have different stats, and the best is still the best of the whole game.
    ranks: dict[tuple[str, str], set[Rank]] = {}
    for (game_id, *stat_ids), group in alike.items():
        for index, stat_id in enumerate(stat_ids):
            ranks.setdefault((game_id, stat_id), set()).update([column.ranks[index] for column in group])

    for (game_id, *stat_ids), group in sorted(alike.items()):
        yield from _tables_of(group, [_best(ranks[game_id, stat_id]) for stat_id in stat_ids])


def member_line(character: Character) -> str:
    """A member's name and player, and their state unless they are in play."""
    line = f"{bold(character.name)} · {plain(player_of(character))}"
    if character.status is not Status.ACTIVE:
        line += f" · {STATUS_WORDS[character.status]}"
    return line


def _column(character: Character, sheet: Sheet) -> Column:
    rows = [row for section in sheet.sections for row in section.rows]
    texts = [row.text for row in rows]
    progress = sheet.progress
    facts = [*map(gauge_text, sheet.gauges), f"XP **{progress.xp:,}** of {progress.earned:,} earned"]
    return Column(
        character,
        sheet.made_under.name,
        legend=f"{member_line(character)}\n-# {' · '.join(facts)}",
        stats=[row.stat for row in rows],
        texts=texts,
        ranks=[row.rank for row in rows],
        widest=max(map(len, texts)),
    )


def _best(ranks: set[Rank]) -> Rank | None:
    """Where everyone is equal, nobody is best."""
    return max(ranks) if len(ranks) > 1 else None


def _tables_of(group: list[Column], best: list[Rank | None]) -> Iterator[Table]:
    # A cell is a space, the number and a place for the mark.
    cell_width = max(2, *(column.widest for column in group)) + 2
    longest_legend = max(length(f"`#00` {column.legend}") for column in group)
    most = max(min((_LINE_WIDTH - _SHORTEST_LABEL) // cell_width, _LEGEND_ROOM // longest_legend), 1)
    across = ceil(len(group) / ceil(len(group) / most))  # four make 2 and 2, not 3 and 1
    labels = [_label(stat, _LINE_WIDTH - across * cell_width) for stat in group[0].stats]
    margin = max(map(len, labels))
    layout = Layout([label.ljust(margin) for label in labels], cell_width, best)

    for columns in chunks(group, across):
        heads = _heads([column.character for column in columns])
        heading = f"### {plain(columns[0].game_name)}"
        for column, head in zip(columns, heads, strict=True):
            heading += f"\n`{head}` {column.legend}"
        for first in range(0, len(labels), _MOST_ROWS):
            yield Table(heading, columns, heads, layout, range(first, min(first + _MOST_ROWS, len(labels))))


def _label(stat: Stat, width: int) -> str:
    """A stat's name, shortened as little as will make it fit."""
    name = (stat.short or stat.name).replace("`", "'").replace("@", "＠")
    spellings = [name, name.rstrip(".")]
    first, _, last = name.rpartition(" ")
    if first:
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
