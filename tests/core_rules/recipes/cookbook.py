"""The recipes in docs/recipes, and what their tests share."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from core_rules import Build, read_game
from core_rules.character.ledger import Progress
from core_rules.character.state import CharacterState
from core_rules.creation.judging import Assessment
from core_rules.play.basket import Wish, fill
from core_rules.play.sheet import Sheet
from tests.core_rules.samples import evaluated

FOLDER = Path(__file__).parents[3] / "docs" / "recipes"
NAMES = sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def recipe(name):
    return read_game((FOLDER / f"{name}.toml").read_bytes())


def spread(ids, numbers):
    """Scores from ids separated by spaces. Any ids past the last number are left out."""
    return dict(zip(ids.split(), numbers, strict=False))


def changed(build, **scores):
    return build.with_scores(scores)


def choosing(build, **choices):
    return replace(build, choices={**build.choices, **choices})


def balances(game, build):
    """Each pool's balance, by its name."""
    return {each.pool.name: each for each in Assessment(game, build).spending.balances.values()}


def left(game, build):
    """The points left in each pool, by its name."""
    return {name: balance.left for name, balance in balances(game, build).items()}


def values(game, choices=None, **scores):
    return evaluated(game, Build(choices or {}, scores)).values


def in_play(game, build, xp=1000):
    return Sheet(game, CharacterState(build, Progress(xp=xp, earned=xp)))


def buy(sheet, *keys):
    return fill(sheet, [Wish(key) for key in keys])
