"""Seeded fuzzing: a reader may refuse, and what it accepts must work. Any other exception fails."""

import json
import re
import tomllib
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from core_rules import Build, Refusal, check_character, judge, read_game
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.checks.terms import Terms
from core_rules.creation.random_builds import random_build
from core_rules.creation.scoring import Scoring
from core_rules.creation.typed_scores import type_scores
from core_rules.engine.premade import premade_start
from core_rules.files.character_file import character_document, write_character
from core_rules.files.game_file import bundled_sources, starter_source
from core_rules.formulas.formula import parse
from core_rules.play import effects, rolls, shop
from core_rules.play.rollables import rollables
from core_rules.rulebook import house_rules
from core_rules.rulebook.settings import settings
from core_rules.text.amounts import read_amount
from core_rules.wording.topics import topics
from tests.core_rules.samples import (
    FIFTH,
    RAINWALL,
    SCALED,
    SWORDSMAN,
    character,
    first_scores,
    rainwall,
    sheet,
    span_of,
    starts,
)
from tests.game_strategies import to_toml
from tests.sweeps import sample
from tests.whole_characters import RECIPES

SEEDS = sample(range(3), 1)
ODD_VALUES = [
    *(0, 1, -1, 2, 3, 7, 100, 1000, -1000, 10_000, 10**9, 2**63, 1.5, True, False),
    *("", " ", "7", "6/3", "0/0", "score", "1/0", "max", "🐉", "ß İ", "{0}", "x" * 300, "9999-12-31"),
    *([], [1], [[]], [{}], ["x"], {}, {"1": 1}, {"kind": 1}, {"name": "x"}),
]
ODD_TEXT = [*"0123456789+-*/(),.<>=!;: \n\t\\'\"[]{}_k²½٣−\0\u200b\ud800🐉", "//", "**", "9" * 30]


def slots(value):
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    return [slot for key in keys for slot in [(value, key), *slots(value[key])]]


def mutated(document, rng, odd_values=ODD_VALUES):
    document = deepcopy(document)
    for _ in range(rng.choice([1, 1, 2])):
        places = slots(document)
        (parent, key), (other, other_key), roll = rng.choice(places), rng.choice(places), rng.random()
        if roll < 0.2:
            del parent[key]
        elif roll < 0.5 and type(parent[key]) is int:
            parent[key] += rng.choice([-9, -2, -1, 1, 2, 9])
        else:
            parent[key] = deepcopy(other[other_key] if roll < 0.65 else rng.choice(odd_values))
    return document


def garbled(data, rng):
    at = rng.randrange(len(data))
    return data[:at] + rng.randbytes(rng.randint(0, 2)) + data[at + rng.randint(0, 9) :]


def attempt(function, *arguments):
    """The result, or None after a refusal that is a finished sentence."""
    try:
        return function(*arguments)
    except Refusal as refusal:
        reasons = refusal.reasons
    assert reasons
    assert all(re.search(r"[.?]$", reason) and len(reason.encode()) < 4000 for reason in reasons), reasons
    return None


def random_or_refused(game, rng):
    """A legal build. A game may have none, as when a requirement is impossible."""
    build = attempt(random_build, game, rng)
    assert build is None or judge(game, build).problems == ()
    return build


def play(game, rng):
    build = random_or_refused(game, rng)
    if build is None:
        return
    for step in game.scored_steps:
        scoring = Scoring(game, step, build)
        if scoring.evaluation.applies(step.id) and scoring.stats:
            assert scoring.moves(scoring.stats[0])
    for step in game.choice_steps:
        premade_start(game, rng.choice(step.options), build)
    before = sheet(game, build, xp=10**9)
    for offer in shop.offers(before)[:: rng.randint(3, 6)]:
        assert effects.changes(before, before.after(offer.entry)) or not offer.is_open
        effects.typical_odds(before, before.after(offer.entry), offer.key)
    for stat in rollables(before)[:1]:
        ready = attempt(rolls.make_ready, before, [stat], Terms(skill=1, difficulty=1))
        assert ready is None or ready.report(ready.attempt.roll(rng)).odds
    assert topics(game)
    assert check_character(write_character(character_document("A", sheet(game, build), []))).legal
    for key, setting in rng.sample(list(settings(game).items()), 1):
        value = not setting.value if isinstance(setting.value, bool) else rng.randint(-3, 40)
        if changed := attempt(house_rules.apply, game, {key: value}):
            random_or_refused(changed, rng)
            shop.offers(sheet(game, build, changed))


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_game_files(seed):
    rng, accepted = Random(seed), 0
    recipes = [path.read_bytes() for path in sorted(RECIPES.glob("*.toml"))]
    for source in [*bundled_sources().values(), starter_source(), *sample(recipes, 6)]:
        document = tomllib.loads(source.decode())
        # Fifth edition takes longer to read than all the others together.
        for number in sample(range(1, 24), 1) if document.get("id") == "5e" else range(24):
            data = to_toml(mutated(document, rng)) if number % 6 else garbled(source, rng)
            if game := attempt(read_game, data):
                play(game, rng)
                accepted += 1
    assert accepted > 20


@pytest.mark.parametrize("seed", SEEDS)
def test_character_files(seed):
    rng, read = Random(seed), 0
    for game, build in [(RAINWALL, rainwall(archetype="medic")), (SCALED, SWORDSMAN)]:
        bought = LedgerEntry(Kind.PURCHASE, -3, "strength", 1, id=2)
        ledger = [LedgerEntry(Kind.AWARD, 50, id=1), bought, bought.reversal("Oops"), bought]
        whole = json.loads(write_character(character_document("Mira", sheet(game, build), ledger)))
        for number in range(200):
            document = whole if number % 10 == 0 else whole | {"game": None}
            data = json.dumps(mutated(document, rng, [*ODD_VALUES, None, "\ud800", float("inf")])).encode()
            read += attempt(check_character, data if number % 7 else garbled(character(), rng)) is not None
    assert read > 50


@pytest.mark.parametrize("seed", SEEDS)
def test_formulas(seed):
    rng, worked = Random(seed), 0
    pieces = [*ODD_TEXT, *["a", "a", "+", "-", "/", "*", "3", "max(a,", "min(2,a)", ")", " if ", "None"] * 6]
    for _ in range(3000):
        if formula := attempt(parse, "".join(rng.choices(pieces, k=rng.randint(1, 6)))):
            with suppress(Refusal):
                low, high = span_of(formula, dict.fromkeys(formula.names, (1, 9)))
                assert low <= formula.value({name: rng.randint(1, 9) for name in formula.names}) <= high
                worked += 1
    assert worked > 100


@pytest.mark.parametrize("seed", SEEDS)
def test_typed_scores_and_amounts(seed):
    rng, read = Random(seed), 0
    pieces = [*ODD_TEXT, *["str ", "Dex:", "body ", "speed ", "and ", "8 ", "9, ", "6/4 ", "traits "] * 8]
    for _ in range(800):
        game, text = rng.choice([RAINWALL, SCALED, FIFTH]), "".join(rng.choices(pieces, k=rng.randint(1, 4)))
        step, start = first_scores(game), Build({}, starts(game))
        if typed := attempt(type_scores, game, step, start, text):
            scoring = Scoring(game, step, typed.build)
            assert not any(scoring.out_of_reach(stat, {}) for stat in step.all_stats)
            read += 1
        amount = attempt(read_amount, "".join(rng.choices(ODD_TEXT, k=rng.randint(1, 4))))
        assert amount is None or 1 <= amount <= 10**9
    assert read > 20
