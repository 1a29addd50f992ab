"""Listing, exporting and removing a server's games."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.fairness.worker import Worker
from bot.games.library import Listing
from bot.records.stored import fingerprint
from bot.storage.queries import characters, servers
from bot.usecases.games import new_versions
from bot.usecases.games.house_rule_pages import Values
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.files.game_file import bundled_games, bundled_sources, starter_source


@dataclass(frozen=True)
class Installed:
    game: Listing
    uploaded: bool
    offered: bool
    house_rules: int


@dataclass(frozen=True)
class Removal:
    """An upload that is about to be removed."""

    game: Game
    standard: Game
    """The same without its house rules."""
    values: Values
    bundled: Game | None
    """The game that would take its place."""

    @property
    def stamp(self) -> str:
        return fingerprint(self.standard.digest, sorted(self.values.items()))


@reads
def suggest(request: Request, everything: bool) -> list[tuple[str, str]]:
    """For autocomplete: the offered games, or for an admin's command, every installed one."""
    games = request.games.offered_listings()
    if everything:
        request.require_admin()
        games = request.games.listings()
    return [(game.name, game.id) for game in games.values()]


@reads
def suggest_uploads(request: Request) -> list[tuple[str, str]]:
    """For autocomplete: the games that can be removed."""
    return [(each.game.name, each.game.id) for each in installed.run(request) if each.uploaded]


@reads
def installed(request: Request) -> list[Installed]:
    """Every game on the server, in order of name."""
    request.require_admin()
    server, offered = request.server, request.games.offered_listings()
    return [
        Installed(game, key in server.uploads, key in offered, len(server.house_rules.get(key, {})))
        for key, game in request.games.listings().items()
    ]


@reads
def source(request: Request, typed_game: str | None) -> tuple[str, bytes]:
    """A game's id and commented file, without house rules; with no game, the starter."""
    request.require_admin()
    if typed_game is None:
        return "my-game", starter_source()
    key = request.games.find_listing(typed_game).id
    if digest := request.server.uploads.get(key):
        return key, servers.version_source(request.store, digest).encode()
    return key, bundled_sources()[key]


@reads
def to_remove(request: Request, typed_game: str) -> Removal:
    request.require_admin()
    game = request.games.find(typed_game)
    standard = request.games.standard(game.id)
    if standard is None or game.id not in request.server.uploads:
        raise Refusal(f"{game.name} comes with the bot, so it cannot be removed. Stop offering it in /setup.")
    return Removal(game, standard, request.server.house_rules.get(game.id, {}), bundled_games().get(game.id))


async def dropped_house_rules(worker: Worker, removal: Removal) -> list[str]:
    """The labels of the house rules that a removal drops."""
    if not removal.values:
        return []
    size, job = len(removal.standard.as_json), new_versions.dropped_house_rules
    return await worker.run(size, job, removal.standard, removal.values, removal.bundled)


@writes
def remove(request: Request, game_id: str, seen: str) -> Game | None:
    """Uninstall an upload, unless it has changed since the question. Its characters play on."""
    request.require_admin()
    if game_id not in request.server.uploads:
        raise Refusal("That game has already been removed.")
    removal = to_remove.run(request, game_id)
    if seen != removal.stamp:
        return None
    game, bundled = removal.game, removal.bundled
    servers.keep_version(request.store, game)
    characters.note_last_rules(request.store, game.id, game.digest)
    uploads = {key: digest for key, digest in request.server.uploads.items() if key != game.id}
    if bundled:
        carried = new_versions.carry_over(bundled, removal.values)
        switch(request, game.id, uploads, carried.values)
    else:
        switch(request, game.id, uploads, {})
        _forget_in_setup(request, game.id)
    request.log(f"removed the game {game.name}.")
    return game


def switch(request: Request, game_id: str, uploads: Mapping[str, str], values: Values) -> None:
    """Save the server's uploads, with the house rules that one game is left with."""
    house = dict(request.server.house_rules)
    house.pop(game_id, None)
    if values:
        house[game_id] = values
    request.save_server(replace(request.server, uploads=uploads, house_rules=house))


def _forget_in_setup(request: Request, game_id: str) -> None:
    """A later upload of this id starts afresh."""
    server = request.server
    if server.default_game == game_id:
        server = replace(server, default_game=None)
    hidden = [key for key in server.hidden_games if key != game_id]
    request.save_server(replace(server, hidden_games=hidden))
