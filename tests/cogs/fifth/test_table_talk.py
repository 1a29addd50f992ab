"""Fifth edition's things, by the names that people use at a table."""

from tests.cogs.fifth.origins import soldier
from tests.cogs.fifth.test_casting import seat, turned_to
from tests.cogs.playing import LoadedDice, stored


async def test_a_plural_is_the_games_own_item(table):
    alice = table.alice
    await soldier(table)
    await alice.run("item add", name="2 potions of healing")
    await alice.run("item add", name="Daggers +1", quantity="3")
    await alice.run("item add", name="scimitars", quantity="2")
    await alice.run("item remove", name="scimitars", quantity="1")
    await alice.run("item add", name="100 gp")
    await (await alice.run("item buy", name="2 Potions of Healing")).press("Confirm")
    await (await table.gm.run("party create", name="Crew")).pick("Mira")
    await (await table.gm.run("item share", loot="3 potions of healing")).press("Confirm")
    held = {item.name: item.quantity for item in (await stored(table, "Mira")).sheet.belongings}
    assert held == {"Potion of Healing": 7, "Dagger +1": 3, "Scimitar": 1}


async def test_a_topic_is_found_by_another_form_of_its_name(table):
    await soldier(table)
    topics = {"concentration": "Constitution save", "death saves": "Failures", "multiclass": "Other classes"}
    for typed, said in topics.items():
        assert said in (await table.alice.run("rules", topic=typed)).text


async def test_the_15_conditions_are_offered_first(table):
    await soldier(table)
    first = (await table.alice.run("condition")).options[:15]
    assert first == sorted(first) and (first[0], first[-1]) == ("Blinded", "Unconscious")


async def test_a_counter_is_found_by_its_name_on_the_sheet(table):
    await seat(table.alice, "sorcerer")
    assert "Level 1 slots 2 → 1" in (await table.alice.run("counter", name="1st", change="-1")).text
    assert "Hit Points 0 → 5" in (await table.alice.run("counter", name="temp hp", change="5")).text


async def test_a_written_in_spell_is_asked_for_its_level(table):
    panel = await turned_to(await seat(table.alice, "sorcerer"), "Spells")
    form = await panel.press("Write your own")
    assert "Spell level" in [part.get("label") for part in form.result.modal["components"]]


async def test_a_feature_or_one_word_of_a_name_leads_to_the_actions(table):
    await seat(table.alice, "sorcerer", 2, "burning_hands")
    for typed, said in (
        ("font of magic", "can use Slot to Sorcery Points or"),
        ("hands", "mean Burning Hands?"),
    ):
        assert said in (await table.alice.run("use", action=typed)).text


async def test_a_result_shows_no_working_that_explains_nothing(table):
    await seat(table.alice, "paladin", 3)
    healing = (await table.alice.run("use", action="Lay On Hands", pay="12")).text
    assert "12 healing" in healing and "11" not in healing and "=" not in healing
    await table.alice.run("damage", amount=10)
    table.app.rng = LoadedDice(7)
    assert (
        "([7] + 2 Constitution Modifier) = 9" in (await table.alice.run("use", action="Spend a Hit Die")).text
    )
