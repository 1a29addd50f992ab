"""What the tests of fifth edition's origins and feats share."""

from tests.cogs.playing import give, stored

XP = {3: 900, 4: 2_700, 5: 6_500, 6: 14_000, 11: 85_000, 17: 225_000, 18: 265_000, 19: 305_000, 20: 355_000}
SCORES = {
    "strength": 15,
    "dexterity": 14,
    "constitution": 13,
    "intelligence": 12,
    "wisdom": 10,
    "charisma": 8,
}
INCREASES = {"strength_bonus": 2, "constitution_bonus": 1}


async def soldier(table, species="orc", level=1, scores=None, **choices):
    """Alice's Mira, a Fighter and Soldier with Strength 17, Dexterity 14 and Constitution 14.

    Gives the award of her level, as she sees it.
    """
    choices = {"class": "fighter", "background": "soldier", "species": species} | choices
    file = {"format": 2, "name": "Mira", "ruleset": "5e", "choices": choices}
    file["scores"] = SCORES | INCREASES | (scores or {})
    file["ledger"] = [{"kind": "award", "xp": XP[level] - 1}] if level > 1 else []
    reply = await table.alice.import_file(file)
    assert "Imported Mira" in reply.text, reply.text
    if level > 1:
        if (await stored(table, "Mira")).character.status != "active":
            await (await (await table.gm.run("roster")).press("Review")).press("Approve")
        return (await give(table, "Mira", 1)).seen_by(table.alice)
    return reply


async def numbers(table, *keys, name="Mira"):
    held = (await stored(table, name)).sheet.evaluation.held
    return [held.get(key, 0) for key in keys]


async def uses(table, counter):
    """A counter as the sheet writes it, such as "1/2", or None if Mira lacks it."""
    return next(
        (each.text for each in (await stored(table, "Mira")).sheet.counters if each.name == counter), None
    )
