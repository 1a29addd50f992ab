"""Which numbers an evaluation must visit, so that its cost follows the character and not the catalogue."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from core_rules.engine.numbers import THING_ROLES, Number, Role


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
        self.positions = {number.key: position for position, number in enumerate(order)}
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
        self.always = [self.positions[number.key] for number in order if number.key not in self.dormant]
        self.gated: dict[str, list[str]] = defaultdict(list)
        """The features that can be had only while each number is not 0."""
        for feature, keys in gates.items():
            if keys is None:
                self.always.append(self.positions[feature])
            for key in keys or ():
                self.gated[key].append(feature)
        self.always.sort()

        self.members = {among: dict.fromkeys(keys) for among, keys in members.items()}
        """Those of each step, group and tag, in a form that is quick to compare with what is held."""
        self.stand_in = self._stand_ins(marks)
        """For each dormant entry or option, one that no formula can tell from it while neither is taken."""
        self.stand_ins_among: dict[str, Counter[str]] = {}
        """For each step, group and tag: how many of its members each of those stands in for."""
        for among, keys in members.items():
            self.stand_ins_among[among] = Counter(self.stand_in[key] for key in keys if key in self.stand_in)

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
