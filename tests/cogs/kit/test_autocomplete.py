"""A client may send a choice's label in place of its value, so the two must do the same."""

import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from discord import app_commands

from tests.cogs.play.acting import GAME, kindler
from tests.cogs.sheets.whole import keeper, soldier, tracker
from tests.sweeps import sample
from tests.table import Form
from tests.whole_characters import install_recipe

FILLERS = {"amount": "1", "reason": "Why not", "change": "-1", "name": "Rope", "to": "Tav", "party": "Crew"}
FILLERS["action"] = "Mend"
FILLERS["loot"] = "9 Gold"
MOST_LABELS = 3
REFUSED = re.compile("There is no .* called|” could be")


async def campaign(table):
    """Three games, with shared names: two characters, a stunt and a skill, a skill and a Trait."""
    gm = table.gm
    await table.alice.import_file(keeper("Mira", own={"stunts": [{"name": "Athletics"}]}))
    await table.alice.import_file(soldier("Tav"))
    namesake = tracker("Mira")
    namesake["own"]["skills"][0]["name"] = "Strength"
    await table.bob.import_file(namesake)
    await gm.import_file(tracker("Own"))
    await gm.import_file(keeper("Gone"))
    await (await gm.run("character delete", character="Gone")).press("Confirm")
    await gm.run("character use", character="Own")
    await gm.install(b'extends = "5e"\nname = "Market"\nitems = [{ name = "Lamp", price = "5 sp" }]')
    await gm.run("item add", name="1 gp", character="Tav")
    await gm.run("party create", name="Crew")
    await gm.run("party add", party="Crew", character="Mira (alice), Mira (bob), Tav")
    for name in ("Own", "Mira (alice)", "Mira (bob)", "Tav"):
        await gm.run("item add", name="Rope", character=name)
    await install_recipe(table, GAME)
    await table.bob.import_file(kindler("Vex"))
    (fate,) = (await gm.run("ruleset export", game="fate")).files.values()
    await gm.install(fate.replace(b'id = "fate"', b'id = "my-fate"', 1).replace(b"Condensed", b"Mine"))


def completed_options(table):
    for command in table.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            yield from ((command, each.name) for each in command.parameters if each.autocomplete)


async def other_options(table, command, option):
    """Ways to fill in the rest of a command. What is suggested may depend on the character."""
    names = [each.name for each in command.parameters]
    characters = [{}]
    if "character" in names and option not in ("character", "party", "to"):
        characters = [{"character": name} for name in ("Mira (alice)", "Mira (bob)", "Tav", "Vex")]
    for filled in characters:
        for each in command.parameters:
            if not each.required or each.name in (option, *filled):
                continue
            if each.name in FILLERS:
                filled[each.name] = 1 if each.type.name == "integer" else FILLERS[each.name]
            elif each.type.name == "user":
                filled[each.name] = table.bob.user
            else:
                offered = await table.gm.suggestions(command.qualified_name, each.name)
                filled[each.name] = next(iter(offered.values()))
        yield filled


def some_labels(offered):
    """The first, the last, any that is told apart from a namesake, and some others."""
    labels = list(offered)
    some = Random(1).sample(labels, min(MOST_LABELS, len(labels)))
    return dict.fromkeys(
        [*labels[:1], *labels[-1:], *(each for each in labels if "Athletics" in each), *some]
    )


@pytest.mark.parametrize("share", sample(range(4), 1))
async def test_every_label_does_what_its_value_does(table, share):
    await campaign(table)
    path = table.url.removeprefix("sqlite:///")
    with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(":memory:")) as saved:
        live.backup(saved)

        async def reply(name, /, **options):
            table.app.rng = Random(1)
            outcome = await table.gm.run(name, **options)
            saved.backup(live)
            if isinstance(outcome, Form):
                return str(outcome.result.modal)
            return re.sub(r"<[t#].*?>", "", outcome.text)

        wrong = []
        for command, option in list(completed_options(table))[share::4]:
            name, tried = command.qualified_name, 0
            async for filled in other_options(table, command, option):
                choices = await table.gm.actor.autocomplete(table.channel, name, option, "", **filled)
                offered = {choice["name"]: choice["value"] for choice in choices}
                if len(offered) < len(choices):
                    wrong.append(f"/{name} {option}: two choices share a label")
                for label in some_labels(offered):
                    tried += 1
                    by_label = await reply(name, **filled, **{option: label})
                    by_value = await reply(name, **filled, **{option: offered[label]})
                    if by_label != by_value or (f"“{label}”" in by_label and REFUSED.search(by_label)):
                        wrong.append(f"/{name} {option}:{label} gave: {by_label[:200]}")
            assert tried, f"/{name} suggests no {option}"
    assert not wrong, "\n".join(wrong)
