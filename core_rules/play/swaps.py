"""Swapping two scores, or one entry for another.

What the build gave the two changes places in the build, which is judged as ever. What was bought changes
places in the ledger. What an option adds, and a GM's adjustments, stay where they are.
"""

from dataclasses import dataclass, replace

from core_rules.character.build import Build, OwnEntry, any_own_key, listed_key, own_key
from core_rules.character.decided import Decided, SetScore
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.engine.problems import Code, Problem, distinct
from core_rules.engine.requirements import unmet_by
from core_rules.engine.sharing import has_no_payer
from core_rules.engine.steps.stats import StatStep
from core_rules.play import effects, knockouts, shop
from core_rules.play.sheet import Sheet
from core_rules.play.swap_chances import open_swaps
from core_rules.schema.swaps import Swap
from core_rules.wording.problems import refusal, refusal_of
from core_rules.wording.sheets import SWAPPED_ENTRY, SWAPPED_SCORES


@dataclass(frozen=True)
class Trade:
    """One swap, worked out."""

    entries: list[LedgerEntry]
    """The decision, then any bought points that it moves."""
    build: Build
    after: Sheet


class Swapping:
    """What a character's open swaps let it exchange."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.swaps = open_swaps(sheet)
        self._covered = {swap.id: self._covered_by(swap) for swap in self.swaps}

    def _covered_by(self, swap: Swap) -> set[str]:
        game, evaluation = self.sheet.current, self.sheet.by_current_rules.as_issued
        keys = game.expand(swap.stats)
        if swap.pool is None:
            return set(keys)
        pays_for = game.plan.pools[swap.pool].pays_for
        return {key for key in keys if evaluation.holds(pays_for, key, score=0, new_score=1)}

    def to_repick(self, swap: Swap, most: int) -> list[str]:
        """For a swap of any number: all the entries that it can drop and, while there is room, take."""
        covered = [key for key in self.sheet.names if listed_key(key) in self._covered[swap.id]]
        covered = [key for key in covered if key not in self.sheet.progress.bought]
        offered = [key for key in covered if self._can_give_up(key)]
        offered += [key for key in covered if self._can_take(self.step_of(key), key)]
        kept = set(offered[:most])
        return [key for key in covered if key in kept]

    def step_of(self, key: str) -> StatStep:
        step = self.sheet.made_under.step_for(key)
        assert isinstance(step, StatStep), "the audit lets a swap name nothing else"
        return step

    def firsts(self) -> list[str]:
        """The keys of the scores that can be swapped, and of the entries that can be given up."""
        return [key for key in self.sheet.names if self._swap_for(key) and self._can_give_up(key)]

    def seconds(self, first: str) -> list[str]:
        """What can take its place. The result is judged only once one is picked."""
        step, found = self.step_of(first), []
        for key in self.sheet.names:
            if (
                key == first
                or not self._swap_for(first, key)
                or self.sheet.made_under.step_for(key) is not step
            ):
                continue
            if self._can_take(step, key) if step.kind == "list" else self._points(key) != self._points(first):
                found.append(key)
        return found

    def can_write_in(self, first: str) -> bool:
        """Whether an entry can be swapped for a new one of the player's own."""
        step = self.step_of(first)
        is_covered = self._swap_for(first, any_own_key(step.id)) is not None
        return step.kind == "list" and is_covered and shop.can_hold_own_entries(self.sheet, step)

    def trade(self, first: str, second: str | OwnEntry) -> Trade:
        """Refuses a swap that would leave the character less legal than it is."""
        before, step = self.sheet, self.step_of(first)
        if isinstance(second, OwnEntry):
            if problems := step.new_entry_problems(second, before.evaluation):
                raise refusal_of(problems)
            words, second = second, own_key(step.id, second.name)
            before = before.with_written(second, words)
        swap = self._swap_for(first, second)
        assert swap is not None, "only what is offered is traded"
        build, scores = _exchanged(before, step, first, second)
        reason = SWAPPED_ENTRY if step.kind == "list" else SWAPPED_SCORES
        reason = reason.format(first=before.names[first], second=before.names[second])
        entries = [LedgerEntry(Kind.DECISION, reason=reason, decided=Decided(scores=scores, swap=swap.id))]
        if moved := before.progress.bought.get(first, 0) - before.progress.bought.get(second, 0):
            entries += [
                before.entry_for(Kind.SWAP, first, -moved),
                before.entry_for(Kind.SWAP, second, moved),
            ]
        after = self.sheet.with_build(build)
        for entry in entries:
            after = after.after(entry)
        if moved and not _costs_the_same(before, step, first, second, moved):
            raise refusal(Code.SWAP_OF_OTHER_PRICE, first=before.names[first], second=before.names[second])
        if problems := broken_by(before, after, first, second):
            raise refusal_of(problems)
        return Trade(entries, build, after)

    def _swap_for(self, *keys: str) -> Swap | None:
        """The first open swap of one for one that covers them all."""
        wanted = {listed_key(key) for key in keys}
        singles = [swap for swap in self.swaps if not swap.any_number]
        return next((swap for swap in singles if wanted <= self._covered[swap.id]), None)

    def _points(self, key: str) -> int:
        """The part of a score that a swap moves."""
        evaluation = self.sheet.evaluation.as_issued
        return evaluation.bases.get(key, 0) + evaluation.chosen[key] + self.sheet.progress.bought.get(key, 0)

    def _can_give_up(self, key: str) -> bool:
        if not self.sheet.shares(key) or not self.sheet.evaluation.in_use(self.step_of(key).id):
            return False
        if key in self.sheet.evaluation.as_issued.given_outright:
            return False
        return self.step_of(key).kind != "list" or (self._points(key) > 0 and self.sheet.own_values[key] > 0)

    def _can_take(self, step: StatStep, key: str) -> bool:
        sheet, evaluation = self.sheet, self.sheet.evaluation.as_issued
        if sheet.own_values[key] or self._points(key) or key in evaluation.own or not sheet.shares(key):
            return False
        current_step = sheet.current.step_for(key)
        if not (current_step and current_step.is_allowed(key)):
            return False
        if step.definition.pool and has_no_payer(step.stat_bill(key, 1, evaluation)):
            return False
        return not unmet_by(sheet.by_current_rules, key, in_play=True, score=1)


def _exchanged(sheet: Sheet, step: StatStep, first: str, second: str) -> tuple[Build, tuple[SetScore, ...]]:
    """The build in which each has what the other had, and how to take that back."""
    build, evaluation, scores = sheet.build, sheet.evaluation.as_issued, []
    for key, other in ((first, second), (second, first)):
        score = evaluation.chosen[other] + evaluation.bases.get(other, 0) - evaluation.bases.get(key, 0)
        if score == evaluation.chosen[key]:
            continue
        was = build.score_of(key)
        if step.kind == "list" and score == 0:
            scores.append(SetScore(key, was, None, build.own_entry(key)))
            build = build.without_score(key)
            continue
        if key in evaluation.own:
            build = build.with_own(step.id, evaluation.own[key])
        scores.append(SetScore(key, was, score))
        build = build.with_scores({key: score})
    return build, tuple(scores)


def _costs_the_same(sheet: Sheet, step: StatStep, first: str, second: str, moved: int) -> bool:
    """Whether bought points may move: the shop must not ask more for them where they are going."""
    if sheet.current.upgrade_for(first) is not sheet.current.upgrade_for(second):
        return False
    if not (shop.is_for_sale(sheet, first) and shop.is_for_sale(sheet, second)):
        return False
    source, target = (first, second) if moved > 0 else (second, first)
    bought = {key: points for key, points in sheet.progress.bought.items() if key not in (first, second)}
    unbought = sheet.with_progress(replace(sheet.progress, bought=bought))
    paid = shop.price_of(unbought, source)
    asked = shop.price_of(unbought.with_build(_exchanged(sheet, step, first, second)[0]), target)
    return asked == paid or (asked is not None and paid is not None and asked < paid)


def broken_by(before: Sheet, after: Sheet, *keys: str) -> list[Problem]:
    """What a swap would newly break. It may leave a decision open, as with a cheaper entry."""
    old, new = before.creation.verdict, after.creation.verdict
    known = {(each.code, each.step_id, each.key) for each in old.findings}
    problems = effects.broken(before, after)
    problems += filter(None, [before.objection(after, key) for key in keys])
    problems += filter(None, [knockouts.negative_maximum_reason(before, after)])
    for finding in new.findings:
        is_known = (finding.code, finding.step_id, finding.key) in known
        if not is_known and not (finding.is_warning and finding.is_open_decision):
            problems.append(finding)
    if new.xp != old.xp:
        problems.append(Problem.of(Code.SWAP_OF_SPARE_POINTS))
    gone = [key for key in before.names if key not in after.names and key not in keys]
    if lost := [
        before.names[key] for key in gone if before.made_under.step_for(key) and before.own_values[key]
    ]:
        problems.append(Problem.of(Code.SWAP_TAKES_AWAY, names=lost))
    return distinct(problems)
