"""Fitting a sheet's outline on a card, which is one picture and cannot page."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from core_rules.play.outline import Block, Cluster, Style
from core_rules.play.rows import Row
from core_rules.text.cleaning import one_line
from core_rules.text.phrases import shortened

# Heights are estimates, in the template's points.
_ONE_COLUMN = 950
_TWO_COLUMNS = 2100
_HEAD = 200
_HEADING = 36
_LINE = 16
_ROW = {
    Style.BARS: 12,
    Style.COMPACT: 9,
    Style.LADDER: 9,
    Style.ENTRIES: 17,
    Style.TOTALS: 6,
    Style.COMPUTED: 18,
    Style.COUNTERS: 10,
    Style.ACTIONS: 19,
}
_LETTERS_IN_A_LINE = 60
_LETTERS_IN_A_CELL = 18
_LETTERS_OF_AN_ACTION = 40
_MOST_BLOCKS = 24
_FEWEST_IN_A_BLOCK = 6
_SCORES = (Style.BARS, Style.COMPACT, Style.LADDER, Style.TOTALS, Style.COMPUTED)
_LONGEST_TEXT = 200


def fitted(blocks: Sequence[Block]) -> list[Block | None]:
    """Each block as the card has it, or None where there is no room for it."""
    if _height(blocks) <= _ONE_COLUMN:
        return list(blocks)
    blocks = [_without_small_print(block) for block in blocks]
    turns, room = _turns(blocks), _TWO_COLUMNS
    kept: list[Block | None] = [None] * len(blocks)
    for turn in sorted(set(turns)):
        places = [place for place, each in enumerate(turns) if each == turn][:_MOST_BLOCKS]
        taken = _cut_to([blocks[place] for place in places], room)
        room -= _height(taken)
        for place, block in zip(places, taken, strict=False):
            kept[place] = block
    return kept


def second_column(blocks: Sequence[Block]) -> int:
    """The place of the block that starts it. 0 if one column is enough."""
    if _height(blocks) <= _ONE_COLUMN:
        return 0
    starts = [place for place, block in enumerate(blocks) if place and block.title]
    return min(starts, key=lambda at: abs(_HEAD + _height(blocks[:at]) - _height(blocks[at:])), default=0)


def _turns(blocks: Sequence[Block]) -> list[int]:
    """When each gets its room: scores, then lists page by page, then belongings, and last lesser actions."""
    pages = list(dict.fromkeys(block.page for block in blocks))
    main_actions = next((block for block in blocks if block.style is Style.ACTIONS), None)
    turns: list[int] = []
    for block in blocks:
        turn = 0 if block.style in _SCORES else 1 + pages.index(block.page)
        if block.is_belongings:
            turn = len(pages) + 1
        elif block.style is Style.ACTIONS and block is not main_actions:
            turn = len(pages) + 2
        turns.append(turn if block.title else max([turn, *turns[-1:]]))  # it needs its heading
    return turns


def _cut_to(blocks: Sequence[Block], room: int) -> list[Block]:
    """The longest blocks give way first. If that is not enough, the last ones go."""
    most = min(max(map(size, blocks)), room // min(_ROW.values()))
    while most > _FEWEST_IN_A_BLOCK:
        heights = [_height([_first(block, most)]) for block in blocks]
        if sum(heights) <= room and max(heights) <= _TWO_COLUMNS / 2:  # a block stands in one column
            break
        most -= 1
    kept = [_first(block, max(most, _FEWEST_IN_A_BLOCK)) for block in blocks]
    while kept and _height(kept) > room:
        kept.pop()
    return kept


def is_a_run(block: Block) -> bool:
    """Whether its entries are only names, which run on as a paragraph."""
    return block.style is Style.ENTRIES and not any(
        row.extras or small_print(block, row) for row in block.rows
    )


def size(block: Block) -> int:
    """How many stats, entries and texts a block names."""
    return len(block.rows) + len(block.texts) + len(block.quiet)


def _without_small_print(block: Block) -> Block:
    """What the game says of an entry goes, but a player's own note stays."""
    texts = [text._replace(text=shortened(one_line(text.text), _LONGEST_TEXT)) for text in block.texts]
    return replace(block, is_described=False, texts=texts)


def small_print(block: Block, row: Row) -> str:
    return row.small_print if block.style is Style.ENTRIES and block.is_described else one_line(row.note)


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
        height += (_HEADING if block.title else 0) + _paragraph(block.remark)
        height += _paragraph(" · ".join(block.quiet_phrases()))
        height += sum(_paragraph(f"{text.name} {text.text}") for text in block.texts)
        if is_a_run(block):
            for cluster in block.clusters:
                names = [f"{row.stat.name} {row.text}" for row in cluster.rows]
                height += _paragraph(" ·".join([cluster.title, *names]))
            continue
        height += _LINE * (len(block.clusters) - 1)
        for row in block.rows:
            height += _ROW[block.style] * (
                ceil(len(row.stat.name) / _LETTERS_IN_A_CELL) + len(row.extras) // 2
            )
            height += _LINE * (len(row.text) // _LETTERS_OF_AN_ACTION) * (block.style is Style.ACTIONS)
            height += _paragraph(small_print(block, row))
    return height


def _paragraph(text: str) -> int:
    return _LINE * (ceil(len(text) / _LETTERS_IN_A_LINE) + text.count("\n"))
