"""An option that stands for one from a book that the game does not have."""

import json

import pytest

GAME = """
format = 2
id = "folk"
name = "Folk"

[[steps]]
kind = "choice"
name = "People"
options = ["Elf", { name = "Another people", written_in = true, adds = { pace = 1 } }]

[[steps]]
kind = "choice"
name = "Oath"
when = "level >= 2"
options = ["Valour", { name = "Another oath", written_in = true }]

[[derived]]
name = "Level"
formula = "1 + xp_earned / 100"

[[derived]]
name = "Pace"
formula = "6"
"""


@pytest.fixture
async def named(table):
    """A draft on the page where it has just named its people."""
    await table.gm.install(GAME)
    panel = await (await table.alice.newchar("Mira", "folk")).pick("Another people")
    await (await panel.press("Name it")).submit(people_name="Moth *folk*", people_note="Sees by starlight.")
    return panel


async def finish(panel):
    await panel.press("Next")
    await panel.press("Finish")


async def test_it_shows_under_its_name_and_adds_what_the_option_adds(table, named):
    assert "Yours is Moth *folk*." in named.text
    await finish(named)
    sheet = await table.alice.run("sheet")
    assert "People: Moth *folk*" in sheet.text and "Moth *folk*: Sees by starlight." in sheet.text
    assert "Another people" not in sheet.text
    assert sheet.stat("Pace") == "7"


async def test_it_is_rewritten_in_play_and_comes_back_from_a_file(table, named):
    await finish(named)
    form = await table.alice.run("write")
    name_box, note_box = form.values
    await form.submit(**{name_box: "Mothkin", note_box: "Glides."})
    exported = await table.alice.export()
    assert json.loads(exported)["texts"] == {"people_name": "Mothkin", "people_note": "Glides."}
    await table.bob.import_file(json.loads(exported) | {"name": "Tam"})
    sheet = await table.bob.run("sheet")
    assert "People: Mothkin" in sheet.text and "Mothkin: Glides." in sheet.text


async def test_another_option_drops_the_words_and_undo_brings_them_back(table, named):
    await named.pick("Elf")
    assert "People: Elf" in named.text and "Moth *folk*: Sees" not in named.text
    await named.press("Undo")
    assert "Moth *folk*" in named.text
    await named.pick("Elf")
    await named.press("Finish")
    assert not json.loads(await table.alice.export()).get("texts")


async def test_a_level_opens_one_and_a_gm_undoes_it(table, named):
    await finish(named)
    award = await table.gm.run("xp give", amount="100", character="Mira")
    panel = table.alice.follow(await award.seen_by(table.alice).press("Level up"))
    await panel.pick("Another oath")
    await (await panel.press("Name it")).submit(oath_name="Oath of Lamps")
    await finish(panel)
    assert "Oath: Oath of Lamps" in (await table.alice.run("sheet")).text
    log = (await table.alice.run("xp log")).text
    assert "Oath: Oath of Lamps" in log and "Oath name" not in log
    question = await (await table.gm.run("xp undo", character="Mira")).pick("Decided Oath")
    await question.press("Confirm")
    assert "oath_name" not in json.loads(await table.alice.export())["texts"]


async def test_a_file_with_too_long_a_name_is_refused(table):
    await table.gm.install(GAME)
    file = {"format": 2, "name": "Tam", "ruleset": "folk", "choices": {"people": "another_people"}}
    reply = await table.bob.import_file(file | {"texts": {"people_name": "x" * 41}})
    assert "People name" in reply.text and "40" in reply.text
