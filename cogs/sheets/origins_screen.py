"""Where a sheet's numbers and points came from."""

from collections.abc import Iterable

from bot.usecases.characters.sheets import SheetView
from cogs.kit.numbers import headed, packed
from cogs.kit.routes import Route
from cogs.kit.text import bold, page_of, plain, plain_lines, text_pages
from cogs.kit.widgets import Screen, button, pager, row, separator
from core_rules.play import origins
from core_rules.play.origins import Origin
from core_rules.play.sheet import Sheet

_PAGE_ROOM = 3000
_PARAGRAPH = 400


def origins_screen(view: SheetView, page: int = 0) -> Screen:
    """The numbers section by section, then the points."""
    character, lines = view.character, []
    for title, found in origins.number_origins(view.sheet).items():
        lines += headed(f"### {plain(title)}", _origin_lines(found))
    lines += headed("### Points", _origin_lines(origins.pool_origins(view.sheet)))
    lines += headed("### Costs at creation", _bill_lines(view.sheet))
    pages = text_pages(lines, _PAGE_ROOM)
    text, page = page_of(pages, page)
    return Screen(
        f"## {plain(character.name)}: where it all came from",
        text,
        separator(),
        "-# A number that is not here is as it was at creation. `/xp log` has each purchase and adjustment.",
        pager(Route.ORIGINS, character.id, page=page, pages=len(pages)),
        row(button("Back", Route.SHEET(character.id, 0))),
    )


def _origin_lines(found: Iterable[Origin]) -> list[str]:
    lines = []
    for origin in found:
        first, *rest = plain_lines(origin.text)
        workings = [f"-# {line}" for line in plain_lines(origin.workings) if line]
        lines += [f"{bold(origin.name)} {first}", *rest, *workings]
    return lines


def _bill_lines(sheet: Sheet) -> list[str]:
    lines = []
    for bill in origins.bills(sheet):
        total = f"cost {bill.total:,}" if bill.total >= 0 else f"worth {-bill.total:,} back"
        costs = packed([plain(f"{name} {cost:,}") for name, cost in bill.costs], _PARAGRAPH)
        lines += [f"{bold(bill.step)} {total}", *(f"-# {line}" for line in costs)]
    return lines
