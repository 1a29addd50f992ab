"""The bot's own sheet and wizard panel, copied whole into Type scores, are refused or read right."""

from random import Random

import pytest

from bot.records.draft_record import Draft
from bot.records.stored import Character, Status
from bot.usecases.characters.sheets import SheetView
from bot.usecases.wizard.state import Wizard
from cogs.sheets.screens import public_sheet
from cogs.wizard.screens import wizard_screen
from core_rules import Refusal, limits, read_game
from core_rules.character.ledger import Kind
from core_rules.character.state import CharacterState
from core_rules.creation.random_builds import random_build
from core_rules.creation.scoring import Scoring
from core_rules.creation.typed_scores import type_scores
from core_rules.play.sheet import Sheet
from tests.cogs.drafting import blank, traits
from tests.core_rules.samples import evaluated
from tests.game_strategies import game_file
from tests.table import TEXT, as_read, walk
from tests.whole_game_strategies import whole_game_file


def copies(screen):
    """What Copy Text gives, and what selecting the message gives."""
    markdown = "\n".join(part["content"] for part in walk(screen.to_components()) if part["type"] == TEXT)
    return [text[: limits.TYPED_SCORES] for text in (markdown, as_read(markdown))]


@pytest.mark.parametrize("make", [game_file, whole_game_file])
@pytest.mark.parametrize("seed", range(1, 13))
def test_every_page_of_any_games_screens_is_refused_or_read_right(make, seed):
    game = read_game(make(seed, "medium" if seed % 4 == 0 else "small", seed % 3 == 0))
    build = random_build(game, Random(seed))
    character = Character(1, 1, "alice", "Mira", Status.ACTIVE, game.id, game.digest, build)
    steps = [step for step in game.scored_steps if Scoring(game, step, build).stats]
    sheet = Sheet(game, CharacterState(build))
    if seed % 2 and sheet.scores:
        sheet = sheet.after(sheet.entry_for(Kind.ADJUSTMENT, Random(seed).choice(list(sheet.scores)), 1))
    pages = list(public_sheet(SheetView(character, sheet)))
    made = evaluated(game, build)
    for step in [step for step in steps if made.in_use(step.id)][:3]:
        unset = evaluated(game, step.cleared(build))
        for screen in [*pages, wizard_screen(Wizard(character, game, build, Draft(step.id)))]:
            for text in copies(screen):
                try:
                    read = evaluated(game, type_scores(game, step, unset.build, text).build)
                except Refusal:
                    continue
                # A page that leaves a score out leaves it as it was.
                assert all(read.chosen[key] in (made.chosen[key], unset.chosen[key]) for key in step.names)


async def test_a_played_sheet_changes_nothing_and_its_rows_alone_are_not_misread(table):
    await table.alice.premade("Mira")
    await table.gm.run("xp give", character="Mira", amount="30000")
    await table.alice.buy("Strength")
    sheet = await table.alice.run("sheet")
    panel = await (await blank(table.bob, "Twin")).type_scores("2 2 2 2 2 2")

    # The mark of a purchase makes a fifth thing on a line of two names and two scores.
    reason = "“6 Fortitude · 5 Strength ▲1”: “6” has no name beside it."
    assert reason in (await panel.type_scores(sheet.markdown)).text
    rows = [line for line in sheet.markdown.splitlines() if " Aptitude" in line or " Strength" in line]
    assert len(rows) == 2
    assert f"Line 2, {reason}" in (await panel.type_scores("\n".join(rows))).text
    assert traits(panel) == [2] * 6
    assert traits(await panel.type_scores(rows[0])) == [7, 5, 2, 2, 2, 2]
