"""A requirement of the whole game, on a step that a character does not use."""

import json

from core_rules import check_character, read_game
from tests.cogs.characters.updating import finished, reviewed
from tests.core_rules.samples import catalogue, choice, whole_file
from tests.whole_characters import tick


def warded(**spells):
    kin = choice("Kin", "Elf", "Orc")
    return whole_file(kin, catalogue("Spells", "Bolt", "Ward", budget=1, **spells), requires="ward")


async def test_it_blocks_finish_where_the_step_does_not_apply(table):
    await table.gm.install(warded(when="elf"))
    panel = await reviewed(await (await table.alice.newchar("Mira", "whole")).pick("Orc"))
    assert "Needs Ward" in panel.text and not panel.buttons["Finish"]
    await (await panel.press("Go to Kin")).pick("Elf")
    assert "Finished" in (await finished(await tick(panel, "Ward"))).text


async def test_it_blocks_finish_where_the_step_was_skipped_and_random_meets_it(table):
    await table.gm.install(warded(optional=True))
    panel = await reviewed(await (await table.alice.newchar("Mira", "whole")).pick("Orc"))
    assert "Needs Ward" in panel.text and not panel.buttons["Finish"]
    await panel.press("Random for the rest")
    await panel.press("Finish")
    assert json.loads(await table.alice.export())["scores"]["ward"] == 1


async def test_an_export_from_when_it_was_overlooked_still_opens(table):
    source = warded(when="elf")
    await table.gm.install(source)
    by_hand = {"format": 2, "name": "Grok", "ruleset": "whole", "choices": {"kin": "orc"}}
    assert "Imported" not in (await table.gm.import_file(by_hand)).text

    exported = by_hand | {"game": json.loads(read_game(source).as_json)}
    assert "Imported" in (await table.gm.import_file(exported)).text
    report = check_character(await table.gm.export(character="Grok"))
    assert report.legal and report.warnings == ["Needs Ward."]
