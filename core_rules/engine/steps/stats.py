"""A point buy or a list: stats with one number each, bought on their own terms.

Wherever a method takes scores, those are what the player set, as in a build.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from core_rules import limits
from core_rules.character.build import Build, OwnEntry, Scores, any_own_key, listed_key
from core_rules.dice.expression import Expression
from core_rules.engine.copies import CopiedEntry
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.numbers import Number, Role, budget_key, with_thing
from core_rules.engine.problems import Code, Excess, Problem
from core_rules.engine.sharing import Bill, Charge, has_no_payer
from core_rules.engine.spending import Spending
from core_rules.engine.steps import own_entries, rolled_scores
from core_rules.engine.steps.charges import charges, cost_of
from core_rules.engine.steps.stat_numbers import fixed_start, stat_number
from core_rules.engine.steps.step import Nudge, Step, budget_pool
from core_rules.engine.steps.terms import StatTerms, terms_by_key
from core_rules.formulas.bounds import Span
from core_rules.schema.fields import Stat
from core_rules.schema.stats import Group, ListedStat, ListEntry, StatsDefinition


class StatStep(Step):
    definition: StatsDefinition
    all_stats: Sequence[ListedStat]

    def __init__(self, definition: StatsDefinition) -> None:
        super().__init__(definition)
        holders: list[StatsDefinition | Group] = [definition, *definition.groups]
        self.all_stats = [stat for holder in holders for stat in (*holder.stats, *holder.entries)]
        self.stat_of = {stat.id: stat for stat in self.all_stats}
        self.names = {stat.id: stat.name for stat in self.all_stats}
        self.terms = terms_by_key(definition)
        self.labels = definition.labels
        self.own = definition.own
        self.can_roll = definition.has_dice and definition.allow_roll
        self.uses_points = definition.allow_points and (definition.has_points or not definition.has_dice)
        arrays = definition.arrays if definition.allow_arrays else ()
        self.arrays = [array for array in arrays if not (array.suggested and self.uses_points)]
        """The scores must be one of these, if there are any."""
        self.suggested_arrays = [array for array in arrays if array.suggested and self.uses_points]
        self.must_roll = self.can_roll and not (self.uses_points or self.arrays)
        self.places_its_roll, self.rerolls = not definition.in_order, definition.rerolls

        self._budgeted = [each for each in holders if each is definition or each.budget is not None]
        keys = {key: getattr(definition, key) for key in ("unit", "must_spend_all", "overflow")}
        self.budget_pools = [budget_pool(each.id, each.name, **keys) for each in self._budgeted]
        self.pool_ids = [*(pool.id for pool in self.budget_pools), *definition.pool]
        self.starts = {key: fixed_start(definition, terms) for key, terms in self.terms.items()}
        """What counts as set for a stat that is left out, or None where a formula decides."""
        self.resting = next(iter(self.starts.values()), 0) or 0
        """What is set for a stat that an array gives no number to."""
        self.may_cost_nothing = any(
            each.costs or isinstance(each.cost, str) or each.cost <= 0 for each in self.terms.values()
        )

    def name_within(self, stat: Stat) -> str:
        """Among the step's own entries, "Sleep (book)" is Sleep, unless there are other kinds of copy."""
        if isinstance(stat, CopiedEntry) and len(self.definition.copies) == 1:
            return stat.name.removesuffix(f" ({self.definition.copies[0].name})")
        return stat.name

    # The step's numbers.

    def numbers(self) -> Iterator[Number]:
        yield from super().numbers()
        for each in self._budgeted:
            size = each.budget if self.uses_points else None
            yield Number(
                budget_key(each.id), each.name, Role.POOL, self.id, f"{self.place}.budget", base=size
            )
        for stat in self.all_stats:
            place = f"{self.place}.{stat.id}"
            number = stat_number(self.definition, place, stat.id, stat.name, self.terms[stat.id])
            if isinstance(stat, CopiedEntry):
                number = replace(number, marks=stat.marks)
            yield with_thing(number, stat)
        if self.own:
            key = any_own_key(self.id)
            template = stat_number(self.definition, f"{self.place}.own", key, self.own.name, self.terms[key])
            yield replace(template, links=self.own.links or template.links, may_be_left_out=False)

    def terms_of(self, key: str) -> StatTerms:
        return self.terms.get(key) or self.terms[listed_key(key)]

    def stats_of(self, evaluation: Evaluation) -> list[Stat]:
        """The step's stats for one character, taken or not: the game's, then the character's own."""
        return [*self.all_stats, *(stat for stat in self.held(evaluation) if stat.id in evaluation.own)]

    def held(self, evaluation: Evaluation) -> list[Stat]:
        """Those of them that are not left out, in the same order."""
        stats: list[Stat] = []
        places = evaluation.plan.places
        for key in sorted(
            evaluation.scores_by_step.get(self.id, ()), key=lambda key: places[listed_key(key)]
        ):
            if entry := evaluation.own.get(key):
                stats.append(Stat.model_construct(name=entry.name, id=key, description=entry.note))
            else:
                stats.append(self.stat_of[key])
        return stats

    def keys_of(self, stat_id: str) -> tuple[str, ...]:
        """The keys of the numbers that make up one stat."""
        return (stat_id,)

    def group_of(self, stat_id: str) -> str:
        """The name of the stat's group, or blank."""
        return self.terms_of(stat_id).group

    def is_allowed(self, key: str) -> bool:
        """Whether the table lets a character take or raise it."""
        entry = self.stat_of.get(key)
        return not isinstance(entry, ListEntry) or entry.allowed

    def has_levels(self, key: str) -> bool:
        """Whether it is more than had or not had."""
        terms = self.terms_of(key)
        return self.kind != "list" or any(
            most not in (None, 1) for most in (terms.max, terms.max_total, terms.ceiling)
        )

    def goes_by_name(self, score: int) -> bool:
        """Whether an entry at this level is simply had, so that whoever takes it needs no number."""
        return self.kind == "list" and self.written(score) == "1"

    def written(self, score: int) -> str:
        """One score as the game writes it."""
        if self.definition.signed:
            return f"{score:+}"
        return self.labels.get(score, str(score))

    def show(self, stat_id: str, values: Scores) -> str:
        """A stat's value as the game writes it."""
        return self.written(values[stat_id])

    def shown(self, stat_id: str, evaluation: Evaluation, scores: Scores) -> str:
        """A stat as the wizard writes it: what is set, on top of its base and what earlier steps add."""
        return self.written(scores[stat_id] + evaluation.given(stat_id))

    # Own entries and arrays.

    def link_choices(self, evaluation: Evaluation) -> dict[str, str]:
        """The name of each stat that an own entry may be linked to, by key."""
        return own_entries.link_choices(self.definition, evaluation)

    def new_entry_problems(self, entry: OwnEntry, evaluation: Evaluation) -> list[Problem]:
        """What is wrong with writing in one more entry for this character."""
        if listed := own_entries.listed_namesake(self.definition, evaluation.plan, entry.name):
            values = {"step": evaluation.plan.name_of(listed.step_id), "name": listed.name}
            return [Problem(Code.OWN_NAME_TAKEN, self.id, values)]
        return self.kept_entry_problems(entry, evaluation)

    def kept_entry_problems(self, entry: OwnEntry, evaluation: Evaluation) -> list[Problem]:
        """The same for one that the character already has, which may be older than another list's entry."""
        if len(evaluation.own) >= limits.OWN_ENTRIES:
            return [Problem(Code.TOO_MANY_OWN_ENTRIES, self.id, {"most": limits.OWN_ENTRIES})]
        taken = [stat.name for stat in self.stats_of(evaluation)]
        return list(own_entries.problems(self.definition, evaluation, [entry], taken))

    def open_arrays(self, evaluation: Evaluation) -> list[list[int]]:
        """The arrays that this character may use, highest first, without the numbers that need no placing."""
        if self.goes_by_dice(evaluation.build):
            if not self.places_its_roll or self.roll_problem(evaluation):
                return []
            return [self.to_place(self._rolled_totals(evaluation.build).values())]
        return [self.to_place(array.scores) for array in self.arrays if evaluation.holds(array.when)]

    def placed(self, evaluation: Evaluation) -> list[int]:
        """The numbers that are set, in the form of `open_arrays`."""
        return self.to_place(evaluation.chosen[key] for key in evaluation.scores_by_step.get(self.id, ()))

    def to_place(self, numbers: Iterable[int]) -> list[int]:
        return sorted((each for each in numbers if each != self.resting), reverse=True)

    def array_text(self, numbers: Sequence[int]) -> str:
        """Numbers as the game writes them, with those that need no placing where they are not 0."""
        unplaced = [self.resting] * (len(self.all_stats) - len(numbers)) if self.resting else []
        return " ".join(map(self.written, sorted([*numbers, *unplaced], reverse=True)))

    # Rolled scores. In order, each has its range fixed. To place, they are an array of the character's own.

    def dice(self, evaluation: Evaluation) -> dict[str, Expression]:
        """This character's dice for each stat. Refuses if its numbers make dice that cannot be rolled."""
        return rolled_scores.filled_dice(self.terms, evaluation)

    def roll_problem(self, evaluation: Evaluation) -> Problem | None:
        roll = self.roll_in(evaluation.build)
        if roll and rolled_scores.fits(roll, self.terms, evaluation):
            return None
        return Problem(Code.OTHER_DICE if roll else Code.NOT_ROLLED, self.id, {"step": self.name})

    def _rolled_totals(self, build: Build) -> dict[str, int]:
        roll = self.roll_in(build)
        return {key: each.total for key, each in roll.results.items()} if roll else {}

    # What a build holds for it.

    def is_touched(self, build: Build) -> bool:
        if build.own.get(self.id) or self.id in build.rolls:
            return True
        return any(build.scores[key] != self.starts[key] for key in self.starts.keys() & build.scores.keys())

    def cleared(self, build: Build) -> Build:
        scores = {key: score for key, score in build.scores.items() if key not in self.names}
        own = {step_id: entries for step_id, entries in build.own.items() if step_id != self.id}
        return replace(build, scores=scores, own=own).without_roll(self.id)

    def problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        is_rolled = self.goes_by_dice(evaluation.build)
        if is_rolled and (problem := self.roll_problem(evaluation)):
            yield problem
            return
        if self.own and (entries := evaluation.build.own.get(self.id)):
            yield from own_entries.problems(self.definition, evaluation, entries, self.names.values())
        for stat in self.held(evaluation):
            yield from self.out_of_reach(stat, evaluation, evaluation.chosen)
            chosen = evaluation.chosen[stat.id]
            if self.definition.pool and chosen and has_no_payer(self.stat_bill(stat.id, chosen, evaluation)):
                had = [each for each in self.definition.pool if each in evaluation.held]
                pools = [evaluation.plan.pools[each].name for each in had or self.definition.pool]
                score = self.shown(stat.id, evaluation, evaluation.chosen)
                code = Code.NOTHING_PAYS if self.has_levels(stat.id) else Code.NOT_AMONG_THE_PICKS
                yield Problem(code, self.id, {"name": stat.name, "score": score, "pools": pools}, stat.id)
        if (self.places_its_roll if is_rolled else self.arrays) and not evaluation.build.npc:
            yield from self._array_problems(evaluation)
        if (limit := self.definition.refund_limit) is not None:
            worth = -sum(points for points in self.bill(evaluation).values() if points < 0)
            if worth > limit:
                values = {"step": self.name, "worth": worth, "limit": limit}
                yield Problem(Code.REFUND_CAPPED, self.id, values, is_warning=True)

    def _array_problems(self, evaluation: Evaluation) -> Iterator[Problem]:
        arrays, placed = self.open_arrays(evaluation), self.placed(evaluation)
        if not arrays:
            yield Problem(Code.NO_ARRAY, self.id, {"step": self.name})
        elif placed not in arrays:
            values = {
                "step": self.name,
                "arrays": list(map(self.array_text, arrays)),
                "scores": self.array_text(placed),
            }
            yield Problem(Code.NOT_THE_ARRAY if placed else Code.ARRAY_NOT_PLACED, self.id, values)

    # Setting scores.

    def span(self, key: str, evaluation: Evaluation) -> Span:
        """The least and the most that the player may set."""
        terms, base = self.terms_of(key), evaluation.bases.get(key, 0)
        unchosen = base + evaluation.added(key)
        if evaluation.build.npc:
            low, high = self.play_span(key, evaluation)
            return low - unchosen, high - unchosen
        if key in (totals := self._rolled_totals(evaluation.build)):
            scores = [*totals.values(), self.resting] if self.places_its_roll else [totals[key]]
            return min(scores), max(scores)
        low = 0 if terms.min is None else evaluation.amount(terms.min, key) - base
        high = evaluation.amount(terms.max or 0, key) - base
        if unchosen != base:
            high = max(min(high, self.play_span(key, evaluation)[1] - unchosen), min(low, high))
        if terms.max_total is not None:
            high = max(min(high, evaluation.amount(terms.max_total, key) - unchosen), min(low, high))
        return low, high

    def out_of_reach(self, stat: Stat, evaluation: Evaluation, scores: Scores) -> list[Problem]:
        """Why no series of moves could give the stat these scores."""
        key, chosen = stat.id, scores[stat.id]
        if self.kind == "list":
            if chosen == 0 and self.terms_of(key).min is None:
                return []
            if not (self.is_allowed(key) or evaluation.build.npc):
                return [Problem(Code.NOT_ALLOWED, self.id, {"name": stat.name}, key)]
            if chosen == 1 and evaluation.chosen[key] and key in evaluation.given_outright:
                return []  # it was taken before it came to be given, and now costs nothing
            if chosen == 1 and evaluation.added(key) > 0 and not self.has_levels(key):
                return [Problem(Code.ALREADY_GIVEN, self.id, {"name": stat.name}, key)]
        low, high = self.span(key, evaluation)
        if low <= chosen <= high:
            return []
        score, *ends = (self.written(evaluation.given(key) + each) for each in (chosen, low, high))
        return [Problem(Code.OUT_OF_RANGE, self.id, {"name": stat.name, "score": score, "range": ends}, key)]

    def settable(self, stat: Stat, evaluation: Evaluation) -> Iterator[dict[str, int]]:
        """Each legal way to set the stat, lowest first, whatever it costs."""
        low, high = self.span(stat.id, evaluation)
        for chosen in range(low, min(high, low + limits.SCORES_IN_RANGE) + 1):
            yield {stat.id: chosen}

    def moves(self, stat: Stat, spending: Spending) -> list[Nudge]:
        """The stat's minus and plus moves, allowed or not."""
        evaluation, key, size = spending.evaluation, stat.id, self.definition.step_size
        chosen, given = evaluation.chosen[key], evaluation.given(key)
        low, high = self.span(key, evaluation)
        lower = chosen - max(min(size, chosen - low), 1)
        higher = chosen + max(min(size, high - chosen), 1)
        down = up = None
        if chosen <= low:
            down = Problem(Code.AT_LOWEST, self.id, {"name": stat.name, "score": self.written(given + low)})
        if chosen >= high:
            up = Problem(Code.AT_HIGHEST, self.id, {"name": stat.name, "score": self.written(given + high)})
        elif chosen >= low:  # under the minimum the move mends the stat, so it is always allowed
            change = self.bill_change(evaluation, {key: higher})
            up = spending.unaffordable(stat.name, self.written(given + higher), change, self.budget_id)
        return [
            Nudge(key, lower - chosen, stat.name, self.cost_between(key, chosen, lower, evaluation), down),
            Nudge(key, higher - chosen, stat.name, self.cost_between(key, chosen, higher, evaluation), up),
        ]

    # Costs.

    def stat_bill(self, key: str, chosen: int, evaluation: Evaluation) -> Bill:
        """What one stat costs when it is set so."""
        bill: Bill = Counter()
        self._charge(bill, key, chosen, evaluation, 1)
        return bill

    def bill(self, evaluation: Evaluation) -> Bill:
        bill: Bill = Counter()
        for key in evaluation.scores_by_step.get(self.id, ()):
            self._charge(bill, key, evaluation.chosen[key], evaluation, 1)
        return bill

    def bill_change(self, evaluation: Evaluation, changes: Scores) -> Bill:
        """How the step's bill would change with these scores, if no other number moved."""
        change: Bill = Counter()
        for key, chosen in changes.items():
            self._charge(change, key, chosen, evaluation, 1)
            self._charge(change, key, evaluation.chosen[key], evaluation, -1)
        return change

    def _charge(self, bill: Bill, key: str, chosen: int, evaluation: Evaluation, sign: int) -> None:
        terms = self.terms_of(key)
        has_pool = self.definition.pool or terms.pools[0] in evaluation.held
        is_free = evaluation.build.npc or self.id in evaluation.build.rolls or not self.uses_points
        if is_free or key in evaluation.given_outright or not has_pool or not (chosen or terms.costs):
            return
        for payers, points in charges(terms, key, chosen, evaluation).items():
            charge = Charge(payers)
            if points <= 0 and self.kind == "list":
                limit = self.definition.refund_limit
                charge = Charge(payers[:1], self.id, limits.FORMULA_RESULT if limit is None else limit)
            bill[charge] += sign * points

    def cost_between(self, key: str, before: int, after: int, evaluation: Evaluation) -> int:
        """What it costs to take a stat from one score to another."""
        terms = self.terms_of(key)
        return cost_of(terms, key, after, evaluation) - cost_of(terms, key, before, evaluation)

    # Play.

    def play_span(self, key: str, evaluation: Evaluation) -> Span:
        """The lowest and highest that a number can be once play has begun."""
        terms, added = self.terms_of(key), evaluation.added(key)
        if self.kind == "list":
            # An entry that an option gives is not there to be taken once more, so additions raise no limit.
            return 0, max(evaluation.amount(each, key) for each in evaluation.number(key).highest)
        low = evaluation.bases.get(key, 0) if terms.min is None else evaluation.amount(terms.min, key)
        floor = self.definition.floor
        low = low + min(added, 0) if floor is None else min(low, floor)
        high = evaluation.amount(terms.max or 0, key)
        cap = terms.max_total if terms.ceiling is None else terms.ceiling
        if cap is None:
            return low, high + max(added, 0)
        return low, max(high, evaluation.amount(cap, key))

    def excess(self, key: str, evaluation: Evaluation, values: Scores) -> Excess:
        value, (low, high) = values[key], self.play_span(key, evaluation)
        facts = {"name": evaluation.number(key).name, "low": self.written(low), "high": self.written(high)}
        return Excess(max(low - value, value - high, 0), Problem(Code.RANGE_IN_PLAY, self.id, facts, key))

    def next_cost(self, key: str, evaluation: Evaluation, amount: int) -> int | None:
        """What raising a value would cost at creation's prices. None if those stop short of it."""
        costs, now = self.terms_of(key).costs, evaluation.values[key] - evaluation.given(key)
        if costs and evaluation.bases.get(key, 0) + now + amount not in costs:
            return None
        return self.cost_between(key, now, now + amount, evaluation)
