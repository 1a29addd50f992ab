"""Checking the scores that were read against the game, and against the derived stats pasted with them."""

from collections.abc import Sequence
from dataclasses import dataclass

from core_rules.creation.typed_scores.model import Dots, Entry, Findings, Source
from core_rules.creation.typed_scores.step_rules import Given, Kind, Parts, StepRules, Term
from core_rules.creation.typed_scores.tokens import PLAY_MARK
from core_rules.creation.typed_scores.vocabulary import bare
from core_rules.creation.typed_scores.words import Role


@dataclass(frozen=True)
class Claims:
    """What a text says."""

    shown: Given
    entries: Sequence[Entry]
    text: str
    is_a_copy: bool
    """Whether it is a sheet or stat block, which may rest on scores that it does not show."""

    def source_of(self, stat: Term) -> Source:
        """The first line that names a stat."""
        return next(entry.name.source for entry in self.entries if entry.name.term is stat)


def checked_scores(claims: Claims, rules: StepRules, findings: Findings) -> Given:
    """The scores as the player sets them. A sheet shows them with what the options add."""
    given = claims.shown
    raised = [stat for stat in given if stat.added]
    text = bare(claims.text) if raised and claims.is_a_copy else ""
    is_spelt_out = any(number.includes_added for entry in claims.entries for number in entry.numbers)
    if is_spelt_out or (text and bare(rules.game_name) in text):
        given = {stat: (parts[0] - stat.added, *parts[1:]) for stat, parts in given.items()}
    elif options := [name for name in rules.adding_options if bare(name) in text]:
        stat = raised[0]
        reason = (
            f"{stat.name} {given[stat][0]} may or may not include the {stat.added:+} from {options[0]}. "
            "Type only the scores, as they are before anything is added."
        )
        findings.problems.append((claims.source_of(stat), reason))
    for stat, parts in given.items():
        for problem in rules.judge.problems(stat, parts):
            findings.problems.append((claims.source_of(stat), problem))
    if not findings.problems:
        _check_computed(claims, given, rules, findings)
    return given


def _check_computed(claims: Claims, given: Given, rules: StepRules, findings: Findings) -> None:
    entries = [entry for entry in claims.entries if entry.name.term.kind is Kind.COMPUTED]
    if not entries:
        return
    actual = rules.judge.computed(given, [entry.name.term for entry in entries])
    given_ids = {stat.id for stat in given}
    has_been_played = PLAY_MARK.search(claims.text) is not None
    for entry in entries:
        term = entry.name.term
        if _agrees(entry, actual[term]):
            findings.used.update([entry.name, *entry.numbers])
            continue
        rests_on_more = has_been_played or not term.inputs <= given_ids
        if not (given and claims.is_a_copy and rests_on_more):
            comes_to = "/".join(map(str, actual[term]))
            findings.problems.append((entry.name.source, rules.judge.cannot_be_typed(term, comes_to)))


def _agrees(entry: Entry, actual: Parts) -> bool:
    for number in entry.numbers:
        if isinstance(number, Dots) and len(entry.numbers) > 1:
            continue
        if number.role is Role.SECOND_PART:
            agrees = number.parts == actual[1:]
        elif len(number.parts) == 2 and len(actual) == 1:  # a tracker: what is left, and the most
            agrees = number.parts[1] == max(actual[0], 0)
        else:
            agrees = number.parts == actual[: len(number.parts)]
        if not agrees:
            return False
    return True
