"""Which steps are asked, what a change does to later ones, the review's links, and Random."""

import pytest

from core_rules import bundled_games
from tests.cogs.drafting import build_of, go_to, hints, left, recipe_draft
from tests.core_rules.samples import catalogue, choice, point_buy, whole_file
from tests.sweeps import sample
from tests.whole_characters import (
    BUILDS,
    install_recipe,
    linked_skills,
    priority_table,
    tick,
    write,
    write_in,
)


async def test_a_step_that_stops_applying_is_passed_over_and_left_out_at_finish(table):
    steps = [
        choice("Path", {"name": "Mage"}, {"name": "Thief"}),
        catalogue("Spells", "Bolt", "Mend", when="mage", budget=1),
    ]
    await table.gm.install(whole_file(*steps))
    panel = await (await table.alice.newchar("Mira", "whole")).pick("Mage")
    old_menu = next(part["custom_id"] for part in panel.parts if "options" in part)
    await (await (await (await tick(panel, "Bolt")).press("Back")).press("Back")).pick("Thief")
    assert "Spells no longer applies" in panel.text and "Step 2 of 2: Review" in panel.text
    assert "earlier screen" in (await panel.press_raw(old_menu, ["mend"])).text

    await (await panel.press("Back")).pick("Mage")
    assert "✓ Bolt" in panel.text
    await (await (await panel.press("Back")).pick("Thief")).press("Finish")
    assert "Finished" in panel.text and (await build_of(table.alice)).scores == {}


async def test_a_first_step_with_nothing_to_ask_is_passed_over(table):
    later = {"kind": "text", "name": "Scars", "fields": [{"name": "Scar", "at_creation": False}]}
    await table.gm.install(whole_file(later, point_buy(budget=3)))
    assert "Step 1 of 2: Stats" in (await table.alice.newchar("Mira", "whole")).text
    assert "at Stats" in (await table.alice.run("character list")).text


async def test_a_list_is_passed_over_while_there_are_no_points_for_it(table):
    panel = await recipe_draft(table, "linked-skills")
    assert "Step 1 of 4: Hindrances" in panel.text
    assert "Step 1 of 5: Hindrances" in (await tick(panel, "Feud")).text


async def test_optional_steps_are_offered_at_the_end_and_can_be_skipped(table):
    panel = await (await table.alice.newchar("Mira")).pick("Medic")
    await panel.press("Add Skills, Influence and Tricks")
    assert "39 points left" in panel.text and "⚠️" not in panel.text
    await tick(await panel.press("Skip"), "Social")
    assert not (await panel.press("Review")).buttons["Finish"]
    await (await (await panel.press("Go to Influence")).press("Skip")).press("Skip")
    assert panel.buttons["Finish"] and "social" not in (await build_of(table.alice)).scores
    assert "+3: Social" in (await panel.press("Undo")).text


async def test_a_change_flags_the_later_answer_that_it_broke_and_the_review_leads_there(table):
    panel = await recipe_draft(table, "linked-skills")
    await linked_skills(panel)
    await (await (await panel.pick("Attributes")).pick("Agility")).pick("d10")
    assert "Skills needs" not in panel.text
    await (await panel.pick("Agility")).pick("d6")
    assert "⚠️ Edges needs another look. Quick Hands: Needs Agility d8 or better." in panel.text
    await panel.press("Review")
    # Shooting and Fighting at d8 are now above Agility, and cost a point more each.
    assert hints(panel)["Edges"] == "⛔ Hindrance points: 6 of 4 points spent, 2 too many."
    assert "⛔ Quick Hands: Needs Agility d8 or better." in panel.text
    assert "✓ Quick Hands" in (await panel.pick("Edges")).text


async def test_an_option_says_what_it_adds_and_why_it_is_locked(table):
    assert "Bruiser\n+2 Brawl · +1 Order" in (await recipe_draft(table, "playbooks", person=table.bob)).text
    panel = await recipe_draft(table, "priority-table")
    await (await tick(panel, "Money priority")).press("Next")
    assert hints(panel)["Giant"] == "🔒 Needs People priority B or better."
    await panel.pick("Giant")
    assert "⚠️ Giant: Needs People priority B or better." in panel.text and "Choose your People" in panel.text


async def test_every_class_is_on_one_page_with_what_it_is_like_and_can_be_read_without_choosing(table):
    panel = await table.alice.newchar("Mira", "5e")
    classes = bundled_games()["5e"].steps_by_id["class"].options
    choosing, reading = [part for part in panel.parts if "options" in part]
    assert len(classes) == 12 and "›" not in panel.buttons
    assert [each["label"] for each in choosing["options"]] == [
        *(each.name for each in classes),
        "Scores only",
    ]
    assert all(f"{each.name}\n{each.description[:60]}" in panel.text for each in classes)
    await panel.select(reading["custom_id"], ["fighter"])
    assert "Class save: Strength and Constitution" in panel.text and "Choose your Class" in panel.text
    assert (await build_of(table.alice)).choices == {}


@pytest.mark.parametrize("game", sample(BUILDS, 4))
async def test_all_random_gives_a_character_that_finishes(table, game):
    if game not in bundled_games():
        await install_recipe(table, game)
    panel = await (await table.alice.newchar("Mira", game)).press("All random")
    assert "Finished" in (await panel.press("Finish")).text


async def test_random_for_a_step_changes_no_other(table):
    panel = await recipe_draft(table, "priority-table")
    await priority_table(panel)
    before = await build_of(table.alice)
    await (await panel.pick("Skills")).press("Random")
    after = await build_of(table.alice)
    assert after != before and after.scores["body"] == before.scores["body"] and after.scores["bolt"] == 1
    assert (await panel.press("Review")).buttons["Finish"]


async def test_random_for_the_rest_keeps_finished_steps_and_the_players_words(table):
    panel = await write(await table.alice.newchar("Mira", "fate"), high_concept="Keeper")
    await (await panel.press("Review")).press("Random for the rest")
    build = await build_of(table.alice)
    assert "Ready to play" in panel.text and build.texts["high_concept"] == "Keeper"
    assert sorted(build.scores.values(), reverse=True)[:4] == [4, 3, 3, 2]


async def test_random_keeps_the_players_own_entries_where_they_are_legal(table):
    panel = await (await (await table.alice.newchar("Mira")).pick("Medic")).pick("Skills")
    await write_in(panel, "Sailing", link=["fortitude"], score="5")
    assert "Sailing 5" in (await panel.press("Random")).text and left(panel) == 0

    await go_to(panel, "Tricks")
    await write_in(await write_in(panel, "Feint"), "One too many")
    await (await panel.press("Next")).press("Random for the rest")
    assert panel.buttons["Finish"] and "Removed Feint" in panel.text
    assert [entry.name for entry in (await build_of(table.alice)).own["skills"]] == ["Sailing"]


async def test_random_says_so_when_it_finds_nothing_legal(table):
    await table.gm.install(whole_file(point_buy(budget=4, requires="might * grace = 7")))
    panel = await (await table.alice.newchar("Mira", "whole")).press("All random")
    assert "⛔ Random could not find a legal build" in panel.text and not panel.buttons["Undo"]


async def test_a_draft_follows_new_prices_and_stays_behind_for_an_entry_that_it_holds(table):
    await table.gm.install(whole_file(catalogue("Gifts", "Luck", "Charm", budget=2, must_spend_all=False)))
    lucky, charming = [await person.newchar("Mira", "whole") for person in (table.alice, table.bob)]
    await tick(lucky, "Luck")
    await tick(charming, "Charm")
    await table.gm.install(
        whole_file(catalogue("Gifts", {"name": "Luck", "cost": 3}, "Wit", "Grit", budget=2))
    )
    assert "3 of 2 points spent" in (await lucky.press("Next")).text
    assert "stays on the version" in (await charming.press("Next")).text and charming.buttons["Finish"]
