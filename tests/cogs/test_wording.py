"""Sentences that a player once stumbled on."""

import pytest

from core_rules.text.phrases import from_to, points_from
from tests.cogs.parties.test_parties import fill, rows, tables
from tests.cogs.playing import give
from tests.fifth_files import hero


async def rogue_and_cleric(table):
    await table.alice.import_file(hero("cleric", name="Mira", equipped=["Scale Mail"]))
    await table.bob.import_file(hero("rogue", 1, "stealth", name="Rook"))
    await fill(table.gm, "Crew")


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (("Gold", "0", "5"), "Gold 0 → 5"),
        (("Notice", "+1", "+2"), "Notice +1 → +2"),
        (("Longsword +1", "0", "1"), "Longsword +1 (0 → 1)"),
        (("Priority Rank", "Rank 3", "none"), "Priority Rank: Rank 3 → none"),
    ],
)
def test_a_name_never_runs_into_its_old_value(parts, text):
    assert from_to(*parts) == text


def test_points_are_counted_in_their_pools_own_words():
    texts = [points_from(*each) for each in [(1, "Class skills"), (2, "Ability points"), (1, "Expertise")]]
    assert texts == ["1 Class skill", "2 Ability points", "1 point of Expertise"]


async def test_purchases_undoing_and_items_read_as_they_happened(table):
    await rogue_and_cleric(table)
    bob = table.bob
    assert "Rook bought Stealth (Expertise) for 1 point of Expertise." in (await bob.buy("Stealth")).text
    undoable = await table.gm.run("xp undo", character="Rook")
    await (await undoable.pick("Bought Stealth +1 with 1 point of Expertise")).press("Confirm")
    assert "(Stealth +1), 1 point of Expertise given back" in (await bob.run("xp log")).text
    assert "Rook: Longsword +1 (0 → 1)" in (await bob.run("item add", name="Longsword +1")).text


async def test_taking_back_a_choice_keeps_its_step_and_its_option_apart(table):
    panel = await table.alice.newchar("Kell", "aptitude-scale")
    await panel.pick("Rank 3")
    assert "Priority Rank: Rank 3 → none" in (await panel.press("Undo")).text


async def test_an_update_that_changes_nothing_says_so(table):
    await table.alice.premade("Mira")
    panel = table.alice.follow(await table.alice.run("character update"))
    while "Finish" not in panel.buttons:
        await panel.go_on()
    text = (await panel.press("Finish")).text
    assert "Nothing was changed." in text and "Updated" not in text


async def test_a_level_of_fifth_edition_is_told_one_change_to_a_line(table):
    await rogue_and_cleric(table)
    assert (await give(table, "Rook", 300)).text.split("\n")[1:] == [
        *("Rook (bob): now 300 XP", "- Level 1 → 2", "- Hit Points 10 → 17", "- gains Cunning Action"),
        "",
        "Level up also offers Other classes.",
    ]
    assert (await give(table, "Mira", 300)).text.split("\n")[1:7] == [
        *("Mira (alice): now 300 XP", "- Level 1 → 2", "- Hit Points 10 → 17", "- Level 1 slots 2 → 3"),
        *("- gains Channel Divinity", "- to decide: Spells"),
    ]


async def test_short_names_work_wherever_a_stat_is_typed(table):
    await rogue_and_cleric(table)
    gm, bob = table.gm, table.bob
    await give(table, "Rook", 120)
    for typed, (title, best) in {
        "HP": ("Hit Points", "10/10 Mira"),
        "ac": ("Armor Class", "15 Mira"),
        "dex": ("Dexterity", "12 Mira"),
        "dex save": ("Dexterity Save", "+3 Rook"),
        "XP": ("XP", "120 Rook"),
    }.items():
        lines = (await gm.run("party show", stat=typed)).text.split("\n")
        assert (lines[0], lines[2].strip()) == (title, best)
    for typed, change in {"HP": "Hit Points: 10 → 11", "AC": "Armor Class: 11 → 12"}.items():
        reply = await gm.run("character adjust", character="Rook", stat=typed, amount=1, reason="A gift")
        assert change in reply.text
    assert "12 Armor Class" in (await bob.run("roll", stat="1d20 + AC")).text
    assert "Acrobatics =" not in (await bob.run("roll", stat="AC")).text
    assert (await bob.run("rules", topic="AC")).text.startswith("Armor Class\n")
    assert "Hit Points" in (await bob.run("rules", topic="hp")).options


async def test_a_partys_heads_are_never_more_than_a_phones_screen_away(table):
    await rogue_and_cleric(table)
    party = await table.gm.run("party show")
    heads = [place for place, line in enumerate(rows(party)) if line == "Mir Roo"]
    assert len(heads) > len(tables(party)) and heads[0] == 0
    assert all(end - start <= 15 for start, end in zip(heads, [*heads[1:], len(rows(party))], strict=True))
