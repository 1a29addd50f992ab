import json
import re
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from typer.testing import CliRunner

from bot.cli import app
from core_rules.files.game_file import bundled_sources, starter_source
from tests.core_rules.samples import point_buy, whole_file
from tests.planted_games import veterans
from tests.whole_game_strategies import whole_game_file

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = json.loads((DOCS / "game.schema.json").read_text(encoding="utf-8"))
*BLOCKS, ADD_ON = re.findall(r"```toml\n(.*?)```", (DOCS / "own-game.md").read_text("utf-8"), re.DOTALL)
TUTORIAL = "".join(BLOCKS)
FILES = {**bundled_sources(), "starter": starter_source(), "tutorial": TUTORIAL.encode()}
FILES |= {path.stem: path.read_bytes() for path in (DOCS / "recipes").glob("*.toml")}
FILES |= {f"generated {seed}": whole_game_file(seed) for seed in range(3)}


def charsmith(*arguments):
    return CliRunner().invoke(app, arguments)


def schema_errors(data):
    return [each.message for each in Draft202012Validator(SCHEMA).iter_errors(tomllib.loads(data.decode()))]


def test_the_published_schema_is_the_one_that_the_code_gives():
    Draft202012Validator.check_schema(SCHEMA)
    printed = json.loads(charsmith("ruleset", "schema").stdout)
    assert printed == SCHEMA, "run: charsmith ruleset schema > docs/game.schema.json"


@pytest.mark.parametrize("name", FILES)
def test_a_good_file_passes_the_schema_and_the_check(name):
    assert schema_errors(FILES[name]) == []
    Path("game.toml").write_bytes(FILES[name])
    result = charsmith("ruleset", "check", "game.toml")
    assert result.exit_code == 0
    assert "sample character" in result.stdout


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (b"budget = 3", b"budgt = 3"),
        (b"min = -1", b"min = -5000"),
        (b'"sum"', b'"total"'),
        (b"own = ", b"owns = "),
    ],
)
def test_the_schema_shows_an_editor_a_mistake(right, wrong):
    assert schema_errors(starter_source().replace(right, wrong))


def test_check_lists_every_mistake_or_says_that_it_cannot_open_the_file():
    Path("game.toml").write_bytes(
        starter_source().replace(b"budget = 3", b"budgt = 3").replace(b"* grit", b"* grt")
    )
    result = charsmith("ruleset", "check", "game.toml")
    assert result.exit_code == 1
    assert all(hint in result.stderr for hint in ("Did you mean budget?", "Did you mean grit?"))
    assert charsmith("ruleset", "check", "missing.toml").exit_code == 2


def test_check_accepts_a_game_with_no_legal_character_and_says_so():
    Path("game.toml").write_bytes(whole_file(point_buy(budget=4), requires="might > 9"))
    result = charsmith("ruleset", "check", "game.toml")
    assert result.exit_code == 0
    assert "Worth a look: No legal character was found" in result.stdout
    assert "Needs Might above 9." in result.stdout


def test_export_prints_the_commented_file():
    assert charsmith("ruleset", "export").stdout_bytes == starter_source()
    assert charsmith("ruleset", "export", "5e").stdout_bytes == bundled_sources()["5e"]
    result = charsmith("ruleset", "export", "rainwal1")
    assert result.exit_code == 1
    assert "Did you mean rainwall?" in result.stderr


def test_characters_are_judged_against_a_given_game():
    Path("sky.toml").write_text(TUTORIAL)
    scores = {"brawn": 4, "nerve": 3, "wits": 2, "gunnery": 3, "rigging": 0, "star_lore": 1, "crack_shot": 1}
    for name, changes in (("pip", {}), ("cheat", {"rigging": 1})):
        file = {"format": 2, "name": name, "ruleset": "skyfarers", "scores": scores | changes}
        file["choices"] = {"role": "passenger"}
        Path(f"{name}.json").write_text(json.dumps(file))
    result = charsmith("check", "--json", "--ruleset", "sky.toml", "pip.json", "cheat.json")
    pip, cheat = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, pip["legal"], cheat["legal"]) == (1, True, False)
    assert (pip["derived"], pip["xp"]) == ({"health": 14, "navigation": 1}, 10)
    assert charsmith("check", "pip.json").exit_code == 2


def test_the_sample_character_has_the_starting_xp():
    Path("game.toml").write_bytes(veterans())
    printed = charsmith("ruleset", "check", "game.toml").stdout
    assert re.search(r"Level +4\b", printed) and re.search(r"Might +8\b", printed)
    assert "Points: 2 left of 10" in printed and "30 in hand, 30 earned" in printed


def test_an_add_on_is_checked_with_its_game_and_judges_characters():
    Path("sky.toml").write_text(TUTORIAL)
    Path("more.toml").write_text(ADD_ON)
    alone = charsmith("ruleset", "check", "more.toml")
    assert alone.exit_code == 1 and "give its file as well" in alone.stderr
    assert "Added: Lookout and Sky Legs" in charsmith("ruleset", "check", "more.toml", "sky.toml").stdout

    file = {"format": 2, "name": "Pip", "ruleset": "skyfarers", "choices": {"role": "lookout"}}
    Path("pip.json").write_text(
        json.dumps(file | {"scores": {"brawn": 4, "nerve": 3, "wits": 2, "tough": 2}})
    )
    assert charsmith("check", "--ruleset", "sky.toml", "pip.json").exit_code == 1
    result = charsmith("check", "--json", "--ruleset", "sky.toml", "--ruleset", "more.toml", "pip.json")
    assert (result.exit_code, json.loads(result.stdout)["derived"]["navigation"]) == (0, 2)


def test_the_add_ons_in_the_docs_pass_their_schema_and_fit_together():
    schema = Draft202012Validator(json.loads(charsmith("ruleset", "schema", "--add-on").stdout))
    blocks = re.findall(r"```toml\n(.*?)```", (DOCS / "add-ons.md").read_text("utf-8"), re.DOTALL)
    Path("road.toml").write_bytes(starter_source())
    for number, block in enumerate(blocks):
        Path(f"{number}.toml").write_text(block)
        assert schema.is_valid(tomllib.loads(block))
    result = charsmith("ruleset", "check", "road.toml", *(f"{number}.toml" for number in range(len(blocks))))
    assert result.stdout.count("with no mistakes") == len(blocks) == 3
    assert not schema.is_valid(tomllib.loads(ADD_ON.replace("price", "prise")))
