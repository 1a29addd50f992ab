import re

import pytest
from discord import app_commands

from tests.bot.browser import CHROMIUM, phone


async def test_help_names_every_command_and_all_that_character_does(table):
    screen = await table.alice.run("help")
    assert screen.private and not screen.followups
    words = set(re.findall(r"/?\w+", screen.text))
    tree = table.env.bot.tree
    commands = [each for each in tree.get_commands() if not isinstance(each, app_commands.ContextMenu)]
    assert {f"/{each.name}" for each in commands} - words == {"/help"}
    assert {each.name for each in tree.get_command("character").commands} <= words


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
async def test_help_is_in_view_whole_on_a_phone(table):
    async with phone(await table.alice.run("help")) as screen:
        assert await screen.out_of_view("ADMINS AND GMS", "saves every click") == []
