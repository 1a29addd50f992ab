"""At 360 x 640, what a press changed, what is left, any refusal and the controls are in view together."""

import pytest

from core_rules import bundled_games
from tests.bot.browser import CHROMIUM, phone
from tests.cogs.drafting import go_to
from tests.sweeps import sample
from tests.whole_characters import give, set_at_once, tick, write, write_in

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")

MISTAKES = "Strength 99\nDexterity 99\nCharisma 99"
REFUSAL = ("⛔ Line 1", "more, listed at the top", "Nothing changed")


async def aptitude_scale(panel, screen):
    await (await panel.pick("Rank 3")).pick("6/3")
    # The heading shows that this check can fail.
    assert await screen.out_of_view("Strength 3/3 → 6/3", "47 AP left", "Step ") == ["Step "]
    await panel.type_scores(MISTAKES)
    assert await screen.out_of_view(*REFUSAL, "47 AP left") == []

    await panel.press("Next")
    problems = [line for line in panel.text.splitlines() if line.startswith(("⛔", "⚠️"))]
    assert problems and await screen.out_of_view(*problems) == []


async def rainwall(panel, screen):
    """Scores in turn, then a long list of them with one of the player's own in hand."""
    await (await panel.pick("No Archetype")).pick("8")
    assert await screen.out_of_view("Aptitude 1 → 8", "20 points left") == []
    await panel.type_scores(MISTAKES)
    assert await screen.out_of_view(*REFUSAL, "20 points left") == []

    await go_to(await panel.type_scores("8 5 6 5 5 4"), "Skills")
    assert await screen.out_of_view("Skills · 3 of 6", "points left") == []
    await set_at_once(panel, {"Medical": 8, "Science": 6})
    await (await panel.pick("Medical", "Science")).submit(medical="4", science="lots")
    assert await screen.out_of_view("⛔", "points left", "Edit again") == []
    await write_in(panel, "Sailing", link=["fortitude"], score="5")
    assert await screen.out_of_view("Added Sailing", "points left") == []
    await panel.type_scores("Medical 99\nScience 99\nStealth 99")
    assert await screen.out_of_view(*REFUSAL, "points left") == []


async def fifth_edition(panel, screen):
    """A long choice, scores, a list that draws on two pools, and one of spells in two menus."""
    assert await screen.out_of_view("Choose your Class") == []
    await panel.pick("Wizard")
    assert await screen.out_of_view("Class: Wizard", "Choose your Background") == []
    await (await (await panel.pick("Soldier")).pick("Human")).pick("15")
    assert (
        await screen.out_of_view("Strength 8 → 15", "18 points left", "Key ability: Int", "Setting Dex") == []
    )

    await tick(await go_to(panel, "Skills"), "Arcana")
    assert await screen.out_of_view("Added Arcana", "Left: Class skills 1") == []
    await panel.type_scores("Insight 99\nHistory 99\nNature 99")
    assert await screen.out_of_view(*REFUSAL, "Left: Class skills 1") == []
    await tick(await go_to(panel, "Spellbook"), "Alarm", "Burning Hands")
    assert await screen.out_of_view("Added Alarm", "4 spells left") == []


async def fate(panel, screen):
    """Texts, an array, a list of the player's own, and the end."""
    await write(panel, high_concept="Retired lighthouse keeper " * 7)
    assert await screen.out_of_view("Added High Concept", "Still to write: Trouble") == []

    await (await write(panel, trouble="The sea wants me back")).press("Next")
    await give(panel, "Fight", "Will, Notice", "Athletics, Physique, Lore")
    assert await screen.out_of_view("Athletics +0 → +2", "Which four get +1 Average?") == []
    await panel.type_scores("Fight 99\nWill 99\nLore 99")
    assert await screen.out_of_view(*REFUSAL, "Which four get +1 Average?") == []

    await give(panel, "Crafts, Drive, Empathy, Stealth")
    await write_in(await panel.press("Next"), "Storm sense", note="+2 to Notice at sea")
    assert await screen.out_of_view("Added Storm sense", "Refresh 3") == []
    for name in ("Iron grip", "Old salt", "Sea legs"):
        await write_in(panel, name, note="+2 to one skill, whenever a ship or the sea has a part in it")
    assert await screen.out_of_view("Refresh 2", "Added Sea legs") == []
    await (await panel.press("Next")).press("Finish")
    assert await screen.out_of_view("✅ Finished") == []


TOURS = {"aptitude-scale": aptitude_scale, "rainwall": rainwall, "5e": fifth_edition, "fate": fate}


@pytest.mark.parametrize("game", sample(bundled_games(), 1))
async def test_feedback_and_controls_are_in_view_together(table, game):
    panel = await table.alice.newchar("Mira", game)
    async with phone(panel) as screen:
        await TOURS[game](panel, screen)
