"""Listing and exporting a server's games and add-ons, and removing its games."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.fairness.worker import Worker
from bot.games.library import Listing
from bot.storage.queries import characters, servers
from bot.usecases.games import new_versions
from bot.usecases.games.new_versions import CarriedOver, Losses, Rules
from bot.usecases.runner import Run
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.files.add_on_file import Misfits
from core_rules.files.game_file import bundled_files, bundled_games, joined_source, starter_source
from core_rules.rulebook.add_ons import AddOn
from core_rules.text.names import pick
from core_rules.text.phrases import SLASH


@dataclass(frozen=True)
class Installed:
    game: Listing
    uploaded: bool
    offered: bool
    house_rules: int
    add_ons: list[AddOn]
    misfits: Misfits


@dataclass(frozen=True)
class Removal:
    """An upload that is about to be removed."""

    rules: Rules
    bundled: Game | None
    """The game that would take its place."""


@reads
def suggest(request: Request, everything: bool) -> list[tuple[str, str]]:
    """For autocomplete: the offered games, or for an admin's command, every installed one."""
    games = request.games.offered_listings()
    if everything:
        request.require_admin()
        games = request.games.listings()
    return [(game.name, game.id) for game in games.values()]


@reads
def suggest_files(request: Request, only_own: bool) -> list[tuple[str, str]]:
    """For autocomplete: the games and add-ons that can be exported, or only those that can be removed."""
    request.require_admin()
    pairs = []
    for key, game in request.games.listings().items():
        if key in request.server.uploads or not only_own:
            pairs.append((game.name, key))
        pairs += [(_label(each), _reference(each)) for each in request.games.add_ons(key)]
    return pairs


@reads
def installed(request: Request) -> list[Installed]:
    """Every game on the server, in order of name."""
    request.require_admin()
    return [installed_game(request, game) for game in request.games.listings().values()]


def installed_game(request: Request, game: Listing) -> Installed:
    server, games, key = request.server, request.games, game.id
    offered, house_rules = key in games.offered_listings(), len(server.house_rules.get(key, {}))
    return Installed(
        game, key in server.uploads, offered, house_rules, games.add_ons(key), games.misfits(key)
    )


@reads
def find(request: Request, typed: str) -> Listing | AddOn:
    """The game or the add-on that was named."""
    request.require_admin()
    games = request.games.listings()
    found: dict[str, Listing | AddOn] = dict(games)
    spellings = {key: [game.name, key] for key, game in games.items()}
    for game_id in games:
        for add_on in request.games.add_ons(game_id):
            found[_reference(add_on)] = add_on
            spellings[_reference(add_on)] = [_label(add_on), add_on.name, add_on.id]
    return found.get(typed) or found[pick(typed, spellings, "game or add-on")]


def _label(add_on: AddOn) -> str:
    return f"{add_on.name} (add-on for {add_on.extends})"


def _reference(add_on: AddOn) -> str:
    return f"{add_on.extends}/{add_on.id}"


async def source(run: Run, worker: Worker, wanted: Listing | AddOn | None) -> tuple[str, bytes]:
    """The id and the file of an add-on, or of a game without its add-ons and house rules, or the starter."""
    name, sources = await run(_sources, wanted)
    return name, await worker.run(sum(map(len, sources[1:])), joined_source, sources)


@reads
def _sources(request: Request, wanted: Listing | AddOn | None) -> tuple[str, list[bytes]]:
    request.require_admin()
    if wanted is None:
        return "my-game", [starter_source()]
    if isinstance(wanted, AddOn):
        return wanted.id, [wanted.source.encode()]
    key = request.games.find_listing(wanted.id).id
    if digest := request.server.uploads.get(key):
        return key, [servers.version_source(request.store, digest).encode()]
    return key, bundled_files()[key]


def rules_of(request: Request, game_id: str) -> Rules | None:
    """None if the server lacks the game."""
    file = request.games.as_in_file(game_id)
    if file is None:
        return None
    return Rules(file, request.games.add_ons(game_id), request.server.house_rules.get(game_id, {}))


@reads
def to_remove(request: Request, game_id: str) -> Removal:
    request.require_admin()
    rules = rules_of(request, game_id)
    if rules is None:
        raise Refusal("That game has already been removed.")
    if game_id not in request.server.uploads:
        name = rules.file.name
        raise Refusal(
            f"{name} comes with the bot, so it cannot be removed. Stop offering it in {SLASH}setup."
        )
    return Removal(rules, bundled_games().get(game_id))


async def outcome_of(worker: Worker, removal: Removal) -> tuple[CarriedOver | None, Losses]:
    """The rules that a removal leaves, if any, and what else it takes away."""
    rules, bundled = removal.rules, removal.bundled
    if not rules.values and not rules.add_ons:
        return None, Losses([], {})
    size = rules.size + (len(bundled.as_json) if bundled else 0)
    return await worker.run(size, new_versions.without_the_upload, rules, bundled)


async def remove(run: Run, worker: Worker, game_id: str, seen: str) -> Game | None:
    """Uninstall an upload, unless it has changed since the question. Its characters play on."""
    removal = await run(_still_to_remove, game_id)
    if seen != removal.rules.stamp:
        return None
    carried, _ = await outcome_of(worker, removal)
    return await run(_remove, game_id, seen, carried)


@reads
def _still_to_remove(request: Request, game_id: str) -> Removal:
    request.require_admin()
    if game_id not in request.server.uploads:
        raise Refusal("That game has already been removed.")
    return to_remove.run(request, game_id)


@writes
def _remove(request: Request, game_id: str, seen: str, carried: CarriedOver | None) -> Game | None:
    removal = _still_to_remove.run(request, game_id)
    if seen != removal.rules.stamp:
        return None
    game = request.games.find(game_id)
    servers.keep_version(request.store, game)
    characters.note_last_rules(request.store, game.id, game.digest)
    uploads = {key: digest for key, digest in request.server.uploads.items() if key != game.id}
    switch(request, game.id, uploads, carried)
    if not removal.bundled:
        _forget_in_setup(request, game.id)
    request.log(f"removed the game {game.name}.")
    return game


def switch(request: Request, game_id: str, uploads: Mapping[str, str], carried: CarriedOver | None) -> None:
    """Save the server's uploads, with the add-ons and house rules that one game is left with."""
    house = dict(request.server.house_rules)
    house.pop(game_id, None)
    if carried and carried.values:
        house[game_id] = carried.values
    server = servers.with_add_ons(request.store, request.server, game_id, carried.add_ons if carried else [])
    request.save_server(replace(server, uploads=uploads, house_rules=house))
    if carried and game_id in request.server.add_ons:
        request.games.remember_standard(carried.standard)
    if carried:
        request.games.remember_current(carried.current)


def _forget_in_setup(request: Request, game_id: str) -> None:
    """A later upload of this id starts afresh."""
    server = request.server
    if server.default_game == game_id:
        server = replace(server, default_game=None)
    hidden = [key for key in server.hidden_games if key != game_id]
    request.save_server(replace(server, hidden_games=hidden))
