"""Items and conditions, from a file to the sheet and back."""

import json

from core_rules import limits
from tests.core_rules.samples import catalogue, choice, point_buy, whole_file
from tests.core_rules.things.test_things import SOURCE


async def test_what_is_equipped_and_switched_on_is_kept_and_exported(table):
    await table.gm.install(SOURCE.encode())
    file = {
        "format": 2,
        "name": "Ash",
        "ruleset": "delve",
        "choices": {"calling": "warrior"},
        "scores": {"might": 14, "grace": 12},
        "belongings": [{"name": "amulet", "equipped": True}],
        "conditions": ["Weary"],
    }
    await table.alice.import_file(json.dumps(file).encode())
    await table.restart()
    explained = (await (await table.alice.run("sheet")).press("Explain")).text
    for words in ("14 + 5 raised by Amulet of the Ox", "16 = 16 Mail", "30 − 5 Weary"):
        assert words in explained

    await table.alice.run("item remove", name="Mail")
    explained = (await (await table.alice.run("sheet")).press("Explain")).text
    assert "12 = 12 Light on the feet" in explained
    exported = json.loads(await table.alice.export())
    assert exported["conditions"] == ["Weary"]
    assert [(item["name"], item.get("equipped")) for item in exported["belongings"]] == [
        ("Amulet of the Ox", True),
        ("Sword", None),
        ("Torch", None),
    ]


async def test_the_longest_descriptions_and_the_most_counters_fit_every_screen(table):
    def described(noun):
        text = "*🐉" * (limits.THING_DESCRIPTION // 2 - 2) + " End"
        return [{"name": f"{noun} {number}", "description": text} for number in range(5)]

    steps = [
        choice("Folk", *described("Folk")),
        point_buy(stats=described("Stat"), budget=5),
        catalogue("Knacks", *described("Knack"), budget=5),
    ]
    counters = [{"name": f"Counter {number}", "max": 3} for number in range(limits.COUNTERS)]
    await table.gm.install(whole_file(*steps, items=described("Tool"), counters=counters))
    panel = await (await table.alice.newchar("Ash", "whole")).pick("Folk 0")
    for _ in range(2):
        await (await panel.press("Random")).press("Next")
    await (await panel.press("Finish")).press("Counters")
    topic = await table.alice.run("rules", topic="Tool 3")
    assert "End" in topic.text or "End" in (await topic.press("›")).text
