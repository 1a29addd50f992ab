"""/character update: which steps it opens, and what stays."""

import json

from core_rules import check_character
from tests.cast import every_tab
from tests.cogs import playing
from tests.cogs.characters.updating import (
    SOLD,
    STATS,
    TALENTS,
    exported,
    finished,
    reviewed,
    sheet_of,
    update,
    version,
    veteran,
)
from tests.core_rules.samples import catalogue, choice, point_buy
from tests.whole_characters import give, tick, write, write_in


def stats(panel):
    return [int(panel.stat(name)) for name in ("Might", "Grace", "Wits")]


async def test_a_new_step_is_all_that_opens_and_play_is_kept(table):
    await veteran(table)
    await table.alice.buy("Might")
    await table.alice.run("damage", amount=4)
    await table.gm.install(version(STATS, TALENTS))

    panel = await update(table.alice)
    assert "Update · Whole · Step 1 of 2: Talents" in panel.text
    assert not panel.buttons["Back"]
    await reviewed(await tick(panel, "Quick"))
    assert "New in Talents: Quick" in panel.text
    assert panel.options == ["Talents"]
    assert "Quick" not in (await sheet_of(table)).text

    assert "Updated." in (await panel.press("Finish")).text
    sheet = await sheet_of(table)
    assert stats(sheet) == [5, 3, 2]
    assert all(text in sheet.text for text in ("Quick", "Health 11/15", "XP 90 in hand · 100 earned"))
    assert check_character(await table.alice.export()).legal
    assert "is up to date" in (await table.alice.run("character update")).text


async def test_a_control_from_creation_cannot_reach_an_old_step(table):
    await table.gm.install(version())
    panel = await (await table.alice.newchar("Mira", "whole")).type_scores("4 3 2")
    old_controls = [await panel.id_of(label) for label in ("Random", "Start over")]
    await finished(panel)
    await table.gm.install(version(STATS, TALENTS))

    panel = await update(table.alice)
    for custom_id in old_controls:
        assert "Talents" in (await panel.press_raw(custom_id)).text
    await finished(await panel.press("All random"))
    assert stats(await sheet_of(table)) == [4, 3, 2]


async def test_a_step_that_is_no_longer_legal_must_be_mended(table):
    await veteran(table)
    await table.gm.install(version(STATS | {"budget": 7}))
    panel = await update(table.alice)
    assert "2 points over budget" in panel.text
    assert not (await reviewed(panel)).buttons["Finish"]
    assert "not legal yet" in (await panel.press_raw(panel.custom_id("Finish"))).text

    await reviewed(await (await panel.press("Back")).type_scores("Might 2"))
    assert "Might: 4 → 2" in panel.text
    assert "Health: 14 → 12" in panel.text
    await panel.press("Finish")
    assert stats(await sheet_of(table)) == [2, 3, 2]


async def test_more_points_can_be_spent_but_the_old_ones_cannot_be_moved(table):
    await veteran(table)
    await table.gm.install(version(STATS | {"budget": 11}))
    panel = await update(table.alice)
    assert "can only add" in panel.text
    assert "so it keeps Might" in (await panel.type_scores("1 5 5")).text
    assert stats(panel) == [4, 3, 2]
    await finished(await panel.type_scores("Wits 4"))
    assert stats(await sheet_of(table)) == [4, 3, 4]


async def test_points_left_at_finish_are_named_and_can_be_added_later(table):
    panel = await finished(await table.alice.newchar("Mira", "5e"))
    assert "Not spent yet: 27 points of Abilities. Spend later with /character update" in panel.text
    await panel.press("Spend 27 unspent points")
    await finished(await panel.type_scores("15 14 8 8 8 8"))
    assert "Not spent yet: 11 points of Abilities" in panel.text

    panel = await update(table.alice)
    assert "so it keeps Strength" in (await panel.type_scores("8 14 15 12 10 8")).text
    await finished(await panel.type_scores("15 14 13 12 10 8"))
    assert "Not spent" not in panel.text
    assert list((await exported(table))["scores"].values()) == [15, 14, 13, 12, 10, 8]
    assert "Abilities" not in (await reviewed(await update(table.alice))).options


async def test_points_and_money_that_are_left_are_not_added_up(table):
    kit = point_buy("Kit", ["Rope"], budget=500, unit="credits", must_spend_all=False)
    await table.gm.install(version(STATS | {"must_spend_all": False}, kit))
    panel = await (await table.alice.newchar("Mira", "whole")).type_scores("1 1 1")
    await (await panel.go_on()).type_scores("Rope 1")
    assert "Spend unspent points" in (await finished(panel)).buttons


async def test_points_that_became_xp_open_nothing(table):
    await veteran(table, with_a_pool(spare_xp=10))
    assert "is up to date" in (await table.alice.run("character update")).text


async def test_a_medic_has_medical_before_the_skills_step_and_keeps_what_was_bought(table):
    await table.alice.premade("Mira")
    sheet = await sheet_of(table)
    assert (sheet.stat("Medical"), "Stealth" in sheet.text) == ("4", False)
    assert "untrained" not in (await table.alice.run("roll", stat="Medical", difficulty=2)).text
    assert "untrained" in (await table.alice.run("roll", stat="Stealth", difficulty=2)).text
    await table.gm.run("xp give", character="Mira", amount="2500")
    await table.alice.buy("Medical")
    assert check_character(await table.alice.export()).scores["medical"] == 5

    panel = await update(table.alice)
    await finished(await panel.type_scores("Stealth 10, Science 10, Climbing 10, Weather 9"))
    assert (await sheet_of(table)).stat("Medical") == "5"


async def test_an_optional_step_that_overspends_a_shared_pool_opens_no_old_step(table):
    shared = point_buy("Stats", ["Might", "Grace", "Wits"], pool="points")
    perks = catalogue("Perks", {"name": "Lucky", "cost": 2}, {"name": "Hunted", "cost": -2}, pool="points")
    await veteran(table, version(shared, perks | {"optional": True}, pools=[{"name": "Points", "size": 9}]))
    panel = await reviewed(await tick(await update(table.alice), "Lucky"))
    assert "2 too many" in panel.text
    assert panel.options == ["Perks"]

    await tick(await panel.pick("Perks"), "Hunted", untick=["Lucky"])
    await (await panel.press("Back")).type_scores("Wits 4")
    await finished(panel)
    assert stats(await sheet_of(table)) == [4, 3, 4]


async def test_a_choice_that_was_removed_is_asked_again_with_what_its_answer_breaks(table):
    def people(*options):
        return version(choice("People", *options), point_buy("Stats", ["Might", "Grace", "Wits"]))

    def option(name, budget):
        return {"name": name, "budgets": {"stats": budget}}

    await table.gm.install(people(option("Elf", 9), option("Orc", 9)))
    await table.alice.typed("Mira", "4 3 2", "whole", "Elf")
    await table.gm.install(people(option("Orc", 9), option("Imp", 6)))

    panel = await (await update(table.alice)).pick("Orc")
    assert "People: Elf → Orc" in panel.text
    assert panel.options == ["People"]
    await (await (await panel.pick("People")).pick("Imp")).type_scores("1 3 2")
    await (await (await panel.press("Back")).pick("Orc")).press("Finish")
    assert stats(await sheet_of(table)) == [4, 3, 2]


async def test_an_archetype_taken_later_brings_no_premade_scores(table):
    await table.alice.typed("Mira", "8 3 7 4 10 1")
    panel = await update(table.alice)
    assert "Step 2 of 5: Skills" in panel.text
    await (await panel.press("Back")).pick("Medic")
    assert "Pre-made" not in panel.text
    await finished(panel)
    document = await exported(table)
    assert document["choices"] == {"archetype": "medic"}
    assert (document["scores"]["aptitude"], document["scores"]["fortitude"]) == (8, 10)


async def test_what_the_new_version_lacks_is_refunded(table):
    await veteran(table)
    for stat in ("Wits", "Might", "Wits"):
        await table.alice.buy(stat)
    await table.gm.run("character adjust", character="Mira", stat="Wits", amount=1, reason="A book")
    await table.gm.install(version(STATS | {"stats": ["Might", "Grace"], "budget": 7}))

    panel = await update(table.alice)
    assert "Wits +2 is refunded: 20 XP." in panel.text
    assert "A GM's adjustment, Wits +1, is undone." in panel.text
    assert "In hand: 70 → 90 XP" in panel.text
    await panel.press("Finish")
    sheet = await sheet_of(table)
    assert (sheet.stat("Might"), "Wits" in sheet.text) == ("5", False)
    assert "XP 90 in hand · 100 earned" in sheet.text
    await table.alice.buy("Grace")
    document = await exported(table)
    assert [line.get("xp", 0) for line in document["ledger"]] == [100, -10, -10, -10, 0, 0, 10, 10, -10]
    assert check_character(json.dumps(document).encode()).legal


async def test_a_cap_blocks_the_players_answer_but_not_the_gms_change(table):
    await veteran(table)
    await table.alice.buy("Might")
    await table.alice.buy("Might")
    gifts = choice("Gift", {"name": "Giant", "adds": {"might": 1}}, {"name": "Dancer", "adds": {"grace": 1}})
    await table.gm.install(version(STATS | {"ceiling": 5}, gifts))

    panel = await (await update(table.alice)).pick("Giant")
    assert "⛔ With what was gained in play, Might comes to 7" in panel.text
    assert not panel.buttons["Finish"]
    await (await panel.press("Back")).pick("Dancer")
    assert "⚠️ With what was gained in play, Might comes to 6" in panel.text
    await panel.press("Finish")
    assert stats(await sheet_of(table)) == [6, 4, 2]


def with_a_pool(*later, size=12, **pool):
    stats = point_buy("Stats", ["Might", "Grace", "Wits"], pool="points")
    sold = [SOLD[0] | {"price": 2, "pool": "points"}] if pool.get("lasting") else SOLD
    return version(stats, *later, pools=[{"name": "Points", "size": size} | pool], upgrades=sold)


PERKS = catalogue("Perks", {"name": "Lucky", "cost": 2}, pool="points")


async def test_points_that_play_took_from_a_lasting_pool_cannot_be_spent_again(table):
    await veteran(table, with_a_pool(lasting=True))
    await table.alice.buy("Wits")
    await table.gm.install(with_a_pool(PERKS, lasting=True))
    panel = await reviewed(await tick(await update(table.alice), "Lucky"))
    assert "⛔ Points: 1 more is spent than has been earned." in panel.text
    assert not panel.buttons["Finish"]


async def test_spending_spare_points_takes_back_the_xp_that_they_gave(table):
    await veteran(table, with_a_pool(spare_xp=10))
    await table.alice.run("xp spend", amount="115", reason="A horse")
    await table.gm.install(with_a_pool(PERKS, spare_xp=10))
    panel = await reviewed(await tick(await update(table.alice), "Lucky"))
    assert "20 XP that they gave must go back, and the character has only 15 XP in hand" in panel.text
    assert not panel.buttons["Finish"]

    await table.gm.run("xp give", character="Mira", amount="6")
    await (await update(table.alice)).press("Finish")
    assert "XP 1 in hand · 116 earned" in (await sheet_of(table)).text


async def test_higher_starting_xp_is_not_paid_to_a_character_that_has_started(table):
    await veteran(table)
    await table.gm.install(version(starting_xp=500))
    await finished(await update(table.alice))
    assert "XP 100 in hand · 100 earned" in (await sheet_of(table)).text


async def test_a_new_text_is_asked_for_and_an_old_one_is_kept(table):
    def story(*fields):
        return version(STATS, {"kind": "text", "name": "Story", "fields": list(fields)})

    await table.gm.install(story({"name": "Oath"}))
    panel = await (await (await table.alice.newchar("Mira", "whole")).type_scores("4 3 2")).press("Next")
    await finished(await write(panel, oath="Never again"))
    await table.gm.install(story({"name": "Oath"}, {"name": "Home", "required": True}))

    panel = await write(await update(table.alice), oath="Whatever", home="Innsford")
    assert "so it keeps Oath" in panel.text
    assert (await panel.press("Write")).values == {"oath": "Whatever", "home": "Innsford"}  # and dismissed
    await finished(await write(panel, home="Innsford"))
    assert (await exported(table))["texts"] == {"oath": "Never again", "home": "Innsford"}


async def test_the_finished_screen_offers_the_rest(table):
    panel = await (await table.alice.premade("Mira")).press("Add Skills, Influence and Tricks")
    assert "Skills" in panel.text.splitlines()[1]
    await panel.press("Skip")
    await give(panel, "Social", "Psychological", "Cultural", "Economic", "Mystical")
    await finished(await write_in(await panel.press("Next"), "Quick draw"))
    assert "Add Skills" in panel.buttons
    assert "Quick draw" in await every_tab(panel)


async def test_an_npc_is_updated_by_any_gm_without_approval(table):
    await table.gm.premade("Mira", npc=True)
    await (await table.gm.run("setup")).press_raw("cs1:setup_approval:1")
    panel = await update(table.join("other", roles=[table.admins]), character="Mira")
    assert panel.private
    await finished(await panel.type_scores("Stealth 9"))
    assert (await sheet_of(table)).stat("Stealth") == "9"


async def resized(table, size):
    """Mira's XP in hand, once she is updated to a pool of this size."""
    await table.gm.install(with_a_pool(size=size, spare_xp=1))
    await finished(await update(table.alice))
    report = check_character(await table.alice.export())
    assert report.problems == []
    return report.xp


async def test_spare_xp_that_was_spent_is_not_paid_again(table):
    await veteran(table, with_a_pool(size=79, spare_xp=1))
    await table.alice.run("xp spend", amount="160", reason="A horse")
    assert [await resized(table, size) for size in (29, 49, 79, 84, 9, 84)] == [0, 0, 10, 15, 0, 15]


async def test_what_was_let_off_is_not_taken_twice_after_a_rebuild(table):
    await veteran(table, with_a_pool(size=79, spare_xp=1))
    await table.alice.run("xp spend", amount="170", reason="A horse")
    assert await resized(table, 29) == 0
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    await finished(await table.alice.newchar("Mira", "whole"))
    assert "XP 120 in hand" in (await sheet_of(table)).text
    assert await resized(table, 79) == 170


async def undo_spend(table, reason):
    panel = await table.gm.run("xp undo", character="Mira")
    question = await panel.pick(next(label for label in panel.options if reason in label))
    said = question.text
    await question.press("Confirm")
    return said, check_character(await table.alice.export()).xp


async def test_undoing_a_spend_does_not_return_what_was_let_off_because_of_it(table):
    """70 spare and 100 awarded. The build then gives 10, so 110 is all that she should ever have."""
    await veteran(table, with_a_pool(size=79, spare_xp=1))
    await table.alice.run("xp spend", amount="40", reason="A mule")
    await table.alice.run("xp spend", amount="130", reason="A horse")
    assert await resized(table, 19) == 0
    await playing.give(table, "Mira", 5)
    await table.alice.run("xp spend", amount="5", reason="A hat")
    assert (await undo_spend(table, "A hat"))[1] == 5
    assert (await undo_spend(table, "A mule"))[1] == 5
    said, xp = await undo_spend(table, "A horse")
    assert "5 → 115 XP" in said and "leaves out 20 XP for spare points" in said and xp == 115
    assert await resized(table, 79) == 175


async def test_an_update_that_refunds_a_purchase_does_not_return_what_was_let_off(table):
    def source(size, *stats):
        step = point_buy("Stats", ["Might", "Grace", *stats], pool="points")
        pools = [{"name": "Points", "size": size, "spare_xp": 1}]
        return version(step, pools=pools, upgrades=[SOLD[0] | {"price": 170}])

    await veteran(table, source(77, "Wits"), scores="4 3 0")
    await table.alice.buy("Wits")
    for later in (source(17, "Wits"), source(17)):
        await table.gm.install(later)
        await finished(await update(table.alice))
    assert check_character(await table.alice.export()).xp == 10 + 100


async def test_a_page_that_can_only_be_added_to_does_not_price_lowering(table):
    await veteran(table, version(STATS | {"cost": 2, "budget": 18}))
    await table.gm.install(version(STATS | {"cost": 2, "budget": 20}))
    panel = await update(table.alice)
    assert "Raising Might costs 2 points" in panel.text and "Lowering" not in panel.text


async def test_a_page_names_what_is_new_on_it_and_the_review_what_is_left(table):
    await veteran(table)
    grown = point_buy("Stats", ["Might", "Grace", "Wits", "Luck", "Nerve"], budget=9, ceiling=6)
    await table.gm.install(version(grown, TALENTS | {"optional": True}))
    panel = await update(table.alice)
    assert "New here: Luck and Nerve." in panel.text
    assert "New here" not in (await panel.go_on()).text
    assert "Still to decide\nTalents can wait." in (await reviewed(panel)).text


async def test_an_array_that_must_stay_is_not_offered_for_changing(table):
    def source(*stats):
        return version(point_buy("Stats", ["Might", *stats], arrays=[[4, 3, 2]]))

    await veteran(table, source("Grace", "Wits"))
    await table.gm.install(source("Grace", "Wits", "Luck"))
    text = (await update(table.alice)).text
    assert "All given. Press Next." in text and "or change" not in text
