"""Setting scores directly, long lists, and what the page says."""

import pytest

from core_rules import bundled_games
from tests.cogs.characters.updating import STATS, update, version, veteran
from tests.cogs.drafting import blank, hints, left, ranked, scores_only, skills_game, stored, traits
from tests.cogs.playing import house_rule
from tests.core_rules.samples import point_buy
from tests.game_strategies import to_toml

SKILLS = [f"Skill {number:02}" for number in range(47)] + ["Sword", "Broadsword", "Swimming"]


async def skilled(table, names=SKILLS, **step):
    await table.gm.install(skills_game(names, **step))
    return await table.alice.newchar("Mira", "skilled")


async def test_the_score_menu_says_what_each_score_leaves_and_may_go_over_budget(table):
    panel = await (await scores_only(table.alice)).pick("15")
    assert [hints(panel)[score] for score in ("8", "13", "14")] == [f"{n} points left" for n in (18, 13, 11)]
    await (await panel.pick("15")).pick("15")
    assert hints(panel)["10"] == "2 points over budget"
    assert left(await panel.pick("10")) == -2 and "Intelligence 8 → 10" in panel.text
    assert left(await panel.press("Undo")) == 0 and "Intelligence 10 → 8" in panel.text


async def test_only_pairs_that_a_new_character_can_have_are_offered(table):
    panel = await ranked(table.alice, 3)
    bands = {2: range(3, 7), 3: range(3, 9), 4: range(6, 11), 5: range(8, 11)}
    assert panel.options[10:] == [f"{aptitude}/{scale}" for scale in bands for aptitude in bands[scale]]


async def test_only_the_stat_in_hand_is_explained(table):
    panel = await (await blank(table.alice)).pick("Fortitude")
    about = {
        stat.name: stat.description for stat in bundled_games()["rainwall"].steps_by_id["traits"].all_stats
    }
    assert (
        f"Setting Fortitude, now 1\n{about['Fortitude']}" in panel.text
        and about["Charisma"] not in panel.text
    )
    assert about["Charisma"].startswith(hints(panel)["Charisma 1"])


async def test_a_stat_in_a_long_list_is_found_by_part_of_its_name(table):
    panel = await skilled(table, max=10, budget=12)
    await (await panel.press("Find")).submit(name=" SWORD")
    assert [label for label in panel.options if label.endswith(" 0")] == ["Sword 0", "Broadsword 0"]
    assert "Sword 0 → 7" in (await panel.pick("7")).text
    await (await panel.press("Find")).submit(name="swiming")
    assert "⛔" in panel.text and "Swimming" in panel.text and left(panel) == 5


async def test_a_long_list_keeps_its_groups_together(table):
    groups = [
        {"name": name, "stats": [f"{name} {n}" for n in "ABCDEFGHIJ"]} for name in ("Arts", "War", "Lore")
    ]
    step = {
        "kind": "scaled",
        "name": "Skills",
        "groups": groups,
        "scales": [{"min": 1, "max": 9}],
        "budget": 9,
    }
    step |= {"start_aptitude": 1, "start_scale": 1}
    await table.gm.install(to_toml({"id": "grouped", "name": "Grouped", "steps": [step]}))
    panel = await (await table.alice.newchar("Mira", "grouped")).pick("4/1")
    assert panel.options[:2] == ["Arts, War", "Lore"]
    await (await panel.select(menu_with(panel, "Lore"), ["lore_a"])).pick("3/1")
    assert "Arts: Arts A 4/1\nLore: Lore A 3/1" in panel.text and hints(panel)["Lore B 1/1"] == "Lore"


def menu_with(panel, label):
    return next(p["custom_id"] for p in panel.parts if any(o["label"] == label for o in p.get("options", [])))


async def test_numbers_are_read_as_people_type_them_and_a_bad_one_changes_nothing(table):
    panel = await skilled(table, max=90, budget=200)
    for typed, said in (("lots", "takes a whole number"), ("91", "must be 0 to 90"), ("4/2", "one number")):
        await (await panel.pick("Skill 01 0", "Skill 02 0")).submit(skill_01="50", skill_02=typed)
        assert said in panel.text and left(panel) == 200
    await (await panel.pick("Skill 01 0", "Skill 02 0")).submit(skill_01=" 50 %", skill_02="４５")
    assert left(panel) == 105
    assert "Skill 02 (45 → 46)" in (await panel.press("+ 1")).text


async def test_set_several_moves_and_clears_scores_but_never_guesses(table):
    panel = await skilled(table, SKILLS[:8], max=3, budget=6)
    await (await panel.press("Set several")).submit(**{"3": ["skill_00"], "1": ["skill_01", "skill_02"]})
    await (await panel.press("Set several")).submit(
        **{"3": ["skill_00"], "2": ["skill_01"], "1": ["skill_01"]}
    )
    assert [panel.stat(name) for name in SKILLS[:3]] == ["3", "2", "0"]

    await (await panel.press("Set several")).submit(**{"3": ["skill_05"], "1": ["skill_05"]})
    assert "Skill 05 was given both 3 and 1" in panel.text and left(panel) == 1

    old_form = await panel.press("Set several")
    await panel.type_scores("Skill 07: 1")
    await old_form.submit(**{"3": ["skill_00"]})
    assert "earlier screen" in panel.text and left(panel) == 0


async def test_a_quick_set_is_placed_in_a_long_list(table):
    panel = await skilled(table, max=10, budget=12, quick_sets=[{"scores": [4, 3, 3, 2] + [0] * 46}])
    await panel.pick("4 3 3 2")
    assert "Which gets 4?" in panel.text and "The rest get 0." in panel.text
    assert "Which two get 3?" in (await panel.pick("Sword")).text
    await (await panel.pick("Broadsword", "Skill 30")).pick("Swimming")
    assert "Skill 30 3 · Sword 4 · Broadsword 3 · Swimming 2" in panel.text and left(panel) == 0


@pytest.mark.parametrize("start", [0, 2])
async def test_a_quick_set_of_equal_numbers_asks_nothing(table, start):
    await table.gm.install(
        skills_game(["Ride", "Swim"], max=4, budget=4, start=start, quick_sets=[{"scores": [2, 2]}])
    )
    panel = await (await table.alice.newchar("Mira", "skilled")).type_scores("4 0")
    await panel.pick("2 2")
    assert (panel.stat("Ride"), panel.stat("Swim")) == ("2", "2")


async def test_a_quick_set_is_placed_in_an_update(table):
    await veteran(table)
    arts = point_buy("Arts", ["Song", "Dance", "Verse"], budget=9, quick_sets=[{"scores": [4, 3, 2]}])
    await table.gm.install(version(STATS, arts))
    panel = await (await update(table.alice)).pick("4 3 2")
    await (await panel.pick("Verse")).pick("Song")
    assert [panel.stat(name) for name in ("Song", "Dance", "Verse")] == ["3", "2", "4"]


async def test_changing_the_game_can_be_undone(table):
    panel = await (await blank(table.alice)).type_scores("7 6 6 5 5 4")
    rainwall_nudge = await panel.id_of("− 1")
    await (await (await panel.press("Back")).press("Back")).pick("Fifth Edition")
    assert "Undo brings back the one in Rainwall" in panel.text and "Choose your Class" in panel.text
    assert "earlier screen" in (await panel.press_raw(rainwall_nudge)).text
    await table.restart()
    await (await panel.press("Undo")).press("Skip")
    assert traits(panel) == [7, 6, 6, 5, 5, 4]
    assert traits(await panel.press("Undo")) == [1] * 6
    assert (await stored(table.alice))[0].game_id == "rainwall"


async def test_refused_text_outlasts_back_and_next_and_accepted_text_never_comes_back_stale(table):
    panel = await (await blank(table.alice)).type_scores("str 66")
    await (await (await panel.press("Back")).press("Skip")).press("+ 1")
    assert (await panel.press("Type scores")).values == {"scores": "str 66"}

    await (await (await panel.type_scores("str 6")).pick("Strength")).press("+ 1")
    assert (await panel.press("Type scores")).values == {"scores": ""}


async def test_skipping_a_choice_promises_scores_only_where_it_has_some(table):
    assert hints(await table.bob.newchar("Mira"))["No Archetype"] == "Set the scores yourself"
    patron = {"kind": "choice", "name": "Patron", "optional": True, "options": [{"name": "Duke"}]}
    assert hints(await skilled(table, max=4, budget=4, before=[patron]))["No Patron"] == "Skip this step"


async def test_with_a_budget_of_36_ready_made_scores_are_a_start_with_3_points_left(table):
    await house_rule(table, "Traits: point budget", 36)
    panel = await (await table.alice.newchar("Mira")).pick("Medic")
    assert (traits(panel), left(panel)) == ([7, 5, 6, 5, 6, 4], 3)
    assert hints(await panel.press("More"))["Pre-made Medic"].startswith("3 points left")
    assert hints(panel)["9 7 5 4 4 4"] == "3 points left"
    await panel.pick("10 10 10")
    await panel.pick("Strength", "Charisma", "Aptitude")
    assert (traits(panel), left(panel)) == ([10, 10, 1, 1, 1, 10], 3)


async def test_with_a_budget_of_30_nothing_ready_made_is_promised(table):
    await house_rule(table, "Traits: point budget", 30)
    panel = await table.alice.newchar("Mira")
    assert "pre-made scores do not fit" in panel.text and "Best at" not in panel.text
    await panel.pick("Medic")
    assert left(panel) == 24 and len(panel.options) == 6 + 10


async def test_a_character_that_was_sent_back_is_not_called_ready(table):
    await (await table.gm.run("setup")).press_raw("cs1:setup_approval:1")
    await table.alice.premade("Mira")
    form = await (await table.gm.run("sheet", character="Mira")).press("Send back")
    await form.submit(note="We have a Medic already")
    panel = await table.alice.newchar("Mira")
    assert "Sent back by a GM\nFrom the GM: We have a Medic already" in panel.text
    assert "Ready to play" not in panel.text and panel.buttons["Finish"]
