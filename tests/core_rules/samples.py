"""Games, builds and files that the rules tests share."""

import json
from functools import cache
from types import SimpleNamespace

import pytest

from core_rules import Build, Refusal, bundled_games, read_game
from core_rules.character.ledger import Progress
from core_rules.character.state import CharacterState
from core_rules.creation.judging import judge
from core_rules.creation.random_builds import PartlyDone, random_build
from core_rules.engine.evaluate import evaluate
from core_rules.files.game_file import starter_source
from core_rules.formulas.bounds import bounds
from core_rules.play.sheet import Sheet
from tests.game_strategies import game_file, largest_game, to_toml

RAINWALL, SCALED, FIFTH = (bundled_games()[key] for key in ("rainwall", "aptitude-scale", "5e"))
STARTER = read_game(starter_source())

TRAITS = ["aptitude", "charisma", "dexterity", "perception", "fortitude", "strength"]
ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
ATTRIBUTES = [
    *("strength", "endurance", "dexterity", "reflexes", "intelligence"),
    *("perception", "willpower", "wisdom", "charisma", "manipulation"),
]
MEDIC = (7, 5, 6, 5, 6, 4)


def rainwall(scores=MEDIC, archetype=None):
    return Build({"archetype": archetype} if archetype else {}, dict(zip(TRAITS, scores, strict=True)))


def fifth(scores=(15, 14, 13, 12, 10, 8)):
    return Build({}, dict(zip(ABILITIES, scores, strict=True)))


def scaled(rank, rest="3/3", **pairs):
    scores = {}
    for name in ATTRIBUTES:
        scores[name], scores[f"{name}_scale"] = map(int, pairs.get(name, rest).split("/"))
    return Build({"priority": str(rank)}, scores)


SWORDSMAN = scaled(
    3,
    "5/3",
    strength="6/3",
    endurance="7/3",
    dexterity="7/4",
    reflexes="7/4",
    perception="7/3",
    willpower="6/3",
)


def sheet(game, build, latest=None, **progress):
    return Sheet(game, CharacterState(build, Progress(**progress)), latest)


def refusal(function, *arguments, **keywords):
    with pytest.raises(Refusal) as caught:
        function(*arguments, **keywords)
    return str(caught.value)


def small_game(step=None, **keys):
    """A file with one step, Stats: Might and Grace, 1 to 5, adding up to 6."""
    stats = {
        "kind": "point_buy",
        "name": "Stats",
        "stats": ["Might", "Grace"],
        "min": 1,
        "max": 5,
        "budget": 6,
    }
    return to_toml({"id": "small", "name": "Small", "steps": [stats | (step or {})]} | keys)


def whole_file(*steps, **keys):
    """A format 2 file with these steps."""
    return to_toml({"format": 2, "id": "whole", "name": "Whole", "steps": list(steps)} | keys)


def whole_game(*steps, **keys):
    return read_game(whole_file(*steps, **keys))


def point_buy(name="Stats", stats=("Might", "Grace"), **keys):
    """A step whose stats run from 0 to 5."""
    return {"kind": "point_buy", "name": name, "stats": list(stats), "max": 5} | keys


def catalogue(name, *entries, **keys):
    return {"kind": "list", "name": name, "entries": list(entries)} | keys


def choice(name, *options, **keys):
    return {"kind": "choice", "name": name, "options": list(options)} | keys


def character(**keys):
    scores = dict(zip(TRAITS, MEDIC, strict=True))
    mira = {"format": 1, "name": "Mira", "ruleset": "rainwall", "choices": {"archetype": "medic"}}
    return json.dumps(mira | {"scores": scores} | keys, indent=1).encode()


@cache
def varied_games():
    files = [game_file(seed, "medium" if seed % 4 == 0 else "small", seed % 3 == 0) for seed in range(24)]
    return [RAINWALL, SCALED, FIFTH, STARTER, *map(read_game, [*files, largest_game()])]


def random_in_parts(game, rng, to_the_end=True):
    """A random build. The largest game takes a few presses of Random for the rest."""
    build, steps = Build(), game.steps
    while True:
        try:
            return random_build(game, rng, build, steps)
        except PartlyDone as partly:
            build = partly.build
        if not to_the_end:
            return build
        unfinished = {problem.step_id for problem in judge(game, build).blocking}
        steps = [step for step in game.steps if step.id in unfinished]


def evaluated(game, build, progress=None):
    """Every number of a character; with no progress, as it stands at creation."""
    character = (
        CharacterState(build, progress) if progress else CharacterState(build).unplayed(game.starting_xp)
    )
    return evaluate(game, character)


def starts(game):
    """Where each score of the steps that every character has stands, until it is set."""
    required = [step for step in game.scored_steps if step.definition.binds_every_character]
    return {key: start for step in required for key, start in step.starts.items()}


def first_scores(game):
    """The first step of scores that every character has."""
    return next(step for step in game.scored_steps if step.definition.binds_every_character)


def span_of(formula, spans):
    """The bounds of a formula that reads nothing but these names."""
    return bounds(formula.tree, SimpleNamespace(number=spans.__getitem__))
