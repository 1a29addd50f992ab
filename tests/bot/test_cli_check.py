"""`charsmith check` and `charsmith print`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.cogs.sheets.whole import keeper, soldier
from tests.sweeps import sample
from tests.table import MEDIC

MIRA = {
    "format": 1,
    "name": "Mira",
    "ruleset": "rainwall",
    "choices": {"archetype": "medic"},
    "scores": MEDIC,
}
EIGHTS = "strength endurance dexterity reflexes intelligence perception willpower wisdom charisma"
GAME = """
id = "duel"
name = "Duel"
steps = [{ kind = "point_buy", name = "Stats", stats = ["Grit", "Wit"], budget = 7, min = 1, max = 5 }]
derived = [{ name = "Nerve", formula = "grit * wit" }]
"""


@pytest.fixture(autouse=True)
def files(tmp_path):
    scaled = dict.fromkeys(EIGHTS.split(), "8/3") | {"manipulation": "6/2"}
    characters = {
        "mira": MIRA,
        "cheat": MIRA | {"scores": MEDIC | {"strength": 11}},
        "scaled": MIRA | {"ruleset": "aptitude-scale", "choices": {"priority": "2"}, "scores": scaled},
        "duel": MIRA | {"ruleset": "duel", "choices": {}, "scores": {"grit": 3, "wit": 4}},
    }
    for name, character in characters.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(character))
    (tmp_path / "broken.json").write_text('{"format": 1,')
    (tmp_path / "duel.toml").write_text(GAME)


def charsmith(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "code", "phrases"),
    [
        (
            "mira.json scaled.json",
            0,
            ["Archetype: Medic", "Life Points: 22 of 22", "Social 7/2", "36 in hand"],
        ),
        ("cheat.json mira.json", 1, ["Strength is 11", "7 too many", "Mira is legal"]),
        ("broken.json cheat.json", 2, ["broken.json: unreadable", "Strength is 11"]),
        ("missing.json", 2, ["cannot be opened"]),
        (".", 2, ["cannot be opened"]),
        ("duel.json", 2, ["no game called"]),
        ("--ruleset duel.toml duel.json mira.json", 0, ["Nerve 12", "legal in Rainwall"]),
        ("--ruleset broken.json mira.json", 2, ["broken.json"]),
    ],
)
def test_check_prints_each_sheet_or_its_problems_and_exits_with_the_worst(arguments, code, phrases):
    result = charsmith(f"check {arguments}")
    assert result.exit_code == code
    assert [phrase for phrase in phrases if phrase not in " ".join(result.output.split())] == []


def test_json_is_one_line_for_each_file():
    result = charsmith("check --json mira.json scaled.json cheat.json broken.json")
    mira, scaled, cheat, broken = lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 2
    fields = ["legal", "problems", "warnings", "scores", "derived", "xp", "actions", "counters"]
    assert all(list(line) == fields for line in lines)
    assert [line["legal"] for line in lines] == [True, True, False, False]
    assert (mira["scores"], mira["derived"]["life_points"], mira["xp"]) == (MEDIC | {"medical": 4}, 22, 0)
    assert (scaled["scores"]["manipulation"], scaled["derived"]["social"], scaled["xp"]) == ("6/2", "7/2", 36)
    assert (len(cheat["problems"]), len(broken["problems"])) == (2, 1)


@pytest.mark.parametrize(
    ("arguments", "written", "magic"),
    [
        ("mira.json", "mira.pdf", b"%PDF"),
        ("scaled.json -o card.PNG", "card.PNG", b"\x89PNG"),
        ("duel.json --ruleset duel.toml", "duel.pdf", b"%PDF"),
    ],
)
def test_print_writes_a_pdf_beside_the_file_unless_told_otherwise(arguments, written, magic):
    assert charsmith(f"print {arguments}").exit_code == 0
    assert Path(written).read_bytes().startswith(magic)


@pytest.mark.parametrize(
    ("arguments", "code", "phrase"),
    [
        ("cheat.json", 1, "Strength is 11"),
        ("broken.json", 2, "broken.json"),
        ("mira.json -o mira.json", 2, ".pdf or .png"),
        ("mira.json -o nowhere/mira.pdf", 2, "cannot be written"),
    ],
)
def test_print_writes_nothing_when_it_fails(tmp_path, arguments, code, phrase):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = charsmith(f"print {arguments}")
    assert result.exit_code == code and phrase in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_card_has_the_notes_only_when_asked():
    Path("spy.json").write_text(json.dumps(MIRA | {"notes": "A spy"}))
    for arguments in ("mira.json -o none.png", "spy.json -o plain.png", "spy.json -o asked.png --notes"):
        assert charsmith(f"print {arguments}").exit_code == 0
    assert Path("none.png").read_bytes() == Path("plain.png").read_bytes() != Path("asked.png").read_bytes()


def test_a_whole_character_is_printed_with_its_texts_entries_pools_and_belongings(tmp_path):
    feat = {"kind": "purchase", "stat": "feats", "points": 1, "pool": "ability_points", "pool_points": 2}
    ledger = [{"kind": "award", "xp": 2_700}, feat | {"written": {"name": "Grappler", "note": "Holds on"}}]
    (tmp_path / "tav.json").write_text(
        json.dumps(soldier(ledger=ledger, belongings=[{"name": "Gold", "quantity": 9}]))
    )
    (tmp_path / "keeper.json").write_text(json.dumps(keeper()))
    result = charsmith("check tav.json keeper.json")
    assert result.exit_code == 0
    for phrase in [
        "Athletics +5 Proficient",
        "Grappler Holds on",
        "Ability points: 0 left of 2",
        "Money 9 gp",
        "High Concept: Retired lighthouse keeper",
        "Fight +4 Great",
        "Skill points: 0 in hand",
    ]:
        assert phrase in " ".join(result.output.split())


def test_belongings_are_listed_once(tmp_path):
    (tmp_path / "tam.json").write_text(json.dumps(keeper(belongings=["Lantern"])))
    assert CliRunner().invoke(app, ["check", "tam.json"]).output.count("Lantern") == 1


@pytest.mark.parametrize(
    "line",
    sample(["check Łucja.json", "print Łucja.json", "ruleset check Łucja.toml", "doctor --offline"], 1),
)
def test_a_letter_that_the_output_cannot_hold_is_escaped(line, tmp_path):
    (tmp_path / "Łucja.json").write_text(json.dumps(MIRA | {"name": "Łucja Müller"}))
    (tmp_path / "Łucja.toml").write_text(GAME)
    settings = {"DISCORD_TOKEN": "a.b.c", "DATABASE_URL": "sqlite:///Łucja.db"}
    settings |= {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-m", "bot.cli", *line.split()]
    result = subprocess.run(command, env=os.environ | settings, capture_output=True, encoding="cp1252")
    assert (result.returncode, result.stderr) == (0, "")
    assert r"\u0141ucja" in result.stdout
    assert ("Müller" in result.stdout) == line.startswith("check")
