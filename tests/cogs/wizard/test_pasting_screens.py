"""The bot's own sheet and wizard panel, copied whole into Type scores."""

import json
import re
from random import Random

import pytest

from core_rules import Build, limits, read_game
from core_rules.creation.builds import random_build
from core_rules.creation.typed_scores import type_scores
from core_rules.files.game_file import starter_source
from tests.cogs.drafting import stored
from tests.core_rules.samples import FIFTH, RAINWALL, SCALED
from tests.game_strategies import game_file

GAMES = ["rainwall", "aptitude-scale", "5e", "starter", *range(10)]


async def game_on(table, which):
    for game in (RAINWALL, SCALED, FIFTH):
        if game.id == which:
            return game
    if which == "starter":
        source = starter_source()
    else:
        source = game_file(which, "medium" if which % 4 == 0 else "small", awkward=which % 3 == 0)
    await table.gm.install(source)
    return read_game(source)


def copies(panel):
    """What Copy Text gives, and what selecting the message gives."""
    return [text for text in (panel.markdown, panel.text) if len(text) <= limits.TYPED_SCORES]


def scores_of(step, build):
    return {key: build.scores[key] for key in step.labels}


@pytest.mark.parametrize("which", GAMES)
async def test_a_sheet_pasted_back_gives_its_scores(table, which):
    game = await game_on(table, which)
    wanted = random_build(game, Random(7))
    scores = {s.id: step.show(s.id, wanted.scores) for step in game.scored_steps for s in step.all_stats}
    document = {"format": 1, "name": "Mira", "ruleset": game.id, "choices": wanted.choices, "scores": scores}
    await table.alice.import_file(json.dumps(document).encode())
    sheet = await table.alice.run("sheet")
    assert copies(sheet)
    for text in copies(sheet):
        build = Build(wanted.choices, game.start_scores())
        for step in game.scored_steps:
            if step.all_stats[-1].name in sheet.text:  # a long sheet has more pages
                typed = type_scores(game, step, build, text)
                assert scores_of(step, typed.build) == scores_of(step, wanted)
                assert typed.passed_over[0] == "Mira"
                build = typed.build
        assert build.scores != game.start_scores()


@pytest.mark.parametrize("which", GAMES)
async def test_a_wizard_panel_pasted_back_gives_the_scores_that_it_shows(table, which):
    game = await game_on(table, which)
    panel = await table.alice.newchar("Mira", game.id)
    while "Finish" not in panel.buttons:
        step = game.steps[int(re.search(r"Step (\d+) of", panel.text)[1]) - 1]
        if step in game.choice_steps:
            # The last is "none of these", if there is one. Pre-made scores would skip a page.
            await panel.pick(panel.options[-1])
            continue
        await panel.press("Random")
        wanted = (await stored(table.alice))[0].build
        blank = Build(wanted.choices, game.start_scores())
        assert copies(panel)
        for text in copies(panel):
            read = type_scores(game, step, blank, text).build
            for stat in step.all_stats:
                right, unset = step.show(stat.id, wanted.scores), step.show(stat.id, blank.scores)
                allowed = [right] if len(step.all_stats) <= 10 else [right, unset]  # long lists are paged
                assert step.show(stat.id, read.scores) in allowed, text
        await panel.press("Next")


async def test_a_played_sheet_is_pasted_into_a_new_character(table):
    await table.alice.premade("Mira")
    await table.gm.run("xp give", character="Mira", amount="30000")
    await table.alice.buy("Strength")
    await table.alice.buy("Speed")
    await table.alice.run("damage", amount=5)
    sheet = await table.alice.run("sheet")
    assert "▲1" in sheet.text

    panel = await (await table.bob.newchar("Twin")).pick("No Archetype")
    await panel.type_scores(sheet.markdown)
    assert list((await stored(table.bob))[0].build.scores.values()) == [7, 5, 6, 5, 6, 5]
