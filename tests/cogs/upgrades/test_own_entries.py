"""Entries that a player or a GM writes in during play."""

from tests.cast import every_tab, undo
from tests.cogs.playing import stored
from tests.cogs.sheets.whole import keeper, tracker
from tests.cogs.upgrades.shopping import adjust, charge, join, values, write_in, xp

AWKWARD = "*Ünter* @everyone: a~b/c 🐉🐉🐉🐉🐉🐉🐉🐉🐉🐉🐉🐉"


async def stunt(table, name):
    return await (await write_in(table.alice, "Stunt", name=name)).press("Confirm")


async def own(table, name):
    sheet = (await stored(table, name)).sheet
    return {entry.name: sheet.values[key] for key, entry in sheet.evaluation.own.items()}


async def test_three_stunts_are_free_and_each_further_one_costs_refresh_down_to_1(table):
    await join(table, keeper())
    preview = await write_in(table.alice, "Stunt", name="  Sea   legs ", note="+2 on a deck")
    assert "Sea legs · free" in preview.text
    assert "+2 on a deck" in preview.text
    await preview.press("Confirm")
    assert "Refresh" not in (await stunt(table, "Third")).text
    assert "Refresh: 3 → 2" in (await stunt(table, "Fourth")).text
    assert "Refresh: 2 → 1" in (await stunt(table, "Fifth")).text

    sixth = await write_in(table.alice, "Stunt", name="Sixth")
    assert "cannot fall below 1" in sixth.text
    assert not any(label.startswith("Basket") for label in (await table.alice.run("upgrade")).buttons)
    await adjust(table, "Mira", "Refresh", 1)
    await (await (await sixth.press("Edit again")).submit()).press("Confirm")
    assert await values(table, "Mira", "refresh") == [1]
    assert "+2 on a deck" in await every_tab(await table.alice.run("sheet"))

    refused = await (await table.gm.run("xp undo")).pick("Adjusted Refresh +1")
    assert refused.text.endswith("First undo #6 (Bought Sixth).")


async def test_a_refused_entry_keeps_its_words(table):
    await join(table, keeper())
    refused = await write_in(table.alice, "Stunt", name="STORM sense", note="A long thought")
    assert "Stunts already has" in refused.text
    form = await refused.press("Edit again")
    assert form.values == {"name": "STORM sense", "note": "A long thought"}
    await form.submit(name="Gale sense")
    assert "already has" in (await write_in(table.alice, "Stunt", name="gale sense")).text
    await refused.press("Confirm")
    assert await own(table, "Mira") == {"Storm sense": 1, "Gale sense": 1}


async def test_an_entry_that_was_granted_meanwhile_is_not_bought_again(table):
    await join(table, keeper())
    preview = await write_in(table.alice, "Stunt", name="Sea legs")
    await adjust(table, "Mira", "Stunt", 1, name="Sea Legs")
    assert "already has" in (await preview.press("Confirm")).text
    assert await own(table, "Mira") == {"Storm sense": 1, "Sea Legs": 1}


async def test_an_own_skill_of_any_name_is_bought_raised_logged_and_undone(table):
    await join(table, tracker(), xp=10_000)
    await (await write_in(table.alice, "Own skill", name=AWKWARD, link=["strength"])).press("Confirm")
    assert await xp(table, "Maren") == 7500
    (token,) = (await table.alice.suggestions("upgrade", "stat", "unter")).values()
    assert await charge(table, "Maren", token) == 2500
    assert await charge(table, "Maren", "sailing") == 2500
    log = await table.alice.run("xp log")
    assert f"Bought {AWKWARD} +1" in log.text
    assert "Bought Sailing +1" in log.text
    assert "@everyone" not in log.markdown
    for _ in range(2):
        await undo(table.gm, "-2,500 XP · Bought *Ünter*")
    assert await own(table, "Maren") == {"Sailing": 6, "Read the water": 1}


async def test_a_gm_grants_and_removes_own_entries(table):
    await join(table, keeper())
    new = (await table.gm.suggestions("character adjust", "stat", character="Mira"))["New entry in Stunts"]
    assert "name option" in (await adjust(table, "Mira", new, 1)).text
    assert "for a new entry" in (await adjust(table, "Mira", "Fight", 1, name="Blessed")).text
    assert "must stay within" in (await adjust(table, "Mira", new, -1, name="Blessed")).text
    granted = await adjust(table, "Mira", new, 1, name="Blessed", note="The tide turns for you")
    assert "Blessed: none → taken" in granted.text
    assert "Storm sense: taken → none" in (await adjust(table, "Mira", "storm", -1)).text
    sheet = await every_tab(await table.alice.run("sheet"))
    assert "The tide turns for you" in sheet
    assert "Storm sense" not in sheet
    await undo(table.gm, "Adjusted Storm sense -1")
    await undo(table.gm, "Adjusted Blessed +1")
    assert await own(table, "Mira") == {"Storm sense": 1}


async def test_an_adjustment_that_breaks_a_requirement_warns_and_goes_through(table):
    await join(table, keeper())
    assert (
        "breaks a rule. There cannot be more skills at +2" in (await adjust(table, "Mira", "Drive", 1)).text
    )
    assert await values(table, "Mira", "drive") == [2]


async def test_reopening_refunds_bought_entries_and_keeps_granted_ones(table):
    await join(table, keeper())
    await stunt(table, "Bought")
    await stunt(table, "Lost")
    await adjust(table, "Mira", "Lost", -1)
    await adjust(table, "Mira", "Stunt", 1, name="Granted")
    await (await table.gm.run("character reopen", character="Mira")).press("Confirm")
    assert await own(table, "Mira") == {"Storm sense": 1, "Granted": 1}
