"""Mistakes in the definition of a step, apart from those in its formulas."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from core_rules import limits
from core_rules.engine.fixed_costs import fixed_sizes
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.numbers import Role, budget_key, free_scale_ups_key, step_key
from core_rules.engine.plan import Plan
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.terms import StatTerms
from core_rules.engine.steps.text import TextStep
from core_rules.engine.uses import formulas_in_dice
from core_rules.rulebook.mistakes import Mistake, repeated, unknown
from core_rules.rulebook.roll_audit import roll_mistakes, table_mistakes
from core_rules.schema.fields import Model
from core_rules.text.phrases import listed

# The keys that mean nothing in each kind, with any key that was meant.
_NOT_IN = {
    "point_buy": {"entries": "stats", "refund_limit": "", "gear": ""},
    "list": {"stats": "entries", "min": "", "start": "", "floor": ""},
}


def step_mistakes(game: Game) -> Iterator[Mistake]:
    for step in game.steps:
        if isinstance(step, ChoiceStep):
            yield from _choice(step, game.plan)
            yield from table_mistakes(step)
        elif isinstance(step, StatStep):
            yield from _stats(step, game.plan)
            yield from roll_mistakes(step, game)
        elif isinstance(step, ScaledStep):
            yield from _scaled(step, game.plan)
        elif isinstance(step, TextStep):
            yield from _texts(step)


def _choice(step: ChoiceStep, plan: Plan) -> Iterator[Mistake]:
    yield from repeated(f"{step.place}.options", [option.id for option in step.options])
    if not step.optional and not step.allowed_options:
        yield Mistake(f"{step.place}.options", f"no {step.name} would be allowed. Allow at least one.")
    budgets, free = _later(step, plan, budget_key("")), _later(step, plan, free_scale_ups_key(""))
    for option in step.options:
        place = f"{step.place}.options.{option.id}"
        yield from unknown(f"{place}.budgets", option.budgets, budgets)
        yield from unknown(f"{place}.free_scale_ups", option.free_scale_ups, free)


def _later(step: ChoiceStep, plan: Plan, prefix: str) -> list[str]:
    """The ids after a prefix in the keys of later steps' numbers."""
    places = plan.step_places
    return [
        key.removeprefix(prefix)
        for key, number in plan.numbers.items()
        if key.startswith(prefix) and places[number.step_id] > places[step.id]
    ]


def _texts(step: TextStep) -> Iterator[Mistake]:
    yield from repeated(f"{step.place}.fields", [field.id for field in step.fields])
    for field in step.fields:
        if not field.at_creation and (field.required or not field.editable):
            yield Mistake(
                f"{step.place}.fields.{field.id}.at_creation",
                "a text that is written in play must be editable, and cannot be required.",
            )


def _scaled(step: ScaledStep, plan: Plan) -> Iterator[Mistake]:
    start = step.band(step.start_scale)
    if any(band.min > band.max for band in step.scales):
        yield Mistake(f"{step.place}.scales", "a Scale's lowest Aptitude is above its highest. Lower it.")
    elif any(not a.min <= b.min <= a.max <= b.max for a, b in pairwise(step.scales)):
        text = "each Scale's Aptitudes must overlap those of the one below, and not fall."
        yield Mistake(f"{step.place}.scales", text)
    elif not 1 <= step.start_scale <= len(step.scales):
        text = f"there is no Scale {step.start_scale}. Use 1 to {len(step.scales)}."
        yield Mistake(f"{step.place}.start_scale", text)
    elif not start.min <= step.start_aptitude <= start.max:
        yield Mistake(
            f"{step.place}.start_aptitude",
            f"stats start at {step.start_aptitude}/{step.start_scale}, "
            f"but that Scale needs an Aptitude of {start.min} to {start.max}. Change one of them.",
        )
    yield from _budget(step, plan, is_needed=True)
    for place, budget in fixed_sizes(plan, step.budget_id).items():
        if budget < 0:
            yield Mistake(place, "this budget cannot be negative. Use 0 or more.")


def _budget(step: ScoredStep, plan: Plan, is_needed: bool) -> Iterator[Mistake]:
    givers = Counter(source.step_id for source, _ in plan.budgets.get(step.budget_id, ()))
    choices = [plan.numbers[step_key(step_id)] for step_id in givers]
    place = f"{step.place}.budget"
    if len(choices) > 1:
        yield Mistake(place, f"both {choices[0].name} and {choices[1].name} set it. Keep one.")
    elif is_needed and step.definition.budget is None:
        every_option = any(count == len(plan.members[step_id]) for step_id, count in givers.items())
        # A step that waits for a condition may wait for an optional choice too.
        if not every_option or (choices[0].optional and step.definition.when is None):
            yield Mistake(place, "is missing. Add it here, or to every option of a required choice.")


def _keys_of_the_other_kind(step: StatStep) -> Iterator[Mistake]:
    holders: dict[str, Model] = {step.place: step.definition}
    for group in step.definition.groups:
        holders[f"{step.place}.groups.{group.id}"] = group
        if not (group.stats or group.entries):
            key = "entries" if step.kind == "list" else "stats"
            yield Mistake(f"{step.place}.groups.{group.id}.{key}", "is missing. Add it.")
    for place, holder in holders.items():
        used = holder.model_dump(include=set(_NOT_IN[step.kind]), exclude_defaults=True)
        for key in used:
            if meant := _NOT_IN[step.kind][key]:
                yield Mistake(f"{place}.{key}", f"there is no such key. Did you mean {meant}?")
            elif holder is step.definition:
                yield Mistake(f"{place}.{key}", f"there is no such key in a {step.kind} step. Remove it.")


def _stats(step: StatStep, plan: Plan) -> Iterator[Mistake]:
    yield from _keys_of_the_other_kind(step)
    is_unpaid = any(terms.pools == (step.budget_id,) for terms in step.terms.values())
    yield from _budget(
        step, plan, is_needed=is_unpaid and step.uses_points and not step.arrays and step.kind != "list"
    )
    if not step.terms:
        yield Mistake(step.place, "there is nothing to set or take in it. Add its stats or entries.")
    yield from _terms(step)
    for copies in step.definition.copies:
        yield from unknown(f"{step.place}.copies.of", copies.of, plan.members)
        if step.kind != "list":
            yield Mistake(f"{step.place}.copies", "only a list can copy entries. Remove it.")
    named_pools = [pool_id for pool_id in plan.pools if not plan.numbers[pool_id].step_id]
    yield from unknown(f"{step.place}.pool", step.definition.pool, named_pools)
    if step.definition.overflow:
        yield from unknown(f"{step.place}.overflow", [step.definition.overflow.pool], named_pools)
    if step.own:
        yield from unknown(f"{step.place}.own.listed_in", step.own.listed_in, plan.members)
    links = [terms.linked for terms in step.terms.values() if terms.linked]
    links += plan.expand(step.own.links if step.own else ())
    if links:
        linkable = [key for key, number in plan.numbers.items() if number.role in (Role.SCORE, Role.DERIVED)]
        yield from unknown(f"{step.place}.linked", dict.fromkeys(links), dict.fromkeys(linkable))
    for number, array in enumerate(step.arrays, 1):
        if reason := _unplaceable(step, array.scores):
            yield Mistake(f"{step.place}.arrays.#{number}", reason)


def _terms(step: StatStep) -> Iterator[Mistake]:
    """A mistake that several stats share is the step's, and is told once."""
    stats_by_mistake: dict[tuple[str, str], list[str]] = {}
    for key, terms in step.terms.items():
        if mistake := _mistake_in(terms, step.must_roll):
            stats_by_mistake.setdefault(mistake, []).append(key if key in step.stat_of else "own")
    for (key, text), stat_ids in stats_by_mistake.items():
        is_shared = len(stat_ids) > 1 or len(step.terms) == 1
        yield Mistake(f"{step.place}.{key}" if is_shared else f"{step.place}.{stat_ids[0]}.{key}", text)


def _mistake_in(terms: StatTerms, is_only_rolled: bool) -> tuple[str, str] | None:
    """The key at fault, and what is wrong with it."""
    low, high = (terms.base or 0) if terms.min is None else terms.min, terms.max
    if high is None and terms.roll and not formulas_in_dice(terms.roll):
        return None  # the dice cannot be read, which is told elsewhere
    if high is None:
        return "max", "is missing. Add it."
    if isinstance(low, str) or isinstance(high, str):
        return None
    if low > high:
        return "min", f"the lowest score, {low}, is above the highest, {high}. Lower it."
    if high - low >= limits.SCORES_IN_RANGE and not is_only_rolled:
        return "max", f"a range holds at most {limits.SCORES_IN_RANGE} scores. Narrow it."
    if not terms.costs:
        return None
    # Where there is no minimum, having nothing costs nothing.
    scores = range(low + 1 if terms.min is None else low, high + 1)
    if gaps := [str(score) for score in scores if score not in terms.costs]:
        return (
            "costs",
            f"there is no cost for {listed(gaps)}. Narrow the range, or add to costs in the game file.",
        )
    gives_back = terms.min is None and max(terms.costs.values()) <= 0
    if not gives_back and any(terms.costs[a] > terms.costs[b] for a, b in pairwise(scores)):
        return "costs", "a higher score costs less than a lower one. Give each score's whole cost."
    return None


def _unplaceable(step: StatStep, scores: tuple[int, ...]) -> str | None:
    if len(scores) > len(step.all_stats) and not step.own:
        return f"it has {len(scores)} numbers for {len(step.all_stats)} stats. Remove some."
    for score in set(scores) - {step.resting}:
        if not any(_could_take(terms, score) for terms in step.terms.values()):
            return f"{score} is outside the range of every stat. Change it, or set min and max to take it in."
    return None


def _could_take(terms: StatTerms, chosen: int) -> bool:
    base = terms.base or 0
    low = base if terms.min is None else terms.min
    if isinstance(base, int) and isinstance(low, int) and isinstance(terms.max, int):
        return low <= base + chosen <= terms.max
    return True
