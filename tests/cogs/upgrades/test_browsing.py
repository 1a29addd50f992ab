"""Finding things in a large shop."""

import json

from tests.cast import every_page
from tests.cogs.sheets.whole import file_of, tracker
from tests.cogs.upgrades.shopping import adjust, join, xp


def emporium():
    """1,500 entries in 50 groups, with names and descriptions as long and as awkward as they can be."""
    lines = ['format = 2\nid = "emporium"\nname = "Emporium"\n[[steps]]\nkind = "list"\nname = "Wares"']
    lines.append('own = "Ware"\nmax = 3')
    for group in range(50):
        lines.append(f'[[steps.groups]]\nname = "Group {group}"\nentries = [')
        for number in range(1010 if group == 0 else 10):
            name = f"W{group} x{number} {'*🐉_' * 14}"[:40]
            description = json.dumps("*_" * (150 if number < 10 else 1))
            lines.append(f'{{ name = "{name}", description = {description} }},')
        lines.append("]")
    lines.append('[[upgrades]]\nname = "Ware"\nstats = ["wares"]\nprice = "new_score"')
    return "\n".join(lines)


async def test_the_shop_opens_on_what_a_character_has_and_finds_the_rest_by_group_or_name(table):
    await join(table, tracker(), xp=2500)
    shop = await table.alice.run("upgrade")
    not_now, can_buy = shop.text.split("You can buy")
    assert "Tracking 8 → 9" in can_buy
    assert "Sailing 5 → 6" in can_buy
    assert "Aptitude 4 → 5" in not_now
    assert "Forgery" not in can_buy + not_now

    await shop.pick("Skills: Dexterity")
    assert "Forgery 0 → 1" in shop.text
    await (await shop.pick("Forgery")).press("Back")
    assert "Forgery 0 → 1" in shop.text

    for typed, found in ((" WEAPONS  blunt", "Blunt Weapons"), ("forgry", "Forgery"), ("law", "Politics")):
        await (await shop.press("Find")).submit(name=typed)
        assert shop.options[0].startswith(found)
    await (await shop.press("Find")).submit(name="a:b~zzz")
    assert "Nothing for sale is called" in shop.text
    assert "letters or digits" in (await (await shop.press("Find")).submit(name="?!")).text


async def test_a_step_that_was_skipped_sells_only_what_was_given_and_says_how_to_open_it(table):
    await table.alice.premade("Mira")
    assert len((await table.alice.run("upgrade")).options) == 14
    assert "skipped Skills. /character update" in (await table.alice.run("upgrade", stat="Stealth")).text
    assert "skipped Skills" in (await adjust(table, "Mira", "Stealth", 1)).text


async def test_1500_entries_fit_and_every_one_can_be_reached(table):
    await table.gm.install(emporium())
    await join(table, file_of("emporium", "Ash", scores={}), xp=100)
    shop = await table.alice.run("upgrade")
    await shop.press("Browse 51 groups")
    assert sum(await every_page(shop, lambda panel: len(panel.options))) == 51
    await (await shop.press("‹")).press("‹")
    await (await shop.pick("Wares: Group 0")).press("»")
    assert "41 of 41" in shop.buttons
    await (await shop.pick("W0 x1009")).press("Add to basket")
    assert "41 of 41" in shop.buttons

    await shop.press("«")
    for number in range(18):
        await (await shop.pick(f"W0 x{number} ")).press("Add to basket")
    await (await shop.press("Find")).submit(name="w49 x9")
    await (await shop.pick("W49 x9")).press("Add to basket")
    assert "at most 20 purchases" in (await shop.pick("W49 x9")).text
    await (await shop.press("Basket (20)")).press("Confirm")
    assert await xp(table, "Ash") == 80
    await table.alice.run("xp log")
    await (await (await table.gm.run("xp undo")).pick("-20 XP")).press("Confirm")
    assert await xp(table, "Ash") == 100
