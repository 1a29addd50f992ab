"""Fifth edition's spells. The numbers are typed from the SRD's rules."""

from collections import Counter

from tests.cogs.fifth.origins import XP, numbers
from tests.cogs.play.acting import has, use
from tests.cogs.playing import stored
from tests.core_rules.samples import FIFTH

SPELLS = [*FIFTH.steps_by_id["cantrips"].all_stats, *FIFTH.steps_by_id["spells"].all_stats]
CASTS_WITH = {"wizard": "intelligence", "cleric": "wisdom", "druid": "wisdom", "ranger": "wisdom"}


async def caster(table, kind, level, spells, belongings=()):
    """Alice's Mira, with +2 to cast and in Dexterity."""
    scores = {
        "strength": 8,
        "dexterity": 14,
        "constitution": 13,
        "intelligence": 12,
        "wisdom": 12,
        "charisma": 10,
    }
    scores[CASTS_WITH[kind]] = 14
    choices = {"class": kind, "background": "criminal", "species": "orc"}
    file = {"format": 2, "name": "Mira", "ruleset": "5e", "choices": choices}
    file["scores"] = (
        scores | {"constitution_bonus": 2, "dexterity_bonus": 1} | dict.fromkeys(spells.split(), 1)
    )
    file["ledger"] = [{"kind": "award", "xp": XP[level]}]
    file["belongings"] = [{"name": name, "equipped": name == "Shield"} for name in belongings]
    reply = await table.alice.import_file(file)
    assert "Imported Mira" in reply.text, reply.text
    if (await stored(table, "Mira")).character.status != "active":
        await (await (await table.gm.run("roster")).press("Review")).press("Approve")
    return table.alice


def test_the_number_of_spells_of_each_level_and_class():
    levels = Counter(spell.facts["spell_level"] for spell in SPELLS)
    assert [levels[level] for level in range(10)] == [27, 57, 57, 42, 34, 38, 31, 20, 17, 16]
    lists = Counter(tag.removesuffix("_spell") for spell in SPELLS for tag in spell.tags if "_spell" in tag)
    assert lists == {
        "bard": 130,
        "cleric": 109,
        "druid": 124,
        "paladin": 38,
        "ranger": 48,
        "sorcerer": 140,
        "warlock": 72,
        "wizard": 218,
    }


def test_every_first_sentence_fits_a_menu():
    assert [spell.name for spell in SPELLS if spell.description.index(".") >= 99] == []


async def test_rules_gives_a_spell_whole(table):
    text = (await table.alice.run("rules", topic="fireball")).text
    for words in (
        "20-foot-radius",
        "8d6 Fire damage",
        "Dexterity save",
        "150 feet",
        "adds 1d6",
        "Sorcerer, Wizard",
    ):
        assert words in text
    text = (await table.alice.run("rules", topic="detect magic")).text
    assert "Action or Ritual" in text and "Concentration, up to 10 minutes" in text


async def test_a_wizards_damage(table):
    spells = "fire_bolt true_strike magic_missile ice_storm disintegrate flaming_sphere"
    alice = await caster(table, "wizard", 17, spells, ["Dagger +1"])
    bolt = (await use(alice, "fire bolt", 10, 1, 2, 3, 4)).text
    assert "= 18\n" in bolt and "10 damage" in bolt
    assert "12 damage" in (await use(alice, "magic missile", *[2] * 4, pay="2")).text
    storm = (await use(alice, "ice storm", 10, 10, 6, 6, 6, 6, 10, pay="5")).text
    assert "Dexterity save DC 16" in storm and "54 damage" in storm
    assert "53 damage" in (await use(alice, "disintegrate", *[1] * 13, pay="7")).text
    await use(alice, "flaming sphere", 1, 1, 1, pay="3")
    assert "18 damage" in (await use(alice, "flaming sphere again", 6, 6, 6)).text
    strike = (await use(alice, "dagger +1 (true strike)", 10, 4, 6, 6, 6)).text
    assert "= 19\n" in strike and "25 damage" in strike


async def test_spells_that_change_armor_class_and_speed(table):
    alice = await caster(table, "wizard", 5, "mage_armor shield longstrider haste")
    await (await use(alice, "mage armor")).press("Take Mage Armor")
    await use(alice, "shield")
    await (await use(alice, "longstrider")).press("Take Longstrider")
    await (await use(alice, "haste")).press("Take Hasted")
    assert await numbers(table, "armor_class", "speed") == [13 + 2 + 5 + 2, 80]
    await alice.run("condition", name="grappled")
    assert await numbers(table, "speed") == [0]
    await alice.run("condition", name="grappled")
    await alice.run("rest", name="short")
    assert await numbers(table, "armor_class", "speed") == [15, 30]
    await alice.run("condition", name="slowed")
    assert await numbers(table, "armor_class", "speed") == [13, 15]


async def test_a_druids_barkskin_aid_and_shillelagh(table):
    alice = await caster(table, "druid", 11, "shillelagh barkskin aid heroes_feast", ["Shield", "Club"])
    await (await use(alice, "barkskin")).press("Take Barkskin")
    assert await numbers(table, "armor_class") == [17]  # the Shield is part of the 17
    before = (await has(table, "Mira"))["Hit Points"]
    for slot in ("4", "2", "4"):  # castings of one spell do not add up
        await (await use(alice, "aid", pay=slot)).press("Take Aided")
        assert (await has(table, "Mira"))["Hit Points"] == before + 15
    await (await use(alice, "heroes' feast", 3, 4)).press("Take Heroes' Feast")
    assert await numbers(table, "hit_points") == [before + 22]
    await use(alice, "shillelagh")
    blow = (await use(alice, "club (shillelagh)", 10, 12)).text
    assert "= 16\n" in blow and "14 damage" in blow


async def test_hunters_mark_and_magic_weapon_add_to_a_hit(table):
    alice = await caster(table, "ranger", 11, "magic_weapon", ["Rapier"])
    await (await use(alice, "magic weapon", pay="3")).press("Take Magic Weapon")
    await use(alice, "hunter's mark")
    hit = (await use(alice, "rapier", 10, 8, 6)).text
    assert "= 18\n" in hit and "12 damage" in hit and "which makes 18" in hit


async def test_a_spell_reaches_as_many_as_its_rules_say(table):
    mira = await caster(table, "cleric", 5, "bless mass_healing_word cure_wounds")
    assert "Targets 4" in (await use(mira, "Bless", pay="2")).text
    assert "Targets 6" in (await use(mira, "Mass Healing Word", 1, 1)).text
    assert "Targets" not in (await use(mira, "Cure Wounds", 1, 1)).text
