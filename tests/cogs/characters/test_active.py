import pytest

from tests.cast import enlist, stored
from tests.cogs.playing import medic
from tests.cogs.telling import posted, told


async def active(person):
    return (await person.run("sheet")).text.splitlines()[0]


async def approve(gm):
    return await (await (await gm.run("roster")).press("Review")).press("Approve")


async def put_away(person, verb, name):
    reply = await person.run(f"character {verb}", character=name)
    if "Confirm" in reply.buttons:
        return await reply.press("Confirm")
    return reply


async def test_approval_activates_only_a_players_first_character_and_offers_the_next(table):
    gm, alice = table.gm, table.alice
    await (await gm.run("setup")).press("Turn on", 1)
    await enlist(alice, "Mira")
    assert "now alice's active character" in (await approve(gm)).text
    assert "Mira is now your active character" in (await told(alice)).text
    await enlist(alice, "Vex")
    assert "active" not in (await approve(gm)).text
    assert await active(alice) == "Mira"
    assert (
        "not your character"
        in (await (await posted(table.gm)[-1].press("Read it")).press("Make active")).text
    )
    assert "Vex is now your active character" in (await (await told(alice)).press("Make active")).text
    assert await active(alice) == "Vex"


async def test_an_import_is_active_only_if_there_is_no_other(table):
    alice = table.alice
    assert "Mira is now your active character" in (await alice.import_file(medic("Mira"))).text
    second = await alice.import_file(medic("Vex"))
    assert await active(alice) == "Mira"
    await second.press("Make active")
    assert await active(alice) == "Vex"


@pytest.mark.parametrize("verb", ["retire", "delete"])
async def test_putting_the_active_one_away_says_who_is_active_now(table, verb):
    alice = table.alice
    for name in ("Ash", "Mira", "Vex"):
        await enlist(alice, name)
    choice = await put_away(alice, verb, "Vex")
    assert "no active character now" in choice.text
    assert "Which character: Ash or Mira?" in await active(alice)
    await choice.press("Use Mira")
    assert "Ash is now your active character" in (await put_away(alice, verb, "Mira")).text
    assert "no character in play now" in (await put_away(alice, verb, "Ash")).text

    assert "Vex is now your active" in (await alice.run("character restore", character="Vex")).text
    assert "Make active" in (await alice.run("character restore", character="Ash")).buttons
    assert await active(alice) == "Vex"
    assert "active" not in (await put_away(alice, verb, "Ash")).text


async def test_a_reopened_retired_character_goes_back_into_retirement(table):
    gm, alice = table.gm, table.alice
    elder = await enlist(alice, "Elder")
    await enlist(alice, "Mira")
    await alice.run("character retire", character="Elder")
    await (await gm.run("character reopen", character="Elder")).press("Confirm")
    finished = await alice.follow(await (await told(alice)).press("Resume")).press("Finish")
    assert "retired" in finished.text
    assert (await stored(table, elder))[0].status == "retired"
    assert await active(alice) == "Mira"


async def test_reopening_the_active_one_says_where_commands_go(table):
    await enlist(table.alice, "Mira")
    await enlist(table.alice, "Vex")
    reply = await (await table.gm.run("character reopen", character="Vex")).press("Confirm")
    assert "Mira is now alice's active character" in reply.text
    assert "Mira is now your active character" in (await told(table.alice)).text


async def test_a_gm_is_asked_before_retiring_anothers_character_and_its_player_is_told(table):
    gm, alice = table.gm, table.alice
    await enlist(alice, "Ash")
    mira = await enlist(alice, "Mira")
    question = await gm.run("character retire", character="mi")
    assert "Retire Mira (alice)?" in question.text
    assert (await stored(table, mira))[0].status == "active"
    assert "Mira (alice) is retired" in (await question.press("Confirm")).text
    assert "A GM retired Mira" in (await told(alice)).text
    assert "Ash is now your active character" in (await told(alice)).text
    await gm.run("character restore", character="Mira")
    assert "Make active" in (await told(alice)).buttons


async def test_a_transfer_tells_both_players(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    await enlist(alice, "Ash")
    await enlist(alice, "Mira")
    reply = await gm.run("character transfer", character="Mira", player=bob)
    assert reply.text == (
        "Mira now belongs to bob, as their active character.\nAsh is now alice's active character."
    )
    assert "handed Mira to bob. Ash is now your active character" in (await told(alice)).text
    assert "handed Mira to you, from alice. Mira is now your active character" in (await told(bob)).text
    await gm.run("character transfer", character="Ash", player=bob)
    assert "Make active" in (await told(bob)).buttons
    assert await active(bob) == "Mira"
    assert len(posted(gm)) == 4


async def test_a_gm_is_told_what_became_of_the_players_active_character(table):
    gm = table.gm
    await enlist(table.alice, "Mira")
    assert "alice has no active character now" in (await put_away(gm, "delete", "Mira")).text
    assert "Mira is now alice's active" in (await gm.run("character restore", character="Mira")).text
