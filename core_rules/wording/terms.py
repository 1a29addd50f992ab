"""The terms of a point buy or a list, as /rules tells them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from core_rules.character.build import any_own_key
from core_rules.engine.game import ScoredStep
from core_rules.engine.plan import Plan
from core_rules.engine.steps.stats import StatStep
from core_rules.schema.fields import Stat
from core_rules.schema.pools import Overflow
from core_rules.schema.requirements import Requirement
from core_rules.schema.steps import TextField
from core_rules.text.phrases import listed, sentence
from core_rules.wording.numbers import amount_in_words, formula_in_words, points_of
from core_rules.wording.problems import requirement_in_words


def additions(adds: Mapping[str, int | str], plan: Plan) -> list[str]:
    """Each thing that an option or entry adds, as "+2 Pace"."""
    words = []
    for target, amount in adds.items():
        points = f"{amount:+,}" if isinstance(amount, int) else f"+{amount_in_words(amount, plan)}"
        words.append(f"{points} {plan.name_of(target)}")
    return words


def requirement_lines(requirements: Iterable[Requirement], plan: Plan) -> Iterator[str]:
    """Each requirement in the game's words, or else as its formula."""
    for requirement in requirements:
        text = requirement_in_words(requirement, plan)
        yield text if requirement.in_play else f"At creation: {text}"


def hint_for(field: TextField) -> str:
    """What to write in a text, in a line."""
    if field.description or not field.example:
        return field.description
    return f"Such as: {field.example}"


def overflow_line(overflow: Overflow, plan: Plan) -> str:
    """What a point costs once a budget or pool is spent."""
    return f"Each point beyond costs {overflow.rate:,} from {plan.name_of(overflow.pool)}."


def budget_line(step: ScoredStep, plan: Plan) -> str:
    """The step's own budget. Blank if it has none."""
    budget = step.definition.budget
    if isinstance(budget, int):
        return f"The budget is {points_of(step.budget_pools[0], budget)}."
    if budget is not None:
        return f"The budget is {formula_in_words(budget, plan)}."
    if step.budget_id in plan.budgets:
        return "The budget comes from an earlier choice."
    return ""


def stat_step_lines(step: StatStep, plan: Plan) -> Iterator[str]:
    """What pays for the step, and its stats. A term that several share is told once, ahead of them."""
    if step.definition.refund_limit is not None:
        yield f"Together they give back at most {step.definition.refund_limit:,}."
    if step.uses_points:
        yield from _paying(step, plan)
    for array in step.arrays:
        numbers = step.array_text([each for each in array.scores if each != step.resting])
        if array.when:
            yield f"With {formula_in_words(array.when, plan)}: {numbers}, in any order."
        else:
            yield f"{'One spread is' if step.arrays[1:] else 'The scores are'} {numbers}, in any order."
    terms = {key: stat_terms(step, key, plan) for key in step.terms}
    shared = _in_all(terms.values())
    if shared and step.all_stats:
        yield f"For each: {' '.join(shared)}"
    for group, members in groupby(step.all_stats, lambda stat: step.group_of(stat.id)):
        yield from _group_lines(step, group, list(members), terms, shared)
    if step.own:
        own_terms = [each for each in terms[any_own_key(step.id)] if not (step.all_stats and each in shared)]
        if step.own.links:
            own_terms.append(f"Linked to one of {listed(list(map(plan.name_of, step.own.links)), 'or')}.")
        yield " ".join([f"{step.own.name}: you can write in your own.", *own_terms])


def stat_terms(step: StatStep, key: str, plan: Plan) -> list[str]:
    """A sentence for each term on which a new character has one stat or entry."""
    rules = step.terms[key]
    terms = []
    if not step.is_allowed(key):
        return ["Not allowed at this table."]
    if rules.base:
        terms.append(f"Starts at {_score(step, rules.base, plan)}.")
    if step.has_levels(key) and not (step.arrays or step.must_roll):
        highest = _score(step, rules.max or 0, plan)
        if rules.min is None:
            terms.append(f"Up to {highest} at creation.")
        else:
            terms.append(f"From {_score(step, rules.min, plan)} to {highest} at creation.")
    if rules.max_total is not None:
        terms.append(f"At most {_score(step, rules.max_total, plan)} with what other choices add.")
    if any(plan.can_have_pool(pool_id) for pool_id in rules.pools):
        terms.append(_cost(step, key, plan))
    if rules.linked:
        terms.append(f"Linked to {plan.name_of(rules.linked)}.")
    if added := additions(plan.numbers[key].adds, plan):
        terms.append(f"Gives {listed(added)}.")
    return [*terms, *requirement_lines(rules.requires, plan)]


def _paying(step: StatStep, plan: Plan) -> Iterator[str]:
    yield budget_line(step, plan)
    for group in step.definition.groups:
        if group.budget is not None:
            yield f"The budget for {group.name} is {amount_in_words(group.budget, plan)}."
    if step.definition.overflow:
        yield overflow_line(step.definition.overflow, plan)
    if any(plan.can_have_pool(pool.id) for pool in step.budget_pools):
        yield _spending_line(step)
    if step.definition.pool:
        yield f"It draws on {', then '.join(map(plan.name_of, step.definition.pool))}."


def _spending_line(step: StatStep) -> str:
    """Whether any of the step's budget may be left."""
    if step.definition.must_spend_all:
        return "All of it must be spent."
    return "Leaving points unspent is only a warning."


def _group_lines(
    step: StatStep, group: str, stats: Sequence[Stat], terms: Mapping[str, list[str]], told: list[str]
) -> Iterator[str]:
    """A heading with the terms that the whole group shares, then a line for the stats that have any more."""
    shared = [each for each in _in_all(terms[stat.id] for stat in stats) if each not in told]
    names_by_text = defaultdict(list)
    for stat in stats:
        facts = [each for each in terms[stat.id] if each not in told and each not in shared]
        if step.kind == "list" and stat.description:
            facts.insert(0, sentence(stat.summary))
        names_by_text[" ".join(facts)].append(stat.name)
    heading = [f"{group}:"] if group else []
    if bare := names_by_text.pop("", None):
        heading.append(f"{', '.join(bare)}.")
    if shared:
        heading.append(f"For each: {' '.join(shared)}")
    yield " ".join(heading)
    for text, names in names_by_text.items():
        yield f"{', '.join(names)}: {text}"


def _in_all(lists: Iterable[list[str]]) -> list[str]:
    first, *others = lists
    return [term for term in first if all(term in other for other in others)]


def _score(step: StatStep, score: int | str, plan: Plan) -> str:
    return step.written(score) if isinstance(score, int) else amount_in_words(score, plan)


def _cost(step: StatStep, key: str, plan: Plan) -> str:
    rules = step.terms[key]
    if rules.costs:
        return sentence(
            "; ".join(f"{step.written(score)} costs {cost:,}" for score, cost in rules.costs.items())
        )
    each = ""
    if step.has_levels(key):
        each = " each" if step.kind == "list" else " a point"
    if isinstance(rules.cost, int) and rules.cost < 0:
        return f"Gives back {-rules.cost:,}{each}."
    return f"Costs {amount_in_words(rules.cost, plan)}{each}."
