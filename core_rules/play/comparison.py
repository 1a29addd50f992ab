"""What characters can be compared on, and how one character stands on it."""

from collections.abc import Iterator
from typing import NamedTuple

from core_rules.engine.game import Game
from core_rules.play.layout import LaidOut
from core_rules.play.outline import folded_rows
from core_rules.play.rows import DERIVED_TITLE, GROUPS_TITLE, Row
from core_rules.play.sheet import Sheet
from core_rules.schema.fields import Stat

Rank = tuple[int, ...]


class Subject(NamedTuple):
    """It goes by name, so that one subject serves a party of several games."""

    name: str
    is_set: bool = False
    """It is a step or a group, and not one stat, choice or text."""


class Figure(NamedTuple):
    """One number of a character, for a line of a table."""

    stat: Stat
    section: str
    section_place: tuple[int, bool]
    """Sorts sections as a sheet has them."""
    group: str
    row: Row
    """What stands for the stat, which may be derived from it."""
    is_blank: bool
    extra_of: str = ""
    """The key of the stat that this is derived from, and stands under."""


class Words(NamedTuple):
    """Something that a character has and that is no number: a text, or an entry without levels."""

    section: str
    group: str
    name: str
    text: str
    is_entry: bool = False


class Standing(NamedTuple):
    """How a character stands on one stat, choice or text."""

    score: str = ""
    rank: Rank = ()
    detail: str = ""


def subjects_of_game(game: Game) -> Iterator[Subject]:
    """Everything that the game lists."""
    for name in (*game.names.values(), *game.text_names.values()):
        yield Subject(name)
    yield from (Subject(step.name) for step in game.choice_steps)
    yield from (Subject(part.name) for part in (*game.averages, *game.counters, *game.derived_dice.values()))
    yield from (Subject(step.name, is_set=True) for step in game.steps if step.text_names)
    for scored in game.scored_steps:
        yield Subject(scored.name, is_set=True)
        yield from (Subject(stat.name) for stat in scored.all_stats)
        groups = dict.fromkeys(scored.group_of(stat.id) for stat in scored.all_stats)
        yield from (Subject(group, is_set=True) for group in groups if group)
    yield Subject(game.xp_name)
    if game.averages:
        yield Subject(GROUPS_TITLE, is_set=True)
    if game.definition.derived:
        yield Subject(DERIVED_TITLE, is_set=True)


def short_names(game: Game) -> Iterator[tuple[Subject, str]]:
    """What else can be typed for the game's subjects, such as HP."""
    yield Subject(game.xp_name), "XP"
    for derived in game.definition.derived:
        yield from ((Subject(derived.name), short) for short in game.short_names.get(derived.id, ()))
    for counter in game.counters:
        if counter.damage:
            yield Subject(counter.name), game.initials_for(counter.name)


def own_subjects(sheet: Sheet) -> Iterator[Subject]:
    """The character's own entries and the belongings gained in play. Finding them takes no evaluation."""
    yield from (Subject(item.name) for item in sheet.progress.inventory.items)
    for entries in (*sheet.build.own.values(), sheet.progress.written.values()):
        yield from (Subject(entry.name) for entry in entries)


def figures(sheet: Sheet) -> dict[str, Figure]:
    """Every number on the sheet, by key."""
    found, places = {}, sheet.made_under.plan.step_places
    for section in LaidOut(sheet).numbers:
        where = (section.title, (places.get(section.step_id, len(places)), section.computed))
        blank = {row.stat.id for row in (*folded_rows(section), *section.untaken)}
        for row in (*section.rows, *section.untaken):
            headline, is_blank = _headline(row), row.stat.id in blank
            if not headline.text:
                continue
            found[row.stat.id] = Figure(row.stat, *where, row.group, headline, is_blank)
            for extra in row.extras:
                if extra is not headline:
                    found[extra.stat.id] = Figure(extra.stat, *where, row.group, extra, is_blank, row.stat.id)
    return found


def words(sheet: Sheet) -> list[Words]:
    """The texts that are written, and the entries that `figures` has no number for."""
    found = [Words(text.step, "", text.name, text.text) for text in sheet.texts if text.text]
    for section in LaidOut(sheet).numbers:
        for row in section.rows:
            if not _headline(row).text:
                found.append(Words(section.title, row.group, row.stat.name, row.note, is_entry=True))
    return found


def standing(sheet: Sheet, name: str) -> Standing | None:
    """None if the character has nothing of that name."""
    wanted = name.casefold()
    for called, found in _standings(sheet):
        if called.casefold() == wanted:
            return found
    return None


def _standings(sheet: Sheet) -> Iterator[tuple[str, Standing]]:
    for counter in sheet.counters:
        yield counter.name, Standing(counter.text, (counter.current,), "down" if counter.down else "")
    for section in LaidOut(sheet).all_numbers:
        for row in (*section.rows, *section.untaken):
            yield row.stat.name, _standing_of(row)
            for extra in row.extras:
                yield f"{row.stat.name} {extra.stat.name}", Standing(extra.text, extra.rank)
    for balance in sheet.pools.values():
        yield balance.pool.name, Standing(f"{balance.left:,}", (balance.left,), f"of {balance.size:,}")
    for item in sheet.belongings:
        count = sum(each.quantity for each in sheet.inventory.named(item.name))
        yield item.name, Standing(f"× {count:,}", (count,), item.note)
    xp, earned = sheet.progress.xp, sheet.progress.earned
    yield (
        sheet.made_under.xp_name,
        Standing(f"{xp:,}", (xp, earned), f"of {earned:,} earned" if earned != xp else ""),
    )
    for step, option in sheet.choices:
        yield step, Standing(detail=option)
    for text in sheet.texts:
        if text.text:
            yield text.name, Standing(detail=text.text)


def _standing_of(row: Row) -> Standing:
    headline = _headline(row)
    if headline is not row:
        return Standing(headline.text, headline.rank, row.text if row.is_labelled else "")
    if not row.text:
        return Standing(rank=row.rank, detail=row.note or "has it")
    return Standing(row.text, row.rank, row.label or row.note)


def _headline(row: Row) -> Row:
    """An entry's levels matter less than what they come to: a skill is as good as its modifier."""
    if row.bar is None and row.extras:
        return row.extras[0]
    return row
