import csv
import io
import json

from tests.cast import every_page
from tests.cogs.markdown import rendered
from tests.cogs.parties.test_parties import PHONE_COLUMNS, fill, rows, tables
from tests.cogs.sheets.whole import file_of, keeper, laden, scores, soldier, tags_in, tracker
from tests.core_rules.samples import point_buy, whole_file
from tests.sweeps import only_in_full

SNEAK = "stealth 4 burglary 3 notice 3 athletics 2 deceive 2 will 2 drive 1 fight 1 lore 1 shoot 1"


async def party_of(table, *files):
    for person, file in zip((table.alice, table.bob) * 3, files, strict=False):
        await person.import_file(file)
    return await (await fill(table.gm, "Crew")).press("Show the party")


def rook(**keys):
    texts = {"high_concept": "Smuggler with a conscience", "trouble": "Wanted in three ports"}
    return keeper("Rook", **{"scores": scores(SNEAK), "texts": texts, "own": {}} | keys)


def lines(panel):
    return [" ".join(line.split()) for line in panel.text.splitlines()]


async def spreadsheet(table):
    (data,) = (await table.gm.run("party export")).files.values()
    return {row["Character"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}


async def test_members_share_a_table_whatever_each_has_and_nobodys_skill_takes_no_line(table):
    party = await party_of(table, keeper(), rook())
    assert {"Mir Roo", "SKILLS", "Fight +4* +1", "Burglary · +3*", "Notice +3 +3"} <= set(rows(party))
    assert "Provoke" not in party.text
    assert "Storm sense" in party.text and "Skill points 0\n" in party.text


async def test_the_table_has_saves_under_abilities_and_a_skill_as_its_modifier(table):
    party = await party_of(table, soldier(), soldier("Una", "acrobatics 1 insight 1"))
    table_rows = rows(party)
    assert table_rows[table_rows.index("Strength 17 17") + 1] == "Save +5 +5"
    assert {"Acrobatics +2 +4*", "Perception +3* +1"} <= set(table_rows)
    assert (
        "Arcana" not in party.text
        and "Tav · alice\nDwarf Fighter 1\nHit Points 13/13 · XP 0\nUna" in party.text
    )
    assert max(len(line) for block in tables(party) for line in block) <= PHONE_COLUMNS


async def test_one_stat_ranks_the_party_game_by_game(table):
    await party_of(table, keeper(), rook(), soldier(), tracker())
    assert "Stealth" in await table.gm.suggestions("party show", "stat", "ste")
    ranking = await table.gm.run("party show", stat="  STEALTH ")
    assert lines(ranking)[2:] == [
        *("Fifth Edition", "+2 Tav"),
        *("Fate Condensed", "+4 Rook · Great", "+1 Mira · Average"),
        *("Rainwall", "7 Maren"),
    ]
    own = lines(await table.gm.run("party show", stat="sailing"))
    assert {"5 Maren", "Rook: has none"} <= set(own)
    assert "+5 Tav" in lines(await table.gm.run("party show", stat="strength save"))
    assert "Tav · Fighter" in lines(await table.gm.run("party show", stat="class"))
    assert "Did you mean Stealth" in (await table.gm.run("party show", stat="stelth")).text
    assert "4 members" in (await ranking.press("Whole party")).text


async def test_a_group_is_compared_from_the_menu_or_by_name(table):
    party = await party_of(table, tracker(), tracker("Ode", "stealth 10 forgery 10 science 10 weather 4"))
    by_name = await table.gm.run("party show", stat="dexterity skills")
    assert rows(by_name) == ["Mar Ode", "SKILLS", "Forgery · 10*", "Stealth 7 10*"]
    await table.restart()
    assert rows(await party.pick("Dexterity skills")) == rows(by_name)


async def test_texts_are_listed_for_each_member_as_they_were_typed(table):
    trouble = "||x|| @everyone [a](https://a.co)"
    party = await party_of(table, keeper(), rook(texts={"high_concept": "Smuggler", "trouble": trouble}))
    for screen in (await party.pick("Aspects"), await table.gm.run("party show", stat="trouble")):
        text, formats = rendered(screen.markdown)
        assert "The sea wants me back" in text and trouble in text
        assert not formats & {"mention", "link_open", "spoiler_open"}


async def test_a_player_learns_nothing_of_a_sheet_that_is_private(table):
    await party_of(table, rook(), keeper())
    ranking = await table.alice.run("party show", stat="Fight")
    assert lines(ranking)[2:] == ["+1 Rook · Average", "Mira: no sheet that you can see"]
    assert await table.alice.suggestions("party show", "stat", "storm") == {}
    assert "no stat or group" in (await table.alice.run("party show", stat="Storm sense")).text
    assert "lighthouse" not in (await table.alice.run("party show", stat="Aspects")).text


async def test_a_menu_whose_subject_has_left_the_party_says_so(table):
    party = await party_of(table, keeper(), tracker())
    await table.gm.run("party remove", party="Crew", character="Mira")
    assert "Nobody in the party has that" in (await party.pick("Aspects")).text


async def test_the_spreadsheet_has_texts_entries_and_belongings_and_no_column_of_zeros(table):
    texts = {"high_concept": "=1+1", "trouble": "Debts"}
    belongings = [{"name": "Rope", "quantity": 2}, {"name": "=cmd", "note": "Odd"}]
    await party_of(table, keeper(), rook(texts=texts, belongings=belongings), soldier(), tracker())
    found = await spreadsheet(table)
    expected = {
        "Mira": {"Fight": "4", "Burglary": "0", "Stunts": "Storm sense: +2 to Notice at sea"},
        "Rook": {"High Concept": "'=1+1", "Belongings": "Rope × 2\n'=cmd: Odd", "Skill points in hand": "0"},
        "Tav": {"Athletics": "Proficient", "Athletics Modifier": "5", "Arcana Modifier": "-1"},
        "Maren": {"Skills": "Sailing (Fortitude) 5", "Hunting": "4"},
    }
    assert {name: {key: found[name][key] for key in cells} for name, cells in expected.items()} == expected
    assert "Provoke" not in found["Mira"]


@only_in_full
async def test_a_party_at_the_limits_pages_and_its_spreadsheet_is_whole(table):
    game, character = laden()
    await table.gm.install(game)
    everything = tags_in(json.dumps(character, ensure_ascii=False))
    party = await party_of(table, character, character | {"name": "Second"})
    assert {tag for tag in everything if tag[0] == "s"} <= tags_in("".join(await every_page(party)))
    for subject, letters in (("Story", "tz"), ("t0003", "")):
        pages = await every_page(await table.gm.run("party show", stat=subject))
        assert {tag for tag in everything if tag[0] in letters} | {"z0003"} <= tags_in("".join(pages))
    assert tags_in(json.dumps(await spreadsheet(table), ensure_ascii=False)) == everything


async def test_a_stats_own_name_comes_before_the_initials_of_a_counter(table):
    counters = [{"name": name, "max": 9, "damage": "lowers"} for name in ("Soul Tether", "Body Health")]
    await table.gm.install(whole_file(point_buy("Stats", ["ST", "DX"], budget=4), counters=counters))
    await party_of(table, file_of("whole", "Mira", scores={"st": 3, "dx": 1}))
    for typed, title in {"st": "ST", "BH": "Body Health"}.items():
        assert (await table.gm.run("party show", stat=typed)).text.startswith(f"{title}\n")
