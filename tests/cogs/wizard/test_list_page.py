"""Taking entries from a catalogue, and writing in your own."""

from bot.usecases.wizard import entries
from bot.usecases.wizard.state import token_of
from core_rules import limits
from core_rules.character.build import OwnEntry
from tests.cogs.drafting import build_of, go_to, hints, left, recipe_draft, stored, use
from tests.core_rules.samples import catalogue, choice, point_buy, whole_file
from tests.whole_characters import give, set_in_turn, tick, write_in


async def advantages(table):
    return await (await recipe_draft(table, "one-pool")).press("Next")


async def draft_of(table, *steps):
    await table.gm.install(whole_file(*steps))
    return await table.alice.newchar("Mira", "whole")


async def test_entries_are_taken_levelled_and_dropped_against_a_shared_pool(table):
    panel = await advantages(table)
    assert hints(panel)["Lucky"] == "15 points · Roll again once an evening."
    await tick(panel, "Lucky", "Keen Ears")
    assert "Character points: 133 left" in panel.text and "Added Lucky" in panel.text
    assert hints(panel)["5"] == "125 points left"
    assert left(await panel.pick("4")) == 127 and "Keen Ears 1 → 4" in panel.text
    assert left(await tick(panel, untick=["Lucky"])) == 142 and "Removed Lucky" in panel.text
    await table.restart()
    assert left(await panel.press("Undo")) == 127
    await panel.press("Next")
    assert hints(panel)["Sworn Enemy"].startswith("gives 30 points")
    assert left(await tick(panel, "Sworn Enemy")) == 157


async def test_reading_an_entry_shows_all_of_it_and_takes_nothing(table):
    words = "It does a great deal. " * 13 + "The end."
    charm = {"name": "Charm", "description": words, "requires": "might >= 3", "adds": {"grace": 2}}
    panel = await draft_of(table, catalogue("Gifts", charm, "Luck", budget=1), point_buy(budget=3))
    assert panel.options[:2] == ["Luck", "Charm"] and hints(panel)["Charm"].startswith(
        "🔒 Needs Might 3 or more."
    )
    reading = next(part for part in panel.parts if part.get("placeholder", "").startswith("Read"))
    await panel.select(reading["custom_id"], ["charm"])
    assert f"Charm: {words} · +2 Grace\n🔒 Needs Might 3 or more." in panel.text and left(panel) == 1


async def test_an_old_panel_drops_nothing_that_a_newer_one_took(table):
    await recipe_draft(table, "one-pool")
    pointer = await table.alice.run("newchar", name="Mira")
    newer = await table.alice.follow(pointer).press("Next")
    older = await pointer.press("Build here instead")
    await tick(newer, "Lucky")
    await tick(older, "Wealthy")
    assert (await build_of(table.alice)).scores == {"lucky": 1, "wealthy": 1}


async def test_what_an_option_gives_is_shown_as_held_and_cannot_be_taken_twice(table):
    past = choice("Past", {"name": "Soldier", "adds": {"riding": 1}})
    panel = await (await draft_of(table, past, catalogue("Knacks", "Riding", "Lore", budget=1))).pick(
        "Soldier"
    )
    taking, _ = [part for part in panel.parts if "options" in part]
    assert "✓ Riding · From Soldier" in panel.text and [each["label"] for each in taking["options"]] == [
        "Lore"
    ]
    assert "⛔ Riding comes with another" in (await panel.press_raw(taking["custom_id"], ["riding"])).text


async def test_a_large_catalogue_is_browsed_by_group_and_searched(table):
    groups = []
    for shelf in range(30):
        entries = [f"Item {shelf:02}-{number:02}" for number in range(20)]
        groups.append({"name": f"Shelf {shelf:02}", "entries": entries})
    groups[7]["entries"].append({"name": "Arrow", "description": "For a longbow.", "max": 200})
    panel = await draft_of(table, catalogue("Gear", groups=groups, budget=400, gear=True))
    await (await panel.pick("› More parts")).pick("Shelf 29")
    await tick(panel, "Item 29-19")

    await (await panel.press("Find")).submit(name="item 1")
    assert "The closest 25 of 200 found" in panel.text
    await (await panel.press("Find")).submit(name="LONGBOW")
    await (await panel.press("Set the quantity")).submit(arrow="120")
    assert "Arrow × 120" in panel.text and "Item 29-19" in panel.text and left(panel) == 279


async def test_a_list_is_typed(table):
    panel = await (await advantages(table)).type_scores("Keen Ears 3\nlucky 1")
    assert left(panel) == 150 - 6 - 15


async def test_an_own_entry_is_written_renamed_and_removed(table):
    panel = await go_to(await table.alice.newchar("Mira", "fate"), "Stunts")
    name = "a:b~c **@everyone** " + "🐉" * 10
    await write_in(panel, f"  {name} ", note="+2\r\nat sea")
    assert f"{name}\n+2 at sea" in panel.text
    form = await panel.press(next(label for label in panel.buttons if label.startswith("Edit")))
    assert form.values == {"name": name, "note": "+2 at sea"}
    await form.submit(name="Storm sense")
    assert (await build_of(table.alice)).own == {"stunts": (OwnEntry("Storm sense", "+2 at sea"),)}

    remove = panel.custom_id("Remove")
    await panel.press("Remove")
    assert "earlier screen" in (await panel.press_raw(remove)).text
    assert (await build_of(table.alice)).own == {}
    assert "Added Storm sense" in (await panel.press("Undo")).text


async def test_a_list_asks_for_an_entry_and_shows_the_derived_stats_that_follow_from_it(table):
    panel = await go_to(await table.alice.newchar("Mira", "fate"), "Stunts")
    assert "Press Write your own." in panel.text and "Stress" not in panel.text
    for name, refresh in (("One", "3"), ("Two", "3"), ("Three", "3"), ("Four", "2")):
        assert (await write_in(panel, name)).stat("Refresh") == refresh


async def test_an_entry_shows_what_is_derived_from_it(table):
    panel = await go_to(await advantages(table), "Skills")
    await (await tick(panel, "Knife")).pick("3")
    # An easy skill starts at its attribute, here 10.
    assert "✓ Knife 3 · Level 12 · 4 points" in panel.text


async def test_a_refused_own_entry_is_kept_for_correcting(table):
    panel = await (await (await table.alice.newchar("Mira")).pick("Medic")).pick("Skills")
    for name, score, said in (("STEALTH", "3", "already has"), ("Sailing", "11", "must be 0 to 10")):
        await write_in(panel, name, link=["fortitude"], score=score, note="Boats")
        assert said in panel.text and left(panel) == 39
    form = await panel.press("Write your own")
    assert (form.values["name"], form.values["note"]) == ("Sailing", "Boats")
    await form.submit(score="5", link=["fortitude"])
    await (await panel.press("+ 1")).pick("7")
    assert (await build_of(table.alice)).own == {"skills": (OwnEntry("Sailing", "Boats", 7, "fortitude"),)}
    assert left(panel) == 32 and (await panel.press("Write your own")).values["name"] == ""


async def test_a_link_is_typed_where_a_menu_cannot_hold_the_stats(table):
    panel = await recipe_draft(table, "arrays-and-clans", "Ashen")
    await give(await (await panel.press("Next")).pick("Expert"), "Stealth")
    await go_to(panel, "Specialties")
    assert "Did you mean Stealth" in (await write_in(panel, "Crowds", link="stelth")).text
    assert "Crowds (Stealth)" in (await write_in(panel, "Crowds", link=" STEALTH")).text
    assert "needs its skill at 1 or more" in (await write_in(panel, "Cars", link="driv")).text


async def test_every_pool_of_a_step_shows_what_is_left(table):
    panel = await recipe_draft(table, "priorities-and-freebies")
    await give(panel, "Physical points", "Social points")
    await set_in_turn(await panel.press("Next"), "5")
    assert "Left: Physical 3 · Social 5 · Mental 3 · Freebies 15" in panel.text
    assert hints(panel)["5"] == "Physical: 0 points left · Freebies: 10 points left"
    assert "Left: Physical 0 · Social 5 · Mental 3 · Freebies 10" in (await panel.pick("5")).text


async def test_the_hundred_and_first_own_entry_is_refused(table):
    panel = await draft_of(table, catalogue("Knacks", own="Knack"))
    (draft,) = await stored(table.alice)
    for number in range(limits.OWN_ENTRIES - 1):
        typed = {"name": f"{number:02}" + "*" * 38, "note": "_" * limits.DESCRIPTION}
        await use(table.alice, entries.write_own, draft.id, token_of(draft.game_id, "knacks"), "", typed)
    assert "Added Last" in (await write_in(panel, "Last")).text
    assert "at most 100" in (await write_in(panel, "One more")).text
    assert "Finished" in (await (await panel.press("Next")).press("Finish")).text
