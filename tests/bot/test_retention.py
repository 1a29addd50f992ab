"""What the daily sweep and an erasure forget of tickets and games, and what they keep."""

import json

import pytest

from bot.usecases.server import retention
from core_rules.files.game_file import starter_source
from tests.cogs.playing import upload
from tests.faults.stored import rows
from tests.hosting import execute

DAY = 24 * 60 * 60
STARTER = starter_source().decode()


@pytest.fixture
def wait(table):
    """Lets days pass, and then sweeps."""
    now = table.app.clock()

    async def days(count):
        nonlocal now
        now += count * DAY
        table.app.clock = lambda: now
        await retention.sweep(table.app, lambda _: True)

    return days


async def versions(table):
    """Each stored version's starting XP, and whether its file is kept."""
    found = await rows(table.url, "SELECT definition, source FROM game_versions")
    return {json.loads(text)["starting_xp"]: source is not None for text, source in found}


async def scout(person, name):
    file = {"format": 1, "name": name, "ruleset": "lantern-road", "choices": {"calling": "scout"}}
    skills = ["climbing", "haggling", "healing", "lore", "riding", "stealth", "tracking"]
    await person.import_file(file | {"scores": {"grit": 0, "grace": 2, "wits": 1} | dict.fromkeys(skills, 0)})


def version(starting_xp):
    return STARTER.replace("starting_xp = 0", f"starting_xp = {starting_xp}")


async def test_a_button_works_for_90_days_and_then_says_why_not(table, wait):
    await table.alice.premade("Mira")
    first, second = [await table.alice.run("damage", amount=2) for _ in range(2)]
    proposal = await upload(table.gm, STARTER)
    await wait(0)
    await wait(89)
    assert "18 → 20" in (await first.press("Undo")).text
    await wait(2)
    assert await rows(table.url, "SELECT id FROM tickets") == []
    assert "more than 90 days old" in (await second.press("Undo")).text
    assert "no longer open" in (await proposal.press("Confirm")).text


async def test_a_ticket_with_no_date_gets_its_whole_lifetime_after_the_upgrade(table, wait):
    await table.alice.premade("Mira")
    await table.alice.run("damage", amount=2)
    await execute(table.url, "UPDATE tickets SET issued_at = NULL")
    for days, left in ((1000, 1), (89, 1), (2, 0)):
        await wait(days)
        assert len(await rows(table.url, "SELECT id FROM tickets")) == left


async def test_versions_and_files_go_once_nothing_uses_them(table, wait):
    await table.gm.install(version(1))
    await scout(table.alice, "Pip")
    await table.gm.install(version(2))
    await table.gm.install(version(3))
    await wait(1)
    assert await versions(table) == {1: False, 3: True}

    await (await table.gm.run("ruleset remove", game="lantern")).press("Confirm")
    await (await table.alice.run("character delete", character="Pip")).press("Confirm")
    await wait(29)
    assert await versions(table) == {1: False, 3: False}  # Pip can be restored, and plays by the last
    await wait(2)
    assert await versions(table) == {}


async def test_erasing_a_player_removes_a_game_that_only_their_import_brought(table):
    home = await table.another_server()
    await home.gm.install(version(7))
    await scout(home.alice, "Pip")
    file = await home.alice.export()
    await (await (await home.gm.run("privacy")).press("Erase the server")).press("Confirm")
    for player in (table.alice, table.bob):
        await player.import_file(file)

    for player, left in ((table.alice, {7: False}), (table.bob, {})):
        await (await (await player.run("privacy")).press("Erase my data")).press("Confirm")
        assert await versions(table) == left
