"""A player's own counters, actions and bonuses, from the sheet to the table and back."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.cast import every_tab
from tests.cogs.characters.updating import finished, update
from tests.cogs.playing import LoadedDice, stored
from tests.cogs.sheets.whole import keeper
from tests.cogs.telling import posted

SCORES = {
    "strength": 15,
    "dexterity": 14,
    "constitution": 13,
    "intelligence": 12,
    "wisdom": 10,
    "charisma": 8,
}
GAME = """
format = 2
id = "delve"
name = "Delve"
rests = [{ name = "Nap" }, { name = "Night" }]
counters = [{ name = "Health", max = "might", damage = "lowers" }]
derived = [{ name = "Guard", formula = "10 + grace" }]
upgrades = [{ name = "Training", stats = "stats", price = "score" }]

[[steps]]
kind = "point_buy"
name = "Stats"
stats = ["Might", "Grace"]
min = 0
max = 8
ceiling = 20
budget = 8

[[steps]]
kind = "list"
name = "Feats of strength"
when = "might >= 8"
budget = "might"
entries = ["Lift"]

[check]
kind = "sum"
stats = ["stats"]
sides = 20
advantage = true
"""


def fighter(**keys):
    bonuses = {"strength_bonus": 2, "constitution_bonus": 1, "perception": 1, "survival": 1}
    choices = {"class": "fighter", "background": "soldier", "species": "orc"}
    return {
        "format": 2,
        "name": "Brand",
        "ruleset": "5e",
        "choices": choices,
        "scores": SCORES | bonuses,
    } | keys


@pytest.fixture
async def brand(table):
    await table.alice.import_file(fighter())
    return table.alice


@pytest.fixture
async def mira(table):
    await table.gm.install(GAME)
    await table.alice.import_file(
        {"format": 2, "name": "Mira", "ruleset": "delve", "scores": {"might": 6, "grace": 2}}
    )
    return table.alice


async def own(person, **options):
    return await (await person.run("sheet", **options)).press("Your own")


async def add(person, kind, **typed):
    return await (await (await own(person)).press(f"+ {kind}")).submit(**typed)


async def opened(person, name):
    return await (await own(person)).pick(name)


async def counters(table, name="Mira"):
    return {each.name: each.text for each in (await stored(table, name)).sheet.counters}


async def rolled(person, stat, *faces, command="roll", **options):
    person.table.app.rng = LoadedDice(*faces)
    return (await person.run(command, **{"stat" if command == "roll" else "action": stat}, **options)).text


async def test_a_bonus_shows_in_the_numbers_the_rolls_and_explain(table, brand):
    saved = await add(brand, "Bonus", name="Ring of Protection", amount="+1", to="AC and saves")
    assert "Armor Class: 12 → 13" in saved.text and "+1 to Armor Class, Saves" in saved.text
    await add(brand, "Bonus", name="Boots", amount="2", to="stealth")
    await add(brand, "Bonus", name="Belt", amount="2", to="str")
    values = (await stored(table, "Brand")).sheet.values
    wanted = {"wisdom_save": 1, "stealth": 0, "stealth_modifier": 4, "strength": 19, "athletics_modifier": 6}
    assert {key: values[key] for key in wanted} == wanted
    assert "14" in await rolled(brand, "stealth", 10)
    sheet = await table.gm.run("sheet", character="Brand")
    assert "Added by the player\nRing of Protection: +1 to Armor Class, Saves." in await every_tab(sheet)
    assert "13 = 12 + 1 Ring of Protection (own)" in (await sheet.press("Explain")).text

    ring = await opened(brand, "Ring of Protection")
    assert "Armor Class: 13 → 12" in (await ring.press("Switch off")).text
    assert "Armor Class: 12 → 13" in (await ring.press("Switch on")).text
    form = await ring.press("Change")
    assert (form.values["amount"], form.values["to"]) == ("+1", "Armor Class, Saves")
    assert "Armor Class: 13 → 14" in (await form.submit(amount="con")).text
    question = await (await opened(brand, "Ring of Protection")).press("Remove")
    confirm = question.custom_id("Confirm")
    assert "Armor Class: 14 → 12" in (await question.press("Confirm")).text
    assert "no longer on Brand's sheet" in (await question.press_raw(confirm)).text


async def test_dice_and_advantage_change_rolls(brand):
    await add(brand, "Bonus", name="Blessing", amount="1d4", to="saves, attack rolls")
    await add(brand, "Bonus", name="Cloak", amount="advantage", to="Stealth checks")
    save = await rolled(brand, "wis save", 10, 3)
    assert "13" in save and "Blessing (own)" in save
    assert "19" in await rolled(brand, "stealth", 4, 17)


async def test_a_bonus_opens_no_step_and_moves_no_price(table, mira):
    await add(mira, "Bonus", name="Gauntlets", amount="5", to="Might")
    await table.gm.run("xp give", amount="50", character="Mira")
    sheet = (await stored(table, "Mira")).sheet
    assert (sheet.values["might"], await counters(table)) == (11, {"Health": "11/11"})
    assert sheet.creation.verdict.legal and not sheet.evaluation.applies("feats_of_strength")
    await mira.buy("might")
    assert (await stored(table, "Mira")).sheet.progress.xp == 50 - 6


async def test_counters_are_spent_hurt_and_rested(table, mira):
    await add(mira, "Counter", name="Ki", max="grace + 1", rests=["nap"])
    await add(mira, "Counter", name="Ward", max="4", damage=["absorbs"], rests=["night"])
    await add(mira, "Counter", name="Kills")
    await mira.run("counter", name="ki", change="-2")
    await mira.run("counter", name="kills", change="+3")
    await mira.run("damage", amount=5)
    assert await counters(table) == {"Health": "5/6", "Ki": "1/3", "Ward": "0/4", "Kills": "3"}
    await mira.run("rest", name="Nap")
    assert await counters(table) == {"Health": "5/6", "Ki": "3/3", "Ward": "0/4", "Kills": "3"}

    await mira.run("counter", name="ki", change="-1")
    await (await (await opened(mira, "Ki")).press("Change")).submit(name="Focus", max="")
    await (await (await opened(mira, "Kills")).press("Change")).submit(max="10")
    assert await counters(table) == {"Health": "5/6", "Focus": "2", "Ward": "0/4", "Kills": "3/10"}


async def test_an_action_is_typed_in_one_line_and_used(table, brand):
    await add(brand, "Counter", name="Charges", max="2")
    saved = await add(brand, "Action", name="Dagger, 1d20 + dex mod, 1d4 + 2", cost="charge")
    assert "Dagger: rolls 1d20 + Dexterity Modifier; 1d4 + 2 damage; costs 1 Charges" in saved.text
    await add(brand, "Bonus", name="Keen", amount="1", to="dagger")
    used = await rolled(brand, "dagger", 14, 3, command="use")
    assert "17" in used and "5 damage" in used
    assert (await counters(table, "Brand"))["Charges"] == "1/2"
    assert "13" in await rolled(brand, "dagger", 10, 1)
    refused = await (await (await opened(brand, "Charges")).press("Remove")).press("Confirm")
    assert "Charges is needed by Dagger" in refused.text


@pytest.mark.parametrize(
    ("typed", "summary"),
    [
        (
            {"roll": "d20 + STR + prof", "result": "2d6 + str slashing"},
            "1d20 + Strength Modifier + Proficiency Bonus; 2d6 + Strength Modifier [slashing] damage",
        ),
        ({"roll": "athletics"}, "rolls Athletics"),
        ({"roll": "d20 + stealth + wis score"}, "1d20 + Stealth Modifier + Wisdom score"),
        ({"result": "(level)d6 fire damage"}, "(Level)d6 [fire] damage"),
        ({"name": "Potion, 2d4+2 healing"}, "Potion: an action; 2d4 + 2 healing"),
    ],
)
async def test_what_a_player_would_type_reads_back_as_itself(table, brand, typed, summary):
    saved = await add(brand, "Action", **{"name": "Trick"} | typed)
    assert summary in saved.text
    (first,) = (await stored(table, "Brand")).sheet.progress.own_things
    boxes = (await (await saved.pick(first.name)).press("Change")).values
    await add(brand, "Action", **boxes | {"name": "Again"})
    _, again = (await stored(table, "Brand")).sheet.progress.own_things
    assert vars(again) | {"id": first.id, "name": first.name} == vars(first)


async def test_a_refused_form_says_why_changes_nothing_and_is_kept(table, brand):
    for kind, typed, told in [
        ("Counter", {"name": "hit points"}, "is taken by another counter"),
        ("Counter", {"name": "Ki", "max": "1d4"}, "cannot be dice"),
        ("Counter", {"name": "Ki", "max": "99999999"}, "the limit is 1,000,000"),
        ("Action", {"name": "Bow", "roll": "+5"}, "has no dice"),
        ("Action", {"name": "Bow", "roll": "d20 + dexx"}, "not a number on the sheet"),
        ("Action", {"name": "Bow", "roll": "d20 + dex prof"}, "Put + or - before"),
        ("Action", {"name": "Bow", "cost": "2 arrows"}, "no counter to pay with"),
        ("Bonus", {"name": "Wish", "amount": "5", "to": "Level"}, "cannot change Level"),
        ("Bonus", {"name": "Wish", "amount": "5", "to": "ability points"}, "cannot change Ability points"),
        ("Bonus", {"name": "Wish", "amount": "1", "to": "Alert"}, "cannot change Alert"),
        ("Bonus", {"name": "Wish", "amount": "1d4", "to": "AC"}, "must be a plain number"),
    ]:
        assert told in (await add(brand, kind, **typed)).text
        assert (await (await own(brand)).press(f"+ {kind}")).values.items() >= typed.items()
    assert not (await stored(table, "Brand")).sheet.progress.own_things


async def test_words_stay_text_and_the_right_people_are_told(table, mira):
    log = await table.keep_a_log()
    name = "**@everyone** [x](y) `z`"
    saved = await add(mira, "Bonus", name=name, amount="1", to="Guard", note="# a secret")
    assert name in saved.text and name in (await mira.run("sheet")).text
    assert "+1 to Guard" in log()[-1] and "secret" not in log()[-1]
    told = len(posted(mira))
    await (await (await own(table.gm, character="Mira")).pick(name)).press("Switch off")
    assert len(posted(mira)) == told + 1


async def test_they_survive_updates_reopening_and_a_file(table, mira):
    await add(mira, "Counter", name="気", max="grace + 1", rests=["nap"])
    await add(
        mira, "Action", name="Palm", roll="grace", result="1d6 + grace", cost="気", note="A quiet blow."
    )
    await add(mira, "Bonus", name="Ring", amount="1", to="Guard")
    await mira.run("counter", name="気", change="-1")
    things = (await stored(table, "Mira")).sheet.progress.own_things
    await table.gm.install(GAME.replace('"Guard"', '"Parry"'))
    await finished(await update(mira))
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    await (await mira.newchar("Mira", None)).press("Finish")
    await table.restart()
    assert "Ring: +1 to Guard" in (await mira.run("sheet")).text

    file = json.loads(await mira.export())
    await table.bob.import_file(file, name="Copy")
    copy = await stored(table, "Copy")
    assert (copy.character.status, copy.sheet.progress.own_things) == ("pending", things)
    assert (await counters(table, "Copy"))["気"] == "2/3"
    assert (
        "Its player added the bonus Ring: +1 to Guard."
        in (await table.gm.run("sheet", character="Copy")).text
    )
    downloaded = await (await mira.run("privacy")).press("Download my data")
    (data,) = downloaded.files.values()
    with ZipFile(BytesIO(data)) as archive:
        assert any(b"A quiet blow." in archive.read(name) for name in archive.namelist())


async def test_a_file_with_bad_ones_is_refused(table):
    for things, told in [
        ({"counters": [{"name": f"C{each}"} for each in range(26)]}, "25"),
        ({"counters": [{"name": "Ki"}, {"name": "ki"}]}, "same name"),
        ({"counters": [{"name": "Ki", "id": "hit_points"}]}, "must start with own_"),
        ({"counters": [{"name": "Ki", "max": "sum(skills)"}]}, "count and sum"),
        ({"actions": [{"name": "Bow", "roll": "1d20 +"}]}, "stops short"),
        ({"bonuses": [{"name": "Ring", "amount": "1d4", "numbers": ["speed"]}]}, "without dice"),
    ]:
        assert told in (await table.alice.import_file(fighter(own_things=things))).text


async def test_a_file_cannot_raise_what_the_form_would_not(table):
    bonus = {"name": "Wish", "amount": "5", "numbers": ["level", "ability_points", "alert", "speed"]}
    things = {"bonuses": [bonus], "counters": [{"name": "Ki", "max": 3}]}
    await table.gm.import_file(fighter(own_things=things, damage={"Ki": 1}))
    values = (await stored(table, "Brand")).sheet.values
    assert [values[key] for key in bonus["numbers"]] == [1, 0, 0, 35]
    assert (await counters(table, "Brand"))["Ki"] == "2/3"


async def test_one_that_cannot_be_rolled_leaves_the_sheet_open_and_can_be_removed(table):
    things = {
        "actions": [
            {"name": "Flood", "roll": "5000d6"},
            {"name": "Lost", "check": "gone", "paid_with": "gone"},
        ],
        "bonuses": [{"name": "Void", "amount": "1 / gone", "rolls": ["*"], "numbers": ["gone", "speed"]}],
    }
    await table.gm.import_file(fighter(own_things=things))
    assert "Added by the player" in await every_tab(await table.gm.run("sheet"))
    assert "at most 1,000" in (await table.gm.run("use", action="Flood")).text
    for name in ("Flood", "Lost", "Void"):
        assert (
            "Removed" in (await (await (await opened(table.gm, name)).press("Remove")).press("Confirm")).text
        )


async def test_a_game_that_rolls_no_d20_takes_them_too(table):
    await table.alice.import_file(keeper())
    before = (await stored(table, "Mira")).sheet.values["fight"]
    await add(table.alice, "Bonus", name="Stunt", amount="2", to="Fight rolls")
    await add(table.alice, "Action", name="Lunge", roll="Fight")
    assert (await stored(table, "Mira")).sheet.values["fight"] == before
    assert "Stunt (own)" in (await table.alice.run("use", action="Lunge")).text


async def test_a_sheet_at_the_limit_pages_and_prints(table):
    def many(kind, **keys):
        return [{"name": f"{kind} {each} ".ljust(40, "w"), "note": "n " * 150} | keys for each in range(25)]

    things = {
        "counters": many("Counter", max=3),
        "actions": many("Action", roll="1d20 + level", result="1d6"),
        "bonuses": many("Bonus", amount="1", numbers=["save"], rolls=["attack"]),
    }
    await table.gm.import_file(fighter(own_things=things))
    assert "1 of 10" in (await own(table.gm)).buttons
    assert "can have 25" in (await add(table.gm, "Counter", name="More")).text
    assert (await table.gm.run("character print")).files
