"""A server's own settings."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from bot.application.request import Request, reads, writes
from bot.games.library import Listing
from bot.records.stored import Server
from core_rules.errors import Refusal


@dataclass(frozen=True)
class Setup:
    server: Server
    installed: list[Listing]
    offered: list[Listing]


@reads
def look(request: Request) -> Setup:
    request.require_admin()
    return Setup(
        request.server,
        list(request.games.listings().values()),
        list(request.games.offered_listings().values()),
    )


@writes
def change(request: Request, /, **settings: Any) -> Setup:
    request.require_admin()
    request.acted_as_gm = True  # until other GMs are known, this is who hears that a character waits
    if settings.get("gm_role_id") == request.actor.server_id:  # the id of @everyone
        raise Refusal("Everyone cannot be a GM. Make a role for the GMs and choose that.")
    if settings.get("default_game") is not None:
        settings["default_game"] = request.games.find_listing(settings["default_game"], offered_only=True).id
    request.save_server(replace(request.server, **settings))
    return look.run(request)


@writes
def offer_games(request: Request, game_ids: Collection[str]) -> Setup:
    request.require_admin()
    installed = request.games.listings()
    if not installed.keys() & set(game_ids):
        raise Refusal("Offer at least one game.")
    default = request.server.default_game if request.server.default_game in game_ids else None
    return change.run(
        request, hidden_games=[key for key in installed if key not in game_ids], default_game=default
    )
