"""Finding the mistakes in a game that its model's types cannot see."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from core_rules import limits
from core_rules.character.build import step_of_own_key
from core_rules.engine.game import Game
from core_rules.engine.numbers import Role
from core_rules.rulebook.budgets import unfit_shortcuts, unspendable_budgets
from core_rules.rulebook.check_audit import check_mistakes
from core_rules.rulebook.counter_audit import counter_mistakes
from core_rules.rulebook.dice_audit import dice_mistakes, misread_dice
from core_rules.rulebook.formula_audit import RESERVED_WORDS, FormulaAudit
from core_rules.rulebook.layout_audit import layout_mistakes
from core_rules.rulebook.mistakes import Mistake, repeated, unknown
from core_rules.rulebook.step_audit import step_mistakes
from core_rules.rulebook.suggestion_audit import suggestion_mistakes
from core_rules.rulebook.thing_audit import ThingAudit
from core_rules.schema.fields import Named
from core_rules.schema.parts import parts_of
from core_rules.schema.swaps import AT_A_LEVEL, AT_A_MILESTONE
from core_rules.text.cleaning import fold
from core_rules.text.phrases import quoted

_STAT_ROLES = (Role.SCORE, Role.AVERAGE, Role.DERIVED)
_WORD = "a word that formulas use"
# Where these share an id it means the stat. Stored games have such ids, and a new file may not.
_TOLD_APART = ((_WORD, "a stat"), (_WORD, "a step"), ("a stat", "a step"))


def audit(game: Game) -> list[Mistake]:
    """Every mistake that would keep the rules from working. No stored version has one."""
    return _too_large(game) or list(dict.fromkeys(islice(_mistakes(game), limits.MISTAKES_LISTED)))


def audit_new(game: Game) -> list[Mistake]:
    """For a file that is being installed: also what would keep a character from being made as it says."""
    if too_large := _too_large(game):
        return too_large
    mistakes = audit(game) + list(islice(misread_dice(game), limits.MISTAKES_LISTED))
    if not any(_repeats(game)) and not any(step_mistakes(game)):
        mistakes += list(unspendable_budgets(game))
        mistakes += unfit_shortcuts(game, in_plain_steps=True)
        mistakes += islice(layout_mistakes(game), limits.MISTAKES_LISTED)
    return mistakes


def _too_large(game: Game) -> list[Mistake]:
    if (stats := sum(len(step.all_stats) for step in game.steps)) > limits.NUMBERS:
        return [
            Mistake("steps", f"a game can have at most {limits.NUMBERS:,} stats; this one has {stats:,}.")
        ]
    if (texts := sum(len(step.text_names) for step in game.steps)) > limits.TEXTS:
        return [Mistake("steps", f"a game can have at most {limits.TEXTS} texts; this one has {texts:,}.")]
    if (counters := len(game.counters)) > limits.COUNTERS:
        text = f"a game can have {limits.COUNTERS} at most, with its trackers; this one has {counters}."
        return [Mistake("counters", text)]
    if len(game.catalogue) > limits.CATALOGUE:
        return [Mistake("items", f"a game can have {limits.CATALOGUE:,}, with all that made_from makes.")]
    if game.work > limits.WORK:
        text = (
            f"its formulas take {game.work:,} operations for one character, and the limit is {limits.WORK:,}."
        )
        return [Mistake("the file", f"{text} Shorten those that many stats share, or narrow their ranges.")]
    return []


def _mistakes(game: Game) -> Iterator[Mistake]:
    yield from _repeats(game)
    yield from step_mistakes(game)
    yield from _names_used(game)
    yield from _pools(game)
    yield from _swaps(game)
    if game.xp_of_starting_level is None:
        text = f"no amount of XP gives every character level {game.definition.starting_level:,}."
        yield Mistake("starting_level", f"{text} It needs a derived stat Level that reads only xp_earned.")
    yield from counter_mistakes(game)
    yield from FormulaAudit(game).mistakes()
    yield from dice_mistakes(game)
    yield from check_mistakes(game)
    yield from ThingAudit(game).mistakes()
    yield from suggestion_mistakes(game)


def _repeats(game: Game) -> Iterator[Mistake]:
    stats = [stat for step in game.scored_steps for stat in step.all_stats]
    stats += game.averages
    stats += [derived for derived in game.definition.derived if not derived.each]
    keys = [number.key for number in game.all_numbers if number.role in _STAT_ROLES]
    keys += [derived.id for derived in game.definition.derived if derived.dice]
    yield from repeated("steps", [step.id for step in game.steps])
    yield from repeated("stats", keys)
    yield from repeated("stat names", [fold(stat.name) for stat in stats])
    yield from repeated("upgrades", [upgrade.id for upgrade in game.upgrades])
    yield from repeated("upgrades.stats", [key for each in game.upgrades for key in game.keys_raised(each)])
    yield from repeated("tables", [table.id for table in game.definition.tables])
    yield from shared_ids(game, _TOLD_APART)


def shared_ids(game: Game, allowed: Collection[tuple[str, str]] = ()) -> Iterator[Mistake]:
    """An id means one thing, so that no formula or upgrade can take one for another."""
    groups = [group.id for step in game.stat_steps for group in step.definition.groups]
    stat_keys = [number.key for number in game.all_numbers if number.role in _STAT_ROLES]
    ids_by_noun = {
        _WORD: list(RESERVED_WORDS),
        "a stat": list(dict.fromkeys([*stat_keys, *game.derived_dice])),
        "a feature": [feature.id for feature in game.definition.features],
        "an item": [item.id for item in game.catalogue],
        "a coin": [coin.id for coin in game.definition.coins],
        "a condition": [condition.id for condition in game.definition.conditions],
        "a fact": [fact.id for fact in game.definition.facts],
        "a step": list(game.steps_by_id),
        "a group": groups,
        "a pool": [pool.id for pool in game.pools],
        "a text": [key for step in game.steps for key in step.text_names],
        "a tag": [tag for tag in game.plan.members if tag not in game.steps_by_id and tag not in groups],
    }
    places = {
        part.model.identity: part.place for part in parts_of(game.definition) if isinstance(part.model, Named)
    }
    nouns: dict[str, str] = {}
    for noun, ids in ids_by_noun.items():
        for each in ids:
            if each in nouns and (nouns[each], noun) not in allowed:
                text = f"{quoted(each)} is {nouns[each]} and also {noun}."
                advice = f'Keep the name, and give it a different id, as in id = "{each}_2".'
                yield Mistake(f"{places.get(each, '')}id", f"{text} {advice}")
            nouns[each] = noun


def _names_used(game: Game) -> Iterator[Mistake]:
    plan = game.plan
    addable = game.names | {key.rpartition(":")[2]: "" for key in plan.pools}
    for number in plan.numbers.values():
        # Free Scale-ups are added under a key of their own, which the choice step checks.
        yield from unknown(f"{number.place}.adds", [name for name in number.adds if ":" not in name], addable)
        for tag, ids in number.marks.items():
            yield from _unknown_stats(game, f"{number.place}.marks.{tag}", plan.expand(ids), game.step_of)
    for step in game.choice_steps:
        for option in step.options:
            yield from unknown(
                f"{step.place}.options.{option.id}.discounts", option.discounts, game.upgrade_of
            )
    for derived in game.derived:
        yield from _unknown_stats(game, f"derived.{derived.id}.each", plan.expand(derived.each), game.step_of)
    for upgrade in game.upgrades:
        yield from _unknown_stats(game, f"upgrades.{upgrade.id}.stats", game.keys_raised(upgrade), game.names)
        yield from unknown(
            f"upgrades.{upgrade.id}.past_max", upgrade.past_max, game.plan.numbers | game.plan.members
        )
        if upgrade.amount < 0 and not game.gear_names.keys().isdisjoint(game.keys_raised(upgrade)):
            yield Mistake(f"upgrades.{upgrade.id}.amount", "gear cannot be bought off. Make it 1 or more.")


def _unknown_stats(game: Game, place: str, keys: Iterable[str], known: Collection[str]) -> list[Mistake]:
    """Where a step, group or tag can stand for its stats, a misspelt name may have meant one of those."""
    missing = [key for key in keys if key not in known and step_of_own_key(key) is None]
    if not missing:
        return []
    return unknown(place, missing, [*known, *(each for each in game.plan.members if each not in missing)])


def _swaps(game: Game) -> Iterator[Mistake]:
    yield from repeated("swaps", [swap.id for swap in game.definition.swaps])
    occasions = [AT_A_LEVEL, AT_A_MILESTONE, *(rest.id for rest in game.definition.rests)]
    for swap in game.definition.swaps:
        place, keys = f"swaps.{swap.id}", game.expand(swap.stats)
        yield from _unknown_stats(game, f"{place}.stats", keys, game.step_of)
        yield from unknown(f"{place}.at", swap.at, occasions)
        if AT_A_LEVEL in swap.at and not game.level:
            yield Mistake(
                f"{place}.at", "the game has no level. Add a derived stat Level that reads xp_earned."
            )
        yield from unknown(f"{place}.pool", filter(None, [swap.pool]), [pool.id for pool in game.pools])
        for step in dict.fromkeys(game.step_for(key) for key in keys):
            if step and swap.any_number and step.kind != "list":
                yield Mistake(f"{place}.any_number", f"this is only for lists. Leave out {step.name}.")
            if step and (step.kind == "scaled" or step in game.gear_steps):
                yield Mistake(
                    f"{place}.stats", f"scaled stats and gear cannot be swapped. Leave out {step.name}."
                )


def _pools(game: Game) -> Iterator[Mistake]:
    plan = game.plan
    named = [pool.id for pool in game.pools]
    lasting = [pool.id for pool in game.pools if pool.lasting]
    used = set(plan.with_overflow(pool_id for step in game.steps for pool_id in step.pool_ids))
    for upgrade in game.upgrades:
        place = f"upgrades.{upgrade.id}.pool"
        for pool_id in upgrade.pool:
            if pool_id in named and pool_id not in lasting:
                yield Mistake(
                    place, f"only a pool with lasting = true can pay in play. Add that to {pool_id}."
                )
            else:
                yield from unknown(place, [pool_id], lasting)
        used.update(upgrade.pool)
    for pool in game.pools:
        if pool.overflow:
            yield from unknown(f"pools.{pool.id}.overflow", [pool.overflow.pool], named)
        if pool.id not in used:
            text = f'nothing uses it. Add pool = "{pool.id}" to a step or an upgrade, or remove it.'
            yield Mistake(f"pools.{pool.id}", text)
    for circle in plan.pool_order.circles:
        text = f"these overflow into each other: {' → '.join(reversed(circle))}. Break one link."
        yield Mistake(f"pools.{circle[0]}.overflow", text)
