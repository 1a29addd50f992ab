"""Dice in chat: alone, mixed with the sheet, and as a bonus or an amount."""

import re

from bot.storage.queries.leftovers import drop_orphaned_tickets
from tests.cogs.playing import LoadedDice, medic, stored
from tests.cogs.rolls.rolling import rogue, roll, skilled_medic
from tests.cogs.rolls.test_party_roll import adventurers, order, party_of


async def press(panel, label, *faces):
    dice = panel.person.table.app.rng = LoadedDice(*faces)
    reply = await panel.press(label)
    assert dice.faces == []
    return reply


async def test_anyone_rolls_dice_with_no_character(table):
    reply = await roll(table.bob, [4, 2], stat="2D6 + 3")
    assert (reply.text, reply.private) == ("bob rolls 2d6 + 3\n[4, 2] + 3 = 9", False)
    assert reply.markdown.endswith("**9**")

    reply = await roll(table.bob, [6, 1, 3, 5], stat="4d6kh3 for Strength", difficulty=14)
    assert reply.text == (
        "bob rolls 4d6kh3 · for Strength\nkeep the highest 3 · Difficulty 14\n"
        "Success\n[6, ~~1~~, 3, 5] = 14\nThe chance to pass was 35.4938%."  # 460 of 1,296
    )
    reply = await roll(table.bob, [8, 9, 3, 10], stat="3d10>8", bonus=1)
    assert "4d10>8\ncount each die that shows 9 or more\n[8, 9, 3, 10] = 2 successes" in reply.text
    assert "**9**" in reply.markdown and "**8**" not in reply.markdown
    for options in ({"stat": "d20+5 adv"}, {"stat": "d20", "bonus": 5, "advantage": "advantage"}):
        assert "[~~3~~, 17] + 5 = 22" in (await roll(table.bob, [3, 17], **options)).text
    reply = await roll(table.bob, [1, 2, 3], stat="3x d4", difficulty=3)
    assert (
        "[1] = 1 · Failure\n[2] = 2 · Failure\n[3] = 3 · Success\nThe chance to pass was 50%." in reply.text
    )
    assert await table.bob.suggestions("roll", "stat", "2d6+3") == {"2d6+3": "2d6+3"}


async def test_what_is_not_understood_is_refused_in_private_with_or_without_a_character(table):
    await table.alice.import_file(rogue())
    for person in (table.alice, table.bob):
        for options, reason in [
            ({"stat": "2d6q"}, "“q”"),
            ({"stat": "4d6 drop worst"}, "“drop worst”"),
            ({"stat": "2W6"}, "“2W6”"),
            ({"stat": "2d6 + luck"}, "“luck” is not dice"),
            ({"stat": "2d6", "bonus": "lots"}, "“lots” is not dice"),
            ({"stat": "1001d6"}, "at most 1,000"),
            ({"stat": "1000d6 adv"}, "at most 1,000"),
            ({"stat": "d6+" * 1000}, "200 characters"),
            ({"stat": "d20 adv", "advantage": "disadvantage"}, "both advantage and disadvantage"),
            ({"stat": "8d10>=8", "bonus": "d4"}, "Give a number"),
            ({"stat": "d20", "difficulty": 10**9}, "at most 10,000"),
        ]:
            reply = await roll(person, [], **options)
            assert reply.private and reason in reply.text, options
    for typed, reason in [
        ("Stelth + 2", "Did you mean Stealth"),
        ("Stealth 2", "“2”"),
        ("ADV", "as in d20 adv"),
        ("stealth past the guard", "Did you mean Stealth? A comment after a name needs #"),
        ("dex saving throw", "Dexterity or Dexterity Save?"),
        ("d8 + dex slashing", "needs # before it"),
        ("5", "no dice in it"),
    ]:
        assert reason in (await roll(table.alice, [], stat=typed)).text


async def test_dice_and_the_sheet_together(table):
    await table.alice.import_file(rogue())  # Strength 15, Charisma 8, Stealth +7
    for typed, faces, shown in [
        ("1d8 + str mod", [5], "Tav rolls 1d8 + 2\n[5] + 2 Strength Modifier = 7"),
        ("cha mod + d8[fire]", [5], "−1 Charisma Modifier + [5] fire = 4"),
        ("d8 + str + prof", [5], "[5] + 2 Strength + 2 Proficiency Bonus = 9"),
        ("d8 + str score", [5], "[5] + 15 Strength = 20"),
        ("(level + 1)d(hit die)", [8, 1], "Tav rolls 2d8"),
        ("Stealth + 1d4", [10, 3], "[10] + 7 Stealth + [3] = 20"),
        ("stealth-d4+1", [10, 3], "[10] + 7 Stealth − [3] + 1 = 15"),
        ("Stealth + 2", [10], "[10] + 7 Stealth + 2 bonus = 19"),
        ("dex check", [10], "[10] + 3 Dexterity = 13"),
        ("Stealth check adv + 2", [10, 4], "[10] + 7 Stealth + 2 bonus = 19"),
        ("Stealth + 2 [cover]", [10], "[10] + 7 Stealth + 2 cover = 19"),
        ("stealth adv # past the guard", [3, 9], "Stealth · past the guard\n1d20 · advantage\n[9] + 7"),
        ("2x dex save", [3, 9], "[3] + 5 Dexterity Save = 8 · 90% for 8 or more\n[9]"),
    ]:
        assert shown in (await roll(table.alice, faces, stat=typed)).text
    # A d20 and a d4 reach 13 in 42 of 80 ways.
    reply = await roll(table.alice, [10, 3], stat="Stealth", bonus="1d4", difficulty=20)
    assert "bonus 1d4 · Difficulty 20\nSuccess" in reply.text and "was 52.5%" in reply.text

    await table.bob.import_file(skilled_medic())
    assert "8d10" in (await roll(table.bob, [1] * 8, stat="Stealth + 2")).text
    assert "Give a number" in (await roll(table.bob, [], stat="Stealth + 1d4")).text


async def test_a_game_with_no_dice_rule_still_rolls_dice(table):
    await table.bob.typed("Kai", " ".join(["8/3"] * 10), "aptitude-scale", "Rank 3")
    assert "[4] + 8 Strength Aptitude = 12" in (await roll(table.bob, [4], stat="d6 + strength")).text


async def test_a_thousand_dice_are_all_shown_and_their_odds_are_left_out(table):
    reply = await table.bob.run("roll", stat="1000d10000kl500", difficulty=5)
    whole = "\n".join(each.text for each in (reply, *reply.followups))
    dice = whole[whole.index("[") : whole.index("]")]
    assert len(re.findall(r"\d+", dice)) == 1000
    assert len(re.findall(r"~~\d+~~", dice)) == 500
    assert "would take too long" in whole
    assert "Roll again" in reply.followups[-1].buttons


async def test_labels_and_comments_stay_text(table):
    reply = await roll(table.bob, [1], stat="d6 [**@everyone**] # ~~a~~ <@1> https://a.example")
    assert "\\*\\*@\u200beveryone" in reply.markdown and "\\~\\~a" in reply.markdown
    assert "://" not in reply.markdown and "<@1" not in reply.markdown


async def test_roll_again_repeats_all_that_was_asked(table):
    await table.alice.import_file(rogue())
    check = await roll(
        table.alice, [2, 3, 1], stat="Stealth", bonus="d4", difficulty=9, advantage="advantage"
    )
    short = await roll(table.alice, [1], stat="d% # a:b~c,100%")
    long = await roll(table.alice, [1], stat="d6 # " + "é" * 190)
    await table.app.database.write(drop_orphaned_tickets)
    await table.restart()

    again = await press(check, "Roll again", 5, 6, 4)
    assert "Stealth again\n1d20 · advantage · bonus 1d4 · Difficulty 9" in again.text
    assert "= 17" in again.text and "= 11" in check.text and not again.private
    assert "not your character" in (await press(check.seen_by(table.bob), "Roll again")).text
    assert (
        "bob rolls 1d100 again · a:b~c,100%" in (await press(short.seen_by(table.bob), "Roll again", 7)).text
    )
    assert "é" * 190 in (await press(long.seen_by(table.bob), "Roll again", 2)).text


async def test_plain_dice_in_secret_and_to_the_gm(table):
    secret = await roll(table.bob, [3], stat="d6", secret=True)
    assert secret.private and (await press(secret, "Roll again", 4)).private

    mine = await roll(table.bob, [3, 4], stat="2x d6 # listening", to_gm=True)
    again = await press(mine, "Roll again", 5, 6)
    await table.app.database.write(drop_orphaned_tickets)
    for reply, dice in [(mine, "[3] = 3\n[4] = 4"), (again, "[5] = 5\n[6] = 6")]:
        (notice,) = reply.followups
        assert reply.private and not notice.private
        assert notice.text.startswith("bob rolls in secret.") and "listening" not in notice.text
        seen = await notice.seen_by(table.gm).press("See the roll")
        assert seen.private and f"bob rolls 1d6, 2 times · listening\n{dice}" in seen.text
        assert "is secret" in (await notice.seen_by(table.alice).press("See the roll")).text


async def test_a_gm_shows_an_npcs_roll_once_as_it_fell(table):
    await table.gm.import_file(medic("Warden", npc=True))
    private = await roll(table.gm, [5], stat="d8 + strength", character="Warden")
    shown = await press(private, "Show the table")
    assert private.private and not shown.private
    assert shown.text == private.text and "[5] + 4 Strength = 9" in shown.text
    twice = await press(private, "Show the table")
    assert twice.private and "shown already" in twice.text
    assert (await press(private, "Roll again", 2)).private
    assert not (await roll(table.gm, [5], stat="d8")).private


async def test_the_sheets_controls_take_a_bonus_of_dice(table):
    await table.alice.import_file(rogue())
    panel = await (await table.alice.run("sheet")).press("Roll")
    await (await panel.press("Difficulty, bonus")).submit(bonus="1d4")
    table.app.rng = LoadedDice(10, 3)
    (rolled,) = (await panel.pick("Stealth")).followups
    assert "[10] + 7 Stealth + [3] = 20" in rolled.text
    assert "[1] + 7 Stealth + [2] = 10" in (await press(rolled, "Roll again", 1, 2)).text


async def test_a_party_rolls_dice(table):
    await adventurers(table)
    await party_of(table, "Ana", "Bo")
    reply = await roll(table.gm, [4, 4], "party roll", stat="d6 + dex # luck")
    assert order(reply) == [("6", "Ana"), ("3", "Bo")]
    assert "rolls dice · luck" in reply.text and "too many" not in reply.text
    reply = await roll(table.gm, [4, 1, 9, 2], "party roll", stat="dex + d4")
    assert order(reply) == [("10", "Bo"), ("7", "Ana")]
    for typed, reason in [("101d6", "at most 100 dice"), ("2x d6", "rolls once")]:
        assert reason in (await roll(table.gm, [], "party roll", stat=typed)).text


async def test_damage_healing_and_counters_take_dice_and_show_them(table):
    alice = table.alice
    await alice.import_file(rogue())  # 10 Hit Points, and Constitution +2
    hurt = await roll(alice, [4, 2], "damage", amount="2d6+3")
    assert hurt.text == "Rolled 2d6 + 3\n[4, 2] + 3 = 9\nTav: Hit Points 10 → 1 of 10"
    assert (
        "[1] + 2 Constitution = 3\nTav: Hit Points 1 → 4"
        in (await roll(alice, [1], "heal", amount="d8+con")).text
    )
    assert "= −1, so 0\nTav: Hit Points 4 → 4" in (await roll(alice, [1], "damage", amount="d4-2")).text
    assert "[1] fire = 1" in (await roll(alice, [1], "damage", amount="d4 fire")).text
    for change, total in [("+d4", "3 → 5"), ("-d4+1", "5 → 2"), ("d4+20", "2 → 10")]:
        assert total in (await roll(alice, [2], "counter", name="HP", change=change)).text
    for amount, reason in [
        ("2d6q", "“q”"),
        ("-d6", "negative"),
        ("2x d6", "one roll"),
        ("0", "must be 1 to"),
        ("lots", "a number or dice"),
        ("7 half", "“half”"),
    ]:
        assert reason in (await roll(alice, [], "damage", amount=amount)).text
    assert (await stored(table, "Tav")).sheet.counters[0].current == 10
    for amount, total in [("2 fire", "10 → 8"), ("7/2", "8 → 5"), ("1 + con", "5 → 2"), ("1x1", "2 → 1")]:
        reply = await roll(alice, [], "damage", amount=amount)
        assert total in reply.text and "Rolled" not in reply.text


async def test_a_party_shares_one_roll_of_healing(table):
    for name in ("Ana", "Bo"):
        await table.gm.import_file(rogue(name))
        await table.gm.run("damage", amount=8, character=name)
    await party_of(table, "Ana", "Bo")
    healed = await roll(table.gm, [5], "heal", amount="d8", party="Night Shift")
    assert healed.text.count("2 → 7") == 2
    assert (await healed.press("Undo")).text.count("7 → 2") == 2
    assert "one roll" in (await roll(table.gm, [], "heal", amount="d8+wis", party="Night Shift")).text


async def test_a_difficulty_can_be_typed_with_the_roll(table):
    await table.alice.import_file(rogue())
    await table.bob.import_file(rogue("Wren"))
    for typed in ("d20+7>=15", "d20 + stealth > 14", "stealth VS 15"):
        reply = await roll(table.alice, [8], stat=typed)
        assert "Difficulty 15\nSuccess" in reply.text and "was 65%" in reply.text, typed
        assert "Failure" in (await press(reply, "Roll again", 7)).text
    assert "two Difficulties" in (await roll(table.alice, [], stat="d20 vs 5", difficulty=6)).text
    assert "takes none" in (await roll(table.alice, [], "damage", amount="d6 vs 5")).text
    await table.gm.run("party create", name="Crew")
    for name in ("Tav", "Wren"):
        await table.gm.run("party add", party="Crew", character=name)
    reply = await roll(table.gm, [8, 7], "party roll", party="Crew", stat="stea dc 15")
    assert "Success" in reply.text and "Failure" in reply.text
