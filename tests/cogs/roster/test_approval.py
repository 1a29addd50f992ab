import pytest

from cogs.kit.routes import Route
from tests.cast import enlist, every_page, stored, xp_of
from tests.cogs.playing import medic
from tests.cogs.telling import posted, told


@pytest.fixture
async def gm(table):
    await (await table.gm.run("setup")).press("Turn on", 1)
    return table.gm


async def review(gm):
    return await (await gm.run("roster")).press("Review")


async def test_without_a_log_the_gms_hear_of_a_finished_character_in_its_channel(table, gm):
    role = table.guild.create_role("GM")
    await (await gm.run("setup")).select(Route.SETUP_ROLE(), [role])
    await table.alice.premade("Mira")
    (call,) = posted(gm)
    assert call.text == f"<@&{role.id}> Mira (alice) is waiting for a GM's approval."
    assert "not your character" in (await call.seen_by(table.bob).press("Review")).text
    sheet = await call.press("Review")
    assert sheet.private
    assert "Approved Mira" in (await sheet.press("Approve")).text


async def test_without_a_log_the_gms_hear_of_an_import(table, gm):
    await table.alice.import_file(medic("Mira"))
    assert [each.text for each in posted(gm)] == [f"<@{gm.id}> Mira (alice) is waiting for a GM's approval."]


async def test_a_player_learns_if_the_gms_could_not_be_told(table, gm):
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013)
    table.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    reply = await table.alice.import_file(medic("Mira"))
    assert "Ask one to open /roster" in reply.followups[-1].text


async def test_with_a_log_the_gms_are_called_there(table, gm):
    log = await table.keep_a_log()
    await table.alice.premade("Mira")
    assert log()[-1] == f"<@{gm.id}> Mira (alice) is waiting for a GM's approval."
    assert posted(gm) == []


async def test_a_blank_note_is_refused_and_a_second_review_shows_the_note(table, gm):
    alice, mira = table.alice, await enlist(table.alice, "Mira")
    assert "blank" in (await (await (await review(gm)).press("Send back")).submit(note=" \u200b\n")).text
    assert (await stored(table, mira))[0].status == "pending"
    await (await (await review(gm)).press("Send back")).submit(note="We have a Medic")
    await alice.follow(await (await told(alice)).press("Resume")).press("Finish")
    second = await review(gm)
    assert "Sent back before, with the note: We have a Medic" in second.text
    await second.press("Approve")
    assert (await stored(table, mira))[0].review_note == ""


@pytest.mark.parametrize("field", ["name", "description"])
async def test_words_changed_after_review_opened_are_not_approved_unseen(table, gm, field):
    mira = await enlist(table.alice, "Mira")
    stale = await review(gm)
    await (await table.alice.run("character edit")).submit(**{field: "Something rude"})
    assert "has changed" in (await stale.press("Approve")).text
    assert (await stored(table, mira))[0].status == "pending"


async def test_the_earlier_note_is_on_every_page_of_a_long_review(table, gm):
    alice, note = table.alice, "*" * 200
    await enlist(alice, "Mira")
    await (await alice.run("character edit")).submit(notes="*" * 4000)
    await (await (await review(gm)).press("Send back")).submit(note=note)
    await alice.follow(await (await told(alice)).press("Resume")).press("Finish")
    pages = await every_page(await review(gm))
    assert len(pages) > 1
    assert all(page.endswith(f"with the note: {note}") for page in pages)


async def test_a_gm_can_neither_roll_nor_pay_a_waiting_character(table, gm):
    mira = await enlist(table.alice, "Mira")
    assert "waiting" in (await gm.run("roll", character="Mira", stat="Aptitude", skill=5)).text
    await gm.run("xp give", amount="10", character="Mira")
    assert await xp_of(table, mira) == [0]
