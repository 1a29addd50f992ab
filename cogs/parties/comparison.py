"""/party show: the whole party side by side, or compared on one stat or group."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.fairness.pacing import paced
from bot.records.stored import Character
from bot.usecases.parties import subjects
from bot.usecases.parties.parties import PartyView
from cogs.kit.numbers import code
from cogs.kit.routes import Route
from cogs.kit.text import bold, length, page_of, paginate, plain, plain_lines, text_pages
from cogs.kit.widgets import MENU_SIZE, Part, Screen, button, menu, option, pager, row
from cogs.parties.columns import Column, columns_of, member_line, readable
from cogs.parties.screens import character_option
from cogs.parties.table import Table, tables
from core_rules.play.comparison import Standing, Subject, standing
from core_rules.text.phrases import counted

_BODY_ROOM = 3500
_BLOCKS_ON_A_PAGE = 3
# So that everyone on a page fits in the menu of sheets.
_LINES_IN_A_BLOCK = MENU_SIZE // _BLOCKS_ON_A_PAGE
_BEST_IS_MARKED = r"\* marks the best"


@dataclass(frozen=True)
class _Lines:
    """Some lines about members, outside any table."""

    text: str
    characters: Sequence[Character]

    @property
    def size(self) -> int:
        return length(self.text)


Block = Table | _Lines
MemberLine = tuple[Character, str]


async def party_screen(view: PartyView, page: int = 0) -> Screen:
    """Tables of the members whose sheets can be compared, then the names of the rest."""
    columns = []
    # Where sheets are private, one's own beside a list of names is no comparison.
    if not (view.sheets_private and len(readable(view)) == 1 and len(view.members) > 1):
        columns = await columns_of(view)
    rest = _others(view, [column.character for column in columns])
    blocks = [*await tables(columns), *_blocks([(each, member_line(each)) for each in rest])]
    facts = counted(len(view.members), "member")
    if len(columns) > 1:
        facts += f" · {_BEST_IS_MARKED}"
        if rest:
            facts += " of those in the tables"
    shown, page, pages = _page(blocks, page)
    return Screen(
        f"## {plain(view.party.name)}\n-# {facts}",
        _text_of(shown) or "Nobody is in it yet. `/party add` lets a GM pick members.",
        *_compare_menu(view, columns),
        _sheet_menu(view, shown),
        pager(Route.PARTY, view.party.id, page=page, pages=pages),
    )


async def comparison_screen(view: PartyView, subject: Subject, page: int = 0) -> Screen:
    """A ranking for one stat; for a step or a group, tables of its numbers and then its words."""
    columns, facts = [], [plain(view.party.name)]
    if subject.is_set:
        columns = await columns_of(view, only=subject)
        blocks = await _set_blocks(columns)
        if len(columns) > 1 and any(isinstance(block, Table) for block in blocks):
            facts.append(_BEST_IS_MARKED)
    else:
        blocks = await _ranking(view, subject)
    blocks += _left_out(view, blocks)
    shown, page, pages = _page(blocks, page)
    return Screen(
        f"## {plain(subject.name)}\n-# {' · '.join(facts)}",
        _text_of(shown),
        *_compare_menu(view, columns),
        _sheet_menu(view, shown),
        pager(Route.COMPARE, view.party.id, subjects.token(subject), page=page, pages=pages),
        row(button("Whole party", Route.PARTY(view.party.id, 0))),
    )


async def _set_blocks(columns: list[Column]) -> list[Block]:
    with_numbers = [column for column in columns if column.entries]
    blocks: list[Block] = [table for table in await tables(with_numbers) if table.lines]
    lines: list[MemberLine] = []
    async for column in paced(columns):
        pieces = []
        for each in column.words:
            pieces += plain_lines(f"{each.name}: {each.text}" if each.text else each.name)
        if pieces:
            runs = text_pages(pieces, _BODY_ROOM // 2)
            lines += [(column.character, f"{member_line(column.character)}\n{run}") for run in runs]
    return blocks + _blocks(lines)


async def _ranking(view: PartyView, subject: Subject) -> list[Block]:
    """Best first. Scores of different games mean different things, so each game has its own order."""
    by_game: dict[tuple[str, str], list[tuple[Character, Standing]]] = {}
    async for character, sheet in paced(readable(view)):
        if found := standing(replace(sheet), subject.name):
            by_game.setdefault((character.game_id, sheet.current.name), []).append((character, found))
    lines: list[MemberLine] = []
    for (_, game_name), standings in sorted(by_game.items()):
        standings.sort(key=lambda pair: pair[1].rank, reverse=True)
        width = max(len(found.score) for _, found in standings)
        heading = f"### {plain(game_name)}\n" if len(by_game) > 1 else ""
        async for character, found in paced(standings):
            first, *rest = _standing_lines(character, found, width)
            lines += [(character, line) for line in (heading + first, *rest)]
            heading = ""
    return _blocks(lines)


def _standing_lines(character: Character, found: Standing, width: int) -> list[str]:
    line = bold(character.name)
    if found.score:
        line = f"{code(found.score, width)} {line}"
    if not found.detail:
        return [line]
    first, *rest = plain_lines(found.detail)
    return [f"{line} · {first}", *rest]


def _left_out(view: PartyView, blocks: list[Block]) -> list[Block]:
    """Every member who is in none of the blocks, and why."""
    can_read = {character.id for character, _ in readable(view)}
    lines = []
    for character in _others(view, [each for block in blocks for each in block.characters]):
        reason = "has none" if character.id in can_read else "no sheet that you can see"
        lines.append((character, f"-# {plain(character.name)}: {reason}"))
    return _blocks(lines)


def _others(view: PartyView, shown: list[Character]) -> list[Character]:
    ids = {character.id for character in shown}
    return [member.character for member in view.members if member.character.id not in ids]


def _blocks(lines: list[MemberLine]) -> list[Block]:
    room = _BODY_ROOM // _BLOCKS_ON_A_PAGE
    blocks: list[Block] = []
    for some in paginate(lines, room, lambda line: length(line[1]) + 1, _LINES_IN_A_BLOCK):
        if some:
            blocks.append(_Lines("\n".join(text for _, text in some), [each for each, _ in some]))
    return blocks


def _page(blocks: list[Block], wanted: int) -> tuple[list[Block], int, int]:
    """The blocks of one page, its index, and how many pages there are."""
    pages = paginate(blocks, _BODY_ROOM, lambda block: block.size + 1, _BLOCKS_ON_A_PAGE)
    return *page_of(pages, wanted), len(pages)


def _text_of(blocks: list[Block]) -> str:
    return "\n".join(block.text for block in blocks)


def _compare_menu(view: PartyView, columns: list[Column]) -> list[Part]:
    names = {name.casefold(): name for column in columns for name in column.sets}
    options = [option(name, subjects.token(Subject(name, is_set=True))) for name in names.values()]
    if len(options) < 2:
        return []
    hint = "-# The `stat` option of `/party show` ranks everyone on one stat"
    if len(options) > MENU_SIZE:
        hint += ", and finds the groups that this menu has no room for"
    return [f"{hint}.", menu(Route.COMPARE(view.party.id, "", 0), "Compare on…", options[:MENU_SIZE])]


def _sheet_menu(view: PartyView, shown: list[Block]) -> Part:
    openable = [character for character, _ in readable(view)]
    if len(openable) > MENU_SIZE:
        on_this_page = {character.id for block in shown for character in block.characters}
        openable = [character for character in openable if character.id in on_this_page]
    return menu(Route.OPEN_SHEET(), "Open a full sheet…", [character_option(each) for each in openable])
