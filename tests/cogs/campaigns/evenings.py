"""What the campaigns share. Each is ten evenings of Mira, played by Alice, and Rook, played by Bob."""

import json

from tests.cast import every_tab
from tests.cogs.playing import LoadedDice, stored
from tests.cogs.rolls import rolling

PARTY = "Crew"


async def play(table, evenings):
    """Play the evenings in order, then move both characters to another server."""
    assert len(evenings) == 10
    for evening in evenings:
        await evening(table)
    elsewhere = await table.another_server()
    for person, name in ((table.alice, "Mira"), (table.bob, "Rook")):
        await elsewhere.gm.import_file(json.loads(await person.export()))
        here, there = (await stored(table, name)).sheet, (await stored(elsewhere, name)).sheet
        for part in ("values", "texts", "counters", "belongings", "pools"):
            assert getattr(there, part) == getattr(here, part), f"{name}'s {part}"
        assert there.progress.xp == here.progress.xp


async def form_party(table):
    await table.gm.run("party create", name=PARTY)
    await table.gm.run("party add", party=PARTY, character="Mira, Rook")


async def award(table, amount):
    return (await table.gm.run("xp give", amount=str(amount), party=PARTY, reason="The evening")).text


async def roll(person, stat, faces, **options):
    return (await rolling.roll(person, faces, stat=stat, **options)).text


async def party_roll(table, stat, faces, **options):
    return (await rolling.roll(table.gm, faces, "party roll", stat=stat, **options)).text


async def counter(person, name, change, **options):
    return (await person.run("counter", name=name, change=change, **options)).text


async def hand_over(person, item, quantity, to):
    return await (await person.run("item give", name=item, quantity=str(quantity), to=to)).press("Confirm")


async def rewrite(person, name, text):
    form = await person.run("write", name=name)
    (box,) = form.values
    return await form.submit(**{box: text})


async def sheet(person):
    """Every page of the active character's sheet."""
    return await every_tab(await person.run("sheet"))


async def from_sheet(person, button):
    """What a button on the active character's sheet opens."""
    return await (await person.run("sheet")).press(button)


async def roll_from_sheet(person, stat, faces):
    """The roll that the channel sees, made without typing."""
    panel = await from_sheet(person, "Roll")
    person.table.app.rng = LoadedDice(*faces)
    (posted,) = (await panel.pick(stat)).followups
    assert not posted.private
    return posted.text


async def belongings(table, name):
    return {item.name: item.quantity for item in (await stored(table, name)).sheet.belongings}
