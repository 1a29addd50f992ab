"""A game's house rules in pages, and what changing one does. Pure, so that the worker can run it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.files.game_file import bundled_add_ons
from core_rules.rulebook import house_rules
from core_rules.rulebook.add_ons import AddOn
from core_rules.rulebook.settings import Setting, Value, settings, shown
from core_rules.text.phrases import SLASH, quoted
from core_rules.text.searching import word_starts

Values = Mapping[str, Value]

# What tables change most comes first.
_HEADINGS = {
    "starting_xp": "New characters",
    "budget": "New characters",
    "range": "New characters",
    "derived_follow_upgrades": "In play",
    "doubled_skill": "In play",
    "caps": "In play",
    "prices": "XP prices",
    "steps": "Optional steps",
    "costs": "Costs at creation",
    "options": "What players may pick",
}
_ORDER = {kind: position for position, kind in enumerate(_HEADINGS)}
# A page must fit one menu, and one message even if escaping doubles its text.
_RULES_PER_PAGE = 25
_TEXT_PER_PAGE = 1450


@dataclass(frozen=True)
class HouseRule:
    setting: Setting
    """With the game's default as its value."""
    value: Value
    """As it is enforced, which may follow from another rule."""
    changed: bool

    @property
    def heading(self) -> str:
        """What it is listed under."""
        if self.setting.is_discount:
            return "Discounts"
        return _HEADINGS[self.setting.kind]


@dataclass(frozen=True)
class Page:
    game_id: str
    game_name: str
    rules: list[HouseRule]
    number: int
    pages: int
    changed: list[HouseRule]
    """The table's own rules, from every page."""
    add_ons: list[AddOn]
    """Those that ship with the bot, on the first page."""


@dataclass(frozen=True)
class Found:
    game_id: str
    game_name: str
    rules: list[HouseRule]
    """As many as fit on a page."""
    total: int
    add_ons: list[AddOn]


@dataclass(frozen=True)
class Edit:
    values: Values
    game: Game
    """Under those values."""
    page: Page
    """The one that holds the rule."""
    change: str | None
    """The old and new value in words, if they differ."""


def page(standard: Game, values: Values, number: int) -> Page:
    """A page of the settings. A button may ask for one that no longer exists."""
    return _page(standard, _rules(standard, house_rules.playable(standard, values), values), number)


def search(standard: Game, values: Values, typed: str) -> Found:
    """The settings in whose label each typed word starts a word."""
    has_them_all = word_starts(typed)
    rules = _rules(standard, house_rules.playable(standard, values), values)
    found = [each for each in _in_order(rules) if has_them_all(each.setting.label)]
    add_ons = [each for each in _add_ons_for(standard) if has_them_all(f"{each.name} {each.description}")]
    if not found and not add_ons:
        raise Refusal(
            f"No setting of {standard.name} mentions {quoted(typed)}. Leave out find to see them all."
        )
    shown_here: list[HouseRule] = []
    for each in found:
        if not _fit([*shown_here, each]):
            break
        shown_here.append(each)
    return Found(standard.id, standard.name, shown_here, len(found), add_ons)


def rule(standard: Game, current: Game, values: Values, token: str) -> HouseRule:
    """The setting that a menu named."""
    return _find(standard, _rules(standard, current, values), token)


def edit(standard: Game, values: Values, token: str, typed: str | bool) -> Edit:
    """Set one rule. Blank text puts it back to the default. Refuses a game that nobody could play."""
    rules = _rules(standard, house_rules.playable(standard, values), values)
    before = _find(standard, rules, token)
    setting = before.setting
    if isinstance(typed, bool) != isinstance(setting.value, bool):
        raise Refusal(f"{setting.label} has changed its kind. Run {SLASH}ruleset house again.")
    kept = {each.setting.key: each.value for each in rules if each.changed and each is not before}
    if isinstance(typed, bool) or typed.strip():
        value = typed if isinstance(typed, bool) else setting.read(typed)
        if not _holds_anyway(standard, kept, setting, value):
            kept[setting.key] = value
    game = house_rules.apply(standard, kept)
    rules = _rules(standard, game, kept)
    after, change = _find(standard, rules, token), None
    if after.value != before.value:
        change = f"{setting.label}: {shown(before.value)} → {shown(after.value)}"
    pages = _in_pages(rules)
    number = next(number for number, on_page in enumerate(pages) if any(each is after for each in on_page))
    return Edit(kept, game, _page(standard, rules, number), change)


def _holds_anyway(game: Game, others: Values, setting: Setting, value: Value) -> bool:
    """Whether the value is the default, and no other house rule moves it."""
    return value == setting.value == settings(house_rules.apply(game, others), game)[setting.key].value


def _rules(standard: Game, current: Game, values: Values) -> list[HouseRule]:
    defaults = enforced = settings(standard)
    if current is not standard:
        enforced = settings(current, standard)
    return [HouseRule(each, enforced[key].value, key in values) for key, each in defaults.items()]


def _find(game: Game, rules: list[HouseRule], token: str) -> HouseRule:
    for each in rules:
        if each.setting.token == token:
            return each
    raise Refusal(f"{game.name} no longer has that setting. Run {SLASH}ruleset house again.")


def _page(game: Game, rules: list[HouseRule], number: int) -> Page:
    pages = _in_pages(rules)
    number = min(max(number, 0), len(pages) - 1)
    changed = [each for each in rules if each.changed]
    add_ons = _add_ons_for(game) if number == 0 else []
    return Page(game.id, game.name, pages[number], number, len(pages), changed, add_ons)


def _add_ons_for(game: Game) -> list[AddOn]:
    return [each for each in bundled_add_ons() if each.extends == game.id]


def _in_order(rules: list[HouseRule]) -> list[HouseRule]:
    return sorted(rules, key=lambda each: (each.setting.is_discount, _ORDER[each.setting.kind]))


def _in_pages(rules: list[HouseRule]) -> list[list[HouseRule]]:
    """A heading starts a new page unless all of it fits on this one."""
    pages: list[list[HouseRule]] = [[]]
    for _, group in groupby(_in_order(rules), lambda each: each.heading):
        under_heading = list(group)
        if pages[-1] and not _fit(pages[-1] + under_heading):
            pages.append([])
        for each in under_heading:
            if not _fit([*pages[-1], each]):
                pages.append([])
            pages[-1].append(each)
    return pages


def _fit(rules: list[HouseRule]) -> bool:
    if len(rules) > _RULES_PER_PAGE:
        return False
    text = sum(len(f"{each.setting.label}{each.value}{each.setting.value}") for each in rules)
    return text <= _TEXT_PER_PAGE
