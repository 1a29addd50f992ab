"""Installing and removing add-ons. The rules work runs in the worker, outside any transaction."""

from dataclasses import dataclass

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.fairness.worker import Worker
from bot.storage.queries import tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases.games import new_versions, rulesets
from bot.usecases.games.new_versions import CarriedOver, Preview, Rules
from bot.usecases.runner import Run
from core_rules.errors import Refusal
from core_rules.files.add_on_file import no_such_game
from core_rules.files.game_file import bundled_add_ons
from core_rules.files.inspection import game_named
from core_rules.rulebook.add_ons import AddOn
from core_rules.text.phrases import SLASH

MOST_ADD_ONS = 20


class Change(BaseModel):
    """What a Confirm will do."""

    game_id: str
    add_on: AddOn
    removes: bool = False
    seen: str = ""
    """The stamp of the rules that the summary was made from."""


@dataclass(frozen=True)
class Proposal:
    ticket: int
    change: Change
    replaces: AddOn | None
    preview: Preview


async def propose_install(run: Run, worker: Worker, add_on: AddOn) -> Proposal:
    """Raises `Unreadable` unless the add-on fits its game, with the add-ons that the game has."""
    return await _propose(run, worker, Change(game_id=await run(_extended_id, add_on), add_on=add_on))


async def propose_bundled(run: Run, worker: Worker, game_id: str, add_on_id: str) -> Proposal:
    """Installing one that ships with the bot."""
    for add_on in bundled_add_ons():
        if (add_on.extends, add_on.id) == (game_id, add_on_id):
            return await propose_install(run, worker, add_on)
    raise Refusal(f"That add-on is no longer offered. Run {SLASH}ruleset house again.")


async def propose_removal(run: Run, worker: Worker, add_on: AddOn) -> Proposal:
    return await _propose(run, worker, Change(game_id=add_on.extends, add_on=add_on, removes=True))


@reads
def proposed(request: Request, ticket: int) -> Change:
    request.require_admin()
    gone = (
        f"That is no longer open: it was confirmed, or waited over {tickets.LIFETIME_DAYS} days. "
        f"{SLASH}ruleset list shows what is installed."
    )
    payload = request.own_ticket(TicketKind.ADD_ON, ticket, if_gone=gone)
    return Change.model_validate(payload)


async def confirm(run: Run, worker: Worker, ticket: int, change: Change) -> Proposal | None:
    """Make the change. If the rules have changed since its summary, give a new summary instead."""
    rules, _ = await run(_rules, change)
    if rules.stamp == change.seen:
        carried = await worker.run(_size(rules, change), _outcome, rules, change)
        if await run(_save, ticket, carried):
            return None
    return await _propose(run, worker, change)


async def _propose(run: Run, worker: Worker, change: Change) -> Proposal:
    rules, seed = await run(_rules, change)
    preview = await worker.run(_size(rules, change), _preview, rules, change, seed)
    change = change.model_copy(update={"seen": rules.stamp})
    return Proposal(await run(_keep, change), change, rules.add_on(change.add_on.id), preview)


def _size(rules: Rules, change: Change) -> int:
    return rules.size + len(change.add_on.source)


def _preview(rules: Rules, change: Change, seed: int) -> Preview:
    changed, cautions = rules.after(change.add_on, removed=change.removes)
    return new_versions.preview(changed, rules, seed, cautions)


def _outcome(rules: Rules, change: Change) -> CarriedOver:
    changed, _ = rules.after(change.add_on, removed=change.removes)
    return new_versions.carry_over(changed)


@reads
def _extended_id(request: Request, add_on: AddOn) -> str:
    request.require_admin()
    listings = request.games.listings()
    if listing := game_named(add_on.extends, listings):
        return listing.id
    raise no_such_game(add_on, list(listings))


@reads
def _rules(request: Request, change: Change) -> tuple[Rules, int]:
    """The rules that the change would be made to, and a seed."""
    request.require_admin()
    rules = rulesets.rules_of(request, change.game_id)
    if rules is None:
        raise Refusal(f"That game is no longer on this server. {SLASH}ruleset list shows what is.")
    is_installed = rules.add_on(change.add_on.id) is not None
    if change.removes and not is_installed:
        raise Refusal("That add-on has already been removed.")
    if not is_installed and sum(map(len, request.server.add_ons.values())) >= MOST_ADD_ONS:
        raise Refusal(
            f"A server can have at most {MOST_ADD_ONS} add-ons. Remove one, or join two in one file."
        )
    return rules, request.rng.getrandbits(32)


@writes
def _keep(request: Request, change: Change) -> int:
    request.require_admin()
    return tickets.issue(
        request.store, TicketKind.ADD_ON, request.actor.user_id, change.model_dump(mode="json")
    )


@writes
def _save(request: Request, ticket: int, carried: CarriedOver) -> bool:
    """Says whether the rules were still as the summary saw them."""
    change = proposed.run(request, ticket)
    rules, _ = _rules.run(request, change)
    if rules.stamp != change.seen:
        return False
    tickets.use(request.store, ticket)
    rulesets.switch(request, change.game_id, request.server.uploads, carried)
    deed = "removed" if change.removes else "installed"
    request.log(f"{deed} the {rules.file.name} add-on {change.add_on.name}.")
    return True
