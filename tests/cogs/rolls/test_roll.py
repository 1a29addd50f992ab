from random import SystemRandom

from bot import Settings
from bot.application.app import App
from tests.cogs.playing import STANDARD_ARRAY, give, house_rule, medic
from tests.cogs.rolls.rolling import rogue, roll, skilled_medic
from tests.cogs.sheets.whole import keeper


def test_dice_come_from_the_systems_random_source():
    assert isinstance(App(Settings(database_url="sqlite:///unused.db")).rng, SystemRandom)


async def test_a_rainwall_check_shows_each_die_and_what_came_of_it(table):
    alice = table.alice
    await alice.premade("Mira")

    reply = await roll(alice, [1, 5, 6, 2, 10, 3, 4], stat="apt", skill=5, difficulty=4)
    assert not reply.private
    for part in ("Mira rolls Aptitude", "7d10", "[1] [5] 6 [2] 10 [3] [4]", "5 successes", "\nSuccess\n"):
        assert part in reply.text
    assert "Increment of Success 2" in reply.text
    assert "was 50%" in reply.text

    reply = await roll(alice, [1, 2, 3, 4, 4, 4, 4], stat="aptitude", skill=3, difficulty=4)
    assert all(part in reply.text for part in ("Failure", "3 successes", "12.6036%"))
    assert "Increment" not in reply.text

    reply = await roll(alice, [1, 1, 1, 9], stat="strength", skill=5, difficulty=1)
    assert all(part in reply.text for part in ("Critical success", "Increment of Success 3", "93.75%"))

    reply = await roll(alice, [1, 1, 10, 10], stat="strength", skill=9, difficulty=1)
    assert all(part in reply.text for part in ("Failure", "2 successes", "2 natural 10s"))

    reply = await roll(alice, [1, 1, 1, 1], stat="strength", skill=5, difficulty=5)
    assert all(part in reply.text for part in ("Failure", "5 cannot be met", "was 0%"))

    reply = await roll(alice, [1, 2, 9, 9], stat="strength", skill=5, secret=True)
    assert reply.private
    assert "Difficulty up to 2" in reply.text
    assert not any(word in reply.text for word in ("Failure", "\nSuccess", "chance"))

    await house_rule(table, "Dice succeed at twice the skill")
    reply = await roll(alice, [6, 7, 10, 10], stat="strength", skill=3, difficulty=1)
    assert all(part in reply.text for part in ("[6] 7 10 10", "\nSuccess\n", "97.44%"))  # 1 - 0.4^4


async def test_a_roll_that_cannot_be_made_says_why_in_private(table):
    await table.alice.premade("Mira")
    for options, reason in [
        ({"stat": "strength"}, "needs your skill score"),
        ({"stat": "strength", "skill": 11}, "1 to 10, not 11"),
        ({"stat": "strength", "skill": 5, "difficulty": 0}, "1 to 10, not 0"),
        ({"stat": "strenght", "skill": 5}, "Did you mean Strength?"),
        ({"stat": "life points", "skill": 5}, "no stat to roll"),
    ]:
        reply = await roll(table.alice, [], **options)
        assert reply.private
        assert reason in reply.text
    await table.bob.typed("Kai", " ".join(["8/3"] * 10), "aptitude-scale", "Rank 3")
    assert "no dice rule" in (await roll(table.bob, [], stat="strength", skill=5)).text


async def test_a_gm_rolls_for_anyone_and_a_player_only_for_their_own(table):
    await table.alice.premade("Mira")
    await table.gm.import_file(medic("Warden", npc=True))
    check = {"stat": "strength", "skill": 5, "difficulty": 1}

    reply = await roll(table.gm, [1, 9, 9, 9], character="Mira", **check)
    assert "Mira rolls Strength" in reply.text
    assert not reply.private
    assert (await roll(table.gm, [1, 9, 9, 9], character="Warden", **check)).private
    assert "no character called" in (await roll(table.bob, [], character="Mira", **check)).text

    assert list(await table.alice.suggestions("roll", "stat", "c")) == ["Charisma", "Perception", "Medical"]
    assert "Fortitude" in await table.gm.suggestions("roll", "stat")  # before a character is named


async def test_a_fifth_edition_check_adds_the_modifier(table):
    await table.alice.typed("Tav", STANDARD_ARRAY, "5e", "Scores only")
    reply = await roll(table.alice, [13], stat="strength", difficulty=15)
    assert all(part in reply.text for part in ("1d20", "[13] + 2 Strength = 15", "Success", "was 40%"))
    reply = await roll(table.alice, [12], stat="charisma", skill=3, difficulty=15)
    assert all(part in reply.text for part in ("[12] − 1 Charisma + 3 skill = 14", "Failure", "was 40%"))
    assert "cannot be met" in (await roll(table.alice, [20], stat="charisma", difficulty=20)).text


async def test_a_traits_preview_shows_what_the_extra_die_does(table):
    await table.alice.premade("Mira")
    await give(table, "Mira", 25_000)
    preview = await table.alice.run("upgrade", stat="strength")
    assert "skill 5, Difficulty 3" in preview.text
    assert "31.25% → 50%" in preview.text  # three heads in four tosses, then in five
    await preview.press("Confirm")
    assert "5d10" in (await roll(table.alice, [1] * 5, stat="strength", skill=5)).text
    assert "%" not in (await table.alice.run("upgrade", stat="speed")).text


async def test_a_skill_is_rolled_with_nothing_retyped(table):
    alice = table.alice
    await alice.import_file(skilled_medic())
    reply = await roll(alice, [1, 5, 6, 7, 8, 9], stat="Stealth", difficulty=2)
    assert "with Dexterity · 6d10 · skill 5 · Difficulty 2\nSuccess\n[1] [5] 6 7 8 9" in reply.text
    assert "The chance to pass was 89.0625%" in reply.text  # all but 7 of 64
    assert "34.375% Critical success\n54.6875% Success\n10.9375% Failure" in reply.text  # 22, 35 and 7
    (own,) = (await alice.suggestions("roll", "stat", "sail")).values()
    assert "Mira rolls Sailing\nwith Fortitude" in (await roll(alice, [1] * 6, stat=own)).text

    assert "Climbing is untrained" in (await roll(alice, [], stat="climbing")).text
    await give(table, "Mira", 2500)
    await alice.buy("climbing")
    assert "4d10 · skill 1" in (await roll(alice, [1] * 4, stat="climbing")).text


async def test_a_fate_roll_names_its_outcome_and_every_outcomes_odds(table):
    await table.alice.import_file(keeper())
    reply = await roll(table.alice, [1, 0, -1, -1], stat="fight", difficulty=3)
    assert "Tie\n[+] [0] [−] [−] + 4 Fight = 3 (Good)" in reply.text
    # 15, 35, 16 and 15 of the 81 throws
    assert "18.5185% Success with style\n43.2099% Success\n19.7531% Tie\n18.5185% Failure" in reply.text
    assert "cannot have advantage" in (await roll(table.alice, [], stat="fight", advantage="advantage")).text


async def test_disadvantage_keeps_the_lower_die_and_shows_both(table):
    await table.alice.import_file(rogue())
    reply = await roll(table.alice, [17, 4], stat="dex save", difficulty=16, advantage="disadvantage")
    assert "Failure\n[4] + 5 Dexterity Save = 9\nThe other throw: ~~17~~" in reply.text
    assert "was 25%" in reply.text
    assert list(await table.alice.suggestions("roll", "stat", "dex sa")) == ["Dexterity Save"]


async def test_only_a_character_who_skipped_skills_is_told_how_to_add_them(table):
    await table.alice.premade("Rook", "Outlaw")
    await table.bob.import_file(skilled_medic())
    assert "/character update adds Skills" in (await roll(table.alice, [], stat="Stealth")).text
    assert "/character update" not in (await roll(table.bob, [], stat="Stealing")).text
