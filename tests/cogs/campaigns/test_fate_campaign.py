"""Ten evenings of Fate Condensed."""

from tests.cogs.campaigns.evenings import (
    PARTY,
    award,
    belongings,
    counter,
    form_party,
    from_sheet,
    hand_over,
    party_roll,
    play,
    rewrite,
    roll,
    sheet,
)
from tests.cogs.play.test_texts import fill
from tests.cogs.upgrades.shopping import adjust, basket_of, values, write_in, xp
from tests.whole_characters import whole

BLANK = [0, 0, 0, 0]


async def test_ten_evenings(table):
    evenings = [
        the_crew_meets,
        an_aspect_is_invoked,
        a_conflict_and_a_restart,
        a_compel_and_a_refresh,
        a_point_is_saved,
        two_points_are_spent_together,
        a_fourth_stunt,
        a_changed_character,
        a_second_mild_consequence,
        the_finale,
    ]
    await play(table, evenings)


async def the_crew_meets(table):
    """Both have Fight +4; Will and Notice +3; Athletics, Physique and Lore +2; and three stunts."""
    await whole(table.alice, "fate")
    await whole(table.bob, "fate", "Rook")
    await form_party(table)
    order = await party_roll(table, "Notice", [*BLANK, 1, 1, 1, 0], difficulty=3)
    assert order.index("6 · Rook · Success with style") < order.index("3 · Mira · Tie")


async def an_aspect_is_invoked(table):
    counters = await from_sheet(table.alice, "Counters")
    (spent,) = (await counters.press("−1", nth=2)).followups
    assert "Fate points 3 → 2" in spent.text
    assert "+ 2 Lore + 2 bonus = 4 (Great)" in await roll(table.alice, "Lore", BLANK, bonus=2, difficulty=3)
    await table.alice.run("item add", name="Wreck chart", note="Half burnt")


async def a_conflict_and_a_restart(table):
    assert "Failure" in await roll(table.alice, "Athletics", [-1, -1, 0, 0], difficulty=5)
    assert "Physical Stress 0 → 3 of 4" in (await table.alice.run("damage", amount=3)).text
    form = await (await from_sheet(table.alice, "Texts")).press("Write Consequences")
    await table.restart()
    await fill(form, mild="Twisted ankle")
    assert "Twisted ankle" in await sheet(table.alice)
    assert "Physical Stress 3 → 0" in await counter(table.gm, "Physical Stress", "reset", party=PARTY)


async def a_compel_and_a_refresh(table):
    await counter(table.bob, "Fate points", "+2")
    refreshed = await counter(table.gm, "Fate points", "reset", party=PARTY)
    assert "Mira: Fate points 2 → 3" in refreshed
    assert "Rook: Fate points 5 → 5" in refreshed
    await rewrite(table.alice, "Mild", "")
    assert "Twisted ankle" not in await sheet(table.alice)


async def a_point_is_saved(table):
    assert "1 skill point" in await award(table, 1)
    assert not (await table.alice.run("upgrade", stat="Drive")).buttons["Confirm"]
    await table.bob.buy("Shoot")


async def two_points_are_spent_together(table):
    await award(table, 1)
    await (await basket_of(table.alice, "Will", "Will")).press("Confirm")
    await table.bob.buy("Drive")  # a fifth skill at +1 has made room
    assert "+ 5 Will = 5 (Superb)" in await roll(table.alice, "Will", BLANK)


async def a_fourth_stunt(table):
    await (await write_in(table.alice, "Stunt", name="Sea legs", note="+2 on a deck")).press("Confirm")
    await counter(table.alice, "Fate points", "0")
    assert "0 → 2" in await counter(table.alice, "Fate points", "reset")


async def a_changed_character(table):
    await rewrite(table.alice, "Trouble", "The sea has what it wanted")
    await adjust(table, "Rook", "Lore", -1)
    await adjust(table, "Rook", "Crafts", 1)
    await hand_over(table.alice, "Wreck chart", 1, "Rook")


async def a_second_mild_consequence(table):
    assert "0 → 6 of 6" in (await table.alice.run("damage", amount=6, tracker="Mental Stress")).text
    await rewrite(table.alice, "Second Mild Mental", "Hears the bell")
    assert "Second Mild Mental" not in await table.bob.suggestions("write", "name")


async def the_finale(table):
    await award(table, 1)
    await table.alice.buy("Physique")
    await adjust(table, "Mira", "Refresh", 1)
    assert await values(table, "Mira", "physical_stress", "refresh") == [6, 3]
    assert await values(table, "Rook", "shoot", "drive", "lore", "crafts") == [1, 2, 1, 2]
    assert [await xp(table, name) for name in ("Mira", "Rook")] == [0, 1]
    assert [await belongings(table, name) for name in ("Mira", "Rook")] == [{}, {"Wreck chart": 1}]
    shown = await sheet(table.alice)
    for part in ("The sea has what it wanted", "Hears the bell", "Sea legs", "+5 Will"):
        assert part in shown
    assert "down" not in shown
