import socket
from importlib.resources import files

import pytest

from bot.demo.sample import seed
from core_rules.updates.further import decisions_to_offer
from tests.bot.browser import CHROMIUM, demo, launch, visitor
from tests.cogs.playing import LoadedDice, actor, stored
from tests.hosting import contents, execute, populate
from tests.sweeps import only_in_full


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
async def test_a_visitor_plays_the_demo_and_finds_the_sheet_after_a_restart(tmp_path):
    database = tmp_path / "new folder" / "demo%41.db"
    async with visitor() as you:
        async with demo("--database", database) as url:
            await you.open(url)
            await you.sees("a level 5 party")
            await you.run("sheet", "Hedda Flint")
            # The demo's dice are real, so a phrase here must hold for every roll, a fumble included.
            await you.pick("Greatsword +1", "+ 8 modifier =")
            await you.run("newchar", "Which game?", name="Mira")
            await you.pick("Rainwall", "Best at Aptitude")
            await you.pick("Medic", "Still to decide")
            await you.press("Back", "0 points left")
            await you.type_scores("str 3", "1 point left")
            await you.press("More", "Less")
            await you.press("+ 1", "0 points left")
            await you.press("Less", "Next")
            await you.press("Next", "Still to decide")
            await you.press("Finish", "Finished")
        assert database.exists()

        async with demo("--database", database, "--ruleset", files("core_rules") / "starter.toml") as url:
            await you.open(url)
            await you.run("sheet", "Mira")
            await you.sees("8 Aptitude")
            await you.sees("Mental Res. 13")

            await you.become("GM")
            await you.run("party add", "4 members", party="The Lamplighters", character="Mira")
            await you.run("xp give", "26,000", amount="26k", party="The Lamplighters")
            await you.become("Alice")
            await you.run("upgrade", "in hand")
            await you.pick("Strength", "Confirm")
            await you.press("Confirm", "1,000 XP left")
            await you.become("GM")
            await you.run("xp undo", "reverse")
            await you.pick("25,000", "Confirm")
            await you.press("Confirm", "There is news")
            await you.become("Alice")
            await you.press("Read it", "A GM undid this for Mira")

            await you.become("Bob")
            await you.run("newchar", "Lantern Road · Step 1", name="Wren", game="lantern-road")


def undated(tickets):
    return [each._asdict() | {"issued_at": None} for each in tickets]


@only_in_full
async def test_a_start_never_marks_the_server_as_removed_and_lifts_an_old_mark(tmp_path):
    url = f"sqlite:///{tmp_path / 'demo.db'}"
    async with demo("--database", "demo.db"):
        await execute(url, "UPDATE characters SET name = 'Renamed' WHERE name = 'Odile'")
    before = await contents(url)
    for removed_at in ("NULL", "1"):
        await execute(url, f"UPDATE servers SET removed_at = {removed_at}")
        async with demo("--database", "demo.db"):
            pass
        after = await contents(url)
        # The sweep at a start puts a date on the tickets of the approvals.
        assert undated(after["tickets"]) == undated(before["tickets"]) != []
        assert after | {"tickets": []} == before | {"tickets": []}


async def test_the_sample_characters_are_whole_and_in_play(table):
    people = [actor(each) for each in (table.gm, table.alice, table.bob)]
    for _ in range(2):  # a demo that is started again adds nobody
        await seed(table.app, *people)
    assert "4 members" in (await table.gm.run("party show", party="The Salt Road")).text
    assert "3 members" in (await table.gm.run("party show", party="The Lamplighters")).text
    fifth = ("Hedda Flint", "Anselm Rook", "Pim Tallow", "Wick Fennimore")
    for name in (*fifth, "Marlowe", "Juniper", "Tobias Reed", "Odile"):
        sample = await stored(table, name)
        assert sample.character.status == "active"
        assert sample.sheet.belongings
        assert not decisions_to_offer(sample.sheet)
        assert not sample.sheet.creation.verdict.warnings
        if name in fifth:
            assert sample.sheet.values["level"] == 5
            assert not any(balance.left for balance in sample.sheet.pools.values())
            assert "Level up" not in (await table.gm.run("sheet", character=name)).buttons
    # Strength or Intelligence 18, a Proficiency Bonus of 3, and a magic weapon or wand.
    for player, action in ((table.alice, "Greatsword +1"), (table.bob, "Fire Bolt")):
        table.app.rng = LoadedDice(10, 1, 1, 1, 1)
        assert "= 18" in (await player.run("use", action=action)).text


@only_in_full
async def test_a_busy_port_a_broken_game_or_a_real_database_is_refused_without_a_traceback(tmp_path):
    real = f"sqlite:///{tmp_path / 'real.db'}"
    await populate(real)
    before = await contents(real)
    (tmp_path / "game.toml").write_text("id = ")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, code, phrase in (
            (("--port", taken.getsockname()[1]), 1, "could not be served"),
            (("--ruleset", "game.toml"), 2, "game.toml"),
            (("--database", "real.db"), 1, "real servers"),
        ):
            process = await launch("--database", "demo.db", *arguments)
            log = (await process.communicate())[1].decode()
            assert process.returncode == code and phrase in log and "Traceback" not in log
    assert await contents(real) == before
