"""One flow for each way in which the bot calls Discord.

A flow sets the scene and gives an Attempt, and can be set up again and again on one server.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from unittest.mock import patch

from tests.faults.stored import value
from tests.faults.watching import Gate, screens
from tests.table import MEDIC, Person


@dataclass
class Attempt:
    person: Person
    act: Callable
    check: Callable
    """Asserts that the next screen shows what is stored, given whether the act changed anything."""
    public: str = ""
    """Words that the whole channel should see."""


def command(person, name, /, **options):
    return lambda: person.actor.slash(person.channel, name, **options)


def click(panel, label):
    return lambda: panel.person.actor.click(panel.message, custom_id=panel.custom_id(label))


def raw_click(panel, custom_id):
    async def act():
        result = panel.send_raw(custom_id)
        await panel.person.table.env.settle()
        return result

    return act


def slowly(table, act):
    async def deferred():
        gate = Gate(table)
        with patch("cogs.kit.exchange.DEFER_AFTER_SECONDS", 0):
            result = await act()
        await gate.open()
        return result

    return deferred


def xp_of(table, name="Mira"):
    return value(table.url, f"SELECT xp FROM characters WHERE name = '{name}'")


async def balance_moves_once(table, by):
    before = await xp_of(table)

    async def check(changed):
        assert changed
        assert f"XP {before + by:,} in hand" in (await table.alice.run("sheet", character="Mira")).text

    return check


async def unchanged(changed):
    assert not changed


async def award(table, n):
    act = command(table.gm, "xp give", amount="7", character="Mira", reason=f"deed {n}.")
    return Attempt(table.gm, act, await balance_moves_once(table, 7), f"deed {n}.")


async def deferred_award(table, n):
    attempt = await award(table, n)
    attempt.act = slowly(table, attempt.act)
    return attempt


async def picked_award(table, n):
    panel = await (await table.gm.run("xp give", amount="7", reason=f"deed {n}.")).pick("Mira")
    return Attempt(table.gm, click(panel, "Confirm"), await balance_moves_once(table, 7), f"deed {n}.")


async def purchase(table, n):
    preview = await table.alice.run("upgrade", stat="Life Points")
    confirm, balance = preview.custom_id("Confirm"), await balance_moves_once(table, -1000)

    async def check(changed):
        await preview.press_raw(confirm)
        await balance(changed)

    return Attempt(table.alice, click(preview, "Confirm"), check)


async def deferred_purchase(table, n):
    attempt = await purchase(table, n)
    attempt.act = slowly(table, attempt.act)
    return attempt


async def sheet(table, n):
    return Attempt(table.alice, command(table.alice, "sheet"), unchanged)


async def download(table, n):
    return Attempt(table.alice, click(await table.alice.run("privacy"), "Download my data"), unchanged)


async def form(table, n):
    return Attempt(table.alice, command(table.alice, "character edit"), unchanged)


async def submitted_form(table, n):
    opened = await table.alice.run("character edit")

    async def check(changed):
        assert (await table.alice.run("character edit")).values["notes"] == f"note {n}"

    values = {"name": "Mira", "notes": f"note {n}"}
    return Attempt(table.alice, lambda: table.alice.actor.submit_modal(opened.result, values), check)


def resumes(player, text=""):
    async def check(changed):
        panel = await player.newchar("Vex")
        assert "Vex" in panel.text
        assert text in panel.text
        assert (
            await value(player.table.url, f"SELECT count(*) FROM characters WHERE owner_id = {player.id}")
            == 1
        )

    return check


async def new_thread(table, n):
    player = table.join(f"player{n}")
    return Attempt(player, command(player, "newchar", name="Vex", game="rainwall"), resumes(player))


async def resumed_thread(table, n):
    attempt = await new_thread(table, n)
    await attempt.act()
    return attempt


async def wizard_click(table, n):
    player = table.join(f"player{n}")
    panel = await player.newchar("Vex")
    menu = next(part for part in panel.parts if any(o["value"] == "medic" for o in part.get("options", [])))
    return Attempt(
        player,
        lambda: player.actor.select(panel.message, ["medic"], custom_id=menu["custom_id"]),
        resumes(player, "Life Points 22/22"),
    )


async def discard(table, n):
    player = table.join(f"player{n}")
    panel = await player.newchar("Vex")
    draft = await value(table.url, f"SELECT id FROM characters WHERE owner_id = {player.id}")

    async def check(changed):
        assert "Vex" not in (await player.run("character list")).text

    return Attempt(player, raw_click(panel, f"cs1:discard:{draft}"), check)


async def log_channel(table, n):
    channel, panel = table.guild.create_text_channel(f"log{n}"), await table.gm.run("setup")

    async def check(changed):
        assert str(channel.id) in repr((await table.gm.run("setup")).parts)

    return Attempt(
        table.gm, lambda: table.gm.actor.select(panel.message, [channel], custom_id="cs1:setup_log"), check
    )


async def joined_thread(table, n):
    if n == 0:
        await table.bob.newchar("Vex")
    draft = await value(table.url, "SELECT id FROM characters WHERE name = 'Vex'")
    act = raw_click(await table.gm.run("roster"), f"cs1:join_thread:{draft}")

    async def check(changed):
        assert not changed
        assert "in the thread" in screens(table.gm, await act())[0].text

    return Attempt(table.gm, act, check)


async def notice(table, n):
    player = table.join(f"player{n}")
    await player.premade(f"Vex{n}x")
    question = await table.gm.run("character reopen", character=f"Vex{n}x")

    async def check(changed):
        assert "Finish" in (await player.newchar(f"Vex{n}x")).buttons

    return Attempt(table.gm, click(question, "Confirm"), check)


async def attachment(table, n):
    player = table.join(f"player{n}")
    file = {"format": 1, "name": "Vex", "ruleset": "rainwall", "choices": {}, "scores": MEDIC}

    async def check(changed):
        assert ("Vex" in (await player.run("character list")).text) == changed

    return Attempt(
        player, command(player, "character import", file=("a.json", json.dumps(file).encode())), check
    )


FLOWS = [
    *(award, deferred_award, picked_award, purchase, deferred_purchase, sheet, download, form),
    *(submitted_form, new_thread, resumed_thread, wizard_click, joined_thread, notice, attachment),
    *(discard, log_channel),
]
