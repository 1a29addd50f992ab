import re

import pytest

from cogs.kit.mentions import mention_commands, with_mentions
from cogs.kit.text import length, plain
from cogs.kit.widgets import Screen, button, row
from core_rules.text.phrases import SLASH
from tests.table import Panel

IDS = {"sheet": 1, "rules": 2, "xp give": 3, "xp log": 3}


def mentions_in(panel):
    return {name: int(found) for name, found in re.findall(r"(?<!\\)</([a-z ]+):(\d+)>", panel.markdown)}


async def id_of(table, name):
    return next(each.id for each in await table.env.bot.tree.fetch_commands() if each.name == name)


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("`/sheet` or `/xp give`", "</sheet:1> or </xp give:3>"),
        (f"{SLASH}sheet shows it, as {SLASH}xp log does.", "</sheet:1> shows it, as </xp log:3> does."),
        ("`/rules topic:Swaps`", "</rules:2> `topic:Swaps`"),
        (f"`/xp`, {SLASH}xp and `/gone`", "`/xp`, /xp and `/gone`"),
        ("```\n`/sheet`\n```\n`a`/sheet`b` `/sheet`", "```\n`/sheet`\n```\n`a`/sheet`b` </sheet:1>"),
    ],
)
def test_a_command_that_can_be_run_becomes_a_mention(written, sent):
    assert with_mentions(written, IDS, 100) == sent


async def test_a_full_message_gets_as_many_mentions_as_fit_and_its_labels_get_none():
    screen = Screen("😀" * 1985 + "`/sheet` " * 3, row(button("`/sheet`", "id")))
    (container,) = mention_commands(screen, IDS).to_components()
    text, controls = container["components"]
    assert text["content"].endswith("</sheet:1> `/sheet` `/sheet` ") and length(text["content"]) <= 4000
    assert controls["components"][0]["label"] == "`/sheet`"


@pytest.mark.parametrize("name", ["/help", "`/help`", "\\`/help`", f"{SLASH}help", "</help:1>"])
async def test_what_a_user_wrote_never_becomes_a_mention(table, name):
    assert "help" not in mentions_in(await table.alice.premade(name))
    await (await table.gm.run("character retire", character=name)).press("Confirm")
    refusal = await table.gm.run("upgrade", character=name)
    assert plain(name.replace(SLASH, "/")) in refusal.markdown
    assert mentions_in(refusal) == {"character restore": await id_of(table, "character")}


async def test_a_start_that_syncs_nothing_still_mentions_commands(table):
    await table.restart()
    assert mentions_in(await table.alice.run("sheet")) == {"newchar": await id_of(table, "newchar")}


async def test_a_start_whose_sync_fails_mentions_the_commands_of_the_last_one(table, monkeypatch):
    async def too_slow(_):
        raise TimeoutError

    table.expects_errors = True
    monkeypatch.setattr("bot.gateway.client.Charsmith._sync_changed_commands", too_slow)
    await table.restart()
    assert mentions_in(await table.alice.run("sheet")) == {"newchar": await id_of(table, "newchar")}


async def test_a_notice_in_a_players_thread_mentions_commands(table):
    panel = await table.alice.premade("Mira")
    await (await table.gm.run("character retire", character="Mira")).press("Confirm")
    thread = await table.env.bot.fetch_channel(panel.channel_id)
    (notice,) = [message async for message in thread.history(limit=1)]
    assert "character restore" in mentions_in(Panel(table.alice, thread.id, notice.id))
