"""Fifth edition's class features at the table. `hero` gives the modifiers."""

import pytest

from tests.cogs.play.acting import has, use
from tests.cogs.playing import LoadedDice
from tests.cogs.rolls.rolling import roll
from tests.fifth_files import hero


async def seat(table, *build, **keys):
    """With no origin feat, since a Soldier's throws more dice on every hit."""
    file = hero(*build, **keys)
    file["choices"]["background"] = "own"
    file["scores"] |= {"athletics": 1, "intimidation": 1}
    reply = await table.gm.import_file(file)
    assert await has(table, "Tav"), reply.text
    return table.gm


async def left(table, *names):
    held = await has(table, "Tav")
    return [held.get(name) for name in names]


async def rest(person, kind):
    return await person.run("rest", name=f"{kind} Rest")


async def test_rage_and_reckless_attack(table):
    tav = await seat(table, "barbarian", 3, equipped=["Greataxe", "Shortbow", "Arrow"])
    await use(tav, "Rage")
    assert "10 damage" in (await use(tav, "Greataxe", 10, 5)).text
    assert "6 damage" in (await use(tav, "Shortbow", 10, 5)).text
    assert "= 20" in (await roll(tav, [2, 15], stat="Athletics")).text
    assert "= 18" in (await roll(tav, [2, 15], stat="Stealth")).text  # Primal Knowledge
    await use(tav, "Reckless Attack")
    frenzied = (await use(tav, "Greataxe", 3, 10, 5, 1, 2)).text
    assert "= 15" in frenzied and "Frenzy" in frenzied and "13" in frenzied
    await use(tav, "Rage")
    await rest(tav, "Short")
    assert await left(table, "Rage", "raging", "reckless") == [2, None, None]
    await rest(tav, "Long")
    assert await left(table, "Rage") == [3]


async def test_a_great_barbarian(table):
    tav = await seat(table, "barbarian", 20)
    assert "= 20" in (await roll(tav, [1], stat="Strength")).text
    assert (await tav.run("upgrade", stat="Strength")).buttons["Confirm"]  # it is 16 before Primal Champion
    await use(tav, "Intimidating Presence")
    assert await left(table, "Intimidating Presence", "Rage") == [0, 6]
    await use(tav, "Intimidating Presence")
    await use(tav, "Rage")
    assert await left(table, "Rage") == [4]
    await use(tav, "Persistent Rage")
    assert await left(table, "Rage", "Persistent Rage") == [6, 0]
    await tav.run("counter", name="Hit Points", change="0")
    assert "Hit Points 0 → 40" in (await use(tav, "Relentless Rage", 1)).text  # +10 against 10
    await tav.run("damage", amount=40)
    failed = (await use(tav, "Relentless Rage", 4)).text
    assert "Difficulty 15" in failed and "Failure" in failed and "Hit Points 0 →" not in failed


@pytest.mark.parametrize(("level", "after"), [(4, 0), (5, 2)])
async def test_a_short_rest_inspires_a_bard_from_level_5(table, level, after):
    tav = await seat(table, "bard", level)
    await use(tav, "Bardic Inspiration")
    await use(tav, "Cutting Words", 3)
    await rest(tav, "Short")
    assert await left(table, "Bardic Inspiration") == [after]


async def test_a_life_cleric_heals_more(table):
    scores = {"wisdom": 15, "strength": 8, "strength_bonus": 0, "wisdom_bonus": 2, "constitution_bonus": 1}
    file = hero("cleric", 5, choices={"background": "sage"}, scores=scores)
    file["ledger"].append({"kind": "adjustment", "stat": "wisdom", "points": 1})
    await table.gm.import_file(file)
    assert "18 healing" in (await use(table.gm, "Cure Wounds", 1, 2, 3, 4, pay="2")).text  # 4d8+8
    assert "5 healing" in (await use(table.gm, "Divine Spark (heal)", 1)).text


async def test_supreme_healing_and_potent_spellcasting(table):
    tav = await seat(table, "cleric", 17, "sacred_flame", choices={"blessed_strikes": "potent_spellcasting"})
    assert "20 healing" in (await use(tav, "Cure Wounds", 1, 1)).text
    assert "25 healing" in (await use(tav, "Divine Spark (heal)", 1, 1, 1)).text
    assert "5 damage" in (await use(tav, "Sacred Flame", 1, 1, 1, 1)).text
    assert "3 healing" in (await use(tav, "Spend a Hit Die", 1)).text


async def test_wild_shape_and_the_land(table):
    tav = await seat(table, "druid", 6, "arid_land")
    await use(tav, "Fireball", *[1] * 8)
    assert await left(table, "Free Circle Spell") == [0]
    await use(tav, "Wild Shape")
    assert await left(table, "Wild Shape", "Temporary Hit Points") == [2, 6]
    assert (await use(tav, "Fireball")).private


async def test_a_champion(table):
    tav = await seat(table, "fighter", 7, "great_weapon_fighting", "archery", equipped=["Greatsword", "Dart"])
    critical = (await use(tav, "Greatsword", 19, 1, 2, 5, 6)).text
    assert "Critical" in critical and "20 damage" in critical
    assert "Critical" not in (await use(tav, "Greatsword", 18, 1, 1)).text
    assert "= 18" in (await use(tav, "Dart", 10, 1)).text
    assert "= 16" in (await roll(tav, [2, 15], stat="Initiative")).text
    assert "11 healing" in (await use(tav, "Second Wind", 4)).text
    await use(tav, "Tactical Mind", 4)
    await use(tav, "Action Surge")
    await rest(tav, "Short")
    assert await left(table, "Second Wind", "Action Surge") == [2, 1]


async def test_a_monk_spends_focus(table):
    tav = await seat(table, "monk", 11, scores={"strength": 8, "dexterity": 15})
    assert "12 damage" in (await use(tav, "Unarmed Strike", 10, 10)).text
    await use(tav, "Patient Defense", 10, 3)
    assert "DC 13" in (await use(tav, "Stunning Strike")).text
    assert await left(table, "Focus Points", "Temporary Hit Points") == [9, 13]
    assert "15 healing" in (await use(tav, "Uncanny Metabolism", 4)).text
    assert await left(table, "Focus Points") == [11]


async def test_a_paladin(table):
    tav = await seat(table, "paladin", 11, equipped=["Mace"])
    assert "12 healing" in (await use(tav, "Lay On Hands", pay="12")).text
    await use(tav, "Sacred Weapon")
    blow = (await use(tav, "Mace", 10, 2, 8)).text
    assert "= 19" in blow and "13 damage" in blow
    await use(tav, "Divine Smite", 1, 1)
    assert await left(table, "Lay On Hands", "Channel Divinity", "Paladin's Smite") == [43, 2, 0]


async def test_a_short_rest_refreshes_a_tireless_ranger(table):
    tav = await seat(table, "ranger", 10, conditions=[{"name": "Exhaustion", "level": 2}])
    await use(tav, "Tireless", 5)
    await rest(tav, "Short")
    assert await left(table, "exhaustion", "Temporary Hit Points", "Tireless") == [1, 6, 0]


async def test_a_rogue(table):
    tav = await seat(table, "rogue", 7, equipped=["Rapier", "Mace"])
    stab = (await use(tav, "Rapier", 10, 2, 6, 6, 6, 6)).text
    assert "5 damage" in stab and "Sneak Attack" in stab and "29" in stab
    assert "Sneak Attack" not in (await use(tav, "Mace", 10, 2)).text
    assert "= 16" in (await roll(tav, [2], stat="Athletics")).text
    assert "= 3" in (await roll(tav, [2], stat="Stealth")).text
    assert "= 14" in (await roll(tav, [2], stat="Thieves' Tools")).text


async def test_a_sorcerer_trades_points_and_slots(table):
    choices = {"elemental_affinity": "fire_affinity"}
    tav = await seat(table, "sorcerer", 7, "quickened_spell", "fire_bolt", choices=choices)
    assert "would restore nothing" in (await use(tav, "Create Slot (level 3)")).text
    await use(tav, "Quickened Spell")
    await use(tav, "Quickened Spell")
    await use(tav, "Slot to Sorcery Points", pay="3")
    assert await left(table, "Sorcery Points") == [6]
    await use(tav, "Create Slot (level 3)")
    await use(tav, "Sorcerous Restoration")
    for action in ("Innate Sorcery", "Innate Sorcery", "Sorcery Incarnate"):
        await use(tav, action)
    assert await left(table, "Sorcery Points", "Innate Sorcery") == [2, 0]
    bolt = (await use(tav, "Fire Bolt", 2, 10, 1, 1)).text
    assert "= 15" in bolt and "4 damage" in bolt


async def test_eldritch_blast_fires_two_beams_at_level_5(table):
    tav = await seat(table, "warlock", 5, "eldritch_blast", "agonizing_blast")
    first = await use(tav, "Eldritch Blast", 10, 5, 12, 1)
    (second,) = first.followups
    assert "7 damage" in first.text and "3 damage" in second.text


async def test_invocations(table):
    tav = await seat(table, "warlock", 3, "eldritch_blast", "agonizing_blast", "armor_of_shadows")
    assert "7 damage" in (await use(tav, "Eldritch Blast", 10, 5)).text
    await use(tav, "Mage Armor")
    assert "would restore nothing" in (await use(tav, "Magical Cunning")).text
    for _ in range(2):
        await use(tav, "Command")
    assert "0 → 1" in (await use(tav, "Magical Cunning")).text
    await use(tav, "Dark One's Blessing")
    assert await left(table, "Temporary Hit Points") == [5]


async def test_arcane_recovery_and_empowered_evocation(table):
    tav = await seat(
        table, "wizard", 10, "fireball", "scorching_ray", scores={"intelligence": 14, "charisma": 8}
    )
    assert "10 damage" in (await use(tav, "Fireball", *[1] * 8)).text
    assert "4 damage" in (await use(tav, "Scorching Ray", 10, 1, 1)).text
    assert "2 damage" in (await use(tav, "Scorching Ray again", 10, 1, 1)).text
    rested = await rest(tav, "Short")
    assert any("Arcane Recovery" in label for label in [*rested.buttons, *rested.options])
    assert "2 → 3" in (await use(tav, "Arcane Recovery (level 3)")).text
    assert await left(table, "Arcane Recovery") == [2]


async def test_primal_knowledge_buys_one_more_barbarian_skill(table):
    tav = await seat(table, "barbarian", 3, "nature", "survival")
    assert not (await tav.run("upgrade", stat="Arcana")).buttons["Confirm"]
    await tav.buy("Perception")
    assert "= 13" in (await roll(tav, [10], stat="Perception")).text


@pytest.mark.parametrize(("level", "rages_on"), [(14, None), (15, 1)])
async def test_being_stunned_ends_a_rage_until_it_is_persistent(table, level, rages_on):
    tav = await seat(table, "barbarian", level)
    await use(tav, "Rage")
    await tav.run("condition", name="Stunned")
    assert await left(table, "raging") == [rages_on]


async def swap(person, first, second):
    panel = await (await person.run("sheet")).press("Swap")
    return await (await panel.pick(first)).pick(second)


async def test_a_long_rest_lets_a_druid_take_another_land(table):
    tav = await seat(table, "druid", 5, "arid_land")
    await rest(tav, "Long")
    await (await swap(tav, "Arid Land", "Temperate Land")).press("Confirm")
    spells = await tav.suggestions("use", "action", "Bolt")
    assert "Lightning Bolt" in spells and "Fire Bolt" not in spells


async def test_a_level_swaps_an_invocation_that_no_other_needs(table):
    tav = await seat(table, "warlock", 5, "pact_of_the_blade", "thirsting_blade", "devils_sight")
    await tav.run("xp milestone", character="Tav")
    assert "It needs Pact of the Blade" in (await swap(tav, "Pact of the Blade", "Eldritch Mind")).text
    await (await swap(tav, "Devil's Sight", "Eldritch Mind")).press("Confirm")
    await use(tav, "Suggestion")
    hurt = await tav.run("damage", amount="4")
    table.app.rng = LoadedDice(2, 15)
    await hurt.press(next(label for label in hurt.buttons if "Constitution" in label))
    assert table.app.rng.faces == []
