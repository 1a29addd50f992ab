"""Handing out an array's numbers."""

from tests.cogs.drafting import build_of, go_to, hints, recipe_draft
from tests.core_rules.samples import point_buy, whole_file
from tests.whole_characters import arrays_and_clans, give, tick


async def fate_skills(person, **options):
    return await (await person.newchar("Mira", "fate", **options)).press("Next")


async def placed(person):
    return {key: score for key, score in (await build_of(person)).scores.items() if score}


async def test_it_asks_for_each_number_by_its_label_and_survives_a_restart(table):
    panel = await fate_skills(table.alice)
    assert "Which gets +4 Great?" in panel.text and "⚠️" not in panel.text
    assert "Which two get +3 Good?" in (await tick(panel, "Fight")).text
    assert "Which get +3 Good? 1 more" in (await tick(panel, "Will")).text
    await table.restart()
    assert "Which three get +2 Fair?" in (await tick(panel, "Notice")).text
    assert "+3 Good: Notice, Will" in panel.text and "The rest get +0 Mediocre." in panel.text
    assert "Which get +3 Good? 1 more" in (await panel.press("Undo")).text
    assert await placed(table.alice) == {"fight": 4, "will": 3}


async def test_two_stats_swap_their_numbers_in_one_pick(table):
    panel = await fate_skills(table.alice)
    await give(panel, "Fight", "Will, Notice", "Athletics, Physique, Lore", "Crafts, Drive, Empathy, Stealth")
    await panel.pick("Give +4")
    assert hints(panel)["Lore"].startswith("Now +2 Fair · Know the strange")
    await tick(panel, "Lore")
    scores = await placed(table.alice)
    assert (scores["lore"], scores["fight"]) == (4, 2) and "All given" in panel.text


async def test_the_last_number_places_itself(table):
    panel = await (await (await table.alice.newchar("Mira")).pick("Medic")).pick("Influence")
    await give(panel, "Social", "Psychological", "Cultural", "Economic", "Mystical")
    assert (await placed(table.alice))["force"] == -3 and "All given" in panel.text


async def test_letters_are_given_and_typed(table):
    panel = await recipe_draft(table, "priority-table")
    assert "Which gets A?" in panel.text and "The rest get E." in panel.text
    assert "Write People priority as A, B, C, D or E." in (await panel.type_scores("1 2 3 4 5")).text
    await panel.type_scores("e d c b a")
    assert "A: Money priority" in panel.text and "D: Attribute priority" in panel.text
    assert "All given" in panel.text


async def test_either_of_two_arrays_can_be_given(table):
    await table.gm.install(
        whole_file(point_buy(stats=["Ant", "Bee", "Cat", "Dog"], arrays=[[2, 1], [1, 1, 1]]))
    )
    panel = await table.alice.newchar("Mira", "whole")
    assert "Give 2 1 or 1 1 1." in panel.text
    await tick(await panel.pick("Give 1"), "Ant", "Bee", "Cat")
    assert "All given" in panel.text
    await (await panel.press("Undo")).pick("Ant")
    assert "Which gets 1?" in panel.text


async def test_more_than_the_array_has_is_refused_across_two_menus(table):
    panel = await recipe_draft(table, "arrays-and-clans", "Ashen")
    await (await panel.press("Next")).pick("Expert")
    await give(panel, "Stealth", "Brawl, Blades", "Occult, Science")
    assert "⛔ Only 3 can have 3, and that would make 4." in panel.text
    assert await placed(table.alice) == {"stealth": 4, "brawl": 3, "blades": 3}


async def test_another_spread_keeps_the_skills_and_says_what_to_mend(table):
    panel = await recipe_draft(table, "arrays-and-clans")
    await arrays_and_clans(panel)
    before = await placed(table.alice)
    await (await panel.pick("Skill spread")).pick("Balanced")
    assert "⚠️ Skills needs another look." in panel.text and await placed(table.alice) == before
    await give(panel, "Athletics, Blades")
    assert "Untick 1 of those at 2" in panel.text
    await tick(panel, untick=["Deceit"])
    await tick(panel, untick=["Brawl", "Crafts", "Driving"])
    assert "Ready to play" in (await panel.press("Review")).text


async def test_a_locked_entry_says_why_and_blocks_finish(table):
    panel = await recipe_draft(table, "arrays-and-clans")
    await arrays_and_clans(panel)
    await go_to(panel, "Powers")
    assert hints(panel)["Fury"].startswith("🔒 A new character takes only their clan's powers.")
    assert panel.options[:3] == ["Grave Speech", "Shroud", "Foresight"]
    await tick(panel, "Fury")
    assert "⚠️ Fury: A new character takes only" in panel.text
    assert not (await panel.press("Review")).buttons["Finish"]


async def test_an_npc_is_not_held_to_the_array(table):
    panel = await fate_skills(table.gm, npc=True)
    await (await panel.pick("+8")).pick("+8")
    await (await (await panel.press("Next")).press("Next")).press("Finish")
    assert "Finished" in panel.text and (panel.stat("Academics"), panel.stat("Athletics")) == ("+8", "+8")
