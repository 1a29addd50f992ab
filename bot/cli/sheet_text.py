"""A sheet as plain text for a terminal."""

import textwrap
from collections.abc import Iterator

from core_rules.play.layout import LaidOut
from core_rules.play.outline import Block, outline
from core_rules.play.rows import Row
from core_rules.play.sheet import Sheet
from core_rules.wording.sheets import CONDITIONS_TITLE

_WIDTH = 100


def sheet_text(sheet: Sheet) -> str:
    """A sheet as indented lines, with its numbers in a column."""
    laid_out = LaidOut(sheet)
    blocks = outline(laid_out)
    width = max((len(row.stat.name) for block in blocks for row in block.rows), default=0)
    lines = [laid_out.headline] if laid_out.headline else []
    lines += [f"{step}: {option}" for step, option in laid_out.choices]
    lines += [f"Level: {laid_out.level}"] if laid_out.level else []
    for block in blocks:
        lines += [block.title] if block.title else []
        lines += [f"  {line}" for line in _block_lines(block, width)]
    if conditions := [f"{row.stat.name} {row.text}".rstrip() for row in laid_out.conditions]:
        lines.append(f"{CONDITIONS_TITLE}: {', '.join(conditions)}")
    for counter in laid_out.counters:
        out_of = "" if counter.maximum is None else f" of {counter.maximum}"
        lines.append(f"{counter.name}: {counter.current}{out_of}")
    lines += [f"{each.pool.name}: {each.left:,} left of {each.size:,}" for each in sheet.pools.values()]
    lines.append(f"{sheet.xp_title}: {sheet.progress.xp:,} in hand, {sheet.progress.earned:,} earned")
    return textwrap.indent("\n".join(lines), "  ")


def _block_lines(block: Block, width: int) -> Iterator[str]:
    for text in block.texts:
        yield f"{text.name}: {' '.join(text.text.split())}"
    for row in block.rows:
        yield f"{row.stat.name:<{width}} {row.text:>5}  {_details(row)}".rstrip()
    if block.quiet:
        yield from textwrap.wrap(f"{block.quiet_title}: {', '.join(block.quiet_phrases())}", _WIDTH)
    if block.remark:
        yield block.remark


def _details(row: Row) -> str:
    details = [*(f"({each.text})" for each in row.beside), row.label, row.linked and f"({row.linked})"]
    details += [f"{extra.stat.name} {extra.text}" for extra in row.extras]
    details.append(" ".join(row.note.split()))
    return "  ".join(filter(None, details))
