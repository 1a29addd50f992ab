"""Features and items that change their owner's own rolls. `hero` gives the modifiers."""

from core_rules.play.action_lines import action_lines
from tests.cogs.fifth.test_class_features import left, seat
from tests.cogs.play.acting import use
from tests.fifth_files import hero, inspected


async def test_blessed_healer_heals_2_and_the_slots_level(table):
    tav = await seat(table, "cleric", 6)  # 45 Hit Points
    await tav.run("damage", amount=20)
    await use(tav, "Blessed Healer")
    await use(tav, "Blessed Healer", bonus="2")
    assert await left(table, "Hit Points") == [25 + 3 + 5]


async def test_precise_hunter_needs_the_mark(table):
    tav = await seat(table, "ranger", 17, equipped=["Dagger"])
    assert "= 11" in (await use(tav, "Dagger", 2, 1)).text
    await use(tav, "Hunter's Mark")
    assert "= 24" in (await use(tav, "Dagger", 2, 15, 1, 1)).text


async def test_steady_aim_gives_advantage_and_takes_all_speed(table):
    tav = await seat(table, "rogue", 3, equipped=["Dagger"])
    await use(tav, "Steady Aim")
    assert "= 20" in (await use(tav, "Dagger", 2, 15, 1, 1, 1)).text
    assert not (await left(table, "speed"))[0]


async def test_overchannel_gives_a_spell_its_greatest_damage_but_not_a_cantrip(table):
    tav = await seat(table, "wizard", 14, "fireball", "fire_bolt")
    await use(tav, "Overchannel")
    assert "47 damage" in (await use(tav, "Fireball", *[1] * 8)).text  # Empowered Evocation is -1
    assert "5 damage" in (await use(tav, "Fire Bolt", 10, 2, 2, 2)).text


async def test_the_periapt_doubles_a_hit_die_while_it_is_worn(table):
    tav = await seat(table, "fighter", 3, equipped=["Periapt of Wound Closure"])  # 28 Hit Points
    await tav.run("damage", amount=25)
    await use(tav, "Spend a Hit Die", 4)
    assert await left(table, "Hit Points") == [3 + 12]
    await tav.run("item unequip", name="Periapt of Wound Closure")
    await use(tav, "Spend a Hit Die", 4)
    assert await left(table, "Hit Points") == [15 + 6]


def test_an_actions_line_shows_no_notation_but_the_report_keeps_it():
    sheet = inspected(hero("fighter", 1, "great_weapon_fighting", equipped=["Greatsword"])).sheet
    lines = {line.name: line for line in action_lines(sheet)}
    assert "2d6+3 damage (each die is at least 3)" in lines["Greatsword"].summary
    assert (lines["Greatsword"].numbers, lines["Greatsword"].result) == ("1d20+5 · 2d6+3", "2d6mi3+3")
    assert lines["Spend a Hit Die"].summary.startswith("1d10+2 healing ·")
