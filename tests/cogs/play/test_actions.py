"""/use and the sheet's actions, in the recipes Swords and spells, and Moves."""

import json

import pytest

from core_rules import Refusal, check_character, read_game
from tests.cogs.characters.updating import finished
from tests.cogs.play.acting import GAME, has, pick_action, reaver, seat, use
from tests.cogs.playing import LoadedDice
from tests.cogs.rolls.rolling import roll
from tests.cogs.telling import posted
from tests.core_rules.samples import small_game
from tests.engines import both_engines
from tests.whole_characters import RECIPES, install_recipe, whole


async def test_an_attack_makes_its_check_and_rolls_its_damage(table):
    alice, _ = await seat(table)
    reply = await use(alice, "Longsword", 11, 6)
    assert not reply.private and not reply.followups and "Undo" not in reply.buttons
    assert "[11] + 3 Might + 2 modifier = 16" in reply.text
    assert "9 damage on a hit\n[6] + 3 Might = 9" in reply.text
    missed = await use(alice, "long", 9, difficulty=15)
    assert "Failure" in missed.text and "55% to pass" in missed.text and not missed.buttons
    assert "Fumble" in (await use(alice, "Longsword", 1, difficulty=2)).text
    critical = await use(alice, "Longsword", 20, 6, 7, difficulty=30)
    assert "Critical: a hit\n" in critical.text and "16 damage" in critical.text
    assert "cannot be met" not in critical.text + (await use(alice, "Longsword", 9, difficulty=30)).text
    assert "8 damage" in (await use(alice, "Longsword", 5, 2, 3, critical=True)).text
    typed = await use(alice, "longsword + 1d4 adv # at the rat", 3, 12, 2, 1)
    assert "at the rat" in typed.text and "= 19" in typed.text and "4 damage" in typed.text


async def test_one_undo_takes_back_the_cost_and_the_condition(table):
    alice, bob = await seat(table)
    before = await has(table, "Mira")
    fury = await use(alice, "Fury")
    assert await has(table, "Mira") == before | {"Furies": 1, "furious": 1}
    assert "Furious: +2" in (text := (await use(alice, "Longsword", 11, 6)).text) and "11 damage" in text
    shot = await use(alice, "Bow", 11, 4)
    assert "6 damage" in shot.text and "Furious" not in shot.text
    assert (await has(table, "Mira"))["Arrow"] == 11
    assert "not your character" in (await shot.seen_by(bob).press("Undo")).text
    take, undo = shot.custom_id("Take 6 damage"), shot.custom_id("Undo")
    await table.restart()
    await shot.press("Undo")
    await fury.press("Undo")
    assert "already been undone" in (await shot.press_raw(undo)).text
    assert "was undone" in (await shot.seen_by(bob).press_raw(take)).text
    assert await has(table, "Mira") == before


async def test_a_spell_takes_the_lowest_slot_unless_a_higher_is_chosen(table):
    _, bob = await seat(table)
    offered = await bob.suggestions("use", "pay", action="Mend")
    assert list(offered) == ["Lesser slots (3 left)", "Greater slots (2 left)"]
    assert "7 healing" in (await use(bob, "Mend", 4)).text
    for pay in ("2", "Greater slots (2 left)"):
        reply = await use(bob, "Mend", 4, 5, pay=pay)
        assert "12 healing" in reply.text and "Greater slots 2 → 1" in reply.text
        await reply.press("Undo")
    assert "Grace to dodge: 13" in (await use(bob, "Cinder Burst", 1, 2)).text
    await use(bob, "Mend", 1)
    assert "6 damage" in (await use(bob, "Cinder Burst", 1, 2, 3)).text  # only greater slots are left
    await use(bob, "Favour")
    assert (await has(table, "Vex")).items() >= {"Lesser slots": 0, "Greater slots": 0, "favoured": 1}.items()
    assert "1 Lesser slot (0 left) or 1 Greater slot (0 left)" in (await use(bob, "Mend")).text


async def test_what_is_refused_costs_nothing(table):
    _, bob = await seat(table)
    before = await has(table, "Vex")
    for action, options, words in [
        ("Favour", {"pay": "lesser"}, "no way to pay for Favour"),
        ("Healing Draught", {"pay": "2"}, "no choice of cost"),
        ("Mend", {"difficulty": 5}, "makes no check"),
        ("Mend", {"bonus": "1d0"}, "cannot be rolled"),
        ("Favour", {"critical": True}, "no result"),
        ("3x Mend", {}, "once at a time"),
        ("Mned", {}, "Did you mean Mend"),
        ("Longsword", {}, "no action called"),
    ]:
        reply = await use(bob, action, **options)
        assert reply.private and words in reply.text, action
    assert await has(table, "Vex") == before


@both_engines
async def test_a_double_click_on_the_sheet_pays_once(table):
    alice, _ = await seat(table)
    sheet = await alice.run("sheet")
    (menu,) = [part for part in sheet.parts if part.get("placeholder") == "Use an action…"]
    bow = next(each for each in menu["options"] if each["label"] == "Bow")
    assert bow["description"] == "1d20+4 · 1d6+2 damage · uses Arrow (12 left)"
    for _ in range(2):
        sheet.send_raw(menu["custom_id"], [bow["value"]])
    await table.env.settle()
    assert (await has(table, "Mira"))["Arrow"] == 11
    await pick_action(sheet, "Bow")
    assert (await has(table, "Mira"))["Arrow"] == 10
    assert "Mira uses Bow" in posted(alice)[-1].text


async def test_the_sheet_asks_how_to_pay_only_where_there_is_a_choice(table):
    _, bob = await seat(table)
    sheet = await pick_action(await bob.run("sheet"), "Mend")
    assert sheet.options == ["Lesser slots", "Greater slots"] and "2d8+3 healing" in str(sheet.parts)
    table.app.rng = LoadedDice(4, 5)
    await sheet.pick("Greater slots")
    assert "12 healing" in posted(bob)[-1].text
    await pick_action(sheet, "Favour")
    assert (await has(table, "Vex")).items() >= {"Lesser slots": 3, "Greater slots": 0}.items()


async def test_every_action_of_a_long_list_can_be_picked(table):
    actions = [
        {"name": f"Trick {number:03}", "result": "d6", "description": "*🐉" * 750} for number in range(25)
    ]
    features = [
        {"name": f"Gift {gift}", "actions": [each | {"name": f"{each['name']}{gift}"} for each in actions]}
        for gift in "abcdef"
    ]
    await table.gm.install(small_game(format=2, features=features))
    await table.alice.import_file(
        {"format": 2, "name": "Mira", "ruleset": "small", "scores": {"might": 4, "grace": 2}}
    )
    panel = await (await (await table.alice.run("sheet")).pick("More…")).press("›")
    await panel.pick("Trick 024f")
    assert any("Mira uses Trick 024f" in each.text for each in posted(table.alice))


async def test_the_last_potion_heals_and_is_gone(table):
    _, bob = await seat(table)
    await bob.run("damage", amount=10)
    await (await use(bob, "Healing Draught", 1, 2)).press("Heal 5")
    assert (await has(table, "Vex"))["Health"] == 13
    assert "Healing Draught" not in await bob.suggestions("use", "action")


async def test_roll_finds_an_action_and_pays_nothing(table):
    alice, _ = await seat(table)
    before = await has(table, "Mira")
    assert "Bow" in await alice.suggestions("roll", "stat", "bo")
    for typed in ("Bow", "bo", "Bow + 1"):
        reply = await roll(alice, [11, 4], stat=typed)
        assert "6 damage" in reply.text and "only the roll" in reply.text and "Take 6 damage" in reply.buttons
    assert "no dice to roll" in (await roll(alice, [], stat="Fury")).text
    await roll(alice, [11, 4], stat="Longsword", to_gm=True)
    assert "7 damage" in (await posted(table.gm)[-1].press("See the roll")).text
    assert await has(table, "Mira") == before


async def test_conditions_change_checks_actions_and_party_rolls_and_say_why(table):
    alice, _ = await seat(table, conditions=["Poisoned", "Favoured", "Weary"])
    why = "Favoured: +1d4 · Poisoned: disadvantage · Weary: −2"
    text = (await roll(alice, [15, 8, 3], stat="Grace")).text
    assert why in text and "[8] + 2 Grace − 2 Weary + [3] Favoured = 11" in text
    text = (await use(alice, "Longsword", 20, 8, 3, 6)).text
    assert why in text and "= 14" in text and "9 damage" in text
    assert "cancel out" in (await roll(alice, [15, 3], stat="Grace", advantage="advantage")).text
    assert "[4] + 2 Grace = 6" in (await roll(alice, [4], stat="d6 + Grace")).text
    await table.gm.run("party create", name="Crew")
    await table.gm.run("party add", party="Crew", character="Mira, Vex")
    text = (await roll(table.gm, [15, 8, 3, 5], "party roll", party="Crew", stat="Grace")).text
    assert "11 · Mira" in text and "7 · Vex" in text and text.count(why) == 1


@pytest.mark.parametrize(
    ("check", "bonus", "faces", "shown"),
    [
        ({"kind": "pool", "dice": "(score)d6", "at_or_over": 5}, -1, [5, 5, 1], "2 successes"),
        ({"kind": "pool", "dice": "(score)d6", "at_or_over": 5}, "1d8", [1, 1, 1, 1, 8], "1 success"),
        ({"kind": "highest", "dice": "(score)d6"}, "-2d6", [2, 5], "2 [5]"),
        ({"kind": "sum", "dice": "d20", "at_or_under": "score"}, 3, [7], "Success"),
        ({"kind": "sum", "dice": "d20", "at_or_under": "score"}, "1d4", [7, 3], "Success"),
    ],
)
async def test_a_bonus_helps_in_the_way_of_each_kind_of_check(table, check, bonus, faces, shown):
    features = [{"name": "Knack", "rolls": {"tags": "might", "bonus": bonus}}]
    await table.gm.install(
        small_game(format=2, checks=[{"name": "Roll", "stats": "stats", **check}], features=features)
    )
    await table.alice.import_file(
        {"format": 2, "name": "Mira", "ruleset": "small", "scores": {"might": 4, "grace": 2}}
    )
    text = (await roll(table.alice, faces, stat="Might")).text
    assert shown in text and "Knack: " in text


async def test_a_move_has_its_own_text_for_each_of_three_outcomes(table):
    await install_recipe(table, "moves")
    await whole(table.alice, "moves")  # a Warden with Brawn 2 and Wit 1
    text = (await use(table.alice, "Read the Road", 4, 5)).text
    assert "tells you how you know" in text and "Clean hit" in text and "Ask three" in text
    assert "27.7778%" in text and "72.2222%" in text
    assert "Ask one. While" in (await use(table.alice, "Read the Road", 3, 3)).text
    assert "9 damage\n[7] + 2 Brawn" in (await use(table.alice, "Trade Blows", 3, 3, 7)).text
    missed = await use(table.alice, "Trade Blows", 1, 3)
    assert "It was ready for you" in missed.text and not missed.buttons
    assert "Ask three of the questions" in (await table.alice.run("rules", topic="Read the Road")).text


def test_a_checked_file_lists_its_actions():
    game = read_game((RECIPES / f"{GAME}.toml").read_bytes())
    assert check_character(json.dumps(reaver()).encode(), [game]).actions == [
        {"name": "Fury", "roll": None, "result": None},
        {"name": "Longsword", "roll": "1d20+5", "result": "1d8+3"},
        {"name": "Bow", "roll": "1d20+4", "result": "1d6+2"},
        {"name": "Healing Draught", "roll": None, "result": "2d4+2"},
    ]


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({"check": "mite"}, "might"),
        ({"check": "might", "roll": "d20"}, "not both"),
        ({"check": "might", "outcomes": {"sucess": "Yes"}}, "success"),
        ({"outcomes": {"success": "Yes"}}, "rolls nothing"),
        ({"result": "d6", "higher": "d6"}, "need a choice of cost"),
    ],
)
def test_mistakes_in_an_action_are_named(action, words):
    checks = [{"name": "Roll", "kind": "sum", "stats": "stats", "dice": "d20"}]
    with pytest.raises(Refusal, match=words):
        read_game(small_game(format=2, checks=checks, actions=[{"name": "Try", **action}]))


async def test_a_pick_of_what_is_gone_redraws_the_sheet_and_pays_nothing(table):
    alice, _ = await seat(table)
    sheet = await alice.run("sheet")
    await alice.run("item remove", name="Bow")
    assert "no longer has that action" in (await pick_action(sheet, "Bow")).followups[0].text
    assert "Bow" not in sheet.options and (await has(table, "Mira"))["Arrow"] == 12


async def test_actions_of_one_name_are_told_apart(table):
    features = [
        {"name": name, "actions": {"name": "Strike", "result": dice}}
        for name, dice in [("Claw", "d4"), ("Horn", "d12")]
    ]
    await table.gm.install(small_game(format=2, features=features))
    await table.alice.import_file(
        {"format": 2, "name": "Mira", "ruleset": "small", "scores": {"might": 4, "grace": 2}}
    )
    assert "Strike (Claw) or Strike (Horn)" in (await use(table.alice, "Strike")).text
    assert "Result: 12" in (await use(table.alice, "Strike (Horn)", 12)).text
    assert "Result: 12" in (await roll(table.alice, [12], stat="Strike (Horn)")).text


async def test_an_update_says_which_items_an_add_on_takes_from_a_kit(table):
    alice, _ = await seat(table)
    await table.gm.install(
        f'extends = "{GAME}"\nname = "No bows"\n[[steps]]\nname = "Calling"\n'
        'options = [{ name = "Reaver", without = "gives.bow", gives = { arrow = 2, healing_draught = 3 } }]'
    )
    review = alice.follow(await alice.run("character update"))
    assert {"Bow: 1 → 0", "Arrow: 12 → 2", "Healing Draught: 2 → 3"} <= set(review.text.splitlines())
    await finished(review)
    assert (await has(table, "Mira")).items() >= {"Arrow": 2, "Healing Draught": 3}.items()


async def test_an_action_of_several_rolls_is_paid_for_once_and_undone_whole(table):
    counters = [{"name": "Health", "max": 20, "damage": "lowers"}, {"name": "Mana", "max": 3}]
    volley = {"name": "Volley", "roll": "d20", "result": "d6", "effect": "damage", "cost": "mana"}
    await table.gm.install(small_game(format=2, counters=counters, actions=[volley | {"times": "grace + 1"}]))
    scores = {"might": 4, "grace": 2}
    await table.alice.import_file({"format": 2, "name": "Ann", "ruleset": "small", "scores": scores})
    first = await use(table.alice, "Volley", 15, 3, 12, 5, 2, difficulty=10)
    second, third = first.followups
    assert "Volley, 1 of 3" in first.text and "Failure" in third.text and "Mana 3 → 2" in third.text
    hit = await first.press("Take 3 damage")
    assert "Undo that first" in (await third.press("Undo")).text
    await hit.press("Undo")
    await third.press("Undo")
    for reply, label in ((first, "Take 3 damage"), (second, "Take 5 damage")):
        assert "was undone" in (await reply.press(label)).text
    assert await has(table, "Ann") == {"Health": 20, "Mana": 3}
