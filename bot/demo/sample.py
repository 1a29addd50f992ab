"""The party that the demo starts with, made through the same use cases as any other."""

from bot.app import App
from bot.records import Actor
from bot.usecases.characters import roster
from bot.usecases.games import uploads
from bot.usecases.parties import membership, parties
from bot.usecases.runner import run_as
from bot.usecases.wizard import moves, start_finish
from bot.usecases.xp import awards
from core_rules.files.game_file import bundled_games
from core_rules.game.definition import Game

_PARTY = "The Lamplighters"


async def seed(app: App, gm: Actor, alice: Actor, bob: Actor) -> None:
    """Three pre-made characters in a party, with an evening's XP. Does nothing to a demo in progress."""
    everyone, _ = await app.run(gm, roster.show)
    if everyone.groups or (await app.run(gm, parties.visible))[0]:
        return
    game = next(
        g for g in bundled_games().values() if any(o.scores for c in g.choice_steps for o in c.options)
    )
    cast = [(alice, "Marlowe"), (bob, "Juniper"), (bob, "Tobias Reed")]
    ids = []
    for (player, name), option in zip(cast, game.choice_steps[0].options, strict=False):
        opened, _ = await app.run(player, start_finish.start, name, game.id, False, None)
        ids.append(opened.wizard.character.id)
        await app.run(player, moves.choose, ids[-1], opened.wizard.token(), option.id)
        await app.run(player, start_finish.finish, ids[-1])
    await app.run(gm, parties.create, _PARTY)
    await app.run(gm, membership.add, _PARTY, ids)
    await app.run(gm, awards.give, "1200", None, _PARTY, "The first evening")


async def install_game(app: App, gm: Actor, game: Game, source: str) -> None:
    """Upload a game and confirm it."""
    run, worker = run_as(app, gm), app.worker
    proposal = await uploads.propose(run, worker, game, source)
    await uploads.install(run, worker, proposal.ticket)
