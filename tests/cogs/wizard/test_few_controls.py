"""No page has more than nine controls, on any side of More, and none has a label that is cut short."""

import pytest

from core_rules import bundled_games, read_game
from tests.cogs.drafting import MOST_CONTROLS, blank, controls_of, go_to, left, menus_of, scores_only
from tests.sweeps import sample
from tests.whole_characters import RECIPES, install_recipe, write_in

RECIPE_NAMES = sorted(path.stem for path in RECIPES.glob("*.toml") if b"\nextends" not in path.read_bytes())
CLASSES = [each.name for each in bundled_games()["5e"].steps_by_id["class"].options]


async def check_every_side(panel):
    """Gives every label."""
    labels = []
    while True:
        assert len(controls_of(panel)) <= MOST_CONTROLS, (panel.buttons, panel.text)
        assert not [label for label in panel.buttons if "…" in label]
        labels += panel.buttons
        if "More" not in panel.buttons:
            break
        await panel.press("More")
    await panel.reveal("Back")
    return labels


async def check_every_page(panel):
    """Each as it opens, and then answered, with something in hand. Steps that the review offers come last."""
    await check_up_to_the_review(panel)
    for label in [label for label in panel.buttons if label.startswith("Add ")]:
        await check_up_to_the_review(await panel.press(label))


async def check_up_to_the_review(panel):
    while "Finish" not in panel.buttons:
        assert "Suggested" in panel.buttons
        assert {"Suggested for the rest", "Start over", "Cancel"} <= set(await check_every_side(panel))
        await panel.press("Suggested")
        for menu in menus_of(panel, "focus")[-1:]:
            await panel.select(menu["custom_id"], [menu["options"][-1]["value"]])
        await check_every_side(panel)
        await panel.go_on()
    await check_every_side(panel)


@pytest.mark.parametrize("game", [*bundled_games(), *RECIPE_NAMES])
async def test_in_every_game_and_recipe(table, game):
    if game in RECIPE_NAMES:
        await install_recipe(table, game)
        game = read_game((RECIPES / f"{game}.toml").read_bytes()).id
    await check_every_page(await table.alice.newchar("Mira", game))


@pytest.mark.parametrize("name", sample(CLASSES[::-1], 1))
async def test_in_every_class_when_it_is_new_and_when_it_reaches_level_20(table, name):
    panel = await (await table.alice.newchar("Mira", "5e")).pick(name)
    await check_every_page(panel)
    await panel.press("Finish")
    award = await table.gm.run("xp give", character="Mira", amount="355000")
    await check_every_page(table.alice.follow(await award.seen_by(table.alice).press("Level up")))


async def test_the_fullest_page_has_every_control_somewhere(table):
    panel = await go_to(await blank(table.alice), "Skills")
    await write_in(panel, "Sailing", link=["fortitude"], score="5")
    assert "Setting Sailing, now 5 · uses Fortitude" in panel.text
    wanted = {
        "− 1",
        "+ 1",
        "Edit",
        "Remove",
        "Type scores",
        "Random",
        "Find",
        "Write your own",
        "Skip",
        "Review",
    }
    assert wanted <= set(await check_every_side(panel))


async def test_a_button_that_is_pressed_again_and_again_stays_in_view(table):
    panel = await (await blank(table.alice)).press("More")
    for label in ("+ 1", "+ 1", "− 1"):
        assert label in (await panel.press(label)).buttons
    assert left(panel) == 26 and "Setting Aptitude, now 2" in panel.text
    assert "Random" in (await panel.press("Random")).buttons
    assert "Next" in (await panel.press("Less")).buttons


async def test_the_button_of_a_refused_form_comes_to_the_front(table):
    panel = await go_to(await table.alice.newchar("Mira", "fate"), "Skills")
    assert "Type scores" not in panel.buttons
    await panel.type_scores("Fight 99")
    assert "⛔" in panel.text and {"Type scores", "Next"} <= set(panel.buttons)
    await check_every_side(panel)


async def test_the_button_that_a_pick_adds_to_a_private_panel_is_not_a_tenth_control(table):
    pointer = await table.alice.run("newchar", name="Mira", game="rainwall")
    panel = await (await pointer.press("Build here instead")).pick("Medic")
    await (await panel.pick("Skills")).pick("Medical", "Science")
    assert panel.private and len(controls_of(panel)) == MOST_CONTROLS
    await panel.pick("Culture", "Science")
    assert len(controls_of(panel)) == MOST_CONTROLS
    await panel.submit(culture="3", science="6")
    assert "Science 6" in panel.text and "Type scores" in panel.buttons


async def test_the_ways_to_begin_give_their_place_to_suggested_for_the_rest_once_a_score_is_set(table):
    panel = await scores_only(table.alice)
    assert "15 14 13 12 10 8" in panel.options and "Roll instead" in panel.buttons
    await panel.pick("14")
    assert {"Type scores", "Suggested for the rest"} <= set(panel.buttons)
    await panel.press("More")
    assert "15 14 13 12 10 8" in panel.options and "Roll instead" in panel.buttons
