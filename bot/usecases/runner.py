"""For actions that take several transactions, so that no long work happens inside one."""

from collections.abc import Awaitable
from typing import ParamSpec, Protocol, TypeVar

from bot.application.app import App
from bot.application.request import UseCase
from bot.records.stored import Actor

P = ParamSpec("P")
T = TypeVar("T")


class Run(Protocol):
    """Runs one use case, in its own transaction, for an actor who is already known."""

    def __call__(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]: ...


def run_as(app: App, actor: Actor) -> Run:
    """For use cases that announce nothing."""

    async def run(use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        result, _ = await app.run(actor, use_case, *args, **kwargs)
        return result

    return run


async def until_finished(run: Run, batch: UseCase[[], bool]) -> None:
    """Repeat a use case until it says that nothing is left to do."""
    finished = False
    while not finished:
        finished = await run(batch)
