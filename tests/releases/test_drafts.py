"""Drafts and updates that were under way when the bot was upgraded.

1.0 wrote Alice's four Rainwall drafts and Bob's Mira. 2.0 went on from that database, and added the GM's
draft Eve and an update for each of Bob's characters.
"""

import pytest

from tests.cast import every_tab
from tests.cogs.characters.updating import STATS, TALENTS, update, version
from tests.cogs.drafting import traits
from tests.cogs.playing import house_rule, stored
from tests.releases.frozen import FOLDER, open_database

FIRST, SECOND = FOLDER / "1.0-drafts", FOLDER / "2.0-drafts"


@pytest.mark.parametrize(
    ("release", "who", "name"), [(FIRST, "alice", "Ada"), (SECOND, "alice", "Ada"), (SECOND, "gm", "Eve")]
)
async def test_a_half_placed_quick_set_goes_on(table, tmp_path, release, who, name):
    """Over typed scores, Strength had been given the 10 of 10 8 6 3 3 3, and Charisma the 8."""
    await open_database(table, release, tmp_path)
    panel = await getattr(table, who).newchar(name)
    assert "10: Strength\n8: Charisma" in panel.text and "Which gets 6?" in panel.text
    assert "Which gets 8?" in (await panel.press("Undo")).text
    await (await panel.pick("Aptitude")).pick("Perception")
    assert traits(panel) == [8, 3, 3, 6, 3, 10]
    assert traits(await panel.press("Undo")) == [7, 6, 6, 5, 5, 4]
    assert traits(await panel.press("Undo")) == [1] * 6


async def test_numbered_pages_keep_their_place_text_and_undo(table, tmp_path):
    alice = table.alice
    await open_database(table, FIRST, tmp_path)
    listed = (await alice.run("character list")).text
    assert all(place in listed for place in ("choosing a game", "at Traits", "at Review"))
    assert "Which game?" in (await alice.newchar("Bea", None)).text
    assert "Finished" in (await (await alice.newchar("Di")).press("Finish")).text

    panel = await alice.newchar("Cy")  # a Medic, whose Strength was then typed
    assert traits(panel) == [7, 5, 6, 5, 6, 3]
    assert (await panel.press("Type scores")).values == {"scores": "str 3"}
    assert traits(await panel.press("Undo")) == [7, 5, 6, 5, 6, 4]
    assert "Choose your Archetype" in (await panel.press("Undo")).text and "✓" not in panel.text
    assert traits(await panel.press("Skip")) == [1] * 6


async def test_the_old_buttons_of_a_draft_change_nothing(table, tmp_path):
    await open_database(table, FIRST, tmp_path)
    panel = await table.alice.newchar("Ada")
    before = (await stored(table, "Ada")).character
    for control in ("random:1:1", "nudge:1:1:strength:1", "go_to:1:2", "go_to:1:-1"):
        assert "earlier screen" in (await panel.press_raw(f"cs1:{control}")).text
    assert "does not know that control" in (await panel.press_raw("cs1:place:1:aptitude")).text
    assert (await stored(table, "Ada")).character == before


async def test_a_draft_is_not_told_of_rules_that_did_not_change(table, tmp_path):
    await open_database(table, SECOND, tmp_path)
    assert "rules" not in (await table.gm.newchar("Eve")).text


@pytest.mark.parametrize("player_looks_first", [False, True])
async def test_updates_that_waited_for_a_gm_still_wait_and_are_approved(table, tmp_path, player_looks_first):
    """Mira's game is bundled, Tam's has a house rule, and Rook's was uploaded."""
    await open_database(table, SECOND, tmp_path)
    names = ("Mira", "Tam", "Rook")
    for name in names if player_looks_first else ():
        panel = await update(table.bob, character=name)
        assert "changed again" not in panel.text and "no longer waits" not in panel.text
    for _ in names:
        await (await (await table.gm.run("roster")).press("Review")).press("Approve")
    for name, gained in zip(names, ("Skills", "Fighter", "Brave"), strict=True):
        assert (await stored(table, name)).character.open_update is None
        assert gained in await every_tab(await table.bob.run("sheet", character=name))


async def test_an_update_is_told_of_rules_that_changed_before_or_after_the_upgrade(table, tmp_path):
    await open_database(table, SECOND, tmp_path)
    assert "changed again" in (await update(table.bob, character="Stale")).text
    await table.gm.install(version(STATS, TALENTS, description="Fourth"))
    await house_rule(table, "Abilities: point budget", 29, "5e")
    for name in ("Rook", "Tam"):
        panel = await update(table.bob, character=name)
        assert "changed again" in panel.text and "no longer waits" in panel.text
