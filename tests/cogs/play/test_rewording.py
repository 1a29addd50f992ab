"""/write on the notes of a player's own entries."""

from tests.cogs.characters.levelling import decide, moved, novice, opened, writing
from tests.cogs.characters.updating import finished, sheet_of
from tests.cogs.play.test_belongings import notices
from tests.cogs.playing import stored, undo_latest
from tests.cogs.sheets.whole import keeper
from tests.cogs.upgrades.shopping import adjust, write_in
from tests.core_rules.samples import catalogue

STUNTS = catalogue("Stunts", own="Stunt", budget="level", optional=True)
SOLD = [{"name": "Stunt", "stats": ["stunts"], "price": 1}]


async def reword(person, name, note, **options):
    return await answered(await person.run("write", name=name, **options), note)


async def answered(form, note):
    (box,) = form.values
    return await form.submit(**{box: note})


async def notes(table):
    return {each.name: each.note for each in (await stored(table, "Mira")).sheet.evaluation.own.values()}


async def test_a_player_or_a_gm_rewords_a_stunt_from_creation(table):
    log = await table.keep_a_log()
    await table.alice.import_file(keeper())
    assert "Storm sense (Stunts)" in await table.alice.suggestions("write", "name")
    saved = await reword(table.alice, "storm SENSE", " +2 to  Notice in fog ")
    assert "Storm sense: +2 to Notice in fog\nWas: +2 to Notice at sea" in saved.text
    assert log()[-1] == "alice rewrote Storm sense for Mira (alice)."
    assert not (await saved.press("Tell the table")).private
    assert await notices(table.alice, "Mira") == []

    await reword(table.gm, "Stunts", "+1 in fog", character="Mira")
    assert "A GM rewrote Mira's Storm sense" in (await notices(table.alice, "Mira"))[-1]
    assert await notes(await moved(table)) == {"Storm sense": "+1 in fog"}
    assert "Storm" not in (await table.bob.run("write", name="Storm sense", character="Mira")).text


async def test_a_stunt_bought_in_play_keeps_its_new_words_and_can_still_be_refunded(table):
    await novice(table, STUNTS | {"budget": 0, "optional": False}, upgrades=SOLD, xp=5)
    await (await write_in(table.alice, "Stunt", name="Plan: B/C", note="Once")).press("Confirm")
    await reword(table.alice, "Plan: B/C", "")
    await reword(table.alice, "Plan: B/C", "Twice")
    assert "Twice" in (await sheet_of(table)).text
    assert await notes(await moved(table)) == {"Plan: B/C": "Twice"}

    form = await table.alice.run("write")
    await undo_latest(table, "Mira")
    assert "no longer on the sheet.\nYours, not saved: Thrice" in (await answered(form, "Thrice")).text
    assert (await notes(table), (await stored(table, "Mira")).sheet.progress.xp) == ({}, 5)


async def test_a_stunt_that_a_gm_removed_is_not_offered(table):
    await table.alice.import_file(keeper())
    await adjust(table, "Mira", "Storm sense", -1)
    assert "Storm sense (Stunts)" not in await table.alice.suggestions("write", "name")


async def test_rewording_during_an_update_loses_neither_the_words_nor_the_update(table):
    await novice(table, STUNTS, xp=100)
    await decide(table, writing("Write your own", name="Feint", note="Old"))
    panel = await opened(table)
    await writing("Write your own", name="Riposte", note="Second")(panel)
    await reword(table.alice, "Feint", "New")
    await finished(panel)
    assert await notes(table) == {"Feint": "New", "Riposte": "Second"}
    await reword(table.alice, "Riposte", "Third")
    await undo_latest(table, "Mira")
    assert await notes(table) == {"Feint": "New"}
