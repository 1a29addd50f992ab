"""Mistakes in what things give, raise, change and offer, apart from those in their formulas."""

from collections.abc import Iterator
from functools import cached_property

from core_rules import limits
from core_rules.engine.game import Game
from core_rules.engine.numbers import THING_ROLES, Number, Role
from core_rules.errors import Refusal
from core_rules.formulas.formula import parse
from core_rules.rulebook.belongings_audit import belongings_mistakes
from core_rules.rulebook.dice_audit import unrollable
from core_rules.rulebook.formula_audit import RESERVED_WORDS, outcome_ids
from core_rules.rulebook.mistakes import Mistake, repeated, unknown
from core_rules.schema.parts import Part, declarations, parts_of
from core_rules.schema.things import ANY, EQUIPPED, ITSELF, PRICE, RESULT, Action, RollChange, Thing
from core_rules.text.cleaning import name_key
from core_rules.text.phrases import quoted

_OF_EVERY_GAME = ("damage", "healing")
"""The tags of an action's result."""


class ThingAudit:
    def __init__(self, game: Game) -> None:
        self.game, self.plan = game, game.plan
        self.parts = [
            part for part in parts_of(game.definition) if isinstance(part.model, Action | RollChange)
        ]
        self.counters = dict.fromkeys(counter.id for counter in game.counters)

    def mistakes(self) -> Iterator[Mistake]:
        game = self.game
        if game.items:
            yield from repeated("items", map(name_key, game.gear_names.values()))
        yield from belongings_mistakes(game)
        yield from repeated("conditions", [name_key(each.name) for each in game.conditions.values()])
        yield from repeated("actions", [action.name for action in game.definition.actions])
        for fact in game.definition.facts:
            yield from unknown(f"facts.{fact.id}.each", fact.each, self.plan.members)
        for condition in game.conditions.values():
            if condition.on_damage:
                yield from unknown(
                    f"conditions.{condition.id}.on_damage.check", [condition.on_damage.check], game.check_of
                )
        for number in self.plan.numbers.values():
            if number.thing is not None:
                yield from unknown(f"{number.place}.becomes", number.becomes, self._derived)
                if any(action.each for action in number.thing.actions):
                    yield Mistake(f"{number.place}.actions", "each belongs in the game's own [[actions]].")
                yield from repeated(f"{number.place}.actions", [each.name for each in number.thing.actions])
                yield from unknown(f"{number.place}.at_least", number.at_least, self._raisable)
                yield from unknown(f"{number.place}.gives", number.gives, self._givable)
                yield from unknown(f"{number.place}.forbids", number.thing.forbids, self._roll_tags)
                for other in number.thing.payments:
                    yield from unknown(f"{number.place}.payments", other.tags, self._roll_tags)
                    yield from unknown(f"{number.place}.payments", filter(None, [other.cost]), self.counters)
                yield from self._facts(number)
                yield from self._lasting_effects(number)
        for part in self.parts:
            yield from _dice(part)
            if isinstance(part.model, Action):
                yield from self._action(part.place, *self._in_full(part))
            elif isinstance(part.model, RollChange):
                yield from self._roll_change(part.place, part.model)

    @cached_property
    def _raisable(self) -> dict[str, None]:
        return dict.fromkeys(key for key in self.game.names if key not in self.plan.pools)

    @cached_property
    def _derived(self) -> dict[str, None]:
        return dict.fromkeys(number.key for number in self.plan.with_role(Role.DERIVED))

    @cached_property
    def _givable(self) -> dict[str, None]:
        numbers = self.plan.numbers.values()
        return dict.fromkeys(n.key for n in numbers if n.is_entry or n.role in THING_ROLES) | self.counters

    @cached_property
    def _spendable(self) -> dict[str, object]:
        return {**self.counters, **self.game.gear_names}

    @cached_property
    def _choices(self) -> dict[str, None]:
        """The tags that make a cost a choice between counters."""
        return dict.fromkeys(tag for counter in self.game.counters for tag in counter.tags)

    @cached_property
    def _roll_tags(self) -> dict[str, None]:
        tags = [tag for part in self.parts if isinstance(part.model, Action) for tag in part.model.tags]
        tags += [tag for defaults in self.game.definition.action_defaults for tag in defaults.among]
        tags += [ITSELF, *self.plan.worked_facts]
        tags += [*_OF_EVERY_GAME, *(check.id for check in self.game.checks), *self.plan.members]
        tags += [key for key, number in self.plan.numbers.items() if number.thing or key in self.game.names]
        return dict.fromkeys([*tags, *(derived.id for derived in self.game.derived)])

    def _facts(self, number: Number) -> Iterator[Mistake]:
        """A fact's name must mean nothing else, or a formula could read the one for the other."""
        assert number.thing is not None
        plan = self.plan
        for name, fact in number.thing.facts.items():
            is_built_in = name == EQUIPPED or (name == PRICE and number.role is Role.ITEM)
            taken = (plan.numbers, plan.aliases, plan.members, plan.labels, plan.worked_facts)
            is_taken = any(name in names for names in taken)
            if is_built_in or (not isinstance(fact, str) and (is_taken or name in RESERVED_WORDS)):
                text = f"{quoted(name)} already means something else in formulas."
                yield Mistake(f"{number.place}.facts", f"{text} Give the fact another name.")

    def _lasting_effects(self, number: Number) -> Iterator[Mistake]:
        """What comes and goes in play sizes no pool and issues no gear. A counter moves no score."""
        plan = self.plan
        counter = plan.changing_in_play.get(number.key) if number.role is Role.FEATURE else None
        if not (counter or number.key in plan.passing):
            return
        targets = {
            "adds": [plan.target_of(name) for name in number.adds],
            "at_least": list(number.at_least),
            "gives": [plan.gift_key(number, name) for name in number.gives],
        }
        for key, keys in targets.items():
            for target in [plan.numbers[each] for each in keys if each in plan.numbers]:
                is_kept = target.role is Role.POOL or target.is_gear
                if is_kept or (counter and target.role is Role.SCORE):
                    text = f"{number.name} comes and goes in play, so it cannot change {target.name}."
                    yield Mistake(f"{number.place}.{key}", f"{text} Put that on an option or an entry.")

    def _in_full(self, part: Part) -> tuple[Action, bool]:
        """An action with its defaults, and whether it follows from one that keeps its thing going."""
        action, thing = part.model, part.parent.model if part.parent else None
        assert isinstance(action, Action)
        number = self.plan.numbers.get(thing.id) if isinstance(thing, Thing) else None
        offered = self.game.actions_of(number) if number and number.thing is thing else ()
        whole = next((each for each in offered if each.name == action.name), action)
        return whole, any(each.holds for each in offered)

    def _action(self, place: str, action: Action, is_held: bool) -> Iterator[Mistake]:
        yield from unknown(f"{place}each", action.each, self.plan.members)
        yield from unknown(f"{place}cost", action.cost, self._spendable | self._choices)
        choices = [name for name in action.cost if name in self._choices and name not in self._spendable]
        if len(choices) > 1:
            yield Mistake(f"{place}cost", "only one part of a cost can be a choice between counters.")
        is_any_amount = len(action.cost) == 1 and action.cost.keys() <= self.counters.keys()
        if not choices and ((action.higher and not (is_any_amount or is_held)) or action.rank != 1):
            text = "rank and higher need a choice of cost. Name a tag that some counters have."
            yield Mistake(f"{place}cost", text)
        if any(isinstance(amount, int) and amount < 1 for amount in action.cost.values()):
            yield Mistake(f"{place}cost", "a cost must be at least 1.")
        yield from unknown(f"{place}restores", action.restores, self.counters)
        for key in ("starts", "grants", "holds"):
            yield from unknown(f"{place}{key}", filter(None, [getattr(action, key)]), self.game.conditions)
        if action.grants and action.effect:
            yield Mistake(f"{place}grants", "an action has either this key or effect. Add a second action.")
        if isinstance(action.targets, int) and action.targets < 1:
            yield Mistake(f"{place}targets", f'must be at least 1, or "{ANY}".')
        if isinstance(action.times, int) and not 1 <= action.times <= limits.ACTION_TIMES:
            yield Mistake(f"{place}times", f"must be 1 to {limits.ACTION_TIMES}.")
        if action.grants_level and not action.grants:
            yield Mistake(f"{place}grants", "is missing. Name the condition that grants_level is for.")
        reads_result = RESULT in (action.grants_level, *action.restores.values())
        if (action.effect or action.higher or reads_result) and not action.result:
            yield Mistake(f"{place}result", f"is missing. Add the dice of the {action.effect or 'result'}.")
        yield from self._check_of_action(place, action)

    def _check_of_action(self, place: str, action: Action) -> Iterator[Mistake]:
        if action.check and action.roll:
            yield Mistake(f"{place}roll", "an action has either this key or check, and not both.")
        if action.check:
            yield from unknown(f"{place}check", [action.check], self.game.check_of)
        if action.outcomes and not (action.check or action.roll):
            yield Mistake(f"{place}outcomes", "it rolls nothing that has outcomes. Add a check or a roll.")
        if action.difficulty is not None and not (action.check or action.roll):
            yield Mistake(f"{place}difficulty", "it makes no check. Add a check or a roll.")
        if known := outcome_ids(self.game, action):
            yield from unknown(f"{place}outcomes", action.outcomes, known)

    def _roll_change(self, place: str, change: RollChange) -> Iterator[Mistake]:
        yield from unknown(f"{place}tags", change.tags, self._roll_tags)
        if not any(change.model_dump(exclude={"tags", "only", "when"}).values()):
            yield Mistake(place.removesuffix("."), "it changes nothing. Add a bonus or an edge.")
        is_second_throw = change.edge == "advantage" and set(change.tags) <= {"damage", "healing"}
        if change.optional and not (change.result or (is_second_throw and not change.bonus)):
            text = "only a result, or advantage on damage or healing, can be optional. Add its dice."
            yield Mistake(f"{place}optional", text)
        if change.only:
            yield from self._only(f"{place}only", change.only)

    def _only(self, place: str, text: str) -> list[Mistake]:
        try:
            formula = parse(text)
        except Refusal as refusal:
            return [Mistake(place, str(refusal))]
        if formula.tables or formula.totals or "/" in text:
            return [Mistake(place, 'takes only tags, as in "melee and not heavy". Put the rest in when.')]
        return unknown(place, formula.names, self._roll_tags)


def _dice(part: Part) -> Iterator[Mistake]:
    for declared in declarations(type(part.model)):
        if declared.key.dice and (text := getattr(part.model, declared.name)):
            yield from unrollable(f"{part.place}{declared.name}", text)
