"""A party side by side: tables narrow enough for a phone, one game to a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.records import Character, Status
from cogs.kit.numbers import gauge_text
from cogs.kit.text import bold, chunks, plain
from cogs.sheets.screens import STATUS_WORDS, player_of
from core_rules.names import fold
from core_rules.sheet import Row, Sheet

_LINE_WIDTH = 31
_LABEL_WIDTH = 12
_MOST_COLUMNS = 5
_MOST_ROWS = 30
_LEGEND_ROOM = 2400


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


def _tables_of_one_game(group: list[Column], best: dict[tuple[str, str], tuple[int, int]]) -> Iterator[Block]:
    game = group[0].sheet.game
    labels = [_label(row) for row in group[0].rows]
    label_width = max(map(len, labels))
    width = max(2, *(len(row.text) for column in group for row in column.rows)) + 1
    longest_legend = max(len(_legend(column, "")) for column in group) * 2
    across = max(
        min((_LINE_WIDTH - label_width) // (width + 1), _MOST_COLUMNS, _LEGEND_ROOM // longest_legend), 1
    )
    for some in chunks(group, across):
        heads = _heads([column.character for column in some])
        legend = "\n".join(_legend(column, head) for column, head in zip(some, heads, strict=True))
        lines = [
            label.ljust(label_width)
            + "".join(
                f" {row.text}{'*' if best.get((game.id, row.stat.id)) == _rank(row) else ' '}".rjust(
                    width + 1
                )
                for row in (column.rows[index] for column in some)
            )
            for index, label in enumerate(labels)
        ]
        header = " " * label_width + "".join(
            f" {head:>{width}}" if len(head) == width else f"{head:>{width}} " for head in heads
        )
        for part in chunks(lines, _MOST_ROWS):
            table = "\n".join(line.rstrip() for line in [header, *part])
            yield Block(
                f"### {plain(game.name)}\n{legend}\n```\n{table}\n```", [column.character for column in some]
            )


def _label(row: Row) -> str:
    name = (row.stat.short or row.stat.name).replace("`", "'").replace("@", "＠")
    return name if len(name) <= _LABEL_WIDTH else f"{name[: _LABEL_WIDTH - 1]}…"


def _heads(characters: list[Character]) -> list[str]:
    """The first letters of each name if they are plain and tell the columns apart, else numbers."""
    heads = [fold(each.name)[:3].title() for each in characters]
    usable = all(head.isascii() and head.isalpha() for head in heads) and len(set(heads)) == len(heads)
    return heads if usable else [f"#{number}" for number in range(1, len(heads) + 1)]


def _legend(column: Column, head: str) -> str:
    progress = column.sheet.progress
    facts = [*map(gauge_text, column.sheet.gauges), f"XP **{progress.xp:,}** of {progress.earned:,} earned"]
    return f"`{head}` {member_line(column.character)}\n-# {' · '.join(facts)}"
