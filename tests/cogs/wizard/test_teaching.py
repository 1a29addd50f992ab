"""What the pages tell somebody who is new to the game, and what they spare them."""

from tests.cast import every_page
from tests.cogs.characters.updating import STATS, reviewed, update, version, veteran
from tests.cogs.drafting import build_of, hints, menus_of, on_offer, scores_only
from tests.core_rules.samples import catalogue, choice, point_buy, whole_file
from tests.whole_characters import tick, write

ROGUE_SKILLS = ("Acrobatics", "Deception", "Insight", "Perception")


async def fifth(table, *picks, page):
    """A draft with these choices, and what is suggested for each page before the one named."""
    panel = await table.alice.newchar("Mira", "5e")
    for label in picks:
        await panel.pick(label)
    return await suggested_up_to(panel, page)


async def suggested_up_to(panel, page):
    while f": {page}\n" not in panel.text.split("Step ")[1]:
        await (await panel.press("Suggested")).go_on()
    return panel


async def test_the_abilities_say_which_the_class_needs(table):
    panel = await fifth(table, "Monk", "Criminal", "Dwarf", page="Abilities")
    assert "Monk · Key ability: Dexterity, Wisdom" in panel.text
    assert hints(panel)["Wisdom 8"].startswith("Key ability") and "Key" not in hints(panel)["Charisma 8"]
    assert "Hit Die" not in panel.text and "Training" not in panel.text


async def test_skills_name_their_ability_and_those_of_the_background_are_already_held(table):
    panel = await fifth(table, "Rogue", "Criminal", "Dwarf", page="Skills")
    assert hints(panel)["Deception"].startswith("Class skill · Uses Charisma")
    assert "✓ Stealth: Proficient" in panel.text and "From Criminal" in panel.text
    # A Rogue's ten, less Sleight of Hand and Stealth.
    assert len(on_offer(panel)) == 8 and not {"Stealth", "Arcana"} & set(on_offer(panel))


async def test_expertise_is_one_pick_and_an_old_menu_gives_it_only_once(table):
    panel = await tick(await fifth(table, "Rogue", "Criminal", "Dwarf", page="Skills"), *ROGUE_SKILLS)
    assert "Expertise: 2 left" in panel.text
    (menu,) = menus_of(panel, "raise_entries")
    values = [each["value"] for each in menu["options"] if each["label"].startswith(("Stealth", "Insight"))]
    await panel.select(menu["custom_id"], values)
    assert "Stealth" in panel.text and ": Skills\n" not in panel.text
    await panel.press_raw(menu["custom_id"], values)
    scores = (await build_of(table.alice)).scores
    assert (scores["stealth"], scores["insight"]) == (1, 2) and "⛔" not in panel.text


async def test_a_level_1_cleric_is_offered_only_level_1_cleric_spells_and_can_find_out_why(table):
    panel = await fifth(table, "Cleric", "Soldier", "Dwarf", page="Spells")
    offered = on_offer(panel)
    assert {"Bless", "Cure Wounds"} <= set(offered) and len(offered) == 15
    assert "Cleric spells: 4 left" in panel.text and "Wizard" not in panel.text
    await (await panel.press("Find")).submit(name="fireball")
    assert hints(panel)["Fireball"].startswith("🔒") and "Range: 150 feet" in panel.text
    assert on_offer(await panel.pick("Level 1 spells")) == offered


async def test_what_only_some_points_pay_for_says_which_and_goes_when_they_are_spent(table):
    panel = await fifth(table, "Fighter", "Soldier", "Human", page="Skills")
    assert hints(panel)["Arcana"].startswith("For Any skills") and "For" not in hints(panel)["Insight"]
    assert on_offer(panel).index("Survival") < on_offer(panel).index("Arcana")
    await tick(panel, "Arcana")
    assert "Arcana" in on_offer(panel) and "Nature" not in on_offer(panel)
    assert "Nature" in on_offer(await tick(panel, untick=["Arcana"]))


async def test_a_list_moves_on_with_its_last_pick_but_not_when_one_is_swapped_or_locked(table):
    charm = {"name": "Charm", "requires": "might >= 3"}
    await table.gm.install(
        whole_file(catalogue("Gifts", "Luck", "Wit", "Grit", charm, budget=2), point_buy(budget=3))
    )
    panel = await tick(await table.alice.newchar("Mira", "whole"), "Luck")
    assert "Step 1 of 3" in (await tick(panel, "Charm")).text
    await tick(panel, untick=["Charm"])
    assert "Step 2 of 3" in (await tick(panel, "Wit")).text and "Added Wit" in panel.text
    assert "Step 1 of 3" in (await tick(await panel.press("Back"), "Grit", untick=["Wit"])).text


async def test_a_game_names_the_way_to_skip_a_choice(table):
    skip = {"name": "Serve nobody", "description": "Free, and poor."}
    await table.gm.install(whole_file(choice("Patron", {"name": "Duke"}, optional=True, skip=skip)))
    panel = await table.alice.newchar("Mira", "whole")
    assert hints(panel) == {"Duke": None, "Serve nobody": "Free, and poor."}
    assert "Ready to play" in (await panel.pick("Serve nobody")).text


async def test_nobody_is_ready_to_play_with_points_unspent_or_a_step_not_begun(table):
    panel = await (await scores_only(table.alice)).press("Next")
    assert "Still to decide" in panel.text and "Ready" not in panel.text and panel.buttons["Finish"]
    await (await panel.press("Go to Abilities")).type_scores("15 14 13 12 10 8")
    assert "Ready to play" in (await panel.press("Next")).text

    medic = await (await table.bob.newchar("Mira")).pick("Medic")
    assert "Skills, Influence and Tricks can wait" in medic.text and "Ready" not in medic.text
    await (await (await (await medic.pick("Skills")).press("Skip")).press("Skip")).press("Skip")
    assert "Still to decide" in medic.text
    assert "Ready to play" in (await (await medic.pick("Skills")).press("Suggested for the rest")).text


async def test_a_choice_that_can_wait_keeps_the_character_from_being_called_ready(table):
    await table.gm.install(whole_file(choice("Creed", {"name": "Kind"}, can_wait=True)))
    panel = await (await table.alice.newchar("Mira", "whole")).press("Next")
    assert "Creed can wait" in panel.text and "Ready" not in panel.text


async def test_suggested_says_why_on_a_page_and_on_the_review(table):
    panel = await (await (await table.alice.newchar("Mira", "5e")).pick("Wizard")).press("Suggested")
    assert "Background: Sage\n💡 " in panel.text
    assert "💡 Abilities: " in (await panel.press("Suggested for the rest")).text


async def test_a_review_shows_each_thing_once(table):
    panel = await (await table.alice.newchar("Mira")).press("All random")
    archetype = (await build_of(table.alice)).choices["archetype"].title()
    assert panel.text.count(archetype) == 1 and panel.text.count("Traits") == 1

    await table.gm.install(whole_file(*(catalogue(f"Shelf {n}", f"Item {n}", budget=1) for n in range(12))))
    review = await (await (await table.bob.newchar("Mira", "whole")).press("Next")).press("Review")
    assert [review.text.count(f"⛔ Shelf {n}:") for n in range(12)] == [1] * 12


async def test_an_update_lists_only_the_skills_that_it_changes(table):
    await veteran(table)
    names = [f"Skill {number:02}" for number in range(40)]
    await table.gm.install(version(STATS, point_buy("Skills", names, budget=5)))
    panel = await (await update(table.alice)).type_scores("Skill 03: 4\nSkill 31: 1")
    changes = (await reviewed(panel)).text.split("What changes\n")[1].split("\nIn the rules")[0]
    assert changes.splitlines() == ["Skill 03: 4", "Skill 31: 1"]


async def test_a_level_offers_the_newest_spells_first_and_leaves_earlier_picks_out_of_the_menus(table):
    panel = await (await table.alice.newchar("Mira", "5e")).pick("Sorcerer")
    await (await panel.press("Suggested for the rest")).press("Finish")
    known = set((await build_of(table.alice)).scores)
    award = await table.gm.run("xp give", character="Mira", amount="6500")
    panel = table.alice.follow(await award.seen_by(table.alice).press("Level up"))
    await suggested_up_to(panel, "Spells")
    assert "Fireball" in on_offer(panel) and "Already yours: " in panel.text
    await panel.pick("Level 1 spells")
    offered = {each["value"] for menu in menus_of(panel, "take") for each in menu["options"]}
    assert offered and not offered & known


async def test_the_review_of_a_fighter_has_its_hit_points_and_names_its_armor_and_each_feature_once(table):
    panel = await (await table.alice.newchar("Mira", "5e")).pick("Fighter")
    whole = "\n".join(await every_page(await panel.press("Suggested for the rest")))
    sheet = "\n".join(line for line in whole.splitlines() if not line.startswith("💡"))
    assert [sheet.count(name) for name in ("Hit Points 12", "Chain Mail", "Second Wind")] == [1, 1, 1]


async def test_a_sage_wizards_level_offers_only_the_book_and_its_review_names_each_list_once(table):
    panel = await fifth(table, "Wizard", "Sage", "Dwarf", page="Spellbook")
    assert "Alarm" in on_offer(panel) and "(book)" not in (await panel.press("Suggested")).text
    await (await panel.press("Suggested for the rest")).press("Finish")
    award = await table.gm.run("xp give", character="Mira", amount="900")
    panel = table.alice.follow(await award.seen_by(table.alice).press("Level up"))
    await suggested_up_to(panel, "Spellbook")
    assert "Already yours: Detect Magic, " in panel.text
    await tick(await tick(panel, "Blur", "Darkness", "Darkvision"), "Acid Arrow", "Alter Self", "Arcane Lock")
    # Detect Magic is in the book, and not yet prepared. Magic Initiate's one spell was chosen at level 1.
    new = ["Acid Arrow", "Alter Self", "Arcane Lock", "Blur", "Darkness", "Darkvision"]
    assert on_offer(panel) == ["Detect Magic", *new]
    await tick(panel, "Blur", "Darkness")
    changes = panel.text.split("What changes\n")[1].split("\nReady")[0]
    assert changes.splitlines() == [
        "Wizard subclass: Evoker",
        "New in Spellbook: Acid Arrow · Alter Self · Arcane Lock · Blur · Darkness · Darkvision",
        "New in Spells: Blur · Darkness",
        "New features: Evocation Savant · Potent Cantrip",
    ]


async def test_the_first_page_promises_no_length_and_calls_the_way_past_it_skip(table):
    panel = await table.alice.newchar("Mira", "5e")
    assert "Step 1: Class" in panel.text and "Scores only\nJust the six abilities" in panel.text
    assert "Next" not in panel.buttons and "Step 2 of 3: Abilities" in (await panel.press("Skip")).text


async def test_a_modifier_stands_beside_its_score_and_a_background_names_abilities(table):
    panel = await (await table.alice.newchar("Mira", "5e")).pick("Fighter")
    assert "Background ability: Strength, Dexterity and Constitution" in panel.text
    await (await (await panel.pick("Soldier")).pick("Dwarf")).type_scores("15 12 14 9 12 10")
    assert "14 Constitution (+2)" in panel.text and "9 Intelligence (-1)" in panel.text
    assert "mod" not in panel.text
    assert "Str 17 (+3) · Dex 12 (+1)" in (await tick(await panel.press("Next"), "Strength Bonus")).text
    await panel.press("Back")
    assert "17 Strength (+3) ◂" in panel.text and "Strength, now 15 (17 with later steps)" in panel.text


async def test_nothing_is_said_twice_of_a_kit_a_suggested_stunt_or_on_their_reviews(table):
    panel = await fifth(table, "Fighter", "Soldier", "Dwarf", page="Fighter equipment")
    assert panel.text.count("205 gp") == 1
    review = (await panel.press("Suggested for the rest")).text
    assert "Athletics Proficient" in review and "Arcana" not in review

    panel = await write(await table.bob.newchar("Zird", "fate"), high_concept="Judge", trouble="Cannot lie")
    review = (await panel.press("Suggested for the rest")).text
    assert review.count("when you have room to run") == 1 and "Consequences" not in review


async def test_a_second_class_says_what_is_lost_and_where_its_points_are_spent(table):
    panel = await (await table.alice.newchar("Mira", "5e")).pick("Fighter")
    await (await panel.press("Suggested for the rest")).press("Finish")
    award = await table.gm.run("xp give", character="Mira", amount="6500")
    panel = table.alice.follow(await award.seen_by(table.alice).press("Level up"))
    await (await (await panel.press("Suggested for the rest")).press("Add Other classes")).pick("Rogue")
    assert "Later steps" not in panel.text
    review = (await panel.press("Suggested for the rest")).text
    # Extra Attack and Tactical Shift come at Fighter 5, and one of the five levels is now a Rogue's.
    assert "Features lost: Extra Attack · Tactical Shift" in review and "→ none" not in review
    assert "Expertise" in review.split("Then you spend ")[1]


async def test_rolled_scores_show_their_dice_and_nothing_that_follows_until_they_are_placed(table):
    panel = await (await fifth(table, "Fighter", "Soldier", "Dwarf", page="Abilities")).press("Roll instead")
    assert panel.text.count("4d6dl1") == 6 and "Hit Points" not in panel.text
    assert "Hit Points" in (await panel.press("Suggested")).text
