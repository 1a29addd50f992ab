"""A GM's story bonuses and penalties: /character adjust."""

from dataclasses import dataclass

from bot.records import Character
from bot.request import Request, reads, writes
from bot.usecases import access
from bot.usecases.bookkeeping import record
from bot.usecases.xp.score_changes import Effect, effect_of, refusal_reason, tell_player
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.model.ledger import Entry, Kind
from core_rules.text.names import checked_reason


@dataclass(frozen=True)
class Adjusted:
    character: Character
    summary: str
    effect: Effect


@writes
def adjust(request: Request, typed: str, typed_stat: str, points: int, typed_reason: str) -> Adjusted:
    """Raise or lower one number, free of charge, and tell the player."""
    character = access.find(request, access.GM_FINISHED, typed)
    sheet = request.sheet(character)
    reason = checked_reason(typed_reason)
    key = access.find_stat(sheet.made_under, typed_stat)
    if not 0 < abs(points) <= limits.SCORE:
        raise Refusal(
            f"An adjustment is a bonus such as 1 or a penalty such as -1, of at most {limits.SCORE:,}."
        )
    if not reason:
        raise Refusal("Give a reason, so that the ledger still makes sense in a year.")
    entry = Entry(Kind.ADJUSTMENT, 0, key, points, reason)
    after = sheet.after(entry)
    if objection := refusal_reason(sheet, after, key):
        raise Refusal(objection)

    summary = f"{sheet.names[key]} {points:+}: {reason}"
    effect = effect_of(sheet, after)
    request.log(f"adjusted {character.label}, {summary}", character)
    tell_player(request, character, f"A GM adjusted {character.name}. {summary}", effect)
    return Adjusted(record(request, character, entry), summary, effect)


@reads
def adjustable(request: Request, typed: str | None) -> list[tuple[str, str]]:
    """For autocomplete: the name and key of each of a character's numbers."""
    labels = request.sheet(access.find(request, access.GM_FINISHED, typed)).made_under.names
    return [(name, key) for key, name in labels.items()]
