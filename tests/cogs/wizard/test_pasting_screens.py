"""The bot's own sheet and wizard panel, copied whole into Type scores."""

from dataclasses import replace
from random import Random

import pytest

from bot.draft_record import Draft
from bot.records import Character, Status
from bot.usecases.characters.sheets import SheetView
from bot.usecases.wizard.state import Wizard
from cogs.sheets.screens import public_sheet
from cogs.wizard.screens import wizard_screen
from core_rules import Build, Refusal, bundled_games, limits, read_game
from core_rules.creation.random_builds import random_build
from core_rules.creation.scoring import Scoring
from core_rules.creation.typed_scores import type_scores
from core_rules.play.sheet import Sheet
from tests.cogs.drafting import blank, nudge, stored, traits
from tests.game_strategies import game_file
from tests.table import TEXT, as_read, walk
from tests.whole_characters import BUILDS, RECIPES, install_recipe, whole
from tests.whole_game_strategies import whole_game_file


def copies(markdown):
    """What Copy Text gives, and what selecting the message gives."""
    texts = [text for text in (markdown, as_read(markdown)) if len(text) <= limits.TYPED_SCORES]
    assert texts
    return texts


def markdown_of(screen):
    return "\n".join(part["content"] for part in walk(screen.to_components()) if part["type"] == TEXT)


def set_in(game, step, build):
    chosen = Scoring(game, step, build).evaluation.chosen
    return {key: chosen[key] for key in step.names}


def answered_steps(game, build):
    in_use = game.evaluate(build).in_use
    return [
        step
        for step in game.scored_steps
        if in_use(step.id) and set_in(game, step, build) != set_in(game, step, step.cleared(build))
    ]


def emptied(step, build):
    return replace(step.cleared(build), own=build.own)


def page_of(game, step, build):
    character = Character(1, 1, "alice", "Mira", Status.DRAFT, game.id, game.digest, build)
    return markdown_of(wizard_screen(Wizard(character, game, build, Draft(step.id))))


@pytest.mark.parametrize("game_id", BUILDS)
async def test_a_whole_characters_sheet_builds_it_again_step_by_step(table, game_id):
    game = bundled_games().get(game_id) or read_game((RECIPES / f"{game_id}.toml").read_bytes())
    if game_id not in bundled_games():
        await install_recipe(table, game_id)
    await whole(table.alice, game_id)
    wanted = (await stored(table.alice))[0].build
    sheet = await table.alice.run("sheet")
    assert "›" not in sheet.buttons

    for text in copies(sheet.markdown):
        # Only the earlier steps are answered, as they would be in the wizard.
        build = Build(scores=game.start_scores())
        for step in game.steps:
            if step.id in wanted.choices:
                build = build.with_choice(step.id, wanted.choices[step.id])
            elif step.id in [each.id for each in answered_steps(game, wanted)]:
                build = type_scores(game, step, build, text).build
                assert set_in(game, step, build) == set_in(game, step, wanted), text
    for step in answered_steps(game, wanted):
        for text in copies(page_of(game, step, wanted)):
            read = type_scores(game, step, emptied(step, wanted), text).build
            assert set_in(game, step, read) == set_in(game, step, wanted), text


@pytest.mark.parametrize("make", [game_file, whole_game_file])
@pytest.mark.parametrize("seed", range(1, 13))
def test_any_games_screens_read_back(make, seed):
    game = read_game(make(seed, "medium" if seed % 4 == 0 else "small", seed % 3 == 0))
    wanted = random_build(game, Random(seed))
    character = Character(1, 1, "alice", "Mira", Status.ACTIVE, game.id, game.digest, wanted)
    pages = [markdown_of(page) for page in public_sheet(SheetView(character, Sheet(game, wanted)))]
    for step in answered_steps(game, wanted):
        for screens in (pages, [page_of(game, step, wanted)]):
            for as_copied in (0, -1):
                build, refusals = emptied(step, wanted), []
                for screen in screens:
                    try:
                        build = type_scores(game, step, build, copies(screen)[as_copied]).build
                    except Refusal as refusal:
                        refusals.append(str(refusal))
                if len(screens) > 1 and any("does not show what" in each for each in refusals):
                    continue
                assert set_in(game, step, build) == set_in(game, step, wanted), (step.name, refusals, screens)


async def test_a_panels_feedback_is_not_taken_for_scores(table):
    panel = await (await blank(table.alice)).type_scores("9 9 9 9 9 9")
    await nudge(panel, "Strength", "−")
    texts = copies(panel.markdown)
    assert "Strength 9 → 8" in panel.text
    await panel.type_scores("str 11, dexterty 2")
    texts += copies(panel.markdown)
    await panel.type_scores("str 8\nDex: 9\nAC 3")
    texts += copies(panel.markdown)
    assert "Passed over: “AC 3”" in panel.text

    for text in texts:
        await panel.type_scores("1 1 1 1 1 1")
        assert traits(await panel.type_scores(text)) == [9, 9, 9, 9, 9, 8], text


async def test_a_long_steps_page_has_a_line_for_each_group_and_reads_back(table):
    panels = [
        await (await (await person.newchar("Mira")).pick("Medic")).pick("Skills")
        for person in (table.alice, table.bob)
    ]
    await panels[0].type_scores("Medical 8, Science 6, Stealth 5")
    bought = "So far\nAptitude skills: Medical 8 · Science 6\nDexterity skills: Stealth 5\n"
    assert bought in panels[0].text and "Life Points" not in panels[0].text
    assert "In hand: Academics 0, linked to Aptitude" in panels[0].text
    assert bought in (await panels[1].type_scores(panels[0].text)).text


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
