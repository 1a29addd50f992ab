"""Discord takes 40 components in a message."""

from dataclasses import replace

from bot.records.stored import Status
from bot.usecases.characters import sheets
from cogs.sheets.screens import sheet_screen
from core_rules import limits
from tests.cogs.characters.levelling import PATH, novice
from tests.cogs.playing import actor, give
from tests.cogs.sheets.whole import file_of
from tests.table import assert_within_limits, walk


async def test_a_sheet_with_every_control_at_once_fits(table):
    feats = [
        {
            "name": f"Feat {number:03} of a very long name",
            "description": "Long. " * 20,
            "actions": {"result": "d6"},
        }
        for number in range(400)
    ]
    pages = [{"name": "Turn", "sections": ["Actions", "Features"]}]
    names = [f"Sum {number}" for number in range(1, limits.SHEET_PAGES)]
    pages += [{"name": name, "sections": [name]} for name in names]
    derived = [{"name": name, "formula": "might"} for name in names]
    await novice(
        table,
        PATH,
        features=feats,
        derived=[{"name": "Level", "formula": "1 + xp_earned / 100"}, *derived],
        sheet={"pages": pages},
        counters=[{"name": "Luck", "max": 3}],
        swaps=[{"name": "Retraining", "stats": ["stats"], "at": "level"}],
    )
    await table.gm.import_file(file_of("whole", "Ogre", scores={"might": 2, "grace": 2}, npc=True))
    await give(table, "Ogre", 200)
    view, _ = await table.app.run(actor(table.gm), sheets.look_up, "Ogre")
    npc = view.character
    in_play = replace(view, can_roll=True, can_write=True, others=(npc,), thumbnail=b"picture")
    # One that waits for approval is not in play, so it has Approve in place of those controls.
    waiting = replace(in_play, can_review=True, can_play=False, can_upgrade=False)
    waiting = replace(waiting, character=replace(npc, status=Status.PENDING, review_note="Again"))

    for each, more, labels in (
        (in_play, False, {"»", "Level up", "Swap", "More"}),
        (in_play, True, {"»", "Set numbers", "Level up", "Swap"}),
        (waiting, False, {"»", "Approve"}),
    ):
        components = sheet_screen(each, news="Saved.", more=more).to_components()
        assert labels <= {part.get("label") for part in walk(components)}
        assert_within_limits(components)
