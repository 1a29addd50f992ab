"""At the table: checks, damage and healing."""

from dataclasses import dataclass, replace

from bot.records import Character, Status
from bot.request import Request, reads, writes
from bot.storage import characters, tickets
from bot.storage.characters import Among
from bot.storage.tickets import TicketKind
from bot.usecases import access
from bot.usecases.parties import parties
from core_rules import limits
from core_rules.checks.check import PoolCheck, Roll, SumCheck
from core_rules.errors import Refusal
from core_rules.play.sheet import Gauge, Sheet
from core_rules.text.names import matches, pick
from core_rules.text.wording import listed, quoted


@dataclass(frozen=True)
class Rolled:
    character: Character
    stat: str
    check: PoolCheck | SumCheck
    roll: Roll
    skill: int | None
    difficulty: int | None


@dataclass(frozen=True)
class Wound:
    """A change to a tracker: damage, or healing."""

    character: Character
    before: Gauge
    after: Gauge


@dataclass(frozen=True)
class Wounds:
    wounds: list[Wound]
    ticket: int | None = None
    """What Undo carries. None if nothing changed."""
    left_out: int = 0

    @property
    def secret(self) -> bool:
        return any(each.character.npc for each in self.wounds)


@reads
def roll(
    request: Request, typed: str | None, typed_stat: str, skill: int | None, difficulty: int | None
) -> Rolled:
    character = access.find(request, access.MANAGE_FINISHED if request.is_gm else access.PLAY, typed)
    sheet = request.sheet(character)
    if sheet.check is None or not sheet.rollable:
        raise Refusal(f"{sheet.made_under.name} has no dice rule, so there is no check to roll.")
    key = pick(
        typed_stat, {key: [sheet.made_under.labels[key], key] for key in sheet.rollable}, "stat to roll"
    )
    result = sheet.check.roll(sheet.values[key], skill, difficulty, request.rng)
    return Rolled(character, sheet.made_under.labels[key], sheet.check, result, skill, difficulty)


@reads
def rollable(request: Request, typed: str | None) -> list[tuple[str, str]]:
    """Discord asks for the stat before the character, so with none in sight, the offered games' stats."""
    try:
        sheet = request.sheet(access.find(request, access.MANAGE_FINISHED, typed))
    except Refusal:
        games = request.games.offered_sample()
        names = (game.labels[key] for game in games if game.check for key in game.expand(game.check.stats))
        return [(name, name) for name in dict.fromkeys(names)]
    return [(sheet.made_under.labels[key], key) for key in sheet.rollable]


@reads
def trackers(request: Request, typed: str | None) -> list[tuple[str, str]]:
    sheet = request.sheet(access.find(request, access.MANAGE_FINISHED, typed))
    return [(gauge.name, gauge.key) for gauge in sheet.gauges]


@writes
def hurt(
    request: Request, typed: str | None, amount: int, healing: bool, typed_tracker: str | None = None
) -> Wounds:
    character = access.find(request, access.PLAY, typed)
    sheet = request.sheet(character)
    if not sheet.gauges:
        raise Refusal(f"{sheet.made_under.name} tracks no damage.")
    key = pick(typed_tracker, _spellings(sheet), "tracker") if typed_tracker else sheet.gauges[0].key
    return _undoable(
        request, [_change(request, character, key, _checked(amount) * (-1 if healing else 1))], False
    )


@writes
def heal_party(
    request: Request, typed_party: str, amount: int, typed_tracker: str | None = None
) -> list[Wounds]:
    """The players' characters, then apart from them the NPCs, whom players must not hear of."""
    party, amount = parties.to_change.run(request, typed_party), _checked(amount)
    members = [each for each in parties.members(request, party) if each.status is not Status.DELETED]
    results = []
    for npcs in (False, True):
        group = [each for each in members if each.npc == npcs]
        wounds = [
            _change(request, character, key, -amount)
            for character in group
            if character.status is Status.ACTIVE
            and (key := _tracker(request.sheet(character), typed_tracker))
        ]
        if wounds:
            results.append(replace(_undoable(request, wounds, True), left_out=len(group) - len(wounds)))
    if not results:
        what = quoted(typed_tracker) if typed_tracker else "anything"
        raise Refusal(f"Nobody in {party.name} is in play with {what} to heal.")
    return results


def _tracker(sheet: Sheet, typed: str | None) -> str | None:
    known = _spellings(sheet)
    keys = matches(typed, known) if typed else list(known)[:1]
    if len(keys) > 1:
        raise Refusal(f"Which tracker: {listed([known[key][0] for key in keys], 'or')}?")
    return keys[0] if keys else None


@writes
def undo(request: Request, ticket: int) -> Wounds:
    """Take back what one reply changed, leaving every other hit as it is."""
    payload = tickets.get(request.store, TicketKind.WOUNDS, None, ticket)
    if payload is None:
        raise Refusal(
            f"That has already been undone, or is more than {tickets.LIFETIME_DAYS} days old. "
            "/damage and /heal can still correct it."
        )
    if payload["party"]:
        request.require_gm()
    ids = [each for each, _, _ in payload["changes"]]
    present = {each.id for each in characters.among(request.store, Among(access.FINISHED, ids=ids))}
    wounds = []
    for character_id, key, damage in payload["changes"]:
        if character_id in present or not payload["party"]:
            character = access.load(request, access.MANAGE_FINISHED, character_id)
            if key in _spellings(request.sheet(character)):
                wounds.append(_change(request, character, key, -damage))
    if not wounds:
        raise Refusal("There is nothing left of that to undo.")
    tickets.use(request.store, ticket)
    return Wounds(wounds)


def _checked(amount: int) -> int:
    if not 1 <= amount <= limits.FORMULA_RESULT:
        raise Refusal(f"The amount must be 1 to {limits.FORMULA_RESULT:,}.")
    return amount


def _spellings(sheet: Sheet) -> dict[str, list[str]]:
    return {gauge.key: [gauge.name, gauge.key] for gauge in sheet.gauges}


def _change(request: Request, character: Character, key: str, damage: int) -> Wound:
    def gauge(of: Character) -> Gauge:
        return next(each for each in request.sheet(of).gauges if each.key == key)

    before = gauge(character)
    taken = min(max(before.maximum - before.current + damage, 0), before.maximum)
    totals = {name: total for name, total in {**character.progress.damage, key: taken}.items() if total}
    character = characters.update(
        request.store, character, progress=replace(character.progress, damage=totals)
    )
    return Wound(character, before, gauge(character))


def _undoable(request: Request, wounds: list[Wound], party: bool) -> Wounds:
    changes = [
        (w.character.id, w.before.key, w.before.current - w.after.current)
        for w in wounds
        if w.before != w.after
    ]
    if not changes:
        return Wounds(wounds)
    return Wounds(
        wounds, tickets.issue(request.store, TicketKind.WOUNDS, None, {"party": party, "changes": changes})
    )
