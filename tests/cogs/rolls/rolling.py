"""Whole characters to roll for, and loaded dice."""

from tests.cogs.playing import LoadedDice, medic
from tests.core_rules.samples import fifth
from tests.table import MEDIC

RAINWALL_SKILLS = {"medical": 4, "science": 6, "stealth": 5, "firearms": 9, "athletics": 4, "tracking": 6}
INFLUENCE = {"psychological": 3, "social": 2, "economic": 1, "mystical": -1, "cultural": -2, "force": -3}


def skilled_medic(name="Mira"):
    own = {"skills": [{"name": "Sailing", "score": 5, "linked": "fortitude"}]}
    return medic(name, format=2, scores=MEDIC | RAINWALL_SKILLS | INFLUENCE, own=own)


def rogue(name="Tav"):
    """Dexterity 16, with Alert, and Expertise in Stealth."""
    skills = {"stealth": 1, "insight": 1, "acrobatics": 1, "perception": 2, "deception": 1}
    scores = fifth().scores | {"dexterity_bonus": 2, "constitution_bonus": 1} | skills
    choices = {"class": "rogue", "background": "criminal", "species": "orc"}
    return {"format": 2, "name": name, "ruleset": "5e", "choices": choices, "scores": scores}


async def roll(person, faces, command="roll", **options):
    """Run a command on dice that fall so, and that must all be used."""
    dice = person.table.app.rng = LoadedDice(*faces)
    reply = await person.run(command, **options)
    assert dice.faces == []
    return reply
