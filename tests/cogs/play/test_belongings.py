import asyncio

from bot.application.request import writes
from bot.usecases.play import belongings
from core_rules import limits
from tests.cast import enlist, every_page
from tests.cogs.playing import actor, give, stored
from tests.cogs.privacy.test_privacy import assert_no_trace, erase
from tests.cogs.sheets.whole import file_of
from tests.cogs.telling import mentioning
from tests.engines import both_engines
from tests.game_strategies import to_toml

GEAR = {"kind": "list", "name": "Gear", "gear": True, "max": 9, "budget": 4, "must_spend_all": False}
CAMP = {
    "format": 2,
    "id": "camp",
    "name": "Camp",
    "steps": [GEAR | {"entries": [{"name": "Rope", "description": "50 feet"}, "Lamp", "Tent"]}],
    "upgrades": [{"name": "Shopping", "stats": ["gear"], "price": 1}],
}


async def carried(table, name="Mira"):
    return {item.name: item.quantity for item in (await stored(table, name)).sheet.belongings}


async def notices(person, name):
    """What the bot has told a character's player."""
    character = (await stored(person.table, name)).character
    texts = []
    for notice in mentioning(person, character.thread_id or character.channel_id):
        opened = await notice.press("Read it") if "Read it" in notice.buttons else notice
        texts.append(opened.text.removeprefix(f"<@{person.id}> "))
    return texts


async def mira_and_vex(table, gold="100"):
    await enlist(table.alice, "Mira")
    await enlist(table.bob, "Vex")
    await table.alice.run("item add", name="Gold", quantity=gold)


async def test_items_and_money_are_added_and_removed_by_name(table):
    alice = table.alice
    await enlist(alice, "Mira")
    assert "has no belongings" in (await alice.run("item remove", name="Rope")).text
    assert "Gold 0 → 1,200" in (await alice.run("item add", name="Gold", quantity="1.2k")).text
    assert "Gold 1,200 → 1,250" in (await alice.run("item add", name="  GOLD ", quantity="50")).text
    await alice.run("item add", name="Rope", note="50 feet")
    assert list(await alice.suggestions("item remove", "name", "r")) == ["Rope (50 feet)"]
    assert "Rope 1 → 3" in (await alice.run("item add", name="Rope (50 feet)", quantity="2")).text

    assert "Rope 3 → 2" in (await alice.run("item remove", name="ro")).text
    assert "Rope 2 → 0\n50 feet" in (await alice.run("item remove", name="rope", quantity="All")).text
    assert "has only 1,250 of Gold" in (await alice.run("item remove", name="gold", quantity="2000")).text
    assert "Did you mean Gold" in (await alice.run("item remove", name="glod")).text
    for bad in ({"name": "\u200b"}, {"name": "x" * 61}, {"quantity": "-1"}, {"note": "x" * 201}):
        assert "→" not in (await alice.run("item add", **{"name": "Gold"} | bad)).text
    assert await carried(table) == {"Gold": 1250}


async def test_a_quantity_typed_with_the_name_counts_and_is_never_guessed(table):
    alice = table.alice
    await mira_and_vex(table)
    for name in ("50 gold", "Gold × 50", "gold x50", "50x Gold", "Arrows x 1,200", "+5 gold", "-3 gold"):
        await alice.run("item add", name=name)
    for name in ("Gold 20", "−22gold", "3rd key", "Torch", "2 torches"):
        await alice.run("item add", name=name)
    await alice.run("item remove", name="20 gold")
    await (await alice.run("item give", name="30 gold", to="Vex")).press("Confirm")
    held = {"Gold": 250, "Arrows": 1200, "3rd key": 1, "Torch": 3}
    assert await carried(table) == held

    for name, words in {"-3 gp": "no “gp” to take", "+5": "of what?", "-251 gold": "only 250"}.items():
        assert words in (await alice.run("item add", name=name)).text
    answers = {"+5 gp": "5 of “gp”", "Coins 20": "20 of “Coins”", "2 x 4 plank": "2 of “4 plank”"}
    answers |= {name: f"One “{name}”" for name in ("Plank 2 x 4", "+1 sword", "Box 7", "10 foot pole")}
    questions = {name: await alice.run("item add", name=name) for name in answers}
    assert await carried(table) == held
    for name, question in questions.items():
        answer = question.custom_id(answers[name])
        await question.press_raw(answer)
        assert "already been added" in (await question.press_raw(answer)).text
    held |= {"gp": 5, "Coins": 20, "4 plank": 2, "Plank 2 x 4": 1, "+1 sword": 1, "Box 7": 1}
    assert await carried(table) == held | {"10 foot pole": 1}
    assert "10 foot pole 1 → 2" in (await alice.run("item add", name="10 foot pole")).text
    assert "10 foot pole 2 → 1" in (await alice.run("item remove", name="10 foot")).text


async def test_the_panel_does_it_all_and_outlasts_a_restart(table):
    await mira_and_vex(table)
    await table.gm.run("party create", name="Crew")
    await table.gm.run("party add", party="Crew", character="Mira, Vex")
    panel = await table.alice.run("item list")
    await (await panel.press("Add an item")).submit(name="Torch", quantity="2", note="*bright* @everyone")
    assert "Torch × 2: *bright* @everyone" in panel.text
    await table.restart()

    await panel.pick("Torch")
    assert "Mira has 1." in (await panel.press("−1")).text
    assert "Torch 1 → 0" in (await panel.press("−1")).text
    await panel.pick("Gold")
    await (await panel.press("Edit")).submit(quantity="-35", name="Crowns")
    assert "Gold, now called Crowns, 100 → 65" in panel.text
    await panel.pick("Crowns")
    await (await panel.pick("Vex (bob)")).submit(quantity="15")
    assert "Mira gave Crowns × 15 to Vex, and has 50 left" in (await panel.press("Confirm")).text
    assert [await carried(table, name) for name in ("Mira", "Vex")] == [{"Crowns": 50}, {"Crowns": 15}]


async def test_an_open_form_overwrites_nothing_that_changed_meanwhile(table):
    await mira_and_vex(table)
    panel = await (await table.alice.run("item list")).pick("Gold")
    note, spending, total = [await panel.press("Edit") for _ in range(3)]
    await table.gm.run("item add", name="gold", quantity="20", character="Mira")
    await note.submit(note="In the left boot")
    assert "Gold × 90: In the left boot" in (await spending.submit(quantity="-30")).text
    assert "someone changed the quantity to 90" in (await total.submit(quantity="70")).text
    assert await carried(table) == {"Gold": 90}


@both_engines
async def test_a_handover_happens_once_and_is_told_to_both(table):
    log = await table.keep_a_log()
    await mira_and_vex(table)
    question = await table.alice.run("item give", name="gold", to="vex", quantity="30")
    assert "Give Gold × 30 to Vex (bob)?" in question.text
    assert await carried(table, "Vex") == {}
    await table.restart()

    confirm = question.custom_id("Confirm")
    for _ in range(3):
        question.send_raw(confirm)
    await table.env.settle()
    assert "already been handed over" in (await question.press_raw(confirm)).text
    assert [await carried(table, name) for name in ("Mira", "Vex")] == [{"Gold": 70}, {"Gold": 30}]
    assert await notices(table.bob, "Vex") == ["Mira gave Gold × 30 to Vex."]
    assert log()[-1] == "alice handed Gold × 30 from Mira (alice) to Vex (bob)."

    await (await table.gm.run("item give", name="gold", to="Mira", character="Vex")).press("Confirm")
    for person, name in ((table.alice, "Mira"), (table.bob, "Vex")):
        assert (await notices(person, name))[-1] == "A GM moved Gold from Vex to Mira."


@both_engines
async def test_a_handover_is_whole_or_does_not_happen(table):
    await mira_and_vex(table)
    give_60 = {"name": "Gold", "to": "Vex", "quantity": "60", "character": "Mira"}
    first, second = [await each.run("item give", **give_60) for each in (table.alice, table.gm)]
    for question in (first, second):
        question.send_raw(question.custom_id("Confirm"))
    await table.env.settle()
    assert [await carried(table, name) for name in ("Mira", "Vex")] == [{"Gold": 40}, {"Gold": 60}]

    late = await table.alice.run("item give", name="Gold", to="Vex")
    await table.bob.run("character retire", character="Vex")
    assert "no longer in play" in (await late.press("Confirm")).text
    assert "has it already" in (await table.alice.run("item give", name="Gold", to="Mira")).text
    assert await carried(table) == {"Gold": 40}


async def test_a_player_learns_no_names_from_giving_and_none_from_an_npcs_gift(table):
    log = await table.keep_a_log()
    await mira_and_vex(table)
    await enlist(table.gm, "Warden", npc=True)
    assert list(await table.alice.suggestions("item give", "to")) == ["Mira (alice)"]
    vex = (await table.gm.suggestions("item give", "to", "vex"))["Vex (bob)"]
    for to in ("Ve", vex, "Warden"):
        assert "No character called" in (await table.alice.run("item give", name="Gold", to=to)).text

    await table.gm.run("item add", name="Key", character="Warden")
    await (await table.gm.run("item give", name="Key", to="Mira", character="Warden")).press("Confirm")
    await table.gm.run("item remove", name="Gold", quantity="5", character="Mira")
    assert await notices(table.alice, "Mira") == [
        "A GM gave Key to Mira.",
        "A GM changed Mira's belongings: Gold 100 → 95.",
    ]
    assert "Warden" not in str(log())


@both_engines
async def test_simultaneous_changes_and_awards_all_count(table):
    await mira_and_vex(table)
    people = [actor(table.alice), actor(table.gm)] * 5
    adding = [table.app.run(each, belongings.add, "Mira", "Gold", "1", "") for each in people]
    await asyncio.gather(*adding, give(table, "Mira", 5))
    assert await carried(table) == {"Gold": 110}


async def test_a_full_pack_pages_and_takes_nothing_more(table):
    await mira_and_vex(table)

    def fill(request):
        for number in range(limits.BELONGINGS):
            belongings.add.run(request, "Vex", f"{number:02}" + "*" * 58, "1000m", "_" * limits.ITEM_NOTE)

    await table.app.run(actor(table.bob), writes(fill))
    panel = await table.bob.run("item list")
    assert sum(await every_page(panel, lambda page: len(page.options))) == limits.BELONGINGS
    assert "100 kinds of item" in (await table.bob.run("item add", name="Straw")).text
    assert "100 kinds of item" in (await table.alice.run("item give", name="Gold", to="Vex")).text


async def test_gear_starts_in_the_belongings_once_whatever_happens_to_the_character(table):
    alice, gm = table.alice, table.gm
    await gm.install(to_toml(CAMP))
    await alice.import_file(file_of("camp", "Mira", scores={"rope": 3, "lamp": 1}))
    assert "Rope × 3: 50 feet" in (await alice.run("item list")).text
    await alice.run("item remove", name="lamp")
    await give(table, "Mira", 1)
    await alice.buy("tent")
    await alice.run("item add", name="Gold", quantity="7")
    assert await carried(table) == {"Rope": 3, "Tent": 1, "Gold": 7}

    await (await gm.run("character reopen", character="Mira")).press("Confirm")  # refunds the tent
    await (await alice.newchar("Mira", None)).press("Finish")
    assert await carried(table) == {"Rope": 3, "Gold": 7}

    await gm.import_file(await alice.export(), name="Copy")
    assert await carried(table, "Copy") == {"Rope": 3, "Gold": 7}


async def test_belongings_come_back_with_a_deleted_character_and_go_with_an_erasure(table):
    alice = table.alice
    await mira_and_vex(table)
    await alice.run("item add", name="Locket of Ysolde")
    await table.gm.run("item give", name="Locket", to="Vex", character="Mira")
    await (await alice.run("character delete", character="Mira")).press("Confirm")
    await alice.run("character restore", character="Mira")
    assert await carried(table) == {"Gold": 100, "Locket of Ysolde": 1}

    await erase(alice, "Erase my data")
    await assert_no_trace(table.url, "Ysolde", "ysolde")


async def test_items_that_differ_stay_apart_in_the_pack_in_a_handover_and_in_a_file(table):
    async def swords(name):
        sheet = (await stored(table, name)).sheet
        return {item.note: item.quantity for item in sheet.belongings if item.name == "Sword"}

    alice = table.alice
    await mira_and_vex(table)
    for note in ("cursed", "not cursed", "cursed"):
        await alice.run("item add", name="Sword", note=note)
    asked = await alice.run("item remove", name="sword")
    assert "could be Sword (cursed) or Sword (not cursed)" in asked.text
    await alice.run("item add", name="sword")
    await table.bob.run("item add", name="Sword")
    await (await alice.run("item give", name="Sword (cursed)", to="Vex")).press("Confirm")
    assert await swords("Vex") == {"": 1, "cursed": 1}
    await table.gm.import_file(await alice.export(), name="Copy")
    assert await swords("Copy") == await swords("Mira") == {"": 1, "cursed": 1, "not cursed": 1}

    panel = await (await alice.run("item list")).pick("Sword")
    fewer = panel.custom_id("−1")
    assert "cursed" in panel.text
    await panel.press("−1")
    assert "no longer has that item" in (await panel.press_raw(fewer)).text
    await (await (await panel.pick("Sword")).press("Edit")).submit(note="")
    assert await swords("Mira") == {"": 2}


async def test_a_namesake_or_one_of_two_strangers_can_be_given_something(table):
    await mira_and_vex(table)
    await enlist(table.bob, "Mira")
    await enlist(table.join("cy"), "Vex")

    async def offered_to(to):
        return (await table.alice.run("item give", name="Gold", to=to)).text

    assert "to Mira (bob)?" in await offered_to("Mira")
    assert "has it already" in await offered_to("Mira (alice)")
    assert "could be several characters" in await offered_to("Vex")
    assert "to Vex (cy)?" in await offered_to("vex (cy)")
