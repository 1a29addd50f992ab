from core_rules.files.game_file import bundled_sources, starter_source
from tests.cogs.playing import STANDARD_ARRAY, give, house_rule, stored, undo_latest, upload
from tests.game_strategies import to_toml

STARTER = starter_source().decode()


async def exported(table, **options):
    return (await table.gm.run("ruleset export", **options)).files


async def test_a_game_is_exported_checked_installed_once_listed_and_removed(table):
    gm, log = table.gm, await table.keep_a_log()
    starter = (await exported(table))["my-game.toml"].decode()
    assert starter.startswith("# ")
    assert await exported(table, game="rain") == {"rainwall.toml": bundled_sources()["rainwall"]}

    await (await upload(gm, starter)).press("Cancel")
    proposal = await upload(gm, "\ufeff" + starter.replace("\n", "\r\n"))
    for fact in ("Lantern Road", "Skills, Knacks and Story", "2d6", "sample character", "Grit", "Health"):
        assert fact in proposal.text
    assert "Lantern Road" not in (await gm.run("ruleset list")).text

    confirm = proposal.custom_id("Confirm")
    assert "game:lantern-road" in (await proposal.press("Confirm")).text
    assert "no longer open" in (await proposal.press_raw(confirm)).text
    await table.restart()
    assert "lantern-road · uploaded" in (await gm.run("ruleset list")).text
    assert b"# A choice." in (await exported(table, game="lantern"))["lantern-road.toml"]

    assert list(await gm.suggestions("ruleset remove", "game")) == ["Lantern Road"]
    assert "cannot be removed" in (await gm.run("ruleset remove", game="rainwall")).text
    await (await gm.run("ruleset remove", game="lantern")).press("Confirm")
    assert "no game called" in (await table.alice.run("newchar", name="Pip", game="lantern-road")).text
    installed, removed = log()
    assert "installed the game Lantern Road" in installed
    assert "removed the game Lantern Road" in removed


async def test_every_mistake_is_listed_at_once_with_its_key_and_a_suggestion(table):
    broken = (
        STARTER.replace("must_spend_all", "must_spent_all")
        .replace("budget = 3", "budget = 30")
        .replace("10 + 2 * grit", "10 + 2 * gritt")
        .replace("6 + max(grace, wits)", "6 / wits")
    ) + '[[derived]]\nname = "Hen"\nformula = "egg"\n[[derived]]\nname = "Egg"\nformula = "hen"\n'
    reply = await upload(table.gm, broken)
    assert not reply.buttons
    for key, advice in {
        "steps.skills.must_spent_all": "Did you mean must_spend_all?",
        "steps.talents.budget": "cost only 9",
        "steps.talents.quick_sets.#1": "does not add up",
        "derived.health.formula": "Did you mean grit?",
        "derived.defence.formula": "zero",
        "derived.hen.formula": "circle",
    }.items():
        assert any(key in line and advice in line for line in reply.text.splitlines()), key
    assert "line 1" in (await upload(table.gm, "id = “curly”")).text
    assert (
        "already has Rainwall" in (await upload(table.gm, STARTER.replace("Lantern Road", "RAINWALL"))).text
    )


async def test_a_game_belongs_to_one_server_and_its_admins(table):
    other = await table.another_server()
    for command, options in [("list", {}), ("export", {}), ("remove", {"game": "rainwall"})]:
        assert "Manage Server" in (await table.alice.run(f"ruleset {command}", **options)).text
    assert "Manage Server" in (await upload(table.alice, STARTER)).text

    proposal = await upload(table.gm, bundled_sources()["5e"].decode().replace("budget = 27", "budget = 32"))
    assert "replaces Fifth Edition" in proposal.text
    assert "point budget: 27 → 32" in proposal.text
    gm_there = other.join(table.gm, roles=[other.admins])
    elsewhere = await (await gm_there.run("ruleset list")).press_raw(proposal.custom_id("Confirm"))
    assert "no longer open" in elsewhere.text
    await proposal.press("Confirm")
    await table.gm.install(STARTER)

    assert "32 points" in (await table.alice.run("rules", topic="abilities")).text
    assert "27 points" in (await other.alice.run("rules", topic="abilities")).text
    assert "Lantern Road" in await table.alice.suggestions("newchar", "game")
    assert "Lantern Road" not in await other.alice.suggestions("newchar", "game")
    await (await table.gm.run("ruleset remove", game="5e")).press("Confirm")
    assert "27 points" in (await table.alice.run("rules", topic="abilities")).text


async def test_a_game_that_is_not_offered_says_so_and_starts_afresh_once_removed(table):
    await table.gm.install(STARTER)
    await (await table.gm.run("setup")).select("cs1:setup_games", ["rainwall"])
    assert "not offered" in (await table.gm.install(STARTER)).text
    await (await table.gm.run("ruleset remove", game="lantern")).press("Confirm")
    assert "/newchar" in (await table.gm.install(STARTER)).text


async def test_house_rules_carry_over_to_a_new_version_or_the_gm_is_warned(table):
    await table.gm.install(STARTER)
    await house_rule(table, "Talents: point budget", 9, "lantern-road")
    proposal = await upload(table.gm, STARTER.replace("price = 20", "price = 25"))
    assert "dropped" not in proposal.text
    await proposal.press("Confirm")
    assert "1 house rule" in (await table.gm.run("ruleset list")).text

    narrower = STARTER.replace("min = -1\nmax = 3", "min = -1\nmax = 2").replace("[3, 1, -1]", "[1, 1, 1]")
    proposal = await upload(table.gm, narrower)
    assert "will be dropped" in proposal.text
    await proposal.press("Confirm")
    assert "1 house rule" not in (await table.gm.run("ruleset list")).text


async def test_six_attributes_then_sixty_skills_each_with_their_own_budget(table):
    attributes = {"name": "Attributes", "stats": ["Arm", "Eye", "Foot", "Hand", "Head", "Heart"]}
    skills = {"name": "Skills", "stats": [f"Skill {number}" for number in range(1, 61)], "ceiling": 4}
    steps = [
        attributes | {"kind": "point_buy", "min": -2, "max": 3, "budget": 2},
        skills | {"kind": "point_buy", "min": 0, "max": 2, "costs": {"0": 0, "1": 1, "2": 4}, "budget": 10},
    ]
    steps[1]["must_spend_all"] = False
    upgrades = [{"name": "Skill", "stats": ["skills"], "price": "5 * score + 1"}]
    await table.gm.install(to_toml({"id": "wide", "name": "Wide", "steps": steps, "upgrades": upgrades}))

    wizard = await table.alice.newchar("Pip", "wide")
    await wizard.type_scores("arm 3 eye -2 foot 1 hand 0 head -1 heart 1")
    await wizard.press("Next")
    await wizard.type_scores("skill_1 2, skill_2 2, skill_60 2")
    assert not (await wizard.press("Next")).buttons["Finish"]  # 12 of 10
    await wizard.press("Back")
    await wizard.type_scores("skill_2 1")
    await (await wizard.press("Next")).press("Finish")  # 9 of 10

    await give(table, "Pip", 100)
    for _ in range(2):
        await table.alice.buy("skill 60")
    pip = await stored(table, "Pip")
    assert [pip.sheet.values[key] for key in ("eye", "skill_1", "skill_2", "skill_60")] == [-2, 2, 1, 4]
    assert [entry.xp for entry in pip.entries] == [100, -11, -16]
    assert "4 is the highest" in (await table.alice.run("upgrade", stat="skill 60")).text


async def test_fifth_edition_takes_background_increases_as_adjustments(table):
    await table.alice.typed("Tav", STANDARD_ARRAY, "5e", "Scores only")
    await table.gm.run("character adjust", character="Tav", stat="strength", amount=2, reason="Soldier")
    sheet = await table.alice.run("sheet")
    assert "17 Strength ◆+2 (+3)" in sheet.text and "8 Charisma (-1)" in sheet.text
    assert "sells nothing" in (await table.alice.run("upgrade")).text
    await undo_latest(table, "Tav")
    assert "15 Strength (+2)" in (await table.alice.run("sheet")).text

    await table.bob.typed("Plain", "10 10 10 10 10 10", "5e", "Scores only")  # 12 of 27 points
    assert "10 Wisdom (+0)" in (await table.bob.run("sheet")).text
