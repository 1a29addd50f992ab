"""A game, compiled: its steps, its plan, and the indexes that the rules work from."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property, partial

from core_rules.character.build import listed_key
from core_rules.character.state import CharacterState
from core_rules.dice.expression import Expression
from core_rules.dice.reading import dice_of_label
from core_rules.engine.actions import actions_of
from core_rules.engine.catalogue import catalogue_of
from core_rules.engine.compiling import numbers_of, steps_of
from core_rules.engine.levels import least_xp, level_by_xp_alone, reads_only_xp
from core_rules.engine.money import Currency
from core_rules.engine.numbers import Number, Role, step_key
from core_rules.engine.plan import XP_EARNED, Plan
from core_rules.engine.preferences import Preference, preferences
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.scaled import ScaledStep, scale_key
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step
from core_rules.engine.uses import formula_uses, work_of
from core_rules.schema.checks import Check
from core_rules.schema.extras import Upgrade
from core_rules.schema.game import FORMAT, GameDefinition
from core_rules.schema.scaled import Average
from core_rules.schema.things import Action
from core_rules.text.cleaning import name_key, snake_case
from core_rules.text.names import initials
from core_rules.text.phrases import name_from_id

ScoredStep = StatStep | ScaledStep


class Game:
    """One version of a game. Two are equal if they mean the same, however their keys were ordered."""

    def __init__(self, definition: GameDefinition) -> None:
        self.definition = definition
        self.id, self.name, self.description = definition.id, definition.name, definition.description
        self.xp_name, self.level = definition.xp_name, definition.level
        self.pools, self.upgrades = definition.pools, definition.upgrades
        self.derived = tuple(derived for derived in definition.derived if not derived.dice)
        self.derived_for_each = tuple(derived for derived in self.derived if derived.each)
        self.derived_dice = {derived.id: derived for derived in definition.derived if derived.dice}
        """These are no numbers, so the plan knows nothing of them."""
        self.checks, self.counters = definition.checks, definition.counters
        self.features = {feature.id: feature for feature in definition.features}
        self.currency = Currency(definition.coins)
        coins = [coin.as_item for coin in definition.coins]
        self.catalogue = catalogue_of(definition.items)
        self.items = {item.id: item for item in (*self.catalogue, *coins)}
        self.conditions = {condition.id: condition for condition in definition.conditions}
        self._actions: dict[str, tuple[Action, ...]] = {}

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Game) and self.digest == other.digest)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[type["Game"], tuple[GameDefinition], dict[str, str]]:
        """What is compiled holds functions, which cannot be pickled."""
        return Game, (self.definition,), self._as_stored

    def with_equal_definition(self, definition: GameDefinition) -> "Game":
        game = Game(definition)
        vars(game).update(self._as_stored)
        return game

    @property
    def _as_stored(self) -> dict[str, str]:
        """What a copy need not work out again."""
        return {"as_json": self.as_json, "digest": self.digest}

    @cached_property
    def as_json(self) -> str:
        """The game as it is stored, and as a character file carries it."""
        keys = self.definition.model_dump(mode="json", exclude_defaults=True)
        return json.dumps({"format": FORMAT, **keys}, ensure_ascii=False, separators=(",", ":"))

    @cached_property
    def digest(self) -> str:
        ordered = json.dumps(json.loads(self.as_json), sort_keys=True)
        return hashlib.sha256(ordered.encode()).hexdigest()[:32]

    # Compiling.

    @cached_property
    def steps(self) -> list[Step]:
        return steps_of(self.definition)

    @cached_property
    def all_numbers(self) -> list[Number]:
        """With any that share a key, for the audit to find."""
        return numbers_of(self.definition, self.steps, self.catalogue)

    @cached_property
    def plan(self) -> Plan:
        pools = [*(pool for step in self.steps for pool in step.budget_pools), *self.pools]
        tables = {table.id: table.rows for table in self.definition.tables}
        labels, requires, facts = self._score_labels(), self.definition.requires, self.definition.facts
        return Plan(self.all_numbers, pools, tables, labels, requires, self.counters, facts)

    def _score_labels(self) -> dict[str, int]:
        """The score that each label stands for. A label that means two scores stands for none."""
        meanings: dict[str, set[int]] = {}
        for step in self.scored_steps:
            for score, label in step.labels.items():
                meanings.setdefault(snake_case(label), set()).add(score)
        return {label: min(scores) for label, scores in meanings.items() if len(scores) == 1}

    @cached_property
    def work(self) -> int:
        """Roughly how many operations it takes to judge one build."""
        return work_of(self.definition, self.plan)

    @cached_property
    def starting_xp(self) -> int:
        return max(self.definition.starting_xp, self.xp_of_starting_level or 0)

    @cached_property
    def xp_of_starting_level(self) -> int | None:
        """None if no XP gives every character that level, which the audit refuses."""
        level = self.definition.starting_level
        if level == 1:
            return 0
        if not (self.level and reads_only_xp(self.plan)) or self.level.within_range(level) != level:
            return None
        return least_xp(partial(level_by_xp_alone, self.plan), level)

    @cached_property
    def reads_xp_earned(self) -> bool:
        """Whether an award can change anything but the balance."""
        for use in formula_uses(self.definition, self.plan):
            formula = self.plan.formula(use.text)
            parts = [formula, *(each for _, each in formula.totals if each)]
            if any(XP_EARNED in part.names for part in parts):
                return True
        return False

    @cached_property
    def steps_that_follow_play(self) -> frozenset[str]:
        """The ids of the steps that a level, a purchase or an adjustment may open or widen."""
        found = {step.id for step in self.steps if step.definition.when}
        if self.reads_xp_earned or self.derived or self.features:
            with_formulas = [use.place.split(".") for use in formula_uses(self.definition, self.plan)]
            found.update(place[1] for place in with_formulas if place[0] == "steps")
            found.update(step.id for step in self.stat_steps if step.definition.pool)
        return frozenset(found)

    @cached_property
    def what_looks_up(self) -> dict[str, str]:
        """By table, the name whose value picks a row, where a formula reads it with one name alone."""
        names: dict[str, str] = {}
        for use in formula_uses(self.definition, self.plan):
            formula = self.plan.formula(use.text)
            if len(formula.tables) == len(formula.names) == 1:
                names.setdefault(formula.tables[0], formula.names[0])
        return names

    @cached_property
    def has_requirements_in_play(self) -> bool:
        of_numbers = [each for number in self.all_numbers for each in number.requires]
        return any(requirement.in_play for requirement in (*self.definition.requires, *of_numbers))

    # Indexes.

    @cached_property
    def steps_by_id(self) -> dict[str, Step]:
        return {step.id: step for step in self.steps}

    @cached_property
    def keys_of_steps(self) -> frozenset[str]:
        return frozenset(step_key(step.id) for step in self.steps)

    @cached_property
    def choice_steps(self) -> list[ChoiceStep]:
        return [step for step in self.steps if isinstance(step, ChoiceStep)]

    @cached_property
    def scored_steps(self) -> list[ScoredStep]:
        return [step for step in self.steps if isinstance(step, (StatStep, ScaledStep))]

    @cached_property
    def stat_steps(self) -> list[StatStep]:
        """The point buys and the lists."""
        return [step for step in self.steps if isinstance(step, StatStep)]

    @cached_property
    def gear_steps(self) -> list[StatStep]:
        return [step for step in self.stat_steps if step.definition.gear]

    @cached_property
    def gear_names(self) -> dict[str, str]:
        """The name of each item of the catalogue and each gear entry, by id."""
        return {each.key: each.name for each in self.all_numbers if each.is_gear and not each.is_template}

    @cached_property
    def gear_ids(self) -> dict[str, str]:
        """Their ids, by the `name_key` of a name or, for the catalogue, of an id or another name."""
        by_id = {name_key(spelling): key for key in self.items for spelling in (key, key.replace("_", " "))}
        by_id |= {name_key(name): item.id for item in self.catalogue for name in item.also}
        return by_id | self.currency.ids | {name_key(name): key for key, name in self.gear_names.items()}

    @cached_property
    def price_list(self) -> dict[str, str]:
        """The price of all that is for sale, by name. Without coins, nothing is."""
        currency, prices = self.currency, {}
        for item in self.catalogue if currency.coins else ():
            if item.price is not None:
                bundle = f" for {item.bundle:,}" if item.bundle > 1 else ""
                prices[item.name] = currency.text(currency.price(item.price)) + bundle
        return prices

    @cached_property
    def averages(self) -> list[Average]:
        """The Groups of every step."""
        return [group for step in self.steps if isinstance(step, ScaledStep) for group in step.groups]

    @cached_property
    def step_of(self) -> dict[str, ScoredStep]:
        """The step of each score that the game lists, by key."""
        return {key: step for step in self.scored_steps for key in step.names}

    def step_for(self, key: str) -> ScoredStep | None:
        """The step of a score, which may be a character's own entry."""
        number = self.plan.numbers.get(listed_key(key))
        if number is None or number.role is not Role.SCORE:
            return None
        return next(step for step in self.scored_steps if step.id == number.step_id)

    @cached_property
    def _dice_by_step(self) -> dict[str, dict[int, Expression]]:
        return {
            step.id: {score: dice for score, label in step.labels.items() if (dice := dice_of_label(label))}
            for step in self.scored_steps
        }

    @cached_property
    def keys_with_dice(self) -> list[str]:
        return [key for key, step in self.step_of.items() if self._dice_by_step[step.id]]

    def dice_labels(self, key: str) -> dict[int, Expression]:
        """The dice that each score of a stat is, where its label says so."""
        number = self.plan.numbers.get(listed_key(key))
        return self._dice_by_step[number.step_id] if number and number.role is Role.SCORE else {}

    def actions_of(self, number: Number) -> tuple[Action, ...]:
        """All that a thing offers. A player's own things are not remembered."""
        if number.thing is None:
            return ()
        if self.plan.numbers.get(number.key) is not number:
            return actions_of(self.definition, number.thing, number.tags)
        if number.key not in self._actions:
            self._actions[number.key] = actions_of(self.definition, number.thing, number.tags)
        return self._actions[number.key]

    def is_entry(self, key: str) -> bool:
        """Whether a number is one that a character has only once it is taken."""
        number = self.plan.numbers.get(listed_key(key))
        return number is not None and number.is_entry

    @cached_property
    def names(self) -> dict[str, str]:
        """The name of every number that the game lists and that can be bought or adjusted, by key."""
        names: dict[str, str] = {}
        for role in (Role.SCORE, Role.DERIVED):
            names |= {number.key: number.name for number in self.plan.with_role(role)}
        return names | {pool.id: pool.name for pool in self.pools if pool.lasting}

    @cached_property
    def short_names(self) -> dict[str, tuple[str, ...]]:
        """What else people type for each derived stat on a sheet, such as HP and AC."""
        found: dict[str, tuple[str, ...]] = {}
        for each in self.definition.derived:
            if not each.each and each.id not in self.definition.sheet.hide:
                found[each.id] = (each.short, self.initials_for(each.name))
        return found

    def initials_for(self, name: str) -> str:
        """Blank where they are a real name, which comes first, or have a digit, and so could be dice."""
        letters = initials(name)
        is_free = " " in name and letters.isalpha() and letters.casefold() not in self._real_names
        return letters if is_free else ""

    @cached_property
    def _real_names(self) -> frozenset[str]:
        names = [*self.names, *self.names.values(), *(counter.name for counter in self.counters)]
        return frozenset(name.casefold() for name in names)

    def name_of(self, key: str, character: CharacterState) -> str:
        """The name of one of a character's numbers, even one that it has since lost."""
        if entry := character.build.own_entry(key) or character.progress.written.get(key):
            return entry.name
        if thing := self.items.get(key) or self.features.get(key) or self.conditions.get(key):
            return thing.name
        return self.names.get(key) or name_from_id(key.partition("/")[2] or key)

    @cached_property
    def text_names(self) -> dict[str, str]:
        return {key: name for step in self.steps for key, name in step.text_names.items()}

    @cached_property
    def upgrade_of(self) -> dict[str, Upgrade]:
        """The upgrade that raises each key. A step's own entries are under `any_own_key`."""
        return {key: upgrade for upgrade in self.upgrades for key in self.keys_raised(upgrade)}

    def upgrade_for(self, key: str) -> Upgrade | None:
        """The upgrade that raises a number, which may be a character's own entry."""
        return self.upgrade_of.get(listed_key(key))

    @cached_property
    def pools_in_the_shop(self) -> frozenset[str]:
        """The ids of the lasting pools that pay for an upgrade."""
        return frozenset(pool_id for upgrade in self.upgrades for pool_id in upgrade.pool)

    @cached_property
    def pools_at_one_price(self) -> frozenset[str]:
        """Those of them whose steps ask for each stat just what the shop does."""
        pool_ids = set(self.pools_in_the_shop)
        for step in self.stat_steps:
            for key, terms in step.terms.items():
                if self.pools_in_the_shop.isdisjoint(terms.pools):  # an overflow sets its own rate
                    continue
                upgrade = self.upgrade_for(key)
                if upgrade is None or upgrade.price not in ("cost", None if terms.costs else terms.cost):
                    pool_ids -= set(self.plan.with_overflow(terms.pools))
        return frozenset(pool_ids)

    @cached_property
    def entries_that_bring_picks(self) -> frozenset[str]:
        """The entries that pools buy in play and that other budgets follow, as spells follow a feat."""
        plan = self.plan
        read = plan.all_needed_by(key for key in plan.pools if key not in self.pools_in_the_shop)
        bought = [key for key in read if key in self.upgrade_of and self.upgrade_of[key].pool]
        return frozenset(key for key in bought if self.is_entry(key))

    @cached_property
    def pools_best_left_for_the_shop(self) -> frozenset[str]:
        """The ids of those that buy something there which they cannot buy in a step."""
        found = set()
        for upgrade in self.upgrades:
            for step in dict.fromkeys(self.step_for(key) for key in self.keys_raised(upgrade)):
                found |= set(upgrade.pool) - set(self.plan.with_overflow(step.pool_ids if step else ()))
        return frozenset(found)

    def keys_raised(self, upgrade: Upgrade) -> list[str]:
        keys = self.expand(upgrade.stats)
        if upgrade.raises_scale:
            return [scale_key(key) for key in keys]
        return keys

    @cached_property
    def check_of(self) -> dict[str, Check]:
        """The check that rolls each key. A step's own entries are under `any_own_key`."""
        return {key: check for check in self.checks for key in self.expand(check.stats)}

    @cached_property
    def preferences(self) -> list[Preference]:
        """What its suggestions want, in the order in which they are followed."""
        return preferences(self.definition.suggestions, self.plan)

    def preferences_for(self, step: Step) -> list[Preference]:
        return [each for each in self.preferences if each.step_id == step.id]

    def expand(self, ids: Iterable[str]) -> list[str]:
        """The ids, with that of a step, group or tag replaced by the keys of its stats."""
        return self.plan.expand(ids)
