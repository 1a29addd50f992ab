"""What fifth edition cannot ship: written in by a player, or shared as an add-on."""

import json

from tests.cast import every_tab
from tests.cogs.characters.updating import finished
from tests.cogs.fifth.origins import SCORES, XP, numbers, soldier, uses
from tests.cogs.playing import LoadedDice, give, upload
from tests.whole_characters import RECIPES

SALTMARCH = RECIPES / "add-ons" / "saltmarch.toml"


async def test_the_example_add_on_is_uploaded_and_played(table):
    alice = table.alice
    summary = await upload(table.gm, SALTMARCH.read_bytes())
    assert "no mistakes found" in summary.text and "Worth a look" not in summary.text
    await summary.press("Confirm")

    await soldier(table, "otterkin", background="lamp_tender")
    assert await numbers(table, "initiative", "passive_perception", "darkvision_range") == [4, 14, 60]
    assert "Slippery: advantage" in (await alice.run("roll", stat="Acrobatics")).text
    award = (await give(table, "Mira", XP[3])).seen_by(alice)
    await finished(await alice.follow(await award.press("Level up")).pick("Breakwater"))
    table.app.rng = LoadedDice(5)
    wave = await alice.run("use", action="Crashing Wave")
    assert "Strength save DC 13" in wave.text and "8 damage" in wave.text
    assert await uses(table, "Waves") == "1/2"

    scores = SCORES | {"strength_bonus": 2, "wisdom_bonus": 1, "brine_lash_spellbook": 1, "brine_lash": 1}
    choices = {"class": "wizard", "background": "lamp_tender", "species": "otterkin"}
    await table.bob.import_file(
        {"format": 2, "name": "Ode", "ruleset": "5e", "choices": choices, "scores": scores}
    )
    table.app.rng = LoadedDice(1, 2, 3)
    lash = await table.bob.run("use", action="Brine Lash")
    assert "Dexterity save DC 11" in lash.text and "6 damage" in lash.text and "Level 1 slots" in lash.text


async def test_one_of_each_is_written_in_and_comes_back_from_an_export(table):
    alice = table.alice
    file = {
        "format": 2,
        "name": "Mira",
        "ruleset": "5e",
        "choices": {"class": "cleric", "background": "own", "species": "another_species"},
        "scores": SCORES | {"wisdom_bonus": 2, "constitution_bonus": 1},
        "texts": {"background_name": "Ferryman", "species_name": "Mothkin"},
        "own": {"origin_feats": [{"name": "Sea Legs"}], "spells": [{"name": "Fog Horn"}]},
    }
    await alice.import_file(file)
    award = (await give(table, "Mira", XP[3])).seen_by(alice)
    panel = await alice.follow(await award.press("Level up")).pick("Another subclass")
    await (await panel.press("Name it")).submit(cleric_subclass_name="Tide Domain")
    await finished(panel)

    await table.gm.import_file(json.loads(await alice.export()) | {"name": "Twin"})
    sheet = await every_tab(await table.gm.run("sheet", character="Twin"))
    assert all(name in sheet for name in ("Ferryman", "Mothkin", "Tide Domain")), sheet
    assert await numbers(table, "origin_feats/sea legs", "spells/fog horn", name="Twin") == [1, 1]
