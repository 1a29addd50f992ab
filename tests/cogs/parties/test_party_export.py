import csv
import io
from unittest.mock import AsyncMock

from tests.cogs.playing import STANDARD_ARRAY, award, medic, purchase

CELLS = {
    "=1+1": "'=1+1",
    "+SUM(A1)": "'+SUM(A1)",
    "-2+3": "'-2+3",
    "@cmd": "'@cmd",
    "a;=1+1": "a;'=1+1",
    "007": "'007",
    "3/4": "'3/4",
    "May 5": "'May 5",
    "5 pm": "'5 pm",
    "May": "May",
    "Agent 47": "Agent 47",
    "True": "'True",
    'Zoë "龍", Jr.': 'Zoë "龍", Jr.',
}


async def exported(table):
    lineup = await table.gm.run("party create", name="Équipe 1")
    await lineup.pick(*lineup.options)
    data = (await table.gm.run("party export")).files["equipe-1.csv"]
    assert data.startswith(b"\xef\xbb\xbf")
    assert data.endswith(b"\r\n")
    return {row["Character"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}


async def test_names_that_a_spreadsheet_would_run_or_convert_stay_text(table):
    for name in CELLS:
        await table.alice.import_file(medic(name))
    assert set(await exported(table)) == set(CELLS.values())
    assert "Only a GM" in (await table.alice.run("party export")).text


async def test_a_file_too_large_for_discord_is_refused_with_its_size(table, monkeypatch):
    await table.alice.import_file(medic())
    await exported(table)
    too_large = AsyncMock(return_value=bytes(30_000_000))
    monkeypatch.setattr("bot.usecases.parties.spreadsheet.party_csv", too_large)
    answer = await table.gm.run("party export")
    assert "would be 30.0 MB, and Discord takes at most" in answer.text
    assert not answer.files


async def test_each_character_is_a_row_of_plain_numbers_whatever_its_game(table):
    ledger = [award(30_000), purchase("strength", 25_000)]
    await table.gm.import_file(medic(ledger=ledger, damage={"life_points": 3}))
    await table.alice.typed("Kai", " ".join(["8/3"] * 10), "aptitude-scale", "Rank 3")
    await table.bob.typed("Tav", STANDARD_ARRAY, "5e", "Scores only")
    rows = await exported(table)
    expected = {
        "Mira": {"Archetype": "Medic", "Strength": "5", "Life Points": "23", "Life Points now": "20"}
        | {"XP in hand": "5000", "XP earned": "30000"},
        "Kai": {"Player": "alice", "Priority Rank": "Rank 3", "Body Aptitude": "8", "Strength Scale": "3"},
        "Tav": {"Strength": "15", "Charisma Modifier": "-1", "Life Points": ""},
    }
    assert {name: {key: rows[name][key] for key in cells} for name, cells in expected.items()} == expected
