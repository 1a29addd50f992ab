"""A campaign that fills every table is backed up, moved to PostgreSQL, downloaded and erased whole."""

import pytest

from bot.storage.queries.tickets import TicketKind
from bot.usecases.server import retention
from cogs.kit.routes import Route
from tests.cogs.characters.test_portraits import picture, upload
from tests.cogs.playing import house_rule, medic
from tests.cogs.privacy.test_privacy import assert_no_trace, downloaded, erase
from tests.cogs.upgrades.shopping import write_in
from tests.engines import empty_postgres_database, needs_postgres, sqlite_only
from tests.faults.stored import everything, rows
from tests.hosting import charsmith, contents
from tests.whole_characters import whole
from tests.whole_characters import write_in as write_in_wizard

# Each is kept in another place: a text, an own entry, a purchase, a basket, an item and an update.
WORDS = ["lighthouse keeper", "Storm sense", "Sea legs", "Crow's nest", "Brass lantern", "Knot-tying"]


@pytest.fixture
async def campaign(table, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", table.url)
    alice, gm = table.alice, table.gm
    await table.bob.import_file(medic("Rook"))
    await alice.import_file(medic("Wren"))
    update = alice.follow(await alice.run("character update", character="Wren"))
    await write_in_wizard(update, "Knot-tying", link=["dexterity"], score="1")
    await whole(alice, "fate", "Mira")
    await alice.run("character use", character="Mira")
    await (await gm.run("party create", name="Crew")).pick("Mira", "Rook")
    await gm.run("xp give", amount="9", character="Mira")
    await (await write_in(alice, "Stunt", name="Sea legs")).press("Confirm")
    await write_in(alice, "Stunt", name="Crow's nest", note="Sees far 🐉")
    # What is refused is kept as it was typed. PostgreSQL cannot look into JSON that holds a NUL.
    assert "Edit again" in (await write_in(alice, "Stunt", name="Storm sense", note="Twice \x00")).buttons
    await upload(alice, picture())
    await alice.run("item add", name="Brass lantern")
    await alice.run("item give", name="Brass lantern", to="Rook")
    await alice.run("item add", name="Plank 2 x 4")
    await alice.run("counter", name="Fate points", change="+1")
    await alice.run("roll", stat="Fight", to_gm=True)
    await alice.run("roll", stat=" + ".join(["1d4", "1d6", "1d8"] * 7))
    await gm.import_file(medic("Warden", npc=True))
    await gm.run("roll", stat="Strength", skill=5, character="Warden")
    await (await gm.run("setup")).press_raw(Route.SETUP_APPROVAL(True))
    await gm.run("character adjust", character="Mira", stat="Fight", amount=-1, reason="A bad arm")
    assert "not an amount" in (await house_rule(table, "Price: Trait", "lots \x00")).text

    kinds = {kind for (kind,) in await rows(table.url, "SELECT kind FROM tickets")}
    assert kinds == set(TicketKind) - {
        TicketKind.ADD_ON,
        TicketKind.AWARD,
        TicketKind.EDIT,
        TicketKind.LOOT,
        TicketKind.PICK,
        TicketKind.PURCHASE,
        TicketKind.RESULT,
        TicketKind.UPLOAD,
    }
    stored = await contents(table.url)
    assert [word for word in WORDS if word not in repr(stored)] == []
    return stored


async def db(*arguments):
    result = await charsmith("db", *arguments)
    assert result.exit_code == 0, result.output


async def test_a_backup_brings_it_all_back(table, campaign, tmp_path):
    await db("backup", tmp_path / "safe")
    await erase(table.gm, "Erase the server")
    assert not (await contents(table.url))["characters"]
    await table.app.close()
    await db("restore", next((tmp_path / "safe").iterdir()))
    assert await contents(table.url) == campaign


@needs_postgres
@sqlite_only
async def test_it_plays_on_after_a_move_to_postgresql(table, campaign):
    await table.app.close()
    async with empty_postgres_database() as table.url:
        await db("copy", table.url)
        assert await contents(table.url) == campaign
        await table.restart()
        await retention.sweep(table.app, lambda _: True)
        assert "Crow's nest" in (await table.alice.run("upgrade")).text
        assert (await table.alice.run("sheet")).files
        assert (
            "Knot-tying"
            in table.alice.follow(await table.alice.run("character update", character="Wren")).text
        )
        await table.app.close()


async def test_a_player_downloads_all_of_their_words_and_erases_them(table, campaign):
    files = await downloaded(table.alice, "Download my data")
    (portrait,) = (await table.alice.run("character portrait")).files.values()
    assert [files.pop(name) for name in list(files) if "portraits/" in name] == [portrait]
    download = b"".join(files.values()).decode()
    assert [word for word in WORDS if word not in download] == []

    # A GM's basket and secret roll are the GM's tickets, but hold some of her character.
    shop = await table.gm.run("upgrade", character="Mira")
    await (await shop.press("Write in: Stunt")).submit(name="Gull's eye")
    await table.gm.run("roll", stat="Fight", character="Mira", to_gm=True)
    await erase(table.alice, "Erase my data")
    # Two of her words are also examples in Fate's own file, which is no server's data.
    of_servers = await everything(table.url) | {"bundled_versions": []}
    assert [word for word in WORDS if word in repr(of_servers)] == []
    await assert_no_trace(table.url, *WORDS[2:], "Gull's eye", "Mira", "Wren", table.alice.id)
    assert await rows(table.url, "SELECT * FROM counter_moves") == []
    assert await rows(table.url, "SELECT * FROM portraits") == []
    kept = await rows(table.url, "SELECT kind, user_id FROM tickets WHERE user_id IS NOT NULL")
    assert sorted(kept) == [(kind, table.gm.id) for kind in ("form", "gm", "npc_roll")]
