"""What the template is given: plain data, never markup."""

import re
from dataclasses import asdict, replace
from typing import Any

from bot.pictures import card_room
from bot.pictures.bars import bar
from bot.pictures.subject import Subject
from core_rules.engine.counters import CounterState
from core_rules.engine.sharing import Balance
from core_rules.play.details import facts_on_a_sheet
from core_rules.play.layout import LaidOut
from core_rules.play.outline import Block, Cluster, Style, marks_used, outline
from core_rules.play.rows import Row
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import one_line, paragraphs
from core_rules.text.phrases import counted, listed, shortened
from core_rules.wording.sheets import CONDITIONS_TITLE

_CARD_CHOICES = 8
_CARD_POOLS = 4
_CARD_NOTE_LINES = 6
_CARD_NOTE_LENGTH = 360
_PDF_NOTE_LINES = 150
_MOST_PIPS = 3


def content(subject: Subject, *, card: bool) -> dict[str, Any]:
    """The data for the card, or else for the PDF."""
    sheet, laid_out = subject.sheet, LaidOut(subject.sheet)
    blocks, choices, pools = outline(laid_out), laid_out.further_choices, laid_out.pools
    blocks = _without_bare_actions(blocks)
    if laid_out.conditions:
        blocks.insert(0, Block(CONDITIONS_TITLE, Style.ENTRIES, "", [Cluster("", laid_out.conditions)]))
    notes, left_out, second_column = _run_together(_tidy(subject.notes)), "", 0
    if card:
        kept = card_room.fitted(blocks)
        missing = [block.title for block, each in zip(blocks, kept, strict=True) if block.title and not each]
        blocks = [each for each in kept if each]
        second_column = card_room.second_column(blocks)
        choices, pools = choices[:_CARD_CHOICES], pools[:_CARD_POOLS]
        notes = _card_notes(_tidy(subject.notes)) if subject.notes_on_card else ""
        left_out = _left_out(subject, laid_out, missing, notes)
    return {
        "card": card,
        "name": one_line(subject.name),
        "game": sheet.made_under.name,
        "credit": sheet.made_under.definition.credit,
        "headline": laid_out.headline,
        "facts": [*choices, *_player(subject)],
        "description": one_line(subject.description),
        "vitals": _vitals(sheet, laid_out, pools, card),
        "blocks": _blocks(sheet, laid_out, blocks, card),
        "second-column": second_column,
        "legend": list(marks_used(sheet).items()),
        "notes": notes,
        "left-out": left_out,
    }


def _without_bare_actions(blocks: list[Block]) -> list[Block]:
    """One that says nothing but the name of a thing on the sheet is only something to press."""
    names = {row.stat.name for block in blocks if block.style is Style.ENTRIES for row in block.rows}
    kept = []
    for block in blocks:
        if block.style is not Style.ACTIONS:
            kept.append(block)
        elif rows := [r for r in block.rows if r.text or r.stat.description or r.stat.name not in names]:
            kept.append(replace(block, clusters=[Cluster("", rows)]))
    return kept


def _player(subject: Subject) -> list[tuple[str, str]]:
    if subject.sheet.build.npc:
        return [("Role", "NPC")]
    if player := one_line(subject.player):
        return [("Player", player)]
    return []


def _left_out(subject: Subject, laid_out: LaidOut, missing: list[str], notes: str) -> str:
    """A sentence on what the card has no room for. A block that is only cut short says so itself."""
    if len(laid_out.further_choices) > _CARD_CHOICES:
        missing.append(counted(len(laid_out.further_choices) - _CARD_CHOICES, "more choice"))
    if len(laid_out.pools) > _CARD_POOLS:
        missing.append(counted(len(laid_out.pools) - _CARD_POOLS, "more pool"))
    if subject.notes_on_card and notes != _tidy(subject.notes):
        missing.append("the rest of the notes")
    if not missing:
        return ""
    return f"The PDF has {listed(missing, most=6)}."


def _vital(name: str, number: int, aside: str = "") -> dict[str, Any]:
    return {"name": name, "number": _minus(f"{number:,}"), "aside": _minus(aside), "down": False, "bar": None}


def _vitals(sheet: Sheet, laid_out: LaidOut, pools: list[Balance], card: bool) -> list[dict[str, Any]]:
    """The panels under the name. XP takes two where they would otherwise leave a gap."""
    vitals = [_counter(counter) for counter in laid_out.counters]
    if not card:  # paper needs a place for those that a screen leaves off while they are empty
        shown = laid_out.shown_counters
        vitals += [_counter(each) for each in laid_out.unhidden_counters if each not in shown]
    vitals += [_vital(each.pool.name, each.left, f"left of {each.size:,}") for each in pools]
    name, progress = sheet.xp_title, sheet.progress
    if laid_out.level and progress.xp == progress.earned:
        return [*vitals, _vital("Level", laid_out.level, f"{progress.xp:,} {sheet.current.xp_name}")]
    vitals += [_vital("Level", laid_out.level)] if laid_out.level else []
    if len(vitals) > 1:
        return [*vitals, _vital(name, progress.xp, f"of {progress.earned:,} earned")]
    return [*vitals, _vital(f"{name} in hand", progress.xp), _vital(f"{name} earned", progress.earned)]


def _counter(counter: CounterState) -> dict[str, Any]:
    vital = _vital(counter.name, counter.current) | {"down": counter.down}
    if counter.maximum is None:
        return vital
    return vital | {
        "aside": f"/ {counter.maximum:,}",
        "bar": asdict(bar((0, counter.maximum), counter.current)),
    }


def _blocks(sheet: Sheet, laid_out: LaidOut, blocks: list[Block], card: bool) -> list[dict[str, Any]]:
    """The first scores that can grow in play are the most telling. They get long bars, and make the seal."""
    scored = [block for block in blocks if block.style in (Style.BARS, Style.COMPUTED) and block.rows]
    with_bars = [block for block in scored if block.rows[0].bar]
    for_sale = [block for block in with_bars if sheet.made_under.upgrade_for(block.rows[0].stat.id)]
    main = next(iter(for_sale or with_bars), None)
    drawn = [_block(block, is_main=block is main) for block in blocks]
    if not card:
        dice = _dice_of_unlisted_actions(laid_out, blocks)
        described: dict[tuple[str, str], str] = {}
        for block, data in zip(blocks, drawn, strict=True):
            _describe_in_full(sheet, block, data, dice, described)
    return drawn


def _dice_of_unlisted_actions(laid_out: LaidOut, blocks: list[Block]) -> dict[str, str]:
    """By the key of their thing. In Discord they are in a menu."""
    shown = {row.stat.id for block in blocks if block.style is Style.ACTIONS for row in block.rows}
    dice: dict[str, str] = {}
    for usable in laid_out.actions.values():
        if usable.key not in shown:
            dice.setdefault(usable.source, laid_out.line_of(usable).numbers)
    return dice


def _describe_in_full(
    sheet: Sheet,
    block: Block,
    data: dict[str, Any],
    dice: dict[str, str],
    described: dict[tuple[str, str], str],
) -> None:
    """Paper has no menu to read from, so the PDF has each thing's facts and whole description."""
    if block.style not in (Style.ENTRIES, Style.ACTIONS):
        return
    rows = [row for cluster in data["clusters"] for row in cluster["rows"]]
    for row, drawn in zip(block.rows, rows, strict=True):
        drawn["note"] = one_line(row.stat.description)
        number = sheet.made_under.plan.numbers.get(row.stat.id)
        if number and number.thing and (row.stat.name, number.thing.description) in described:
            drawn["note"] = one_line(row.note)  # such as a spell that is both prepared and in a book
            drawn["facts"] = f"See {described[row.stat.name, number.thing.description] or 'above'}"
        elif number and number.thing:
            described[row.stat.name, number.thing.description] = block.title
            drawn["note"] = one_line(f"{row.note} {number.thing.description}")
            drawn["facts"] = facts_on_a_sheet(sheet, number.thing)
            drawn["score"] = " ".join(filter(None, [drawn["score"], _minus(dice.get(row.stat.id, ""))]))
    if data["style"] == "run" and any(row["note"] or row["facts"] for row in rows):
        data["style"] = Style.ENTRIES.value


def _block(block: Block, is_main: bool) -> dict[str, Any]:
    # A score can lie outside its bar, and bars compare only if they all stretch alike.
    reach = [score for row in block.rows for score in (*(row.bar or ()), row.value)]
    span = min(reach, default=0), max(reach, default=0)
    has_long_bars = is_main and block.style is Style.BARS and len(block.clusters) == 1
    clusters = []
    for cluster in block.clusters:
        rows = [_row(row, span, block, narrow=not has_long_bars) for row in cluster.rows]
        clusters.append({"title": cluster.title, "rows": rows})
    parts = [cell.part for row in block.rows[:1] for cell in row.cells]
    style, aside = block.style.value, "" if block.style is Style.COMPUTED else "/".join(parts)
    if block.style is Style.TOTALS:
        labels = sorted({(row.value, row.label) for row in block.rows if row.label})
        aside = "   ".join(f"{_pips(value)} {label}" for value, label in labels[:_MOST_PIPS])
    elif has_long_bars or card_room.is_a_run(block):
        style = "long-bars" if has_long_bars else "run"
    return {
        "title": block.title,
        "aside": aside,
        "style": style,
        "is-main": is_main,
        "clusters": clusters,
        "texts": [(text.name, _run_together(_tidy(text.text))) for text in block.texts],
        "unwritten": block.unwritten,
        "quiet-title": block.quiet_title,
        "quiet": block.quiet_phrases(_score),
        "remark": block.remark,
    }


def _pips(level: int) -> str:
    return "•" * level if level <= _MOST_PIPS else f"({level})"


def _row(row: Row, span: tuple[int, int], block: Block, narrow: bool) -> dict[str, Any]:
    score, scale, style = _score(row), "", block.style
    if len(row.cells) > 1:
        score, scale = (_minus(str(cell.value)) for cell in row.cells)
    shape = None
    if row.bar:
        first = row.cells[0]
        span = row.bar if style is Style.COUNTERS else span
        shape = asdict(bar(span, row.value, first.bought, first.adjusted, narrow=narrow))
    return {
        "name": row.stat.name,
        "short": row.stat.short or row.stat.name,
        "linked": "" if row.extras or row.beside else row.linked,
        "score": score,
        "scale": scale,
        "beside": [(_score(each), _marks(each)) for each in row.beside],
        "state": row.label if style is Style.COUNTERS else "",
        "pips": _pips(row.value) if style is Style.TOTALS else "",
        "facts": "",
        "extras": [(each.stat.short or each.stat.name, _score(each), _marks(each)) for each in row.extras],
        "note": card_room.small_print(block, row),
        "marks": _marks(row),
        "bar": shape,
    }


def _marks(row: Row) -> list[tuple[str, str]]:
    marks = []
    for cell in row.cells:
        part = "" if cell is row.cells[0] else f"{cell.part} "
        for kind, points in (("bought", cell.bought), ("adjusted", cell.adjusted)):
            if points:
                marks.append((kind, part + _minus(f"{points:+,}") if row.text else ""))
    return marks


def _score(row: Row) -> str:
    """A label is the game's own text, and keeps its hyphens."""
    return row.text if row.is_labelled else _minus(row.text)


def _minus(number: str) -> str:
    return number.replace("-", "−")


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", paragraphs(text).expandtabs(4))


def _card_notes(notes: str) -> str:
    kept = "\n".join(notes.split("\n")[:_CARD_NOTE_LINES])
    if kept != notes and len(kept) <= _CARD_NOTE_LENGTH:
        return kept.rstrip() + " …"
    return shortened(kept, _CARD_NOTE_LENGTH)


def _run_together(notes: str) -> str:
    """Hundreds of short lines would take dozens of pages, so those are run together."""
    if notes.count("\n") >= _PDF_NOTE_LINES:
        return re.sub(r"\n+", " ¶ ", notes)
    return notes
