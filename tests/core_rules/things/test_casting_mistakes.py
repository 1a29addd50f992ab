"""Mistakes in the keys that spells brought to game files."""

import pytest

from core_rules import Refusal, read_game

GAME = """
format = 2
id = "tower"
name = "Tower"
counters = [{ name = "Mana", max = 3 }]
steps = [
  { kind = "point_buy", name = "Stats", stats = ["Might"], max = 3, budget = 2 },
  { kind = "list", name = "Spells", entries = ["Spark"] },
  { kind = "list", name = "Book", copies = { name = "book", of = "spells" } },
]
"""


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('features = [{ name = "A", payments = { tags = "spark", cost = "manna" } }]', "Did you mean mana"),
        ('features = [{ name = "A", forbids = "spels" }]', "Did you mean spells"),
        ('actions = [{ name = "A", holds = "focus" }]', "actions.#1.holds"),
        ('actions = [{ name = "A", grants = "focus" }]', "actions.#1.grants"),
        ('action_defaults = [{ name = "A", among = "spells", cost = "manna" }]', "Did you mean mana"),
        (
            'conditions = [{ name = "A", on_damage = { check = "might", difficulty = "damage" } }]',
            "on_damage.check",
        ),
        ('swaps = [{ name = "A", stats = "stats", at = "milestone", any_number = true }]', "only for lists"),
        ('swaps = [{ name = "A", stats = "spells", at = "milestone", pool = "picks" }]', "swaps.a.pool"),
        ('derived = [{ name = "A", formula = "ranks_above" }]', "ranks_above"),
    ],
)
def test_a_mistake_is_named(text, named):
    with pytest.raises(Refusal) as refused:
        read_game(f"{GAME}{text}".encode())
    assert named in " ".join(refused.value.reasons)


def test_a_copy_of_nothing_is_named():
    assert "spark_book" in read_game(GAME.encode()).names
    with pytest.raises(Refusal) as refused:
        read_game(GAME.replace('of = "spells"', 'of = "spels"').encode())
    assert "Did you mean spells" in " ".join(refused.value.reasons)
