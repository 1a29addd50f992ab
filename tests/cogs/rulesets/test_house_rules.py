from dataclasses import replace

from bot.application.request import writes
from tests.cogs.playing import actor, give, house_rule, medic, stored
from tests.table import MEDIC


async def test_the_panel_shows_current_and_default_values_logs_and_resets(table):
    log, other = await table.keep_a_log(), await table.another_server()
    panel = await (await table.gm.run("ruleset house")).pick("Rainwall")
    assert "point budget: 33\n" in panel.text
    assert not panel.buttons["Reset all"]

    form = await (await panel.pick("Traits: point budget")).form()
    assert form.values == {"value": "33"}
    await form.submit(value="36")
    assert "point budget: 36 ✏️ (default 33)" in panel.text
    assert "point budget: 33 → 36" in log()[-1]
    assert "point budget: 33\n" in (await other.gm.run("ruleset house", game="rainwall")).text
    assert "point budget: 27\n" in (await table.gm.run("ruleset house", game="5e")).text

    await (await panel.pick("Traits: point budget")).submit(value="")
    assert "point budget: 33\n" in panel.text
    await (await panel.pick("Starting XP")).submit(value="1.5k")
    await (await panel.pick("Starting XP")).submit(value="1500")
    await panel.pick("Derived stats follow upgrades")
    await table.restart()
    await panel.press("Reset all")
    assert "Starting XP: 1,500" in panel.text
    await panel.press("Confirm")
    assert "(default" not in panel.text
    expected = ["33 → 36", "36 → 33", "0 → 1,500", "yes → no", "reset"]
    assert all(part in line for part, line in zip(expected, log(), strict=True))


async def test_only_an_admin_sets_house_rules(table):
    assert "Manage Server" in (await table.alice.run("ruleset house", game="rainwall")).text
    await house_rule(table, "Starting XP", 5)
    assert "Manage Server" in (await (await table.alice.run("rules")).press_raw("cs1:reset:rainwall")).text
    assert "Starting XP: 5" in (await table.gm.run("ruleset house", game="rainwall")).text


async def test_a_setting_that_leaves_no_legal_character_is_refused_with_the_reason(table):
    log = await table.keep_a_log()
    for label, value, reason in [
        ("Traits: point budget", 61, "at their highest they cost only 60"),
        ("Traits: point budget", 5, "at their lowest they already cost 6"),
        ("Traits: highest score", 5, "at their highest they cost only 30"),
        ("Traits: lowest score", 11, "is above the highest"),
        ("Traits: highest score in play", 8, "cannot be below"),
        ("Starting XP", -1, "at least 0"),
        ("Price: Trait", "lots", "not an amount"),
    ]:
        assert reason in (await house_rule(table, label, value)).text
    unpriced = await house_rule(table, "Abilities: highest score", 16, "5e")
    assert "no cost for 16" in unpriced.text
    assert "edit the file from /ruleset export" in unpriced.text
    assert log() == []

    for rank in range(4):
        await house_rule(table, f"Rank {rank} allowed", game="aptitude-scale")
    assert "at least one" in (await house_rule(table, "Rank 4 allowed", game="aptitude-scale")).text
    wizard = await table.alice.newchar("Kai", "aptitude-scale")
    assert wizard.options == ["Rank 4"]


async def test_budget_range_starting_xp_and_options_bind_the_wizard(table):
    await house_rule(table, "Traits: highest score", 8)
    await house_rule(table, "Traits: lowest score", 4)
    await house_rule(table, "Merc allowed")
    wizard = await table.alice.newchar("Mira")
    assert "Merc" not in wizard.options
    await wizard.pick("No Archetype")
    sets = [label for label in wizard.options if label[0].isdigit() and " " in label]
    assert sets == ["8 6 6 5 4 4", "7 6 6 5 5 4", "6 6 6 5 5 5"]

    await house_rule(table, "Traits: point budget", 36)
    await house_rule(table, "Starting XP", "2,000")
    wizard = await table.bob.newchar("Vex")
    await wizard.pick("Medic")  # whose pre-made scores add up to 33
    assert "Finish" not in wizard.buttons
    assert "3 points left" in wizard.text
    await wizard.type_scores("6 6 6 6 6 6")
    await (await wizard.press("Next")).press("Finish")
    sheet = (await stored(table, "Vex")).sheet
    assert (sum(sheet.scores[key] for key in MEDIC), sheet.progress.xp) == (36, 2_000)
    reply = await table.bob.import_file(medic(scores=MEDIC | {"aptitude": 9, "charisma": 7, "strength": 3}))
    assert all(
        f"{problem}; it must be 4 to 8" in reply.text for problem in ("Aptitude is 9", "Strength is 3")
    )


async def test_prices_caps_and_frozen_derived_stats_bind_upgrades(table):
    alice = table.alice
    await alice.premade("Mira")
    await give(table, "Mira", 10_000)
    await house_rule(table, "Price: Trait", "100 * score")
    await house_rule(table, "Price: Derived stat", 30)
    await house_rule(table, "Price: Life Points", 2_000)
    await house_rule(table, "Medic: price of Life Points", 7)
    await house_rule(table, "Most points bought: Trait", 1)
    await house_rule(table, "Derived stats follow upgrades")
    for stat in ("strength", "reflex", "life points"):
        await alice.buy(stat)
    assert "the limit is 1" in (await alice.run("upgrade", stat="strength")).text
    await house_rule(table, "Most points bought: Trait", "none")
    await alice.buy("strength")
    await alice.buy("strength")

    mira = await stored(table, "Mira")
    assert [-entry.xp for entry in mira.entries[1:]] == [400, 30, 7, 500, 600]
    assert (mira.sheet.values["strength"], mira.sheet.values["speed"]) == (7, 10)
    await house_rule(table, "Derived stats follow upgrades")
    assert (await stored(table, "Mira")).sheet.values["speed"] == 13


async def test_a_ranks_budget_and_a_tabled_price_can_be_set(table):
    await house_rule(table, "Rank 0: budget for Attributes", 30, "aptitude-scale")
    await house_rule(table, "Price: Scale 4", 99, "aptitude-scale")
    await table.alice.typed("Kai", " ".join(["6/3"] * 10), "aptitude-scale", "Rank 0")
    assert "99 XP" in (await table.alice.run("upgrade", stat="strength scale")).text


async def test_the_panel_shows_a_value_that_follows_from_another(table):
    panel = await house_rule(table, "Traits: highest score", 12)
    assert "highest score in play: 12" in panel.text
    assert "cannot be below" in (await house_rule(table, "Traits: highest score in play", 10)).text


async def test_house_rules_that_a_release_made_unplayable_do_not_lock_the_server(table):
    stored_rules = {"traits.budget": 99, "starting_xp": 40}

    def outdate(request):
        request.save_server(replace(request.server, house_rules={"rainwall": stored_rules}))

    await table.app.run(actor(table.gm), writes(outdate))
    assert "Imported" in (await table.alice.import_file(medic())).text
    assert "XP 40 in hand" in (await table.bob.premade("Vex")).text
    panel = await table.gm.run("ruleset house", game="rainwall")
    assert "point budget: 33" in panel.text and panel.buttons["Reset all"]
    await panel.pick("Derived stats follow upgrades")
    assert "Starting XP: 40" in panel.text


async def test_a_button_for_a_game_that_is_gone_never_resets_one_with_a_like_name(table):
    panel = await house_rule(table, "Medic allowed")
    assert "no longer on this server" in (await panel.press_raw("cs1:reset:rain")).text
    assert "1 house rule" in (await table.gm.run("ruleset list")).text
