"""A party side by side: tables narrow enough for a phone, one game to a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from bot.records import Character, Status
from cogs.kit.numbers import gauge_text
from cogs.kit.text import bold, chunks, length, plain
from cogs.sheets.screens import STATUS_WORDS, player_of
from core_rules.play.sheet import Row, Sheet
from core_rules.text.cleaning import fold

# What a code block shows on a screen 390 px wide.
_LINE_WIDTH = 26
_SHORTEST_LABEL = 10
_MOST_ROWS = 30
_LEGEND_ROOM = 2400

# The highest rank of each stat, by game and stat.
Best = dict[tuple[str, str], tuple[int, int]]


@dataclass(frozen=True)
class Column:
    character: Character
    sheet: Sheet
    rows: list[Row]


@dataclass(frozen=True)
class Block:
    text: str
    characters: list[Character]


def tables(members: Sequence[tuple[Character, Sheet]]) -> Iterator[Block]:
    columns = [
        Column(c, sheet, [row for section in sheet.sections for row in section.rows]) for c, sheet in members
    ]
    ranks: dict[tuple[str, str], list[tuple[int, int]]] = {}
    alike: dict[tuple[str, ...], list[Column]] = {}
    for column in columns:
        game_id = column.character.game_id
        alike.setdefault((game_id, *(row.stat.id for row in column.rows)), []).append(column)
        for row in column.rows:
            ranks.setdefault((game_id, row.stat.id), []).append(_rank(row))
    # Where everyone is equal, nobody is best.
    best = {key: max(found) for key, found in ranks.items() if min(found) != max(found)}
    for _, group in sorted(alike.items()):
        yield from _tables_of_one_game(group, best)


def member_line(character: Character) -> str:
    state = "" if character.status is Status.ACTIVE else f" · {STATUS_WORDS[character.status]}"
    return f"{bold(character.name)} · {plain(player_of(character))}{state}"


def _rank(row: Row) -> tuple[int, int]:
    return row.scale or 0, row.value


def _tables_of_one_game(group: list[Column], best: Best) -> Iterator[Block]:
    # A cell is a space, the number and a place for the mark.
    cell = max(2, *(len(row.text) for column in group for row in column.rows)) + 2
    longest_legend = max(length(_legend(column, "#00")) for column in group)
    most = max(min((_LINE_WIDTH - _SHORTEST_LABEL) // cell, _LEGEND_ROOM // longest_legend), 1)
    across = ceil(len(group) / ceil(len(group) / most))  # five make 3 and 2, not 4 and 1
    labels = [_label(row, _LINE_WIDTH - across * cell) for row in group[0].rows]
    margin = max(map(len, labels))
    for some in chunks(group, across):
        characters = [column.character for column in some]
        heads = _heads(characters)
        legend = "\n".join(_legend(column, head) for column, head in zip(some, heads, strict=True))
        header = " " * margin + "".join(head.ljust(cell - 1).rjust(cell) for head in heads)
        lines = [
            label.ljust(margin) + "".join(_marked(column, index, best).rjust(cell) for column in some)
            for index, label in enumerate(labels)
        ]
        for part in chunks(lines, _MOST_ROWS):
            table = "\n".join(line.rstrip() for line in [header, *part])
            yield Block(
                f"### {plain(some[0].sheet.made_under.name)}\n{legend}\n```\n{table}\n```", characters
            )


def _marked(column: Column, index: int, best: Best) -> str:
    row = column.rows[index]
    return row.text + ("*" if best.get((column.character.game_id, row.stat.id)) == _rank(row) else " ")


def _label(row: Row, width: int) -> str:
    name = (row.stat.short or row.stat.name).replace("`", "'").replace("@", "＠")
    first, _, last = name.rpartition(" ")
    squeezed = f"{first} {last[0]}{re.sub('[aeiou]', '', last[1:])}" if first else name  # Life Pnts
    fitting = (each for each in (name, name.rstrip("."), squeezed) if len(each) <= width)
    return next(fitting, f"{name[: width - 1]}…")


def _heads(characters: list[Character]) -> list[str]:
    """The first letters of each name if they are plain and tell the columns apart, else numbers."""
    heads = [fold(each.name)[:3].title() for each in characters]
    usable = all(head.isascii() and head.isalpha() for head in heads) and len(set(heads)) == len(heads)
    return heads if usable else [f"#{number}" for number in range(1, len(heads) + 1)]


def _legend(column: Column, head: str) -> str:
    progress = column.sheet.progress
    facts = [*map(gauge_text, column.sheet.gauges), f"XP **{progress.xp:,}** of {progress.earned:,} earned"]
    return f"`{head}` {member_line(column.character)}\n-# {' · '.join(facts)}"
