"""The demo's page keeps a menu's pick by the menu's number, where Discord keeps it until an edit."""

import pytest

from tests.bot.browser import CHROMIUM, demo, expect, visitor
from tests.sweeps import only_in_full


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
@only_in_full
async def test_a_redrawn_menu_has_forgotten_its_pick(tmp_path):
    async with visitor() as you, demo("--database", tmp_path / "demo.db") as url:
        await you.open(url)
        await you.run("newchar", "Rank", name="Kenji", game="aptitude-scale")
        await you.pick("Rank 3", "Strength ◂")
        for stat in ("Strength", "Endurance"):
            await you.pick("7/4", f"{stat} 3/3 → 7/4", menu=f"Set {stat} to")

        await you.run("newchar", "Step 1", name="Mira", game="fate")
        await you.press("Next", "Which gets +4 Great?")
        await you.pick("Fight", "Which two get +3 Good?")
        await you.tick(["Will", "Notice"], "Which three get +2 Fair?")
        await you.sees("+4 Great: Fight")
        await you.sees("+3 Good: Notice, Will")

        await you.run("sheet", "Odile", character="Odile")
        await you.press("Roll", "Pick a stat")
        messages = you.page.locator("#channel-message-list > *")
        for _ in range(2):
            before = await messages.count()
            await you.pick("Fight", "Fight", menu="Skill")
            await expect(messages).to_have_count(before + 1)
