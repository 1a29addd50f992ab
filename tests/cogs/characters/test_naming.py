import sqlite3
from contextlib import closing

import pytest

from core_rules.text.cleaning import fold, name_key, one_line
from tests.cast import enlist, xp_of
from tests.core_rules.samples import catalogue, whole_file
from tests.engines import both_engines
from tests.releases.test_releases import FIRST
from tests.whole_characters import write_in

SPELLINGS = {
    'Tam "Ladle" Orr': "Tam “Ladle” Orr",
    "Jean–Luc": "jean-luc",
    "Işık": "IŞIK",
    "דָּוִד": "דוד",
    "محمد": "مُحَمَّد",
}


async def title(person, typed):
    return (await person.run("sheet", character=typed)).text.splitlines()[0]


@both_engines
async def test_a_name_is_found_whatever_its_quotes_dashes_and_vowel_marks(table):
    for name, typed in SPELLINGS.items():
        await enlist(table.alice, name)
        assert await title(table.alice, typed) == one_line(name)
        assert len(await table.alice.suggestions("sheet", "character", typed)) == 1
        assert "already have" in (await table.alice.run("newchar", name=typed)).text


async def test_a_party_is_suggested_for_any_spelling(table):
    for name, typed in SPELLINGS.items():
        await table.gm.run("party create", name=name)
        assert list(await table.gm.suggestions("party show", "party", typed)) == [one_line(name)]


@pytest.mark.parametrize(
    ("typed", "paid"),
    [
        ("Vale, Ro, Mira", [1, 1, 0, 0]),
        ("mira，vale，ro", [1, 1, 0, 0]),
        ("Oswin, the Bold, Mira", [0, 1, 0, 1]),
        ("Oswin, the Bold (alice), Roo,", [0, 0, 1, 1]),
        ("Vale; Ro", [1, 0, 1, 0]),
        ("Vale, R, Mira", [0, 0, 0, 0]),
    ],
)
async def test_whole_names_come_before_fragments_in_a_list(table, typed, paid):
    ids = [await enlist(table.alice, name) for name in ("Vale, Ro", "Mira", "Rook", "Oswin, the Bold")]
    await table.gm.run("xp give", amount="1", character=typed)
    assert await xp_of(table, *ids) == paid


async def test_a_list_with_two_readings_is_asked_about_and_can_be_picked(table):
    gm = table.gm
    ids = [await enlist(table.alice, name) for name in ("Vale, Ro", "Vale", "Ro", "Mira")]
    assert "could be the one name" in (await gm.run("xp give", amount="1", character="Vale, Ro, Mira")).text
    (whole,) = (await gm.suggestions("xp give", "character", "Vale, Ro")).values()
    (both,) = (await gm.suggestions("xp give", "character", f"{whole}，Mi")).values()
    await gm.run("xp give", amount="1", character=both)
    assert await xp_of(table, *ids) == [1, 0, 0, 1]


async def test_a_new_nickname_is_taken_up_when_the_player_is_next_seen(table):
    gm, alice = table.gm, table.alice
    await enlist(alice, "Mira")
    await enlist(alice, "Vex")
    member = table.env.backend.get_member(table.guild.id, alice.id)
    member.nick = "Ally"
    assert "Ally" in (await alice.run("sheet")).text
    assert await title(gm, "Mira (Ally)") == "Mira"
    member.nick = "Al"
    assert "· Al\n" in (await gm.run("sheet", player=alice.actor)).text
    assert list(await gm.suggestions("sheet", "character")) == ["Mira (Al)", "Vex (Al)"]
    await (await gm.run("party create", name="Crew")).pick("Mira")
    member.nick = "Lis"
    assert "Mira · Lis" in (await alice.run("party show")).text
    member.nick = "Alix"
    await enlist(table.bob, "Ash")
    await gm.run("character transfer", character="Ash", player=alice.actor)
    assert list(await gm.suggestions("sheet", "character")) == ["Ash (Alix)", "Mira (Alix)", "Vex (Alix)"]


async def test_stored_names_that_now_match_each_other_all_stay_reachable(table, tmp_path):
    gm, alice = table.gm, table.alice
    script = (FIRST / "database.sql").read_text(encoding="utf-8")
    for name, owner in {"SERVER": table.guild, "CHANNEL": table.channel, "GM": gm, "ALICE": alice}.items():
        script = script.replace(f"${name}", str(owner.id))
    twins, parties = {"Mira": "Jean–Luc", "Wren": "Jean-Luc"}, ["A–Team", "A-Team", "A—Team"]
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(script)
        database.execute("UPDATE characters SET in_use = 0, status = 'retired' WHERE name = 'Wren'")
        database.execute("UPDATE characters SET in_use = 0")
        for old, new in twins.items():
            database.execute(
                "UPDATE characters SET name = ?, name_key = ? WHERE name = ?", [new, fold(new), old]
            )
        for name in [*parties, *SPELLINGS, *(f"2 {each}" for each in SPELLINGS.values())]:
            new = "INSERT INTO parties (server_id, name, name_key) VALUES (?, ?, ?)"
            database.execute(new, [table.guild.id, name, fold(name)])
        database.commit()
    table.url = f"sqlite:///{tmp_path / 'old.db'}"
    await table.restart()

    assert "Jean–Luc ★" in (await alice.run("character list")).text
    for name in twins.values():
        assert await title(alice, name) == name
    assert "could be" in await title(alice, "jean—luc")
    assert "Saved" in (await (await alice.run("character edit", character="Jean–Luc")).submit(notes="x")).text
    for name in parties:
        assert (await gm.run("party show", party=name)).text.startswith(name)
    assert "already a party" in (await gm.run("party create", name="a‑team")).text
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        for name, key in database.execute("SELECT name, name_key FROM parties"):
            assert key.partition("\t")[0] == name_key(name)


async def test_entries_and_items_are_spelled_as_freely_as_characters(table):
    await table.gm.install(
        whole_file(catalogue("Allies", *SPELLINGS, *"ABCDEFGHIJKLMNOPQRSTUVWXYZ", own=True))
    )
    panel = await table.alice.newchar("Mira", "whole")
    for name, typed in SPELLINGS.items():
        assert "already has" in (await write_in(panel, typed)).text
        await (await panel.press("Find")).submit(name=typed)
        assert "Nothing in Allies is called" not in panel.text
        assert name in panel.options
    await write_in(panel, "Half-elf")
    assert "already has" in (await write_in(panel, "Half–elf")).text

    await enlist(table.bob, "Rook")
    for name, typed in SPELLINGS.items():
        await table.bob.run("item add", name=name)
        assert f"{name} 1 → 2" in (await table.bob.run("item add", name=typed)).text
