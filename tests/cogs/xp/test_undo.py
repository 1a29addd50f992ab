from tests.cast import NINE_AND_FOUR, SCALED, crowd, enlist, set_house_rule, stored, undo, xp_of
from tests.cogs.sheets.whole import file_of
from tests.core_rules.samples import point_buy, whole_file
from tests.table import Panel


async def attempt(gm, what, **options):
    return (await (await gm.run("xp undo", **options)).pick(what)).text


async def test_a_purchase_is_undone_once_at_the_price_that_was_paid(table):
    gm, mira = table.gm, await enlist(table.alice, "Mira")
    assert "nothing to undo" in (await gm.run("xp undo")).text
    await gm.run("xp give", amount="25k", character="Mira")
    await table.alice.buy("Strength")
    before = (await stored(table, mira))[1]
    await set_house_rule(table, "rainwall", "Price: Trait", "40000")
    first, second = [await (await gm.run("xp undo")).pick("-25,000") for _ in range(2)]
    assert "0 → 25,000 XP" in first.text
    assert "Strength: 5 → 4" in first.text
    await first.press("Confirm")
    assert "already been undone" in (await second.press("Confirm")).text

    character, entries = await stored(table, mira)
    assert (character.progress.xp, character.progress.bought) == (25_000, {})
    assert entries[:-1] == before
    assert (entries[-1].xp, entries[-1].points, entries[-1].reverses) == (25_000, -1, 2)
    assert (await gm.run("xp undo")).options == ["+25,000 XP · Award"]


async def test_a_party_award_is_undone_for_everyone_or_nobody(table):
    gm, bob = table.gm, table.bob
    both = [await enlist(table.alice, "Mira"), await enlist(bob, "Rook")]
    await gm.run("xp give", amount="1500", character="Rook")
    await bob.buy("Reflex")
    await gm.run("xp give", amount="2000", character="Mira, Rook")
    question = await (await gm.run("xp undo", character="Mira")).pick("+2,000")
    assert "Rook (bob): 2,000 → 0 XP" in question.text
    await bob.buy("Speed")
    await bob.run("xp spend", amount="100", reason="Rope")

    refusal = (await question.press("Confirm")).text
    assert "Rook (bob): That would overdraw them by 1,600 XP" in refusal
    assert "First undo #5 (Spent: Rope, 100 XP) and #4 (Bought Speed +1, 1,500 XP)." in refusal
    assert await xp_of(table, *both) == [2000, 400]

    await (await bob.run("character delete", character="Rook")).press("Confirm")
    assert "/character restore" in await attempt(gm, "+2,000")
    await gm.run("character restore", character="Rook")
    for what in ("-100 XP", "-1,500 XP · Bought Speed", "+2,000"):
        await undo(gm, what)
    assert await xp_of(table, *both) == [0, 0]
    assert "0 in hand · 1,500 earned" in (await bob.run("sheet")).text


async def test_an_undo_that_would_make_a_score_illegal_names_what_to_undo_first(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    await enlist(alice, "Mira", NINE_AND_FOUR)
    await gm.run("xp give", amount="100k", character="Mira")
    await gm.run("character adjust", character="Mira", stat="Aptitude", amount=-1, reason="A curse")
    for stat in ("Aptitude", "Aptitude", "Speed"):
        await alice.buy(stat)
    refusal = await attempt(gm, "Adjusted")
    assert "Aptitude 11" in refusal
    assert "First undo #4 (Bought Aptitude +1, 25,000 XP)." in refusal
    await undo(gm, "-25,000")
    await undo(gm, "Adjusted")
    assert (await alice.run("sheet")).stat("Aptitude") == "10"

    await enlist(bob, "Sword", SCALED)
    await gm.run("xp give", amount="63", character="Sword")
    await bob.buy("Wisdom Aptitude")
    await bob.buy("Wisdom Scale")
    refusal = await attempt(gm, "-3 XP", character="Sword")
    assert "5/4" in refusal
    assert "First undo #3 (Bought Wisdom Scale +1, 60 XP)." in refusal


async def test_older_actions_and_takes_can_be_undone(table):
    gm, mira = table.gm, await enlist(table.alice, "Mira")
    await gm.run("xp give", amount="100", character="Mira")
    await gm.run("xp take", amount="40", character="Mira")
    for _ in range(25):
        await gm.run("xp give", amount="1", character="Mira")
    listing = await (await gm.run("xp undo")).press("›")
    assert listing.options == ["-40 XP · Taken", "+100 XP · Award"]
    await (await listing.pick("-40")).press("Confirm")
    progress = (await stored(table, mira))[0].progress
    assert (progress.xp, progress.earned) == (125, 125)


async def test_undoing_an_award_is_announced_where_the_award_was(table):
    gm, backstage = table.gm, table.guild.create_text_channel("backstage")
    await crowd(table, ["Ash", "Gone"])
    for _ in range(2):
        await gm.run("xp give", amount="500", character="Ash, Gone", reason="The bridge")
    await (await gm.run("character delete", character="Gone")).press("Confirm")

    (announcement,) = (await undo(gm, "+500")).followups
    assert not announcement.private
    assert "The bridge" in announcement.text
    assert "Ash (player1): 1,000 → 500 XP" in announcement.text
    assert "Gone" not in announcement.text

    assert not (await undo(gm, "+500", where=backstage)).followups
    assert "500 → 0 XP" in Panel(gm, table.channel.id, table.channel.history()[-1].id).text


async def test_undoing_an_npcs_award_stays_private(table):
    await enlist(table.gm, "Villain", npc=True)
    await table.gm.run("xp give", amount="500", character="Villain")
    undone = await undo(table.gm, "+500")
    assert undone.private
    assert not undone.followups


async def test_awards_of_one_amount_can_be_told_apart(table):
    gm = table.gm
    await crowd(table, ["Ash", "Bo", "Cy", "Di"])
    await (await gm.run("party create", name="Day")).pick("Ash", "Bo")
    await (await gm.run("party create", name="Night")).pick("Cy", "Di")
    table.app.clock = lambda: 1_800_000_000
    for party in ("Day", "Night", "Night"):
        await gm.run("xp give", amount="100", party=party)
    await gm.run("xp give", amount="100", character="Ash, Di")

    listing = await gm.run("xp undo")
    shown = [(o["label"], o["description"]) for part in listing.parts for o in part.get("options", [])]
    when = "15 Jan 2027 08:00 UTC"
    assert shown == [
        ("+100 XP · Award", f"Ash and Di · {when}"),
        ("+100 XP · Award (Night)", f"2 of 2 · Cy and Di · {when}"),
        ("+100 XP · Award (Night)", f"1 of 2 · Cy and Di · {when}"),
        ("+100 XP · Award (Day)", f"Ash and Bo · {when}"),
    ]


async def test_an_award_is_judged_by_the_levels_that_the_character_plays_by(table):
    def version(level):
        return whole_file(
            point_buy("Stats", ["Might"], budget=0, ceiling=9),
            derived=[{"name": "Level", "formula": level}],
            pools=[{"name": "Ability points", "size": "(level - 1) * 2", "lasting": True}],
            upgrades=[{"name": "Stat", "stats": ["stats"], "price": 2, "pool": "ability_points"}],
        )

    await table.gm.install(version("1 + xp_earned / 100"))
    await table.alice.import_file(file_of("whole", "Mira", scores={"might": 0}))
    await table.gm.run("xp give", character="Mira", amount="100")
    assert "Might" in (await table.alice.buy("Might")).text
    await table.gm.install(version("1"))
    refused = await (await table.gm.run("xp undo")).pick("+100 XP")
    assert "Ability points: 2 more is spent than has been earned" in refused.text
