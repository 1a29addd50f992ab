from tests.cogs.drafting import blank, stored
from tests.cogs.markdown import rendered
from tests.engines import both_engines

NAMES = [
    "D'Arcy Zoë 李小龙 🧙‍♀️",
    "**b** _i_ ~~s~~ ||x|| `c` &amp; \\",
    "@everyone <@1> <#1> <t:1> [a](https://a.co) #",
    "😀" * 64,
]


async def test_any_name_stays_plain_text_on_every_screen(table):
    for name in NAMES:
        pointer = await table.alice.run("newchar", name=name, game="rainwall")
        panel = table.alice.follow(pointer)
        screens = [pointer.markdown, panel.markdown, (await panel.press("Cancel")).markdown]
        await (await (await panel.press("Back")).pick("Medic")).press("Finish")
        screens.append(panel.markdown)
        for command in ("sheet", "character use"):
            screens.append((await table.alice.run(command, character=name)).markdown)
        screens.append((await table.alice.run("character list")).markdown)
        for screen in screens:
            text, formats = rendered(screen)
            assert name in text
            assert not formats & {"mention", "link_open", "spoiler_open", "em_open", "s_open", "timestamp"}


async def test_a_bad_name_is_refused_before_any_building(table):
    await table.alice.premade("Zoë")
    for name, reason in (("   ", "blank"), ("\u200b\u2800", "blank"), ("x" * 65, "64"), (" ZOE ", "already")):
        answer = await table.alice.run("newchar", name=name)
        assert answer.private and reason in answer.text
    assert len(await stored(table.alice)) == len(table.channel.threads) == 1
    assert "Finished" in (await table.bob.premade("Zoë")).text


@both_engines
async def test_list_shows_drafts_to_resume_or_discard_and_use_switches_the_active_one(table):
    alice = table.alice
    for command in ("sheet", "character list"):
        assert "/newchar" in (await alice.run(command)).text
    await alice.premade("Mira")
    await alice.premade("Rook", "Merc")
    await (await blank(alice, "Half Done")).type_scores("str 9")
    assert (await alice.run("sheet")).stat("Strength") == "7"

    await alice.run("character use", character="mi")
    sheet = await alice.run("sheet")
    assert sheet.private and sheet.stat("Strength") == "4"
    assert not (await alice.run("sheet", public=True)).private
    assert [each.name for each in await stored(alice) if each.in_use] == ["Mira"]
    assert "being built" in (await alice.run("character use", character="Half Done")).text
    assert "Did you mean Rook?" in (await alice.run("sheet", character="Rok")).text

    listing = await alice.run("character list")
    assert "Mira ★" in listing.text and "being built · at Traits" in listing.text
    assert (await listing.pick("Rook")).stat("Strength") == "7"
    assert alice.follow(await listing.press("Resume")).stat("Strength") == "9"
    await (await listing.press("Discard")).press("Confirm")
    assert [each.name for each in await stored(alice)] == ["Mira", "Rook"]


async def test_nothing_crosses_from_one_server_to_another(table):
    await table.alice.premade("Mira")
    (mira,) = await stored(table.alice)
    draft = await blank(table.alice, "Draft")
    abroad = (await table.another_server()).join(table.alice)

    assert "no characters" in (await abroad.run("character list")).text
    assert await abroad.suggestions("sheet", "character") == {}
    for name in ("Mira", f"id:{mira.id}"):
        assert "no character" in (await abroad.run("sheet", character=name)).text

    namesake = await blank(abroad, "Draft")
    assert "not on this server" in (await namesake.press_raw(await draft.id_of("+ 1"))).text
    await abroad.premade("Mira", "Merc")
    assert [(await each.run("sheet")).stat("Strength") for each in (table.alice, abroad)] == ["4", "7"]
