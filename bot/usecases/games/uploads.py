"""Checking and installing an uploaded game. The rules work runs in the worker, outside any transaction."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.fairness.worker import Worker
from bot.games.library import Listing
from bot.records.stored import Server
from bot.storage.queries import servers, tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases.games import new_versions, rulesets
from bot.usecases.games.house_rule_pages import Values
from bot.usecases.games.new_versions import CarriedOver, Preview, Rules
from bot.usecases.games.rulesets import Installed
from bot.usecases.runner import Run
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.rulebook.add_ons import AddOn
from core_rules.text.cleaning import name_key
from core_rules.text.phrases import SLASH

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
    add_ons: list[str] = []
    """The digests of the add-ons that the summary tried on it."""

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
    old, server, seed = await run(_installed_version, Listing.of(game))
    new = replace(old, file=game) if old else Rules(game)
    preview = await worker.run(new.size + (old.size if old else 0), new_versions.preview, new, old, seed)
    upload = UploadTicket(
        game=game.as_json,
        source=source,
        replaces=server.uploads.get(game.id),
        drops_house_rules=preview.drops_house_rules,
        add_ons=server.add_ons.get(game.id, []),
    )
    return Proposal(await run(_keep, upload), preview)


@reads
def proposed_game_id(request: Request, ticket: int) -> str:
    """The game that a Confirm would install or replace."""
    upload, _, _ = _proposed.run(request, ticket)
    return upload.listing.id


async def install(run: Run, worker: Worker, ticket: int) -> Installed:
    """Install a proposed game. If the house rules change meanwhile, they are carried over again."""
    while True:
        upload, add_ons, values = await run(_proposed, ticket)
        size = len(upload.game) + sum(len(each.source) for each in add_ons)
        carried = await worker.run(size, new_versions.carry_over_stored, upload.game, add_ons, values)
        if installed := await run(_install, ticket, add_ons, values, carried):
            return installed


@reads
def _installed_version(request: Request, game: Listing) -> tuple[Rules | None, Server, int]:
    """The rules that the game would replace, the settings that name them, and a seed."""
    request.require_admin()
    _check_room(request, game)
    return rulesets.rules_of(request, game.id), request.server, request.rng.getrandbits(32)


@writes
def _keep(request: Request, upload: UploadTicket) -> int:
    request.require_admin()
    return tickets.issue(request.store, TicketKind.UPLOAD, request.actor.user_id, upload.model_dump())


@reads
def _proposed(request: Request, ticket: int) -> tuple[UploadTicket, list[AddOn], Values]:
    request.require_admin()
    gone = (
        f"That upload is no longer open: it was confirmed, or waited over {tickets.LIFETIME_DAYS} days. "
        f"{SLASH}ruleset list shows what is installed."
    )
    payload = request.own_ticket(TicketKind.UPLOAD, ticket, if_gone=gone)
    upload = UploadTicket.model_validate(payload)
    game_id = upload.listing.id
    return upload, request.games.add_ons(game_id), request.server.house_rules.get(game_id, {})


@writes
def _install(
    request: Request, ticket: int, seen_add_ons: list[AddOn], seen_values: Values, carried: CarriedOver
) -> Installed | None:
    upload, add_ons, values = _proposed.run(request, ticket)
    if (add_ons, values) != (seen_add_ons, seen_values):
        return None
    game, server = carried.file, request.server
    is_outdated = (server.uploads.get(game.id), server.add_ons.get(game.id, [])) != (
        upload.replaces,
        upload.add_ons,
    )
    if is_outdated or (carried.values != values and not upload.drops_house_rules):
        raise Refusal(
            f"{game.name} has changed on this server since this summary was made, so nothing was installed. "
            "Upload the file again to see what it would replace now."
        )
    _check_room(request, upload.listing)
    tickets.use(request.store, ticket)
    servers.keep_version(request.store, game, upload.source)
    rulesets.switch(request, game.id, {**request.server.uploads, game.id: game.digest}, carried)
    request.cache.keep(game.digest, game)
    request.log(f"installed the game {game.name}.")
    return rulesets.installed_game(request, Listing.of(game))


def _check_room(request: Request, game: Listing) -> None:
    if len({*request.server.uploads, game.id}) > MOST_UPLOADS:
        raise Refusal(f"A server can have at most {MOST_UPLOADS} games of its own. Remove one first.")
    for other in request.games.listings().values():
        if other.id != game.id and name_key(other.name) == name_key(game.name):
            raise Refusal(
                f"name: this server already has {other.name}. "
                f"Change the name, or use its id, {other.id}, to replace it."
            )
