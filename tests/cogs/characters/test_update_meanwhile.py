"""An update that is open, or waits for a GM, while the campaign goes on."""

import pytest
import sqlalchemy as sa

from bot.storage.tables import characters
from cogs.kit.routes import Route
from tests.cogs.characters.updating import (
    STATS,
    TALENTS,
    finished,
    reviewed,
    sheet_of,
    update,
    version,
    veteran,
)
from tests.cogs.telling import posted, told
from tests.core_rules.samples import catalogue
from tests.whole_characters import tick

NEWER = version(STATS, TALENTS, upgrades=[{"name": "All", "stats": ["stats", "talents"], "price": 10}])


@pytest.fixture
async def panel(table):
    """Mira's update, with the talent Quick taken, on its review."""
    await veteran(table)
    await table.gm.install(NEWER)
    return await reviewed(await tick(await update(table.alice), "Quick"))


async def need_approval(table):
    await (await table.gm.run("setup")).press_raw(Route.SETUP_APPROVAL(True))


async def review(table):
    return await (await table.gm.run("roster")).press("Review")


async def has_quick(table):
    return "Quick" in (await sheet_of(table)).text


async def test_it_is_resumed_after_a_restart_and_keeps_what_was_bought_meanwhile(table, panel):
    await table.alice.buy("Grace")
    await table.restart()
    listing = await table.alice.run("character list")
    assert "update unfinished" in listing.text
    panel = table.alice.follow(await listing.press("Resume"))
    finish = panel.custom_id("Finish")
    await panel.press("Finish")
    assert (await panel.press_raw(finish)).stat("Grace") == "4"
    assert "XP 90 in hand" in panel.text
    assert await has_quick(table)


async def test_an_open_update_shows_nowhere_as_a_character(table, panel):
    roster = await table.gm.run("roster")
    assert (roster.text.count("Mira"), "Still building" in roster.text) == (1, False)
    assert list(await table.gm.suggestions("sheet", "character")) == ["Mira (alice)"]
    assert b'"quick"' not in (await table.alice.export()).split(b'"game"')[0]
    assert "already have" in (await table.alice.run("newchar", name="Mira")).text


async def test_cancelling_leaves_the_character_as_it_was(table, panel):
    before = await table.alice.export()
    undo = panel.custom_id("Undo")
    assert "Cancel this update?" in (await panel.press("Cancel")).text
    assert "Mira is unchanged" in (await panel.press("Confirm")).text
    assert "already in play" in (await panel.press_raw(undo)).text
    assert await table.alice.export() == before
    assert "Nothing taken yet" in (await update(table.alice)).text


async def test_the_rules_change_again(table, panel):
    await table.gm.install(version(STATS, TALENTS | {"budget": 2}))
    await panel.press("Finish")
    assert "The rules have changed again" in panel.text
    assert not await has_quick(table)
    await finished(await tick(await panel.pick("Talents"), "Sly"))
    assert "Quick · Sly" in (await sheet_of(table)).text


async def test_an_answer_that_the_rules_drop_is_dropped(table, panel):
    await table.gm.install(version(STATS, catalogue("Talents", "Brave", budget=1)))
    await finished(await tick(await (await panel.press("Finish")).pick("Talents"), "Brave"))
    assert not await has_quick(table)


async def test_a_gm_reviews_what_changed_while_the_character_plays_on(table, panel):
    await need_approval(table)
    finish = panel.custom_id("Finish")
    assert "waits for a GM" in (await panel.press("Finish")).text
    await panel.press_raw(finish)
    (notice,) = [each for each in posted(table.gm) if "An update of Mira (alice)" in each.text]
    assert "Updates waiting for approval (1)" in (await table.gm.run("roster")).text
    screen = await notice.press("Review")
    assert "New in Talents: Quick" in screen.text
    assert "Might" not in screen.text
    assert (await screen.press("›")).stat("Might") == "4"

    await table.alice.buy("Might")
    await table.gm.run("xp give", character="Mira", amount="5")
    assert not await has_quick(table)
    approve = screen.custom_id("Approve")
    await screen.press("Approve")
    assert "update of Mira is approved" in told_in_thread(table, panel)
    assert "no update waiting" in (await screen.press_raw(approve)).text
    sheet = await sheet_of(table)
    assert sheet.stat("Might") == "5"
    assert all(text in sheet.text for text in ("Quick", "XP 95 in hand"))


def told_in_thread(table, panel):
    return posted(table.alice, panel.channel_id)[-1].text


async def test_an_update_is_sent_back_and_finished_again(table, panel):
    await need_approval(table)
    await panel.press("Finish")
    await (await (await review(table)).press("Send back")).submit(note="Take Sly")
    assert "Updates waiting" not in (await table.gm.run("roster")).text

    panel = table.alice.follow(await posted(table.alice, panel.channel_id)[-1].press("Resume"))
    assert "From the GM: Take Sly" in panel.text
    await finished(await tick(await panel.pick("Talents"), "Sly", untick=["Quick"]))
    screen = await review(table)
    assert all(text in screen.text for text in ("New in Talents: Sly", "with the note: Take Sly"))


async def test_changing_a_waiting_update_withdraws_it(table, panel):
    await need_approval(table)
    await panel.press("Finish")
    screen = await review(table)
    panel = await update(table.alice)
    assert "Waiting for a GM" in panel.text
    await tick(await panel.pick("Talents"), "Sly", untick=["Quick"])
    assert "no longer waits" in panel.text
    assert "no update waiting" in (await screen.press("Approve")).text
    await finished(panel)
    assert "has changed since you opened it" in (await screen.press("Approve")).text


async def test_an_update_cannot_be_approved_under_rules_that_its_player_has_not_seen(table, panel):
    await need_approval(table)
    await panel.press("Finish")
    opened_before = await review(table)
    await table.gm.install(version(STATS, TALENTS))
    assert "has changed" in (await opened_before.press("Approve")).text
    screen = await review(table)
    assert "The rules have changed since" in screen.text
    assert not screen.buttons["Approve"]
    assert "has changed" in (await screen.press_raw(screen.custom_id("Approve"))).text


async def test_a_purchase_that_clashes_with_a_waiting_update_stops_its_approval(table):
    gift = catalogue("Gifts", {"name": "Giant", "adds": {"might": 2}}, budget=1, optional=True)
    await veteran(table, version(STATS, gift))
    await need_approval(table)
    await finished(await tick(await update(table.alice), "Giant"))
    screen = await review(table)
    await table.alice.buy("Might")
    assert "Might comes to 7" in (await screen.press("Approve")).text
    assert (await sheet_of(table)).stat("Might") == "5"


async def test_a_character_that_waits_for_its_first_approval_is_reviewed_with_its_update(table):
    await need_approval(table)
    panel = await table.alice.premade("Mira")
    seen_before = await review(table)
    await panel.press("Add Skills, Influence and Tricks")
    await (await (await panel.press("Random")).press("Review")).press("Finish")
    assert "has changed" in (await seen_before.press("Approve")).text
    screen = await review(table)
    assert "Skills" in screen.text
    assert "Approved" in (await screen.press("Approve")).text


@pytest.mark.parametrize("command", ["retire", "delete"])
async def test_it_rests_while_the_character_is_out_of_play(table, panel, command):
    await need_approval(table)
    finish = panel.custom_id("Finish")
    await panel.press("Finish")
    screen = await review(table)
    reply = await table.alice.run(f"character {command}", character="Mira")
    if command == "delete":
        await reply.press("Confirm")
    assert "Updates waiting" not in (await table.gm.run("roster")).text
    for refused in (await screen.press("Approve"), await panel.press_raw(finish)):
        assert "/character restore" in refused.text

    await table.alice.run("character restore", character="Mira")
    await (await review(table)).press("Approve")
    assert await has_quick(table)


async def test_it_goes_to_a_new_player_to_finish(table, panel):
    await need_approval(table)
    finish = panel.custom_id("Finish")
    await panel.press("Finish")
    await table.gm.run("character transfer", character="Mira", player=table.bob)
    assert "not your character" in (await panel.press_raw(finish)).text
    assert "Updates waiting" not in (await table.gm.run("roster")).text
    assert "An update is open" in (await told(table.bob)).text
    await (await update(table.bob)).press("Finish")
    await (await review(table)).press("Approve")
    assert await has_quick(table)
    assert await told(table.bob)


async def test_reopening_cancels_it(table, panel):
    await panel.press("Cancel")
    question = await table.gm.run("character reopen", character="Mira")
    assert "update that its player has open is cancelled" in question.text
    await question.press("Confirm")
    assert "open update was cancelled" in told_in_thread(table, panel)
    assert "no update open" in (await panel.press("Confirm")).text
    assert "being built" in (await table.alice.run("character list")).text


async def test_erasure_takes_it_too(table, panel):
    await (await table.alice.run("privacy")).press_raw(Route.ERASE_OWN(True))
    assert "not on this server" in (await panel.press("Finish")).text
    query = sa.select(sa.func.count()).where(characters.c.open_update.is_not(None))
    assert await table.app.database.read(lambda connection: connection.scalar(query)) == 0
