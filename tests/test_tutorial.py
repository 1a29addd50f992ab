"""docs/own-game.md, followed step by step."""

import re
from pathlib import Path

from tests.cogs.playing import LoadedDice, stored, upload
from tests.whole_characters import tick

PAGE = (Path(__file__).parents[1] / "docs" / "own-game.md").read_text(encoding="utf-8")
*BLOCKS, ADD_ON = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


async def test_the_tutorial_takes_a_gm_from_nothing_to_a_game_that_is_played(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    (quoted_mistake,) = re.findall(r"^> (.*)", PAGE, re.MULTILINE)
    assert quoted_mistake in (await upload(gm, BLOCKS[0].replace("budget", "budgt"))).text
    await gm.install(BLOCKS[0])
    await bob.typed("Pip", "4 3 2", "skyfarers", None)
    for count in range(2, len(BLOCKS) + 1):
        assert "Installed" in (await gm.install("\n".join(BLOCKS[:count]))).text

    wizard = await alice.newchar("Wren", "skyfarers")
    await wizard.pick("4 3 2")
    await wizard.pick("Wits")
    await wizard.pick("Brawn")
    await (await wizard.press("Next")).type_scores("star lore 3, rigging 1")
    await (await wizard.press("Next")).pick("Passenger")
    await (await tick(wizard, "Trick Shot", "Crack Shot", "Airsick")).press("Next")
    assert "Needs Gunner or Gunnery 2 or more" in wizard.text and not wizard.buttons["Finish"]
    await (await wizard.pick("Role")).pick("Gunner")
    await (await wizard.press("Next")).press("Finish")
    assert wizard.stat("Gunnery") == "1"
    assert [wizard.stat(name) for name in ("Nerve", "Health", "Navigation")] == ["2", "12", "3"]

    preview = await alice.run("upgrade", stat="star lore")
    for fact in ("8 XP", "Navigation: 3 → 4", "58.3333% → 72.2222%"):  # 7 or more on 2d6, then 6 or more
        assert fact in preview.text
    assert "2 XP left" in (await preview.press("Confirm")).text
    assert "Health 12 → 9" in (await alice.run("damage", amount=3)).text
    table.app.rng = LoadedDice(2, 4)
    reply = await alice.run("roll", stat="star lore", difficulty=10)
    assert all(part in reply.text for part in ("[2] + [4] + 4 Star Lore = 10", "Success"))

    assert "gunnery" not in (await stored(table, "Pip")).sheet.values

    assert "Added: Lookout and Sky Legs" in (await upload(gm, ADD_ON)).text
    await gm.install(ADD_ON)
    await gm.run("xp give", amount="20", character="Wren")
    assert "6 XP" in (await alice.run("upgrade", stat="rigging")).text  # 3 * 2, where it was 2 * 2
    assert "Lookout" in (await bob.run("rules", topic="skyfarers: role")).text
