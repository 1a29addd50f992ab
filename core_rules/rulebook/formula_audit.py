"""Mistakes in a game's formulas: bad grammar, unknown names, circles, and results that could run away."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from core_rules import limits
from core_rules.dice.reading import dice_of_label
from core_rules.engine.game import Game
from core_rules.engine.numbers import THING_ROLES, Number, Role, step_key
from core_rules.engine.plan import XP_EARNED
from core_rules.engine.uses import Use, formula_uses, most_members
from core_rules.errors import Refusal
from core_rules.formulas.bounds import Span, bounds, clamped
from core_rules.formulas.formula import Formula, parse
from core_rules.formulas.parsing import operands
from core_rules.rulebook.mistakes import Mistake, unknown
from core_rules.schema.checks import CRITICAL, FAILURE, FUMBLE, SUCCESS
from core_rules.schema.counters import CRITICAL_HIT, SPARE, Counter
from core_rules.schema.keys import Reads
from core_rules.schema.things import PAID_RANK, RANKS_ABOVE, Action, Shown, WorkedFact
from core_rules.text.cleaning import snake_case
from core_rules.text.phrases import listed, quoted

RESERVED_WORDS = (*Reads.PRICE.value, XP_EARNED)
IS_DICE = (
    "is dice, and a formula gives a whole number. Dice go in the dice key of a check or a derived stat, "
    'as in dice = "d20 + might + d6".'
)

_AFTER_PAYING = (".result", ".grants_level", ".targets", ".times")
_ANY_SCORE = (-limits.SCORE, limits.SCORE)
_ANY_NUMBER = (-limits.FORMULA_RESULT, limits.FORMULA_RESULT)


class FormulaAudit:
    def __init__(self, game: Game) -> None:
        self.game, self.plan = game, game.plan
        self.spans: dict[str, Span] = {}
        """The bounds of each number. One whose formula has a mistake is left out."""
        for number in (*self.plan.with_role(Role.SCORE), *self.plan.order, *self.plan.with_role(Role.SCORE)):
            if span := self._span_of(number):
                self.spans[number.key] = span

    def mistakes(self) -> Iterator[Mistake]:
        for use in formula_uses(self.game.definition, self.plan):
            if use.key.dice and use.text in self.game.derived_dice:
                continue
            try:
                formula = parse(use.text)
                yield from list(self.unknown_names(use, formula)) or self._bad_results(use, formula)
                yield from self._moving_in_play(use, formula)
            except Refusal as refusal:
                yield Mistake(use.place, str(refusal))
        for circle in self.plan.ordering.circles:
            numbers = [self.plan.numbers[key] for key in circle[:-1] if key in self.plan.numbers]
            ids = [number.key.rpartition(":")[2] for number in (*numbers, numbers[0])]
            path = " → ".join(ids if len(ids) < 8 else [*ids[:5], "…", ids[0]])
            yield Mistake(numbers[0].place, f"these go in a circle: {path}. Break one link.")

    # Names.

    @cached_property
    def _game_names(self) -> dict[str, None]:
        plan = self.plan
        roles = (Role.SCORE, Role.AVERAGE, Role.DERIVED, *THING_ROLES)
        names = [number.key for role in roles for number in plan.with_role(role)]
        names += [pool.id for pool in self.game.pools]
        names += [*plan.aliases, *(option.key for option in plan.with_role(Role.OPTION))]
        names += [*plan.labels, XP_EARNED]
        return dict.fromkeys(names)

    @cached_property
    def _stat_names(self) -> dict[str, None]:
        """What a formula that is about one stat can read, apart from its own words."""
        return self._game_names | dict.fromkeys([*self.plan.members, *self.plan.fact_values])

    def unknown_names(self, use: Use, formula: Formula) -> Iterator[Mistake]:
        words = use.key.formula.value if use.key.formula else ()
        readable = self._facts_before(use)
        is_after_paying = isinstance(use.part, Action) and use.place.endswith(_AFTER_PAYING)
        if isinstance(use.part, Shown) or is_after_paying:
            readable += [RANKS_ABOVE, PAID_RANK]
        if isinstance(use.part, Action) and ".restores." in use.place:
            readable += outcome_ids(self.game, use.part)
        if isinstance(use.part, Counter) and use.place.endswith(".on_damage"):
            readable += [SPARE, CRITICAL_HIT]
        names = [name for name in formula.names if name not in readable]
        yield from self._unknown(use.place, names, None if use.subjects is None else words)
        yield from unknown(use.place, formula.tables, self.plan.tables)
        yield from self._steps_compared(use.place, formula)
        for among, each in formula.totals:
            if among in self.game.steps_by_id and among not in self.plan.members:
                yield Mistake(
                    use.place, f"{quoted(among)} holds only texts, and a formula can use only numbers."
                )
            else:
                yield from unknown(use.place, [among], self.plan.members)
            if each:
                yield from self._unknown(use.place, each.names, Reads.STAT.value)
                yield from unknown(use.place, each.tables, self.plan.tables)

    def _facts_before(self, use: Use) -> list[str]:
        """The worked-out facts that a formula can read. Each reads only earlier ones, so none circle."""
        facts = list(self.plan.worked_facts) if use.is_of_a_roll and use.subjects is not None else []
        if isinstance(use.part, WorkedFact) and use.part.id in facts:
            return facts[: facts.index(use.part.id)]
        return facts

    def _steps_compared(self, place: str, formula: Formula) -> Iterator[Mistake]:
        """People write class = fighter and skills >= 3, but a step's id is only 1 or 0."""
        for node in ast.walk(formula.tree):
            if not isinstance(node, ast.Compare):
                continue
            for side in operands(node):
                if not (isinstance(side, ast.Name) and self.plan.aliases.get(side.id) == step_key(side.id)):
                    continue
                first = self.plan.members.get(side.id, [""])[0]
                advice = f"Use count({side.id}) or sum({side.id})."
                if first and self.plan.numbers[first].role is Role.OPTION:
                    advice = f'To ask for an option, write it alone, as in "{first}".'
                yield Mistake(place, f"{quoted(side.id)} only says whether that step is in use. {advice}")

    def _unknown(self, place: str, names: Iterable[str], words: tuple[str, ...] | None) -> Iterator[Mistake]:
        """`words` is None for a formula that is about no stat."""
        known = self._game_names if words is None else self._stat_names
        missing = [name for name in names if name not in known and name not in (words or ())]
        for name in [name for name in missing if not self.plan.owners_of_fact(name)][:10]:
            if text := self._explained(name):
                yield Mistake(place, f"{quoted(name)} {text}")
            else:
                yield from unknown(place, [name], [*(words or ()), *known])

    def _explained(self, name: str) -> str | None:
        """Why a name that the game has cannot be used here."""
        if name in self.game.text_names:
            return "is a text, and a formula can use only numbers."
        if name in self.game.derived_dice or dice_of_label(name):
            return IS_DICE
        if name in RESERVED_WORDS:
            return "means nothing here. Name the stat that you mean."
        if name in self.plan.worked_facts:
            return "is worked out only for a thing's actions and changes to rolls, and for later facts."
        if name in self.plan.fact_values:
            return f"is a fact. Say whose, as in sword.{name}, or use sum(items, {name})."
        if name in self.plan.members:
            return f"is a group or tag. Use count({name}) or sum({name})."
        options = [each.key for each in self.plan.with_role(Role.OPTION) if each.key.endswith(f".{name}")]
        return f"could be {listed(options, 'or')}. Write the one that you mean." if options else None

    # What comes and goes in play.

    def _moving_in_play(self, use: Use, formula: Formula) -> Iterator[Mistake]:
        """A counter may not open a step, size a pool or make a build illegal, however indirectly.

        Nor may an item or a condition. Those are absent as issued, so only naming one is a mistake.
        """
        plan = self.plan
        part, _, added_to = use.place.rpartition(".")
        target = plan.numbers.get(plan.target_of(added_to)) if part.endswith((".adds", ".at_least")) else None
        if use.key.in_play and (target is None or target.role is Role.DERIVED):
            return
        read = plan.keys_read(use.text, None)
        if not use.key.in_play or (target and target.role is Role.POOL):
            yield from self._naming_what_passes(use, read)
        if "linked" in formula.names:
            read += plan.expand(link for subject in use.subjects or () for link in subject.links)
        if counters := [plan.changing_in_play[key] for key in read if key in plan.changing_in_play]:
            text = f"this would change with the counter {counters[0]}, which comes and goes in play."
            yield Mistake(use.place, f"{text} Only derived stats, checks and a counter's max can read one.")

    def _naming_what_passes(self, use: Use, read: list[str]) -> Iterator[Mistake]:
        plan = self.plan
        for key in read:
            keys = plan.members.get(key.removeprefix("members:"), ()) if key.startswith("members:") else [key]
            for each in keys:
                if each in plan.numbers and plan.numbers[each].is_switched_in_play:
                    text = f"this would change with {plan.numbers[each].name}, which comes and goes in play."
                    advice = "Derived stats, features, counters, checks and actions can read it."
                    yield Mistake(use.place, f"{text} {advice}")
                    return

    # Bounds.

    def _bad_results(self, use: Use, formula: Formula) -> Iterator[Mistake]:
        for words in self._cases(use.subjects):
            lowest, _ = bounds(formula.tree, _Spans(self, words))
            # The bounds of other numbers are too loose to refuse by, so the shop raises such a price to 0.
            is_certain = _reads_only_the_score(formula) and words.get("score", (0, 0))[0] >= -limits.SCORE
            if use.key.formula is Reads.PRICE and lowest < 0 and is_certain:
                text = f"this could be {lowest:,}, and a price cannot be negative. Wrap it in max(1, …)."
                yield Mistake(use.place, text)
                return

    def _cases(self, subjects: list[Number] | None) -> list[dict[str, Span]]:
        """The bounds of a formula's own words, once for each different stat that it is about."""
        if subjects is None:
            return [{}]
        cases = [self.words_for(each) for each in subjects if each.key in self.spans]
        return list({tuple(case.values()): case for case in cases}.values())

    def words_for(self, subject: Number | None) -> dict[str, Span]:
        if subject is None:
            return {}
        low, high = self.spans.get(subject.key, _ANY_SCORE)
        linked = _around([self.spans.get(key, _ANY_SCORE) for key in self.plan.expand(subject.links)])
        words = {"score": (low, high), "new_score": (low + 1, high + 1), "linked": linked}
        return words | {"cost": _ANY_NUMBER, "so_far": _ANY_NUMBER}

    def _span_of(self, number: Number) -> Span | None:
        if number.role in (Role.STEP, Role.OPTION):
            return 0, 1
        if number.role in THING_ROLES:
            return 0, int(number.highest[0]) if number.highest else limits.SCORE
        if number.role is Role.AVERAGE:
            return self.spans.get(number.average_of[0])
        if number.role is Role.COUNTER:
            low = number.lowest[0] if isinstance(number.lowest[0], int) else -limits.FORMULA_RESULT
            return low, number.base if isinstance(number.base, int) else limits.FORMULA_RESULT
        sizes = [number.base or 0, *(size for _, size in self.plan.budgets.get(number.key, ()))]
        try:
            low = min(self._of_amount(amount, number.subject)[0] for amount in number.lowest or sizes)
            high = max(
                low, *(self._of_amount(amount, number.subject)[1] for amount in number.highest or sizes)
            )
            for source, amount in (
                *self.plan.floors.get(number.key, ()),
                *self.plan.gifts.get(number.key, ()),
            ):
                high = max(high, self._of_amount(amount, source.subject)[1])
            for source, amount in self.plan.additions.get(number.key, ()):
                least, most = self._of_amount(amount, source.subject)
                levels = (
                    max(map(abs, self.spans.get(source.key, _ANY_SCORE)))
                    if isinstance(amount, int) and not source.must_be_equipped
                    else 1
                )
                low, high = low + min(least * levels, 0), high + max(most * levels, 0)
            for source, amount in self.plan.last_words.get(number.key, ()):
                least, most = self._of_amount(amount, source.subject, so_far=(low, high))
                low, high = min(low, least), max(high, most)
        except (Refusal, KeyError):
            return None
        if number.when or self._can_be_absent(number.step_id):
            return _around([(low, high), (0, 0)])
        return clamped(low), clamped(high)

    def _of_amount(self, amount: int | str, subject: str | None, **more_words: Span) -> Span:
        if isinstance(amount, int):
            return amount, amount
        formula = parse(amount)
        words = self.words_for(self.plan.numbers.get(subject or "")) | more_words
        return bounds(formula.tree, _Spans(self, words))

    def _can_be_absent(self, step_id: str) -> bool:
        step = self.game.steps_by_id.get(step_id)
        return step is not None and not step.definition.binds_every_character


class _Spans:
    """The bounds of what one formula reads."""

    def __init__(self, audit: FormulaAudit, words: Mapping[str, Span]) -> None:
        self.audit, self.plan, self.words = audit, audit.plan, words

    def number(self, name: str) -> Span:
        if name in self.words:
            return self.words[name]
        key = self.plan.aliases.get(name, name)
        if key in self.plan.numbers:
            return self.audit.spans.get(key, _ANY_NUMBER)
        if name in self.plan.members:
            return 0, 1
        if name in self.plan.worked_facts:
            return _ANY_NUMBER
        if name in self.plan.labels:
            return self.plan.labels[name], self.plan.labels[name]
        if name in self.plan.fact_values or self.plan.owners_of_fact(name):
            values = self.plan.fact_values[name.rpartition(".")[2]]
            return min(0, *values), max(0, *values)
        return 0, limits.FORMULA_RESULT

    def table(self, name: str) -> Span:
        return _around([(0, 0), *((value, value) for _, value in self.plan.tables.get(name, ()))])

    def total(self, function: str, among: str, each: ast.expr | None) -> Span:
        members = [self.plan.numbers[key] for key in self.plan.members.get(among, ())]
        count = most_members(self.plan, among)
        scores = _around([self.audit.spans.get(member.key, _ANY_SCORE) for member in members])
        if each is not None:
            links = self.plan.expand(link for member in members for link in member.links)
            words = {"score": scores, "linked": _around([self.audit.spans.get(k, _ANY_SCORE) for k in links])}
            scores = bounds(each, _Spans(self.audit, words))
        if function == "count":
            return 0, count
        return min(scores[0] * count, scores[0], 0), max(scores[1] * count, scores[1], 0)


def outcome_ids(game: Game, action: Action) -> list[str]:
    """Those that its check can have."""
    check = game.check_of.get(action.check or "")
    if not (check or action.roll):
        return []
    outcomes = (*(check.outcomes if check else (SUCCESS, FAILURE)), CRITICAL, FUMBLE)
    return [snake_case(outcome.name) for outcome in outcomes]


def _reads_only_the_score(formula: Formula) -> bool:
    return set(formula.names) <= {"score", "new_score"} and not (formula.tables or formula.totals)


def _around(spans: list[Span]) -> Span:
    """The narrowest span that holds them all."""
    return min((low for low, _ in spans), default=0), max((high for _, high in spans), default=0)
