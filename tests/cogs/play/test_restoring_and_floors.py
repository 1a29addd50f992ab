"""Actions that restore counters or cost any amount, and changes that put a floor under a roll."""

import pytest

from core_rules import Refusal, read_game
from tests.cogs.play.acting import has, pick_action, use
from tests.cogs.rolls.rolling import roll

GAME = """
format = 2
id = "shrine"
name = "Shrine"
steps = [{ kind = "point_buy", name = "Stats", stats = ["Might", "Grace"], max = 5, budget = 5 }]
checks = [{ name = "Tests", kind = "sum", stats = "stats", dice = "d20" }]
counters = [
  { name = "Well", max = 100 },
  { name = "Sparks", max = 6, start = 1 },
  { name = "Ward", stacks = false },
  { name = "Lesser", max = 2, tags = "slot" },
  { name = "Greater", max = 2, tags = "slot", rank = 3 },
]
actions = [
  { name = "Touch", cost = "well", result = 1, higher = 1, effect = "healing" },
  { name = "Burn", cost = "slot", result = 1, higher = 1, restores = { sparks = "result" } },
  { name = "Refill", cost = { sparks = 2 }, restores = { greater = "all" } },
  { name = "Brace", result = "1d8 + might", restores = { ward = "result" } },
  { name = "Mend", cost = "slot", result = "1d8", effect = "healing" },
  { name = "Maul", tags = "heavy", result = "2d6 + 1d2", effect = "damage" },
]

[[features]]
name = "Gifted"
rolls = [
  { tags = "healing", result = 2, each_rank = 1 },
  { tags = "heavy", lowest_result_face = 3 },
  { tags = "grace", lowest_face = 10 },
  { tags = "might", lowest_total = "4 * might" },
]
"""


@pytest.fixture
async def alice(table):
    await table.gm.install(GAME)
    await table.alice.import_file(
        {"format": 2, "name": "Mira", "ruleset": "shrine", "scores": {"might": 3, "grace": 2}}
    )
    return table.alice


async def test_a_lone_counter_pays_any_amount(table, alice):
    offered = list(await alice.suggestions("use", "pay", action="Touch"))
    assert len(offered) <= 25 and (offered[0], offered[-1]) == ("1 Well (100 left)", "100 Well (100 left)")
    assert "37 healing" in (await use(alice, "Touch", pay="37")).text
    assert "2 healing" in (await use(alice, "Touch", pay=offered[1])).text
    assert "It takes 62 Well (61 left)" in (await use(alice, "Touch", pay="62")).text
    for typed in ("0", "-3", "lots"):
        assert (await use(alice, "Touch", pay=typed)).private
    ways = await pick_action(await alice.run("sheet"), "Touch")
    await ways.pick("5 Well")
    assert (await has(table, "Mira"))["Well"] == 56


async def test_an_action_restores_counters_and_one_undo_takes_it_all_back(table, alice):
    before = await has(table, "Mira")
    burnt = await use(alice, "Burn", pay="3")
    assert await has(table, "Mira") == before | {"Greater": 1, "Sparks": 4}
    refilled = await use(alice, "Refill")
    assert await has(table, "Mira") == before | {"Sparks": 2}
    assert "would restore nothing" in (await use(alice, "Refill")).text
    await refilled.press("Undo")
    await burnt.press("Undo")
    assert await has(table, "Mira") == before
    await use(alice, "Brace", 5)
    await use(alice, "Brace", 2)
    assert (await has(table, "Mira"))["Ward"] == 8


async def test_a_change_follows_the_rank_that_paid(alice):
    assert "7 healing" in (await use(alice, "Mend", 4)).text
    assert "9 healing" in (await use(alice, "Mend", 4, pay="3")).text


async def test_floors_under_dice_and_totals(alice):
    assert "10 damage" in (await use(alice, "Maul", 1, 5, 1)).text
    assert "= 12" in (await roll(alice, [4], stat="Grace")).text
    assert "= 17" in (await roll(alice, [15], stat="Grace")).text
    floored = (await roll(alice, [2], stat="Might", difficulty=12)).text
    assert "Success" in floored and "100%" in floored and "a total of at least 12" in floored
    assert "50%" in (await roll(alice, [2], stat="Might", difficulty=14)).text


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('{ greater = "all" }', '{ greeter = "all" }', "greeter"),
        ('result = "1d8 + might", ', "", "is missing"),
    ],
)
def test_mistakes_in_what_is_restored(right, wrong, said):
    with pytest.raises(Refusal, match=said):
        read_game(GAME.replace(right, wrong).encode())
