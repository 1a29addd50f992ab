"""Casting, concentrating and changing spells in fifth edition, through the bot."""

import json

from cogs.kit.routes import Route
from tests.cogs.characters.updating import finished, reviewed, update
from tests.cogs.play.acting import has, pick_action, use
from tests.cogs.playing import LoadedDice, stored
from tests.core_rules.games.test_fifth_spellcasting import FIVE_MORE, NINE, book, caster

WIZARDS = f"fire_bolt {NINE} {book(NINE)} {book(FIVE_MORE)}"
CLERICS = "bless hold_person spiritual_weapon detect_magic command"


async def seat(person, *arguments, more=None, **keys):
    file = caster(*arguments, **keys) | (more or {})
    reply = await person.import_file(file)
    assert f"Imported {file['name']}" in reply.text, reply.text
    if (await stored(person.table, file["name"])).character.status != "active":
        await (await (await person.table.gm.run("roster")).press("Review")).press("Approve")
    return person


async def spells_of(table, step="spells"):
    evaluation = (await stored(table, "Mira")).sheet.evaluation
    return {key for key in evaluation.scores_by_step[step] if evaluation.held[key]}


async def every_action(person):
    mira = (await stored(person.table, "Mira")).character
    return await (await person.run("sheet")).press_raw(Route.ACTIONS(mira.id, 0))


async def save(reply, face):
    app = reply.person.table.app
    rng, app.rng = app.rng, LoadedDice(face)
    try:
        return await reply.press("Roll Constitution Save")
    finally:
        app.rng = rng


async def test_slots_higher_slots_and_rituals(table):
    alice = await seat(table.alice, "wizard", 5, WIZARDS)
    cast = await use(alice, "fireball", *[3] * 8)
    assert "Dexterity save DC 15" in cast.text and "24 damage" in cast.text
    assert "Level 3 slots 2 → 1" in cast.text
    assert "Level 3 slots 1 → 0" in (await use(alice, "shield", pay="3")).text
    assert "It takes 1 Level 3 slot (0 left)" in (await use(alice, "fireball")).text
    before = await has(table, "Mira")
    assert "As a Ritual" in (await use(alice, "detect magic", pay="ritual")).text
    assert "as a Ritual" in (await use(alice, "alarm")).text
    assert "Grease is not among" in (await use(alice, "grease")).text
    assert (await use(alice, "sleep", pay="ritual")).private
    after = await has(table, "Mira")
    assert [after[f"Level {n} slots"] for n in (1, 2, 3)] == [4, 3, 0] and before.items() <= after.items()
    assert "Concentrating (Detect Magic)" in (await alice.run("sheet")).text
    ways = await pick_action(await every_action(alice), "Detect Magic")
    assert ways.options == ["Level 1 slots", "Level 2 slots", "As a Ritual"]
    await alice.run("rest", name="long")
    assert (await has(table, "Mira"))["Level 3 slots"] == 2


async def test_a_life_cleric_heals_from_a_higher_slot(table):
    alice = await seat(table.alice, "cleric", 5, cleric_subclass="life_domain")
    assert "12 healing" in (await use(alice, "cure wounds", 1, 1, 1, 1, pay="2")).text


async def test_one_spell_is_held_at_a_time(table):
    alice = await seat(table.alice, "cleric", 5, CLERICS)
    bob = await seat(table.bob, "fighter", name="Vex")
    bless = await use(alice, "bless")
    for person in (alice, bob):
        assert "Blessed is on" in (await bless.seen_by(person).press("Take Blessed")).text
    assert "already" in (await bless.press("Take Blessed")).text
    held = await use(alice, "hold person")
    assert "Hold Person · Bless ends" in held.text and "Blessed is off" in held.text
    assert "blessed" in await has(table, "Vex")
    await held.press("Undo")
    sheet = (await alice.run("sheet")).text
    assert "Concentrating (Bless)" in sheet and "Blessed" in sheet
    second = await use(alice, "hold person")
    await use(alice, "detect magic")
    await second.press("Undo")
    assert "Concentrating (Detect Magic)" in (await alice.run("sheet")).text
    assert "Detect Magic ends" in (await alice.run("condition", name="concentrating")).text
    assert not [key for key in await has(table, "Mira") if key.startswith("concentrating")]


async def test_a_held_spell_goes_by_its_slot_and_is_exported(table):
    alice = await seat(table.alice, "cleric", 5, CLERICS)
    assert "Spiritual Weapon again" not in await alice.suggestions("use", "action", "spir")
    await use(alice, "spiritual weapon", 10, 1, 1, pay="3")
    file = json.loads(await alice.export())
    assert file["conditions"] == [{"name": "Concentrating", "holds": "spiritual_weapon", "ranks_above": 1}]
    await seat(table.bob, "cleric", 5, CLERICS, name="Vex", more={"conditions": file["conditions"]})
    for person in (alice, table.bob):
        again = await use(person, "spiritual weapon again", 10, 2, 3)
        assert "9 damage" in again.text and "slots" not in again.text


async def test_damage_calls_for_the_save(table):
    alice = await seat(table.alice, "cleric", 10, CLERICS)
    assert "must roll" not in (await alice.run("damage", amount=1)).text
    await use(alice, "hold person")
    small = await alice.run("damage", amount=7)
    assert "Constitution Save against 10 to keep Concentrating (Hold Person)" in small.text
    assert (await small.seen_by(table.bob).press("Roll Constitution Save")).private
    assert "Success" in (await save(small, 8)).text
    assert "already rolled" in (await small.press("Roll Constitution Save")).text
    await alice.run("counter", name="temporary", change="20")
    large = await alice.run("damage", amount=25)
    assert "against 12" in large.text
    failed = await save(large, 9)
    (ended,) = failed.followups
    assert "Failure" in failed.text and "Hold Person ends" in ended.text
    await ended.press("Undo")
    await alice.run("counter", name="temporary", change="100")
    huge = await alice.run("damage", amount=90)
    assert "against 30" in huge.text
    await use(alice, "bless")
    assert "no longer has" in (await huge.press("Roll Constitution Save")).text
    down = await alice.run("damage", amount=85)
    assert "Bless ends" in down.text and "must roll" not in down.text
    await down.press("Undo")
    assert "Concentrating (Bless)" in (await alice.run("sheet")).text
    assert "Bless ends" in (await alice.run("condition", name="stunned")).text


async def test_nothing_is_cast_in_armour_without_training(table):
    mail = {"belongings": [{"name": "Chain Mail", "equipped": True}]}
    alice = await seat(table.alice, "wizard", 5, WIZARDS, more=mail)
    for spell in ("fire bolt", "fireball"):
        assert "because of Armor Without Training" in (await use(alice, spell)).text
    assert (await has(table, "Mira"))["Level 3 slots"] == 2


async def test_magic_initiate_casts_once_for_free(table):
    scores = {"magic_initiate": 1, "magic_initiate_wizard": 1}
    alice = await seat(table.alice, "fighter", 1, "fire_bolt light shield", "intelligence", scores=scores)
    assert "= 15" in (await use(alice, "fire bolt", 10, 4)).text
    assert "Free Wizard spell 1 → 0" in (await use(alice, "shield")).text
    assert "cannot pay" in (await use(alice, "shield")).text


async def test_a_cleric_prepares_other_spells_in_one_go(table):
    alice = await seat(table.alice, "cleric", 1, "bless command sanctuary detect_magic")
    await alice.run("rest", name="long")
    panel = await (await alice.run("sheet")).press("Swap")
    assert "Cure Wounds" in panel.options and not {"Shield", "Aid"} & set(panel.options)
    await panel.pick("Bless", "Command", "Cure Wounds", "Bane", "Healing Word")
    assert not panel.buttons["Confirm"] and "1 too many" in panel.text
    await panel.pick("Bless", "Command", "Cure Wounds", "Bane")
    confirm = panel.custom_id("Confirm")
    assert "Detect Magic and Sanctuary for Bane and Cure Wounds" in (await panel.press("Confirm")).text
    assert await spells_of(table) == {"bless", "command", "cure_wounds", "bane"}
    assert "no longer" in (await panel.press_raw(confirm)).text
    await table.bob.import_file(await alice.export(), name="Twin")
    assert (await stored(table, "Twin")).sheet.build == (await stored(table, "Mira")).sheet.build
    await (await (await table.gm.run("xp undo", character="Mira")).pick("Swapped")).press("Confirm")
    assert await spells_of(table) == {"bless", "command", "sanctuary", "detect_magic"}


async def test_a_wizard_prepares_only_from_the_book(table):
    alice = await seat(table.alice, "wizard", 5, WIZARDS)
    await alice.run("rest", name="short")
    panel = await (await (await alice.run("sheet")).press("Swap")).pick("Sleep")
    assert sorted(panel.options) == ["Alarm", "Blur", "Grease", "Identify", "Knock"]
    await (await panel.pick("Grease")).press("Confirm")
    await alice.run("rest", name="long")
    panel = await (await (await alice.run("sheet")).press("Swap")).press("Prepare Wizard spells")
    assert len(panel.options) == 14


async def test_each_class_swaps_only_its_own_spells(table):
    alice = await seat(table.alice, "ranger", 7, "goodberry shield", scores={"multiclass_sorcerer": 3})
    await alice.run("rest", name="long")
    assert (await (await alice.run("sheet")).press("Swap")).options == ["Goodberry"]


async def turned_to(person, step):
    """An update, on the page of one step."""
    return await (await reviewed(await update(person))).pick(step)


async def test_a_written_in_spell_takes_one_pick_and_a_slot_of_its_level(table):
    alice = await seat(table.alice, "sorcerer", 3)
    panel = await turned_to(alice, "Spells")
    await (await panel.press("Write your own")).submit(name="Frost Lance", score="2", note="A spear of ice.")
    assert "5 left" in panel.text
    await finished(panel)
    cast = await use(alice, "frost")
    assert "A spear of ice." in cast.text and "Level 2 slots 2 → 1" in cast.text


async def test_a_wizard_copies_a_spell_into_a_full_book(table):
    six = book("shield sleep mage_armor magic_missile thunderwave silent_image")
    alice = await seat(table.alice, "wizard", 1, six)
    for spell in ("Alarm", "Detect Magic"):
        panel = await turned_to(alice, "Copying spells")
        await (await panel.press("+ 1")).press("Next")
        await panel.pick(spell)
        await finished(panel)
        assert "as a Ritual" in (await use(alice, spell)).text
