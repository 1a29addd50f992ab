"""A draft, and the controls already posted for it, when its game gets a new version."""

from tests.cogs.drafting import left, skills_game, stored
from tests.game_strategies import to_toml

ATTRIBUTES = {"kind": "point_buy", "name": "Attributes", "stats": ["Might", "Grace", "Wits"]}
ATTRIBUTES |= {"min": 1, "max": 5, "budget": 9}
SKILLS = ATTRIBUTES | {"name": "Skills", "stats": ["Ride", "Swim", "Lore"]}


def game(*steps):
    return to_toml({"id": "duel", "name": "Duel", "steps": list(steps)})


def with_paths(*names, budget):
    path = {"kind": "choice", "name": "Path", "options": [{"name": name} for name in names]}
    return skills_game(["Ride", "Swim", "Lore"], before=[path], max=5, budget=budget)


async def scores_of(person):
    return (await stored(person))[0].build.scores


async def test_a_draft_follows_new_rules_that_have_room_for_what_it_holds(table):
    await table.gm.install(with_paths("Axe", "Bow", budget=12))
    panels = []
    for person, path in ((table.alice, "Axe"), (table.bob, "Bow")):
        panel = await (await person.newchar("Mira", "skilled")).pick(path)
        panels.append(await (await panel.type_scores("4 4 4")).press("Next"))
    await table.gm.install(with_paths("Axe", budget=9))

    axe, bow = [await panel.press("Finish") for panel in panels]
    assert "12 of 9 points" in axe.text and not axe.buttons["Finish"]
    assert "Finished" in bow.text


async def test_undo_never_brings_back_what_the_rules_have_dropped(table):
    await table.gm.install(with_paths("Axe", "Bow", budget=9))
    panel = await (await table.alice.newchar("Mira", "skilled")).pick("Bow")
    await (await panel.press("Back")).pick("Axe")
    await table.gm.install(with_paths("Axe", budget=9))
    await panel.press("Undo")
    assert (await stored(table.alice))[0].build.choices == {} and "Choose your Path" in panel.text


async def test_a_step_that_the_player_has_not_reached_may_lose_a_stat(table):
    await table.gm.install(game(ATTRIBUTES, SKILLS))
    panel = await (await table.alice.newchar("Mira", "duel")).type_scores("4 3 2")
    await table.gm.install(game(ATTRIBUTES, SKILLS | {"stats": ["Ride", "Swim"], "budget": 5}))
    assert left(await panel.press("Next")) == 3 and "The rules have changed" in panel.text


async def test_typed_scores_land_in_the_step_whose_form_was_opened(table):
    await table.gm.install(game(ATTRIBUTES))
    form = await (await table.alice.newchar("Mira", "duel")).press("Type scores")
    await table.gm.install(game(SKILLS, ATTRIBUTES))
    panel = await form.submit(scores="4 3 2")
    assert "Step 2 of 3: Attributes" in panel.text
    assert await scores_of(table.alice) == {"might": 4, "grace": 3, "wits": 2}


async def test_a_control_whose_step_is_gone_only_redraws(table):
    await table.gm.install(game(ATTRIBUTES, SKILLS))
    panel = await (await table.alice.newchar("Mira", "duel")).press("Next")
    controls = [await panel.id_of(label) for label in ("Random", "Type scores", "+ 1")]
    await panel.press("Back")
    await table.gm.install(game(ATTRIBUTES, SKILLS | {"name": "Crafts"}))
    for custom_id in controls:
        assert "earlier screen" in (await panel.press_raw(custom_id)).text
    assert await scores_of(table.alice) == {}
