"""Suggested and Suggested for the rest, as a newcomer presses them."""

import pytest

from core_rules import judge
from tests.cogs.characters import levelling
from tests.cogs.characters.updating import update
from tests.cogs.drafting import attributes, blank, build_of, ranked, round_trips, traits
from tests.cogs.playing import give, stored
from tests.cogs.upgrades.shopping import values
from tests.core_rules.samples import catalogue, point_buy
from tests.sweeps import sample

REST = "Suggested for the rest"
ARCHETYPES = ["Merc", "Medic", "Charmer", "Outlaw", "Hunter", "Fixer", "No Archetype"]


async def finished_without_a_warning(table, panel):
    assert "⚠️" not in panel.text and "⛔" not in panel.text, panel.text
    assert "Finished" in (await panel.press("Finish")).text
    sheet = (await stored(table, "Mira")).sheet
    assert not judge(sheet.current, sheet.build).findings
    return sheet


@pytest.mark.parametrize("archetype", sample(ARCHETYPES, 2))
async def test_a_whole_rainwall_character_takes_at_most_6_round_trips(table, archetype):
    panel = await table.alice.newchar("Mira", game=None)
    await (await (await panel.pick("Rainwall")).pick(archetype)).press(REST)
    sheet = await finished_without_a_warning(table, panel)
    assert round_trips(table) == (6 if archetype == "No Archetype" else 5)
    assert all(sheet.evaluation.in_use(step) for step in ("traits", "skills", "influence", "tricks"))
    assert sheet.build.choices == ({} if archetype == "No Archetype" else {"archetype": archetype.lower()})


@pytest.mark.parametrize("rank", sample([3, 0, 1, 2, 4], 1))
async def test_a_whole_character_of_aptitude_and_scale_takes_5_round_trips(table, rank):
    panel = await table.alice.newchar("Mira", game=None)
    await (await (await panel.pick("Aptitude & Scale")).pick(f"Rank {rank}")).press(REST)
    await finished_without_a_warning(table, panel)
    assert round_trips(table) == 5


@pytest.mark.parametrize("writes_first", [True, False])
async def test_in_fate_the_player_also_writes_two_aspects(table, writes_first):
    panel = await (await table.alice.newchar("Mira", game=None)).pick("Fate Condensed")
    if not writes_first:
        assert "yours to write" in (await panel.press(REST)).text
    await (await panel.press("Write")).submit(high_concept="Disgraced judge", trouble="Cannot lie")
    await panel.press(REST)
    sheet = await finished_without_a_warning(table, panel)
    assert round_trips(table) == (6 if writes_first else 7)
    assert sheet.build.texts == {"high_concept": "Disgraced judge", "trouble": "Cannot lie"}
    assert len(sheet.build.own["stunts"]) == 3


async def test_a_page_is_answered_and_says_why_and_one_undo_takes_it_back(table):
    panel = await (await ranked(table.alice, 3)).press("Suggested")
    assert attributes(panel) == "6/3 7/3 7/4 7/4 5/3 7/3 6/3 5/3 5/3 5/3"
    assert "The game's own swordsman" in panel.text
    assert "nothing to add" in (await panel.press("Suggested")).text
    assert attributes(await panel.press("Undo")) == " ".join(["3/3"] * 10)


async def test_the_rest_keeps_what_the_player_set_and_is_one_undo(table):
    panel = await (await blank(table.alice)).type_scores("strength 9 dexterity 2")
    before = await build_of(table.alice)
    await panel.press(REST)
    assert "Your Strength is high" in panel.text
    scores = (await build_of(table.alice)).scores
    assert (scores["strength"], scores["dexterity"], scores["athletics"]) == (9, 2, 7)
    await panel.press("Undo")
    assert await build_of(table.alice) == before and traits(panel) == [1, 1, 2, 1, 1, 9]


async def test_an_update_gains_the_skipped_steps_and_keeps_the_rest(table):
    await table.alice.typed("Mira", "3 3 3 10 7 7")
    panel = await (await update(table.alice)).press(REST)
    await panel.press("Finish")
    build = (await stored(table, "Mira")).sheet.build
    assert not build.choices and (build.scores["perception"], build.scores["aptitude"]) == (10, 3)
    assert build.scores["reconnaissance"] == 7 and len(build.own["tricks"]) == 1


async def test_level_up_answers_only_what_the_level_brought(table):
    pets = catalogue("Pets", "Cat", budget=1, optional=True)
    arts = point_buy("Arts", ["Fire", "Frost"], budget=3, when="level >= 3")
    advice = {"name": "Ours", "why": "It suits you.", "take": ["sage", "frost", "cat"]}
    await levelling.novice(table, levelling.PATH, arts, pets, xp=200, suggestions=[advice])
    panel = table.alice.follow(await (await table.alice.run("sheet")).press("Level up"))
    assert "It suits you." in (await panel.press(REST)).text
    await panel.press("Finish")
    build = (await stored(table, "Mira")).sheet.build
    assert (build.choices, build.scores) == ({"path": "sage"}, {"might": 2, "grace": 2, "frost": 3})


@pytest.mark.parametrize(
    ("take", "said", "expected"),
    [(["grace 3", "might"], "It suits you.", [4, 3]), (["level"], "no advice", [5, 2])],
)
async def test_a_levels_points_fill_the_basket_and_are_spent_on_confirm(table, take, said, expected):
    keys = {
        "pools": [{"name": "Training", "size": "3 * (level - 1)", "lasting": True}],
        "upgrades": [{"name": "Stat", "stats": "stats", "pool": "training", "price": 1}],
        "suggestions": [{"name": "Ours", "why": "It suits you.", "take": take}],
    }
    await levelling.novice(table, **keys)
    shop = await (await give(table, "Mira", 100)).seen_by(table.alice).press("Level up")
    button = shop.custom_id("Suggested")
    assert said in (await shop.press("Suggested")).text
    assert "3 purchases" in (await shop.press_raw(button)).text
    assert await values(table, "Mira", "might", "grace") == [2, 2]
    await shop.press("Confirm")
    assert await values(table, "Mira", "might", "grace") == expected
    assert "nothing to suggest" in (await shop.press_raw(button)).text
