"""What a party's screens keep of each member's sheet."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.fairness.pacing import paced
from bot.records.stored import Character, Status
from bot.usecases.parties.parties import PartyView
from cogs.kit.numbers import condition_lines, counter_text, pool_text
from cogs.kit.text import bold, fit, plain
from cogs.sheets.pages import STATUS_WORDS, player_of
from core_rules.character.build import any_own_key, step_of_own_key
from core_rules.play import comparison
from core_rules.play.comparison import Figure, Rank, Subject, Words
from core_rules.play.layout import LaidOut
from core_rules.play.sheet import Sheet
from core_rules.schema.fields import Stat

_WIDEST_LABEL = 4
_LEGEND_LINE_ROOM = 300


class TableCell(NamedTuple):
    """One cell of a table, and what its line needs."""

    stat: Stat
    section: str
    text: str
    rank: Rank
    is_blank: bool
    is_extra: bool
    place: tuple[int | str, ...]
    """Sorts the lines of several members into the game's order."""


@dataclass(frozen=True)
class Column:
    character: Character
    game_name: str
    legend: str
    entries: dict[str, TableCell]
    widest: int
    words: list[Words]
    sets: list[str]
    """The steps and groups in which the member has something."""


def readable(view: PartyView) -> list[tuple[Character, Sheet]]:
    """The members whose sheets the reader may see."""
    return [(member.character, member.sheet) for member in view.members if member.sheet]


async def columns_of(view: PartyView, only: Subject | None = None) -> list[Column]:
    """A column for each member whose sheet the reader may see: all of it, or one step or group."""
    places: dict[str, dict[str, int]] = {}
    columns = []
    async for character, sheet in paced(readable(view)):
        game = sheet.made_under
        if game.digest not in places:
            places[game.digest] = {
                key: place for place, key in enumerate([*game.plan.numbers, *game.derived_dice])
            }
        # A sheet keeps what it works out. Copies are dropped one by one, which spares the garbage collector.
        columns.append(_column(character, replace(sheet), places[game.digest], only))
    return columns


def member_line(character: Character) -> str:
    """A member's name and player, and their state unless they are in play."""
    line = f"{bold(character.name)} · {plain(player_of(character))}"
    if character.status is not Status.ACTIVE:
        line += f" · {STATUS_WORDS[character.status]}"
    return line


def _column(character: Character, sheet: Sheet, places: dict[str, int], only: Subject | None) -> Column:
    figures, words = comparison.figures(sheet), comparison.words(sheet)
    had: list[Figure | Words] = [*(each for each in figures.values() if not each.is_blank), *words]
    sets = dict.fromkeys(name for each in had for name in (each.section, each.group) if name)
    legend = member_line(character)
    if only is None:
        legend += _summary(sheet, words)
    else:
        figures = {key: figure for key, figure in figures.items() if _is_in(figure, only)}
        words = [each for each in words if _is_in(each, only)]
    entries = {key: _entry(figure, places) for key, figure in figures.items()}
    widest = max((len(entry.text) for entry in entries.values()), default=0)
    return Column(character, sheet.made_under.name, legend, entries, widest, words, list(sets))


def _is_in(thing: Figure | Words, subject: Subject) -> bool:
    return subject.name.casefold() in (thing.section.casefold(), thing.group.casefold())


def _summary(sheet: Sheet, words: list[Words]) -> str:
    """Small lines for what a table cannot hold."""
    progress, laid_out = sheet.progress, LaidOut(sheet)
    choices = [f"{plain(step)}: {plain(option)}" for step, option in laid_out.choices]
    entries = [plain(each.name) for each in words if each.is_entry]
    if laid_out.headline:  # the game's own summary, in place of every choice, spell and language
        choices, entries = [plain(laid_out.headline)], []
    state = [*map(counter_text, laid_out.counters or laid_out.shown_counters), *condition_lines(laid_out)]
    state += map(pool_text, laid_out.pools)
    state.append(f"{plain(sheet.xp_title)} **{progress.xp:,}**")
    if progress.xp != progress.earned:
        state[-1] += f" of {progress.earned:,} earned"
    lines = [fit(each, _LEGEND_LINE_ROOM, " · ", " on the sheet") for each in (choices, state, entries)]
    return "".join(f"\n-# {line}" for line in lines if line)


def _entry(figure: Figure, places: dict[str, int]) -> TableCell:
    row = figure.row
    text = row.text
    if figure.is_blank and row.value == 0 and row.stat is figure.stat:
        text = ""
    elif row.is_labelled and not (len(text) <= _WIDEST_LABEL and text.isascii() and text.isalnum()):
        text = str(row.value)
    key = figure.extra_of or figure.stat.id
    step_id = step_of_own_key(key)
    place = places[key if step_id is None else any_own_key(step_id)]
    is_extra = bool(figure.extra_of)
    order = (*figure.section_place, place, key, is_extra)
    return TableCell(figure.stat, figure.section, text, row.rank, figure.is_blank, is_extra, order)
