import re

from tests.cogs.playing import STANDARD_ARRAY, medic
from tests.cogs.rolls import rolling
from tests.cogs.sheets.whole import keeper
from tests.core_rules.samples import fifth


async def party_of(table, *names):
    await table.gm.run("party create", name="Night Shift")
    await table.gm.run("party add", party="Night Shift", character=", ".join(names))


async def roll(table, faces, **options):
    return await rolling.roll(table.gm, faces, "party roll", **options)


def order(reply):
    return re.findall(r"^(−?\d+)(?: success(?:es)?)? · (\w+)", reply.text, re.MULTILINE)


async def adventurers(table):
    """Dexterity modifiers: Ana +2, Bo −1, and the NPC Cur +1."""
    await table.alice.typed("Ana", STANDARD_ARRAY, "5e", "Scores only")
    await table.bob.typed("Bo", "15 8 13 12 10 14", "5e", "Scores only")
    scores = fifth((15, 12, 13, 14, 10, 8)).scores
    await table.gm.import_file({"format": 1, "name": "Cur", "ruleset": "5e", "scores": scores, "npc": True})


async def test_highest_first_with_each_die_outcome_and_chance(table):
    await adventurers(table)
    await party_of(table, "Ana", "Bo")
    reply = await roll(table, [5, 18], stat="dex", difficulty=15)
    assert not reply.private
    assert reply.followups == []
    assert "17 · Bo · Success\n[18] − 1 · 25% to pass" in reply.text
    assert "7 · Ana · Failure\n[5] + 2 · 40% to pass" in reply.text
    assert order(reply) == [("17", "Bo"), ("7", "Ana")]

    tied = await roll(table, [10, 13], stat="dexterity", bonus=1, secret=True)
    assert tied.private
    assert order(tied) == [("13", "Ana"), ("13", "Bo")]
    assert order(await roll(table, [13, 10], stat="charisma")) == [("12", "Bo"), ("12", "Ana")]


async def test_players_never_hear_of_an_npc_and_the_gm_gets_the_whole_order(table):
    await adventurers(table)
    await party_of(table, "Ana", "Bo", "Cur")
    public = await roll(table, [5, 18, 10], stat="dexterity")
    assert "Cur" not in public.text
    (whole,) = public.followups
    assert whole.private
    assert order(whole) == [("17", "Bo"), ("11", "Cur"), ("7", "Ana")]

    await table.gm.run("party remove", party="Night Shift", character="Ana, Bo")
    assert (await roll(table, [10], stat="dexterity")).private


async def test_whoever_cannot_roll_is_named_with_the_reason(table):
    await adventurers(table)
    await table.alice.premade("Mira")
    await party_of(table, "Ana", "Bo", "Mira")
    await table.bob.run("character retire", character="Bo")

    reply = await roll(table, [5], stat="strength")
    assert "Left out: Bo. Not in play." in reply.text
    assert "Left out: Mira. A roll of Strength needs your skill score" in reply.text
    reply = await roll(table, [5, 1, 2, 3, 9], stat="strength", skill=3)
    assert order(reply) == [("7", "Ana"), ("3", "Mira")]  # Ana needs no skill score, and gets none

    refused = await roll(table, [], stat="strenght")
    assert refused.private
    assert "Did you mean Strength?" in refused.text
    offered = await table.gm.suggestions("party roll", "stat")
    assert {"Wisdom", "Fortitude"} <= offered.keys()


async def test_an_empty_party_is_refused(table):
    await table.gm.run("party create", name="Night Shift")
    assert "Nobody in Night Shift is in play" in (await roll(table, [], stat="strength")).text


async def test_a_party_with_too_many_results_to_judge_still_rolls(table, monkeypatch):
    monkeypatch.setattr("bot.usecases.play.party_rolls._MOST_RESULTS_JUDGED", 20)
    for name in ("Ana", "Bo"):
        await table.gm.import_file(medic(name))
    await party_of(table, "Ana", "Bo")
    reply = await roll(table, [9, 9, 9, 1, 1, 1, 1, 1], stat="strength", skill=5, difficulty=1)
    assert order(reply) == [("4", "Bo"), ("1", "Ana")]
    assert re.findall(r"[\d.]+%", reply.text) == ["93.75%"]  # Ana's alone
    assert "too many dice" in reply.text


async def test_initiative_and_a_skill_that_some_lack(table):
    for file in (rolling.rogue("Tav"), rolling.skilled_medic("Mira"), medic("Ned")):
        await table.gm.import_file(file)
    await party_of(table, "Tav", "Mira", "Ned")
    reply = await roll(table, [4, 17], stat="init", advantage="advantage")
    assert order(reply) == [("22", "Tav")]
    assert reply.text.endswith("Left out: Mira and Ned. No such stat on the sheet.")

    await table.gm.run("party remove", party="Night Shift", character="Tav")
    assert "Left out: Ned. Stealth is untrained" in (await roll(table, [5] * 6, stat="stealth")).text
    assert order(await roll(table, [5] * 12, stat="stealth", skill=1)) == [("6", "Mira"), ("0", "Ned")]


async def test_everyone_rolls_the_same_stat_whatever_its_start_means_to_them(table):
    for file in (keeper("Isla"), medic("Ned")):
        await table.gm.import_file(file)
    await party_of(table, "Isla", "Ned")
    reply = await roll(table, [0] * 4, stat="f", skill=5)  # Fight, and not Ned's Fortitude
    assert order(reply) == [("4", "Isla")]


async def test_a_roll_that_nobody_can_make_gives_each_cause_once(table):
    await table.alice.import_file(keeper("Ana"))
    await table.bob.import_file(medic("Bo"))
    await party_of(table, "Ana", "Bo")
    assert (await roll(table, [], stat="Reflex")).text.count("There is no stat") == 1
    untrained = (await roll(table, [], stat="Archery")).text
    assert "Archery is untrained" in untrained
    assert "There is no stat" not in untrained
