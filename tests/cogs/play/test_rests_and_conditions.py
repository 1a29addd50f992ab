from tests.cast import enlist
from tests.cogs.play.test_counters import VIGOUR, party_of, small_character, standing
from tests.cogs.play.test_linked_counters import from_recipe
from tests.cogs.playing import LoadedDice, stored
from tests.cogs.rolls.rolling import roll
from tests.cogs.sheets.whole import file_of, keeper, soldier
from tests.cogs.telling import mentioning, told
from tests.core_rules.samples import choice, fifth, small_game, whole_file

CONDITIONS = [
    {"name": "Held", "gives": "slow", "on_rest": "night"},
    {"name": "Slow", "adds": {"grace": -1}},
    {"name": "Mighty", "adds": {"might": 2}, "on_rest": "night"},
]


async def conditions(table, name="Tav"):
    return (await stored(table, name)).sheet.progress.conditions


def aside(reply):
    """The one private reply that came with a public one."""
    (private,) = reply.followups
    assert private.private and not reply.private
    return private.text


async def test_a_condition_has_levels_and_says_what_follows(table):
    alice = table.alice
    await alice.import_file(soldier())
    first = await alice.run("condition", name="exh")
    assert not first.private and not mentioning(alice)
    assert "Exhaustion 0 → 1 of 6" in first.text and "Speed: 30" not in first.text and "rolls" in first.text
    assert aside(first) == "On Tav's sheet\nSpeed: 30 → 25"
    assert "rolls: -4." in (await alice.run("condition", name="Exhaustion")).text
    assert "= 11" in (await roll(alice, [10], stat="Strength Save")).text
    check = await roll(alice, [10], stat="Strength")
    assert "Exhaustion" in check.text and "= 9" in check.text
    refused = {
        "7": "highest level of Exhaustion is 6",
        "on": "already has Exhaustion 2",
        "lots": "not a level",
    }
    for level, reason in refused.items():
        assert reason in (await alice.run("condition", name="exhaustion", level=level)).text
    undone = await first.press("Undo")
    assert "2 → 1" in undone.text and "20 → 25" not in undone.text
    assert aside(undone) == "On Tav's sheet\nSpeed: 20 → 25"
    assert "Exhaustion is off" in (await alice.run("condition", name="exhaustion", level="OFF")).text
    assert await conditions(table) == {}


async def test_a_gm_s_condition_is_told_to_its_player_and_an_npc_s_to_nobody(table):
    await table.alice.import_file(soldier())
    await table.gm.import_file(soldier("Warden", npc=True))
    assert (await table.gm.run("condition", name="exhaustion", character="Warden")).private
    assert not mentioning(table.gm)
    given = await table.gm.run("condition", name="exhaustion", level="3", character="Tav")
    assert "A GM changed Tav's conditions: Exhaustion 3. Speed 30 → 15." in (await told(table.alice)).text
    await given.press("Undo")
    assert "no longer Exhaustion" in (await told(table.alice)).text


async def test_the_panel_switches_conditions_and_one_can_come_with_another(table):
    await small_character(table, VIGOUR, conditions=CONDITIONS, rests=[{"name": "Night"}])
    alice = table.alice
    panel = await alice.run("condition")
    held, numbers = (await panel.pick("Held")).followups
    assert held.text == "Mira\nHeld is on\nSlow is on"
    assert numbers.private and "Grace: 2 → 1" in numbers.text
    assert "Slow · from Held" in panel.text
    assert "Slow comes with Held" in (await alice.run("condition", name="slow")).text
    assert "has no levels" in (await alice.run("condition", name="mighty", level="2")).text
    assert "Slow is off" in (await alice.run("condition", name="held")).text
    assert "Undone" in (await held.press("Undo")).text
    assert await conditions(table, "Mira") == {}


async def test_a_rest_tells_totals_as_they_stand_once_its_conditions_have_ended(table):
    await small_character(
        table, VIGOUR | {"on_rest": "night"}, conditions=CONDITIONS, rests=[{"name": "Night"}]
    )
    await table.alice.run("condition", name="mighty")
    await table.alice.run("counter", change="-9")
    rest = await table.alice.run("rest")
    assert "Vigour 3 → 8 of 8\nMighty is off" in rest.text
    assert "Vigour 8 → 3 of 12\nMighty is on" in (await rest.press("Undo")).text


async def test_a_party_s_long_rest_has_one_undo(table):
    alice, gm = table.alice, table.gm
    for person, name in ((alice, "Tav"), (table.bob, "Fallen")):
        await person.import_file(soldier(name))
    await gm.import_file(file_of("5e", "Warden", scores=fifth().scores, npc=True))
    await party_of(table, "Tav, Fallen, Warden")
    await table.bob.run("damage", amount=13)
    assert "is down, and needs healing" in (await table.bob.run("rest", name="long")).text
    hit = await alice.run("damage", amount=9)
    await alice.run("counter", name="hit dice", change="-1")
    await alice.run("counter", name="temp", change="+3")
    await alice.run("condition", name="exhaustion", level="2")
    assert "Only a GM" in (await alice.run("rest", name="long", party="Crew")).text

    rest = await (await gm.run("rest", party="Crew")).press("Long Rest")
    (aside,) = rest.followups
    assert not rest.private
    assert "Left out: 1 character down" in rest.text and "Warden" not in rest.text
    assert aside.private and "Warden: nothing to recover" in aside.text
    rested = {"Hit Points": "13/13", "Temporary Hit Points": "0", "Hit Dice": "1/1"}
    assert (await standing(table, "Tav")).items() >= rested.items()
    assert await conditions(table) == {"exhaustion": 1}

    await table.restart()
    await alice.run("damage", amount=5)
    assert "Only a GM" in (await rest.seen_by(alice).press("Undo")).text
    await rest.press("Undo")  # 3 of the later hit now go to Temporary Hit Points
    tired = {"Hit Points": "2/13", "Temporary Hit Points": "0", "Hit Dice": "0/1"}
    assert (await standing(table, "Tav")).items() >= tired.items()
    assert await conditions(table) == {"exhaustion": 2}
    assert "2 → 11" in (await hit.press("Undo")).text


async def test_a_short_rest_offers_each_player_their_own_hit_dice(table):
    alice = table.alice
    await alice.import_file(soldier())
    await party_of(table, "Tav")
    await alice.run("damage", amount=10)
    own = await alice.run("rest", name="short")
    assert "not your character" in (await own.seen_by(table.bob).press("Spend a Hit Die")).text
    rest = await table.gm.run("rest", name="short", party="Crew")
    table.app.rng = LoadedDice(6)
    spent = await rest.seen_by(alice).press("Spend a Hit Die")
    assert "Hit Dice 1 → 0" in spent.text
    assert "Hit Points 3 → 11" in spent.text  # the d10, and 2 for Constitution
    assert "Hit Dice" in (await own.press("Spend a Hit Die")).text
    assert (await standing(table, "Tav"))["Hit Points"] == "11/13"


async def test_a_rest_rolls_what_it_heals(table):
    alice = await from_recipe(table, "old-school")
    await alice.run("damage", amount=5)
    rest = await roll(alice, [2], "rest", name="breather")
    assert "Hit Points 0 → 2 of 3\nHit Points: rolled 1d6 = 2" in rest.text
    assert "Strength 10 → 12" in (await alice.run("rest", name="town")).text
    assert "Hit Points: up by d6" in (await alice.run("rules", topic="Breather")).text


async def test_the_end_of_a_scene_clears_stress_and_nothing_else(table):
    alice = table.alice
    await alice.import_file(keeper())
    await alice.run("damage", amount=3)
    await alice.run("damage", amount=2, tracker="mental")
    await alice.run("counter", name="fate", change="-1")
    assert "End of scene" in (await alice.run("rest")).text
    assert await standing(table) == {"Physical Stress": "0/4", "Mental Stress": "0/6", "Fate points": "2"}
    again = await alice.run("rest")
    assert "nothing to recover" in again.text and not again.buttons


async def test_a_game_that_gains_or_lacks_them_says_so(table):
    await enlist(table.bob, "Vex")
    assert "Rainwall has no rests" in (await table.bob.run("rest")).text
    assert "Rainwall has no conditions" in (await table.bob.run("condition")).text
    await small_character(table, VIGOUR)
    await table.alice.run("counter", change="-3")
    newer = {"counters": [VIGOUR | {"on_rest": {"night": "grace"}}], "rests": [{"name": "Night"}]}
    await table.gm.install(small_game(format=2, conditions=CONDITIONS, **newer))
    assert "5 → 7" in (await table.alice.run("rest")).text
    assert "/character update adds them" in (await table.alice.run("condition", name="held")).text


async def test_a_double_click_on_a_rest_takes_it_once(table):
    alice = table.alice
    await alice.import_file(soldier())
    await party_of(table, "Tav")
    await alice.run("condition", name="Exhaustion", level="5")
    for person, options, level in [(alice, {}, 4), (alice, {}, 3), (table.gm, {"party": "Crew"}, 2)]:
        rests = await person.run("rest", **options)
        for _ in range(2):
            rests.send_raw(rests.custom_id("Long Rest"))
        await table.env.settle()
        assert await conditions(table) == {"exhaustion": level}
    assert "has been taken" in (await rests.press("Long Rest")).text


async def test_an_action_keeps_the_numbers_that_follow_its_condition_off_the_channel(table):
    trick = {"name": "Trick", "actions": [{"name": "Flex", "starts": "mighty"}]}
    await small_character(table, VIGOUR, conditions=CONDITIONS, rests=[{"name": "Night"}], items=[trick])
    await table.alice.run("item add", name="Trick")
    used = await table.alice.run("use", action="Flex")
    assert "Might:" in aside(used) and "Might:" not in used.text
    undone = await used.press("Undo")
    assert "Might:" in aside(undone) and "Might:" not in undone.text


async def test_an_undo_for_npcs_that_takes_several_messages_posts_none_of_them(table):
    names = [f"Guard {number} of the long western wall" for number in range(20)]
    counters = [{"name": f"Ward {each} against the cold", "max": 5, "on_rest": "night"} for each in "ABCDEF"]
    await table.gm.install(
        whole_file(choice("Folk", "Hill", "Dale"), counters=counters, rests=[{"name": "Night"}])
    )
    await table.gm.run("party create", name="Crew")
    for name in names:
        await table.gm.import_file(file_of("whole", name, choices={"folk": "hill"}, npc=True))
        await table.gm.run("party add", party="Crew", character=name)
    for counter in counters:
        await table.gm.run("counter", name=counter["name"], change="-1", party="Crew")
    rested = await table.gm.run("rest", party="Crew")
    undone = await rested.followups[-1].press("Undo")
    assert undone.followups and all(each.private for each in undone.followups)
