import json

import pytest

from bot.records.stored import Status
from core_rules import check_character
from tests.cogs.playing import give, house_rule, stored, undo_latest
from tests.game_strategies import to_toml
from tests.table import MEDIC


def duel(*stats, price=10, limit=1, **guard):
    step = {"kind": "point_buy", "name": "Stats", "stats": list(stats), "min": 1, "max": 5, "budget": 6}
    return to_toml(
        {
            "id": "duel",
            "name": "Duel",
            "steps": [step],
            "derived": [{"name": "Guard", "formula": " + ".join(stats).lower(), **guard}],
            "upgrades": [{"name": "Stat", "stats": ["stats"], "price": price, "limit": limit}],
            "trackers": [{"stat": "guard"}],
        }
    )


async def remove_duel(table):
    await (await table.gm.run("ruleset remove", game="duel")).press("Confirm")


async def test_a_finished_character_keeps_its_scores_and_pays_the_new_prices(table):
    alice = table.alice
    await alice.premade("Mira")
    await give(table, "Mira", 50_000)
    await alice.buy("strength")
    before, stale_offer = await stored(table, "Mira"), await alice.run("upgrade", stat="charisma")

    await house_rule(table, "Traits: point budget", 24)
    await house_rule(table, "Traits: highest score", 5)
    await house_rule(table, "Medic allowed")
    await house_rule(table, "Starting XP", 999)
    await house_rule(table, "Price: Trait", 100)
    await stale_offer.press("Confirm")
    after = await stored(table, "Mira")
    assert (after.character, after.entries) == (before.character, before.entries)
    assert after.sheet.scores == MEDIC | {"strength": 5, "medical": 4}

    await alice.buy("aptitude")
    await house_rule(table, "Price: Trait", 7)
    await house_rule(table, "Most points bought: Trait", 0)
    for _ in range(2):
        await undo_latest(table, "Mira")
    after = await stored(table, "Mira")
    assert [entry.xp for entry in after.entries] == [50_000, -25_000, -100, 100, 25_000]
    assert after.sheet.scores == MEDIC | {"medical": 4}


async def test_a_draft_is_told_what_changed_and_finishes_under_the_new_rules(table):
    wizard = await (await table.alice.newchar("Mira")).pick("Medic")
    await house_rule(table, "Traits: point budget", 34)
    await wizard.press("Finish")
    assert "point budget: 33 → 34" in wizard.text
    draft = await stored(table, "Mira")
    assert (draft.character.status, draft.sheet.scores) == (Status.DRAFT, MEDIC | {"medical": 4})

    await (await wizard.press("Back")).type_scores("strength 5")
    await (await wizard.press("Next")).press("Finish")
    assert (await stored(table, "Mira")).character.status is Status.ACTIVE


async def test_a_dropped_stat_or_a_removed_game_leaves_characters_on_their_version(table):
    alice = table.alice
    await table.gm.install(duel("Might", "Grace"))
    await alice.typed("Pip", "4 2", "duel", None)
    await give(table, "Pip", 100)
    await alice.buy("grace")
    draft = await table.bob.newchar("Late", "duel")

    await table.gm.install(duel("Might", "Luck", price=30))
    sheet = await alice.run("sheet")
    assert [sheet.stat(name) for name in ("Might", "Grace", "Guard")] == ["4", "3", "7"]
    assert "Luck" not in sheet.text
    assert "not for sale" in (await alice.run("upgrade", stat="grace")).text
    assert "30 XP" in (await alice.buy("might")).text
    assert "Removed: Grace" in (await draft.type_scores("3 3")).text

    await remove_duel(table)
    await table.restart()
    assert (await alice.run("sheet")).stat("Guard") == "8"
    assert "8 → 6" in (await alice.run("damage", amount=2)).text
    rules = (await alice.run("rules", topic="guard")).text
    assert "Guard = Might + Luck" in rules and "Pip keeps the stats and formulas of an earlier" in rules
    assert "Bought Grace" in (await alice.run("xp log")).text
    for _ in range(2):
        await undo_latest(table, "Pip")
    assert (await stored(table, "Pip")).sheet.progress.xp == 100

    assert "removed" in (await draft.press("Next")).text
    await draft.press("Finish")
    assert (await table.bob.run("sheet")).stat("Grace") == "3"


async def test_an_export_carries_enough_of_its_game_to_be_read_elsewhere(table):
    await table.gm.install(duel("Might", "Grace"))
    await table.alice.typed("Pip", "4 2", "duel", None)
    await give(table, "Pip", 100)
    await table.gm.install(duel("Might", "Grace", limit=3))
    for _ in range(2):  # past the cap that Pip was made under
        await table.alice.buy("grace")
    data = await table.alice.export()

    report = check_character(data)
    assert (report.problems, report.scores, report.xp) == ([], {"might": 4, "grace": 4}, 80)
    other = await table.another_server()
    await other.alice.import_file(data)
    review = await other.gm.run("sheet", character="Pip")
    assert "its own rules, Duel" in review.text
    await review.press("Approve")
    assert (await other.alice.run("sheet")).stat("Guard") == "8"
    assert "Duel" not in (await other.gm.run("ruleset list")).text

    await other.gm.install(duel("Might", "Grace"))
    assert "the limit is 1" in (await other.bob.import_file(data)).text


@pytest.mark.parametrize("fate", ["removed", "imported where it is not installed"])
async def test_a_character_without_its_game_keeps_the_rules_it_last_played_by(table, fate):
    await table.gm.install(duel("Might", "Grace"))
    await table.alice.typed("Pip", "4 2", "duel", None)
    await give(table, "Pip", 100)
    await table.gm.install(duel("Might", "Grace", price=20, limit=3))
    await house_rule(table, "Derived stats follow upgrades", game="duel")
    for _ in range(2):
        await table.alice.buy("grace")
    data, holder = await table.alice.export(), table.alice

    if fate == "removed":
        await remove_duel(table)
    else:
        holder = (await table.another_server()).gm
        notes = (await holder.import_file(data)).text
        assert "Price: Stat: 10 → 20" in notes and "Most points bought: Stat: 1 → 3" in notes
        assert "here +1 costs" not in notes
    await table.restart()

    assert await holder.export() == data
    sheet = await holder.run("sheet")
    assert (sheet.stat("Grace"), sheet.stat("Guard")) == ("4", "6")
    assert "40 XP left" in (await holder.buy("grace")).text
    assert "earlier version" not in (await holder.run("rules", topic="guard")).text

    await holder.table.gm.install(duel("Might", "Grace", price=5))
    assert "35 XP left" in (await holder.buy("might")).text


async def test_a_character_reopened_without_its_game_is_rebuilt_under_the_last_rules(table):
    await table.gm.install(duel("Might", "Grace"))
    await table.alice.typed("Pip", "4 2", "duel", None)
    await house_rule(table, "Stats: point budget", 8, game="duel")
    await house_rule(table, "Stats: highest score in play", 10, game="duel")
    await remove_duel(table)
    await table.gm.run("character adjust", character="Pip", stat="might", amount=5, reason="A giant's belt")
    await (await table.gm.run("character reopen", character="Pip")).press("Confirm")

    wizard = await table.alice.newchar("Pip", None)
    assert "point budget: 6 → 8" in wizard.text and "removed" in wizard.text
    await (await wizard.press("Start over")).type_scores("5 3")
    await (await wizard.press("Next")).press("Finish")
    assert (await table.alice.run("sheet")).stat("Might") == "10"


async def test_a_new_description_does_not_make_a_character_outdated(table):
    await table.gm.install(duel("Might", "Grace"))
    await table.alice.typed("Pip", "4 2", "duel", None)
    await table.gm.install(duel("Might", "Grace", description="Keeps you standing"))
    rules = (await table.alice.run("rules", topic="guard")).text
    assert "Keeps you standing" in rules and "earlier version" not in rules


async def test_the_later_rules_in_a_file_must_be_of_the_same_game(table):
    await table.gm.install(duel("Might", "Grace"))
    await table.alice.typed("Pip", "4 2", "duel", None)
    file = json.loads(await table.alice.export())
    refusal = await table.bob.import_file(file | {"latest_game": file["game"] | {"id": "rainwall"}})
    assert "latest_game.id" in refusal.text
    assert "Pip" not in (await table.bob.run("character list")).text
