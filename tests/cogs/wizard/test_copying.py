"""/newchar with the copy option."""

import pytest

from tests.cogs.drafting import skills_game, stored
from tests.whole_characters import whole


async def copied(person, original, name="Twin", **options):
    """The new draft's panel, and the private notice of what was copied."""
    reply = await person.run("newchar", name=name, copy=original, **options)
    (notice,) = reply.followups
    assert notice.private
    return person.follow(reply), notice.text


async def by_name(person):
    return {character.name: character for character in await stored(person)}


@pytest.mark.parametrize("game", ["rainwall", "fate", "5e", "aptitude-scale"])
async def test_a_whole_character_is_copied_and_finished_in_one_press(table, game):
    await whole(table.alice, game)
    panel, notice = await copied(table.alice, "mira")
    assert "copy of Mira" in notice and "Left out" not in notice
    assert "Finished" in (await panel.press("Finish")).text
    mira, twin = (await by_name(table.alice)).values()
    assert (twin.build, twin.progress) == (mira.build, mira.progress)


async def test_nothing_from_play_is_copied(table):
    await table.alice.premade("Mira")
    new = (await by_name(table.alice))["Mira"]
    await table.gm.run("xp give", character="Mira", amount="30000")
    await table.alice.buy("Strength")
    await table.alice.run("damage", amount=5)
    await table.alice.run("item add", name="Rope")
    played = (await by_name(table.alice))["Mira"]

    panel, _ = await copied(table.alice, "Mira")
    sheet = await panel.press("Finish")
    after = await by_name(table.alice)
    assert sheet.stat("Strength") == "4" and "Rope" not in sheet.text
    assert after["Twin"].progress == new.progress != played.progress == after["Mira"].progress


async def test_a_consequence_is_not_copied(table):
    await whole(table.alice, "fate")
    form = await table.alice.run("write", name="Mild")
    await form.submit(**dict.fromkeys(form.values, "Broken arm"))
    panel, notice = await copied(table.alice, "Mira")
    assert "no place for them: Mild." in notice
    assert "The sea wants me back" in panel.text and "Broken arm" not in (await panel.press("Finish")).text


def skilled(paths, skills, budget):
    path = {"kind": "choice", "name": "Path", "options": [{"name": name} for name in paths]}
    return skills_game(skills, before=[path], max=5, budget=budget)


async def test_the_copy_follows_todays_rules_and_names_what_they_lack(table):
    await table.gm.install(skilled(["Axe", "Bow"], ["Ride", "Swim", "Lore", "Sing"], 12))
    await table.alice.typed("Mira", "5 4 3 0", "skilled", "Bow")
    await table.gm.install(skilled(["Axe", "Pike"], ["Ride", "Swim", "Cook"], 8))

    panel, notice = await copied(table.alice, "Mira")
    assert "no place for them: Bow (Path) and Lore." in notice
    assert "9 of 8 points" in panel.text and not panel.buttons["Finish"]
    assert (await by_name(table.alice))["Twin"].build.scores == {"ride": 5, "swim": 4}


async def test_a_player_copies_only_their_own_and_a_gm_anyones(table):
    await table.alice.premade("Mira")
    await table.bob.premade("Bram")
    await table.gm.premade("Villain", npc=True)
    everyone = await table.gm.suggestions("newchar", "copy")
    assert len(everyone) == 3
    assert [label[:4] for label in await table.bob.suggestions("newchar", "copy")] == ["Bram"]
    others = [value for label, value in everyone.items() if not label.startswith("Bram")]
    for typed in ("Mira", "Villain", *others):
        assert (
            "There is no character called" in (await table.bob.run("newchar", name="Twin", copy=typed)).text
        )
    assert list(await by_name(table.bob)) == ["Bram"]

    panel, _ = await copied(table.gm, "Mira")
    assert not panel.private and "Finished" in (await panel.press("Finish")).text
    panel, _ = await copied(table.gm, "Villain", "Henchman")
    assert panel.private and "NPC" in panel.text


async def test_a_copy_that_cannot_be_made_changes_nothing(table):
    await table.gm.install(skilled(["Axe", "Bow"], ["Ride", "Swim"], 5))
    await table.alice.typed("Mira", "3 2", "skilled", "Bow")
    await table.alice.newchar("Draft")
    before = await stored(table.alice)

    async def refusal(**options):
        return (await table.alice.run("newchar", **{"name": "Twin", "copy": "Mira"} | options)).text

    assert "already have a character called “Mira”" in await refusal(name="Mira")
    assert "already have a draft called Draft" in await refusal(name="Draft")
    assert "is still being built" in await refusal(copy="Draft")
    assert "Mira belongs to Skilled" in await refusal(game="fate")
    assert await stored(table.alice) == before
    await (await table.gm.run("ruleset remove", game="skilled")).press("Confirm")
    assert "this server does not have Skilled" in await refusal()
