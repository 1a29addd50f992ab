"""A character's numbers as they stand, worked out from what was decided."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from core_rules import limits
from core_rules.creation.judging import Assessment
from core_rules.evaluation.evaluation import Evaluation
from core_rules.evaluation.requirements import unmet
from core_rules.game.definition import Game
from core_rules.game.extras import Derived
from core_rules.model.belongings import Inventory, Item
from core_rules.model.build import Build, OwnEntry
from core_rules.model.fields import Stat
from core_rules.model.ledger import Entry, Kind, Progress
from core_rules.model.numbers import Role
from core_rules.model.problems import Code, Problem, Verdict
from core_rules.model.rows import DERIVED_TITLE, Cell, Row, Section, Text
from core_rules.play import gear
from core_rules.play.gauges import Gauge, gauges_of
from core_rules.play.renamed_pools import new_pool_ids
from core_rules.pools.pool import Balance
from core_rules.steps.scored import ScoredStep, cell
from core_rules.steps.step import Step
from core_rules.text.wording import name_from_id


@dataclass(frozen=True)
class Sheet:
    """`made_under` is the version of the game at creation; `latest` is the table's, if it has one."""

    made_under: Game
    build: Build
    progress: Progress = field(default_factory=Progress)
    latest: Game | None = None

    @classmethod
    def at_creation(cls, assessment: Assessment) -> "Sheet":
        """The sheet of a build that has been assessed, which need not be evaluated again."""
        sheet = cls(assessment.game, assessment.build, assessment.evaluation.progress)
        vars(sheet).update(evaluation=assessment.evaluation, creation=assessment)
        return sheet

    @property
    def current(self) -> Game:
        """The version that prices, caps, requirements and dice come from."""
        return self.latest or self.made_under

    @cached_property
    def evaluation(self) -> Evaluation:
        follow = self.current.derived_follow_upgrades
        return self.made_under.evaluate(self.build, self.progress, derived_follow_upgrades=follow)

    @cached_property
    def by_current_rules(self) -> Evaluation:
        """Where the current version's formulas find their numbers. Those on the sheet are as it has them."""
        if self.current.digest == self.made_under.digest:
            return self.evaluation
        lacking = [step.id for step in self.current.steps if self._lacks(step.id)]
        return self.current.evaluate(self.build, self.progress, without=lacking, known=self.values)

    def _lacks(self, step_id: str) -> bool:
        """Whether the character has nothing of a step. Its stats may have been under another id."""
        step = self.current.steps_by_id[step_id]
        had = [self.made_under.step_of.get(stat.id) for stat in step.all_stats]
        return not any(each and self.evaluation.in_use(each.id) for each in (step, *had))

    def _has_part_of(self, step: Step) -> bool:
        """Whether a step is in use, or was skipped but has a stat that the character was given."""
        return self.evaluation.in_use(step.id) or any(stat.id in self.scores for stat in step.all_stats)

    # Numbers.

    @cached_property
    def names(self) -> dict[str, str]:
        """The name of each number that this character can buy or have adjusted, by key."""
        values = self.evaluation.values
        names = {key: name for key, name in self.made_under.names.items() if key in values}
        return names | {key: entry.name for key, entry in self.evaluation.own.items()}

    @cached_property
    def scores(self) -> dict[str, int]:
        """The value of each stat and entry that the game lists and this character has a step for."""
        values = self.evaluation.values
        return {key: values[key] for key in self.made_under.step_of if key in values}

    @cached_property
    def values(self) -> dict[str, int]:
        """Everything in `names`, and the Groups."""
        evaluation = self.evaluation
        values = {key: evaluation.values[key] for key in self.names}
        for number in self.made_under.plan.with_role(Role.AVERAGE):
            if number.key in evaluation.values:
                values[number.key] = evaluation.values[number.key]
        return values

    def name_of(self, key: str) -> str:
        """The name of a number, even one that the character has since lost. Nothing is evaluated."""
        if entry := self.build.own_entry(key) or self.progress.written.get(key):
            return entry.name
        return self.made_under.names.get(key) or name_from_id(key.partition("/")[2] or key)

    def text_of(self, key: str) -> str:
        """A number as the sheet writes it; for a Scale, the whole pair."""
        step = self.made_under.step_for(key)
        if step is None:
            return str(self.values[key])
        stat = step.stat_of.get(key)
        return step.show(stat.id if stat else key, self.values)

    def explanation(self, key: str) -> str:
        """Where a number comes from, as "17 = 15 + 2 Soldier"."""
        return self.evaluation.explanation(key)

    @cached_property
    def pools(self) -> dict[str, Balance]:
        """Each lasting pool that the character has, with all that was spent at creation and since."""
        balances = {}
        for pool in self.current.pools:
            if not pool.lasting or pool.id not in self.by_current_rules.values:
                continue
            size, spent = self.by_current_rules.values[pool.id], 0
            for key in self.own_pool_ids(pool.id):
                spent += self.progress.spent.get(key, 0)
                if key != pool.id:
                    size += self.progress.bought.get(key, 0) + self.progress.adjusted.get(key, 0)
                if at_creation := self.creation.spending.balances.get(key):
                    given_back = at_creation.size - self.creation.evaluation.values[key]
                    size, spent = size + given_back, spent + at_creation.spent
            balances[pool.id] = Balance(pool, size, spent)
        return balances

    @cached_property
    def new_pool_ids(self) -> dict[str, str]:
        """The id that the current version has for each lasting pool that it has renamed."""
        return new_pool_ids(self.made_under, self.current)

    def own_pool_ids(self, pool_id: str) -> list[str]:
        """The ids under which the character has a pool of the current version, the older ones first."""
        return [*(old for old, new in self.new_pool_ids.items() if new == pool_id), pool_id]

    def without_outdated_warnings(self, verdict: Verdict) -> Verdict:
        """A verdict on the build, less what it says is left in a lasting pool that play has since changed."""
        outdated = set()
        for finding in verdict.findings:
            now = self.pools.get(finding.key) if finding.code is Code.UNSPENT else None
            if now is not None and now.left != finding.values["left"]:
                outdated.add(finding.text)
        return replace(verdict, warnings=tuple(text for text in verdict.warnings if text not in outdated))

    @cached_property
    def creation(self) -> Assessment:
        """The character as it was made, which says where each point went."""
        return Assessment(self.made_under, self.build)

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
        steps = [step for step in self.made_under.steps if self.evaluation.in_use(step.id)]
        return [(step.name, option.name) for step in steps if (option := step.choice_made(self.build))]

    @cached_property
    def texts(self) -> list[Text]:
        steps = [step for step in self.made_under.steps if self.evaluation.in_use(step.id)]
        return [text for step in steps for text in step.texts(self.evaluation)]

    @cached_property
    def sections(self) -> list[Section]:
        """Every section that has a row."""
        sections: list[Section] = []
        for step in self.made_under.steps:
            if self._has_part_of(step):
                sections += map(self._with_extras, step.sections(self.evaluation, self.made_under.upgrade_of))
        sections.append(Section(DERIVED_TITLE, self.derived_rows(), computed=True))
        return [section for section in sections if section.rows or section.untaken]

    @property
    def shown_sections(self) -> list[Section]:
        """Without the lists of gear, which are among the belongings."""
        return [section for section in self.sections if section.step_id not in self.gear_steps]

    def derived_rows(self) -> list[Row]:
        rows = []
        for derived in self.made_under.derived:
            if not derived.each and derived.id in self.evaluation.values:
                rows.append(_derived_row(derived, derived, cell(self.evaluation, derived.id)))
        return rows

    def _with_extras(self, section: Section) -> Section:
        per_stat = [derived for derived in self.made_under.derived if derived.each]
        if section.computed or not per_stat:
            return section

        def with_extras(row: Row) -> Row:
            extras = [self._extra(derived, row) for derived in per_stat]
            return row._replace(extras=tuple(filter(None, extras)))

        taken, untaken = {row.stat.id for row in section.rows}, []
        for stat in self.made_under.steps_by_id[section.step_id].all_stats:
            if stat.id not in taken and any(each.key_for(stat.id) in self.values for each in per_stat):
                untaken.append(with_extras(Row(stat, "", (cell(self.evaluation, stat.id),), is_blank=True)))
        rows = [with_extras(row) for row in section.rows]
        return replace(section, rows=rows, untaken=[row for row in untaken if row.extras])

    def _extra(self, derived: Derived, row: Row) -> Row | None:
        evaluation, stat_key = self.evaluation, row.stat.id
        key = derived.key_for(stat_key)
        stat = Stat.model_construct(name=derived.name, id=key, short=derived.short)
        if key in evaluation.values and evaluation.number(key).subject == stat_key:
            return _derived_row(derived, stat, cell(evaluation, key))
        # No formula can name an own entry, so what is derived from one is worked out only to be shown.
        is_covered = row.is_own and any(evaluation.has_tag(stat_key, each) for each in derived.each)
        if is_covered and evaluation.holds(derived.when, stat_key):
            return _derived_row(derived, stat, Cell(key, evaluation.amount(derived.formula, stat_key)))
        return None

    @cached_property
    def gauges(self) -> list[Gauge]:
        return gauges_of(self)

    @cached_property
    def inventory(self) -> Inventory:
        """What is stored, with the gear of the build and of later purchases in it."""
        return gear.settled(self)

    @property
    def belongings(self) -> tuple[Item, ...]:
        return self.inventory.items

    @cached_property
    def gear_steps(self) -> list[str]:
        """The ids of the steps whose entries are shown among the belongings."""
        return [step.id for step in self.made_under.gear_steps if self._has_part_of(step)]

    # Changes.

    def after(self, entry: Entry, undone: Entry | None = None) -> "Sheet":
        changed = replace(self, progress=self.progress.after(entry, undone))
        if "creation" in vars(self):  # play does not change it, and it costs more than the rest of a sheet
            vars(changed)["creation"] = self.creation
        return changed

    def with_written(self, key: str, entry: OwnEntry) -> "Sheet":
        """The sheet with a new own entry at 0, ready to be bought or granted."""
        written = {**self.progress.written, key: replace(entry, score=0)}
        return replace(self, progress=replace(self.progress, written=written))

    def entry_for(self, kind: Kind, key: str, points: int) -> Entry:
        """A ledger entry that changes one number. For an own entry written in play it carries the words."""
        return Entry(kind, stat=key, points=points, written=self.progress.written.get(key))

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
            return self.current.step_for(key), self.by_current_rules
        return self.made_under.step_for(key), self.evaluation

    def distance_from_range(self, key: str) -> tuple[int, str]:
        """How far a number is outside what play allows (0 if it fits), and the rule that says so."""
        step, evaluation = self.capping_step(key)
        if step is not None:
            return step.distance_from_range(key, evaluation, self.values)
        gained = self.progress.bought.get(key, 0) + self.progress.adjusted.get(key, 0)
        rule = f"a derived stat can change by at most {limits.FORMULA_RESULT:,}"
        return max(abs(gained) - limits.FORMULA_RESULT, 0), rule

    def objection(self, changed: "Sheet", key: str) -> str | None:
        """Why a number may not change so. A step back towards legal is allowed, for rules can tighten."""
        if key not in self.names or key not in changed.names:
            return None
        distance, rule = changed.distance_from_range(key)
        if distance <= self.distance_from_range(key)[0]:
            return None
        return f"That would make {self.names[key]} {changed.text_of(key)}, but {rule}."

    @cached_property
    def problems(self) -> list[Problem]:
        """The requirements that the character does not meet, and the lasting pools that are overdrawn."""
        problems = list(unmet(self.by_current_rules, in_play=True))
        for pool_id, balance in self.pools.items():
            if balance.left < 0:
                problems.append(Problem(Code.OVERDRAWN, "", balance.facts, pool_id))
        return problems

    def problems_added_by(self, changed: "Sheet") -> list[Problem]:
        """What a change would break. What was broken already, as by a GM or new rules, blocks nothing."""
        broken = {problem.key for problem in self.problems}
        return [problem for problem in changed.problems if problem.key not in broken]


def _derived_row(derived: Derived, stat: Stat, number: Cell) -> Row:
    return Row(stat, format(number.value, "+" if derived.signed else ""), (number,))
