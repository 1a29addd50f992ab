"""The party that the demo starts with, made through the same use cases as any other."""

from collections.abc import Callable
from importlib.resources import files
from typing import ParamSpec, TypeVar

from bot.application.app import App
from bot.fairness.worker import Worker
from bot.records.stored import Actor, Status
from bot.usecases.characters import approval, roster
from bot.usecases.characters.import_file import import_file
from bot.usecases.games import add_ons, uploads
from bot.usecases.parties import membership, parties
from bot.usecases.runner import run_as
from bot.usecases.xp import awards
from core_rules.engine.game import Game
from core_rules.rulebook.add_ons import AddOn

_FIFTH_PARTY = "The Salt Road"
_RAINWALL_PARTY = "The Lamplighters"

P = ParamSpec("P")
T = TypeVar("T")


class _WorkerAtStart(Worker):
    """Nobody is playing yet, so no file needs a child process, each of which would load the game again."""

    async def run_apart(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return function(*args, **kwargs)


async def seed(app: App, gm: Actor, alice: Actor, bob: Actor) -> bool:
    """Two parties and a Fate character, unless a demo is in progress. True if the first party is there."""
    everyone, _ = await app.run(gm, roster.show)
    known, _ = await app.run(gm, parties.visible)
    if everyone.groups or known:
        return _FIFTH_PARTY in [party.name for party in known]
    # Each player's first character is their active one.
    await _party(app, gm, _FIFTH_PARTY, [(alice, "hedda"), (bob, "wick"), (alice, "anselm"), (bob, "pim")])
    await _party(app, gm, _RAINWALL_PARTY, [(alice, "marlowe"), (bob, "juniper"), (bob, "tobias_reed")])
    await app.run(gm, awards.give, "1200", None, _RAINWALL_PARTY, "The first evening")
    await _import(app, gm, alice, "odile")
    return True


async def _party(app: App, gm: Actor, name: str, members: list[tuple[Actor, str]]) -> None:
    ids = [await _import(app, gm, player, file) for player, file in members]
    await app.run(gm, parties.create, name)
    await app.run(gm, membership.add, name, ids)


async def _import(app: App, gm: Actor, player: Actor, file: str) -> int:
    """The id of a new character, from one of the files beside this module. One with XP needs approval."""
    data = files("bot.demo").joinpath("characters", f"{file}.json").read_bytes()
    character = (await import_file(run_as(app, player), _WorkerAtStart(), data, None, None)).character
    if character.status is Status.PENDING:
        await app.run(gm, approval.approve, character.id, character.review_stamp)
    return character.id


async def install_game(app: App, gm: Actor, game: Game | AddOn, source: str) -> str:
    """Upload a game or an add-on and confirm it. Gives the game's id."""
    run, worker = run_as(app, gm), app.worker
    if isinstance(game, AddOn):
        summary = await add_ons.propose_install(run, worker, game)
        await add_ons.confirm(run, worker, summary.ticket, summary.change)
        return summary.change.game_id
    proposal = await uploads.propose(run, worker, game, source)
    await uploads.install(run, worker, proposal.ticket)
    return game.id
