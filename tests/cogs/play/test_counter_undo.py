"""Undo gives the total that would stand had that one change never been made."""

import json
import sqlite3
from contextlib import closing

from bot.usecases.play import counter_undo
from tests.cast import enlist, stored
from tests.releases.frozen import read
from tests.releases.test_releases import FIRST


async def damage_of(table, character_id):
    return (await stored(table, character_id))[0].progress.damage.get("life_points", 0)


async def test_a_hit_that_was_partly_spare_counts_in_full_once_an_earlier_one_is_undone(table):
    await enlist(table.alice, "Mira")
    first = await table.alice.run("damage", amount=20)
    second = await table.alice.run("damage", amount=8)
    await table.alice.run("damage", amount=3)
    undone = await first.press("Undo")
    assert "0 → 11 of 22 · back up" in undone.text
    assert "what came after: 8 damage and 3 damage" in undone.text
    assert "11 → 19" in (await second.press("Undo")).text


async def test_the_total_is_right_after_a_rebuild(table):
    alice, mira = table.alice, await enlist(table.alice, "Mira")
    first = await alice.run("damage", amount=20)
    await alice.run("damage", amount=8)
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    assert "still being built" in (await first.press("Undo")).text
    await (await alice.newchar("Mira", None)).press("Finish")
    assert "0 → 14 of 22" in (await first.press("Undo")).text
    assert await damage_of(table, mira) == 8


async def test_undoing_a_hit_and_its_healing_leaves_neither_in_either_order(table):
    mira = await enlist(table.alice, "Mira")
    for order in (list, reversed):
        replies = [await table.alice.run(command, amount=10) for command in ("damage", "heal")]
        for reply in order(replies):
            await reply.press("Undo")
        assert await damage_of(table, mira) == 0


async def test_a_later_move_is_replayed_against_the_maximum_of_its_time(table):
    alice, mira = table.alice, await enlist(table.alice, "Mira")
    first = await alice.run("damage", amount=1)
    await alice.run("counter", name="Life Points", change="5")
    await table.gm.run("character adjust", character="Mira", stat="Life Points", amount=8, reason="A gift")
    assert "13 → 13 of 30" in (await first.press("Undo")).text
    assert await damage_of(table, mira) == 17


async def test_a_party_healing_is_undone_for_a_deleted_member_without_naming_them(table):
    gm, both = table.gm, [await enlist(table.alice, "Mira"), await enlist(table.bob, "Gone")]
    await (await gm.run("party create", name="Crew")).pick("Mira", "Gone")
    for name in ("Mira", "Gone"):
        await gm.run("damage", amount=9, character=name)
    healing = await gm.run("heal", amount=20, party="Crew")
    await gm.run("damage", amount=2, character="Mira")
    await (await table.bob.run("character delete", character="Gone")).press("Confirm")
    assert "Gone" not in (await healing.press("Undo")).text
    assert [await damage_of(table, each) for each in both] == [11, 9]


async def test_an_undo_with_too_much_after_it_is_refused(table, monkeypatch):
    monkeypatch.setattr(counter_undo, "MOST_MOVES_REPLAYED", 2)
    mira = await enlist(table.alice, "Mira")
    first, *_ = [await table.alice.run("damage", amount=1) for _ in range(3)]
    assert "Too much came after" in (await first.press("Undo")).text
    assert await damage_of(table, mira) == 3


async def test_buttons_of_the_first_release_tell_the_truth_or_name_what_came_after(table, tmp_path):
    script = read(FIRST / "database.sql")
    people = {"SERVER": table.guild, "CHANNEL": table.channel, "GM": table.gm, "ALICE": table.alice}
    for name, owner in people.items():
        script = script.replace(f"${name}", str(owner.id))
    with closing(sqlite3.connect(tmp_path / "old.db")) as database, database:
        database.executescript(script)
        # Mira has taken 4 of 23, on ticket 2. Release 1.0 stores a further hit of 30 as the 19 that it took.
        payload = json.dumps({"party": False, "changes": [[2, "life_points", 19]]})
        database.execute("INSERT INTO tickets VALUES (4, ?, NULL, 'wounds', ?)", (table.guild.id, payload))
        database.execute("""UPDATE characters SET damage = '{"life_points": 23}' WHERE id = 2""")
    table.url = f"sqlite:///{tmp_path / 'old.db'}"
    await table.restart()

    panel = await table.alice.run("help")
    await table.alice.run("heal", amount=2, character="Mira")
    assert "After that came 19 damage and 2 healing" in (await panel.press_raw("cs1:undo_wounds:2")).text
    assert "2 → 21" in (await panel.press_raw("cs1:undo_wounds:4")).text
    assert "21 → 23" in (await panel.press_raw("cs1:undo_wounds:2")).text
