"""Judging a character file, its ledger included, by a game's rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from core_rules import limits
from core_rules.creation.builds import judge, read_scores
from core_rules.files.character_file import CharacterFile
from core_rules.game.definition import Game
from core_rules.model.build import Build, Verdict
from core_rules.model.ledger import Entry, Kind, Progress
from core_rules.play import shop
from core_rules.play.sheet import Sheet
from core_rules.text.cleaning import fold, snake_case
from core_rules.text.names import suggestion
from core_rules.text.wording import quoted

STARTING_XP = "Starting XP"

# For each kind of entry: the signs that its XP may have, and whether it names a stat.
_SHAPES = {
    Kind.CREATION: ((-1, 0, 1), False),
    Kind.AWARD: ((1,), False),
    Kind.TAKE: ((-1,), False),
    Kind.SPEND: ((-1,), False),
    Kind.PURCHASE: ((-1, 0), True),
    Kind.ADJUSTMENT: ((0,), True),
}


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


def game_of(file: CharacterFile, games: Mapping[str, Game]) -> Game | None:
    wanted = snake_case(file.ruleset)
    by_name = (game for game in games.values() if wanted in (snake_case(game.id), snake_case(game.name)))
    return games.get(fold(file.ruleset)) or next(by_name, None)


def inspect(file: CharacterFile, game: Game) -> Inspection:
    scores, misshapen = read_scores(game, file.scores)
    build = Build(_choices(file, game), scores, file.npc)
    verdict = Verdict(tuple(misshapen)) + judge(game, build)
    if file.npc:
        verdict += Verdict(warnings=("This is an NPC, so no budget applies to it.",))
    if not scores.keys() >= game.step_of.keys():
        return Inspection(verdict, None, [])
    creation = [Entry(Kind.CREATION, verdict.xp, reason=STARTING_XP, id=1)] if verdict.xp else []
    entries, progress, problems = _replay(file.entries or creation)
    progress = replace(progress, damage={key: taken for key, taken in file.damage.items() if taken})
    # The file's word on later rules counts only where its word on the game is taken too.
    sheet = Sheet(game, build, progress, file.latest_game if game is file.game else None)
    trackers = [tracker.stat for tracker in (*game.trackers, *sheet.current.trackers)]
    problems += _caps(sheet)
    problems += [
        f"damage: {game.name} tracks no {quoted(key)}." for key in progress.damage if key not in trackers
    ]
    brings = any(entry.kind is not Kind.CREATION or entry.xp != verdict.xp for entry in entries)
    brings |= len(entries) > 1
    prices = () if problems else _price_differences(replace(sheet, progress=Progress()), entries, verdict.xp)
    return Inspection(verdict + Verdict(tuple(problems[:100])), sheet, entries, brings, prices)


def _choices(file: CharacterFile, game: Game) -> dict[str, str]:
    """The choices by id, whether the file gives ids or names."""
    steps = {name: step for step in game.choice_steps for name in (snake_case(step.name), step.id)}
    choices = {}
    for key, typed in file.choices.items():
        if typed and (step := steps.get(key)):
            ids = {snake_case(option.name): option.id for option in step.options}
            ids |= {option.id: option.id for option in step.options}
            choices[step.id] = ids.get(snake_case(typed), typed)
        elif typed:
            choices[key] = typed
    return choices


def _replay(entries: list[Entry]) -> tuple[list[Entry], Progress, list[str]]:
    progress, problems, credited = Progress(), [], 0
    standing: dict[int | None, Entry] = {}
    replayed: list[Entry] = []
    for entry in entries:
        undone = standing.pop(entry.reverses, None)
        if mistake := _mistake(entry, undone):
            problems.append(f"ledger.#{entry.id}: {mistake}.")
            continue
        progress = progress.after(entry, undone)
        if entry.xp and not (0 <= progress.xp <= limits.XP and abs(progress.earned) <= limits.XP * 1000):
            problems.append(f"ledger.#{entry.id}: this takes the balance to {progress.xp:,} XP.")
        # Rebuilding pays what creation still owes, so a debt here would turn into XP later.
        if entry.kind is Kind.CREATION and (credited := credited + entry.xp) < 0:
            problems.append(f"ledger.#{entry.id}: creation cannot take back more XP than it gave.")
        if len(progress.bought) + len(progress.adjusted) > limits.STATS * 6:
            return replayed, progress, ["ledger: it names more stats than any game has."]
        if entry.kind not in (Kind.UNDO, Kind.CREATION):
            standing[entry.id] = entry
        replayed.append(replace(entry, balance=progress.xp))
    return replayed, progress, problems


def _mistake(entry: Entry, undone: Entry | None) -> str | None:
    if entry.kind is Kind.UNDO:
        if undone is None:
            return "an undo must name an earlier entry that still stands, in reverses"
        mirrors = (entry.xp, entry.stat, entry.points) == (-undone.xp, undone.stat, -undone.points)
        return None if mirrors else f"it does not give back exactly what entry {undone.id} changed"
    signs, has_stat = _SHAPES[entry.kind]
    if entry.reverses is not None:
        return "only an undo can reverse an entry"
    if (entry.xp > 0) - (entry.xp < 0) not in signs:
        return f"an entry of kind {entry.kind} cannot change XP by {entry.xp:,}"
    if (entry.stat is not None, entry.points != 0) != (has_stat, has_stat):
        return (
            f"an entry of kind {entry.kind} {'needs a stat and' if has_stat else 'takes no stat or'} points"
        )
    return "a purchase cannot lower a stat" if entry.kind is Kind.PURCHASE and entry.points < 0 else None


def _caps(sheet: Sheet) -> list[str]:
    """A number may fit either version that the character has been played under."""
    game, progress, problems = sheet.made_under, sheet.progress, []
    as_made = replace(sheet, latest=None)
    for key in list({**progress.bought, **progress.adjusted})[: limits.STATS * 3]:
        if key not in game.labels:
            problems.append(f"ledger: {game.name} has no stat {quoted(key)}. {suggestion(key, game.labels)}")
        elif any(_broken_caps(as_made, key)):
            problems += _broken_caps(sheet, key)
    return problems


def _broken_caps(sheet: Sheet, key: str) -> Iterator[str]:
    name, upgrade = sheet.made_under.labels[key], sheet.current.upgrade_of.get(key)
    bought = sheet.progress.bought.get(key, 0)
    if bought and upgrade is None:
        yield f"{name} was bought, but {sheet.made_under.name} does not sell it."
    elif upgrade and upgrade.limit is not None and bought > upgrade.limit:
        yield f"{name} was bought {bought} above its start; the limit is {upgrade.limit}."
    distance, rule = sheet.distance_from_range(key)
    if distance:
        yield f"{name} comes to {sheet.text_of(key)}, but {rule}."


def _price_differences(sheet: Sheet, entries: list[Entry], starting_xp: int) -> tuple[str, ...]:
    """Where the file paid, or started with, something other than these rules ask."""
    credited = sum(entry.xp for entry in entries if entry.kind is Kind.CREATION)
    lines = (
        [f"Started with {credited:,} XP; here it would be {starting_xp:,}."]
        if credited != starting_xp
        else []
    )
    undone, compared = {entry.reverses for entry in entries}, 0
    for entry in entries:
        if entry.stat is None or entry.kind is Kind.UNDO or entry.id in undone:
            continue
        if entry.kind is Kind.PURCHASE:
            if (compared := compared + 1) > limits.PURCHASES_COMPARED:
                lines.append(f"Only the first {limits.PURCHASES_COMPARED} purchases were compared.")
                break
            upgrade = sheet.current.upgrade_of.get(entry.stat) if sheet.shares(entry.stat) else None
            price, amount = (shop.price_of(sheet, entry.stat), upgrade.amount) if upgrade else (None, 0)
            if (price, amount) != (-entry.xp, entry.points):
                here = "it has no price" if price is None else f"+{amount} costs {price:,}"
                name = sheet.made_under.labels[entry.stat]
                lines.append(f"{name} +{entry.points}: paid {-entry.xp:,} XP; here {here}.")
        sheet = sheet.after(entry)
    return tuple(dict.fromkeys(lines))
