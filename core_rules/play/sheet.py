"""A character's numbers as they stand, worked out from what was decided."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from core_rules import limits
from core_rules.character.belongings import Inventory, Item
from core_rules.character.build import Build, OwnEntry
from core_rules.character.ledger import Kind, LedgerEntry, Progress
from core_rules.character.state import CharacterState
from core_rules.creation.judging import Assessment, assess
from core_rules.engine import counters
from core_rules.engine.counters import CounterState
from core_rules.engine.evaluate import evaluate
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.gear import Gear
from core_rules.engine.numbers import Role
from core_rules.engine.own_things import own_counters
from core_rules.engine.problems import Code, Excess, Problem
from core_rules.engine.requirements import unmet
from core_rules.engine.sharing import Balance
from core_rules.engine.spending import facts_of
from core_rules.engine.things import InForce, things_in_force
from core_rules.play.renamed_pools import new_pool_ids
from core_rules.play.rows import Section, Text
from core_rules.play.sections import sections_of, texts_of
from core_rules.text.cleaning import fold
from core_rules.wording.problems import Verdict


@dataclass(frozen=True)
class Sheet:
    """`made_under` is the version of the game at creation; `latest` is the table's, if it has one."""

    made_under: Game
    character: CharacterState
    latest: Game | None = None

    @classmethod
    def of_new(cls, game: Game, build: Build) -> "Sheet":
        """A character as Finish leaves it, with the XP that creation gives."""
        xp = assess(game, build, Progress()).verdict.xp
        return cls(game, CharacterState(build, Progress(xp=xp, earned=xp)))

    @property
    def build(self) -> Build:
        return self.character.build

    @property
    def progress(self) -> Progress:
        return self.character.progress

    @property
    def current(self) -> Game:
        """The version that prices, caps, requirements and dice come from."""
        return self.latest or self.made_under

    @cached_property
    def evaluation(self) -> Evaluation:
        return self._by_its_own_rules()

    def _by_its_own_rules(self, only: frozenset[str] | None = None) -> Evaluation:
        follow = self.current.definition.derived_follow_upgrades
        return evaluate(self.made_under, self.character, derived_follow_upgrades=follow, only=only)

    @cached_property
    def by_current_rules(self) -> Evaluation:
        """Where the current version's formulas find their numbers. Those on the sheet are as it has them."""
        if self.current == self.made_under:
            return self.evaluation
        lacking = [step.id for step in self.current.steps if self._lacks(step.id)]
        return evaluate(self.current, self.character, without=lacking, known=self.evaluation)

    def pool_sizes(self, pool_ids: frozenset[str]) -> Mapping[str, int]:
        """By the current rules, for a sheet of which nothing else is asked."""
        if self.current == self.made_under:
            return self._by_its_own_rules(only=pool_ids).held
        return self.by_current_rules.held

    def _lacks(self, step_id: str) -> bool:
        """Whether the character has nothing of a step. Its stats may have been under another id."""
        if self.evaluation.in_use(step_id):
            return False
        step = self.current.steps_by_id[step_id]
        had = [self.made_under.step_of.get(stat.id) for stat in step.all_stats]
        return not any(each and self.evaluation.in_use(each.id) for each in had)

    # Numbers.

    @cached_property
    def names(self) -> dict[str, str]:
        """The name of each number that this character can buy or have adjusted, by key."""
        value = self.evaluation.as_issued.value
        names = {key: name for key, name in self.made_under.names.items() if value(key) is not None}
        return names | {key: entry.name for key, entry in self.evaluation.own.items()}

    @cached_property
    def labels(self) -> dict[str, str]:
        """As `names`, but in full where another shares the name, as an own entry may."""
        dice = [derived.name for derived in self.made_under.derived_dice.values()]
        uses = Counter(map(fold, [*self.names.values(), *dice]))
        return {
            key: self.name_in_full(key) if uses[fold(name)] > 1 else name for key, name in self.names.items()
        }

    def name_in_full(self, key: str) -> str:
        holder = self.made_under.step_for(key) or self.made_under
        return f"{self.names[key]} ({holder.name})"

    @cached_property
    def scores(self) -> dict[str, int]:
        """The value of each stat and entry that the game lists and this character has a step for."""
        return {key: self.values[key] for key in self.made_under.step_of if key in self.values}

    @cached_property
    def values(self) -> dict[str, int]:
        """Everything in `names`, and the Groups. Gear is as it was issued, as the ledger counts it."""
        evaluation, averages = self.evaluation, self.made_under.plan.with_role(Role.AVERAGE)
        keys = [*self.names, *(number.key for number in averages if number.key in evaluation.held)]
        if evaluation.as_issued is not evaluation:  # an item or a condition may bring a number with it
            keys += [key for key in evaluation.held if key in self.made_under.names]
        values = {key: evaluation.value(key) or 0 for key in keys}
        for key in evaluation.circumstances.carried.keys() & values.keys():
            values[key] = evaluation.as_issued.value(key) or 0
        return values

    @cached_property
    def own_values(self) -> dict[str, int]:
        """The values with no item, condition or `at_least` in them. Prices and caps go by these."""
        as_issued = self.evaluation.as_issued
        if as_issued is self.evaluation and not as_issued.raised:
            return self.values
        values = {key: as_issued.value(key) or 0 for key in self.values}
        for key, (_, points) in as_issued.raised.items():
            values[key] -= points
        return values

    def name_of(self, key: str) -> str:
        """The name of a number, even one that the character has since lost. Nothing is evaluated."""
        return self.made_under.name_of(key, self.character)

    def text_of(self, key: str) -> str:
        """A number as the ledger counts it and the sheet writes it; for a Scale, the whole pair."""
        step = self.made_under.step_for(key)
        if step is None:
            return str(self.own_values[key])
        stat = step.stat_of.get(key)
        return step.show(stat.id if stat else key, self.own_values)

    @cached_property
    def pools(self) -> dict[str, Balance]:
        """Each lasting pool that the character has, with all that was spent at creation and since."""
        balances = {}
        for pool in self.current.pools:
            if not pool.lasting or pool.id not in self.by_current_rules.values:
                continue
            size, spent = self.by_current_rules.values[pool.id], 0
            for key in self.ledger_pool_ids(pool.id):
                spent += self.progress.spent.get(key, 0)
                if key != pool.id:
                    size += self.progress.bought.get(key, 0) + self.progress.adjusted.get(key, 0)
                if at_creation := self.creation.spending.balances.get(key):
                    given_back = at_creation.size - self.creation.spending.sizes[key]
                    size, spent = size + given_back, spent + at_creation.spent
            balances[pool.id] = Balance(pool, size, spent)
        return balances

    @cached_property
    def new_pool_ids(self) -> dict[str, str]:
        """The id that the current version has for each lasting pool that it has renamed."""
        return new_pool_ids(self.made_under, self.current)

    def ledger_pool_ids(self, pool_id: str) -> list[str]:
        """The ids under which the character has a pool of the current version, the older ones first."""
        return [*(old for old, new in self.new_pool_ids.items() if new == pool_id), pool_id]

    def without_outdated_warnings(self, verdict: Verdict) -> Verdict:
        """A verdict on the build, less what it says is left in a lasting pool that play has since changed."""
        findings = []
        for finding in verdict.findings:
            now = self.pools.get(finding.key) if finding.code is Code.UNSPENT else None
            if now is None or now.left == finding.values["left"]:
                findings.append(finding)
        return replace(verdict, findings=findings)

    @cached_property
    def creation(self) -> Assessment:
        """What was decided, which says where each point went."""
        return assess(self.made_under, self.build, self.progress)

    # What a sheet shows.

    @property
    def xp_title(self) -> str:
        """The game's name for its XP, fit to start a line."""
        name = self.current.xp_name
        return name[0].upper() + name[1:]

    @property
    def open_pools(self) -> list[Balance]:
        """The lasting pools that have ever held a point."""
        return [balance for balance in self.pools.values() if balance.size or balance.spent]

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each choice made, as the step's name and the option's."""
        steps = [step for step in self.made_under.choice_steps if self.evaluation.in_use(step.id)]
        return [(step.name, name) for step in steps if (name := step.chosen_name(self.build))]

    @cached_property
    def texts(self) -> list[Text]:
        return texts_of(self.made_under, self.evaluation)

    @cached_property
    def sections(self) -> list[Section]:
        return sections_of(self.made_under, self.evaluation)

    @cached_property
    def counters(self) -> list[CounterState]:
        """The counters of both versions, as the table's defines them, and then the player's own."""
        found = {}
        for evaluation in dict.fromkeys([self.evaluation, self.by_current_rules]):
            for definition in evaluation.plan.counters.values():
                if counter := counters.of(evaluation, definition):
                    found[counter.key] = counter
        listed = list(found.values())[: limits.COUNTERS]
        own = own_counters(self.evaluation, listed)
        return listed + [counter for counter in own if counter.key not in found]

    @cached_property
    def things(self) -> list[InForce]:
        return things_in_force(self.evaluation)

    @cached_property
    def things_for_actions(self) -> list[InForce]:
        """The few that change rolls or costs, which are looked through for each action."""
        return [each for each in self.things if each.thing.rolls or each.thing.payments]

    @cached_property
    def gear(self) -> Gear:
        return Gear(self.made_under, self.evaluation.as_issued)

    @property
    def inventory(self) -> Inventory:
        """What is stored, with the gear of the build and of later purchases in it."""
        return self.gear.inventory

    @property
    def belongings(self) -> tuple[Item, ...]:
        return self.inventory.items

    # Changes.

    def with_build(self, build: Build) -> "Sheet":
        return replace(self, character=replace(self.character, build=build))

    def with_progress(self, progress: Progress) -> "Sheet":
        return replace(self, character=replace(self.character, progress=progress))

    def with_gear_settled(self) -> "Sheet":
        """With its belongings stored as it shows them, so that a change meets what is really carried."""
        return self.with_progress(replace(self.progress, inventory=self.inventory))

    def after(self, entry: LedgerEntry, undone: LedgerEntry | None = None) -> "Sheet":
        return replace(self, character=self.character.after(entry, undone))

    def with_written(self, key: str, entry: OwnEntry) -> "Sheet":
        """The sheet with a new own entry at 0, ready to be bought or granted."""
        written = {**self.progress.written, key: replace(entry, score=0)}
        return self.with_progress(replace(self.progress, written=written))

    def entry_for(self, kind: Kind, key: str, points: int) -> LedgerEntry:
        """A ledger entry that changes one number. For an own entry written in play it carries the words."""
        return LedgerEntry(kind, stat=key, points=points, written=self.progress.written.get(key))

    def shares(self, key: str) -> bool:
        """Whether the table's version still has this number, as the same kind of thing."""
        if key not in self.names:
            return False
        if self.current is self.made_under:
            return True
        step, current_step = self.made_under.step_for(key), self.current.step_for(key)
        if step is None:
            return current_step is None and key in self.current.names
        return current_step is not None and current_step.kind == step.kind

    def capping_step(self, key: str) -> tuple[ScoredStep | None, Evaluation]:
        """The step whose range a score must keep to, and where that step finds its numbers."""
        if self.shares(key) and key in self.by_current_rules.values:
            return self.current.step_for(key), self.by_current_rules.as_issued
        return self.made_under.step_for(key), self.evaluation.as_issued

    def is_gear(self, key: str) -> bool:
        return self.made_under.step_for(key) in self.made_under.gear_steps

    def toward_cap(self, key: str) -> int:
        """The value that a purchase raises. Gear that was used up or given away makes room for more."""
        value = self.own_values[key]
        return min(value, self.evaluation.circumstances.carried.get(key, value))

    def excess(self, key: str) -> Excess:
        """How a number stands to the range that play allows."""
        step, evaluation = self.capping_step(key)
        if step is not None and self.is_gear(key) and 0 < self.own_values[key] <= limits.SCORE:
            # Only the shop holds purchases of gear to the cap, for what is carried comes and goes.
            unbought = max(self.own_values[key] - self.progress.bought.get(key, 0), 0)
            return step.excess(key, evaluation, {key: unbought})
        if step is not None:
            return step.excess(key, evaluation, self.own_values)
        gained = self.progress.bought.get(key, 0) + self.progress.adjusted.get(key, 0)
        rule = Problem(Code.RANGE_OF_DERIVED, "", {"most": limits.FORMULA_RESULT}, key)
        return Excess(max(abs(gained) - limits.FORMULA_RESULT, 0), rule)

    def objection(self, changed: "Sheet", key: str) -> Problem | None:
        """Why a number may not change so. A step back towards legal is allowed, for rules can tighten."""
        if key not in self.names or key not in changed.names:
            return None
        if rule := self.range_passed(changed, key):
            score = changed.own_values[key] + changed.evaluation.as_issued.cut_off[key]
            return Problem.of(Code.WOULD_LEAVE_RANGE, key, name=self.names[key], score=score, rule=rule)
        distance, rule = changed.excess(key)
        if distance <= self.excess(key)[0]:
            return None
        return Problem.of(
            Code.WOULD_LEAVE_RANGE, key, name=self.names[key], score=changed.text_of(key), rule=rule
        )

    def range_passed(self, changed: "Sheet", key: str) -> Problem | None:
        """The end of a derived stat's range, if a change buys or adjusts points that it has no room for."""
        wasted = changed._points_cut_off(key)
        if abs(wasted) <= abs(self._points_cut_off(key)):
            return None
        code = Code.NEVER_ABOVE if wasted > 0 else Code.NEVER_BELOW
        return Problem.of(code, key, name=self.names[key], end=changed.own_values[key])

    def _points_cut_off(self, key: str) -> int:
        gained = self.progress.bought.get(key, 0) + self.progress.adjusted.get(key, 0)
        cut_off = self.evaluation.as_issued.cut_off.get(key, 0)
        return min(gained, cut_off, key=abs) if gained * cut_off > 0 else 0

    @cached_property
    def problems(self) -> list[Problem]:
        """The requirements that the character does not meet, and the lasting pools that are overdrawn."""
        problems = list(unmet(self.by_current_rules, in_play=True))
        for pool_id, balance in self.pools.items():
            if balance.left < 0:
                problems.append(Problem(Code.OVERDRAWN, "", facts_of(balance), pool_id))
        return problems

    def problems_added_by(self, changed: "Sheet") -> list[Problem]:
        """What a change would break. What was broken already, as by a GM or new rules, blocks nothing."""
        broken = {problem.key for problem in self.problems}
        return [problem for problem in changed.problems if problem.key not in broken]
