import asyncio
from pathlib import Path

from bot.usecases.play import counters
from core_rules.play.counter_changes import read_change
from tests.cast import enlist
from tests.cogs.playing import STANDARD_ARRAY, actor, give, stored
from tests.cogs.sheets.whole import file_of, keeper, soldier
from tests.core_rules.samples import small_game
from tests.engines import both_engines

RAINWALL_1_0 = Path(__file__).parents[2] / "releases" / "1.0" / "character.json"
VIGOUR = {"name": "Vigour", "max": "might * 2"}


async def standing(table, name="Mira"):
    return {counter.name: counter.text for counter in (await stored(table, name)).sheet.counters}


async def party_of(table, names):
    await table.gm.run("party create", name="Crew")
    await table.gm.run("party add", party="Crew", character=names)


async def small_character(table, *counters_of_the_game, **keys):
    await table.gm.install(small_game(format=2, counters=list(counters_of_the_game), **keys))
    await table.alice.import_file(file_of("small", "Mira", scores={"might": 4, "grace": 2}))


async def test_a_gm_hands_out_luck_and_its_player_can_only_spend_it(table):
    alice, gm = table.alice, table.gm
    await enlist(alice, "Mira")
    for change in ("+1", "3", "reset"):
        assert "Only a GM can give" in (await alice.run("counter", name="luck", change=change)).text
    assert "Only a GM can give" in (await alice.run("heal", amount=1, tracker="luck")).text
    assert "cannot spend 1: Luck is at 0" in (await alice.run("counter", name="luck", change="-1")).text

    gift = await gm.run("counter", name="Luck", change="+8", character="Mira")
    assert "Luck 0 → 6 of 6 · no room for 2" in gift.text
    assert not gift.private
    spent = await alice.run("counter", name="luck", change="-6")
    assert "6 → 0 of 6" in spent.text
    assert "down" not in spent.text

    assert "Only a GM" in (await gift.seen_by(alice).press("Undo")).text
    assert "After that came 6 spent" in (await gift.press("Undo")).text
    assert "0 → 6" in (await spent.press("Undo")).text
    assert "6 → 0" in (await gift.press("Undo")).text
    assert "Life Points 22 → 20" in (await alice.run("damage", amount=2)).text


async def test_changes_are_read_as_people_type_them(table):
    await table.alice.import_file(keeper())
    typed = {" + 2 ": 5, "−1": 4, "– 1": 3, "＝７": 7, "1,200": 1200, "0": 0, "RESET": 3}
    for change, total in typed.items():
        assert f"→ {total}" in (await table.alice.run("counter", name="FATE", change=change)).text
    refused = {
        "lots": "Write +2, -1",
        "+": "Write +2, -1",
        "+0": "must be 1 to",
        "1.5": "not a whole number",
        "--2": "negative",
    }
    for change, reason in refused.items():
        assert reason in (await table.alice.run("counter", name="fate", change=change)).text
    assert "Which counter: Physical Stress, " in (await table.alice.run("counter", change="+1")).text
    assert "Did you mean Fate points" in (await table.alice.run("counter", name="fait points")).text
    assert "can be 4 at most" in (await table.alice.run("counter", name="phys", change="5")).text
    assert await standing(table) == {"Physical Stress": "0/4", "Mental Stress": "0/6", "Fate points": "3"}


async def test_damage_marks_stress_boxes_and_healing_clears_them(table):
    alice = table.alice
    await alice.import_file(keeper())
    assert list(await alice.suggestions("damage", "tracker")) == ["Physical Stress", "Mental Stress"]
    first = await alice.run("damage", amount=3)
    assert "Physical Stress 0 → 3 of 4" in first.text
    second = await alice.run("damage", amount=3)
    assert second.text.startswith("Mira: Physical Stress 3 → 4 of 4 · no room for 2\n")
    assert "Mental Stress 0 → 2 of 6" in (await alice.run("damage", amount=2, tracker="mental")).text
    assert "4 → 3" in (await first.press("Undo")).text  # the second hit now fits
    assert "3 → 0" in (await alice.run("heal", amount=9)).text
    assert "already empty" in (await alice.run("heal", amount=1)).text


async def test_a_reset_raises_fate_points_to_refresh_and_never_lowers_them(table):
    gm = table.gm
    for person, name in ((table.alice, "Mira"), (table.bob, "Vex"), (gm, "Warden")):
        await person.import_file(keeper(name, npc=person is gm))
    await enlist(table.bob, "Medic")
    await party_of(table, "Mira, Vex, Warden, Medic")
    await table.alice.run("counter", name="fate", change="-3")
    compel = await gm.run("counter", name="fate", change="+2", character="Vex")
    await gm.run("character adjust", character="Warden", stat="refresh", amount=1, reason="Milestone")
    assert (await standing(table, "Warden"))["Fate points"] == "3"

    assert "Only a GM" in (await table.alice.run("counter", name="fate", change="reset", party="Crew")).text
    assert list(await gm.suggestions("counter", "name", "fate", party="Crew")) == ["Fate points"]
    reset = await gm.run("counter", name="fate", change="reset", party="Crew")
    assert reset.text.splitlines() == [
        "Mira: Fate points 0 → 3",
        "Vex: Fate points 5 → 5 · no change",
        "Left out: 1 character not in play or without that counter.",
    ]
    (aside,) = reset.followups
    assert (aside.private, aside.text) == (True, "Warden: Fate points 3 → 4")

    await table.restart()
    assert "5 → 3" in (await compel.press("Undo")).text
    await reset.press("Undo")
    assert [(await standing(table, name))["Fate points"] for name in ("Mira", "Vex")] == ["0", "3"]


async def test_a_player_on_a_phone_changes_counters_without_typing(table):
    await table.alice.import_file(keeper())
    panel = await table.alice.run("counter")
    assert panel.private
    await table.restart()

    (told,) = (await panel.press("−1", nth=2)).followups
    assert (told.private, told.text) == (False, "Mira: Fate points 3 → 2")
    await panel.press("+1")
    await (await panel.press("Type…", nth=1)).submit(change="+4")
    assert all(each in panel.text for each in ("Physical Stress 1/4", "Mental Stress 4/6", "Fate points 2"))
    await panel.press("Reset", nth=1)
    await told.press("Undo")
    assert await standing(table) == {"Physical Stress": "1/4", "Mental Stress": "0/6", "Fate points": "3"}


async def test_a_gm_has_buttons_for_a_party_and_a_player_none_for_giving_luck(table):
    await enlist(table.alice, "Mira")
    await enlist(table.bob, "Vex")
    await party_of(table, "Mira, Vex")
    panel = await table.gm.run("counter", party="Crew")
    await panel.press("+1", nth=1)
    assert "Luck\nMira 1/6 · Vex 1/6" in panel.text
    assert (await table.alice.run("counter")).buttons == {
        "−1": True,
        "+1": False,
        "Reset": False,
        "Type…": True,
    }


async def test_the_panel_pages_at_the_most_counters_with_the_longest_words(table):
    await small_character(table, *({"name": f"{n}" + "界" * 39, "description": "*" * 300} for n in range(8)))
    panel = await table.alice.run("counter", name="7")
    assert "2 of 2" in panel.buttons
    await panel.press("+1", nth=3)
    assert "7" + "界" * 39 + " 1" in panel.text
    assert "0界" in (await panel.press("‹")).text


async def test_spending_the_last_of_a_counter_puts_nobody_down_or_stops_them_buying_more(table):
    await small_character(table, VIGOUR, upgrades=[{"name": "Might", "stats": ["might"], "price": 1}])
    await give(table, "Mira", 1)
    assert (await table.alice.run("counter", change="-8")).text == "Mira: Vigour 8 → 0 of 8"
    assert "tracks no damage" in (await table.alice.run("damage", amount=1)).text
    await table.alice.buy("might")
    assert await standing(table) == {"Vigour": "2/10"}


async def test_a_counter_that_fills_can_put_a_character_down(table):
    await small_character(table, {"name": "Wounds", "max": "might", "damage": "fills", "down": True})
    await table.alice.run("damage", amount=3)
    adjusted = await table.gm.run("character adjust", character="Mira", stat="might", amount=-1, reason="Ill")
    assert "This puts Mira down: Wounds 3/3" in adjusted.text
    assert "3 → 2 of 3 · back up" in (await table.alice.run("heal", amount=1)).text


async def test_undo_stays_true_when_new_rules_change_how_a_counter_starts(table):
    await small_character(table, VIGOUR)
    first = await table.alice.run("counter", change="-3")
    await table.gm.install(small_game(format=2, counters=[VIGOUR | {"start": "empty"}]))
    assert "5 → 4" in (await table.alice.run("counter", change="-1")).text
    assert "4 → 7" in (await first.press("Undo")).text


async def test_a_character_from_the_first_release_has_luck(table):
    await table.gm.import_file(RAINWALL_1_0.read_bytes())
    await table.gm.run("counter", name="luck", change="+2", character="Mira")
    assert await standing(table) == {"Life Points": "19/23", "Luck": "2/6"}


async def test_hit_points_come_with_a_class_and_rise_with_a_level(table):
    await table.bob.typed("Old", STANDARD_ARRAY, "5e", "Scores only")
    assert "/character update" in (await table.bob.run("counter")).text
    await table.alice.import_file(soldier())
    assert "Hit Points 13 → 8 of 13" in (await table.alice.run("damage", amount=5)).text
    await give(table, "Tav", 300)
    assert await standing(table, "Tav") == {
        "Hit Points": "17/22",
        "Temporary Hit Points": "0",
        "Hit Dice": "2/2",
        "Stonecunning": "2/2",
        "Second Wind": "2/2",
        "Action Surge": "1/1",
        "Heroic Inspiration": "0/1",
        "Death Save Successes": "0/3",
        "Death Save Failures": "0/3",
    }
    assert "17 → 22" in (await table.alice.run("counter", name="hp", change="reset")).text


@both_engines
async def test_nobody_spends_one_point_twice(table):
    await table.alice.import_file(keeper())
    spend = (counters.change_counter, "Mira", read_change("-1"), "fate")
    tries = [table.app.run(actor(each), *spend) for each in [table.alice, table.gm] * 4]
    results = await asyncio.gather(*tries, return_exceptions=True)
    assert sum("cannot spend" in str(each) for each in results if isinstance(each, Exception)) == 5
    assert (await standing(table))["Fate points"] == "0"


async def test_a_counter_is_found_by_its_initials_or_by_one_of_its_words(table):
    alice = table.alice
    await alice.import_file(soldier())
    assert "Hit Points 13 → 10" in (await alice.run("counter", name="HP", change="-3")).text
    assert list(await alice.suggestions("counter", "name", "hp")) == ["Hit Points"]
    await alice.import_file(keeper())
    mira = {"character": "Mira", "change": "+1"}
    assert "Fate points 3 → 4" in (await alice.run("counter", name="fp", **mira)).text
    assert "Physical Stress 0 → 1" in (await alice.run("counter", name="p", **mira)).text
    either = await alice.run("counter", name="stress", **mira)
    assert "could be Physical Stress or Mental Stress" in either.text
