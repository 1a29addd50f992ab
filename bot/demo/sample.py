"""The party that the demo starts with, made through the same use cases as any other."""

from importlib.resources import files

from bot.application.app import App
from bot.records.stored import Actor
from bot.usecases.characters import roster
from bot.usecases.characters.import_file import import_file
from bot.usecases.games import add_ons, uploads
from bot.usecases.parties import membership, parties
from bot.usecases.runner import run_as
from bot.usecases.xp import awards
from core_rules.engine.game import Game
from core_rules.rulebook.add_ons import AddOn

_PARTY = "The Lamplighters"


async def seed(app: App, gm: Actor, alice: Actor, bob: Actor) -> None:
    """A party with an evening's XP, and two characters of other games. Leaves a demo in progress alone."""
    everyone, _ = await app.run(gm, roster.show)
    if everyone.groups or (await app.run(gm, parties.visible))[0]:
        return
    ids = []
    for player, file in ((alice, "marlowe"), (bob, "juniper"), (bob, "tobias_reed")):
        ids.append(await _import(app, player, file))
    await _import(app, alice, "odile")
    await _import(app, bob, "brann")
    await app.run(gm, parties.create, _PARTY)
    await app.run(gm, membership.add, _PARTY, ids)
    await app.run(gm, awards.give, "1200", None, _PARTY, "The first evening")


async def _import(app: App, player: Actor, file: str) -> int:
    """The id of a new character, from one of the files beside this module."""
    data = files("bot.demo").joinpath("characters", f"{file}.json").read_bytes()
    imported = await import_file(run_as(app, player), app.worker, data, None, None)
    return imported.character.id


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
