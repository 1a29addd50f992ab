"""For actions that take several transactions, so that no long rules work happens inside one."""

from collections.abc import Awaitable
from typing import ParamSpec, Protocol, TypeVar

from bot.app import App
from bot.records import Actor
from bot.request import UseCase

P = ParamSpec("P")
T = TypeVar("T")


class Run(Protocol):
    """Runs a use case as the person who acts."""

    def __call__(self, use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]: ...


def run_as(app: App, actor: Actor) -> Run:
    """For callers with nowhere to post announcements."""

    async def run(use_case: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        result, _ = await app.run(actor, use_case, *args, **kwargs)
        return result

    return run
