"""Fitting a sheet's outline on a card, which is one picture and cannot page."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from core_rules.play.outline import Block, Cluster, Style
from core_rules.play.rows import Row
from core_rules.text.cleaning import one_line
from core_rules.text.phrases import shortened

# Heights are estimates, in the template's points.
_ROOM = 950
_HEADING = 36
_LINE = 16
_ROW = {
    Style.BARS: 12,
    Style.COMPACT: 9,
    Style.LADDER: 9,
    Style.ENTRIES: 17,
    Style.COMPUTED: 16,
    Style.COUNTERS: 10,
    Style.ACTIONS: 19,
}
_LETTERS_IN_A_LINE = 60
_LETTERS_IN_A_CELL = 18
_LETTERS_OF_AN_ACTION = 40
_MOST_BLOCKS = 12
_FEWEST_ON_LATER_PAGES = 2
_LONGEST_TEXT = 200


def fitted(blocks: Sequence[Block]) -> list[Block]:
    """The outline, with as little left out as will make it fit. Later pages give way before the first."""
    blocks = blocks[:_MOST_BLOCKS]
    if _height(blocks) <= _ROOM:
        return list(blocks)
    blocks = [_without_small_print(block) for block in blocks]
    first_page = next((block.page for block in blocks if block.page), "")
    in_front = sum(block.page in ("", first_page) for block in blocks)
    front, back = blocks[:in_front], blocks[in_front:]
    if back and _height([*front, *(_first(block, _FEWEST_ON_LATER_PAGES) for block in back)]) <= _ROOM:
        return [*front, *_cut_to(back, _ROOM - _height(front))]
    return _cut_to(blocks, _ROOM)


def _cut_to(blocks: Sequence[Block], room: int) -> list[Block]:
    """The longest blocks give way first."""
    most = min(max(map(size, blocks)), room // min(_ROW.values()))
    while most > 1 and _height([_first(block, most) for block in blocks]) > room:
        most -= 1
    return [_first(block, most) for block in blocks]


def size(block: Block) -> int:
    """How many stats, entries and texts a block names."""
    return len(block.rows) + len(block.texts) + len(block.quiet)


def _without_small_print(block: Block) -> Block:
    clusters = [Cluster(each.title, [_undescribed(row) for row in each.rows]) for each in block.clusters]
    texts = [text._replace(text=shortened(one_line(text.text), _LONGEST_TEXT)) for text in block.texts]
    return replace(block, clusters=clusters, texts=texts)


def _undescribed(row: Row) -> Row:
    """What the game says of an entry goes, but a player's own note stays."""
    if row.is_own or not row.stat.description:
        return row
    return row._replace(stat=row.stat.model_copy(update={"description": ""}))


def _first(block: Block, most: int) -> Block:
    clusters, left = [], most
    for cluster in block.clusters:
        if left > 0:
            clusters.append(Cluster(cluster.title, cluster.rows[:left]))
        left -= len(cluster.rows)
    kept = replace(block, clusters=clusters, texts=block.texts[:most], quiet=block.quiet[: max(left, 0)])
    if left_out := size(block) - size(kept):
        return replace(kept, remark=f"…and {left_out:,} more in the PDF. {block.remark}".rstrip())
    return kept


def _height(blocks: Sequence[Block]) -> int:
    height = 0
    for block in blocks:
        height += _HEADING + _LINE * (len(block.clusters) - 1) + _paragraph(block.remark)
        height += _paragraph(" · ".join(block.quiet_phrases()))
        height += sum(_paragraph(f"{text.name} {text.text}") for text in block.texts)
        for row in block.rows:
            height += _ROW[block.style] * (
                ceil(len(row.stat.name) / _LETTERS_IN_A_CELL) + len(row.extras) // 2
            )
            height += _LINE * (len(row.text) // _LETTERS_OF_AN_ACTION) * (block.style is Style.ACTIONS)
            height += _paragraph(row.small_print if block.style is Style.ENTRIES else row.note)
    return height


def _paragraph(text: str) -> int:
    return _LINE * (ceil(len(text) / _LETTERS_IN_A_LINE) + text.count("\n"))
