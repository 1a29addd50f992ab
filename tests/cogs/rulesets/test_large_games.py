"""A large game is made again after a restart, while other servers play on."""

import asyncio
import threading

from bot.application.request import reads, writes
from bot.games.game_cache import GameCache
from core_rules import bundled_games
from core_rules.rulebook import house_rules
from tests.cogs.playing import actor, house_rule

HEAD_START = 'extends = "5e"\nname = "Head Start"\nstarting_xp = 300'


async def test_it_is_made_once_while_others_write_and_shares_what_is_unchanged(table, monkeypatch):
    await house_rule(table, "Starting XP", 900, game="5e")
    await table.restart()
    playable, begun, written, makes = house_rules.playable, threading.Event(), threading.Event(), []

    def beside_a_write(*arguments):
        begun.set()
        makes.append(written.wait(10))
        return playable(*arguments)

    monkeypatch.setattr(house_rules, "playable", beside_a_write)
    look = writes(lambda request: request.games.find("5e"))
    looks = asyncio.gather(*(table.app.run(actor(table.gm), look) for _ in range(3)))
    await asyncio.to_thread(begun.wait, 10)
    await table.app.run(actor(table.bob), writes(lambda _: "written"))
    written.set()
    games = [game for game, _ in await looks]
    assert [game.starting_xp for game in games] == [900] * 3 and makes == [True]
    assert games[0].definition.steps[0] is bundled_games()["5e"].definition.steps[0]


async def test_it_is_played_even_if_the_cache_has_no_room_for_it(table, monkeypatch):
    await table.gm.install(HEAD_START)
    monkeypatch.setattr(table.app, "_games", GameCache(game_bytes=1))
    game, _ = await table.app.run(actor(table.gm), reads(lambda request: request.games.find("5e")))
    assert game.starting_xp == 300
