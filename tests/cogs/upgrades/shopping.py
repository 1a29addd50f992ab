"""What the tests of the shop share."""

from tests.cogs.playing import stored


async def join(table, file, xp=0):
    """Alice imports a character, and the GM gives it XP."""
    reply = await table.alice.import_file(file)
    assert (await stored(table, file["name"])).character.status == "active", reply.text
    if xp:
        return await table.gm.run("xp give", amount=str(xp), character=file["name"])
    return reply


async def pick(shop, name):
    """Preview something, in whichever group it is."""
    if not any(label.startswith(name) for label in shop.options):
        await (await shop.press("Find")).submit(name=name)
    return await shop.pick(name)


async def basket_of(person, *names, **options):
    """The preview of several purchases together."""
    shop = await person.run("upgrade", **options)
    for name in names[:-1]:
        await (await pick(shop, name)).press("Add to basket")
    return await pick(shop, names[-1])


async def write_in(person, noun, **fields):
    return await (await (await person.run("upgrade")).press(f"Write in: {noun}")).submit(**fields)


async def values(table, name, *keys):
    sheet = (await stored(table, name)).sheet
    return [sheet.values.get(key) for key in keys]


async def left(table, name):
    """What each lasting pool that has any points holds."""
    return {each.pool.name: each.left for each in (await stored(table, name)).sheet.open_pools}


async def xp(table, name):
    return (await stored(table, name)).character.progress.xp


async def charge(table, name, stat):
    """What buying it took from the XP in hand."""
    before = await xp(table, name)
    assert "bought" in (await table.alice.buy(stat, character=name)).text
    return before - await xp(table, name)


async def adjust(table, name, stat, amount, /, **options):
    return await table.gm.run(
        "character adjust", character=name, stat=stat, amount=amount, reason="The story", **options
    )
