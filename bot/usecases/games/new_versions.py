"""What a new version of a game means for a table with house rules. Pure, so that the worker can run it."""

from dataclasses import dataclass
from random import Random

from bot.usecases.games.house_rule_pages import Values
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.files.game_file import read_stored_game
from core_rules.play.renamed_pools import new_pool_ids
from core_rules.rulebook import house_rules
from core_rules.rulebook.differences import differences
from core_rules.rulebook.settings import settings
from core_rules.rulebook.trial import Trial, try_out


@dataclass(frozen=True)
class CarriedOver:
    standard: Game
    values: Values
    """The house rules that it keeps."""
    current: Game
    """The game under them."""


@dataclass(frozen=True)
class Preview:
    """Everything here is as builds will get it: under the house rules that are kept."""

    game: Game
    trial: Trial
    replaces: str | None
    """The name of the version that is installed now."""
    changes: list[str]
    overruled: list[str]
    """Where the house rules set something other than the new file does."""
    drops_house_rules: bool
    lost_pools: tuple[str, ...] = ()
    """The names of the lasting pools that it lacks, and has nothing like."""


def carry_over(game: Game, values: Values) -> CarriedOver:
    """Keep the house rules that the version has settings for, if together they are playable."""
    known = settings(game)
    kept = {key: value for key, value in values.items() if key in known}
    if kept:
        try:
            return CarriedOver(game, kept, house_rules.apply(game, kept))
        except Refusal:
            pass
    return CarriedOver(game, {}, game)


def carry_over_stored(definition: str, values: Values) -> CarriedOver:
    """As `carry_over`, for a game that is still JSON."""
    return carry_over(read_stored_game(definition), values)


def dropped_house_rules(old: Game, values: Values, successor: Game | None) -> list[str]:
    """The labels of the house rules that go when a version gives way to another, or to none."""
    kept = carry_over(successor, values).values if successor else {}
    return [setting.label for key, setting in settings(old).items() if key in values and key not in kept]


def preview(game: Game, old: Game | None, values: Values, seed: int) -> Preview:
    """What installing `game` in place of `old` would do."""
    carried = carry_over(game, values)
    current = carried.current
    trial = try_out(current, Random(seed))
    if old is None:
        return Preview(current, trial, None, [], [], drops_house_rules=False)
    changes = differences(house_rules.playable(old, values), current)
    overruled = differences(game, current)
    pool_ids = {pool.id for pool in game.pools} | new_pool_ids(old, game).keys()
    lost_pools = tuple(pool.name for pool in old.pools if pool.lasting and pool.id not in pool_ids)
    return Preview(current, trial, old.name, changes, overruled, carried.values != values, lost_pools)
