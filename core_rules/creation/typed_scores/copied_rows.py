"""The forms in which the bot's own screens write a step's scores. Anything else is not read."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from core_rules import limits
from core_rules.creation.scoring import Scoring
from core_rules.creation.typed_scores.own_screens import normal
from core_rules.creation.typed_scores.step_rules import Parts
from core_rules.model.fields import Stat

T = TypeVar("T")

_JOINT = " · "
_IN_HAND = " ◂"
_BAR = re.compile(r"(█*)(░*) ")
_NUMBERS = re.compile(r"(?:× ?)?([+-]?\d[\d,]{0,12})(?:/(\d{1,9}))?(?![^ :,])")
_MARKS = re.compile(r"(?: [▲◆][+-]?\d+(?: scale)?)*(?: ◂)?")
_STILL_TO_PICK = re.compile(r"\d+ to pick(?: ◂)?$")


class Found(NamedTuple):
    stat: Stat
    parts: Parts
    drawn: tuple[int, int] | None = None
    """The cells of its bar that are filled, and all of them."""


class _Names(Generic[T]):
    """Finds whole names in normal text. A name may hold anything, even digits or a joint."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self.meanings = meanings

    def at(self, text: str, start: int) -> Iterator[tuple[T, int]]:
        """Each name that starts here, with where it ends, the longest first."""
        for end in range(min(len(text), start + limits.NAME * 2), start, -1):
            if text[end : end + 1] in ("", " ", ":", ",") and text[start:end] in self.meanings:
                yield self.meanings[text[start:end]], end


class Rows:
    """Reads the lines of one step."""

    def __init__(self, scoring: Scoring, links: Collection[str]) -> None:
        """`links` has the normal name of each stat that one of these could be linked to."""
        self._step = scoring.step
        self._is_gear = scoring.step.holds_gear
        stats: dict[str, Stat | None] = {}
        for stat in scoring.stats:
            # Two names that differ only in their Markdown cannot be told apart.
            stats[normal(stat.name)] = None if normal(stat.name) in stats else stat
        self._stats = _Names({name: stat for name, stat in stats.items() if stat})
        self._labels = _Names({normal(label): score for score, label in self._step.score_labels.items()})
        self._groups = _Names({normal(self._step.group_of(stat.id)): True for stat in scoring.step.all_stats})
        self._links = _Names({f"({name})": True for name in links})

    def with_a_bar(self, text: str) -> Found | None:
        """Such as "███░░ 3 Stealth (Dexterity) ▲1 · Save +5". The bar may have been left out."""
        start, drawn = 0, None
        if bar := _BAR.match(text):
            start, drawn = bar.end(), (len(bar[1]), len(bar[0]) - 1)
        for parts, after_score in self._scores(text, start):
            for stat, end in self._stats.at(text, after_score + 1):
                if _ends_a_phrase(text, self._past_marks(text, self._past_link(text, end))):
                    return Found(stat, parts, drawn)
        return None

    def rung(self, text: str, joint: str) -> list[Found] | None:
        """Such as "+3 Good: Notice · Will ▲1" or "d8: Agility, Vigor". None if the line is not one."""
        for parts, end in self._scores(text, 0):
            for after_label in (*(after for _, after in self._labels.at(text, end + 1)), end):
                if text.startswith(": ", after_label):
                    return [Found(stat, parts) for stat in self._names(text, after_label + 2, joint)]
        return None

    def phrases(self, text: str) -> list[Found | str]:
        """Such as "Brawl 3 · Sailing (Fortitude) 5 ▲1". A phrase that names no stat is given as it is."""
        found: list[Found | str] = []
        start = 0
        while start < len(text):
            phrase, end = self._phrase(text, start)
            if phrase is None:
                end = _next(text, _JOINT, start)
            found.append(phrase or text[start:end])
            start = end + len(_JOINT)
        return found

    def _phrase(self, text: str, start: int) -> tuple[Found | None, int]:
        after_groups = [end + 2 for _, end in self._groups.at(text, start) if text.startswith(": ", end)]
        for begin in (start, *after_groups):
            for stat, after_name in self._stats.at(text, begin):
                for parts, after_score in self._scores_after(stat, text, self._past_link(text, after_name)):
                    end = self._past_marks(text, after_score)
                    if _ends_a_phrase(text, end):
                        return Found(stat, parts), end
        return None, start

    def _scores_after(self, stat: Stat, text: str, start: int) -> Iterator[tuple[Parts, int]]:
        if not self._step.has_levels(stat.id):
            yield (1,), start
            return
        for gap in (" ", ": "):
            if text.startswith(gap, start):
                yield from self._scores(text, start + len(gap))
        if self._is_gear:  # a sheet gives no quantity for a single item
            yield (1,), start

    def _scores(self, text: str, start: int) -> Iterator[tuple[Parts, int]]:
        for score, end in self._labels.at(text, start):
            yield (score,), end
        if found := _NUMBERS.match(text, start):
            yield tuple(int(part.replace(",", "")) for part in found.groups() if part), found.end()

    def _names(self, text: str, start: int, joint: str) -> Iterator[Stat]:
        while start < len(text) and not _STILL_TO_PICK.match(text, start):
            end = _next(text, joint, start)
            for stat, after_name in self._stats.at(text, start):
                after_marks = self._past_marks(text, self._past_link(text, after_name))
                if _ends_a_phrase(text, after_marks, joint):
                    end = after_marks
                    yield stat
                    break
            start = end + len(joint)

    def _past_link(self, text: str, start: int) -> int:
        if text.startswith(_IN_HAND, start):
            start += len(_IN_HAND)
        return next((end for _, end in self._links.at(text, start + 1)), start)

    def _past_marks(self, text: str, start: int) -> int:
        marks = _MARKS.match(text, start)
        return marks.end() if marks else start


def has_a_bar(text: str) -> bool:
    return text.startswith(("█", "░"))


def _ends_a_phrase(text: str, position: int, joint: str = _JOINT) -> bool:
    return position == len(text) or text.startswith(joint, position)


def _next(text: str, joint: str, start: int) -> int:
    position = text.find(joint, start)
    return len(text) if position < 0 else position
