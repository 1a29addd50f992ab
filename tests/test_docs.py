"""The docs say what the product does. `UPDATE_DOCS=1` rewrites the parts that are generated."""

import os
import re
from pathlib import Path

import pytest
from discord import app_commands

from core_rules import bundled_games

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MARK = "<!-- Generated from the command tree by tests/test_docs.py. -->\n"
RULINGS_MARK = "<!-- Generated from the game's file by tests/test_docs.py. -->\n"


def leaves(table):
    commands = table.env.bot.tree.walk_commands()
    return sorted(
        (c for c in commands if isinstance(c, app_commands.Command)), key=lambda c: c.qualified_name
    )


def reference(commands):
    lines = ["| Command | What it does | Options |", "|---|---|---|"]
    for command in commands:
        usage = [each.name if each.required else f"[{each.name}]" for each in command.parameters]
        options = "<br>".join(f"`{each.name}`: {each.description}" for each in command.parameters)
        lines.append(
            f"| `{' '.join([f'/{command.qualified_name}', *usage])}` | {command.description} | {options} |"
        )
    return "\n".join(lines) + "\n"


async def test_the_command_reference_is_the_command_tree(table):
    page = ROOT / "docs" / "commands.md"
    introduction = page.read_text(encoding="utf-8").partition(MARK)[0]
    expected = f"{introduction}{MARK}\n{reference(leaves(table))}"
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(expected, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == expected


async def test_every_command_and_option_has_a_description_that_discord_accepts(table):
    for command in leaves(table):
        for each in (command, *command.parameters):
            assert 5 < len(each.description) <= 100, f"{command.qualified_name}: {each.name}"


@pytest.mark.parametrize("game", bundled_games().values(), ids=bundled_games())
def test_a_games_page_has_the_rulings_and_the_credit_of_its_file(game):
    page = ROOT / "docs" / f"{game.id}.md"
    before, _, rest = page.read_text(encoding="utf-8").partition(RULINGS_MARK)
    rows = "".join(f"| {ruling.name} | {ruling.text} |\n" for ruling in game.definition.rulings)
    table = f"| Where the text is silent | Charsmith's reading |\n|---|---|\n{rows}"
    later_sections = rest[rest.index("\n## ") :]
    expected = f"{before}{RULINGS_MARK}\n{table}{later_sections}"
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(expected, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == expected
    assert game.definition.credit in " ".join(expected.split())


def test_every_link_between_pages_leads_somewhere():
    for page in (*PAGES, ROOT / "docs" / "recipes" / "README.md"):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
