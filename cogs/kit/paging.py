"""The pager of a list whose length is not known."""

from cogs.kit.routes import Route
from cogs.kit.widgets import Part, button, row


def open_ended_pager(route: Route, *arguments: int | str, page: int, more: bool) -> Part:
    """Buttons that call the route with the page as its last argument."""
    if page == 0 and not more:
        return None
    return row(
        button("‹", route(*arguments, page - 1), enabled=page > 0),
        button(f"Page {page + 1}", route(*arguments, page), enabled=False),
        button("›", route(*arguments, page + 1), enabled=more),
    )
