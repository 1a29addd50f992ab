"""Whole characters of fifth edition, as the game suggests them."""

from functools import cache
from random import Random

from core_rules import Build, bundled_games
from core_rules.character.ledger import Progress
from core_rules.creation.rolling import Roller
from core_rules.creation.suggesting import suggested
from tests.cogs.sheets.whole import file_of
from tests.fifth_tables import XP


@cache
def _build(class_id, level, species, others):
    game, xp = bundled_games()["5e"], XP[level - 1]
    start = Build({"class": class_id, "species": species}, dict(others))
    return suggested(game, start, game.steps, Roller(game, Random(1), {}), Progress(xp, xp)).build


def hero(class_id, level, name="Tav", species="dwarf", others=(), **keys):
    """A character file. `others` has pairs such as ("multiclass_wizard", 2)."""
    build = _build(class_id, level, species, others)
    ledger = [{"kind": "award", "xp": XP[level - 1]}] if level > 1 else []
    return file_of("5e", name, choices=dict(build.choices), scores=dict(build.scores), ledger=ledger) | keys
