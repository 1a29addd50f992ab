"""Where a game's layout puts each line of a sheet. Messages, pictures and the command line all follow it.

It is the table's layout, and not that of the character's version, so a new one shows at once.
"""

from collections import defaultdict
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
from core_rules.schema.extras import LEVEL
from core_rules.schema.layout import IN_BRACES, Everything, SheetSection
from core_rules.wording import sheets as words

_MOST_COUNTERS_IN_THE_HEAD = 6


@dataclass(frozen=True)
class Placed:
    """Lines of one kind, on a page."""

    page: str
    section: Section
    """Its title is blank where it runs on under the heading before."""
    wanted: SheetSection | None = None
    """None for what the layout does not name."""

    @property
    def bars(self) -> bool:
        return self.wanted is None or self.wanted.bars

    @property
    def repeats(self) -> bool:
        return self.wanted is not None and self.wanted.repeats


@dataclass(frozen=True, eq=False)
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
        self._hidden = dict.fromkeys(self._layout.hide, _HIDDEN)
        self._places: dict[str, _Place] = {}
        self._action_lines: dict[str, ActionLine] = {}
        self._names_found: dict[tuple[str, str], list[str]] = {}
        for page in self._layout.pages:
            for section in page.sections:
                self._places |= {} if section.repeats else _places_in(section)
        self._places |= self._hidden  # so an add-on can hide what the game has placed

    @cached_property
    def headline(self) -> str:
        """Such as "Dwarf Fighter 3 / Wizard 2". Between slashes, a part with nothing to say is left out."""
        parts = []
        for part in self._layout.headline.split(" / "):
            if any(map(self._in_a_headline, IN_BRACES.findall(part))):
                parts.append(" ".join(IN_BRACES.sub(lambda key: self._in_a_headline(key[1]), part).split()))
        return " / ".join(parts)

    def _in_a_headline(self, key: str) -> str:
        """A choice's option, a list's entries with their levels, or a number."""
        step = self._sheet.made_under.steps_by_id.get(key)
        if step is None:
            return str(self._sheet.evaluation.value(key) or "")
        rows = [row for section in self.all_numbers if section.step_id == key for row in section.rows]
        entries = " / ".join(f"{row.stat.name} {row.text}".rstrip() for row in rows)
        return entries or dict(self._sheet.choices).get(step.name, "")

    @property
    def level(self) -> int | None:
        """Under a headline, the level stands with the XP and not among the other numbers."""
        return self._sheet.evaluation.value(LEVEL) if self.headline else None

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each choice, as the step's name and the option's."""
        hidden = [step.name for step in self._sheet.made_under.choice_steps if step.id in self._layout.hide]
        return [choice for choice in self._sheet.choices if choice[0] not in hidden]

    @property
    def further_choices(self) -> list[tuple[str, str]]:
        """Those that the headline does not give."""
        given = IN_BRACES.findall(self._layout.headline)
        names = [step.name for step in self._sheet.made_under.choice_steps if step.id in given]
        return [choice for choice in self.choices if choice[0] not in names]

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
            names = holdings.counter_names(self._sheet, counter)
            is_vital = counter.definition.damage or counter.definition.absorbs
            if self._place_of(names[:-1] if is_vital else names) is None:  # "counters" leaves those here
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

    def line_of(self, usable: Usable) -> ActionLine:
        if usable.key not in self._action_lines:
            self._action_lines[usable.key] = action_line(self._sheet, usable)
        return self._action_lines[usable.key]

    def action_lines(self, section: Section) -> list[ActionLine]:
        """The dice and costs of a section's actions, if that is what it has."""
        keys = [row.stat.id for row in section.rows if section.kind is Kind.ACTIONS]
        return [self.line_of(self.actions[key]) for key in keys]

    def actions_on(self, page: str) -> list[Usable]:
        """Those that a page shows, and those of the things that it shows."""
        by_source: dict[str, list[Usable]] = {}
        for usable in self.actions.values():
            by_source.setdefault(usable.source, []).append(usable)
        found = []
        for section in (each.section for each in self.placed if each.page == page):
            for row in section.rows:
                if section.kind is Kind.ACTIONS:
                    found.append(self.actions[row.stat.id])
                elif section.kind is Kind.STATS:
                    found += by_source.get(row.known_as[0] if row.known_as else row.stat.id, [])
        return list({each.key: each for each in found}.values())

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
        """Each line once."""
        return [each for each in self.placed if not each.repeats]

    @cached_property
    def placed(self) -> list[Placed]:
        """The sections that the layout names, and then all the rest."""
        parts: dict[SheetSection, list[tuple[int, Section]]] = {}
        rest = []
        for section in self._by_default:
            for place, part in self._split(section, self._places):
                if place is None:
                    rest.append(part)
                elif place.section is not None:
                    parts.setdefault(place.section, []).append((place.position, part))
        placed, last_page = [], ""
        for page in self._layout.pages:
            last_page = page.name
            for wanted in page.sections:
                found = self._repeated(wanted) if wanted.repeats else parts.pop(wanted, [])
                joined = _joined(wanted, [part for _, part in sorted(found, key=lambda pair: pair[0])])
                placed += [Placed(page.name, each, wanted) for each in joined]
        if own := own_section(self._sheet):  # no layout can hide these from a GM
            pages = [page.name for page in self._layout.pages if page.choices]
            if pages:
                placed.append(Placed(pages[0], own))
            else:
                rest.append(own)
        return placed + [Placed(last_page, each) for each in rest]

    def _repeated(self, wanted: SheetSection) -> list[tuple[int, Section]]:
        """The lines of a section that repeats, each part with its position."""
        places = _places_in(wanted) | self._hidden
        rows = [holdings.counter_row(self._sheet, each) for each in self.counters]
        in_the_head = [row._replace(known_as=row.known_as[:-1]) for row in rows]  # "counters" is the others
        found = []
        for section in (Section("", in_the_head, Kind.COUNTERS), *self._by_default):
            for place, part in self._split(section, places):
                if place and place.section:
                    found.append((place.position, part))
        return found

    @cached_property
    def all_numbers(self) -> list[Section]:
        """Hidden or not, but without the lists of gear, which are among the belongings."""
        gear_ids = [step.id for step in self._sheet.made_under.gear_steps]
        return [section for section in self._sheet.sections if section.step_id not in gear_ids]

    @cached_property
    def _by_default(self) -> list[Section]:
        """The steps in the game's order, the derived stats, and what is held in play."""
        sheet, places = self._sheet, self._sheet.made_under.plan.step_places
        sections = self._with_beside(self.numbers)
        sections = [self._without_what_the_head_says(each) for each in sections]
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

    def _without_what_the_head_says(self, section: Section) -> Section:
        """The headline's lists, the level and, if the layout is brief, an unbought maximum of a counter."""
        if section.step_id in IN_BRACES.findall(self._layout.headline):
            return replace(section, rows=[])
        if not section.computed:
            return section
        said = {LEVEL: self.level}
        if self._layout.brief:
            said |= {counter.key: counter.maximum for counter in self.shown_counters}
        rows = []
        for row in section.rows:
            if said.get(row.stat.id) != row.value or any(each.bought or each.adjusted for each in row.cells):
                rows.append(row)
        return replace(section, rows=rows)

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

    def _split(self, section: Section, places: dict[str, _Place]) -> list[tuple[_Place | None, Section]]:
        """A section's lines by the place that the layout gives them, which for the rest is None."""
        if not places:
            return [(None, section)] if section.rows or section.untaken or section.texts else []
        found: dict[_Place | None, _Lines] = defaultdict(_Lines)
        for row in section.rows:
            found[_first_place(self._names(section, row), places)].rows.append(row)
        for row in section.untaken:
            found[_first_place(self._names(section, row), places)].untaken.append(row)
        for text in section.texts:
            found[_first_place([text.field_id, section.step_id], places)].texts.append(text)
        return [(place, replace(section, **vars(lines))) for place, lines in found.items()]

    def _place_of(self, names: Iterable[str]) -> _Place | None:
        return _first_place(names, self._places)

    def _names(self, section: Section, row: Row) -> Sequence[str]:
        """What a layout can call a row. The most particular name comes first, and wins."""
        if row.known_as:
            return row.known_as
        key, step_id = row.stat.id, section.step_id
        if (key, step_id) not in self._names_found:
            number = self._sheet.made_under.plan.numbers.get(listed_key(key))
            tags = sorted(number.tags - {step_id}) if number else []
            self._names_found[key, step_id] = [key, *tags, step_id or Everything.DERIVED]
        return self._names_found[key, step_id]


def _texts_shown(sheet: Sheet, step: Step) -> list[Text]:
    """The name of a written-in option stands among the choices, and its note here under that name."""
    texts = [text for text in sheet.texts if text.field_id in step.text_names]
    if not isinstance(step, ChoiceStep):
        return texts
    notes = [text for text in texts if text.field_id == step.note_id and text.text]
    return [note._replace(name=step.chosen_name(sheet.build)) for note in notes]


def _places_in(section: SheetSection) -> dict[str, _Place]:
    return {name: _Place(section, at) for at, name in enumerate(section.shows)}


def _first_place(names: Iterable[str], places: dict[str, _Place]) -> _Place | None:
    for name in names:
        if name in places:
            return places[name]
    return None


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
