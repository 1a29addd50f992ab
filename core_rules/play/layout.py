"""Where a game's layout puts each line of a sheet. Messages, pictures and the command line all follow it.

It is the table's layout, and not that of the character's version, so a new one shows at once.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from core_rules.character.build import listed_key
from core_rules.engine.counters import CounterState
from core_rules.engine.sharing import Balance
from core_rules.engine.steps.choice import ChoiceStep
from core_rules.engine.steps.step import Step
from core_rules.play import holdings
from core_rules.play.action_lines import ActionLine, action_line
from core_rules.play.actions import Usable, usables
from core_rules.play.own_things.boxes import own_section
from core_rules.play.rows import Kind, Row, Section, Text
from core_rules.play.sheet import Sheet
from core_rules.schema.layout import Everything, SheetSection
from core_rules.wording import sheets as words

_MOST_COUNTERS_IN_THE_HEAD = 6


@dataclass(frozen=True)
class Placed:
    """Lines of one kind, on a page."""

    page: str
    section: Section
    """Its title is blank where it runs on under the heading before."""
    bars: bool = True


@dataclass(frozen=True)
class _Place:
    section: SheetSection | None
    """None for what is hidden."""
    position: int = 0


_HIDDEN = _Place(None)


@dataclass
class _Lines:
    rows: list[Row] = field(default_factory=list)
    untaken: list[Row] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)


class LaidOut:
    """One character's sheet: the head, which opens the first page, and then the sections."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._layout = sheet, sheet.current.definition.sheet
        self._places = dict.fromkeys(self._layout.hide, _HIDDEN)
        self._action_lines: dict[str, ActionLine] = {}
        for page in self._layout.pages:
            for section in page.sections:
                self._places |= {name: _Place(section, at) for at, name in enumerate(section.shows)}

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each choice, as the step's name and the option's."""
        hidden = [step.name for step in self._sheet.made_under.choice_steps if step.id in self._layout.hide]
        return [choice for choice in self._sheet.choices if choice[0] not in hidden]

    @property
    def pools(self) -> list[Balance]:
        """The lasting pools that hold points, or are overdrawn. A used-up one says nothing."""
        pools = self._sheet.pools
        return [pools[key] for key in pools if pools[key].left and key not in self._layout.hide]

    @cached_property
    def unhidden_counters(self) -> list[CounterState]:
        sheet = self._sheet
        return [c for c in sheet.counters if self._place_of(holdings.counter_names(sheet, c)) != _HIDDEN]

    @property
    def shown_counters(self) -> list[CounterState]:
        """One that only absorbs, as Temporary Hit Points do, or follows another, says nothing while empty."""
        shown = []
        for each in self.unhidden_counters:
            if each.current or not (
                each.definition.follows or (each.definition.absorbs and not each.maximum)
            ):
                shown.append(each)
        return shown

    @cached_property
    def counters(self) -> list[CounterState]:
        """Those of the head: all that have no other place or, of many, those that take damage."""
        unplaced = []
        for counter in self.shown_counters:
            if self._place_of(holdings.counter_names(self._sheet, counter)) is None:
                unplaced.append(counter)
        if len(unplaced) > _MOST_COUNTERS_IN_THE_HEAD:
            unplaced = [each for each in unplaced if each.definition.damage]
        return unplaced[:_MOST_COUNTERS_IN_THE_HEAD]

    @cached_property
    def conditions(self) -> list[Row]:
        return holdings.condition_rows(self._sheet)

    @cached_property
    def actions(self) -> dict[str, Usable]:
        """By the id of each one's row."""
        return {each.key: each for each in usables(self._sheet)}

    def action_lines(self, section: Section) -> list[ActionLine]:
        """The dice and costs of a section's actions, if that is what it has."""
        keys = [row.stat.id for row in section.rows if section.kind is Kind.ACTIONS]
        for key in keys:
            if key not in self._action_lines:
                self._action_lines[key] = action_line(self._sheet, self.actions[key])
        return [self._action_lines[key] for key in keys]

    @cached_property
    def numbers(self) -> list[Section]:
        """The stats, entries and derived stats that are not hidden, by step, for comparing characters."""
        if not self._layout.hide:
            return self.all_numbers
        shown = []
        for section in self.all_numbers:
            rows = self._unhidden(section, section.rows)
            untaken = [row for row in self._unhidden(section, section.untaken) if row.extras]
            if rows or untaken:
                shown.append(replace(section, rows=rows, untaken=untaken))
        return shown

    def hides(self, section: Section, row: Row) -> bool:
        return bool(self._layout.hide) and self._place_of(self._names(section, row)) == _HIDDEN

    def _unhidden(self, section: Section, rows: Iterable[Row]) -> list[Row]:
        kept = []
        for row in rows:
            if not self.hides(section, row):
                extras = tuple(each for each in row.extras if not self.hides(section, each))
                kept.append(row._replace(extras=extras))
        return kept

    @cached_property
    def sections(self) -> list[Placed]:
        """Those that the layout names, and then all the rest."""
        parts: dict[SheetSection, list[tuple[int, Section]]] = {}
        rest = []
        for section in self._by_default():
            for place, part in self._split(section):
                if place is None:
                    rest.append(part)
                elif place.section is not None:
                    parts.setdefault(place.section, []).append((place.position, part))
        placed, last_page = [], ""
        for page in self._layout.pages:
            last_page = page.name
            for wanted in page.sections:
                in_order = sorted(parts.pop(wanted, []), key=lambda pair: pair[0])
                joined = _joined(wanted, [part for _, part in in_order])
                placed += [Placed(page.name, each, wanted.bars) for each in joined]
        if own := own_section(self._sheet):  # no layout can hide these from a GM
            rest.append(own)
        return placed + [Placed(last_page, each) for each in rest]

    @cached_property
    def all_numbers(self) -> list[Section]:
        """Hidden or not, but without the lists of gear, which are among the belongings."""
        gear_ids = [step.id for step in self._sheet.made_under.gear_steps]
        return [section for section in self._sheet.sections if section.step_id not in gear_ids]

    def _by_default(self) -> list[Section]:
        """The steps in the game's order, the derived stats, and what is held in play."""
        sheet, places = self._sheet, self._sheet.made_under.plan.step_places
        sections = self._with_beside(self.numbers)
        for step in sheet.made_under.steps:
            if texts := _texts_shown(sheet, step):
                sections.append(Section(step.name, [], Kind.TEXTS, step.id, texts=texts))
        sections.sort(key=lambda section: places.get(section.step_id, len(places)))
        in_the_head = [each.key for each in self.counters]
        others = [each for each in self.shown_counters if each.key not in in_the_head]
        counters = [holdings.counter_row(sheet, each) for each in others]
        actions = [holdings.action_row(sheet, each) for each in self.actions.values()]
        sections.append(Section(words.COUNTERS_TITLE, counters, Kind.COUNTERS))
        sections.append(Section(words.ACTIONS_TITLE, actions, Kind.ACTIONS))
        return sections + holdings.sections(sheet)

    def _with_beside(self, sections: list[Section]) -> list[Section]:
        """A derived stat that belongs beside another leaves its own place, if that other is shown."""
        beside = self._layout.beside
        if not beside:
            return list(sections)
        rows = {row.stat.id: row for section in sections for row in section.rows}
        moved = [each for key in beside if key in rows for each in beside[key]]

        def with_beside(section: Section, row: Row) -> Row:
            of_its_own = [rows[each] for each in beside.get(row.stat.id, ()) if each in rows]
            of_the_step = [each for each in row.extras if each.known_as[0] in beside.get(section.step_id, ())]
            extras = tuple(each for each in row.extras if each not in of_the_step)
            return row._replace(beside=(*of_its_own, *of_the_step), extras=extras)

        return [
            replace(each, rows=[with_beside(each, row) for row in each.rows if row.stat.id not in moved])
            for each in sections
        ]

    def _split(self, section: Section) -> list[tuple[_Place | None, Section]]:
        """A section's lines by the place that the layout gives them, which for the rest is None."""
        if not self._places:
            return [(None, section)] if section.rows or section.untaken or section.texts else []
        found: dict[_Place | None, _Lines] = {}

        def lines_for(names: Iterable[str]) -> _Lines:
            return found.setdefault(self._place_of(names), _Lines())

        for row in section.rows:
            lines_for(self._names(section, row)).rows.append(row)
        for row in section.untaken:
            lines_for(self._names(section, row)).untaken.append(row)
        for text in section.texts:
            lines_for([text.field_id, section.step_id]).texts.append(text)
        return [(place, replace(section, **vars(lines))) for place, lines in found.items()]

    def _place_of(self, names: Iterable[str]) -> _Place | None:
        return next((self._places[name] for name in names if name in self._places), None)

    def _names(self, section: Section, row: Row) -> Sequence[str]:
        """What a layout can call a row. The most particular name comes first, and wins."""
        if row.known_as:
            return row.known_as
        number = self._sheet.made_under.plan.numbers.get(listed_key(row.stat.id))
        tags = sorted(number.tags - {section.step_id}) if number else []
        return [row.stat.id, *tags, section.step_id or Everything.DERIVED]


def _texts_shown(sheet: Sheet, step: Step) -> list[Text]:
    """The name of a written-in option stands among the choices, and its note here under that name."""
    texts = [text for text in sheet.texts if text.field_id in step.text_names]
    if not isinstance(step, ChoiceStep):
        return texts
    notes = [text for text in texts if text.field_id == step.note_id and text.text]
    return [note._replace(name=step.chosen_name(sheet.build)) for note in notes]


def _joined(wanted: SheetSection, parts: list[Section]) -> list[Section]:
    """Neighbours of one kind become one, and the first takes the heading."""
    joined: list[Section] = []
    for part in parts:
        untaken = part.untaken if wanted.untaken else ()
        if not (part.rows or untaken or part.texts):
            continue
        if joined and _look(joined[-1]) == _look(part):
            last = joined[-1]
            rows, texts = [*last.rows, *part.rows], [*last.texts, *part.texts]
            joined[-1] = replace(last, rows=rows, untaken=[*last.untaken, *untaken], texts=texts)
        else:
            joined.append(replace(part, title="" if joined else wanted.name, untaken=untaken))
    return joined


def _look(section: Section) -> tuple[Kind, frozenset[tuple[bool, int]]]:
    """Scores with bars, pairs and entries are each drawn in their own way."""
    if section.kind is not Kind.STATS:
        return section.kind, frozenset()
    shapes = [(bool(row.bar), len(row.cells)) for row in (*section.rows, *section.untaken)]
    return section.kind, frozenset(shapes)
