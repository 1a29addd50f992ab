"""The text of a sheet. Each page of the game's layout is a tab, which may take several messages."""

from bot.records.stored import Character, Status
from bot.usecases.characters.sheets import SheetView
from cogs.kit.numbers import body_lines, choice_lines, condition_lines, counter_text, pool_text, xp_text
from cogs.kit.rolled import lines_for_a_gm
from cogs.kit.text import MESSAGE_ROOM, length, plain, plain_lines, text_pages
from cogs.sheets.review import beside_the_decision, warnings_in_full
from core_rules.play.action_lines import ActionLine
from core_rules.play.details import Detail, details
from core_rules.play.layout import LaidOut
from core_rules.play.outline import outline

STATUS_WORDS = {
    Status.DRAFT: "being built",
    Status.PENDING: "waiting for approval",
    Status.ACTIVE: "in play",
    Status.RETIRED: "retired",
    Status.DELETED: "deleted",
}
_ROOM_FOR_A_LEAD = 250
_ROOM_FOR_A_PAGE_NUMBER = 20


def player_of(character: Character) -> str:
    """Who plays it, as lists and sheets say."""
    if character.npc:
        return "NPC"
    return character.owner_name


class SheetPages:
    def __init__(self, view: SheetView) -> None:
        self._view, self._laid_out = view, LaidOut(view.sheet)
        names = [page.name for page in view.sheet.current.definition.sheet.pages] or [""]
        used = {names[0], *(placed.page for placed in self._laid_out.sections)}
        self.tabs = {tab: name for tab, name in enumerate(names) if name in used}
        """Those with something on them, by their place in the layout, which play does not change."""

    def of_tab(self, tab: int) -> list[str]:
        """The text of each of its messages."""
        return self._paged([tab])

    def whole(self) -> list[str]:
        """Every tab, in as few messages as will hold them."""
        return self._paged(list(self.tabs))

    def details(self, tab: int) -> list[Detail]:
        """What there is to read about on a tab."""
        pages = [self.tabs[tab]] if tab else [self.tabs[tab], None]
        return [each for each in details(self._view.sheet, self._laid_out) if each.page in pages]

    def actions(self, tab: int) -> list[ActionLine]:
        """Those that a tab shows."""
        sections = [each.section for each in self._laid_out.sections if each.page == self.tabs[tab]]
        return [line for section in sections for line in self._laid_out.action_lines(section)]

    def _paged(self, tabs: list[int]) -> list[str]:
        view, names = self._view, [self.tabs[tab] for tab in tabs]
        title = f"## {plain(view.character.name)}"
        lines = self._head() if 0 in tabs else []
        lines += body_lines(view.sheet, outline(self._laid_out, names))
        if max(self.tabs) in tabs:
            lines += lines_for_a_gm(view.rolled)
            lines += ["### Notes", *plain_lines(view.notes)] if view.notes else []
        room = MESSAGE_ROOM - _ROOM_FOR_A_LEAD - length(title) - length(beside_the_decision(view))
        pages = text_pages(lines, room - _ROOM_FOR_A_PAGE_NUMBER)
        if len(pages) == 1:
            return [f"{title}\n{pages[0]}"]
        return [f"{title}\n-# Page {number} of {len(pages)}\n{page}" for number, page in enumerate(pages, 1)]

    def _head(self) -> list[str]:
        character, sheet = self._view.character, self._view.sheet
        facts = [sheet.made_under.name, player_of(character)]
        if character.status is not Status.ACTIVE:
            facts.append(STATUS_WORDS[character.status])
        lines = [f"-# {plain(' · '.join(facts))}"]
        if character.description:
            lines.append(plain(character.description))
        lines += choice_lines(sheet)
        lines += map(counter_text, self._laid_out.counters)
        lines += condition_lines(self._laid_out)
        lines += map(pool_text, self._laid_out.pools)
        return [*lines, xp_text(sheet), *warnings_in_full(self._view)]
