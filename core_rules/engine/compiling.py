"""Making a game's steps and numbers from its definition."""

from collections.abc import Iterator, Sequence

from core_rules.engine.copies import with_copies
from core_rules.engine.numbers import Number, Role, counter_key
from core_rules.engine.plan import Plan
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.scaled import ScaledStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.engine.steps.text import TextStep
from core_rules.engine.things import numbers_of_things
from core_rules.schema.counters import EMPTY, FULL
from core_rules.schema.extras import Derived
from core_rules.schema.game import AnyStepDefinition, GameDefinition
from core_rules.schema.scaled import ScaledDefinition
from core_rules.schema.stats import StatsDefinition
from core_rules.schema.steps import ChoiceDefinition
from core_rules.schema.things import CatalogueItem


def steps_of(definition: GameDefinition) -> list[Step]:
    return [_compiled(each) for each in with_copies(definition.steps)]


def numbers_of(
    definition: GameDefinition, steps: Sequence[Step], catalogue: Sequence[CatalogueItem]
) -> list[Number]:
    numbers = [number for step in steps for number in step.numbers()]
    of_steps = Plan(numbers, (), {}, {}, (), ())
    for pool in definition.pools:
        numbers.append(
            Number(pool.id, pool.name, Role.POOL, "", f"pools.{pool.id}.size", pool.when, pool.size)
        )
    for derived in definition.derived:
        if not derived.dice:
            numbers += _derived_numbers(derived, of_steps)
    for counter in definition.counters:
        start = None if counter.start in (FULL, EMPTY) else counter.start
        place = f"counters.{counter.id}.max"
        numbers.append(
            Number(
                counter_key(counter.id),
                counter.name,
                Role.COUNTER,
                "",
                place,
                counter.when,
                counter.max,
                start,
                lowest=(counter.min,),
            )
        )
    return [*numbers, *numbers_of_things(definition, catalogue)]


def _compiled(definition: AnyStepDefinition) -> Step:
    match definition:
        case ChoiceDefinition():
            return ChoiceStep(definition)
        case StatsDefinition():
            return StatStep(definition)
        case ScaledDefinition():
            return ScaledStep(definition)
    return TextStep(definition)


def _derived_numbers(derived: Derived, steps: Plan) -> Iterator[Number]:
    """The one number that a derived stat is or, with `each`, one for each of its stats."""

    def number(key: str, name: str, step_id: str = "", subject: str | None = None) -> Number:
        place, when, passes_on = f"derived.{derived.id}.formula", derived.when, derived.passes_on
        return Number(
            key,
            name,
            Role.DERIVED,
            step_id,
            place,
            when,
            derived.formula,
            subject=subject,
            shows_fraction=derived.fraction,
            lowest=() if derived.min is None else (derived.min,),
            highest=() if derived.max is None else (derived.max,),
            passes_on=passes_on,
        )

    if not derived.each:
        yield number(derived.id, derived.name)
    for key in steps.expand(derived.each):
        stat = steps.numbers.get(key)
        if stat and stat.role is Role.SCORE:
            yield number(derived.key_for(key), f"{stat.name} {derived.name}", stat.step_id, key)
