"""Going through the lines once, to gather their entries and set the rest aside."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core_rules.creation.typed_scores import asides, layouts
from core_rules.creation.typed_scores.model import Entry, Line, Name, Unclear, Word, without_name
from core_rules.creation.typed_scores.step_rules import StepRules, Term
from core_rules.creation.typed_scores.words import Role


@dataclass
class Doubt:
    """Lines that could not be read. They do no harm if other lines settle their stats."""

    run: list[Line]
    error: Unclear | None = None
    """None where the trouble is an unknown word."""


@dataclass
class Survey:
    entries: list[Entry] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    nameless: list[list[Line]] = field(default_factory=list)
    """The runs that hold numbers alone."""

    @property
    def stats(self) -> set[Term]:
        """The stats that have a number that may be their score."""
        return _stats_of(self.entries)


def survey(lines: Sequence[Line], rules: StepRules) -> Survey:
    """Read the plain lines; then, for the stats still missing, the lines that have remarks."""
    found = Survey()
    wordy = []
    for run in layouts.runs(lines):
        if run[0].has(Word):
            wordy.append(run[0])
        elif not any(line.has(Name) for line in run):
            found.nameless.append(run)
        else:
            try:
                found.entries += _entries(run, rules)
            except Unclear as error:
                found.doubts.append(Doubt(run, error))
    _read_around_remarks(wordy, found, rules)
    found.entries.sort(key=lambda entry: entry.name.source.number)
    return found


def _entries(run: Sequence[Line], rules: StepRules) -> list[Entry]:
    entries = layouts.entries(run, rules)
    for entry in entries:
        for number in entry.numbers[1:]:
            if len(run) == 1 and ("→" in number.before or ">" in number.before):
                raise without_name(number, rules.advice)
    return entries


def _read_around_remarks(lines: Sequence[Line], found: Survey, rules: StepRules) -> None:
    settled = found.stats
    # A line that loses numbers is read only if every stat then has a score, so that none was misnamed.
    risky: dict[Line, list[Entry]] = {}
    for line in lines:
        shorter = None
        if not asides.stats_at_stake(line.tokens) <= settled:
            shorter = asides.without_remarks(line)
        entries = []
        if shorter:
            try:
                entries = _entries([shorter[0]], rules)
            except Unclear:
                entries = []
        if not (shorter and entries):
            found.doubts.append(Doubt([line]))
        elif shorter[1]:
            risky[line] = entries
        else:
            found.entries += entries
    risked = [entry for entries in risky.values() for entry in entries]
    if len(found.stats | _stats_of(risked)) == len(rules.stats):
        found.entries += risked
    else:
        found.doubts += [Doubt([line]) for line in risky]


def _stats_of(entries: Sequence[Entry]) -> set[Term]:
    stats = set()
    for entry in entries:
        if entry.name.is_stat and any(n.role in (None, Role.SCORE) for n in entry.numbers):
            stats.add(entry.name.term)
    return stats
