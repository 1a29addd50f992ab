"""The bot's own sheet and wizard panel, copied whole into Type scores."""

import json
import re
from random import Random

import pytest

from core_rules import Build, limits, read_game
from core_rules.creation.random_builds import random_build
from core_rules.creation.typed_scores import type_scores
from core_rules.files.game_file import starter_source
from tests.cogs.drafting import blank, nudge, stored, traits
from tests.core_rules.samples import FIFTH, RAINWALL, SCALED
from tests.game_strategies import game_file

# A number is the seed of a generated game.
GAMES = ["rainwall", "aptitude-scale", "5e", "starter", *range(1, 10)]
MANY_PAGES = 12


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
    texts = [text for text in (panel.markdown, panel.text) if len(text) <= limits.TYPED_SCORES]
    assert texts
    return texts


def scores_of(step, build):
    return {stat.name: step.show(stat.id, build.scores) for stat in step.all_stats}


@pytest.mark.parametrize("which", [*GAMES, MANY_PAGES])
async def test_a_sheet_pasted_back_gives_its_scores(table, which):
    game = await game_on(table, which)
    wanted = random_build(game, Random(7))
    scores = {s.id: step.show(s.id, wanted.scores) for step in game.scored_steps for s in step.all_stats}
    document = {"format": 1, "name": "Mira", "ruleset": game.id, "choices": wanted.choices, "scores": scores}
    await table.alice.import_file(json.dumps(document).encode())
    sheet = await table.alice.run("sheet")
    pages = [(sheet.text, copies(sheet))]
    while sheet.buttons.get("›"):
        await sheet.press("›")
        pages.append((sheet.text, copies(sheet)))

    for step in game.scored_steps:
        build = Build(wanted.choices, game.start_scores())
        for shown, texts in pages:
            if any(re.search(rf"\d {re.escape(stat.name)}$", shown, re.MULTILINE) for stat in step.all_stats):
                readings = [type_scores(game, step, build, text) for text in texts]
                assert all(each.build == readings[0].build for each in readings)
                assert all(each.passed_over[0] == "Mira" for each in readings)
                build = readings[0].build
        assert scores_of(step, build) == scores_of(step, wanted)


@pytest.mark.parametrize("which", GAMES)
async def test_a_wizard_panel_pasted_back_gives_its_scores(table, which):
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
        for text in copies(panel):
            read = type_scores(game, step, Build(wanted.choices, game.start_scores()), text).build
            assert scores_of(step, read) == scores_of(step, wanted), text
        await panel.press("Next")


async def test_a_panels_feedback_is_not_taken_for_scores(table):
    panel = await (await blank(table.alice)).type_scores("9 9 9 9 9 9")
    await nudge(panel, "Strength", "−")
    texts = copies(panel)
    assert "Strength 9 → 8" in panel.text
    await panel.type_scores("str 11, dexterty 2")
    texts += copies(panel)
    await panel.type_scores("str 8\nDex: 9\nAC 3")
    texts += copies(panel)
    assert "Passed over: “AC 3”" in panel.text

    for text in texts:
        await panel.type_scores("1 1 1 1 1 1")
        assert traits(await panel.type_scores(text)) == [9, 9, 9, 9, 9, 8], text


async def test_a_played_sheet_is_pasted_into_a_new_character(table):
    await table.alice.premade("Strength 2")
    await table.gm.run("xp give", character="Strength 2", amount="30000")
    await table.alice.buy("Strength")
    await table.alice.buy("Speed")
    await table.alice.run("damage", amount=5)
    sheet = await table.alice.run("sheet")
    assert "▲1" in sheet.text

    panel = await (await blank(table.bob, "Twin")).type_scores(sheet.markdown + "\n### Notes\nStrength 9")
    assert traits(panel) == [7, 5, 6, 5, 6, 5]
    assert "Passed over: “Strength 2”" in panel.text
