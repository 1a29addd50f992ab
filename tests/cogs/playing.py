"""What the tests of play, files and rulesets share."""

from dataclasses import dataclass
from random import Random

from bot.application.request import reads
from bot.records.stored import Actor, Character
from bot.storage.queries import ledger
from bot.usecases import access
from core_rules.character.ledger import LedgerEntry
from core_rules.play.sheet import Sheet
from tests.table import MEDIC

STANDARD_ARRAY = "15 14 13 12 10 8"


class LoadedDice(Random):
    def __init__(self, *faces):
        super().__init__(0)
        self.faces = list(faces)

    def randint(self, low, high):
        assert low <= self.faces[0] <= high
        return self.faces.pop(0)


@dataclass
class Stored:
    character: Character
    sheet: Sheet
    entries: list[LedgerEntry]


def actor(person):
    table = person.table
    return Actor(table.guild.id, person.id, person.user.name, manages_server=person is table.gm)


async def stored(table, name):
    def look(request):
        character = access.find(request, access.MANAGE, name)
        return Stored(character, request.sheet(character), ledger.entries(request.store, character.id))

    return (await table.app.run(actor(table.gm), reads(look)))[0]


def medic(name="Mira", **keys):
    choices = {"archetype": "medic"}
    return {"format": 1, "name": name, "ruleset": "rainwall", "choices": choices, "scores": MEDIC} | keys


def award(xp):
    return {"kind": "award", "xp": xp}


def purchase(stat, price, points=1):
    return {"kind": "purchase", "stat": stat, "xp": -price, "points": points}


async def give(table, name, amount):
    return await table.gm.run("xp give", amount=str(amount), character=name)


async def undo_latest(table, name):
    panel = await table.gm.run("xp undo", character=name)
    return await (await panel.pick(panel.options[0])).press("Confirm")


async def house_rule(table, label, value=None, game="rainwall"):
    """Flip a switch, or type a value, on whichever page of the panel has the setting."""
    panel = await table.gm.run("ruleset house", game=game)
    while label not in panel.options:
        await panel.press("›")
    picked = await panel.pick(label)
    return picked if value is None else await picked.submit(value=str(value))


async def upload(person, toml):
    return await person.run(
        "ruleset upload", file=("game.toml", toml if isinstance(toml, bytes) else toml.encode())
    )
