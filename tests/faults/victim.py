"""A process to be killed. For each server id on stdin it forks a worker, which so starts without importing.

A worker sets up a party there, then awards and buys without end, printing what it begins and finishes.
"""

import asyncio
import itertools
import os
import sys

from bot import Settings
from bot.application.app import App
from bot.records.stored import Actor
from bot.usecases.parties import membership, parties
from bot.usecases.wizard import moves, start_finish
from bot.usecases.wizard.state import token_of
from bot.usecases.xp import awards, upgrades

PLAYERS = (11, 12, 13, 14, 15)
GRANT, AWARD, STAT = 1_000_000, 100, "life_points"


def say(*words):
    os.write(1, (" ".join(map(str, words)) + "\n").encode())


async def work(url, server_id):
    app = App(Settings(database_url=url))
    await app.start()
    gm, ids = Actor(server_id, 1, "gm", manages_server=True), {}
    for user_id in PLAYERS:
        player = Actor(server_id, user_id, "player")
        opened, _ = await app.run(player, start_finish.start, f"Hero {user_id}", "rainwall", False, None)
        ids[user_id] = opened.wizard.character.id
        await app.run(player, moves.choose, ids[user_id], token_of("rainwall", "archetype"), "medic")
        await app.run(player, start_finish.finish, ids[user_id])
    await app.run(gm, parties.create, "Crew")
    await app.run(gm, membership.add, "Crew", list(ids.values()))
    await app.run(gm, awards.give, str(GRANT), None, "Crew", "grant")
    say("ready")

    for turn in itertools.count():
        say("begin", "award", turn)
        await app.run(gm, awards.give, str(AWARD), None, "Crew", str(turn))
        say("done", "award", turn)

        user_id = PLAYERS[turn % len(PLAYERS)]
        player = Actor(server_id, user_id, "player")
        preview, _ = await app.run(player, upgrades.preview, ids[user_id], STAT)
        purchase = ("purchase", user_id, ids[user_id], preview.terms)
        say("begin", *purchase)
        await app.run(player, upgrades.buy, ids[user_id], STAT, preview.terms)
        say("done", *purchase)


if __name__ == "__main__":
    for line in sys.stdin:
        if os.fork() == 0:
            say(os.getpid())
            asyncio.run(work(sys.argv[1], int(line)))
        say("ended", os.waitstatus_to_exitcode(os.wait()[1]))
