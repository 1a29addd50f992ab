"""The heaviest things that one server may do, each within the stated limits.

A scenario sets its server up, and gives back the work to be measured. Files are made during the setup, so
that making them does not hold up the loopback Discord while the clock runs.
"""

import json
import tomllib

import sqlalchemy as sa

from bot.storage.tables import characters, parties, party_members
from core_rules import limits
from tests.bench.large_games import STATS, many_discounts, many_formulas
from tests.hosting import transact
from tests.table import MEDIC

PARTY = "Horde"
_LIFE_POINT_PRICE = 1500


async def award(table, size):
    """The hint of who can afford an upgrade. With 1 XP nobody can, and with 1,000 everybody."""
    await _downed_party(table, size.party)

    async def work():
        for amount in ("1", "1000"):
            answer = await table.gm.run("xp give", amount=amount, party=PARTY)
            assert "XP for" in answer.text or "Done" in answer.text, answer.text

    return f"`/xp give` to {size.party} downed characters of the largest game", work


async def party(table, size):
    await _downed_party(table, size.party)

    async def work():
        answer = await table.gm.run("party show", party=PARTY)
        assert f"{size.party} members" in answer.text, answer.text

    return f"`/party show` on {size.party} of them", work


async def rules(table, size):
    for game_id in ("one", "two", "three"):
        await table.gm.install(many_discounts(game_id, size.options))

    async def work():
        for typed in ("g", "gu", "gui", "guil"):
            choices = await table.alice.suggestions("rules", "topic", typed)
        assert any("Guild" in choice for choice in choices), choices

    return f"Four keystrokes in `/rules`, with 3 games of {size.options} options × 300 discounts", work


async def upload(table, size):
    files = [many_formulas("sums"), many_discounts("guilds", size.options)]

    async def work():
        for file in files:
            answer = await table.gm.install(file)
            assert "installed" in answer.text.lower(), answer.text

    return "Uploading the two largest kinds of game", work


async def junk(table, size):
    file = b"[" + b"[]," * (size.junk_bytes // 3 - 2) + b"[]]"

    async def work():
        answer = await table.alice.import_file(file)
        assert "Imported" not in answer.text and "error" not in answer.text, answer.text

    return f"Importing {size.junk_bytes / 1e6:g} MB of `[],[],…`", work


async def games(table, size):
    files = [_carrying_a_game(number, size.options) for number in range(size.files)]

    async def work():
        for number, file in enumerate(files):
            answer = await table.gm.import_file(file)
            assert "Imported" in answer.text, answer.text
            await table.gm.run("sheet", character=f"Guest {number}")

    return f"Importing and opening {size.files} characters that each carry a large game", work


async def privacy(table, size):
    """The limit on what one player stores may refuse the later files."""
    file = long_ledger_file(size.ledger)

    async def work():
        answers = [await table.alice.import_file(file, name=f"Copy {n}") for n in range(size.files)]
        assert "Imported" in answers[0].text, answers[0].text
        download = await (await table.alice.run("privacy")).press("Download my data")
        assert download.files or download.followups, download.text
        question = await (await table.alice.run("privacy")).press("Erase my data")
        answer = await question.press("Confirm")
        assert "is erased" in answer.text, answer.text

    return (
        f"Importing {size.files} files of {size.ledger:,} entries, then `/privacy` Download and Erase",
        work,
    )


async def reopen(table, size):
    answer = await table.gm.import_file(long_ledger_file(size.ledger))
    assert "Imported" in answer.text, answer.text

    async def work():
        question = await table.gm.run("character reopen", character="Veteran")
        answer = await question.press("Confirm")
        assert "Veteran" in answer.text and "error" not in answer.text, answer.text

    return f"Reopening a character with {size.ledger:,} entries", work


SCENARIOS = {each.__name__: each for each in (award, party, rules, upload, junk, games, privacy, reopen)}


async def _downed_party(table, members):
    await table.gm.install(many_formulas("sums"))
    file = {"format": 1, "name": "Model", "ruleset": "sums", "scores": dict.fromkeys(STATS, 0)}
    answer = await table.gm.import_file(file | {"damage": {"health": 1000}})
    assert "Imported" in answer.text, answer.text
    await party_of_copies(table, [{stat: 1} for stat in STATS[:members]])


async def party_of_copies(table, changes):
    """A party of copies of Model's row, one for each change of scores."""
    await table.gm.run("party create", name=PARTY)

    def copy(connection):
        model = dict(connection.execute(sa.select(characters).filter_by(name="Model")).mappings().one())
        del model["id"]
        party_id = connection.execute(sa.select(parties.c.id)).scalar_one()
        for number, scores in enumerate(changes):
            own = {"name": f"Orc {number}", "name_key": f"orc {number}", "owner_id": 1000 + number}
            row = model | own | {"scores": model["scores"] | scores, "entries": 0}
            character_id = connection.execute(sa.insert(characters).returning(characters.c.id), row).scalar()
            connection.execute(sa.insert(party_members), {"party_id": party_id, "character_id": character_id})

    await transact(table.url, copy)


def _carrying_a_game(number, options):
    game = tomllib.loads(many_discounts(f"guest-{number}", options).decode())
    file = {"format": 1, "name": f"Guest {number}", "ruleset": game["id"], "scores": dict.fromkeys(STATS, 0)}
    return json.dumps(file | {"game": game}).encode()


def long_ledger_file(entries):
    """A Medic who earns, buys, and has the purchase undone, over and over."""
    author = {"at": "2026-01-01T00:00:00Z", "by": "gm", "by_id": "1"}
    bought = {"stat": "life_points", "xp": -_LIFE_POINT_PRICE, "points": 5}
    refunded = {"stat": "life_points", "xp": _LIFE_POINT_PRICE, "points": -5}
    ledger = []
    while len(ledger) < entries:
        reason = f"Session {len(ledger)}, on the wall. " * limits.REASON
        ledger.append({"kind": "award", "xp": _LIFE_POINT_PRICE, "reason": reason[: limits.REASON]} | author)
        ledger.append({"kind": "purchase"} | bought | author)
        if len(ledger) > 30:  # the first few purchases stand
            ledger.append({"kind": "undo", "reverses": len(ledger)} | refunded | author)
    file = {"format": 1, "name": "Veteran", "ruleset": "rainwall", "choices": {"archetype": "medic"}}
    return json.dumps(file | {"scores": MEDIC, "ledger": ledger[:entries]}).encode()
