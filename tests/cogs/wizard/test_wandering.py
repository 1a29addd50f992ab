"""A player who presses anything, on new panels and old: nothing fails, and every screen fits."""

from random import Random

import pytest

from core_rules import bundled_games, limits, read_game
from tests.cogs.drafting import MOST_CONTROLS, controls_of
from tests.sweeps import only_in_full, sample
from tests.table import BUTTON, Form, assert_within_limits, walk
from tests.whole_characters import BUILDS, install_recipe
from tests.whole_game_strategies import largest_whole_game, whole_game_file

ENDINGS = ("Cancel", "Finish", "Start over")
TEXT_BOX = 4


def picks(menu, rng):
    values = [option["value"] for option in menu["options"]]
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    return rng.sample(values, rng.choice([max(least, 1), rng.randint(least, most)]))


async def fill_in(form, rng):
    assert_within_limits(form.result.modal["components"])
    values = {}
    for part in walk(form.result.modal["components"]):
        if "options" in part:
            values[part["custom_id"]] = picks(part, rng)
        elif part["type"] == TEXT_BOX:
            longest = f"{rng.random()}" + "*_" * limits.LONG_TEXT
            values[part["custom_id"]] = rng.choice(["1", "2", "a", longest])[: part["max_length"]]
    await form.submit(**values)


async def wander(panel, game_id, rng, presses):
    seen = []
    for _ in range(presses):
        controls = [part for part in panel.parts if "custom_id" in part and not part.get("disabled")]
        controls = [part for part in controls if part.get("label") not in ENDINGS]
        seen += controls
        forward = [part for part in controls if part.get("label") in ("Next", "Skip")]
        control = rng.choice(rng.choice([controls, controls, controls, forward or controls, seen]))
        values = None if control["type"] == BUTTON else picks(control, rng)
        outcome = await panel.press_raw(control["custom_id"], values)
        if isinstance(outcome, Form):
            await fill_in(outcome, rng)
        assert len(controls_of(panel)) <= MOST_CONTROLS
        assert "Step " in panel.text or "Which game?" in panel.text
        if "Which game?" in panel.text:
            await panel.press_raw(f"cs1:game:{control['custom_id'].split(':')[2]}", [game_id])


@pytest.mark.parametrize("game", sample(BUILDS, 2))
async def test_in_a_real_game(table, game):
    if game not in bundled_games():
        await install_recipe(table, game)
    for person, npc, presses in ((table.alice, False, 40), (table.gm, True, 15)):
        panel = await person.newchar("Mira", game, npc=npc)
        await wander(panel, game, Random(game), presses)


@pytest.mark.parametrize("seed", sample(range(4), 1))
async def test_in_a_generated_game(table, seed):
    source = whole_game_file(seed, "medium", awkward=True)
    await table.gm.install(source)
    panel = await table.alice.newchar("*" * limits.CHARACTER_NAME, read_game(source).id)
    await wander(panel, read_game(source).id, Random(seed), 60)


@only_in_full
async def test_every_step_of_the_largest_game(table):
    game, rng = read_game(largest_whole_game()), Random(0)
    await table.gm.install(largest_whole_game())
    panel = await table.alice.newchar("*" * limits.CHARACTER_NAME, game.id)
    steps = 0
    while "Finish" not in panel.buttons:
        steps += 1
        if not panel.buttons.get("Next", True):
            await panel.pick(panel.options[0])
            continue
        for label in ("Random", "Write your own", next(iter(b for b in panel.buttons if "Write " in b), "")):
            if label in (await panel.reveal(label)).buttons and isinstance(
                outcome := await panel.press(label), Form
            ):
                await fill_in(outcome, rng)
        await panel.go_on()
    assert steps > 25
    while panel.buttons.get("›"):
        await panel.press("›")
