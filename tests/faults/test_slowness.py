"""A slow database and a flood, on SimCord's clock, which refuses a first answer after 3 seconds."""

from bot.fairness.throttle import Throttle
from tests.faults.watching import Gate, said_publicly, screens, send_command

JUST_IN_TIME = 2.5


async def test_everyone_is_answered_in_time_and_gets_the_right_reply_later(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    await alice.premade("Mira")
    wizard = await (await bob.newchar("Rook")).pick("Medic")
    await wizard.press("Back")
    form = await alice.run("character edit")

    gate = Gate(table)
    results = [
        await alice.actor.submit_modal(form.result, {"name": "Mira", "notes": "slow"}),
        send_command(gm, "xp give", amount="5", character="Mira", reason="patience"),
        send_command(bob, "xp give", amount="5", character="Mira"),
        send_command(alice, "roll", stat="Strength", skill=3, secret=True),
        send_command(alice, "character edit"),
        wizard.send_raw(wizard.custom_id("Type scores")),
    ]
    await table.env.advance_time(JUST_IN_TIME)
    assert [result.deferred for result in results] == [True] * 6
    await table.env.advance_time(600)
    heard = len(said_publicly(table))
    await gate.open()

    edited, award, refused, secret, late_form, late_scores = (screens(alice, each)[-1] for each in results)
    assert "patience" in award.text
    assert said_publicly(table)[heard:] == [award.text]
    assert all(each.private for each in (refused, secret, late_form, late_scores, edited))
    assert "Only a GM" in refused.text
    assert "Strength" in secret.text
    assert "too busy to open the form" in late_form.text
    assert "too busy to open the form" in late_scores.text
    assert "Type scores" in wizard.buttons
    assert "Mira" in edited.text


async def test_a_double_click_is_deferred_while_it_waits_its_turn_and_buys_once(table):
    alice = table.alice
    await alice.premade("Mira")
    await table.gm.run("xp give", amount="50,005", character="Mira")
    preview = await alice.run("upgrade", stat="Strength")
    gate = Gate(table)
    turn = table.env.bot.get_cog("Routing")._turns.of(preview.id)
    acquire = turn.acquire  # SimCord's clock moves only past waits that are declared to it
    turn.acquire = lambda: table.env.external_wait(acquire(), reason="the first click")
    clicks = [preview.send_raw(preview.custom_id("Confirm")) for _ in range(2)]
    await table.env.advance_time(JUST_IN_TIME)
    assert ([each.deferred for each in clicks], gate.waiting) == ([True, True], 1)
    await gate.open()
    assert "25,005 XP left" in preview.text
    assert (await alice.run("sheet")).stat("Strength") == "5"


async def test_autocomplete_which_cannot_be_deferred_answers_with_nothing(table, monkeypatch):
    await table.alice.premade("Mira")
    gate = Gate(table)
    with monkeypatch.context() as patch:
        patch.setattr("cogs.kit.options._PATIENCE_SECONDS", 0)
        assert await table.alice.suggestions("sheet", "character") == {}
    await gate.open()
    assert len(await table.alice.suggestions("sheet", "character")) == 1


async def test_autocomplete_that_has_timed_out_does_none_of_its_work_later(table, monkeypatch):
    looked_up = []
    monkeypatch.setattr("bot.games.library.Library.listings", lambda _: looked_up.append(True) or {})
    monkeypatch.setattr("cogs.kit.options._PATIENCE_SECONDS", 0)
    gate = Gate(table)
    assert await table.alice.suggestions("rules", "topic", "s") == {}
    assert gate.waiting == 1
    await gate.open()
    assert looked_up == []


async def test_one_person_flooding_downloads_holds_two_turns_while_others_are_served(table):
    alice, bob = table.alice, table.bob
    await alice.premade("Mira")
    await bob.premade("Rook")
    gate = Gate(table, holds=lambda actor: actor.user_id == alice.id)
    flood = [send_command(alice, "character export") for _ in range(8)]
    await table.env.advance_time(JUST_IN_TIME)

    assert gate.waiting == 2
    assert all("still being made" in screens(alice, each)[0].text for each in flood[2:])
    assert b"Rook" in await bob.export()
    await gate.open()
    assert all(screens(alice, each)[0].files for each in flood[:2])
    assert b"Mira" in await alice.export()


async def test_every_costly_command_stops_at_the_limit_for_that_person_and_that_minute(table):
    gm, now = table.gm, 1_000_000
    table.app.throttle, table.app.clock = Throttle(per_minute=2), lambda: now
    await gm.premade("Boss")
    await table.bob.premade("Rook")
    await gm.run("party create", name="Crew")
    privacy = await gm.run("privacy")
    file = await gm.export()
    assert (await privacy.press("Download my data")).files

    now += 15
    refusals = [
        *[
            await gm.run(name)
            for name in ("character print", "character export", "party export", "ruleset export")
        ],
        await gm.import_file(file, name="Twin"),
        await gm.run("ruleset upload", file=("game.toml", b"x")),
        *[
            await privacy.press(label)
            for label in ("Download my data", "Download all", "Download the server")
        ],
    ]
    assert all(each.private and "Try again in 45 seconds" in each.text for each in refusals)
    assert b"Rook" in await table.bob.export()
    assert (await gm.run("sheet")).stat("Aptitude") == "7"
    now += 45
    assert await gm.export() == file
