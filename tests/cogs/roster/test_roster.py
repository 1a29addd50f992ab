import re

from tests.cast import crowd, enlist, every_page, stored
from tests.table import Panel


def groups(roster):
    parts = re.split(r"^(.+) \(\d+\)$", roster.text, flags=re.MULTILINE)[1:]
    return {title: body.strip() for title, body in zip(parts[::2], parts[1::2], strict=True)}


def last_told(person, channel_id):
    messages = person.table.env.backend.messages[channel_id]
    return Panel(person, channel_id, max(messages))


async def test_the_roster_shows_everyone_and_lets_a_gm_join_a_thread(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    assert "Nobody" in (await gm.run("roster")).text
    for name in ("Member", "Loner", "Elder", "Gone"):
        await enlist(alice, name)
    await enlist(gm, "Villain", npc=True)
    await (await gm.run("party create", name="Crew")).pick("Member")
    await alice.run("character retire", character="Elder")
    await (await alice.run("character delete", character="Gone")).press("Confirm")
    wizard = await (await bob.newchar("Halfway")).pick("No Archetype")
    await (await gm.run("setup")).press("Turn on", 1)
    await enlist(bob, "Novice")

    roster = await gm.run("roster")
    assert groups(roster) == {
        "Waiting for approval": "Novice · bob\nRainwall",
        "Still building": "Halfway · bob\nRainwall · at Traits",
        "In no party": "Loner · alice\nRainwall",
        "In a party": "Member · alice\nRainwall · Crew",
        "NPCs": "Villain · NPC\nRainwall",
        "Retired": "Elder · alice\nRainwall",
    }
    table.env.inject_error("PUT", "/channels/*/thread-members/*", status=403, code=50001)
    assert "would not add you" in (await roster.press("Join thread")).text
    assert f"<#{wizard.channel_id}>" in (await roster.press("Join thread")).text
    thread = await table.env.bot.fetch_channel(wizard.channel_id)
    assert (await thread.fetch_member(gm.id)).id == gm.id


async def test_a_long_queue_is_paged(table):
    await (await table.gm.run("setup")).press("Turn on", 1)
    names = [f"Hero {number:02}" for number in range(30)]
    await crowd(table, names)
    assert re.findall(r"Hero \d+", "".join(await every_page(await table.gm.run("roster")))) == names
    # These were made in no channel, so there is nowhere to tell their players.
    approved = await (await (await table.gm.run("roster")).press("Review")).press("Approve")
    assert "tell them yourself" in approved.followups[0].text
    assert "approval (29)" in (await approved.press("Roster")).text


async def test_a_character_is_sent_back_with_a_note_then_approved_and_the_player_is_told(table):
    gm, alice = table.gm, table.alice
    await (await gm.run("setup")).press("Turn on", 1)
    finished = await alice.premade("Mira")
    assert "waiting for approval" in finished.text
    assert "waiting" in (await alice.run("upgrade")).text

    first, stale = [await (await gm.run("roster")).press("Review") for _ in range(2)]
    await (await first.press("Send back")).submit(note="We have a Medic")
    told = last_told(alice, finished.channel_id)
    assert f"<@{alice.id}>" in told.text
    assert "back to the wizard" in told.text
    wizard = alice.follow(await told.press("Resume"))
    assert "We have a Medic" in wizard.text
    await (await (await wizard.press("Back")).press("Back")).pick("Outlaw")
    await wizard.press("Finish")
    assert "has changed" in (await stale.press("Approve")).text

    first, second = [await (await gm.run("roster")).press("Review") for _ in range(2)]
    late_note = await second.press("Send back")
    await first.press("Approve")
    told = last_told(alice, wizard.channel_id)
    assert f"<@{alice.id}> Mira is approved" in told.text
    assert "already in play" in (await late_note.submit(note="Too late")).text
    assert (await stored(table, 1))[0].status == "active"
    assert (await alice.run("sheet")).stat("Dexterity") == "7"


async def test_pages_run_on_from_one_group_into_the_next_with_the_longest_names(table):
    names = [f"{number:02}" + "*" * 62 for number in range(22)]
    await crowd(table, names[:13], player=lambda number: "*" * 40)
    await (await table.gm.run("setup")).press("Turn on", 1)
    await crowd(table, names[13:], player=lambda number: "*" * 40)
    await (await table.gm.run("party create", name="*" * 64)).pick("00", "01")
    pages = await every_page(await table.gm.run("roster"))
    numbers = [int(each) for each in re.findall(r"^(\d\d)\*", "\n".join(pages), re.MULTILINE)]
    assert numbers == [*range(13, 22), *range(2, 13), 0, 1]
    assert "In no party (11)" in pages[1]
