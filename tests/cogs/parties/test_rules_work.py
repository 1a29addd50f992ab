"""A command for a whole party works out its members' sheets outside any transaction."""

import pytest

from bot.storage.connections import database
from bot.usecases.runner import run_as
from bot.usecases.xp import undo
from core_rules import Refusal
from core_rules.engine.evaluation import Evaluation
from tests.cogs.playing import actor
from tests.cogs.sheets.whole import keeper

NAMES = ["Ash", "Mira", "Rook"]


@pytest.fixture
async def crew(table):
    """Fate characters, whose skill points grow with the XP that they have earned."""
    for name in NAMES:
        await table.alice.import_file(keeper(name))
    await (await table.gm.run("party create", name="Crew")).pick(*NAMES)
    await table.gm.run("xp give", amount="2", party="Crew")
    for name in NAMES:
        assert "bought" in (await table.alice.buy("Burglary", character=name)).text


def count_in_transactions(monkeypatch):
    """Gives a list that gains an item for each evaluation made while a transaction is open."""
    open_now, counted = [], []
    transact, evaluate = database._transact, Evaluation.__init__

    def watched(*arguments, **options):
        open_now.append(True)
        try:
            return transact(*arguments, **options)
        finally:
            open_now.pop()

    def counting(*arguments, **options):
        counted.extend(open_now)
        evaluate(*arguments, **options)

    monkeypatch.setattr(database, "_transact", watched)
    monkeypatch.setattr(Evaluation, "__init__", counting)
    return counted


async def test_no_sheet_is_worked_out_while_a_transaction_is_open(table, crew, monkeypatch):
    gm, counted = table.gm, count_in_transactions(monkeypatch)
    await gm.run("xp give", amount="1", party="Crew")
    assert "Undone" in (await (await (await gm.run("xp undo")).pick("+1")).press("Confirm")).text
    await (await gm.run("counter", party="Crew", name="Fate points", change="+1")).press("Undo")
    await gm.run("counter", party="Crew")
    await gm.run("party roll", stat="Fight")
    await gm.run("party show")
    await gm.run("party show", stat="Fight")
    await gm.run("party export")
    assert counted == []


async def test_an_undo_judges_again_a_sheet_that_changed_after_it_looked_ahead(table, crew):
    run = run_as(table.app, actor(table.gm))
    await table.gm.run("xp give", amount="1", party="Crew")
    batch = (await run(undo.undoable, None)).actions[0].handle
    findings = await undo.look_ahead(run, batch)
    await table.alice.run("xp spend", amount="2", reason="A favour", character="Rook")
    with pytest.raises(Refusal, match=r"Rook.*overdraw"):
        await run(undo.confirm, batch, findings)


async def test_autocomplete_answers_after_resting_between_members(table, crew, monkeypatch):
    monkeypatch.setattr("bot.fairness.pacing._WORK_SECONDS", 0)
    assert "Fight" in await table.gm.suggestions("party show", "stat", "fi")
