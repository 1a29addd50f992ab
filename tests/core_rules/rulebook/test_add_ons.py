"""How add-ons merge into a game, and what is said when they do not."""

import json
from pathlib import Path
from random import Random

import pytest

from core_rules import Build, Unreadable, bundled_games, judge, read_game
from core_rules.files.add_on_file import check_add_on, extended, read_game_or_add_on
from core_rules.files.game_file import game_files, game_in, joined_document, joined_source, starter_source
from core_rules.files.short_forms import GameFile
from core_rules.rulebook.add_ons import AFTER, REMOVE, WITHOUT, AddOn
from core_rules.schema.parts import parts_of

STARTER = starter_source().decode()
ROAD = read_game(starter_source())
RECIPES = [
    read_game(path.read_bytes()) for path in (Path(__file__).parents[3] / "docs/recipes").glob("*.toml")
]


def add_on(body, name="Ours"):
    return read_game_or_add_on(f'extends = "lantern-road"\nname = "{name}"\n{body}'.encode())


def installed(*bodies, game=ROAD):
    add_ons = []
    for name, body in zip(("First", "Second", "Third"), bodies, strict=False):
        add_ons = check_add_on(game, add_ons, add_on(body, name)).add_ons
    return add_ons


def with_add_ons(*bodies):
    result = extended(ROAD, installed(*bodies))
    assert not result.misfits
    return result.game


def edited(*replacements):
    text = STARTER
    for old, new in replacements:
        assert text.count(old) == 1
        text = text.replace(old, new)
    return read_game(text.encode())


def knacks(*entries):
    return f'[[steps]]\nname = "Knacks"\nentries = [{", ".join(entries)}]\n'


def price(number):
    return f'[[upgrades]]\nname = "Talent"\nprice = {number}\n'


LAME = '    { name = "Lame", description = "A negative cost gives points back.", cost = -1 },\n'
HARDY = '{ name = "Hardy", description = "Weather means little to you.", max = 2, adds = { health = 2 } }'
OATH = '[[steps]]\nkind = "choice"\nname = "Oath"\noptions = ["Sworn", "Free"]\n'
SAME_AS_EDITING = {
    "a price": (price(15), [("price = 20", "price = 15")]),
    "any letter case": ('[[Upgrades]]\nName = "talent"\nPRICE = 15', [("price = 20", "price = 15")]),
    "a key of the game": ("starting_xp = 5", [("starting_xp = 0", "starting_xp = 5")]),
    "a new entry": (knacks('"Lucky"', '"Hardy"'), [(LAME, LAME + '"Lucky",')]),
    "a removal": (knacks('{ name = "Lame", remove = true }'), [(LAME, "")]),
    "a line of a table": (
        knacks('{ name = "Hardy", adds = { defence = 1 } }'),
        [("max = 2, adds = { health = 2 }", "max = 2, adds = { health = 2, defence = 1 }")],
    ),
    "a numbered line": ('[[steps]]\nname = "Skills"\ncosts = { "+3" = 5 }', [("3 = 6", "3 = 5")]),
    "a list of names": (
        '[[checks]]\nname = "Tests"\nstats = "knacks"',
        [('["talents", "skills"]', '["talents", "skills", "knacks"]')],
    ),
    "a list afresh": (
        '[[checks]]\nname = "Tests"\nwithout = "stats"\nstats = ["skills"]\ndice = "3d6"',
        [('["talents", "skills"]', '["skills"]'), ('"2d6"', '"3d6"')],
    ),
    "a table in a part": ('[[checks]]\nname = "Tests"\ntypical.difficulty = 9', [("ty = 8", "ty = 9")]),
    "a key taken out": (
        knacks('{ name = "Ghost Step", without = "requires" }', '{ id = "hardy", without = "adds.health" }'),
        [(', requires = "stealth >= 2"', ""), (", max = 2, adds = { health = 2 }", ", max = 2")],
    ),
    "one more requirement": (
        knacks('{ name = "Ghost Step", requires = "grace > 0" }'),
        [('"stealth >= 2"', '["stealth >= 2", "grace > 0"]')],
    ),
    "a new name": (
        knacks('{ id = "lame", name = "Slow" }'),
        [('name = "Lame"', 'id = "lame", name = "Slow"')],
    ),
    "a step in its place": (
        OATH + 'after = "Calling"',
        [("# A point buy with a flat cost", OATH + "#")],
    ),
    "a part with no id": (
        '[[rulings]]\nname = "Resting"\ntext = "No."',
        [("A night under a roof restores all Health.", "No.")],
    ),
    "short forms": (
        '[[steps]]\nname = "Talents"\nquick_sets = [{ scores = [1, 1, 1] }]\n[[trackers]]\nstat = "defence"',
        [
            ('"A specialist" }', '"A specialist" }, { scores = [1, 1, 1] }'),
            ("[[trackers]]", '[[trackers]]\nstat = "defence"\n[[trackers]]'),
        ],
    ),
}


@pytest.mark.parametrize(("body", "replacements"), SAME_AS_EDITING.values(), ids=SAME_AS_EDITING)
def test_an_add_on_gives_the_game_that_editing_its_file_would(body, replacements):
    assert with_add_ons(body) == edited(*replacements)


def test_things_merge_as_any_part_does():
    sword = '[[items]]\nname = "Sword"\nprice = 15\nactions = { roll = "2d6 + grit", result = "1d8" }'
    game = read_game(f"{STARTER}\n{sword}".encode())
    change = '[[items]]\nname = "Sword"\nprice = 10\ntags = "blade"\nactions = { result = "1d10" }'
    item = extended(game, installed(change, game=game)).game.items["sword"]
    assert (item.price, item.tags) == (10, ("blade",))
    assert [(each.roll, each.result) for each in item.actions] == [("2d6 + grit", "1d10")]


@pytest.mark.parametrize("game", [*bundled_games().values(), *RECIPES], ids=lambda game: game.id)
def test_an_add_on_that_repeats_a_whole_game_changes_nothing(game):
    """This reaches every key that a bundled game or a recipe uses."""
    changes = json.loads(game.as_json)
    for key in ("format", "id", "name"):
        del changes[key]
    first, second = (AddOn(id=key, name=key, extends=game.id, changes=changes, source="") for key in "ab")
    result = extended(game, [first, second])
    assert (result.misfits, result.game) == ({}, game)


def test_no_key_of_a_game_is_a_word_of_add_ons():
    tables = GameFile.model_json_schema()["$defs"].values()
    keys = {key for table in tables for key in table.get("properties", ())} | set(GameFile.model_fields)
    assert keys.isdisjoint({AFTER, REMOVE, WITHOUT, "extends"})


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("", "it changes nothing"),
        (
            '[[upgrades]]\nname = "Talent"\nprise = 3',
            "upgrades.talent.prise: there is no such key. Did you mean price?",
        ),
        ('[[steps]]\nname = "Knaks"\nentries = ["Lucky"]', "steps.knaks: this is new. To change “Knacks”"),
        (
            knacks('{ id = "hardi", cost = 2 }'),
            "entries.hardi: the game has no such thing here. Did you mean hardy?",
        ),
        (knacks('{ name = "Lam", remove = true }'), "Did you mean lame?"),
        (knacks('{ name = "Lame", remove = "yes" }'), "lame.remove: needs true or false"),
        (knacks('{ name = "Lame", without = "cots" }'), "Did you mean cost"),
        (knacks('{ name = "Hardy", without = "adds.helth" }'), "Did you mean health?"),
        (knacks('"Lucky"', '"Lucky"'), "“lucky” is there more than once"),
        (knacks('{ name = "Lucky", adds = { helth = 1 } }'), "Did you mean health"),
        (
            OATH + 'after = "Caling"',
            "steps.oath.after: “Caling” is not known here. Did you mean calling?".replace("Cal", "cal"),
        ),
        ('[[steps]]\nname = "Skills"\nremove = true', "“skills” is not known"),
        ("steps = 3", "steps: needs a list"),
    ],
)
def test_a_mistake_is_named_with_its_place(body, said):
    with pytest.raises(Unreadable) as error:
        installed(body)
    assert said in str(error.value)


def test_a_new_part_named_almost_as_an_old_one_is_worth_a_look():
    (caution,) = check_add_on(ROAD, [], add_on(knacks('{ name = "Night Eye", cost = 2 }'))).cautions
    assert "To change “Night Eyes”" in caution


def test_add_ons_that_agree_or_keep_apart_work_together():
    game = with_add_ons(
        price(15) + knacks('"Lucky"') + OATH,
        price(15) + knacks('{ name = "Charmed", requires = "lucky" }'),
        '[[steps]]\nname = "Oath"\noptions = ["Forsworn"]',
    )
    build = Build({"calling": "scout", "oath": "forsworn"}, {"grit": 3, "charmed": 1})
    assert "Lucky" in " ".join(judge(game, build).problems)
    assert judge(game, Build(build.choices, {**build.scores, "lucky": 1})).legal


@pytest.mark.parametrize(
    ("first", "second", "place"),
    [
        (price(15), price(16), "upgrades.talent.price"),
        (knacks('"Lucky"'), knacks('{ name = "Lucky", cost = 2 }'), "steps.knacks.entries.lucky.cost"),
        (
            knacks('{ name = "Lame", cost = -2 }'),
            knacks('{ name = "Lame", remove = true }'),
            "steps.knacks.entries.lame",
        ),
        (
            knacks('{ name = "Hardy", adds.health = 3 }'),
            knacks('{ name = "Hardy", without = "adds" }'),
            "steps.knacks.entries.hardy.adds",
        ),
    ],
)
def test_a_clash_names_its_place_and_the_other_add_on_in_either_order(first, second, place):
    for bodies in ((first, second), (second, first)):
        if bodies[1] == knacks('"Lucky"'):  # which only names what is there
            continue
        with pytest.raises(Unreadable, match=f"{place}.*: this clashes with the add-on First"):
            installed(*bodies)


def test_on_a_new_version_only_the_add_on_that_no_longer_fits_is_set_aside():
    add_ons = installed(
        knacks('{ name = "Hardy", cost = 2 }'), price(15), knacks('{ name = "Lame", remove = true }')
    )
    result = extended(edited((HARDY + ",", ""), (LAME, "")), add_ons)
    assert result.game == edited((HARDY + ",", ""), (LAME, ""), ("price = 20", "price = 15"))
    reason = "steps.knacks.entries.hardy: the add-on changes this, and the game no longer has it."
    assert result.misfits == {"first": (reason,)}


def test_any_value_in_any_place_is_merged_or_refused():
    rng = Random(1)
    values = [
        3,
        -1,
        1.5,
        True,
        "",
        "grit",
        [],
        [3],
        ["grit"],
        [[]],
        [{}],
        {},
        {"name": 3},
        {"id": []},
        {"3": {}},
    ]
    parts = list(parts_of(ROAD.definition))
    outcomes = set()
    for _ in range(400):
        part = rng.choice(parts)
        changes = {rng.choice([*type(part.model).model_fields, AFTER, REMOVE, WITHOUT]): rng.choice(values)}
        while part.parent:
            key, *index = part.path[len(part.parent.path) :]
            named = {"name": getattr(part.model, "name", "x")} | changes
            changes, part = {key: [named] if index else changes}, part.parent
        try:
            checked = check_add_on(ROAD, [], AddOn(id="a", name="A", extends="", changes=changes, source=""))
            assert not extended(ROAD, checked.add_ons).misfits
            outcomes.add("merged")
        except Unreadable:
            outcomes.add("refused")
    assert outcomes == {"merged", "refused"}


def test_a_bundled_game_can_be_a_folder_whose_files_need_each_other(tmp_path):
    (tmp_path / "game.toml").write_text(STARTER.replace("10 + 2 * grit", "10 + lucky"), encoding="utf-8")
    heading = 'extends = "lantern-road"\nname = "{}"\n'
    (tmp_path / "a.toml").write_text(heading.format("Luck") + knacks('"Lucky"') + OATH)
    (tmp_path / "b.toml").write_text(heading.format("More") + knacks('"Charmed"') + price(15))
    whole = edited(
        ("10 + 2 * grit", "10 + lucky"),
        (LAME, LAME + '"Lucky", "Charmed",'),
        ("price = 20", "price = 15"),
        ("# Derived stats.", OATH + "#"),
    )
    sources = game_files(tmp_path)
    assert game_in(joined_document(sources)) == whole
    assert read_game(joined_source(sources)) == whole
    assert joined_source(sources).startswith(b"# A small game")
