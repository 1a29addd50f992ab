"""Seeded fuzzing of format 2 character files. What is admitted must show, and survive an export."""

import json
from random import Random

import pytest

from bot.cli.sheet_text import sheet_text
from core_rules import bundled_games, check_character
from core_rules.files.admission import admit
from core_rules.files.character_file import character_document, read_character, write_character
from core_rules.play import shop
from core_rules.play.rollables import rollables
from tests.cogs.playing import award, purchase
from tests.cogs.sheets.whole import keeper, soldier, tracker
from tests.core_rules.files.test_file_build import DOCTOR, RIDER
from tests.core_rules.files.test_fuzz import ODD_VALUES, attempt, garbled, mutated
from tests.core_rules.files.test_ledger_rules import adjustment, from_pool, written
from tests.core_rules.recipes.cookbook import recipe
from tests.sweeps import sample

ODD = [*ODD_VALUES, None, "\ud800", float("inf"), "d8", "Great", "skills/", "/", "skills/x", "skills", 10**8]
KIT = {"belongings": [{"name": "Gold", "quantity": 40, "note": "In a sock"}, "Rope"], "excused": False}
UNDO = {
    "kind": "undo",
    "reverses": 2,
    "stat": "wisdom",
    "points": -1,
    "pool": "ability_points",
    "pool_points": -1,
}
FILES = [
    keeper(ledger=[award(2), purchase("drive", 1), purchase("drive", 1) | {"with_previous": True}], **KIT),
    keeper(ledger=[written("stunts", "Salt blood"), adjustment("refresh", 1)], counters={"fate_points": 5}),
    soldier(ledger=[award(2_700), from_pool("wisdom"), UNDO, from_pool("feats", price=2, written="Lucky")]),
    tracker(
        ledger=[award(9_000), written("skills", "Rowing", 2_500, linked="strength")], counters={"luck": 2}
    ),
    {"format": 2, "name": "Ada", "damage": {"hit_points": 3}, **DOCTOR, **KIT},
    {"format": 2, "name": "Cole", "ledger": [award(2), purchase("long_stride", 2)], **RIDER},
]


def arrive(data, game):
    return admit(read_character(data), game)


def export(arrived):
    return write_character(character_document("Mira", arrived.sheet, arrived.entries))


@pytest.mark.parametrize("index", sample(range(len(FILES)), 3))
def test_character_files(index):
    rng, clean, accepted = Random(index), FILES[index], 0
    game = bundled_games().get(clean["ruleset"]) or recipe(clean["ruleset"])
    carrying = {"game": json.loads(game.as_json), "excused": True}
    for number in sample(range(120), 56):
        document = mutated(clean, rng, ODD)
        data = json.dumps(document | carrying if number % 8 == 0 else document).encode()
        if number % 15 == 1:
            data = garbled(data, rng)
        attempt(check_character, data, [game])
        if arrived := attempt(arrive, data, game):
            accepted += 1
            shown = sheet_text(arrived.sheet)
            shop.offers(arrived.sheet)
            rollables(arrived.sheet)
            if accepted % 3 == 0:
                assert check_character(export(arrived)).legal, document
                assert sheet_text(arrive(export(arrived), game).sheet) == shown, document
    assert accepted > 5
