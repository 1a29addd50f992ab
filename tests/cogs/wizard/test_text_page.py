"""Writing a step's texts."""

from tests.cogs.drafting import build_of
from tests.core_rules.samples import whole_file
from tests.whole_characters import write


def story(*fields):
    return whole_file({"kind": "text", "name": "Story", "fields": list(fields)})


async def test_some_texts_can_be_written_now_and_the_rest_later(table):
    panel = await table.alice.newchar("Mira", "fate")
    assert "Still to write: High Concept and Trouble." in panel.text
    await write(panel, high_concept="  **Keeper**   of @everyone ")
    assert "High Concept: **Keeper** of @everyone" in panel.text and "Still to write: Trouble." in panel.text
    await table.restart()
    await write(panel, trouble="The sea")
    assert (await build_of(table.alice)).texts == {
        "high_concept": "**Keeper** of @everyone",
        "trouble": "The sea",
    }
    assert "Still to write: Trouble." in (await write(panel, trouble=" ")).text
    assert "Still to write" not in (await panel.press("Undo")).text


async def test_a_form_holds_five_fields_and_the_review_shows_a_long_text_whole(table):
    await table.gm.install(story(*"ABCDEF", {"name": "Past", "long": True}))
    panel = await table.alice.newchar("Mira", "whole")
    assert list((await panel.press("Write A and 4 more")).values) == list("abcde")
    past = "Born at sea.\n" + "Then more. " * 80 + "The end."
    await (await panel.press("Write F and Past")).submit(past=past.replace("\n", "\r\n"))
    assert (await build_of(table.alice)).texts == {"past": past}
    assert (await panel.press("Next")).text.count("The end.") == 1


async def test_a_form_that_was_open_while_the_rules_changed_keeps_what_still_has_a_field(table):
    await table.gm.install(story("Home", "Vice"))
    form = await (await table.alice.newchar("Mira", "whole")).press("Write")
    await table.gm.install(story("Home", "Look"))
    panel = await form.submit(home="Innsford", vice="Dice")
    assert (await build_of(table.alice)).texts == {"home": "Innsford"}
    assert "The rules changed" in panel.text and "Look: optional" in panel.text.replace("*", "")


async def test_the_review_shows_each_text_once(table):
    panel = await write(await table.alice.newchar("Mira", "fate"), high_concept="Retired lighthouse keeper")
    await (await panel.press("Next")).press("Review")
    assert panel.text.count("High Concept: Retired lighthouse keeper") == 1
