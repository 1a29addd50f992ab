import re

from bot.usecases.xp import upgrade_hint
from core_rules.play import shop
from tests.cast import SCALED, SPARE, crowd, enlist, every_page, stored, undo, xp_of
from tests.engines import both_engines


async def test_amounts_are_read_as_typed_and_a_balance_never_goes_below_zero(table):
    gm, mira, rook = table.gm, await enlist(table.alice, "Mira"), await enlist(table.bob, "Rook")
    for amount in ("25000", "25,000", "25 000", "25k", "1.2k"):
        await gm.run("xp give", amount=amount, character="Mira")
    for amount, why in (
        ("25.000", "ambiguous"),
        ("-5", "negative"),
        ("0", "must be"),
        ("lots", "not an amount"),
    ):
        refused = await gm.run("xp give", amount=amount, character="Mira")
        assert why in refused.text
        assert refused.private
    assert "Rook (bob) has only 0 XP" in (await gm.run("xp take", amount="200", character="Mira, Rook")).text
    assert await xp_of(table, mira, rook) == [101_200, 0]

    await gm.run("xp take", amount="1200", character="Mira")
    assert "1 too few" in (await table.alice.run("xp spend", amount="100001", reason="A ship")).text
    assert "Say what" in (await table.alice.run("xp spend", amount="1", reason=" ")).text
    assert "99,500 XP left" in (await table.alice.run("xp spend", amount="500", reason="Lockpicking")).text
    assert "99,500 in hand · 100,000 earned" in (await table.alice.run("sheet")).text


async def test_a_party_award_says_who_was_left_out_and_who_can_upgrade(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    playing = [await enlist(alice, "Mira"), await enlist(bob, "Rook", ("rainwall", "fixer", None))]
    playing.append(await enlist(gm, "Pet", ("rainwall", None, "6 6 6 5 5 5")))
    resting = [await enlist(alice, name) for name in ("Elder", "Gone", "Redo")]
    resting.append(await enlist(gm, "Villain", npc=True))
    await (await gm.run("setup")).press("Turn on", 1)
    resting.append(await enlist(bob, "Novice"))
    picker = await gm.run("party create", name="Crew")
    assert "Nobody in Crew" in (await gm.run("xp give", amount="1", party="Crew")).text
    await picker.pick(*picker.options)
    await alice.run("character retire", character="Elder")
    await (await alice.run("character delete", character="Gone")).press("Confirm")
    await (await gm.run("character reopen", character="Redo")).press("Confirm")

    award = await gm.run("xp give", amount="1200", party="Crew", reason="The bridge")
    assert await xp_of(table, *playing, *resting) == [1200] * 3 + [0] * 5
    assert not award.private
    assert "The bridge" in award.text
    assert re.findall(r"- (\w+).*can afford", award.text) == ["Mira", "Rook"]  # by their discounts
    assert re.findall(r"- (\w+).*GM's own", award.text) == ["Pet"]
    assert dict(re.findall(r"Left out: (\w+), (.+)\.", award.text)) == {
        "Elder": "retired",
        "Novice": "not approved yet",
        "Redo": "being built",
    }
    assert "Gone" not in award.text
    (aside,) = award.followups
    assert aside.private
    assert "Villain" in aside.text
    assert "own character" in (await gm.run("xp log", character="Pet")).text
    assert "own character" not in (await alice.run("xp log", character="Mira")).text

    await gm.run("xp give", amount="7", character="Elder")
    assert await xp_of(table, resting[0]) == [7]
    assert "not both" in (await gm.run("xp give", amount="1", party="Crew", character="Mira")).text


@both_engines
async def test_an_award_that_spans_games_asks_first_and_is_made_once(table):
    gm, both = table.gm, [await enlist(table.alice, "Mira"), await enlist(table.bob, "Sword", SCALED)]
    question = await gm.run("xp give", amount="1200", character="Mira, Sword")
    assert "Rainwall: Mira" in question.text
    assert "Aptitude & Scale: Sword" in question.text
    await question.press("Cancel")
    assert await xp_of(table, *both) == [0, 0]

    picker = await (await gm.run("xp give", amount="5")).pick("Mira", "Sword")
    question = await picker.press("Confirm")
    assert await xp_of(table, *both) == [0, 0]
    for _ in range(3):
        question.send_raw(question.custom_id("Confirm"))
    await table.env.settle()
    assert await xp_of(table, *both) == [5, 5]


async def test_six_of_forty_are_picked_across_pages(table):
    await crowd(table, [f"Hero {number:02}" for number in range(1, 41)])
    picker = await table.gm.run("xp give", amount="1.2k", reason="Tonight")
    assert not picker.buttons["Confirm"]
    await picker.pick("Hero 01", "Hero 02", "Hero 03", "Hero 25")
    assert len((await picker.press("›")).options) == 15
    await picker.pick("Hero 26", "Hero 33", "Hero 40")
    await table.restart()
    await picker.press("‹")
    ticked = [o["label"] for part in picker.parts for o in part.get("options", []) if o.get("default")]
    assert ticked == ["Hero 01", "Hero 02", "Hero 03", "Hero 25"]
    assert "6 picked" in (await picker.pick("Hero 01", "Hero 03", "Hero 25")).text

    (announcement,) = (await picker.press("Confirm")).followups
    assert not announcement.private
    came = [1, 3, 25, 26, 33, 40]
    assert list(map(int, re.findall(r"Hero (\d+)", announcement.text))) == came
    assert await xp_of(table, *range(1, 41)) == [1200 * (number in came) for number in range(1, 41)]


async def test_spare_xp_is_the_first_entry_and_is_never_credited_twice(table):
    gm, alice = table.gm, table.alice
    sage = await enlist(alice, "Sage", SPARE)
    await gm.run("xp give", amount="10", character="Sage")
    await alice.buy("Manipulation Scale")

    async def rebuilt(rank=None, scores=None):
        await (await gm.run("character reopen", character="Sage")).press("Confirm")
        wizard = await alice.newchar("Sage", None)
        if rank:
            await (await (await wizard.press("Back")).press("Back")).pick(rank)
            await (await wizard.type_scores(scores)).press("Next")
        finish = wizard.custom_id("Finish")
        await wizard.press("Finish")
        await wizard.press_raw(finish)
        return (await stored(table, sage))[0].progress

    progress = await rebuilt()
    assert (progress.xp, progress.earned) == (46, 46)
    entries = (await stored(table, sage))[1]
    assert [(e.kind, e.xp) for e in entries] == [
        ("creation", 36),
        ("award", 10),
        ("purchase", -45),
        ("undo", 45),
    ]
    assert not [label for label in (await gm.run("xp undo")).options if "36" in label]
    # This build has 1 spare AP, so 33 of the 36 XP go back.
    progress = await rebuilt("Rank 4", "dex 10/4 ref 10/4 man 8/3")
    assert (progress.xp, progress.earned) == (13, 13)


async def test_the_log_says_who_when_why_the_change_and_the_balance(table):
    await enlist(table.alice, "Mira")
    assert "Nothing has been" in (await table.alice.run("xp log")).text
    table.app.clock = lambda: 1_800_000_000
    await table.gm.run("xp give", amount="2000", character="Mira", reason="The bridge")
    await table.alice.buy("Speed")
    await undo(table.gm, "-1,500")
    assert (await table.alice.run("xp log")).text.splitlines()[1:] == [
        "XP 2,000 in hand · 2,000 earned",
        "+1,500 XP · Undid #2 (Speed +1)",
        "#3 · balance 2,000 · gm · <t:1800000000:d>",
        "-1,500 XP · Bought Speed +1",
        "#2 · balance 500 · alice · <t:1800000000:d>",
        "+2,000 XP · Award: The bridge",
        "#1 · balance 2,000 · gm · <t:1800000000:d>",
    ]


async def test_the_log_pages_both_ways_without_cutting_a_reason(table):
    await enlist(table.alice, "*" * 64)
    longest = "*_" * 100
    for reason in [longest] * 20 + ["Short"] * 15:
        await table.gm.run("xp give", amount="1", character="*", reason=reason)

    def numbers(panel):
        return list(map(int, re.findall(r"^#(\d+) ", panel.text, re.MULTILINE)))

    log = await table.alice.run("xp log")
    pages = await every_page(log, lambda panel: (numbers(panel), panel.text.count(longest)))
    assert len(pages[0][0]) == 15
    assert [number for shown, _ in pages for number in shown] == list(range(35, 0, -1))
    assert sum(whole for _, whole in pages) == 20
    for shown, _ in pages[-2::-1]:
        assert numbers(await log.press("‹")) == shown
    assert not log.buttons["‹"]
    assert numbers(await log.press("»"))[-1] == 1


async def test_a_total_is_split_evenly_and_what_is_left_over_is_said(table):
    gm, log = table.gm, await table.keep_a_log()
    await crowd(table, ["Ash", "Bo", "Cy", "Di"])
    await (await gm.run("party create", name="Crew")).pick("Ash", "Bo", "Cy", "Di")
    await (await gm.run("character reopen", character="Di")).press("Confirm")

    award = await gm.run("xp give", amount="1000", party="Crew", split=True)
    assert "333 XP each, with 1 XP left over" in award.text
    assert "333 each and 1 left over" in log()[-1]
    assert "less than 1 each" in (await gm.run("xp give", amount="2", party="Crew", split=True)).text
    assert await xp_of(table, 1, 2, 3, 4) == [333, 333, 333, 0]

    picker = await (await gm.run("xp give", amount="10", split=True)).pick("Ash", "Bo")
    assert "5 XP each, with nothing left over" in picker.text
    await picker.press("Confirm")
    await undo(gm, "+333")
    assert await xp_of(table, 1, 2, 3) == [5, 5, 0]


async def test_the_hint_judges_a_bounded_number_of_offers(table, monkeypatch):
    await crowd(table, ["Ash", "Bo"])
    judged = []

    def refused(sheet, key):
        judged.append(key)
        return shop.Offer(key, key, 1, 1, "not now")

    monkeypatch.setattr(upgrade_hint, "_OFFERS_JUDGED", 6)
    monkeypatch.setattr(shop, "offer", refused)
    assert "can afford" not in (await table.gm.run("xp give", amount="1m", character="Ash, Bo")).text
    assert len(judged) == 6


async def test_a_gm_can_neither_pay_nor_roll_a_character_who_waits_for_approval(table):
    gm = table.gm
    await (await gm.run("setup")).press("Turn on", 1)
    novice = await enlist(table.alice, "Novice")
    assert "not approved yet" in (await gm.run("xp give", amount="5", character="Novice")).text
    assert await xp_of(table, novice) == [0]
    assert await gm.suggestions("xp give", "character", "Nov") == {}
    assert "waiting for a GM's approval" in (await gm.run("roll", stat="Strength", character="Novice")).text


async def test_the_hint_is_worked_out_after_the_award_is_saved(table, monkeypatch):
    await crowd(table, ["Ash"])
    table.expects_errors = True
    monkeypatch.setattr(shop, "price_of", None)
    await table.gm.run("xp give", amount="٥٠", character="Ash")
    assert await xp_of(table, 1) == [50]
