"""Work that turns up inside a transaction, and would keep other servers waiting there."""

from collections.abc import Awaitable, Callable

from bot.fairness.worker import Worker


class SlowWork(Exception):
    """Rolls a use case back. The application does the work, then runs the use case again.

    The work must leave its result where the use case looks before it raises this.
    """

    def __init__(self, do: Callable[[Worker], Awaitable[None]]) -> None:
        super().__init__()
        self.do = do
