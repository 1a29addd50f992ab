"""What a new file or add-on means for a table's other rules. Pure, so that the worker can run it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from bot.records.stored import fingerprint
from bot.usecases.games.house_rule_pages import Values
from core_rules.engine.game import Game
from core_rules.files.add_on_file import Extended, check_add_on, extended
from core_rules.files.game_file import read_stored_game
from core_rules.play.renamed_pools import new_pool_ids
from core_rules.rulebook import house_rules
from core_rules.rulebook.add_ons import AddOn
from core_rules.rulebook.differences import differences
from core_rules.rulebook.settings import settings
from core_rules.rulebook.trial import Trial, try_out


@dataclass(frozen=True)
class Rules:
    """All that a server's version of a game is made from."""

    file: Game
    add_ons: list[AddOn] = field(default_factory=list)
    values: Values = field(default_factory=dict)
    """The house rules."""

    @property
    def stamp(self) -> str:
        sources = [each.source for each in self.add_ons]
        return fingerprint(self.file.digest, sorted(self.values.items()), *sources)

    @property
    def size(self) -> int:
        """How much work they are for the worker."""
        return len(self.file.as_json) + sum(len(each.source) for each in self.add_ons)

    def add_on(self, add_on_id: str) -> AddOn | None:
        return next((each for each in self.add_ons if each.id == add_on_id), None)

    def after(self, add_on: AddOn, *, removed: bool) -> tuple["Rules", list[str]]:
        """The rules with an add-on or without it, and what its author should look at again."""
        if removed:
            return replace(self, add_ons=[each for each in self.add_ons if each.id != add_on.id]), []
        checked = check_add_on(self.file, self.add_ons, add_on)
        return replace(self, add_ons=checked.add_ons), checked.cautions


@dataclass(frozen=True)
class CarriedOver:
    file: Game
    add_ons: list[AddOn]
    """Each with why it is set aside, if it is."""
    standard: Extended
    values: Values
    """The house rules that it keeps."""
    current: Game
    """The game under them."""


@dataclass(frozen=True)
class Losses:
    """What a change takes from a table besides what was asked for."""

    house_rules: list[str]
    """The labels of those that are dropped."""
    add_ons: dict[str, str]
    """By name, why each is set aside."""


@dataclass(frozen=True)
class Preview:
    """Everything here is as builds will get it: with the add-ons that fit, and the house rules kept."""

    game: Game
    trial: Trial
    replaces: str | None
    """The name of the version that is installed now."""
    changes: list[str]
    overruled: list[str]
    """Where the house rules set something other than the new file does."""
    losses: Losses
    drops_house_rules: bool = False
    lost_pools: tuple[str, ...] = ()
    """The names of the lasting pools that it lacks, and has nothing like."""


def carry_over(rules: Rules) -> CarriedOver:
    """Keep the house rules that the version has settings for, and that leave it playable."""
    standard = extended(rules.file, rules.add_ons)
    add_ons = []
    for add_on in rules.add_ons:
        reasons = standard.misfits.get(add_on.id)
        add_ons.append(
            add_on.model_copy(update={"set_aside": {rules.file.digest: reasons} if reasons else {}})
        )
    current, kept = house_rules.fitted(standard.game, rules.values)
    return CarriedOver(rules.file, add_ons, standard, kept, current)


def carry_over_stored(definition: str, add_ons: list[AddOn], values: Values) -> CarriedOver:
    """As `carry_over`, for a game that is still JSON."""
    return carry_over(Rules(read_stored_game(definition), add_ons, values))


def without_the_upload(old: Rules, bundled: Game | None) -> tuple[CarriedOver | None, Losses]:
    """What comes of an upload's giving way to a bundled game, or to none."""
    before = extended(old.file, old.add_ons)
    carried = carry_over(replace(old, file=bundled)) if bundled else None
    return carried, _losses(old, before, carried)


def _losses(old: Rules, before: Extended, carried: CarriedOver | None) -> Losses:
    kept = carried.values if carried else {}
    labels = [
        each.label for key, each in settings(before.game).items() if key in old.values and key not in kept
    ]
    misfits = carried.standard.misfits if carried else {}
    newly = [each for each in old.add_ons if each.id in misfits and each.id not in before.misfits]
    return Losses(labels, {each.name: misfits[each.id][0] for each in newly})


def preview(new: Rules, old: Rules | None, seed: int, cautions: Sequence[str] = ()) -> Preview:
    """What putting `new` in place of `old` would do."""
    carried = carry_over(new)
    game, current = carried.standard.game, carried.current
    trial = try_out(current, Random(seed))
    trial = replace(trial, cautions=[*cautions, *trial.cautions])
    if old is None:
        return Preview(current, trial, None, [], [], Losses([], {}))
    before = extended(old.file, old.add_ons)
    changes = differences(house_rules.playable(before.game, old.values), current)
    pool_ids = {pool.id for pool in game.pools} | new_pool_ids(before.game, game).keys()
    lost_pools = tuple(pool.name for pool in before.game.pools if pool.lasting and pool.id not in pool_ids)
    losses, drops = _losses(old, before, carried), carried.values != old.values
    return Preview(
        current, trial, old.file.name, changes, differences(game, current), losses, drops, lost_pools
    )
