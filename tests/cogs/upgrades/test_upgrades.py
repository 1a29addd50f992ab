import re

from tests.cast import NINE_AND_FOUR, SCALED, SPARE, enlist, set_house_rule, stored, undo, xp_of
from tests.engines import both_engines

TRAITS = ["Aptitude", "Charisma", "Dexterity", "Perception", "Fortitude", "Strength"]
DERIVED = [
    "Immunity",
    "Life Points",
    "Mental Resilience",
    "Reflex",
    "Physical Resilience",
    "Speed",
    "Toxin Resistance",
]
DISCOUNTS = {
    None: {},
    "medic": {"Mental Resilience": 1000, "Life Points": 1000},
    "charmer": {"Toxin Resistance": 1000},
    "outlaw": {"Reflex": 1000},
    "hunter": {"Immunity": 1000, "Life Points": 1200},
    "fixer": {"Physical Resilience": 1000},
    "merc": {"Speed": 1000},
}


def prices(shelf):
    found = re.findall(r"^(.+) \d+ → \d+ · ([\d,]+) XP", shelf.text, re.MULTILINE)
    return {name: int(price.replace(",", "")) for name, price in found}


async def charge(person, character_id, stat):
    """What buying it took from the balance."""
    (before,) = await xp_of(person.table, character_id)
    await person.buy(stat, character=f"id:{character_id}")
    return before - (await xp_of(person.table, character_id))[0]


async def test_a_trait_that_started_at_4_stops_at_6_and_one_at_9_stops_at_10(table):
    alice, mira = table.alice, await enlist(table.alice, "Mira", NINE_AND_FOUR)
    await table.gm.run("xp give", amount="200k", character="Mira")
    for stat in ("Strength", "Strength", "Aptitude"):
        await alice.buy(stat)
    for stat, why in (("Strength", "2 above the starting score"), ("Aptitude", "10 is the highest")):
        assert why in (await alice.run("upgrade")).text
        preview = await alice.run("upgrade", stat=stat)
        assert why in preview.text
        assert not preview.buttons["Confirm"]
        await preview.press_raw(preview.custom_id("Confirm"))
    sheet = await alice.run("sheet")
    assert (sheet.stat("Strength"), sheet.stat("Aptitude")) == ("6", "10")
    assert await xp_of(table, mira) == [125_000]


async def test_every_rainwall_price_is_listed_and_charged(table):
    standard = dict.fromkeys(TRAITS, 25_000) | dict.fromkeys(DERIVED, 1500)
    skills = {
        "medic": "Medical",
        "charmer": "Performing",
        "outlaw": "Stealing",
        "hunter": "Hunting",
        "fixer": "Repair",
    }
    for archetype, discounts in DISCOUNTS.items():
        skill = {skills[archetype]: 2500} if archetype in skills else {}
        recipe = ("rainwall", archetype, None) if archetype else NINE_AND_FOUR
        character_id = await enlist(table.alice, f"The {archetype}", recipe)
        await table.gm.run("xp give", amount="200k", character=f"The {archetype}")
        assert prices(await table.alice.run("upgrade")) == standard | discounts | skill
        for stat, price in (discounts or standard).items():
            assert await charge(table.alice, character_id, stat) == price
    assert "not for sale" in (await table.alice.run("upgrade", stat="Character Difficulty")).text


async def test_every_aptitude_and_scale_price_is_listed_and_charged(table):
    alice, character_id = table.alice, await enlist(table.alice, "Sage", SPARE)
    assert "9 XP short" in (await alice.run("upgrade", stat="Manipulation Scale")).text
    await table.gm.run("xp give", amount="500", character="Sage")
    listed = prices(await alice.run("upgrade"))
    assert sorted(listed.values()) == [3] * 10 + [45] + [60] * 9

    async def blocked(stat):
        preview = await alice.run("upgrade", stat=stat)
        assert not preview.buttons["Confirm"]
        return preview.text

    assert "at 6/2" in await blocked("Manipulation Aptitude")
    assert await charge(alice, character_id, "Manipulation Scale") == 45
    assert await charge(alice, character_id, "Manipulation Scale") == 60
    assert "Scale 5 needs an Aptitude of 8" in await blocked("Manipulation Scale")
    assert [await charge(alice, character_id, "Manipulation Aptitude") for _ in range(2)] == [3, 3]
    assert await charge(alice, character_id, "Manipulation Scale") == 75
    assert "5 is the highest" in await blocked("Manipulation Scale")
    sheet = await alice.run("sheet")
    assert (sheet.stat("Manipulation"), sheet.stat("Social")) == ("8/5", "8/4")
    assert "average of Strength and Endurance" in (await alice.run("upgrade", stat="body")).text


async def test_a_preview_shows_every_change_and_buys_nothing(table):
    mira = await enlist(table.alice, "Mira")
    await table.gm.run("xp give", amount="30k", character="Mira")
    preview = await (await table.alice.run("upgrade")).pick("Dexterity")
    assert {line for line in preview.text.splitlines() if "→" in line and "%" not in line} == {
        "Dexterity: 6 → 7",
        "Character Difficulty Rating: 6 → 7",
        "Reflex: 11 → 12",
        "Speed: 10 → 11",
        "Toxin Resistance: 11 → 12",
        "XP in hand: 30,000 → 5,000",
    }
    assert preview.private
    assert len((await preview.press("Back")).options) == 14
    assert "Life Points: 22 → 27" in (await preview.pick("Life Points")).text
    assert await xp_of(table, mira) == [30_000]
    assert list(await table.alice.suggestions("upgrade", "stat", "resil")) == [
        "Mental Resilience",
        "Physical Resilience",
    ]


@both_engines
async def test_50_simultaneous_confirms_with_xp_for_one_buy_exactly_one(table):
    mira = await enlist(table.alice, "Mira")
    await table.gm.run("xp give", amount="25k", character="Mira")
    # Clicks on one message take turns, so each of these has a panel of its own.
    panels = [await table.alice.run("upgrade", stat=TRAITS[number % 6]) for number in range(50)]
    results = [panel.send_raw(panel.custom_id("Confirm")) for panel in panels]
    await table.env.settle()
    assert all(result.acknowledged for result in results)
    assert sum("bought" in panel.text for panel in panels) == 1
    character, entries = await stored(table, mira)
    assert [entry.xp for entry in entries] == [25_000, -25_000]
    assert (character.progress.xp, sum(character.progress.bought.values())) == (0, 1)


@both_engines
async def test_a_double_click_or_a_second_panel_charges_once_though_there_is_xp_for_more(table):
    mira = await enlist(table.alice, "Mira")
    await table.gm.run("xp give", amount="9000", character="Mira")
    first, second = [await table.alice.run("upgrade", stat="Speed") for _ in range(2)]
    for _ in range(2):
        first.send_raw(first.custom_id("Confirm"))
    await table.env.settle()
    fresh = await second.press("Confirm")
    assert "charged nothing" in fresh.text
    assert "Speed: 11 → 12" in fresh.text
    assert await xp_of(table, mira) == [7500]
    await fresh.press("Confirm")
    assert await xp_of(table, mira) == [6000]


async def test_a_confirm_buys_nothing_once_the_price_score_or_balance_has_changed(table):
    gm, alice, mira = table.gm, table.alice, await enlist(table.alice, "Mira")
    await gm.run("xp give", amount="60k", character="Mira")
    changes = [
        ("26,000 XP", lambda: set_house_rule(table, "rainwall", "Price: Trait", "26000")),
        ("20,000 XP", lambda: set_house_rule(table, "rainwall", "Price: Trait", "20000")),
        (
            "Strength: 5 → 6",
            lambda: gm.run("character adjust", character="Mira", stat="str", amount=1, reason="Gym"),
        ),
        ("Strength: 4 → 5", lambda: undo(gm, "Adjusted")),
        ("60,001 → 40,001", lambda: gm.run("xp give", amount="1", character="Mira")),
        ("10,000 XP short", lambda: gm.run("xp take", amount="50001", character="Mira")),
    ]
    for now_shown, change in changes:
        preview = await alice.run("upgrade", stat="Strength")
        await change()
        answer = await preview.press("Confirm")
        assert "charged nothing" in answer.text
        assert now_shown in answer.text
    preview = await alice.run("upgrade", stat="Speed")
    await alice.run("character retire", character="Mira")
    assert "retired" in (await preview.press("Confirm")).text
    assert not (await stored(table, mira))[0].progress.bought


async def test_a_confirm_outlives_a_restart_and_another_player_may_not_shop(table):
    sword = await enlist(table.alice, "Sword", SCALED)
    await table.gm.run("xp give", amount="3", character="Sword")
    assert "no character called" in (await table.bob.run("upgrade", character="Sword")).text
    preview = await table.alice.run("upgrade", stat="wisdom")
    await table.restart()
    assert "Wisdom: 5/3 → 6/3" in (await preview.press("Confirm")).text
    assert await xp_of(table, sword) == [0]
