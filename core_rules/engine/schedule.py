"""Which numbers an evaluation must visit, so that its cost follows the character and not the catalogue."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from core_rules.engine.numbers import THING_ROLES, Number, Role
from core_rules.formulas.formula import Formula

_GATE_ROLES = (Role.OPTION, Role.SCORE, Role.DERIVED, *THING_ROLES)


def gates_of(
    number: Number, when: Formula, numbers: Mapping[str, Number], aliases: Mapping[str, str]
) -> list[str] | None:
    """The keys of numbers, one of which is not 0 whenever this one is had. None if there are none."""
    if number.role is Role.DERIVED and number.subject:  # it follows its stat
        return None
    found = []
    for names in when.gates:
        keys = [name if name in numbers else aliases.get(name, "") for name in names]
        if all(key and numbers[key].role in _GATE_ROLES for key in keys):
            found.append(keys)
    # Fewer characters have an option or an entry than a stat.
    found.sort(key=lambda keys: not all(numbers[key].may_be_left_out for key in keys))
    return found[0] if found else None


class Visits(NamedTuple):
    """Positions in the plan's order."""

    always: list[int]
    asleep: dict[str, int]
    """By key, those of the numbers that are visited only if something wakes them."""


class Schedule:
    """A dormant number is worked out only if something wakes it, or when it is asked for."""

    def __init__(
        self,
        order: Sequence[Number],
        needs: Mapping[str, Sequence[str]],
        members: Mapping[str, Sequence[str]],
        marks: Mapping[str, Mapping[str, Sequence[str]]],
        gates: Mapping[str, Sequence[str] | None],
    ) -> None:
        self._keys_in_order = [number.key for number in order]
        self.dormant: dict[str, Number] = {}
        self.followers: dict[str, list[str]] = defaultdict(list)
        """The dormant numbers that are derived from each stat, and wake with it."""
        needed = {key for keys in needs.values() for key in keys}
        for number in order:
            is_unread = number.key not in needed
            if number.may_be_left_out or (number.role is Role.COUNTER and is_unread):
                self.dormant[number.key] = number
            elif number.role is Role.DERIVED and number.subject in self.dormant and is_unread:
                self.dormant[number.key] = number
                self.followers[number.subject].append(number.key)
        self.gated: dict[str, list[str]] = defaultdict(list)
        """The steps, pools, derived stats and features that each number may open while it is not 0."""
        asleep = {key for key, number in self.dormant.items() if number.role is not Role.FEATURE}
        for gated, keys in gates.items():
            if keys is not None:
                asleep.add(gated)
            for key in keys or ():
                self.gated[key].append(gated)
        self._asleep = asleep
        self.visits = self.visits_among(set(self._keys_in_order))

        self.members = {among: dict.fromkeys(keys) for among, keys in members.items()}
        """Those of each step, group and tag, in a form that is quick to compare with what is held."""
        self.stand_in = self._stand_ins(marks)
        """For each dormant entry or option, one that no formula can tell from it while neither is taken."""
        self.stand_ins_among: dict[str, Counter[str]] = {}
        """For each step, group and tag: how many of its members each of those stands in for."""
        for among, keys in members.items():
            self.stand_ins_among[among] = Counter(self.stand_in[key] for key in keys if key in self.stand_in)

    def visits_among(self, keys: Container[str]) -> Visits:
        visits = Visits([], {})
        for position, key in enumerate(self._keys_in_order):
            if key in keys and key in self._asleep:
                visits.asleep[key] = position
            elif key in keys:
                visits.always.append(position)
        return visits

    def _stand_ins(self, marks: Mapping[str, Mapping[str, Sequence[str]]]) -> dict[str, str]:
        marked_by = defaultdict(list)
        for tag, by_option in marks.items():
            for option, keys in by_option.items():
                for key in keys:
                    marked_by[key].append((tag, option))
        first_of_its_kind: dict[object, str] = {}
        stand_ins = {}
        for key, number in self.dormant.items():
            if number.may_be_left_out and number.role not in THING_ROLES:
                kind = (number.tags, number.links, tuple(marked_by[key]))
                stand_ins[key] = first_of_its_kind.setdefault(kind, key)
        return stand_ins
