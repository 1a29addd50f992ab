"""Checking and installing an uploaded game. The rules work runs in the worker, outside any transaction."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.fairness.worker import Worker
from bot.games.library import Listing
from bot.storage.queries import servers, tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases.games import new_versions, rulesets
from bot.usecases.games.house_rule_pages import Values
from bot.usecases.games.new_versions import CarriedOver, Preview
from bot.usecases.games.rulesets import Installed
from bot.usecases.runner import Run
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.text.cleaning import name_key

# With the bundled games, they must all fit in one menu.
MOST_UPLOADS = 20


class UploadTicket(BaseModel):
    """A checked file that waits for its Confirm."""

    format: Literal[1] = 1
    """Release 1.0 stored these same fields with no format."""
    game: str
    """The game's whole model, as JSON."""
    source: str
    """The file as it was sent."""
    replaces: str | None = None
    """The digest of the upload that the summary compared it with, if there was one."""
    drops_house_rules: bool = False
    """Whether the summary warned of that."""

    @property
    def listing(self) -> Listing:
        """The game's id and name, without parsing the rest."""
        return Listing.model_validate_json(self.game)


@dataclass(frozen=True)
class Proposal:
    ticket: int
    preview: Preview


@reads
def may_upload(request: Request) -> None:
    """Asked before the file is fetched."""
    request.require_admin()


async def propose(run: Run, worker: Worker, game: Game, source: str) -> Proposal:
    """Describe what installing the game would do, and keep it for the Confirm."""
    old, replaces, values, seed = await run(_installed_version, Listing.of(game))
    size = len(game.as_json)
    if old:
        size += len(old.as_json)
    preview = await worker.run(size, new_versions.preview, game, old, values, seed)
    upload = UploadTicket(
        game=game.as_json, source=source, replaces=replaces, drops_house_rules=preview.drops_house_rules
    )
    return Proposal(await run(_keep, upload), preview)


@reads
def proposed_game_id(request: Request, ticket: int) -> str:
    """The game that a Confirm would install or replace."""
    upload, _ = _proposed.run(request, ticket)
    return upload.listing.id


async def install(run: Run, worker: Worker, ticket: int) -> Installed:
    """Install a proposed game. If the house rules change meanwhile, they are carried over again."""
    while True:
        upload, values = await run(_proposed, ticket)
        carried = await worker.run(len(upload.game), new_versions.carry_over_stored, upload.game, values)
        if installed := await run(_install, ticket, values, carried):
            return installed


@reads
def _installed_version(request: Request, game: Listing) -> tuple[Game | None, str | None, Values, int]:
    """The version that the game would replace, its digest if uploaded, its house rules, and a seed."""
    request.require_admin()
    _check_room(request, game)
    values = request.server.house_rules.get(game.id, {})
    uploaded = request.server.uploads.get(game.id)
    return request.games.standard(game.id), uploaded, values, request.rng.getrandbits(32)


@writes
def _keep(request: Request, upload: UploadTicket) -> int:
    request.require_admin()
    return tickets.issue(request.store, TicketKind.UPLOAD, request.actor.user_id, upload.model_dump())


@reads
def _proposed(request: Request, ticket: int) -> tuple[UploadTicket, Values]:
    request.require_admin()
    payload = tickets.get(request.store, TicketKind.UPLOAD, request.actor.user_id, ticket)
    if payload is None:
        raise Refusal(
            f"That upload is no longer open: it was confirmed, or waited over {tickets.LIFETIME_DAYS} days. "
            "/ruleset list shows what is installed."
        )
    upload = UploadTicket.model_validate(payload)
    return upload, request.server.house_rules.get(upload.listing.id, {})


@writes
def _install(request: Request, ticket: int, seen: Values, carried: CarriedOver) -> Installed | None:
    upload, values = _proposed.run(request, ticket)
    if values != seen:
        return None
    game = carried.standard
    is_outdated = request.server.uploads.get(game.id) != upload.replaces
    if is_outdated or (carried.values != values and not upload.drops_house_rules):
        raise Refusal(
            f"{game.name} has changed on this server since this summary was made, so nothing was installed. "
            "Upload the file again to see what it would replace now."
        )
    _check_room(request, upload.listing)
    tickets.use(request.store, ticket)
    servers.keep_version(request.store, game, upload.source)
    rulesets.switch(request, game.id, {**request.server.uploads, game.id: game.digest}, carried.values)
    request.cache.keep(game.digest, game)
    request.games.remember_current(carried.current)
    request.log(f"installed the game {game.name}.")
    return next(each for each in rulesets.installed.run(request) if each.game.id == game.id)


def _check_room(request: Request, game: Listing) -> None:
    if len({*request.server.uploads, game.id}) > MOST_UPLOADS:
        raise Refusal(f"A server can have at most {MOST_UPLOADS} games of its own. Remove one first.")
    for other in request.games.listings().values():
        if other.id != game.id and name_key(other.name) == name_key(game.name):
            raise Refusal(
                f"name: this server already has {other.name}. "
                f"Change the name, or use its id, {other.id}, to replace it."
            )
