"""Whole characters as character files."""

import re
from functools import cache

from core_rules import limits
from tests.core_rules.samples import catalogue, point_buy, whole_file

BARROW = "classes-and-levels"


def file_of(game, name, **keys):
    return {"format": 2, "name": name, "ruleset": game} | keys


def scores(text):
    """From "fight 4 will 3"."""
    words = text.split()
    return {key: int(score) for key, score in zip(words[::2], words[1::2], strict=True)}


def keeper(name="Mira", **keys):
    """Fate Condensed."""
    pyramid = "fight 4 notice 3 will 3 athletics 2 crafts 2 lore 2 drive 1 empathy 1 physique 1 stealth 1"
    whole = {
        "scores": scores(pyramid),
        "texts": {"high_concept": "Retired lighthouse keeper", "trouble": "The sea wants me back"},
        "own": {"stunts": [{"name": "Storm sense", "note": "+2 to Notice at sea"}]},
    }
    return file_of("fate", name, **whole | keys)


def soldier(name="Tav", skills="perception 1 survival 1", **keys):
    """Fifth edition: a dwarf Fighter."""
    abilities = "strength 15 dexterity 14 constitution 13 intelligence 8 wisdom 12 charisma 10"
    return file_of(
        "5e",
        name,
        choices={"class": "fighter", "background": "soldier", "species": "dwarf"},
        scores=scores(f"{abilities} strength_bonus 2 constitution_bonus 1 {skills}"),
        **keys,
    )


def tracker(
    name="Maren", skills="tracking 8 stealth 7 firearms 6 navigation 5 athletics 4 medical 4", **keys
):
    """Rainwall: a Hunter with 34 skill points in the game's skills and 5 in one of her own."""
    traits = "aptitude 4 charisma 6 dexterity 5 perception 7 fortitude 5 strength 6"
    influence = "psychological 2 social -1 economic -3 mystical -2 cultural 1 force 3"
    own = {
        "skills": [{"name": "Sailing", "score": 5, "linked": "fortitude"}],
        "tricks": [{"name": "Read the water", "note": "She knows where a current will leave a body."}],
    }
    whole = {
        "choices": {"archetype": "hunter"},
        "scores": scores(f"{traits} {skills} {influence}"),
        "own": own,
    }
    return file_of("rainwall", name, **whole | keys)


def adventurer(calling="reaver", name="Mira", **keys):
    picks = scores("might 16 grace 10 wits 13 weapon_specialization_axes 1 hardy 1")
    return file_of(BARROW, name, choices={"class": calling}, scores=picks, **keys)


def awkward(length, start):
    """A name of this length. Each character after its start doubles, by escaping or in UTF-16."""
    return (start + "*🐉_" * length)[:length]


@cache
def laden():
    """A game's file with the most steps, and the file of a character who has everything in it.

    Every name starts with a letter and four digits of its own, and ends in markup.
    """

    def names(letter, count):
        return [{"name": awkward(40, f"{letter}{n:04}"), "id": f"{letter}{n:04}"} for n in range(count)]

    steps = [
        each | {"kind": "choice", "options": [option]}
        for each, option in zip(names("c", limits.STEPS - 3), names("o", limits.STEPS - 3), strict=True)
    ]
    fields = [each | {"long": True} for each in names("t", limits.TEXT_FIELDS)]
    steps += [
        point_buy("Skills", names("s", limits.STATS), min=0, budget=limits.STATS, must_spend_all=False),
        catalogue("Things", *names("e", 1000), own={"name": "Thing"}),
        {"kind": "text", "name": "Story", "fields": fields},
    ]
    own = [{"name": each["name"], "note": awkward(300, f"n{each['id'][1:]}")} for each in names("w", 100)]
    character = file_of(
        "laden",
        awkward(limits.CHARACTER_NAME, "Laden"),
        choices={step["id"]: step["options"][0]["id"] for step in steps[:-3]},
        scores={each["id"]: 1 for each in (*names("s", limits.STATS), *names("e", 1000))},
        texts={each["id"]: awkward(limits.LONG_TEXT - 5, "") + f"z{each['id'][1:]}" for each in fields},
        own={"things": own},
        belongings=[{"name": each["name"], "quantity": 10**12} for each in names("b", limits.BELONGINGS)],
    )
    return whole_file(*steps, id="laden"), character


def tags_in(text):
    """The starts of `laden`'s names that are in a text."""
    return set(re.findall(r"[cotsewnzb]\d{4}", text))
