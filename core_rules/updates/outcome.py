"""What an update would do to a character that has been played: its purchases, XP, caps and pools."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from core_rules.character.build import OwnEntry
from core_rules.character.ledger import LedgerEntry, Progress
from core_rules.character.state import CharacterState
from core_rules.creation.judging import Assessment
from core_rules.engine import counters
from core_rules.engine.counters import CounterState
from core_rules.engine.problems import Amount, Code, Problem
from core_rules.play import effects, gear, knockouts
from core_rules.play.effects import Change
from core_rules.play.sheet import Sheet
from core_rules.updates.listed_entries import namesakes, purchases_now_listed
from core_rules.wording.problems import Verdict
from core_rules.wording.sheets import NOTE_ON


class Credit(NamedTuple):
    """What a character's ledger says of the XP for its builds."""

    given: int
    let_off: int
    """What a later build could not take back, because it was already spent. It is part of `given`."""


@dataclass(frozen=True)
class UpdateOutcome:
    """A character before an update, and the build that it would have afterwards."""

    before: Sheet
    creation: Assessment
    standing: Sequence[LedgerEntry]
    """Its purchases and adjustments, added up for each number and way of paying."""
    credit: Credit

    @cached_property
    def carried(self) -> Progress:
        """The character's totals, as the new version names and counts them."""
        return counters.resaved(self.before.progress, self.before.counters).with_keys_renamed(self.new_keys)

    @cached_property
    def new_keys(self) -> dict[str, str]:
        """For each pool that the new version renames, and each written-in purchase that it lists."""
        pools = self.before.new_pool_ids
        character = CharacterState(self.creation.build, self.before.progress.with_keys_renamed(pools))
        return pools | purchases_now_listed(self.creation.game, character)

    @cached_property
    def now_listed(self) -> dict[str, OwnEntry]:
        """The own entries that give way to the game's own."""
        own, kept = self.before.evaluation.own, self.sheet
        pairs = namesakes(self.creation.game, own)
        return {key: own[key] for key, listed in pairs if key not in kept.names and kept.values.get(listed)}

    @cached_property
    def reversed(self) -> list[LedgerEntry]:
        """Those of them that are for something the character would no longer have."""
        game = self.creation.game
        kept = Sheet(game, CharacterState(self.creation.build, self.carried))
        lost, new_ids = [], self.new_keys
        for total in self.standing:
            if total.stat in new_ids:
                continue
            # A derived stat that only comes and goes with a condition keeps its points for when it is back.
            is_dormant = total.stat not in self.before.names and total.stat in game.names
            if (total.stat not in kept.names and not is_dormant) or _is_removed_twice(kept, str(total.stat)):
                lost.append(replace(total, pool=new_ids.get(str(total.pool), total.pool)))
        return lost

    @cached_property
    def refunded(self) -> Progress:
        """The character's totals once those are undone."""
        progress = self.carried
        for total in self.reversed:
            total = replace(total, written=progress.written.get(str(total.stat)))
            progress = progress.after(total.reversal(""), total)
        return progress

    @cached_property
    def not_refunded(self) -> list[LedgerEntry]:
        """The share of those refunds which stays spent, because the gear that it bought is gone."""
        kept = Sheet(self.creation.game, CharacterState(self.creation.build, self.refunded))
        return gear.left_spent(self.before, kept, self.reversed)

    @property
    def xp_in_hand(self) -> int:
        """After the refunds, and before the XP for spare points."""
        return self.refunded.xp + sum(entry.xp for entry in self.not_refunded)

    @cached_property
    def spare_xp_change(self) -> int:
        """How the XP for spare points changes. Starting XP was settled when the character began."""
        return _spare_xp(self.creation) - _spare_xp(self.before.creation)

    @property
    def xp_due(self) -> int:
        """The change, as far as a fall was given and is still in hand.

        What was let off before is set against a rise, and against this update's refunds.
        """
        refund = max(self.xp_in_hand - self.before.progress.xp, 0)
        set_against = min(self.credit.let_off, max(self.spare_xp_change, 0) + refund)
        return max(self.spare_xp_change - set_against, -self.xp_in_hand, -self.credit.given)

    @property
    def xp_to_catch_up(self) -> int:
        """A build is judged at no less than its game's starting level, so new rules bring it up to theirs."""
        game = self.creation.game
        if game == self.before.made_under or self.creation.build.npc or not game.xp_of_starting_level:
            return 0
        return max(game.xp_of_starting_level - self.before.progress.earned - self.xp_due, 0)

    @cached_property
    def sheet(self) -> Sheet:
        """The character as it would stand."""
        game, progress = self.creation.game, self.refunded
        for entry in self.not_refunded:
            progress = progress.after(entry)
        kept = {counter.id for counter in game.counters} | {own.id for own in progress.own_things.counters}
        progress = replace(
            progress,
            xp=self.xp_in_hand + self.xp_due + self.xp_to_catch_up,
            earned=progress.earned + self.xp_due + self.xp_to_catch_up,
            damage={key: taken for key, taken in progress.damage.items() if key in kept},
            counters={key: value for key, value in progress.counters.items() if key in kept},
            conditions={
                key: level
                for key, level in progress.conditions.items()
                if key.partition("/")[0] in game.conditions
            },
        )
        return Sheet(game, CharacterState(self.creation.build, progress))

    @cached_property
    def changes(self) -> list[Change]:
        """Every choice, text, number and item that would differ."""
        old, new = _words(self.before), _words(self.sheet)
        found = []
        for key in new | old:
            if old.get(key) != new.get(key):
                found.append(Change(*key, old.get(key), new.get(key)))
        found += effects.renamings(self.before, self.sheet)
        pools = effects.pool_changes(self.before, self.sheet)
        found += effects.changes(self.before, self.sheet) + pools
        said = {change.key for change in found}  # gear is a number too
        return found + [each for each in _item_changes(self.before, self.sheet) if each.key not in said]

    @cached_property
    def emptied(self) -> list[CounterState]:
        """The counters that the update would bring to 0."""
        return knockouts.emptied(self.before, self.sheet)

    def verdict(self, forced: "UpdateOutcome") -> Verdict:
        """The verdict on the build, and on what it does together with the character's purchases.

        `forced` is the outcome with no answer changed. What the new rules do by themselves is only a warning,
        for the player could not mend it.
        """
        findings = [*self._beyond_caps(forced), *self._unmet(forced), *self._xp_short(forced)]
        if lost := self._lost():
            findings.insert(0, Problem.of(Code.TAKES_AWAY, names=lost).as_warning())
        of_build = self.sheet.without_outdated_warnings(self.creation.verdict)
        return of_build + Verdict(findings)

    def _lost(self) -> list[str]:
        """The names of the scores and entries that the character has, and would have no place for."""
        before, kept = self.before, self.sheet.names.keys() | self.now_listed.keys()
        scores = [key for key in (*before.scores, *before.evaluation.own) if before.values[key]]
        return [before.names[key] for key in scores if key not in kept]

    # Each of these gives a warning, unless the player's answers are the cause.

    def _beyond_caps(self, forced: "UpdateOutcome") -> Iterator[Problem]:
        sheet = self.sheet
        for key in {**sheet.progress.bought, **sheet.progress.adjusted}:
            if key not in sheet.names:
                continue
            distance, rule = sheet.excess(key)
            if distance:
                others = [other for other in (self.before, forced.sheet) if key in other.names]
                is_chosen = all(distance > other.excess(key)[0] for other in others)
                name, score = sheet.names[key], sheet.text_of(key)
                clash = Problem.of(Code.CLASH_WITH_PLAY, key, name=name, score=score, rule=rule)
                yield clash.as_warning(not is_chosen)

    def _unmet(self, forced: "UpdateOutcome") -> Iterator[Problem]:
        said = {problem.key for problem in self.creation.verdict.findings if not problem.is_warning}
        unavoidable = {problem.key for problem in (*self.before.problems, *forced.sheet.problems)}
        for problem in self.sheet.problems:
            if problem.key in said:
                continue
            is_chosen = problem.key not in unavoidable
            if problem.key in self.sheet.pools and problem.key in forced.sheet.pools:
                is_chosen = self.sheet.pools[problem.key].left < forced.sheet.pools[problem.key].left
            yield problem.as_warning(not is_chosen)

    def _xp_short(self, forced: "UpdateOutcome") -> Iterator[Problem]:
        if self.spare_xp_change < -self.xp_in_hand:
            xp_name = self.creation.game.xp_name
            owed, in_hand = Amount(-self.spare_xp_change, xp_name), Amount(self.xp_in_hand, xp_name)
            spent = Problem.of(Code.SPARE_XP_SPENT, owed=owed, in_hand=in_hand)
            yield spent.as_warning(self.spare_xp_change >= forced.spare_xp_change)


def _is_removed_twice(sheet: Sheet, key: str) -> bool:
    """Whether the build has dropped an entry that a GM had removed, which would leave it below 0."""
    is_dropped = sheet.made_under.is_entry(key) and not sheet.build.scores.get(key)
    return is_dropped and sheet.values.get(key, 0) < 0


def _spare_xp(assessment: Assessment) -> int:
    if assessment.build.npc:
        return 0
    return assessment.verdict.xp - assessment.game.starting_xp


def _item_changes(before: Sheet, after: Sheet) -> Iterator[Change]:
    """The game's items that a kit would bring or take back."""
    names = {item.entry: item.name for item in (*before.belongings, *after.belongings) if item.entry}
    for key, name in names.items():
        was, now = _carried(before, key), _carried(after, key)
        if was != now:
            yield Change(key, name, f"{was:,}", f"{now:,}")


def _carried(sheet: Sheet, key: str) -> int:
    return sum(item.quantity for item in sheet.belongings if item.entry == key)


def _words(sheet: Sheet) -> dict[tuple[str, str], str]:
    """Each choice, text and own entry's note, by id and name. Two of them may share a name."""
    words = {}
    names_written_in = set()
    for step in sheet.made_under.choice_steps:
        if sheet.evaluation.in_use(step.id) and (name := step.chosen_name(sheet.build)):
            words[step.id, step.name] = name
        if step.text_names:
            names_written_in.add(step.name_id)
    for key, name in sheet.made_under.text_names.items():
        if key not in names_written_in and (text := sheet.build.texts.get(key)):
            words[key, name] = text
    for key, entry in sheet.evaluation.own.items():
        if entry.note:
            words[key, NOTE_ON.format(entry=entry.name)] = entry.note
    return words
