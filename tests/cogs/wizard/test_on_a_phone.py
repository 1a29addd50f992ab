"""At 360 x 640, what a press changed, what is left, any refusal and the controls are in view together."""

import pytest

from core_rules import bundled_games
from tests.bot.browser import CHROMIUM, phone

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")

# For each game: the picks that set its first stat, what they change, and what is then left.
FIRST_SCORE = {
    "rainwall": (["No Archetype", "8"], "Aptitude 1 → 8", "20 points left"),
    "5e": (["15"], "Strength 8 → 15", "18 points left"),
    "aptitude-scale": (["Rank 3", "6/3"], "Strength 3/3 → 6/3", "47 AP left"),
}


@pytest.mark.parametrize("game", bundled_games())
async def test_feedback_and_controls_are_in_view_together(table, game):
    picks, change, left = FIRST_SCORE[game]
    panel = await table.alice.newchar("Mira", game)
    for label in picks:
        await panel.pick(label)
    async with phone(panel) as screen:
        # The heading shows that this check can fail.
        assert await screen.out_of_view(change, left, "Step ") == ["Step "]

        await panel.type_scores("Strength 99\nDexterity 99\nCharisma 99")
        assert "⛔ Line 3" in panel.text
        assert await screen.out_of_view("⛔ Line 1", "more, listed at the top", "Nothing changed", left) == []

        await panel.press("Next")
        problems = [line for line in panel.text.splitlines() if line.startswith(("⛔", "⚠️"))]
        assert problems and await screen.out_of_view(*problems) == []
