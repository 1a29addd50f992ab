"""The base of every cog, and how its methods claim routes."""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from discord.ext import commands

from cogs.kit.exchange import Exchange
from cogs.kit.routes import Route
from core_rules.errors import Refusal

F = TypeVar("F", bound=Callable[..., Awaitable[None]])

UNKNOWN_CONTROL = "This bot does not know that control. Run the command again for a fresh one."


@dataclass(frozen=True)
class Handler:
    """A cog's method for one route. `shared` lets it edit a message that others can see."""

    method: Callable[..., Awaitable[None]]
    parameters: list[inspect.Parameter]
    shared: bool

    async def __call__(self, exchange: Exchange, arguments: list[str]) -> None:
        required = sum(each.default is each.empty for each in self.parameters)
        if not required <= len(arguments) <= len(self.parameters):
            raise Refusal(UNKNOWN_CONTROL)
        await self.method(exchange, *map(_convert, self.parameters, arguments))


def _convert(parameter: inspect.Parameter, text: str) -> Any:
    """An argument from a custom id, as the str, int or bool that the handler declares."""
    if parameter.annotation is str:
        return text
    if not re.fullmatch(r"-?[0-9]{1,18}", text):
        raise Refusal(UNKNOWN_CONTROL)
    return parameter.annotation(int(text))


def handles(route: Route, *, shared: bool = False) -> Callable[[F], F]:
    """Make a method the route's handler. It gets the exchange, then the id's int, bool or str arguments."""

    def claim(method: F) -> F:
        vars(method)["claim"] = (route, shared)
        return method

    return claim


class Feature(commands.Cog):
    """A cog whose methods can handle buttons, menus and forms."""

    def handlers(self) -> Iterator[tuple[Route, Handler]]:
        """Each method that is marked with `handles`, and its route."""
        for name, function in inspect.getmembers(type(self), inspect.isfunction):
            if "claim" not in vars(function):
                continue
            route, shared = vars(function)["claim"]
            method = getattr(self, name)
            _exchange, *parameters = inspect.signature(method).parameters.values()
            yield route, Handler(method, parameters, shared)
