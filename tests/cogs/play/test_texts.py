from tests.cast import enlist
from tests.cogs.playing import stored
from tests.cogs.sheets.whole import file_of, keeper
from tests.cogs.telling import told
from tests.game_strategies import to_toml


async def fill(form, **texts):
    """Submit a form with some of its texts changed, by their ids."""
    boxes = {key.partition(":")[0]: key for key in form.values}
    return await form.submit(**{boxes[field_id]: text for field_id, text in texts.items()})


async def texts_of(table, name="Mira"):
    return (await stored(table, name)).character.build.texts


async def diarist(table, fields, texts, **keys):
    steps = [{"kind": "text", "name": "Past", "fields": fields} | keys]
    await table.gm.install(to_toml({"format": 2, "id": "diary", "name": "Diary", "steps": steps}))
    await table.alice.import_file(file_of("diary", "Mira", texts=texts))


async def test_a_player_takes_a_consequence_tells_the_table_and_clears_it(table):
    log = await table.keep_a_log()
    await table.alice.import_file(keeper())
    panel = await table.alice.run("write")
    assert list(panel.buttons) == ["Write Aspects", "Write Consequences", "Write Storm sense"]
    form = await panel.press("Write Consequences")
    assert len(form.values) == 3  # a second Mild one takes +5
    await table.restart()

    saved = await fill(form, mild="  Twisted   *ankle* @everyone ")
    assert saved.private
    assert log()[-1] == "alice rewrote Mild for Mira (alice)."
    told = await saved.press("Tell the table")
    assert (told.private, told.text) == (False, "Mira\nMild: Twisted *ankle* @everyone")
    assert "Twisted *ankle*" in (await table.alice.run("sheet")).text

    cleared = await fill(await table.alice.run("write", name="MILD"), mild="")
    assert "Was: Twisted *ankle*" in cleared.text
    assert await texts_of(table) == keeper()["texts"]


async def test_two_open_forms_lose_nobodys_words(table):
    await table.alice.import_file(keeper())
    mine = await (await table.alice.run("write")).press("Write Aspects")
    gms = await (await table.gm.run("write", character="Mira")).press("Write Aspects")
    await fill(gms, trouble="Hunted by the Guild", relationship="Tam's keeper")
    assert "A GM rewrote Mira's Trouble and Relationship" in (await told(table.alice)).text

    reply = await fill(mine, high_concept="Smuggler", trouble="In debt")
    assert "someone else changed Trouble to: Hunted by the Guild\nYours, not saved: In debt" in reply.text
    both = {"high_concept": "Smuggler", "trouble": "Hunted by the Guild", "relationship": "Tam's keeper"}
    assert await texts_of(table) == both

    again = await reply.press("Write again")
    assert list(again.values.values()) == ["Hunted by the Guild"]
    await fill(again, trouble="Hunted, and in debt")
    assert "Nothing was changed" in (await fill(await reply.press("Write again"))).text
    assert (await texts_of(table))["trouble"] == "Hunted, and in debt"


async def test_a_fixed_text_takes_a_gm_and_a_required_one_stays_written(table):
    fields = [{"name": "Birthplace", "editable": False}, {"name": "Goal", "required": True, "long": True}]
    await diarist(table, fields, {"birthplace": "Ely", "goal": "Get home"})
    assert list(await table.alice.suggestions("write", "name")) == ["Goal (Past)"]
    assert "A GM can change it" in (await table.alice.run("write", name="birth")).text
    assert "cannot be left blank" in (await fill(await table.alice.run("write"), goal="\u200b")).text
    await fill(await table.alice.run("write"), goal="Get home.\r\nStay there.")
    await fill(await table.gm.run("write", character="Mira"), birthplace="Rye")
    assert await texts_of(table) == {"birthplace": "Rye", "goal": "Get home.\nStay there."}


async def test_an_optional_step_keeps_its_last_text_and_so_its_place_on_the_sheet(table):
    await diarist(table, ["Friend", "Foe"], {"friend": "Tam"}, optional=True)
    assert "needs at least one text" in (await fill(await table.alice.run("write"), friend="")).text
    await fill(await table.alice.run("write"), friend="", foe="Tam")
    assert await texts_of(table) == {"foe": "Tam"}


async def test_a_text_that_lapses_while_its_form_is_open_is_handed_back(table):
    await table.alice.import_file(keeper())
    adjust = {"character": "Mira", "stat": "will", "reason": "A charm"}
    await table.gm.run("character adjust", amount=2, **adjust)
    form = await table.alice.run("write", name="second mild")
    await table.gm.run("character adjust", amount=-2, **adjust)
    reply = await fill(form, second_mild_mental="Shaken")
    assert "no longer on the sheet.\nYours, not saved: Shaken" in reply.text
    assert await texts_of(table) == keeper()["texts"]


async def test_the_longest_texts_fit(table):
    fields = [{"name": f"{number:02}" + "界" * 38, "long": True} for number in range(25)]
    await diarist(table, fields, {field["name"]: "*" * 1000 for field in fields})
    panel = await (await table.alice.run("write")).press("›")
    form = await panel.press("Write Past", nth=1)
    reply = await form.submit(**dict.fromkeys(form.values, "_" * 1000))
    await reply.followups[-1].press("Tell the table")
    assert list((await texts_of(table)).values()).count("_" * 1000) == 5


async def test_a_game_without_texts_points_to_the_notes(table):
    await enlist(table.alice, "Mira")
    assert "/character edit" in (await table.alice.run("write")).text


async def test_the_name_of_a_step_opens_all_of_its_texts(table):
    await table.alice.import_file(keeper())
    assert len((await table.alice.run("write", name="aspects")).values) == 5
    await fill(await table.alice.run("write", name="Consequence"), severe="Broken leg")
    assert (await texts_of(table))["severe"] == "Broken leg"
