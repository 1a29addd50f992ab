"""Judging a character file, its ledger included, by one version of a game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from core_rules import limits
from core_rules.creation.judging import judge
from core_rules.files.character_file import CharacterFile
from core_rules.files.file_build import read_build
from core_rules.files.replay import replay
from core_rules.game.definition import Game
from core_rules.model.ledger import Entry, Kind, Progress
from core_rules.model.problems import Verdict
from core_rules.play import shop
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import fold, snake_case
from core_rules.text.names import suggestion
from core_rules.text.wording import quoted

STARTING_XP = "Starting XP"

_MOST_PROBLEMS = 100


class _HasNames(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


G = TypeVar("G", bound=_HasNames)


@dataclass(frozen=True)
class Inspection:
    verdict: Verdict
    sheet: Sheet | None
    """None when scores are missing."""
    entries: list[Entry]
    """The ledger with its balances; for a file without one, the XP that creation gives."""
    brings_progress: bool = False
    """Whether the ledger holds anything but the XP that creation gives under these rules."""
    price_differences: tuple[str, ...] = ()


def game_named(ruleset: str, games: Mapping[str, G]) -> G | None:
    """The game that a file's `ruleset` means, by id or else by name."""
    if game := games.get(fold(ruleset)):
        return game
    wanted = snake_case(ruleset)
    for game in games.values():
        if wanted in (snake_case(game.id), snake_case(game.name)):
            return game
    return None


def inspect(file: CharacterFile, game: Game) -> Inspection:
    """Judge a file by a game, which may be the one that it carries.

    A file carries only its first and its latest version, and a purchase or adjustment may have been made
    under one in between. So by the file's own game, what neither version allows is a warning.
    """
    build, misshapen = read_build(file, game)
    verdict = Verdict(tuple(misshapen)) + judge(game, build)
    if file.npc:
        verdict += Verdict(warnings=("This is an NPC, so no budget applies to it.",))
    if not build.scores.keys() >= game.start_scores().keys():
        return Inspection(verdict, None, [])
    creation = []
    if verdict.xp:
        creation.append(Entry(Kind.CREATION, verdict.xp, reason=STARTING_XP, id=1))
    ledger = replay(file.entries or creation)
    damage = {key: taken for key, taken in file.damage.items() if taken}
    sheet = Sheet(game, build, replace(ledger.progress, damage=damage))
    problems = list(ledger.problems)
    if game is file.game:
        # Use the file's `latest_game` only if we also use its `game`.
        sheet = replace(sheet, latest=file.latest_game)
        problems += _beyond_any_game(sheet)
        verdict += Verdict(warnings=tuple(beyond_the_rules(sheet)[:_MOST_PROBLEMS]))
    else:
        problems += beyond_the_rules(sheet) + _untracked_damage(sheet)
    prices: tuple[str, ...] = ()
    if not problems:
        prices = price_differences(sheet, ledger.entries, verdict.xp)
    brings_progress = _brings_progress(ledger.entries, verdict.xp)
    verdict += Verdict(tuple(problems[:_MOST_PROBLEMS]))
    return Inspection(verdict, sheet, ledger.entries, brings_progress, prices)


def beyond_the_rules(sheet: Sheet) -> list[str]:
    """The purchases and adjustments that neither of the sheet's versions allows."""
    game, lines = sheet.made_under, []
    as_made = replace(sheet, latest=None)
    for key in {**sheet.progress.bought, **sheet.progress.adjusted}:
        if key not in game.names:
            lines.append(f"ledger: {game.name} has no stat {quoted(key)}. {suggestion(key, game.names)}")
        elif any(_broken_caps(as_made, key)):
            lines += _broken_caps(sheet, key)
    return lines


def price_differences(sheet: Sheet, entries: list[Entry], starting_xp: int) -> tuple[str, ...]:
    """Where the file paid, or started with, something other than the sheet's current rules ask."""
    lines = []
    credited = sum(entry.xp for entry in entries if entry.kind is Kind.CREATION)
    if credited != starting_xp:
        lines.append(f"Started with {credited:,} XP; here it would be {starting_xp:,}.")
    undone = {entry.reverses for entry in entries}
    progress, compared = Progress(), 0
    for entry in entries:
        if entry.stat not in sheet.names or entry.kind is Kind.UNDO or entry.id in undone:
            continue
        if entry.kind is Kind.PURCHASE:
            compared += 1
            if compared > limits.PURCHASES_COMPARED:
                lines.append(f"Only the first {limits.PURCHASES_COMPARED} purchases were compared.")
                break
            lines += _price_difference(replace(sheet, progress=progress), str(entry.stat), entry)
        progress = progress.after(entry)
    return tuple(dict.fromkeys(lines))


def _price_difference(before: Sheet, key: str, purchase: Entry) -> Iterator[str]:
    paid = f"{before.names[key]} +{purchase.points}: paid {-purchase.xp:,} XP"
    upgrade = before.current.upgrade_of.get(key)
    if upgrade is None or not before.shares(key) or (price := shop.price_of(before, key)) is None:
        yield f"{paid}; here it has no price."
    elif (price, upgrade.amount) != (-purchase.xp, purchase.points):
        yield f"{paid}; here +{upgrade.amount} costs {price:,}."


def _brings_progress(entries: list[Entry], starting_xp: int) -> bool:
    if len(entries) > 1:
        return True
    return any(entry.kind is not Kind.CREATION or entry.xp != starting_xp for entry in entries)


def _untracked_damage(sheet: Sheet) -> list[str]:
    game = sheet.made_under
    tracked = {tracker.stat for tracker in game.trackers}
    return [
        f"damage: {game.name} tracks no {quoted(key)}." for key in sheet.progress.damage if key not in tracked
    ]


def _beyond_any_game(sheet: Sheet) -> Iterator[str]:
    """What no version could have allowed, whatever its caps."""
    for key, name in sheet.names.items():
        if key not in sheet.scores:
            distance, rule = sheet.distance_from_range(key)
            if distance:
                yield f"{name} comes to {sheet.text_of(key)}, but {rule}."
        elif abs(sheet.scores[key]) > limits.SCORE:
            yield f"{name} comes to {sheet.text_of(key)}, but no game has scores beyond {limits.SCORE:,}."


def _broken_caps(sheet: Sheet, key: str) -> Iterator[str]:
    name, upgrade = sheet.names[key], sheet.current.upgrade_of.get(key)
    bought = sheet.progress.bought.get(key, 0)
    if bought and upgrade is None:
        yield f"{name} was bought, but {sheet.made_under.name} does not sell it."
    elif upgrade and upgrade.limit is not None and bought > upgrade.limit:
        yield f"{name} was bought {bought} above its start; the limit is {upgrade.limit}."
    distance, rule = sheet.distance_from_range(key)
    if distance:
        yield f"{name} comes to {sheet.text_of(key)}, but {rule}."
