"""The topics of stats, entries and derived stats."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from core_rules.engine.game import Game, ScoredStep
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.uses import formulas_in_dice
from core_rules.schema.extras import Derived
from core_rules.schema.fields import Stat
from core_rules.schema.scaled import Average
from core_rules.schema.steps import Option
from core_rules.text.phrases import SLASH, listed, sentence
from core_rules.wording.checks import dice_in_words
from core_rules.wording.numbers import amount_in_words, condition_in_words, formula_in_words
from core_rules.wording.scaffolding import (
    is_described,
    is_scaffolding,
)
from core_rules.wording.terms import requirement_lines, stat_terms
from core_rules.wording.topics.prices import discount_lines, discounting_options, price_line
from core_rules.wording.topics.things import effect_lines, how_it_comes


@dataclass
class StatTopics:
    """A search words every stat of a game, so what they all look up is indexed here once."""

    game: Game

    def stat(self, step: ScoredStep, stat: Stat) -> Iterator[str]:
        """What a stat or entry is, its terms, and its uses."""
        if not (step.definition.allowed and step.is_allowed(stat.id)):
            yield f"One of the {step.name}. Not allowed at this table."
            return
        if isinstance(step, StatStep) and step.kind == "list" and is_described(self.game, stat.description):
            yield from self._described_entry(step, stat)
            return
        if stat.description:
            yield sentence(f"One of the {step.name}: {stat.description}")
        else:
            yield f"One of the {step.name}."
        if isinstance(step, StatStep):
            yield " ".join(stat_terms(step, stat.id, self.game.plan))
            yield from effect_lines(self.game, step.stat_of[stat.id])
            yield from how_it_comes(self.game, stat.id)
        if step.has_levels(stat.id):
            yield self._range_in_play(step, stat)
        yield from self._uses(step.keys_of(stat.id))

    def _described_entry(self, step: StatStep, stat: Stat) -> Iterator[str]:
        plan, terms = self.game.plan, step.terms[stat.id]
        yield sentence(stat.description)
        yield from effect_lines(self.game, step.stat_of[stat.id])
        kind = f"One of the {step.group_of(stat.id) or step.name}"
        yield f"{kind}, linked to {plan.name_of(terms.linked)}." if terms.linked else f"{kind}."
        yield from requirement_lines(terms.requires, plan)

    def average(self, group: Average) -> Iterator[str]:
        """What a Group is the average of."""
        members = listed([stat.name for stat in group.stats])
        yield f"A Group: the average of {members}, rounded down. It is never bought."

    def derived(self, derived: Derived) -> Iterator[str]:
        """A derived stat's formula and uses."""
        yield derived.description
        if is_described(self.game, derived.description):
            return
        yield self._formula(derived)
        if derived.min is not None:
            yield f"It is never below {derived.min:,}."
        if derived.max is not None:
            yield f"It is never above {derived.max:,}."
        if derived.dice:
            yield f"{SLASH}roll takes it by name, alone or among other dice."
        elif not derived.each:
            yield from self._uses((derived.id,))

    def all_derived(self) -> Iterator[str]:
        """Every derived stat's formula."""
        for derived in self.game.definition.derived:
            if is_scaffolding(self.game, derived.id):
                continue
            if is_described(self.game, derived.description):
                yield f"{derived.name}: {derived.description}"
            else:
                yield self._formula(derived)
        if self.game.definition.derived_follow_upgrades:
            yield "They follow upgraded scores."
        else:
            yield "They ignore upgrades to scores."

    def _range_in_play(self, step: ScoredStep, stat: Stat) -> str:
        plan = self.game.plan
        number = plan.numbers[stat.id]
        ends = []
        for amounts, extreme in ((number.lowest, min), (number.highest, max)):
            numbers = [each for each in amounts if isinstance(each, int)]
            words = [amount_in_words(each, plan) for each in amounts if isinstance(each, str)]
            if numbers:
                words.append(step.written(extreme(numbers)))
            ends.append(" or ".join(dict.fromkeys(words)))
        return f"In play it stays within {ends[0]} to {ends[1]}."

    def _uses(self, keys: tuple[str, ...]) -> Iterator[str]:
        game = self.game
        if fed := [name for key in keys for name in self._fed.get(key, ())]:
            yield f"It feeds {listed(list(dict.fromkeys(fed)))}."
        sold = [key for key in keys if key in game.upgrade_of]
        if not sold and any(not upgrade.pool for upgrade in game.upgrades):
            yield f"It is not sold for {game.xp_name}."
        for key in sold:
            yield price_line(game, game.upgrade_of[key])
            yield from discount_lines(game, self._discounting, key)

    def _formula(self, derived: Derived) -> str:
        plan = self.game.plan
        in_words = partial(formula_in_words, plan=plan)
        worded = dice_in_words(derived.dice, in_words) if derived.dice else in_words(derived.formula)
        text = f"{derived.name} = {worded}"
        if "/" in derived.formula + derived.dice:
            text += ", rounded down"
        if derived.each:
            text += f", for each of {listed([plan.name_of(each) for each in derived.each])}"
        if raisers := dict.fromkeys(source.name for source, _ in plan.floors.get(derived.id, ())):
            text += f", or more from {listed(list(raisers), 'or')}"
        if givers := dict.fromkeys(source.name for source, _ in plan.additions.get(derived.id, ())):
            text += f", plus what comes from {listed(list(givers), 'or')}"
        if derived.when:
            text += f" (only with: {condition_in_words(derived.when, plan)})"
        return text

    @cached_property
    def _fed(self) -> dict[str, list[str]]:
        """The names of the derived stats that read each number."""
        fed = defaultdict(list)
        for derived in self.game.definition.derived:
            if is_scaffolding(self.game, derived.id):
                continue
            for text in formulas_in_dice(derived.dice) if derived.dice else [derived.formula]:
                formula = self.game.plan.formula(text)
                sets = [*derived.each, *(among for among, _ in formula.totals)]
                for key in (*formula.names, *self.game.expand(sets)):
                    fed[key].append(derived.name)
        return fed

    @cached_property
    def _discounting(self) -> list[Option]:
        return discounting_options(self.game)
