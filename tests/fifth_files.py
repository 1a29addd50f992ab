"""Character files of fifth edition, as a player would write them."""

import json

from core_rules.files.character_file import read_character
from core_rules.files.report import inspect_offline
from tests.fifth_tables import SUBCLASS, XP

SCORES = {
    "strength": 14,
    "dexterity": 12,
    "constitution": 13,
    "intelligence": 8,
    "wisdom": 12,
    "charisma": 14,
}


def hero(class_id, level=1, *taken, choices=None, scores=None, equipped=(), **keys):
    """An Orc Soldier whose modifiers are Str +3, Dex +1, Con +2, Int -1, Wis +1 and Cha +2."""
    chosen = {"class": class_id, "background": "soldier", "species": "orc"}
    if level >= 3:
        chosen[f"{class_id}_subclass"] = SUBCLASS[class_id]
    set_scores = SCORES | {"strength_bonus": 2, "constitution_bonus": 1} | dict.fromkeys(taken, 1)
    file = {"format": 2, "name": "Tav", "ruleset": "5e", "choices": chosen | (choices or {})}
    file["scores"] = set_scores | (scores or {})
    file["belongings"] = [{"name": name, "equipped": True} for name in equipped]
    if level > 1:
        file["ledger"] = [{"kind": "award", "xp": XP[level - 1]}]
    return file | keys


def inspected(file):
    return inspect_offline(read_character(json.dumps(file).encode()))
