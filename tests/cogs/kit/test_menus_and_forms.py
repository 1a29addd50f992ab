"""Menus and forms as real clients treat them. The table also checks every pick, and every form's id."""

from tests.cast import enlist
from tests.cogs.drafting import build_of, skills_game
from tests.cogs.sheets.whole import tracker
from tests.cogs.upgrades.shopping import join, write_in

SKILLS = ["Climb", "Dodge", "Hide", "Ride", "Swim"]


def ticked(panel):
    return [each["label"] for part in panel.parts for each in part.get("options", []) if each.get("default")]


async def skills_page(table):
    await table.gm.install(skills_game(SKILLS, max=90, budget=300))
    return await table.alice.newchar("Mira", "skilled")


async def test_a_pick_that_is_answered_in_a_new_message_can_be_made_again(table):
    for name in ("Mira", "Tav"):
        await enlist(table.alice, name)
    panel = await table.alice.run("sheet", player=table.alice)
    before = (panel.text, panel.options, panel.buttons)
    other = "Mira" if panel.text.startswith("Tav") else "Tav"
    for _ in range(2):
        sheet = await panel.pick(other)
        assert sheet.id != panel.id and sheet.private and sheet.text.startswith(other)
    assert (panel.text, panel.options, panel.buttons) == before


async def test_a_strangers_pick_is_refused_and_leaves_the_panel_as_it_was(table):
    panel = await table.alice.newchar("Mira")
    before = (panel.text, panel.options, panel.buttons)
    (menu,) = [part["custom_id"] for part in panel.parts if "options" in part]
    refused = await panel.seen_by(table.gm).press_raw(menu, ["medic"])
    assert refused.private and refused.id != panel.id
    assert (panel.text, panel.options, panel.buttons) == before


async def test_a_refused_pick_does_not_bring_back_the_page_that_an_earlier_click_replaced(table):
    panel = await table.alice.newchar("Mira")
    (menu,) = [part["custom_id"] for part in panel.parts if "options" in part]
    panel.send_raw(menu, ["medic"])
    panel.seen_by(table.gm).send_raw(menu, ["outlaw"])
    await table.env.settle()
    assert "Archetype: Medic" in panel.text


async def test_in_a_private_message_a_pick_offers_its_form_until_another_is_picked(table):
    panel = await table.gm.run("ruleset house", game="rainwall")
    await panel.pick("Traits: point budget")
    for _ in range(2):  # the first is dismissed
        assert (await panel.press("Type the new value")).values == {"value": "33"}
    await table.restart()
    assert (await panel.press("Type the new value")).values == {"value": "33"}

    other = next(label for label in panel.options if label.startswith("Traits") and "budget" not in label)
    await panel.pick(other)
    assert ticked(panel) == [other]
    assert (await panel.form()).values != {"value": "33"}


async def test_a_forms_id_changes_with_its_contents_and_only_then(table):
    await enlist(table.alice, "Mira")
    first, again = [await table.alice.run("character edit") for _ in range(2)]
    assert first.id == again.id
    items = await table.alice.run("item list")
    before = await items.press("Add an item")
    await first.submit(name="Myra")
    assert (await items.press("Add an item")).id != before.id


async def test_one_bad_number_among_five_keeps_them_all(table):
    panel = await skills_page(table)
    typed = {"climb": "40", "dodge": "55", "hide": "6o", "ride": "20", "swim": "35"}
    await (await panel.pick(*SKILLS)).submit(**typed)
    assert "Hide" in panel.text and not any((await build_of(table.alice)).scores.values())
    await table.restart()
    form = await panel.press("Edit again")
    assert form.values == typed
    await form.submit(hide="600")
    form = await panel.press("Edit again")
    assert form.values == typed | {"hide": "600"}
    await form.submit(hide="60")
    assert (await build_of(table.alice)).scores == {
        "climb": 40,
        "dodge": 55,
        "hide": 60,
        "ride": 20,
        "swim": 35,
    }
    assert "Edit again" not in panel.buttons


async def test_refused_numbers_do_not_replace_scores_that_were_set_since(table):
    panel = await skills_page(table)
    await (await panel.pick("Climb", "Dodge")).submit(climb="40", dodge="many")
    await panel.type_scores("climb 70")
    assert (await panel.pick("Climb", "Dodge")).values == {"climb": "70", "dodge": "0"}


async def test_a_refused_form_of_menus_keeps_its_ticks(table):
    await table.gm.install(skills_game([*SKILLS, "Talk", "Track"], max=2, budget=10))
    panel = await table.alice.newchar("Mira", "skilled")
    await (await panel.press("Set several")).submit(**{"2": ["climb", "ride"], "1": ["ride"]})
    assert "Ride was given both" in panel.text
    fields = (await panel.press("Set several")).result.modal["components"]
    ticks = [
        [each["value"] for each in field["component"]["options"] if each.get("default")] for field in fields
    ]
    assert ticks == [["climb", "ride"], ["ride"]]


async def test_a_refused_form_opens_with_its_words_for_that_person_until_it_is_taken(table):
    await enlist(table.alice, "Mira")
    items = await table.alice.run("item list")
    typed = {"name": "Rope", "quantity": "lots", "note": "Fifty feet, frayed"}
    refused = await (await items.press("Add an item")).submit(**typed)
    assert refused.private and "Open the form again" in refused.text
    gms = await table.gm.run("item list", character="Mira")
    assert not any((await gms.press("Add an item")).values.values())

    form = await items.press("Add an item")
    assert form.values == typed
    await form.submit(quantity="2")
    assert "Fifty feet, frayed" in items.text
    assert not any((await items.press("Add an item")).values.values())


async def test_a_refused_house_rule_and_a_refused_skill_score_keep_what_was_typed(table):
    house = await (await table.gm.run("ruleset house", game="rainwall")).pick("Traits: point budget")
    await house.submit(value="3 +")
    assert (await house.form()).values == {"value": "3 +"}

    await join(table, tracker())
    rolls = await (await (await table.alice.run("sheet")).press("Roll")).pick("Aptitude")
    typed = {"skill": "five", "difficulty": "3", "bonus": "1"}
    await rolls.submit(**typed)
    form = await rolls.press("Type the skill score")
    assert form.values == typed
    assert "Aptitude" in (await form.submit(skill="5")).followups[0].text


async def test_a_write_in_that_cannot_be_paid_for_stays_out_of_the_basket(table):
    await join(table, tracker(), xp=100)
    refused = await write_in(table.alice, "Own skill", name="Juggling", note="Knives", link=["strength"])
    assert "Juggling" in refused.text and "Confirm" not in refused.buttons
    assert not any(label.startswith("Basket") for label in (await table.alice.run("upgrade")).buttons)

    await table.gm.run("xp give", amount="2400", character="Maren")
    form = await refused.press("Edit again")
    assert (form.values["name"], form.values["note"]) == ("Juggling", "Knives")
    assert "bought Juggling" in (await (await form.submit(link=["strength"])).press("Confirm")).text


async def test_redrawing_a_menu_after_its_form_mentions_nobody(table):
    panel = await skills_page(table)
    await panel.pick("Climb")
    edits = [each for each in table.env.http_requests if each.method == "PATCH"]
    (redrawn,) = [each for each in edits if each.path.endswith(f"/messages/{panel.id}")]
    assert redrawn.json["allowed_mentions"] == {"parse": []}
