"""Installing, exporting and removing a server's own games."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.request import Request, reads, writes
from bot.storage import characters, servers, tickets
from bot.storage.tickets import TicketKind
from core_rules.creation.builds import random_build
from core_rules.errors import Refusal
from core_rules.files.game_file import bundled_games, bundled_sources, starter_source
from core_rules.game.definition import Game
from core_rules.play.sheet import Sheet
from core_rules.rulebook import house_rules
from core_rules.rulebook.house_rules import Value
from core_rules.text.cleaning import fold

# With the bundled games, they must all fit in one menu.
MOST_UPLOADS = 20


@dataclass(frozen=True)
class Installed:
    game: Game
    uploaded: bool
    offered: bool
    house_rules: int


@dataclass(frozen=True)
class Proposal:
    ticket: int
    sample: Sheet
    replaces: Game | None
    changes: list[str]
    drops_house_rules: bool


@reads
def suggest(request: Request, everything: bool) -> list[tuple[str, str]]:
    if everything:
        request.require_admin()
    games = request.games.installed() if everything else request.games.offered()
    return [(game.name, game.id) for game in games.values()]


@reads
def suggest_uploads(request: Request) -> list[tuple[str, str]]:
    return [(each.game.name, each.game.id) for each in installed.run(request) if each.uploaded]


@reads
def installed(request: Request) -> list[Installed]:
    request.require_admin()
    server, offered = request.server, request.games.offered()
    return [
        Installed(game, key in server.uploads, key in offered, len(server.house_rules.get(key, {})))
        for key, game in request.games.installed().items()
    ]


@reads
def source(request: Request, typed_game: str | None) -> tuple[str, bytes]:
    """A game's id and commented file, without house rules; with no game, the starter."""
    request.require_admin()
    if typed_game is None:
        return "my-game", starter_source()
    key = request.games.find(typed_game).id
    digest = request.server.uploads.get(key)
    return key, servers.version_source(request.store, digest).encode() if digest else bundled_sources()[key]


@reads
def may_upload(request: Request) -> None:
    request.require_admin()


@writes
def propose(request: Request, game: Game, text: str) -> Proposal:
    request.require_admin()
    _check_room(request, game)
    old = request.games.standard(game.id)
    ticket = tickets.issue(
        request.store, TicketKind.UPLOAD, request.actor.user_id, {"game": game.definition, "source": text}
    )
    house = request.server.house_rules.get(game.id, {})
    changes = house_rules.differences(old, game) if old else []
    return Proposal(
        ticket, Sheet(game, random_build(game, request.rng)), old, changes, _kept(game, house) != house
    )


@writes
def install(request: Request, ticket: int) -> Installed:
    request.require_admin()
    payload = tickets.get(request.store, TicketKind.UPLOAD, request.actor.user_id, ticket)
    if payload is None:
        raise Refusal("That upload is no longer open. /ruleset list shows what is installed.")
    game = Game.model_validate_json(payload["game"])
    _check_room(request, game)
    tickets.use(request.store, ticket)
    servers.keep_version(request.store, game, payload["source"])
    _switch(request, game.id, game, {**request.server.uploads, game.id: game.digest})
    request.log(f"installed the game {game.name}.")
    return next(each for each in installed.run(request) if each.game.id == game.id)


@reads
def to_remove(request: Request, typed_game: str) -> tuple[Game, Game | None]:
    """The uploaded game, and the bundled one that would take its place."""
    request.require_admin()
    game = request.games.find(typed_game)
    if game.id not in request.server.uploads:
        raise Refusal(f"{game.name} comes with the bot, so it cannot be removed. Stop offering it in /setup.")
    return game, bundled_games().get(game.id)


@writes
def remove(request: Request, game_id: str) -> Game:
    request.require_admin()
    if game_id not in request.server.uploads:
        raise Refusal("That game has already been removed.")
    game, bundled = to_remove.run(request, game_id)
    servers.keep_version(request.store, game)
    characters.note_last_rules(request.store, game.id, game.digest)
    _switch(
        request, game.id, bundled, {key: d for key, d in request.server.uploads.items() if key != game.id}
    )
    request.log(f"removed the game {game.name}.")
    return game


def _check_room(request: Request, game: Game) -> None:
    if len({*request.server.uploads, game.id}) > MOST_UPLOADS:
        raise Refusal(f"A server can have at most {MOST_UPLOADS} games of its own. Remove one first.")
    for other in request.games.installed().values():
        if other.id != game.id and fold(other.name) == fold(game.name):
            raise Refusal(
                f"name: this server already has {other.name}. "
                f"Change the name, or use its id, {other.id}, to replace it."
            )


def _switch(request: Request, game_id: str, game: Game | None, uploads: Mapping[str, str]) -> None:
    house = dict(request.server.house_rules)
    kept = house.pop(game_id, {})
    if game and (kept := _kept(game, kept)):
        house[game_id] = kept
    server = replace(request.server, uploads=uploads, house_rules=house)
    if game is None:  # a later upload of this id starts afresh
        hidden = [key for key in server.hidden_games if key != game_id]
        default = None if server.default_game == game_id else server.default_game
        server = replace(server, hidden_games=hidden, default_game=default)
    request.save_server(server)


def _kept(game: Game, house: Mapping[str, Value]) -> Mapping[str, Value]:
    """The house rules that carry over to a new version: those that it has, if together they are playable."""
    known = house_rules.settings(game)
    kept = {key: value for key, value in house.items() if key in known}
    try:
        if kept:
            house_rules.apply(game, kept)
    except Refusal:
        return {}
    return kept
