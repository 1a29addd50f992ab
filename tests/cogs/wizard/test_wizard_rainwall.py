import re

from bot.records.stored import Status
from tests.cogs.drafting import TRAITS, blank, left, nudge, round_trips, stored, traits
from tests.table import MEDIC


async def test_a_premade_character_takes_four_interactions(table):
    panel = await table.alice.newchar("Mira", game=None)
    assert "Which game?" in panel.text
    await panel.pick("Rainwall")
    assert re.search(r"Best at Aptitude\W+Discount on Mental Resilience and Life Points", panel.text)
    assert re.search(r"Best at Strength\W+Discount on Speed", panel.text)
    await panel.pick("Medic")
    assert [each.status for each in await stored(table.alice)] == [Status.DRAFT]
    await panel.press("Finish")

    (mira,) = await stored(table.alice)
    assert (mira.status, mira.in_use, mira.build.scores) == (Status.ACTIVE, True, MEDIC)
    assert round_trips(table) == 4 and panel.buttons["Add Skills, Influence and Tricks"]
    derived = {
        "Difficulty": "6",
        "Immunity": "11",
        "Life Points": "22/22",
        "Mental Res.": "12",
        "Reflex": "11",
        "Phys. Res.": "10",
        "Speed": "10",
        "Toxin Res.": "11",
    }
    assert {name: panel.stat(name) for name in derived} == derived


async def test_every_way_to_set_scores_can_be_mixed_and_undone(table):
    panel = await (await (await table.alice.newchar("Mira")).pick("Medic")).press("Back")
    assert not (await panel.reveal("+ 1")).buttons["+ 1"]
    assert len(panel.parts) <= 32

    await panel.press("− 1")
    assert left(panel) == 1
    assert "██████░░░░ 6 Aptitude" in panel.text
    assert "Life Points 21 · Mental Res. 11" in panel.text.splitlines()
    await nudge(panel, "Strength", "+")
    assert (traits(panel), left(panel)) == ([6, 5, 6, 5, 6, 5], 0)

    await panel.pick("10 8 6 3 3 3")
    for number, trait in ((10, "Strength"), (8, "Charisma"), (6, "Perception")):
        assert f"gets {number}?" in panel.text
        await panel.pick(trait)
    assert traits(panel) == [3, 8, 3, 6, 3, 10]

    await panel.type_scores("cha 7; DEX=4")
    assert traits(panel) == [3, 7, 4, 6, 3, 10]

    await panel.press("Random")
    rolled = traits(panel)
    assert sum(rolled) == 33 and rolled != [3, 7, 4, 6, 3, 10] and set(rolled) <= set(range(1, 11))

    await panel.pick("Pre-made Medic")
    assert traits(panel) == [7, 5, 6, 5, 6, 4]

    for earlier in (rolled, [3, 7, 4, 6, 3, 10], [3, 8, 3, 6, 3, 10], [6, 5, 6, 5, 6, 5], [6, 5, 6, 5, 6, 4]):
        assert traits(await panel.press("Undo")) == earlier
    await (await nudge(panel, "Perception", "+")).press("Next")
    assert traits(await panel.press("Finish")) == [6, 5, 6, 6, 6, 4]


def ticked(panel):
    return [each["label"] for part in panel.parts for each in part.get("options", []) if each.get("default")]


async def test_each_quick_set_is_placed_as_the_player_says(table):
    panel = await blank(table.alice)
    sets = ["10 10 10 1 1 1", "10 8 6 3 3 3", "9 7 5 4 4 4", "8 6 6 5 4 4", "7 6 6 5 5 4", "6 6 6 5 5 5"]
    assert panel.options[-6:] == sets
    for numbers in sets:
        await panel.pick(numbers)
        for trait in reversed(TRAITS):
            if "Which " in panel.text:
                await panel.pick(*ticked(panel), trait)
        assert traits(panel) == [int(number) for number in reversed(numbers.split())]

    await (await (await panel.pick("9 7")).pick("Aptitude")).press("Undo")
    assert "Which gets 9?" in panel.text
    assert traits(await panel.press("Undo")) == [5, 5, 5, 6, 6, 6]
    await (await panel.pick("9 7")).pick("Aptitude")
    assert traits(await panel.press("Back")) == [5, 5, 5, 6, 6, 6]


async def test_a_number_of_a_quick_set_can_be_given_again_and_outlasts_a_restart(table):
    panel = await (await blank(table.alice)).pick("9 7 5 4 4 4")
    await (await panel.pick("Aptitude")).pick("Strength")
    await table.restart()
    await (await panel.pick("Give 9")).pick("Strength")
    assert "9: Strength\n7: Aptitude" in panel.text
    last_menu = next(part["custom_id"] for part in panel.parts if "options" in part)
    assert traits(await panel.pick("Dexterity")) == [7, 4, 5, 4, 4, 9]
    assert "earlier screen" in (await panel.press_raw(last_menu, ["charisma"])).text
    assert traits(panel) == [7, 4, 5, 4, 4, 9]


async def test_typed_mistakes_are_kept_for_correcting(table):
    panel = await blank(table.alice)
    for typed, said in (
        ("7 6 6 5 5", "5 of the 6"),
        ("Strenght 6\napt 7", "Strength"),
        ("str 11", "1 to 10"),
    ):
        await panel.type_scores(typed)
        assert said in panel.text and "Nothing changed" in panel.text
        assert panel.text.count("⛔") == 1
        assert traits(panel) == [1] * 6
        assert (await panel.press("Type scores")).values == {"scores": typed}

    await panel.type_scores("7 6 6 5 5 5")
    assert left(panel) == -1
    assert (await panel.press("Type scores")).values == {"scores": "7 6 6 5 5 5"}

    await panel.type_scores("7, 6; 6\n5 5 4")
    assert traits(panel) == [7, 6, 6, 5, 5, 4]
    form = await panel.press("Type scores")
    assert form.values == {"scores": ""}
    assert "8 6 6 5 4 4" in str(form.result.modal)


async def test_another_archetype_replaces_premade_scores_but_never_the_players_own(table):
    panel = await (await table.alice.newchar("Mira")).pick("Medic")
    await (await (await panel.press("Back")).press("Back")).pick("Charmer")
    assert traits(panel) == [6, 7, 4, 6, 5, 5]

    # Each of these numbers is the Charmer's or the Merc's, but the build is neither.
    await (await panel.press("Back")).type_scores("6 4 6 6 6 5")
    await (await panel.press("Back")).pick("Merc")
    assert traits(panel) == [6, 4, 6, 6, 6, 5] and "were kept" in panel.text
    assert traits(await panel.pick("Pre-made Merc")) == [5, 4, 6, 5, 6, 7]


async def test_back_start_over_and_cancel(table):
    panel = await blank(table.alice)
    await (await panel.type_scores("7 6 6 5 5 4")).type_scores("oops")
    await (await panel.press("Back")).press("Back")
    await (await panel.pick("Rainwall")).press("Skip")
    assert traits(panel) == [7, 6, 6, 5, 5, 4]

    await panel.press("Start over")
    assert "Step 1 of 3" in panel.text
    assert traits(await panel.press("Skip")) == [1] * 6
    assert traits(await panel.press("Undo")) == [7, 6, 6, 5, 5, 4]

    await (await panel.press("Cancel")).press("Back")
    assert traits(panel) == [7, 6, 6, 5, 5, 4]
    stale = await panel.id_of("− 1")
    await (await panel.press("Cancel")).press("Confirm")
    assert await stored(table.alice) == []

    again = await blank(table.alice)
    assert "any more" in (await panel.press_raw(stale)).text
    assert traits(again) == [1] * 6


async def test_finish_stores_nothing_illegal_even_from_an_old_button(table):
    panel = await (await table.alice.newchar("Mira")).pick("Medic")
    finish = panel.custom_id("Finish")
    await (await (await panel.press("Back")).press("− 1")).press("Next")
    assert not panel.buttons["Finish"] and "32 of 33" in panel.text
    assert "not stored" in (await panel.press_raw(finish)).text
    assert [each.status for each in await stored(table.alice)] == [Status.DRAFT]


async def test_naming_a_game_on_resuming_answers_the_question_but_never_replaces_a_build(table):
    for game in ("rainwall", "aptitude-scale", "5e"):
        await table.alice.newchar(game, game=None)
        assert "Step 1" in (await table.alice.newchar(game, game)).text

    await (await blank(table.alice)).type_scores("str 9")
    panel = await table.alice.newchar("Mira", "5e")
    assert "already begun" in panel.text and panel.stat("Strength") == "9"
