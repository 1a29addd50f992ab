import json
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from core_rules import bundled_games, check_character, judge, limits
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.character.state import CharacterState
from core_rules.creation.random_builds import random_build
from core_rules.files.admission import admit
from core_rules.files.character_file import character_document, read_character, write_character
from core_rules.files.inspection import inspect
from core_rules.play.basket import Wish, fill
from core_rules.play.sheet import Sheet
from tests.core_rules.files.test_file_build import GAMES as RECIPES
from tests.core_rules.samples import character, refusal, varied_games
from tests.sweeps import sample
from tests.whole_game_strategies import varied_whole_games

CLEAN = character()
SAME_FILES = {
    "byte-order mark": b"\xef\xbb\xbf" + CLEAN,
    "Windows line ends": CLEAN.replace(b"\n", b"\r\n"),
    "UTF-16": CLEAN.decode().encode("utf-16"),
    "key order": json.dumps(json.loads(CLEAN), sort_keys=True).encode(),
    "key case": CLEAN.replace(b"scores", b"Scores").replace(b"strength", b"STRENGTH"),
    "quoted numbers": CLEAN.replace(b": 7", b': " 7"').replace(b": 1", b': "1"'),
    "schema pointer": character(**{"$schema": "x.json"}),
}
UNREADABLE = [
    (CLEAN[:-1], "not valid JSON at line"),
    (b"[]", "not a Charsmith character file"),
    (b" ", "is empty"),
    (character(name=None), "name: needs text in quotes, not null"),
    (character(ledger=[0] * limits.VALUES), "ledger: a file can hold at most 500,000 values"),
    (character(scores={"é" * 2000: 1}), "far too long"),
    (character(ledger=[{"kind": "awrd"}]), "ledger.#1.kind: “awrd” is not known. Did you mean award?"),
    (b"[" * 100_000, "nested too deeply"),
    (character(notes=json.loads("[" * 13 + "]" * 13)), "nested too deeply"),
    (character(format=3, future=True), "format 3, from a newer Charsmith"),
    (b" " * (limits.CHARACTER_FILE_BYTES + 1), "at most 8,000,000 bytes"),
    (CLEAN.replace(b": 7", b": " + b"9" * 5000), "far too large"),
    (CLEAN.replace(b"charisma", b"Aptitude"), "scores: the key “Aptitude” appears twice"),
    (CLEAN.replace(b"Mira", b"Mir\xe1"), "not UTF-8"),
    (CLEAN.replace(b"choices", b"choises"), "choises: there is no such key. Did you mean choices?"),
    (character(format=2, own={"tricks": [{"name": None}]}), "own.tricks.#1.name: needs text"),
    (character(format=2, scores={"strength": [4]}), "scores.strength: needs a score, such as 7"),
    (character(format=2, belongings=[{"name": "Rope", "quantity": 0}]), "belongings.rope.quantity: must be"),
    (character(name=" "), "name: A name cannot be blank"),
    (character(ledger=[{"kind": "award", "xp": "lots"}]), "ledger.#1.xp: needs a whole number"),
    (character(game={"id": "x"}), "game.steps: is missing"),
]


@pytest.mark.parametrize("edit", SAME_FILES)
def test_a_file_edited_by_hand_loads_the_same(edit):
    assert read_character(SAME_FILES[edit]) == read_character(CLEAN)


@pytest.mark.parametrize(("data", "reason"), UNREADABLE, ids=[reason for _, reason in UNREADABLE])
def test_an_unreadable_file_names_the_place(data, reason):
    assert reason in refusal(read_character, data)


@pytest.mark.parametrize(("score", "told"), [(b"7.5", "“7.5”"), (b"NaN", "“nan”")])
def test_a_score_that_is_no_whole_number_is_named(score, told):
    problems = check_character(CLEAN.replace(b": 7", b": " + score)).problems
    assert f"Aptitude is {told}; it must be a whole number." in problems


def test_a_stat_called_kind_keeps_its_score():
    assert read_character(character(scores={"kind": "-1"})).scores == {"kind": "-1"}
    assert read_character(character(format=2, texts={"Kind": "Sea elf"})).texts == {"kind": "Sea elf"}


def test_a_kind_typed_in_full_width_letters_is_known():
    assert read_character(character(ledger=[{"kind": "ａｗａｒｄ", "xp": 1}])).ledger[0].kind is Kind.AWARD


def played(game, rng):
    """A character with every kind of entry, numbered as a database would."""
    sheet, entries = Sheet(game, CharacterState(random_build(game, rng, work=10**8))), []

    def record(entry, undone=None):
        nonlocal sheet
        sheet = sheet.after(entry, undone)
        who = {
            "at": datetime(2026, 1, 2, tzinfo=UTC),
            "by": "Gé *M*",
            "by_id": 2**62 + 1,
            "gm_for_self": True,
        }
        entries.append(replace(entry, id=1 + len(entries), balance=sheet.progress.xp, **who))

    if xp := judge(game, sheet.build).xp:
        record(LedgerEntry(Kind.CREATION, xp))
    for kind, xp in [(Kind.AWARD, 90_000), (Kind.TAKE, -5), (Kind.SPEND, -7)]:
        record(LedgerEntry(kind, xp, reason='For the "dragon" 🐉'))
    record(entries[-1].reversal("A mistake"), entries[-1])
    for key in rng.choices(list(sheet.names), k=8):
        if key not in sheet.names:
            continue
        if not (basket := fill(sheet, [Wish(key)])).refusals:
            record(basket.offers[0].entry)
        elif not sheet.objection(sheet.after(entry := sheet.entry_for(Kind.ADJUSTMENT, key, -1)), key):
            record(entry)
    damage = {counter.key: 3 for counter in sheet.counters if counter.definition.starts_full}
    counters = {counter.key: 1 for counter in sheet.counters if counter.key not in damage}
    return sheet.with_progress(replace(sheet.progress, damage=damage, counters=counters)), entries


def written_and_read(sheet, entries):
    document = character_document("Zoë 龍", sheet, entries, "Tall", "One\n\n  two", retired=True)
    file = read_character(write_character(document))
    assert (file.name, file.description, file.notes, file.retired) == ("Zoë 龍", "Tall", "One\n\n  two", True)
    return file


@pytest.mark.parametrize(
    "game", sample([*varied_games(), *varied_whole_games(), *RECIPES], 18), ids=lambda game: game.id
)
def test_writing_then_reading_loses_nothing(game):
    rng = Random(game.digest)
    for _ in range(5 if game.id in bundled_games() else 1):
        sheet, entries = played(game, rng)
        file = written_and_read(sheet, entries)
        result = inspect(file, file.game)
        assert (result.verdict.problems, result.price_differences) == ((), [])
        admitted = admit(file, game)
        copy = admitted.sheet
        assert (copy.made_under.digest, copy.build.own, copy.texts) == (
            game.digest,
            sheet.build.own,
            sheet.texts,
        )
        assert (copy.sections, copy.counters, copy.belongings) == (
            sheet.sections,
            sheet.counters,
            sheet.belongings,
        )
        assert (copy.pools, copy.progress.written, admitted.entries) == (
            sheet.pools,
            sheet.progress.written,
            entries,
        )
        assert written_and_read(copy, admitted.entries) == file
