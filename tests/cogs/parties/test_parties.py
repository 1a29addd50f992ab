import re

from tests.cast import OUTLAW, SCALED, SPARE, crowd, enlist, every_page
from tests.engines import both_engines

PHONE_COLUMNS = 22


def tables(panel):
    return [block.strip("\n").splitlines() for block in re.findall(r"```(.*?)```", panel.markdown, re.DOTALL)]


def rows(panel):
    return [" ".join(line.split()) for block in tables(panel) for line in block]


async def fill(gm, name):
    picker = await gm.run("party create", name=name)
    while picker.options:
        await picker.pick(*picker.options)
    return picker


@both_engines
async def test_parties_are_created_changed_renamed_and_deleted(table):
    gm = table.gm
    await crowd(table, ["Ash", "Bo", "Cy", "Di", "Smith, John"])
    assert "no parties yet" in (await gm.run("party show")).text
    await fill(gm, "Night Shift")
    await gm.run("party create", name="Day Shift")
    assert "already a party" in (await gm.run("party create", name="night  SHIFT")).text
    assert "blank" in (await gm.run("party create", name=" ")).text

    assert "Did you mean Ash" in (await gm.run("party add", party="day", character="Bo, Asj")).text
    assert "Added Ash and Bo" in (await gm.run("party add", party="day", character="ash; bo")).text
    assert "3 members" in (await gm.run("party add", party="day", character="Smith, John")).text
    assert "already has Bo" in (await gm.run("party add", party="day", character="Bo")).text
    ((label, value),) = (
        await gm.suggestions("party add", "character", "Cy (player3), d", party="day")
    ).items()
    assert label == "Cy (player3), Di (player4)"
    assert "5 members" in (await gm.run("party add", party="day", character=value)).text

    await (await gm.run("party remove", party="day")).pick("Cy", "Di")
    await gm.run("party remove", party="day", character="smith")
    assert list(await gm.suggestions("party remove", "character", party="day")) == [
        "Ash (player1)",
        "Bo (player2)",
    ]
    assert "already a party" in (await gm.run("party rename", party="day", name="Night Shift")).text
    await gm.run("party rename", party="day", name="Dawn")
    assert (await gm.run("party list")).text.splitlines()[1:] == [
        "Dawn · 2 members",
        "Night Shift · 5 members",
    ]

    stale = await (await gm.run("party show")).pick("Night Shift")
    questions = [await gm.run("party delete", party="night") for _ in range(2)]
    await questions[0].press("Confirm")
    assert "no longer exists" in (await questions[1].press("Confirm")).text
    assert (await gm.run("party list")).options == ["Dawn"]
    assert (await stale.pick("Cy")).stat("Aptitude") == "7"


async def test_a_party_of_mixed_games_is_shown_side_by_side_with_the_best_marked(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    await enlist(alice, "Mira")
    await enlist(bob, "Rook", OUTLAW)
    await enlist(alice, "Sage", SPARE)
    await enlist(bob, "Sword", SCALED)
    await gm.run("xp give", amount="2000", character="Mira")
    await alice.buy("Speed", character="Mira")
    party = await (await fill(gm, "Crew")).press("Show the party")
    assert party.private
    assert {
        "Mir Roo",
        "Aptitude 7* 5",
        "Strength 4 5*",
        "Difficulty 6 6",
        "Speed 11 12*",
        "Life Points 22* 20",
    } <= set(rows(party))
    assert {"Sag Swo", "Strength 8/3* 6/3", "Dexterity 8/3 7/4*", "Body 8/3* 6/3"} <= set(rows(party))
    assert re.search(r"Mira · alice\nArchetype: Medic\n.*22/22 · .*XP 500 of 2,000 earned", party.text)
    assert (await party.pick("Sword")).stat("Agility") == "7/4"


async def test_players_see_who_is_in_their_own_party_and_scores_only_if_sheets_are_shared(table):
    gm, alice = table.gm, table.alice
    await enlist(alice, "Mira")
    await enlist(table.bob, "Rook", OUTLAW)
    await (await gm.run("party create", name="Rivals")).pick("Rook")
    assert "in no party" in (await alice.run("party show")).text
    await fill(gm, "Crew")

    party = await alice.run("party show")
    assert "Rook · bob" in party.text
    assert (tables(party), party.options) == ([], ["Mira"])
    assert list(await alice.suggestions("party show", "party")) == ["Crew"]
    assert (
        "Rivals"
        not in (await alice.run("party list")).text + (await alice.run("party show", party="Rivls")).text
    )
    await (await gm.run("setup")).press("Turn on")
    assert "Aptitude 7* 5" in rows(await alice.run("party show"))


async def test_100_members_of_mixed_games_are_each_shown_once_and_fit_a_phone(table):
    names = [f"Hero {number:03}" for number in range(100)]
    await crowd(table, names[:70])
    await crowd(table, names[70:], SCALED)
    await fill(table.gm, "Army")
    pages = await every_page(await table.gm.run("party show"), lambda p: (p.text, p.options, tables(p)))
    assert sorted(name for text, _, _ in pages for name in re.findall(r"Hero \d+", text)) == names
    for text, options, blocks in pages:
        openable = [option for option in options if option.startswith("Hero")]
        assert sorted(openable) == sorted(re.findall(r"Hero \d+", text))
        assert max(len(line) for block in blocks for line in block) <= PHONE_COLUMNS

    await enlist(table.alice, "Mira")
    await table.gm.run("party add", party="Army", character="Mira")
    seen = "\n".join(await every_page(await table.alice.run("party show")))
    assert re.findall(r"Hero \d+", seen) == names
    award = await (await table.gm.run("xp give", amount="1", party="Army")).press("Confirm")
    assert re.findall(r"Hero \d+", "".join(each.text for each in award.followups)) == names


async def test_the_longest_names_full_of_markup_are_shown_as_typed(table):
    fillings = ["*_~|", "```", "@everyone <@1> [a](http://b.c)", "😀"]
    names = [f"{number}{filling * 64}"[:64] for number, filling in enumerate(fillings * 2)]
    await crowd(table, names, player=lambda number: ("`*" * 20)[:40])
    await fill(table.gm, "_" * 64)
    pages = await every_page(await table.gm.run("party show"), lambda p: (p.text, p.markdown, tables(p)))
    assert all(name in "".join(text for text, _, _ in pages) for name in names)
    for _, markdown, blocks in pages:
        assert not re.search(r"@everyone|<@1>|http://", markdown)
        assert all(len(block) == 20 and max(map(len, block)) <= PHONE_COLUMNS for block in blocks)
    roster = "".join(await every_page(await table.gm.run("roster")))
    assert all(name in roster for name in names)


async def test_an_old_button_never_hits_a_party_named_like_an_id(table):
    gm = table.gm
    await crowd(table, ["Ash"])
    picker = await gm.run("party create", name="First")
    first, second = [await gm.run("party delete", party="First") for _ in range(2)]
    await first.press("Confirm")
    await gm.run("party create", name="id:1")
    assert "no longer exists" in (await second.press("Confirm")).text
    assert "no longer exists" in (await picker.pick("Ash")).text
    assert "id:1 · 0 members" in (await gm.run("party list")).text


async def test_a_deleted_character_can_be_removed_by_name_or_from_the_menu(table):
    gm = table.gm
    await crowd(table, ["Ash", "Bo", "Cy"])
    await fill(gm, "Crew")
    for name in ("Ash", "Bo"):
        await (await gm.run("character delete", character=name)).press("Confirm")
    assert "Ash (player1)" in await gm.suggestions("party remove", "character", party="Crew")
    picker = await gm.run("party remove", party="Crew", character="Ash")
    assert "Removed Ash" in picker.text
    assert (await picker.pick("Bo")).options == ["Cy"]
    await gm.run("character restore", character="Ash")
    assert "1 member" in (await gm.run("party show")).text


async def test_a_reopened_member_does_not_hide_the_others_numbers(table):
    await crowd(table, ["Ash", "Bo"])
    await fill(table.gm, "Crew")
    await (await table.gm.run("character reopen", character="Bo")).press("Confirm")
    party = await table.gm.run("party show")
    assert "Aptitude 7" in rows(party)
    assert "Bo · player2" in party.text


async def test_the_picker_pages_without_writing_and_steps_back_from_an_emptied_page(table, monkeypatch):
    names = [f"Hero {number:02}" for number in range(52)]
    await crowd(table, names)
    await table.gm.run("party create", name="Crew")
    with monkeypatch.context() as patch:
        patch.setattr(table.app.database, "write", None)
        picker = await table.gm.run("party add", party="Crew")
        assert await every_page(picker, lambda panel: panel.options) == [names[:25], names[25:50], names[50:]]
    assert (await picker.pick(*names[50:])).options == names[25:50]
