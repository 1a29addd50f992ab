"""Finding the mistakes in a game that its model's types cannot see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from core_rules import limits
from core_rules.checks.check import PoolCheck
from core_rules.creation.builds import with_premade
from core_rules.errors import Refusal
from core_rules.formulas import formula
from core_rules.formulas.formula import Span
from core_rules.game.definition import Game
from core_rules.model.build import Build
from core_rules.steps.choice import ChoiceStep
from core_rules.steps.point_buy import PointBuyStep
from core_rules.steps.scaled import ScaledStep, scale_key
from core_rules.steps.scored import ScoredStep
from core_rules.text.cleaning import fold
from core_rules.text.names import suggestion
from core_rules.text.wording import quoted


def audit(game: Game, *, shortcuts_must_fit: bool) -> list[str]:
    """Each mistake, after its key. Under house rules, quick sets and pre-made scores need not fit."""
    stats = sum(len(step.all_stats) for step in game.scored_steps)
    if not 1 <= stats <= limits.STATS:
        return [f"steps: a game needs 1 to {limits.STATS} stats to buy; this one has {stats}."]
    return list(dict.fromkeys(islice(_mistakes(game, shortcuts_must_fit), limits.MISTAKES_LISTED)))


def _mistakes(game: Game, shortcuts_must_fit: bool) -> Iterator[str]:
    yield from _repeats(game)
    yield from _choices(game)
    sound_steps = True
    for step in game.scored_steps:
        budgets = _budgets(game, step)
        yield from (mistakes := list(step.audit(budgets)))
        sound_steps &= not mistakes
        if shortcuts_must_fit and isinstance(step, PointBuyStep):
            yield from _quick_sets(step, set(budgets.values()))
    if shortcuts_must_fit and sound_steps:
        yield from _premade_scores(game)
    formula_mistakes: list[str] = []
    spans = _spans(game, formula_mistakes)
    yield from formula_mistakes
    yield from _upgrades(game, spans)
    yield from _check(game, spans)
    yield from _unknown("trackers", [tracker.stat for tracker in game.trackers], game.labels)


def _unknown(place: str, used: Iterable[str], known: Iterable[str]) -> list[str]:
    names = dict.fromkeys(known)
    missing = [name for name in used if name not in names][:10]
    return [f"{place}: {quoted(name)} is not known here. {suggestion(name, names)}" for name in missing]


def _repeats(game: Game) -> Iterator[str]:
    stats = [*(stat for step in game.scored_steps for stat in step.all_stats), *game.groups, *game.derived]
    scaled = [*game.groups, *(stat for group in game.groups for stat in group.stats)]
    lists = {
        "steps": [step.id for step in game.steps],
        "stats": [stat.id for stat in stats] + [scale_key(stat.id) for stat in scaled],
        "stat names": [fold(stat.name) for stat in stats],
        "upgrades": [upgrade.id for upgrade in game.upgrades],
        "upgrades.stats": [key for upgrade in game.upgrades for key in game.keys_raised(upgrade)],
        "trackers": [tracker.stat for tracker in game.trackers],
    } | {f"steps.{step.id}.options": [option.id for option in step.options] for step in game.choice_steps}
    for place, ids in lists.items():
        for repeated in [each for each, count in Counter(ids).items() if count > 1][:10]:
            yield f"{place}: {quoted(repeated)} is there more than once. Rename or remove the repeat."


def _choices(game: Game) -> Iterator[str]:
    for index, step in enumerate(game.steps):
        if isinstance(step, ChoiceStep):
            later = [each for each in game.steps[index:] if isinstance(each, ScoredStep)]
            yield from _options(game, step, later)
            continue
        givers = [c for c in game.choice_steps if any(step.id in option.budgets for option in c.options)]
        always_given = any(not c.optional and all(step.id in o.budgets for o in c.options) for c in givers)
        if len(givers) > 1:
            yield f"steps.{step.id}.budget: both {givers[0].name} and {givers[1].name} set it. Keep one."
        elif step.budget is None and not always_given:
            yield f"steps.{step.id}.budget: is missing. Add it here, or to every option of a required choice."


def _options(game: Game, step: ChoiceStep, later: Sequence[ScoredStep]) -> Iterator[str]:
    if not step.optional and not step.allowed_options:
        yield f"steps.{step.id}.options: no {step.name} would be allowed. Allow at least one."
    for option in step.options:
        place = f"steps.{step.id}.options.{option.id}"
        yield from _unknown(f"{place}.budgets", option.budgets, [each.id for each in later])
        scaled = [each.id for each in later if isinstance(each, ScaledStep)]
        yield from _unknown(f"{place}.free_scale_ups", option.free_scale_ups, scaled)
        yield from _unknown(f"{place}.discounts", option.discounts, game.upgrade_of)


def _budgets(game: Game, step: ScoredStep) -> dict[str, int]:
    own = {} if step.budget is None else {f"steps.{step.id}.budget": step.budget}
    return own | {
        f"steps.{choice.id}.options.{option.id}.budgets": option.budgets[step.id]
        for choice in game.choice_steps
        for option in choice.allowed_options
        if step.id in option.budgets
    }


def _quick_sets(step: PointBuyStep, budgets: set[int]) -> Iterator[str]:
    for number, quick_set in enumerate(step.quick_sets, 1):
        if found := step.quick_set_problems(quick_set, step.best_allowance(quick_set, budgets)):
            place = f"steps.{step.id}.quick_sets.#{number}"
            yield f"{place}: {quoted(quick_set.text)} does not add up. {found[0]} Change its numbers."


def _premade_scores(game: Game) -> Iterator[str]:
    for step in game.choice_steps:
        for option in step.options:
            if option.scores and (found := with_premade(game, option, Build({step.id: option.id}))[1]):
                yield f"steps.{step.id}.options.{option.id}.scores: {found[0]} Change the scores."


def _spans(game: Game, problems: list[str]) -> dict[str, Span]:
    """The bounds of every number that a formula can use. Adds the formulas' mistakes to `problems`."""
    spans = {key: step.play_span(key) for key, step in game.step_of.items()}
    for group in game.groups:
        spans |= {key(group.id): spans[key(group.stats[0].id)] for key in (str, scale_key)}
    known = [*spans, *(each.id for each in game.derived)]
    parsed: dict[str, formula.Formula] = {}
    for each in game.derived:
        try:
            parsed[each.id] = formula.parse(each.formula)
            problems += _unknown(f"derived.{each.id}.formula", parsed[each.id].names, known)
        except Refusal as refusal:
            problems.append(f"derived.{each.id}.formula: {refusal}")
    for key in _order(parsed, problems):
        if key in parsed and spans.keys() >= set(parsed[key].names):
            try:
                spans[key] = parsed[key].span(spans)
            except Refusal as refusal:
                problems.append(f"derived.{key}.formula: {refusal}")
    return spans


def _order(parsed: dict[str, formula.Formula], problems: list[str]) -> list[str]:
    uses = {key: each.names for key, each in parsed.items()}
    while True:
        try:
            return list(TopologicalSorter(uses).static_order())
        except CycleError as cycle:
            circle = cycle.args[1][::-1]
            path = " → ".join(circle if len(circle) < 8 else [*circle[:5], "…", circle[0]])
            problems.append(f"derived.{circle[0]}.formula: these go in a circle: {path}. Break one link.")
            del uses[circle[0]]


def _formula_of_score(place: str, text: str, spans: Iterable[Span], least: int | None = None) -> list[str]:
    try:
        parsed = formula.parse(text)
        if unknown := _unknown(place, parsed.names, ["score"]):
            return unknown
        lowest = min((parsed.span({"score": span})[0] for span in set(spans)), default=0)
    except Refusal as refusal:
        return [f"{place}: {refusal}"]
    if least is not None and lowest < least:
        return [f"{place}: this could be {lowest:,}, and a price cannot be negative. Wrap it in max(1, …)."]
    return []


def _upgrades(game: Game, spans: Mapping[str, Span]) -> Iterator[str]:
    for upgrade in game.upgrades:
        keys = game.keys_raised(upgrade)
        yield from _unknown(f"upgrades.{upgrade.id}.stats", keys, game.labels)
        if isinstance(upgrade.price, str):
            bounds = [spans[key] for key in keys if key in spans]
            yield from _formula_of_score(f"upgrades.{upgrade.id}.price", upgrade.price, bounds, least=0)


def _check(game: Game, spans: Mapping[str, Span]) -> Iterator[str]:
    if (check := game.check) is None:
        return
    keys = game.expand(check.stats)
    yield from _unknown("check.stats", keys, game.labels)
    bounds = [spans[key] for key in keys if key in spans]
    if not isinstance(check, PoolCheck):
        yield from _formula_of_score("check.modifier", check.modifier, bounds)
        return
    if any(high > limits.DICE for _, high in bounds):
        yield f"check.stats: a pool holds at most {limits.DICE} dice. Lower the highest score."
    if check.typical and not (1 <= check.typical.skill <= check.sides and check.typical.difficulty >= 1):
        yield f"check.typical: needs a skill of 1 to {check.sides} and a difficulty of 1 or more."
