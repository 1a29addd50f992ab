"""What each recipe charges, and Rainwall for skills, Influence and tricks."""

from tests.cogs.sheets.whole import file_of, scores, tracker
from tests.cogs.upgrades.shopping import basket_of, charge, join, values, write_in, xp
from tests.whole_characters import install_recipe


async def play(table, recipe, numbers, xp=100, **keys):
    await install_recipe(table, recipe)
    return await join(table, file_of(recipe, "Ash", scores=scores(numbers), **keys), xp)


async def charges(table, *stats, name="Ash"):
    return [await charge(table, name, stat) for stat in stats]


async def why_not(table, stat):
    preview = await table.alice.run("upgrade", stat=stat)
    assert not preview.buttons["Confirm"]
    return preview.text


async def test_arrays_and_clans(table):
    await play(
        table,
        "arrays-and-clans",
        "strength 4 dexterity 3 stamina 3 presence 3 guile 2 poise 2 intellect 2 wits 2 resolve 1 "
        "athletics 4 blades 3 brawl 3 burglary 3 crafts 2 driving 2 shooting 2 stealth 1 survival 1 "
        "animals 1 shroud 2 foresight 1",
        xp=200,
        choices={"clan": "ashen", "skill_spread": "expert"},
    )
    assert await charges(table, "Guile", "Crafts", "Shroud", "Fury", "Fury", "Fury") == [15, 9, 15, 7, 14, 21]

    assert "Did you mean Science" in (await write_in(table.alice, "Specialty", name="x", link="sceince")).text
    preview = await write_in(table.alice, "Specialty", name="Poisons", link=" SCIENCE")
    assert "A specialty needs its skill at 1 or more" in preview.text
    await (await basket_of(table.alice, "Science")).press("Add to basket")
    await (await write_in(table.alice, "Specialty")).press("Confirm")  # the form has kept its words
    assert await xp(table, "Ash") == 200 - 81 - 3 - 3


async def test_priorities_and_freebies(table):
    await play(
        table,
        "priorities-and-freebies",
        "physical_points 7 social_points 5 mental_points 3 "
        "instinct_points 13 training_points 9 learning_points 5 "
        "strength 5 dexterity 4 presence 5 guile 2 wits 4 "
        "alertness 5 athletics 5 brawl 3 blades 5 crafts 4 law 5",
    )
    assert await charges(table, "Guile", "Brawl", "Occult") == [8, 6, 3]
    assert "5 is the highest" in await why_not(table, "Strength")


async def test_linked_skills(table):
    award = await play(
        table,
        "linked-skills",
        "agility 2 smarts 2 spirit 2 strength 2 vigour 2 athletics 2 fighting 2 riding 2 healing 2 notice 2 "
        "persuasion 2",
    )
    assert "100 advances for Ash" in award.text
    shop = await table.alice.run("upgrade")
    assert "Fighting d6 → d8 · 2 advances" in shop.text
    assert "Quick Hands · 2 advances\nNeeds Agility d8 or better." in shop.text
    assert "Sharp Eyes · 2 advances\nLittle gets past you." in shop.text
    assert "Needs Quick Hands" in await why_not(table, "Lightning Hands")

    preview = await basket_of(table.alice, "Lightning Hands", "Quick Hands", "Agility", "Fighting")
    assert "for 7 advances" in (await preview.press("Confirm")).text
    assert "already taken" in await why_not(table, "Quick Hands")


async def test_one_pool(table):
    await play(table, "one-pool", "brawn 8 agility 15 mind 12 health 12")
    assert await xp(table, "Ash") == 110
    assert await charges(table, "Brawn", "Mind", "Lucky") == [10, 20, 15]
    assert await charges(table, *["Knife"] * 5) == [1, 1, 2, 4, 4]
    assert "none to buy off" in (await table.alice.run("upgrade", stat="Honest")).text


async def test_priority_table(table):
    await play(
        table,
        "priority-table",
        "people_priority 3 attribute_priority 1 skill_priority 2 magic_priority 4 money_priority 5 "
        "body 6 strength 6 grace 3 athletics 6 firearms 6 stealth 6 bluff 4 bolt 1 mend 1 ward 1",
        choices={"people": "human"},
    )
    assert await charges(table, "Grace", "Firearms", "Scry") == [20, 14, 5]
    assert "6 is the highest" in await why_not(table, "Body")


async def test_percentile(table):
    await play(
        table,
        "percentile",
        "strength 50 constitution 50 dexterity 60 intelligence 60 power 60 education 80 "
        "biology 86 chemistry 86 medicine 86 research 85 spot 85 climb 80",
        choices={"occupation": "doctor"},
    )
    preview = await table.alice.run("upgrade", stat="Climb")
    for _ in range(19):
        await preview.press("+1 more")
    assert not preview.buttons.get("+1 more")
    assert "99 is the highest" in preview.text
    await (await preview.press("Back")).press("Basket (19)")
    await preview.press("Confirm")
    assert await values(table, "Ash", "climb") == [99]
    assert await xp(table, "Ash") == 81


async def test_playbooks(table):
    await play(
        table,
        "playbooks",
        "stalk 1 study 2 pilfer 1 ambush 1",
        choices={"playbook": "shadow"},
        texts={"alias": "Magpie"},
    )
    assert "Cunning: 2 → 3" in (await table.alice.run("upgrade", stat="Scout")).text
    assert await charges(table, "Sneak", "No Lock Holds") == [6, 8]
    assert "3 is the highest" in await why_not(table, "Sneak")
    assert "Only a Bruiser can take it" in await why_not(table, "Bodyguard")


async def test_rainwall_skills_and_influence(table):
    await join(table, tracker(), xp=100_000)
    stats = ("Firearms", "Archery", "Tracking", "Tracking", "Economic")
    assert await charges(table, *stats, name="Maren") == [2500, 2500, 2500, 2500, 15_000]
    assert "10 is the highest" in await why_not(table, "Tracking")
    assert "Ambush · 2,500 XP" in (await write_in(table.alice, "Trick", name="Ambush")).text


async def test_a_merc_pays_less_for_a_combat_skill(table):
    skills = "tracking 8 stealth 7 firearms 6 navigation 5 athletics 4 medical 4 archery 4 culture 4"
    await join(table, tracker(skills=skills, choices={"archetype": "merc"}), xp=10_000)
    assert await charges(table, "Firearms", "Blunt Weapons", "Stealth", name="Maren") == [2000, 2000, 2500]


async def test_an_outlaw_pays_less_for_a_trick(table):
    await join(table, tracker(choices={"archetype": "outlaw"}), xp=2000)
    assert (
        "for 2,000 XP" in (await (await write_in(table.alice, "Trick", name="Ambush")).press("Confirm")).text
    )
