"""Undoing one purchase of a basket."""

from tests.cogs.characters.levelling import checked, novice
from tests.cogs.playing import give, stored
from tests.cogs.sheets.whole import keeper
from tests.cogs.upgrades.shopping import basket_of


async def basket_question(table):
    return await (await table.gm.run("xp undo")).pick("-")


async def test_the_last_purchase_of_one_thing_is_refunded_and_the_rest_stands(table):
    await novice(table, xp=20, upgrades=[{"name": "Training", "stats": ["stats"], "price": "new_score"}])
    await (await basket_of(table.alice, "Might", "Grace", "Might")).press("Confirm")
    question = await basket_question(table)
    assert question.options == ["-4 XP · Bought Might +1", "-3 XP · Bought Grace +1"]
    confirm = (await question.pick("-4 XP")).custom_id("Confirm")
    await question.press("Confirm")
    assert "already been undone" in (await question.press_raw(confirm)).text

    sheet = (await stored(table, "Mira")).sheet
    assert (sheet.values["might"], sheet.values["grace"], sheet.progress.xp) == (3, 3, 14)
    assert (await checked(table)).legal
    await (await basket_question(table)).press("Confirm")
    assert (await stored(table, "Mira")).sheet.progress.xp == 20


async def test_a_purchase_that_the_rest_needs_stays(table):
    await table.alice.import_file(keeper())
    await give(table, "Mira", 3)
    await (await basket_of(table.alice, "Drive", "Shoot", "Provoke")).press("Confirm")
    question = await basket_question(table)
    assert "more skills at +2 than at +1" not in question.text
    (shoot,) = [label for label in question.options if "Shoot" in label]
    await (await question.pick(shoot)).press("Confirm")

    question = await basket_question(table)
    (provoke,) = [label for label in question.options if "Provoke" in label]
    refused = await question.pick(provoke)
    assert "more skills at +2 than at +1" in refused.text and "Drive +1" in refused.text
    assert (await stored(table, "Mira")).sheet.values["provoke"] == 1
