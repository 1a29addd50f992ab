import json

import pytest

from tests.cast import every_page, every_tab
from tests.cogs.characters.updating import STATS, finished, version, veteran
from tests.cogs.markdown import rendered
from tests.cogs.playing import award, purchase
from tests.cogs.sheets.whole import file_of, keeper, laden, scores, soldier, tags_in, tracker
from tests.core_rules.samples import point_buy, whole_file
from tests.sweeps import only_in_full
from tests.whole_characters import install_recipe, whole

MARKUP = "**b** _i_ ||x|| `c` @everyone <@1> [a](https://a.co)"


async def sheet_of(table, file):
    """A GM's import needs no approval."""
    await table.gm.import_file(file)
    return await table.gm.run("sheet", character=file["name"])


async def all_lines(panel):
    return {" ".join(line.strip("█░").split()) for line in (await every_tab(panel)).splitlines()}


def lines(panel):
    return [" ".join(line.strip("█░").split()) for line in panel.text.splitlines()]


async def test_a_fate_sheet_has_aspects_a_ladder_and_stunts_and_no_zeros(table):
    sheet = await sheet_of(table, keeper(ledger=[award(3)]))
    assert {
        "Skill points 3 in hand · 3 earned",
        "High Concept: Retired lighthouse keeper",
        "Not written: Relationship, Free Aspect 1, Free Aspect 2.",
        "+4 Great: Fight",
        "+3 Good: Notice · Will",
        "Storm sense",
        "+2 to Notice at sea",
    } <= await all_lines(sheet)
    assert "Burglary" not in (await sheet.press("Turn")).text
    assert sheet.text.index("lighthouse") < sheet.text.index("Great") < sheet.text.index("Storm sense")


async def test_a_rainwall_sheet_links_each_skill_to_its_trait(table):
    sheet = await sheet_of(table, tracker(ledger=[award(2500), purchase("stealth", 2500)]))
    # The Archetype gives Hunting 4. Of the game's 40 skills she has 7.
    expected = {"Archetype: Hunter", "8 Stealth (Dexterity) ▲1", "4 Hunting (Perception)"}
    assert expected | {"5 Sailing (Fortitude)", "The other 33 are at 0."} <= await all_lines(sheet)


async def test_a_fifth_edition_sheet_has_saves_every_skills_modifier_and_what_a_level_brought(table):
    sheet = await sheet_of(table, soldier(ledger=[award(2700)]))
    assert {
        "Dwarf Fighter 4",
        "Background: Soldier",
        "Ability points 2 left of 2",
        "17 Strength (+3) · Save +5",
        "14 Dexterity (+2) · Save +2",
        "+5 Athletics Proficient",
        "+2 Acrobatics",
        "-1 Arcana",
    } <= await all_lines(sheet)
    assert "Class skills" not in (await sheet.press("Turn")).text  # both are spent


async def test_sixty_two_stats_take_few_lines_and_none_that_was_raised_is_lost(table):
    names = [f"Skill {number}" for number in range(62)]
    await table.gm.install(whole_file(point_buy("Skills", names, min=0, budget=30), id="many"))
    raised = {f"skill_{number}": 1 for number in range(30)}
    sheet = await sheet_of(table, file_of("many", "Mira", scores=raised))
    assert [sheet.stat(name) for name in names[:30]] == ["1"] * 30
    assert "The other 32 are at 0." in sheet.text
    assert len(lines(sheet)) < 20


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [
        ("arrays-and-clans", ["Clan: Ashen", "Skill spread: Dabbler", "Shroud 2"]),
        ("linked-skills", ["d8 Agility", "d8 Shooting (Agility)"]),
        ("priority-table", ["People: Giant", "Karma 0 in hand · 0 earned"]),
    ],
)
async def test_a_recipes_sheet_uses_its_labels_and_groups(table, recipe, expected):
    await install_recipe(table, recipe)
    assert set(expected) <= await all_lines(await whole(table.alice, recipe))


async def test_unraised_skills_with_bases_of_their_own_stay_readable(table):
    await install_recipe(table, "percentile")
    skills = await (await whole(table.alice, "percentile")).press("Skills")
    assert (skills.stat("Ride"), skills.stat("Rifle")) == ("5", "25")


async def test_gear_bought_at_creation_is_shown_once_among_the_belongings(table):
    await install_recipe(table, "priority-table")
    sheet = await whole(table.alice, "priority-table")
    assert (await every_tab(sheet)).count("Pistol") == 1
    assert "Pistol" in (await sheet.press("Gear")).text


async def test_whatever_a_player_wrote_stays_text(table):
    texts = {"high_concept": MARKUP, "trouble": "# Trouble"}
    own = {"stunts": [{"name": MARKUP[:40], "note": MARKUP}]}
    sheet = await sheet_of(table, keeper(texts=texts, own=own, belongings=[{"name": MARKUP, "note": MARKUP}]))
    text, formats = rendered(sheet.markdown)
    assert MARKUP in text and not formats & {"mention", "link_open", "spoiler_open"}
    text, formats = rendered((await table.gm.run("sheet", public=True)).markdown)
    assert text.count(MARKUP) == 4 and text.count(MARKUP[:40]) == 5
    assert not formats & {"mention", "link_open", "spoiler_open", "em_open"}


@only_in_full
async def test_a_sheet_at_the_limits_pages_and_leaves_nothing_out(table):
    game, character = laden()
    await table.gm.install(game)
    sheet = await sheet_of(table, character)
    everything = tags_in(json.dumps(character, ensure_ascii=False))
    assert tags_in("".join(await every_page(sheet))) == everything
    costs = "".join(await every_page(await sheet.press("Explain")))
    assert {tag for tag in everything if tag[0] == "s"} <= tags_in(costs)


async def test_explain_says_where_each_number_and_point_came_from(table):
    bought = {"kind": "purchase", "stat": "strength", "points": 1, "pool": "ability_points", "pool_points": 1}
    sheet = await sheet_of(table, soldier(ledger=[award(2700), bought]))
    told = [line for page in await every_page(await sheet.press("Explain"), lines) for line in page]
    assert {
        "Strength 18 = 15 + 2 Strength Bonus + 1 bought",
        "Athletics (Soldier)",
        "Strength Modifier 4",
        "Strength Modifier (4) + Proficiency Bonus (2)",
        "Abilities 27 of 27 points spent",
        "Ability points 1 of 2 points spent; 1 of them in play",
        "Strength 9 · Dexterity 7 · Constitution 5 · Wisdom 4 · Charisma 2",
    } <= set(told)
    assert (await (await sheet.press("Back")).press("Skills")).stat("Strength") == "18"


async def test_explain_follows_points_that_overflow_and_points_given_back(table):
    await install_recipe(table, "priorities-and-freebies")
    priorities = "physical_points 7 social_points 5 mental_points 3"
    priorities += " instinct_points 13 training_points 9 learning_points 5"
    attributes = "strength 5 dexterity 5 presence 4 guile 3 wits 4"
    skills = "alertness 5 athletics 5 brawl 3 blades 5 stealth 4 law 5"
    flaws = "hunted 1 haunted 1 old_debt 1"
    file = file_of(
        "priorities-and-freebies", "Vane", scores=scores(f"{priorities} {attributes} {skills} {flaws}")
    )
    explained = await (await sheet_of(table, file)).press("Explain")
    assert {
        "Physical 7 of 7 points spent; 1 more took 5 from Freebies",
        "Freebies 5 of 22 points spent",
        "15 to start with; 7 given back by entries",
        "Flaws worth 9 back",
    } <= set(lines(explained))


async def test_a_formula_is_explained_with_the_numbers_that_it_read(table):
    """In Rainwall, Resilience that was bought adds no Life Points."""
    sheet = await sheet_of(table, tracker(ledger=[award(1500), purchase("physical_resilience", 1500)]))
    told = (await sheet.press("Explain")).text
    assert "Physical Resilience 12 = 11 + 1 bought" in told
    assert "Life Points 21\nMental Resilience (10) + Physical Resilience (11)" in told


async def controls(person, name):
    return set((await (await person.run("sheet", character=name)).press("More")).buttons) - {"Less"}


async def test_each_reader_gets_only_the_controls_that_they_may_use(table):
    await table.alice.import_file(keeper())
    await table.alice.import_file(soldier())
    await (await table.gm.run("setup")).press("Turn on")
    everything = {"Roll", "Upgrade", "Your own", "Counters", "Items", "Texts", "Explain"}
    for person, expected in ((table.alice, everything), (table.gm, everything), (table.bob, {"Explain"})):
        assert await controls(person, "Mira") == expected
    assert "Texts" not in await controls(table.alice, "Tav")
    assert not (await table.alice.run("sheet", character="Mira", public=True)).buttons

    sheet = await table.alice.run("sheet", character="Mira")
    assert "Fate points" in (await sheet.press("Counters")).text
    assert "Retired lighthouse keeper" in (await sheet.press("Texts")).text
    assert "Mira" in (await sheet.press("Items")).text
    await table.alice.run("character retire", character="Mira")
    assert await controls(table.alice, "Mira") == {"Explain"}


async def test_a_sheet_offers_its_own_player_the_steps_that_it_skipped(table):
    await table.alice.premade("Mira")
    offer = "Add Skills, Influence and Tricks"
    assert offer not in (await table.gm.run("sheet", character="Mira")).buttons
    assert "Update · Rainwall" in (await (await table.alice.run("sheet")).press(offer)).text
    assert "Update · Rainwall" in (await (await table.alice.run("sheet")).press("Resume the update")).text


async def test_a_sheet_offers_new_rules_only_where_an_update_would_bring_something(table):
    offer = "Update to the new rules"
    await veteran(table)
    await table.gm.install(version(upgrades=[{"name": "Stat", "stats": ["stats"], "price": 99}]))
    assert offer not in (await table.alice.run("sheet")).buttons

    await table.gm.install(version(STATS, derived=[{"name": "Health", "formula": "20 + might"}]))
    updated = await finished(await (await table.alice.run("sheet")).press(offer))
    assert "24/24" in updated.text
    assert offer not in updated.buttons
