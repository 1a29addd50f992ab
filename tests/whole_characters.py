"""Whole characters of every recipe and bundled game, built through the wizard by its controls alone.

`await whole(person, "fate")` gives the finished panel. A recipe must be installed first, by `install_recipe`.
"""

from pathlib import Path

RECIPES = Path(__file__).parent.parent / "docs" / "recipes"


async def install_recipe(table, name):
    return await table.gm.install((RECIPES / f"{name}.toml").read_bytes())


async def whole(person, game, name="Mira", **options):
    """A finished character, as `BUILDS[game]` makes it."""
    panel = await person.newchar(name, game, **options)
    await BUILDS[game](panel)
    assert panel.buttons.get("Finish"), panel.text
    return await panel.press("Finish")


async def tick(panel, *names, untick=()):
    """Change the ticks in the first menu that has these names, and leave its other ticks as they are."""
    await panel.look_for(lambda: {*names, *untick} <= set(panel.options))
    for menu in (part for part in panel.parts if "options" in part):
        options = {each["label"]: each for each in menu["options"]}
        if all(name in options for name in (*names, *untick)):
            kept = [label for label, each in options.items() if each.get("default") and label not in untick]
            labels = names if menu.get("max_values", 1) == 1 else [*kept, *names]
            return await panel.select(menu["custom_id"], [options[label]["value"] for label in labels])
    raise AssertionError(f"no {names or untick} among {panel.options} in:\n{panel.text}")


async def give(panel, *picks):
    """Answer an array's questions. Each pick is the names to tick at once, separated by commas."""
    for pick in picks:
        await tick(panel, *pick.split(", "))


async def set_in_turn(panel, scores):
    """Set each stat of a short step, starting with the one in hand."""
    for score in scores.split():
        await panel.pick(score)


async def set_at_once(panel, scores):
    """Pick up to five stats of a long step by name, and fill in their form."""
    form = await panel.pick(*(f"{name} " for name in scores))
    return await form.submit(**dict(zip(form.values, map(str, scores.values()), strict=True)))


async def set_several(panel, ids_by_score):
    return await (await panel.press("Set several")).submit(**ids_by_score)


async def write_in(panel, name, **fields):
    return await (await panel.press("Write your own")).submit(name=name, **fields)


async def write(panel, **texts):
    return await (await panel.press("Write")).submit(**texts)


async def fate(panel):
    await write(
        panel,
        high_concept="Retired lighthouse keeper",
        trouble="The sea wants me back",
        relationship="I owe Tam my life",
    )
    await panel.press("Next")
    await give(panel, "Fight", "Will, Notice", "Athletics, Physique, Lore", "Crafts, Drive, Empathy, Stealth")
    await panel.press("Next")
    await write_in(panel, "Storm sense", note="+2 to Notice at sea")
    await write_in(panel, "Iron grip", note="+2 to Physique to hold on")
    await write_in(panel, "Old salt", note="+2 to Lore about ships")
    await panel.press("Next")


async def fifth_edition(panel):
    """A human Fighter and Soldier, with Strength 17 and Constitution 15, and no belongings."""
    await (await (await panel.pick("Fighter")).pick("Soldier")).pick("Human")
    await set_in_turn(panel, "15 13 14 10 12")
    await give(await panel.press("Next"), "Strength Bonus", "Constitution Bonus")
    await tick(await panel.press("Next"), "Alert")
    await tick(panel, "Perception", "Survival", "Stealth")
    await tick(panel, "Great Weapon Fighting")
    await tick(panel, "Greatsword (Graze)", "Flail (Sap)", "Longsword (Sap)")
    await panel.pick("Nothing")
    await tick(panel, "Elvish", "Orc")
    await tick(panel, "Dice Set")
    await panel.pick("Lawful Good")


async def rainwall(panel):
    """A Medic with Traits 8 5 6 5 5 4, Medical 8, Stealth 6, and Sailing 5 of her own."""
    await (await panel.pick("Medic")).pick("Traits")
    await set_in_turn(panel, "8 5 6 5 5")
    await (await panel.press("Next")).press("Add Skills, Influence and Tricks")
    await set_at_once(panel, {"Medical": 8, "Science": 6, "Investigation": 5, "Stealth": 6, "Acrobatics": 4})
    await panel.pick("Perception skills")
    await set_at_once(panel, {"Firearms": 5, "Athletics": 4})
    await write_in(panel, "Sailing", link=["fortitude"], score="5")
    await panel.press("Next")
    await give(panel, "Social", "Psychological", "Cultural", "Economic", "Mystical")
    await panel.press("Next")
    await write_in(panel, "Quick draw")
    await panel.press("Next")


async def aptitude_scale(panel):
    """The game's own swordsman."""
    await panel.pick("Rank 3")
    await set_in_turn(panel, "6/3 7/3 7/4 7/4 5/3 7/3 6/3 5/3 5/3 5/3")
    await panel.press("Next")


async def arrays_and_clans(panel):
    """An Ashen Dabbler, with Dexterity 4, Strength 2, Stealth 3, Shroud 2 and Foresight 1."""
    await panel.pick("Ashen")
    await give(panel, "Dexterity", "Wits, Guile, Stamina", "Strength, Poise, Intellect, Resolve")
    await (await panel.press("Next")).pick("Dabbler")
    await give(panel, "Stealth")
    await give(panel, "Athletics, Blades, Burglary, Deceit, Streets", "Alertness, Inquiry, Occult")
    await give(
        panel, "Brawl, Crafts, Driving, Survival, Empathy, Manners", "Computers, Finance, Letters, Science"
    )
    await panel.press("Next")
    await give(panel, "Shroud", "Foresight")
    await panel.press("Next")
    await write_in(panel, "Rooftops", link="Athletics")
    await write_in(panel, "Crowds", link="Stealth")
    await panel.press("Next")


async def priorities_and_freebies(panel):
    """8 points in the 7 group and 11 in the 9 group, which take 9 freebies. Strength is 4."""
    await give(panel, "Physical points", "Social points")
    await panel.press("Next")
    await set_several(
        panel,
        {
            "4": ["strength", "dexterity"],
            "3": ["stamina", "presence", "guile"],
            "2": ["looks", "perception", "intellect", "wits"],
        },
    )
    await panel.press("Next")
    await give(panel, "Instinct points", "Training points")
    await panel.press("Next")
    await set_several(
        panel,
        {
            "3": ["alertness", "athletics", "brawl", "stealth"],
            "2": ["empathy", "threats", "blades", "crafts", "driving", "shooting"],
            "1": ["law", "letters", "medicine", "occult", "science"],
        },
    )
    await panel.press("Next")
    await (await tick(panel, "Old Debt")).press("Next")


async def linked_skills(panel):
    """Agility d8, the other attributes d6 but Strength d4, and two edges paid for by hindrances."""
    await (await tick(panel, "Heroic", "Wanted")).press("Next")
    await set_in_turn(panel, "d8 d6 d6 d4 d6")
    await panel.press("Next")
    await set_several(panel, {"d8": ["shooting", "fighting"], "d6": ["notice", "riding", "persuasion"]})
    await panel.press("Next")
    await tick(panel, "Quick Hands", "Lightning Hands")


async def one_pool(panel):
    """Attributes 8 15 12 12 for 140 points. 5 + 4 more are spent and 10 given back, which leaves 11."""
    await set_in_turn(panel, "8 15 12 12")
    await panel.press("Next")
    await (await tick(panel, "Ambidextrous")).press("Next")
    await (await tick(panel, "Honest")).press("Next")
    await (await tick(panel, "Knife")).pick("3")
    await panel.press("Next")


async def priority_table(panel):
    """A Giant: attributes A, people B, magic C, money D and skills E."""
    await give(panel, "Attribute priority", "People priority", "Magic priority", "Money priority")
    await (await panel.press("Next")).pick("Giant")
    await set_in_turn(panel, "8 8 4 4 4 4 4 4")
    await panel.press("Next")
    await set_in_turn(panel, "6 6 4 2")
    await panel.press("Next")
    await tick(panel, "Bolt", "Mend")
    await (await tick(panel, "Pistol", "Medkit")).pick("3")
    await panel.press("Next")


async def percentile(panel):
    """A Doctor with Education 80 and Intelligence 60, so 320 and 120 points. Spot is 65."""
    await set_at_once(panel, {"Strength": 50, "Power": 50, "Education": 80})
    await (await panel.press("Next")).pick("Doctor")
    await set_at_once(panel, {"Persuade": 60, "Psychology": 60, "Dodge": 60, "Drive": 50})
    await panel.pick("Fieldwork")
    await set_at_once(panel, {"First Aid": 80, "Spot": 65, "Medicine": 81, "Biology": 51, "Research": 40})
    await write_in(panel, "Latin", score="41")
    await (await panel.press("Next")).press("Add Backstory")
    await write(panel, home_town="Innsford", what_drives_you="My brother never came back.")
    await panel.press("Next")


async def playbooks(panel):
    """A Shadow called Magpie, with Stalk 1, Study 2, Coax 1 and Ambush."""
    await panel.pick("Shadow")
    await set_several(panel, {"2": ["study"], "1": ["stalk", "coax"]})
    await panel.press("Next")
    await tick(panel, "Ambush")
    await (await write(panel, alias="Magpie")).press("Next")


async def moves(panel):
    """A Warden with Brawn 2, Wit 1, Heart 0 and Shade −1."""
    await panel.pick("Warden")
    await give(panel, "Brawn", "Wit", "Heart")
    await panel.press("Next")


async def classes_and_levels(panel):
    """A hardy Reaver who is a specialist with axes, with Might 16, Grace 13 and Wits 10."""
    await panel.pick("Reaver")
    await give(panel, "Might", "Grace")
    await panel.press("Next")
    await tick(panel, "Weapon Specialization (Axes)", "Hardy")


BUILDS = {
    "fate": fate,
    "5e": fifth_edition,
    "rainwall": rainwall,
    "aptitude-scale": aptitude_scale,
    "arrays-and-clans": arrays_and_clans,
    "priorities-and-freebies": priorities_and_freebies,
    "linked-skills": linked_skills,
    "one-pool": one_pool,
    "classes-and-levels": classes_and_levels,
    "priority-table": priority_table,
    "percentile": percentile,
    "playbooks": playbooks,
    "moves": moves,
}
