"""The text of a sheet. Each page of the game's layout is a tab, which may take several messages."""

from bot.records.stored import Character, Status
from bot.usecases.characters.sheets import SheetView
from cogs.kit.numbers import (
    NARROW_COLUMNS,
    body_lines,
    condition_lines,
    counter_text,
    key_to_marks,
    lines_of_choices,
    packed,
    pool_text,
    xp_text,
)
from cogs.kit.rolled import lines_for_a_gm
from cogs.kit.text import MESSAGE_ROOM, length, plain, plain_lines, text_pages
from cogs.sheets.brief import brief_lines, height
from cogs.sheets.review import beside_the_decision, warnings_in_full
from core_rules.play.details import Detail, details
from core_rules.play.layout import LaidOut
from core_rules.play.outline import outline
from core_rules.play.rows import Kind, Section

STATUS_WORDS = {
    Status.DRAFT: "being built",
    Status.PENDING: "waiting for approval",
    Status.ACTIVE: "in play",
    Status.RETIRED: "retired",
    Status.DELETED: "deleted",
}
_ROOM_FOR_A_LEAD = 250
_ROOM_FOR_A_PAGE_NUMBER = 20
_BRIEF_WORDS = 32
_BRIEF_POOLS = 1
_BRIEF_FOOT = 55


def player_of(character: Character) -> str:
    """Who plays it, as lists and sheets say."""
    if character.npc:
        return "NPC"
    return character.owner_name


class SheetPages:
    def __init__(self, view: SheetView) -> None:
        self._view, self.laid_out = view, LaidOut(view.sheet)
        self._layout = view.sheet.current.definition.sheet
        # A GM who is to approve a character reads all of it, in one run.
        pages = () if view.can_review else self._layout.pages
        names = [page.name for page in pages] or [""]
        self.is_brief = self._layout.brief and bool(pages)
        self._choices_tab = next((tab for tab, page in enumerate(pages) if page.choices), 0)
        self._overflow_tab = self._choices_tab or len(names) - 1
        used = {names[0], *(placed.page for placed in self.laid_out.sections)}
        if self.laid_out.choices:
            used.add(names[self._choices_tab])
        self.tabs = {tab: name for tab, name in enumerate(names) if name in used}
        """Those with something on them, by their place in the layout, which play does not change."""
        self.labels = dict(self.tabs)
        self._foot_tab = max(self.tabs)
        if self.is_brief:
            is_short = height(self._foot()) <= (0 if view.thumbnail else _BRIEF_FOOT)
            self._foot_tab = 0 if is_short else len(names) - 1
            for tab in sorted({self._foot_tab, self._overflow_tab if self._overflow() else 0}):
                self.tabs.setdefault(tab, names[tab])
                self.labels.setdefault(tab, "Notes")

    def of_tab(self, tab: int, room: int) -> list[str]:
        """The text of each of its messages. `room` is the height that a brief page should keep to."""
        if self._view.can_review:
            return self.whole()
        sheet, laid_out = self._view.sheet, self.laid_out
        is_brief = self.is_brief and tab == 0
        head = self._head(is_brief) if tab == 0 else []
        if tab == self._choices_tab > 0:
            facts = [sheet.made_under.name, *(self._facts() if self._moves_facts else ())]
            head = [f"-# {plain(' · '.join(facts))}", *lines_of_choices(laid_out.choices)]
        foot = self._overflow() if tab == self._overflow_tab else []
        foot += self._foot() if tab == self._foot_tab else []
        if not is_brief:
            return self._paged([*head, *body_lines(sheet, outline(laid_out, self.tabs[tab])), *foot])
        room -= height([self._title, *head, *foot])
        body = brief_lines(laid_out, self.tabs[tab], self._layout.short, room)
        if key := key_to_marks(sheet, body):
            body = brief_lines(laid_out, self.tabs[tab], self._layout.short, room - height(key))
        return self._paged([*head, *body, *key_to_marks(sheet, body), *foot])

    def whole(self) -> list[str]:
        """Every tab, in as few messages as will hold them."""
        body = body_lines(self._view.sheet, outline(self.laid_out))
        return self._paged([*self._head(is_brief=False, is_whole=True), *body, *self._foot()])

    def details(self, tab: int) -> list[Detail]:
        """What there is to read about on a tab."""
        pages = [self.tabs[tab]] if tab else [self.tabs[tab], None]
        found = details(self._view.sheet, self.laid_out)
        return [each for each in found if each.page in pages or self._view.can_review]

    def sections(self, tab: int) -> list[Section]:
        return [each.section for each in self.laid_out.placed if each.page == self.tabs[tab]]

    @property
    def _title(self) -> str:
        return f"## {plain(self._view.character.name)}"

    def _paged(self, lines: list[str]) -> list[str]:
        title = self._title
        room = MESSAGE_ROOM - _ROOM_FOR_A_LEAD - length(title) - length(beside_the_decision(self._view))
        pages = text_pages(lines, room - _ROOM_FOR_A_PAGE_NUMBER)
        if len(pages) == 1:
            return [f"{title}\n{pages[0]}"]
        return [f"{title}\n-# Page {number} of {len(pages)}\n{page}" for number, page in enumerate(pages, 1)]

    def _facts(self) -> list[str]:
        character, sheet = self._view.character, self._view.sheet
        facts = [player_of(character)]
        if character.status is not Status.ACTIVE:
            facts.append(STATUS_WORDS[character.status])
        if self.laid_out.level:
            facts.append(f"Level {self.laid_out.level}")
        if self._is_xp_one_number:
            facts.append(f"{sheet.progress.xp:,} {sheet.current.xp_name}")
        return facts

    @property
    def _is_xp_one_number(self) -> bool:
        progress = self._view.sheet.progress
        return bool(self.laid_out.level) and progress.xp == progress.earned

    def _head(self, is_brief: bool, is_whole: bool = False) -> list[str]:
        character, sheet, laid_out = self._view.character, self._view.sheet, self.laid_out
        facts = self._facts() if is_brief and laid_out.level else [sheet.made_under.name, *self._facts()]
        xp = [] if self._is_xp_one_number else [f"-# {xp_text(sheet)}" if is_brief else xp_text(sheet)]
        lines = [plain(laid_out.headline)] if laid_out.headline else []
        if not (is_brief and self._moves_facts):
            lines.append(f"-# {plain(' · '.join(facts))}")
        lines += xp if is_brief else ()
        if character.description and not is_brief:
            lines.append(plain(character.description))
        elif character.description and not self._moves_description:
            lines.append(f"-# {plain(character.description)}")
        if is_whole or self._choices_tab == 0:
            lines += lines_of_choices(laid_out.further_choices)
        counters = self._counter_texts(is_whole)
        lines += packed(counters, NARROW_COLUMNS) if is_brief else counters
        conditions = condition_lines(laid_out)
        if is_brief and len("".join(conditions)) > NARROW_COLUMNS:  # the title would cost a line
            conditions = condition_lines(laid_out, titled=False)
        lines += conditions
        if not (is_brief and self._moves_pools):
            lines += map(pool_text, laid_out.pools)
        elif not laid_out.level:
            lines.append(f"-# Unspent points in {len(laid_out.pools)} pools")
        return [*lines, *(() if is_brief else xp), *warnings_in_full(self._view)]

    def _counter_texts(self, is_whole: bool) -> list[str]:
        """Those of the head, unless the first page repeats them further down."""
        sections = [] if is_whole else self.sections(0)
        below = [row.stat.id for each in sections if each.kind is Kind.COUNTERS for row in each.rows]
        return [counter_text(each) for each in self.laid_out.counters if each.key not in below]

    @property
    def _moves_facts(self) -> bool:
        """A portrait needs the room, and a page of choices has a place for them."""
        view = self._view
        has_a_place = self._choices_tab and self.laid_out.choices and self.laid_out.level
        return bool(
            self.is_brief and view.thumbnail and has_a_place and view.character.status is Status.ACTIVE
        )

    @property
    def _moves_description(self) -> bool:
        return length(self._view.character.description) > (0 if self._view.thumbnail else _BRIEF_WORDS)

    @property
    def _moves_pools(self) -> bool:
        """In a game of levels, Level up already says that there are points to spend."""
        return len(self.laid_out.pools) > (0 if self.laid_out.level else _BRIEF_POOLS)

    def _overflow(self) -> list[str]:
        """What the head of a brief page has no room for. It goes with the choices, or else last."""
        lines = []
        if self.is_brief and self._moves_description:
            lines += ["### Description", plain(self._view.character.description)]
        if self.is_brief and self._moves_pools:
            lines += ["### Unspent points", *map(pool_text, self.laid_out.pools)]
        return lines

    def _foot(self) -> list[str]:
        view = self._view
        return [
            *lines_for_a_gm(view.rolled),
            *(["### Notes", *plain_lines(view.notes)] if view.notes else []),
        ]
