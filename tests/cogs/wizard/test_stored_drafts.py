"""The stored form of a draft, today's and 1.0's, and the buttons that 1.0 posted."""

import sqlalchemy as sa

from bot.storage.tables import characters
from tests.cogs.drafting import blank, stored, traits
from tests.cogs.wizard.test_changing_rules import ATTRIBUTES, SKILLS, game

VERSION_1 = {
    "page": 0,
    "may_change_game": True,
    "focus": None,
    "quick_set": [],
    "placed": [],
    "history": [],
    "typed": "",
    "rule_changes": [],
    "gm_note": "",
}


async def store_as_version_1(table, **fields):
    """Gives the character's id."""
    update = sa.update(characters).values(draft=VERSION_1 | fields)
    await table.app.database.write(lambda connection: connection.execute(update))
    return (await stored(table.alice))[0].id


async def test_what_is_stored_names_its_version_and_its_steps(table):
    await (await (await blank(table.alice)).pick("8")).type_scores("str 66")
    query = sa.select(characters.c.draft)
    assert await table.app.database.read(lambda connection: connection.execute(query).scalar_one()) == {
        "version": 2,
        "page": "traits",
        "may_change_game": True,
        "focus": "charisma",
        "quick_set": [],
        "placed": [],
        "history": [{"page": "traits", "replaced": {"scores": {"aptitude": 1}}, "game_id": None}],
        "typed": {"traits": {"text": "str 66", "accepted": False}},
        "rule_changes": [],
        "gm_note": "",
        "numbered_pages": None,
        "number_in_hand": None,
        "refused_form": None,
        "keeps_used_gear": False,
    }


async def test_a_version_1_draft_opens_with_its_page_text_and_undo_history(table):
    await (await (await table.alice.newchar("Mira")).pick("Medic")).press("Back")
    start = dict.fromkeys(["aptitude", "charisma", "dexterity", "perception", "fortitude", "strength"], 1)
    history = [
        {"page": 0, "choices": {"archetype": None}, "scores": start},
        {"page": 1, "choices": {}, "scores": {"strength": 3}},
    ]
    await store_as_version_1(table, page=1, history=history, typed="str 44")
    assert "at Traits" in (await table.alice.run("character list")).text

    panel = await table.alice.newchar("Mira")
    assert "rules" not in panel.text
    assert (await panel.press("Type scores")).values == {"scores": "str 44"}
    assert traits(await panel.press("Undo")) == [7, 5, 6, 5, 6, 3]
    assert "Choose your Archetype" in (await panel.press("Undo")).text and "✓" not in panel.text
    assert traits(await panel.press("Next")) == [1] * 6


async def test_a_numbered_button_acts_on_the_step_that_it_showed(table):
    await table.gm.install(game(ATTRIBUTES))
    panel = await table.alice.newchar("Mira", "duel")
    mira = await store_as_version_1(table)
    await table.gm.install(game(SKILLS, ATTRIBUTES))
    for _ in range(2):
        await panel.press_raw(f"cs1:random:{mira}:0")
        scores = (await stored(table.alice))[0].build.scores
        assert (scores["might"] + scores["grace"] + scores["wits"], scores["ride"] * scores["swim"]) == (9, 1)
    assert "Review" in (await panel.press_raw(f"cs1:go_to:{mira}:1")).text


async def test_a_numbered_button_only_redraws_if_the_draft_had_already_changed_rules(table):
    await table.gm.install(game(SKILLS, ATTRIBUTES))
    panel = await table.alice.newchar("Mira", "duel")
    mira = await store_as_version_1(table, rule_changes=["Added: Ride, Swim and Lore"])
    assert "earlier screen" in (await panel.press_raw(f"cs1:random:{mira}:0")).text
    assert set((await stored(table.alice))[0].build.scores.values()) == {1}
