import asyncio

from bot.usecases.play import counters
from core_rules.files.game_file import starter_source
from core_rules.play.counter_changes import AskedChange
from core_rules.play.counters import MoveKind
from tests.cogs.playing import STANDARD_ARRAY, actor, give, medic, stored, undo_latest
from tests.engines import both_engines


async def life(table, name="Mira"):
    counter = (await stored(table, name)).sheet.counters[0]
    return counter.current, counter.maximum


async def party_of(table, names):
    await table.gm.run("party create", name="Crew")
    await table.gm.run("party add", party="Crew", character=names)


async def test_damage_and_healing_show_before_and_after_and_can_be_undone(table):
    alice = table.alice
    await alice.premade("Mira")
    await party_of(table, "Mira")

    first = await alice.run("damage", amount=5)
    assert "Life Points 22 → 17 of 22" in first.text
    assert not first.private
    assert "17 → 14" in (await table.gm.run("damage", amount=3, character="Mira")).text
    assert "14/22" in (await alice.run("sheet")).text
    assert "14/22" in (await table.gm.run("party show")).text

    assert "not your character" in (await first.seen_by(table.bob).press("Undo")).text
    assert "no character called" in (await table.bob.run("damage", amount=1, character="Mira")).text
    undo = first.custom_id("Undo")
    assert "14 → 19" in (await first.press("Undo")).text
    assert "already been undone" in (await first.press_raw(undo)).text

    healed = await alice.run("heal", amount=100)
    assert "19 → 22" in healed.text
    full = await alice.run("heal", amount=1)
    assert "already full" in full.text
    assert not full.buttons
    await healed.press("Undo")
    for amount, reason in [(0, "must be 1 to"), (-4, "is negative")]:
        assert reason in (await alice.run("damage", amount=amount)).text
    assert await life(table) == (20, 22)  # with the first healing undone, the second one counts


async def test_a_character_who_is_down_cannot_buy_life_points(table):
    alice = table.alice
    await alice.premade("Mira")
    await give(table, "Mira", 30_000)
    earlier_offer = await alice.run("upgrade", stat="life points")

    blow = await alice.run("damage", amount=50)
    assert "22 → 0 of 22 · down" in blow.text
    assert "down" in (await alice.run("sheet")).text
    for stat in ("life points", "strength"):  # Strength feeds Life Points
        preview = await alice.run("upgrade", stat=stat)
        assert "who is down" in preview.text
        assert not preview.buttons["Confirm"]
    await earlier_offer.press("Confirm")
    assert await life(table) == (0, 22)

    assert "0 → 1 of 22 · back up" in (await alice.run("heal", amount=1)).text
    await alice.buy("life points")
    assert await life(table) == (6, 27)


async def test_an_upgrade_and_its_undo_keep_the_damage_taken(table):
    await table.alice.premade("Mira")
    await give(table, "Mira", 26_000)
    await table.alice.run("damage", amount=7)
    for stat, raised in (("life points", (20, 27)), ("fortitude", (16, 23))):
        await table.alice.buy(stat)
        assert await life(table) == raised
        await undo_latest(table, "Mira")
        assert await life(table) == (15, 22)


@both_engines
async def test_simultaneous_hits_all_count(table):
    await table.alice.premade("Mira")
    hitters = [actor(table.alice), actor(table.gm)] * 10
    results = await asyncio.gather(
        *(
            table.app.run(each, counters.change_counter, "Mira", AskedChange(MoveKind.DAMAGE, 1))
            for each in hitters
        )
    )
    assert sorted(result.outcomes[0].counters[0].after.current for result, _ in results) == list(range(2, 22))
    assert await life(table) == (2, 22)


async def test_a_gm_heals_a_whole_party_without_showing_its_npcs(table):
    gm = table.gm
    await table.alice.import_file(medic("Mira", damage={"life_points": 10}))
    await table.bob.import_file(medic("Vex", damage={"life_points": 2}))
    await table.bob.typed("Tav", STANDARD_ARRAY, "5e", "Scores only")
    await gm.import_file(medic("Warden", npc=True, damage={"life_points": 9}))
    await party_of(table, "Mira, Vex, Tav, Warden")

    assert "Only a GM" in (await table.alice.run("heal", amount=5, party="Crew")).text
    assert "not both" in (await gm.run("heal", amount=5, party="Crew", character="Mira")).text
    assert "tracks no damage" in (await table.bob.run("damage", amount=1, character="Tav")).text

    reply = await gm.run("heal", amount=5, party="Crew")
    assert all(part in reply.text for part in ("12 → 17", "20 → 22", "Left out: 1 character"))
    assert not reply.private
    assert "Warden" not in reply.text
    (aside,) = reply.followups
    assert aside.private
    assert "Warden: Life Points 13 → 18" in aside.text

    assert "Only a GM" in (await reply.seen_by(table.alice).press("Undo")).text
    await reply.press("Undo")
    assert [(await life(table, name))[0] for name in ("Mira", "Vex", "Warden")] == [12, 20, 18]


async def test_a_game_can_track_more_than_one_thing(table):
    await table.gm.install(starter_source() + b'\n[[trackers]]\nstat = "defence"\n')
    skills = dict.fromkeys(["climbing", "haggling", "healing", "lore", "riding", "stealth", "tracking"], 1)
    scores = {"grit": 1, "grace": 1, "wits": 1} | skills
    await table.alice.import_file(medic(ruleset="lantern-road", choices={"calling": "scout"}, scores=scores))
    assert list(await table.alice.suggestions("damage", "tracker")) == ["Health", "Defence"]
    assert "Defence 7 → 5" in (await table.alice.run("damage", amount=2, tracker="def")).text
    assert "Health 12 → 11" in (await table.alice.run("damage", amount=1)).text
