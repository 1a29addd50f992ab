"""What is decided in play is in the ledger, and a GM can undo it."""

import json

import pytest

from cogs.kit.routes import Route
from tests.cast import undo
from tests.cogs.characters.levelling import (
    KINDS,
    PATH,
    STATS,
    checked,
    decide,
    game,
    moved,
    novice,
    offers,
    opened,
    typing,
)
from tests.cogs.characters.updating import finished, sheet_of, update
from tests.cogs.play.test_belongings import carried, notices
from tests.cogs.playing import stored, undo_latest
from tests.cogs.upgrades.shopping import values
from tests.core_rules.samples import catalogue, choice
from tests.engines import both_engines
from tests.sweeps import sample
from tests.whole_characters import tick

GROWING = STATS | {"budget": "3 + level"}


async def champion(table, *steps, **keys):
    await novice(table, PATH, *steps, xp=200, **keys)
    await decide(table, lambda panel: panel.pick("Champion"))


async def asked_to_undo(table, what):
    return (await (await table.gm.run("xp undo", character="Mira")).pick(what)).text


async def kinds(table):
    return [entry.kind for entry in (await stored(table, "Mira")).entries]


@pytest.mark.parametrize("kind", sample(KINDS, 3))
async def test_a_decision_is_logged_and_can_be_undone_here_and_after_an_import(table, kind):
    step, answer, shown, logged = KINDS[kind]
    await novice(table, step | {"when": "level >= 3"}, xp=200)
    before = (await stored(table, "Mira")).sheet.values
    await decide(table, answer)
    other = await moved(table)
    for server in (other, table):
        assert f"Decided {logged}\n#2" in (await server.gm.run("xp log", character="Mira")).text
        await undo_latest(server, "Mira")
        assert shown not in (await sheet_of(server)).text
        assert (await stored(server, "Mira")).sheet.values == before
    assert await offers(table) == ["Level up"]
    assert (await checked(table)).legal
    await decide(table, answer)
    assert await kinds(await moved(table)) == ["award", "decision", "undo", "decision"]


@both_engines
async def test_the_gm_sees_what_follows_the_player_is_told_and_it_works_once(table):
    await champion(table)
    question = await (await table.gm.run("xp undo")).pick("Decided Path: Champion")
    assert "Might 3 → 2" in question.text.replace(":", "")
    confirm = question.custom_id("Confirm")
    await question.press("Confirm")
    assert "A GM undid this for Mira: Decided Path: Champion" in (await notices(table.alice, "Mira"))[-1]
    await decide(table, lambda panel: panel.pick("Champion"))
    assert "already been undone" in (await question.press_raw(confirm)).text
    assert await values(table, "Mira", "might") == [3]


async def test_an_earlier_decision_can_be_undone_unless_a_later_one_changed_the_same_score(table):
    await novice(table, stats=GROWING, xp=300)
    for scores in ("3 2", "3 3", "4 3"):
        await decide(table, typing(scores))
    menu = await table.gm.run("xp undo")
    oldest = next(part for part in menu.parts if "options" in part)
    refusal = await menu.select(oldest["custom_id"], [oldest["options"][2]["value"]])
    assert "Since then, Might changed. First undo #4 (Decided Might +1)." in refusal.text
    await undo(table.gm, "Decided Grace +1")
    assert await values(table, "Mira", "might", "grace") == [4, 2]


@pytest.mark.parametrize("rests_on_it", [{"when": "champion"}, {"each_requires": "champion"}])
async def test_a_decision_that_another_rests_on_names_it(table, rests_on_it):
    await champion(table, catalogue("Feats", "Tough", **{"when": "level >= 3"} | rests_on_it))
    await decide(table, lambda panel: tick(panel, "Tough"))
    assert "First undo #3 (Decided Tough)." in await asked_to_undo(table, "Decided Path")


async def test_a_decision_that_a_purchase_rests_on_names_it(table):
    rotes = catalogue("Rotes", "Spark", when="champion", budget=0)
    await champion(table, rotes, upgrades=[{"name": "Rote", "stats": ["rotes"], "price": 3}])
    await table.alice.buy("Spark")
    assert "First undo #3 (Bought Spark, 3 XP)." in await asked_to_undo(table, "Decided Path")


@pytest.mark.parametrize("keys", [{"stats": GROWING}, {}])
async def test_an_award_whose_level_was_used_names_the_decision(table, keys):
    await novice(table, *([] if keys else [PATH]), xp=200, **keys)
    await decide(table, typing("3 2") if keys else lambda panel: panel.pick("Sage"))
    assert "First undo #2 (Decided " in await asked_to_undo(table, "+200 XP")
    for _ in range(2):
        await undo_latest(table, "Mira")
    assert await values(table, "Mira", "level", "might") == [1, 2]


async def test_a_level_that_was_bought_is_not_refunded_while_its_point_stays_spent(table):
    await novice(table, stats=GROWING, xp=1)
    await table.alice.buy("Level")
    await decide(table, typing("3 2"))
    assert "First undo #3 (Decided Might +1)." in await asked_to_undo(table, "-1 XP")


async def test_gear_that_was_decided_goes_back_unless_it_is_gone(table):
    await novice(table, catalogue("Kit", "Rope", gear=True, budget=1, when="level >= 3"), xp=200)
    await decide(table, lambda panel: tick(panel, "Rope"))
    await table.alice.run("item remove", name="Rope")
    assert "Rope was used up or given away" in await asked_to_undo(table, "Decided Rope")
    await table.alice.run("item add", name="Rope")
    await undo_latest(table, "Mira")
    assert await carried(table) == {}
    await decide(table, lambda panel: tick(panel, "Rope"))
    assert await carried(table) == {"Rope": 1}


async def test_the_xp_for_spare_points_is_not_kept_by_undoing_what_gave_it(table):
    pools = [{"name": "Talent", "size": 3, "spare_xp": 5}]
    await novice(table, catalogue("Feats", "Tough", pool="talent", optional=True), pools=pools)
    await decide(table, lambda panel: tick(panel, "Tough"))
    assert "spare points" in await asked_to_undo(table, "Decided Tough")


async def test_a_decision_that_new_rules_need_or_have_replaced_stays(table):
    await champion(table)
    sage_only = choice("Path", "Sage", when="level >= 3")
    await table.gm.install(game(sage_only, choice("People", "Elf")))
    panel = await (await update(table.alice)).pick("Sage")
    await finished(await panel.pick("Elf"))
    assert "Since then, Path changed" in await asked_to_undo(table, "Decided Path: Champion")
    assert "would break a rule" in await asked_to_undo(table, "Decided Path: Sage and People: Elf")


async def test_an_update_that_only_mends_decides_nothing(table):
    await novice(table)
    await table.gm.install(game(stats=STATS | {"budget": 3}))
    await finished(await (await update(table.alice)).type_scores("2 1"))
    assert (await values(table, "Mira", "grace"), await kinds(table)) == ([1], [])


async def test_a_decision_is_entered_when_a_gm_approves_it(table):
    await novice(table, PATH, xp=200)
    await (await table.gm.run("setup")).press_raw("cs1:setup_approval:1")
    await finished(await (await opened(table)).pick("Sage"))
    assert await kinds(table) == ["award"]
    character = (await stored(table, "Mira")).character
    review = await (await table.gm.run("roster")).press_raw(Route.REVIEW_UPDATE(character.id, 0))
    await review.press("Approve")
    assert "on the player's behalf" in (await table.alice.run("xp log")).text


async def test_decisions_alone_do_not_make_an_import_wait_for_a_gm(table):
    await novice(table, catalogue("Feats", "Tough", optional=True))
    await decide(table, lambda panel: tick(panel, "Tough"))
    await table.bob.import_file(await table.alice.export(), name="Vex")
    assert (await stored(table, "Vex")).character.status == "active"


@pytest.mark.parametrize(
    "line",
    [
        {"kind": "decision"},
        {"kind": "decision", "decided": {}},
        {"kind": "decision", "xp": 5, "decided": {"texts": ["oath"]}},
        {"kind": "award", "xp": 5, "decided": {"texts": ["oath"]}},
    ],
)
async def test_a_misshapen_decision_is_refused(table, line):
    await novice(table)
    file = json.loads(await table.alice.export()) | {"ledger": [line]}
    assert "ledger.#1" in (await table.bob.import_file(file)).text


async def test_undoing_a_made_up_decision_cannot_give_an_illegal_score(table):
    await table.gm.install(game())
    line = {"kind": "decision", "decided": {"scores": [{"stat": "Might", "before": 5, "after": 2}]}}
    file = {"format": 2, "name": "Mira", "ruleset": "whole", "scores": {"might": 2, "grace": 2}}
    await table.alice.import_file(file | {"ledger": [line]})
    assert "would break a rule" in await asked_to_undo(table, "Decided Might")
