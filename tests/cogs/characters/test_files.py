import io
import json
import zipfile
from random import Random

import discord
import pytest

from bot.records.stored import Status
from bot.usecases.characters import editing
from bot.usecases.characters.editing import Words
from bot.usecases.play import counters
from bot.usecases.xp import adjustments, awards, shop_pages, undo, upgrades
from core_rules import bundled_games, check_character, limits
from core_rules.character.ledger import Kind
from core_rules.character.state import CharacterState
from core_rules.creation.random_builds import random_build
from core_rules.errors import Refusal
from core_rules.files.character_file import character_document
from core_rules.play.counter_changes import AskedChange
from core_rules.play.counters import MoveKind
from core_rules.play.sheet import Sheet
from tests.cast import every_tab
from tests.cogs.playing import actor, award, give, house_rule, medic, purchase, stored
from tests.engines import both_engines
from tests.table import MEDIC


async def live_a_little(table, name, rng):
    """Awards, purchases, adjustments, undos, notes and damage, through the use cases."""

    async def run(person, use_case, *arguments):
        return (await table.app.run(actor(person), use_case, *arguments))[0]

    gm, alice, start = table.gm, table.alice, await stored(table, name)
    character_id, game = start.character.id, start.sheet.made_under
    await run(gm, awards.give, "120k", name, None, 'The "dragon" 🐉')
    await run(gm, awards.take, "7", name, None, "")
    await run(alice, upgrades.spend, name, "11", "A *map*")
    for _ in range(3):
        shop_page = await run(alice, shop_pages.shop_page, character_id)
        key = rng.choice([offer.key for offer in shop_page.offers if offer.is_open])
        preview = await run(alice, upgrades.preview, character_id, key)
        await run(alice, upgrades.buy, character_id, key, preview.terms)
    await run(gm, undo.confirm, (await run(gm, undo.undoable, name)).actions[0].handle, {})
    for key in rng.sample(list(game.names), len(game.names)):
        try:
            await run(gm, adjustments.adjust, name, key, -1, "A curse")
        except Refusal:
            continue
        break
    await run(
        alice,
        editing.save,
        character_id,
        Words(name, "Tall, Ωμέγα", "One\n\n  <two> 龍"),
        Words(name, "", "").stamp,
    )
    if game.counters:
        await run(alice, counters.change_counter, name, AskedChange(MoveKind.DAMAGE, rng.randint(1, 30)))


@pytest.mark.parametrize("game_id", ["rainwall", "aptitude-scale"])
async def test_export_then_import_on_another_server_loses_nothing(table, game_id):
    other, game, rng = await table.another_server(), bundled_games()[game_id], Random(4)
    alice_there = other.join(table.alice)
    for number in range(4):
        name = f"Zoë {number}"
        await table.alice.import_file(
            character_document(name, Sheet(game, CharacterState(random_build(game, rng))), [])
        )
        await live_a_little(table, name, rng)
        data = await table.alice.export(character=name)
        await alice_there.import_file(data)
        await (await other.gm.run("sheet", character=name)).press("Approve")

        here, there = await stored(table, name), await stored(other, name)
        assert {entry.kind for entry in here.entries} >= set(Kind) - {
            Kind.CREATION,
            Kind.DECISION,
            Kind.MILESTONE,
            Kind.SWAP,
        }
        assert (there.entries, there.sheet) == (here.entries, here.sheet)
        sheets = [
            await every_tab(await each.run("sheet", character=name)) for each in (table.alice, alice_there)
        ]
        assert "<two> 龍" in sheets[0]
        assert sheets[0] == sheets[1]
        assert await alice_there.export(character=name) == data


async def test_a_plain_file_is_in_play_at_once_however_it_was_saved(table):
    text = json.dumps(medic(), indent=1).replace("\n", "\r\n").replace("scores", "Scores").replace("7", '"7"')
    assert "Imported Mira" in (await table.alice.import_file(text.encode("utf-8-sig"))).text
    found = await stored(table, "Mira")
    assert (found.character.status, found.sheet.scores) == (Status.ACTIVE, MEDIC | {"medical": 4})

    assert "name option" in (await table.alice.import_file(medic())).text
    assert "Imported Twin" in (await table.alice.import_file(medic(), name="Twin")).text
    await table.alice.import_file(medic("Old", retired=True))
    assert (await stored(table, "Old")).character.status is Status.RETIRED
    assert "no character called" in (await table.bob.run("character export", character="Mira")).text


async def test_a_file_without_its_game_is_judged_by_the_receiving_rules_with_every_problem_listed(table):
    data = medic(ledger=[award(60_000), *[purchase("strength", 25_000)] * 2])
    strict = await table.another_server()
    await house_rule(strict, "Traits: point budget", 30)
    await house_rule(strict, "Traits: highest score", 6)
    await house_rule(strict, "Most points bought: Trait", 1)
    await house_rule(strict, "Medic allowed")

    reply = await strict.gm.import_file(data)
    for problem in ("Aptitude is 7; it must be 1 to 6", "30", "the limit is 1", "Medic"):
        assert problem in reply.text
    assert "Mira" not in (await strict.gm.run("roster")).text


async def test_prices_paid_are_kept_and_the_gm_sees_where_they_differ(table):
    file = medic(ledger=[award(30_000), purchase("strength", 20_000), purchase("speed", 1_500)])
    difference = "Strength +1: paid 20,000 XP; here +1 costs 25,000"
    assert "approval" in (await table.alice.import_file(file)).text
    review = await (await table.gm.run("roster")).press("Review")
    assert difference in review.text
    assert "Speed +1: paid" not in review.text
    await review.press("Approve")
    assert (await stored(table, "Mira")).sheet.progress.xp == 8_500

    assert difference in (await table.gm.import_file(file, name="Own")).text
    assert (await stored(table, "Own")).character.status is Status.ACTIVE


def with_its_own_game(**changes):
    return {"game": json.loads(bundled_games()["rainwall"].as_json) | changes}


async def test_no_edit_to_a_file_puts_xp_in_play_without_a_gm(table):
    rich = {"starting_xp": 99_000}
    waiting = {
        "Awarded": {"ledger": [award(99_000)]},
        "Created": {"ledger": [{"kind": "creation", "xp": 99_000}]},
        "Padded": {"ledger": [{"kind": "creation", "xp": 5}, {"kind": "creation", "xp": -5}]},
        "Refundable": {"ledger": [award(99_000), {"kind": "spend", "xp": -99_000}]},
        "Free": {"ledger": [purchase("strength", 0)]},
        "Blessed": {"ledger": [{"kind": "adjustment", "stat": "speed", "points": 9}]},
        "Retired": {"ledger": [award(99_000)], "retired": True},
        "Foreign": {"ruleset": "mine", **with_its_own_game(id="mine", **rich)},
    }
    for name, keys in waiting.items():
        await table.alice.import_file(medic(name, **keys))
        assert (await stored(table, name)).character.status is Status.PENDING, name

    refused = {
        "Only a GM": {"npc": True},
        "no such key": {"xp": 99_000},
        "cannot take back": {"ledger": [award(99_000), {"kind": "creation", "xp": -99_000}]},
        "no game called": {"ruleset": "mine", **with_its_own_game(**rich)},
    }
    for reason, keys in refused.items():
        assert reason in (await table.bob.import_file(medic(**keys))).text
    assert "Mira" not in (await table.bob.run("character list")).text

    carried = with_its_own_game(**rich)
    await table.bob.import_file(medic("Ignored", latest_game=carried["game"], **carried))
    assert (await stored(table, "Ignored")).sheet.progress.xp == 0


async def test_a_waiting_import_has_no_way_round_the_gm(table):
    alice, gm = table.alice, table.gm

    async def still_waits():
        assert (await stored(table, "Mira")).character.status is Status.PENDING

    await alice.import_file(medic(ledger=[award(99_000)]))
    assert "approval" in (await alice.run("upgrade", character="Mira", stat="speed")).text
    assert "approval" in (await alice.run("xp spend", character="Mira", amount="1", reason="x")).text
    await alice.run("character retire", character="Mira")
    await alice.run("character restore", character="Mira")
    await still_waits()

    await (await alice.run("character delete", character="Mira")).press("Confirm")
    await alice.run("character restore", character="Mira")
    await still_waits()

    review = await gm.run("sheet", character="Mira")
    await (await alice.run("sheet", character="Mira")).press_raw(review.custom_id("Approve"))
    await still_waits()

    await (await review.press("Send back")).submit(note="Where is that XP from?")
    await (await alice.newchar("Mira")).press("Finish")
    await still_waits()

    await alice.import_file(await alice.export(character="Mira"), name="Copy")
    assert (await stored(table, "Copy")).character.status is Status.PENDING


async def test_an_oversize_file_is_refused_before_it_is_downloaded(table, monkeypatch):
    downloads = []
    monkeypatch.setattr(discord.Attachment, "read", lambda attachment: downloads.append(attachment))
    assert "at most 8,000,000 bytes" in (await table.alice.import_file(b" " * 8_000_001)).text
    reply = await table.gm.run("ruleset upload", file=("game.toml", b" " * 1_000_001))
    assert "at most 1,000,000 bytes" in reply.text
    assert downloads == []


async def test_an_unreadable_file_gets_a_private_message_naming_the_place(table):
    for content, reason in [
        (b'{"format": 1,\n "name": }', "line 2, column 10"),
        (b"[" * 5000 + b"]" * 5000, "nested too deeply"),
        (medic(format=3), "newer Charsmith"),
        (medic(scores=MEDIC | {"strength": "four"}), "Strength is “four”"),
        (medic(ruleset="rainwal"), "Did you mean rainwall?"),
    ]:
        reply = await table.alice.import_file(content)
        assert reply.private
        assert reason in reply.text


@both_engines
async def test_an_export_too_long_to_import_says_so_and_is_still_whole(table, monkeypatch):
    await table.alice.premade("Mira")
    for amount in (1, 2, 3):
        await give(table, "Mira", amount)
    monkeypatch.setattr(limits, "LEDGER_ENTRIES", 2)
    reply = await table.alice.run("character export")
    assert "too large for /character import" in reply.text
    assert check_character(zipfile.ZipFile(io.BytesIO(reply.files["mira.zip"])).read("mira.json")).xp == 6
