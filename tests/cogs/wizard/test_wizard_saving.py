"""Restarts, races, and other people's clicks."""

import asyncio

from bot.records.stored import Status
from bot.usecases.wizard import score_moves, start_finish
from bot.usecases.wizard.state import token_of
from tests.cogs.drafting import ATTRIBUTES, attributes, blank, left, ranked, stored, traits, use
from tests.engines import both_engines


async def test_a_restart_between_any_two_steps_loses_nothing(table):
    panel = await table.alice.newchar("Mira", game=None)
    steps = [
        (panel.pick, "Rainwall"),
        (panel.pick, "Medic"),
        (panel.press, "Back"),
        (panel.pick, "10 10 10"),
        (panel.pick, "Strength"),
        (lambda names: panel.pick(*names), ["Strength", "Charisma", "Aptitude"]),
        (panel.press, "− 1"),
        (panel.press, "Undo"),
    ]
    for act, label in steps:
        await table.restart()
        await act(label)
    assert traits(panel) == [10, 10, 1, 1, 1, 10]

    form = await panel.press("Type scores")
    await table.restart()
    await form.submit(scores="str 8, dex 3")
    for label in ("Next", "Finish"):
        await table.restart()
        await panel.press(label)
    await table.restart()
    assert traits(await table.alice.run("sheet")) == [10, 10, 3, 1, 1, 8]


@both_engines
async def test_fifty_simultaneous_changes_are_all_kept(table):
    panel = await ranked(table.alice, 3)
    (draft,) = await stored(table.alice)
    page = token_of(draft.game_id, "attributes")
    await asyncio.gather(
        *(use(table.alice, score_moves.nudge, draft.id, page, a.lower(), 1) for a in ATTRIBUTES * 5)
    )
    await panel.pick("Wisdom")
    assert (attributes(panel), left(panel)) == (" ".join(["8/3"] * 10), 0)


@both_engines
async def test_quick_clicks_apply_in_order_and_the_panel_ends_on_the_latest(table):
    panel = await blank(table.alice)
    # In another order, a minus would be refused at 1 or a plus at 10.
    labels = ["+ Apt"] * 9 + ["− Apt"] * 9 + ["+ Apt"] * 6 + ["+ Str"] * 3 + ["Undo"]
    ids = {
        "Undo": panel.custom_id("Undo"),
        "+ Apt": await panel.id_of("+ 1"),
        "− Apt": await panel.id_of("− 1"),
    }
    ids["+ Str"] = await (await panel.pick("Strength")).id_of("+ 1")
    results = [panel.send_raw(ids[label]) for label in labels]
    await table.env.settle()
    assert all(result.acknowledged for result in results)
    assert (traits(panel), left(panel)) == ([7, 1, 1, 1, 1, 3], 19)
    assert (await stored(table.alice))[0].build.scores == {"aptitude": 7, "strength": 3}


@both_engines
async def test_finish_clicked_many_times_at_once_stores_once_and_credits_spare_xp_once(table):
    log = await table.keep_a_log()
    panels = [await ranked(table.alice, 2, name) for name in ("By click", "By use case")]
    for panel in panels:
        await (await panel.type_scores("8 8 8 8 8 8 8 8 8 6/2")).press("Next")

    for _ in range(10):
        panels[0].send_raw(panels[0].custom_id("Finish"))
    await table.env.settle()
    assert "XP 36 in hand" in panels[0].text and len(log()) == 1
    draft = next(each for each in await stored(table.alice) if each.status is Status.DRAFT)
    await asyncio.gather(*(use(table.alice, start_finish.finish, draft.id) for _ in range(20)))

    kept = [(each.status, each.progress.xp, each.entries) for each in await stored(table.alice)]
    assert kept == [(Status.ACTIVE, 36, 1)] * 2


async def test_only_the_owner_can_use_a_drafts_controls(table):
    panel = await table.alice.newchar("Mira", game=None)
    controls = {}
    for act, label in (
        (panel.pick, "Rainwall"),
        (panel.pick, "Medic"),
        (panel.press, "Back"),
        (panel.pick, "9 7"),
        (panel.press, "Back"),
        (panel.press, "More"),
        (panel.press, "Cancel"),
        (panel.press, "Back"),
    ):
        for part in (part for part in panel.parts if "custom_id" in part):
            values = [part["options"][0]["value"]] if "options" in part else None
            controls[part["custom_id"].split(":")[1]] = (part["custom_id"], values)
        await act(label)
    assert {"game", "choose", "nudge", "give_number", "type", "finish", "discard"} <= controls.keys()

    before = (panel.text, await stored(table.alice))
    for person in (table.bob, table.gm):
        for control in controls.values():
            answer = await panel.seen_by(person).press_raw(*control)
            assert answer.private and "not your character" in answer.text
    assert (panel.text, await stored(table.alice)) == before
