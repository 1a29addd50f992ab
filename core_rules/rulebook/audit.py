"""Finding the mistakes in a game that its model's types cannot see."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from core_rules import limits
from core_rules.creation.builds import read_scores, steps_filled_by, with_premade
from core_rules.creation.judging import Assessment
from core_rules.game.definition import Game
from core_rules.model.build import Build, step_of_own_key
from core_rules.model.fields import Named
from core_rules.model.numbers import Role
from core_rules.model.parts import format_2_keys, parts_of
from core_rules.model.problems import Mistake, repeated, unknown
from core_rules.rulebook.check_audit import check_mistakes
from core_rules.rulebook.formula_audit import RESERVED_WORDS, FormulaAudit
from core_rules.steps.choice import ChoiceStep, Option
from core_rules.text.cleaning import fold
from core_rules.text.names import suggestion
from core_rules.text.wording import quoted

_NEEDS_FORMAT_2 = "Put format = 2 at the top of the file."


def audit(game: Game, *, shortcuts_must_fit: bool) -> list[Mistake]:
    """Every mistake. Under house rules, quick sets and pre-made scores need not fit."""
    if mistakes := list(islice(_beyond_its_format(game), limits.MISTAKES_LISTED)) or _too_large(game):
        return mistakes
    return list(dict.fromkeys(islice(_mistakes(game, shortcuts_must_fit), limits.MISTAKES_LISTED)))


def _beyond_its_format(game: Game) -> Iterator[Mistake]:
    if game.format > 1:
        return
    for part, declared in format_2_keys(game):
        value = getattr(part.model, declared.name)
        if declared.name == "kind":
            text = f"format 1 has no {value} step. {_NEEDS_FORMAT_2}"
        elif declared.is_format_2:
            text = f"format 1 has no such key. {_NEEDS_FORMAT_2}"
        elif value in (None, ()):
            text = "is missing. Add it."
        elif isinstance(value, str):
            text = f"needs a whole number, not {quoted(value)}. For a formula, set format = 2."
        else:
            text = f"this is more than format 1 allows. Change it, or {_NEEDS_FORMAT_2.lower()}"
        yield Mistake(f"{part.place}{declared.name}", text)


def _too_large(game: Game) -> list[Mistake]:
    stats = sum(len(step.all_stats) for step in game.steps)
    least, most = (1, limits.STATS) if game.format == 1 else (0, limits.NUMBERS)
    if not least <= stats <= most:
        return [Mistake("steps", f"a game needs {least} to {most:,} stats to buy; this one has {stats:,}.")]
    if (texts := sum(len(step.text_names) for step in game.steps)) > limits.TEXTS:
        return [Mistake("steps", f"a game can have at most {limits.TEXTS} texts; this one has {texts:,}.")]
    if game.work > limits.WORK:
        text = (
            f"its formulas take {game.work:,} operations for one character, and the limit is {limits.WORK:,}."
        )
        return [Mistake("the file", f"{text} Shorten those that many stats share, or narrow their ranges.")]
    return []


def _mistakes(game: Game, shortcuts_must_fit: bool) -> Iterator[Mistake]:
    repeats = list(_repeats(game))
    yield from repeats
    step_mistakes = [each for step in game.steps for each in step.audit(game.plan, shortcuts_must_fit)]
    yield from step_mistakes
    yield from _names_used(game)
    yield from _pools(game)
    yield from _counters(game)
    formulas = FormulaAudit(game)
    yield from formulas.mistakes()
    if shortcuts_must_fit and not repeats and not step_mistakes:
        yield from _premade_scores(game)
    yield from check_mistakes(game, formulas)


def _repeats(game: Game) -> Iterator[Mistake]:
    stats = [stat for step in game.scored_steps for stat in (*step.all_stats, *step.averages)]
    stats += [derived for derived in game.derived if not derived.each]
    roles = (Role.SCORE, Role.AVERAGE, Role.DERIVED)
    keys = [number.key for number in game.all_numbers if number.role in roles]
    yield from repeated("steps", [step.id for step in game.steps])
    yield from repeated("stats", keys)
    yield from repeated("stat names", [fold(stat.name) for stat in stats])
    yield from repeated("upgrades", [upgrade.id for upgrade in game.upgrades])
    yield from repeated("upgrades.stats", [key for each in game.upgrades for key in game.keys_raised(each)])
    yield from repeated("trackers", [tracker.identity for tracker in game.trackers])
    yield from repeated("tables", [table.id for table in game.tables])
    if game.format > 1:
        yield from _shared_ids(game, keys)


def _shared_ids(game: Game, stat_keys: list[str]) -> Iterator[Mistake]:
    """In format 2 an id means one thing, so that no formula or upgrade can take one for another."""
    groups = [group_id for step in game.steps for group_id in step.group_ids]
    ids_by_noun = {
        "a word that formulas use": list(RESERVED_WORDS),
        "a stat": list(dict.fromkeys(stat_keys)),
        "a step": list(game.steps_by_id),
        "a group": groups,
        "a pool": [pool.id for pool in game.pools],
        "a text": [key for step in game.steps for key in step.text_names],
        "a tag": [tag for tag in game.plan.members if tag not in game.steps_by_id and tag not in groups],
    }
    places = {part.model.identity: part.place for part in parts_of(game) if isinstance(part.model, Named)}
    nouns: dict[str, str] = {}
    for noun, ids in ids_by_noun.items():
        for each in ids:
            if each in nouns:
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
    yield from unknown("trackers", [tracker.stat for tracker in game.trackers], game.names)


def _unknown_stats(game: Game, place: str, keys: Iterable[str], known: Collection[str]) -> list[Mistake]:
    """Where a step, group or tag can stand for its stats, a misspelt name may have meant one of those."""
    missing = [key for key in keys if key not in known and step_of_own_key(key) is None]
    if not missing:
        return []
    return unknown(place, missing, [*known, *(each for each in game.plan.members if each not in missing)])


def _counters(game: Game) -> Iterator[Mistake]:
    if not game.counters:
        return
    yield from repeated("counters", [counter.id for counter in game.all_counters])
    for counter in game.counters:
        yield from counter.audit()
    if len(game.all_counters) > limits.COUNTERS:
        yield Mistake("counters", f"a game can have {limits.COUNTERS} at most, trackers included.")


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


def _premade_scores(game: Game) -> Iterator[Mistake]:
    with_scores = [(step, option) for step in game.choice_steps for option in step.options if option.scores]
    # The wizard offers only those that fit, so in a huge game it is safe to leave some unchecked.
    for step, option in with_scores[: 5 * limits.SEARCH_WORK // game.work]:
        if problem := _premade_problem(game, step, option):
            yield Mistake(f"{step.place}.options.{option.id}.scores", f"{problem} Change the scores.")


def _premade_problem(game: Game, choice: ChoiceStep, option: Option) -> str | None:
    given, misshapen = read_scores(game, option.scores)
    if misshapen:
        return misshapen[0]
    for key in given:
        if key not in game.step_of:
            return f"There is no stat {quoted(key)}. {suggestion(key, game.step_of)}"
    assessment = Assessment(game, with_premade(game, option, Build({choice.id: option.id})))
    for step in steps_filled_by(game, option):
        # Only a step that stands alone can be judged without the character's other answers.
        if step.start_scores() and (problems := assessment.verdict_of(step).problems):
            return problems[0]
    return None
