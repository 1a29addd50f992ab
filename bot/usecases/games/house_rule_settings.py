"""Setting house rules. The rules work runs in the worker, between a short read and a short write."""

import asyncio
from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.fairness.worker import Worker
from bot.games.library import Listing
from bot.usecases.games import house_rule_pages
from bot.usecases.games.house_rule_pages import Edit, Found, HouseRule, Page, Values
from bot.usecases.runner import Run
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.text.phrases import SLASH


@dataclass(frozen=True)
class House:
    """A game as its file has it, and the table's settings for it."""

    standard: Game
    values: Values

    @property
    def size(self) -> int:
        """How much work the game is for the worker."""
        return len(self.standard.as_json)


@reads
def which_games(request: Request, typed_game: str | None) -> list[Listing]:
    """The one game that is meant, or where that is not clear, those to choose from."""
    request.require_admin()
    if typed_game:
        return [request.games.find_listing(typed_game)]
    offered = request.games.offered_listings()
    if len(offered) == 1:
        return list(offered.values())
    return list(request.games.listings().values())


async def page(run: Run, worker: Worker, game_id: str, number: int = 0) -> Page:
    """A page of a game's settings."""
    house = await run(_house, game_id)
    return await worker.run(house.size, house_rule_pages.page, house.standard, house.values, number)


async def search(run: Run, worker: Worker, game_id: str, typed: str) -> Found:
    """The settings that mention some words."""
    house = await run(_house, game_id)
    return await worker.run(house.size, house_rule_pages.search, house.standard, house.values, typed)


async def rule(run: Run, game_id: str, token: str) -> tuple[Game, HouseRule]:
    """One setting, with its game. Its form cannot be deferred, so this does not queue for the worker."""
    house, current = await run(_house_and_current, game_id)
    found = await asyncio.to_thread(house_rule_pages.rule, house.standard, current, house.values, token)
    return house.standard, found


async def change(run: Run, worker: Worker, game_id: str, token: str, typed: str | bool) -> Page:
    """Set one rule. If another admin gets in first, it is worked out again on top of their change."""
    while True:
        house = await run(_house, game_id)
        edit = await worker.run(house.size, house_rule_pages.edit, house.standard, house.values, token, typed)
        if await run(_save, house, edit):
            return edit.page


@writes
def reset(request: Request, game_id: str) -> None:
    """Put every setting of a game back to its default."""
    request.require_admin()
    game = _pressed(request, game_id)
    if request.server.house_rules.get(game.id):
        _store(request, game.id, {})
        request.log(f"reset the house rules of {game.name}.")


@reads
def _house(request: Request, game_id: str) -> House:
    request.require_admin()
    key = _pressed(request, game_id).id
    standard = request.games.standard(key)
    assert standard is not None
    return House(standard, request.server.house_rules.get(key, {}))


@reads
def _house_and_current(request: Request, game_id: str) -> tuple[House, Game]:
    return _house.run(request, game_id), request.games.find(game_id)


@writes
def _save(request: Request, seen: House, edit: Edit) -> bool:
    """Says whether the game and its settings were still as the edit saw them."""
    game = edit.game
    now = _house.run(request, game.id)
    if (now.standard.digest, now.values) != (seen.standard.digest, seen.values):
        return False
    _store(request, game.id, edit.values)
    request.games.remember_current(game)
    if edit.change:
        request.log(f"changed a {game.name} house rule. {edit.change}")
    return True


def _pressed(request: Request, game_id: str) -> Listing:
    """The game whose id a button holds, and never one whose name is merely like it."""
    listing = request.games.listings().get(game_id)
    if listing is None:
        raise Refusal(f"That game is no longer on this server. {SLASH}ruleset list shows what is.")
    return listing


def _store(request: Request, game_id: str, values: Values) -> None:
    request.save_server(replace(request.server, house_rules={**request.server.house_rules, game_id: values}))
