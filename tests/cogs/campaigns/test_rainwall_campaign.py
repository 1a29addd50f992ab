"""Ten evenings of Rainwall, at the usual 1,200 XP each."""

from tests.cast import set_house_rule, undo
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
    roll,
    roll_from_sheet,
    sheet,
)
from tests.cogs.characters.updating import finished
from tests.cogs.rolls import rolling
from tests.cogs.upgrades.shopping import charge, values, write_in, xp
from tests.whole_characters import whole


async def test_ten_evenings(table):
    evenings = [
        the_crew_meets,
        a_first_fight,
        luck_and_loot,
        rook_learns_his_trade,
        a_secret_roll_and_a_restart,
        mira_goes_down,
        a_mistaken_award,
        a_house_rule,
        something_of_their_own,
        the_finale,
    ]
    await play(table, evenings)


async def the_crew_meets(table):
    """Mira is a whole Medic, with Traits 8 5 6 5 5 4. Rook is the pre-made Outlaw: 5 6 7 6 4 5."""
    await whole(table.alice, "rainwall")
    await table.bob.premade("Rook", "Outlaw")
    await form_party(table)
    stitches = await roll(table.alice, "Medical", [1, 2, 8, 8, 9, 9, 10, 10], difficulty=2)
    assert "8d10 · skill 8 · Difficulty 2\nCritical success" in stitches
    assert "7d10 · skill 4" in await roll(table.bob, "Stealing", [5] * 7)
    assert "untrained" in await roll(table.bob, "Stealth", [])
    await award(table, 1200)


async def a_first_fight(table):
    assert "Life Points 22 → 15 of 22" in (await table.alice.run("damage", amount=7)).text
    assert await charge(table, "Mira", "Life Points") == 1000
    assert "20 → 27 of 27" in (await table.gm.run("heal", amount=10, party=PARTY)).text
    await award(table, 1200)


async def luck_and_loot(table):
    assert "Rook: Luck 0 → 4 of 6" in await counter(table.gm, "Luck", "+4", party=PARTY)
    assert "4 → 3" in await counter(table.alice, "Luck", "-1")
    assert "GM" in await counter(table.alice, "Luck", "+1")
    await table.gm.run("item add", name="Coins", quantity="300", character="Rook")
    await hand_over(table.bob, "Coins", 120, "Mira")
    await award(table, 1200)


async def rook_learns_his_trade(table):
    panel = await from_sheet(table.bob, "Add Skills, Influence and Tricks")
    await panel.type_scores("Stealing 10, Stealth 3, Lockpicking 10, Firearms 10, Acrobatics 10")
    await finished(panel)
    assert "with Dexterity · 7d10 · skill 10" in await roll_from_sheet(table.bob, "Stealing", [1] * 7)
    await award(table, 1200)


async def a_secret_roll_and_a_restart(table):
    own = await rolling.roll(table.alice, [4, 6], stat="Social", difficulty=13, to_gm=True)
    (notice,) = own.followups
    assert "Failure" in own.text  # 13 does not exceed 13
    await table.restart()
    assert "+ 3 Social = 13" in (await notice.seen_by(table.gm).press("See the roll")).text
    assert "secret" in (await notice.seen_by(table.bob).press("See the roll")).text
    await award(table, 1200)


async def mira_goes_down(table):
    assert "27 → 0 of 27 · down" in (await table.gm.run("damage", amount=30, character="Mira")).text
    assert not (await table.alice.run("upgrade", stat="Life Points")).buttons["Confirm"]
    assert "back up" in (await table.alice.run("heal", amount=5)).text
    await award(table, 1200)


async def a_mistaken_award(table):
    await award(table, 12_000)
    await undo(table.gm, "+12,000")
    await award(table, 1200)
    assert [await xp(table, name) for name in ("Mira", "Rook")] == [7400, 8400]


async def a_house_rule(table):
    faces = [7, 7, 7, 7, 7, 7]
    assert "0 successes" in await roll(table.alice, "Stealth", faces)
    await set_house_rule(table, "rainwall", "Dice succeed at twice the skill", True)
    order = await party_roll(table, "Stealth", [*faces, *faces, 1], difficulty=4)
    assert "6 successes · Mira · Critical success" in order
    assert "1 success · Rook · Failure" in order
    await award(table, 1200)


async def something_of_their_own(table):
    assert await charge(table, "Mira", "Sailing") == 2500
    await (await write_in(table.alice, "Own skill", name="Cooking", link=["perception"])).press("Confirm")
    assert "with Perception · 5d10 · skill 1" in await roll(table.alice, "Cooking", [3] * 5)
    await (await write_in(table.alice, "Trick", name="Field surgery")).press("Confirm")
    assert await xp(table, "Mira") == 8600 - 3 * 2500
    await table.bob.buy("Reflex")
    assert await xp(table, "Rook") == 9600 - 1000
    await award(table, 1200)


async def the_finale(table):
    await award(table, 40_000)
    assert await charge(table, "Mira", "Dexterity") == 25_000
    assert await charge(table, "Mira", "Social") == 15_000
    assert "7d10 · skill 6" in await roll(table.alice, "Stealth", [1] * 7)
    assert await values(table, "Mira", "reflex", "social", "life_points") == [12, 4, 27]
    assert [await belongings(table, name) for name in ("Mira", "Rook")] == [{"Coins": 120}, {"Coins": 180}]
    shown = await sheet(table.alice)
    for part in ("5/27", "3/6", "Cooking", "Field surgery", "2,300 in hand · 50,800 earned"):
        assert part in shown
