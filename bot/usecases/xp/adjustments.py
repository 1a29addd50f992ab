"""A GM's story bonuses and penalties: /character adjust."""

from dataclasses import dataclass

from bot.records import Character
from bot.request import Request, reads, writes
from bot.usecases import access
from bot.usecases.bookkeeping import record
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.model.ledger import Entry, Kind
from core_rules.play import shop
from core_rules.text.names import checked_reason


@dataclass(frozen=True)
class Adjusted:
    character: Character
    summary: str
    changes: list[shop.Change]


@writes
def adjust(request: Request, typed: str, typed_stat: str, points: int, typed_reason: str) -> Adjusted:
    character = access.find(request, access.GM_FINISHED, typed)
    sheet, reason = request.sheet(character), checked_reason(typed_reason)
    key = access.find_stat(sheet.made_under, typed_stat)
    if not 0 < abs(points) <= limits.SCORE:
        raise Refusal(
            f"An adjustment is a bonus such as 1 or a penalty such as -1, of at most {limits.SCORE:,}."
        )
    if not reason:
        raise Refusal("Give a reason, so that the ledger still makes sense in a year.")
    entry = Entry(Kind.ADJUSTMENT, 0, key, points, reason)
    if objection := sheet.objection(sheet.after(entry), key):
        raise Refusal(objection)
    change = f"{sheet.made_under.labels[key]} {points:+}"
    request.log(f"adjusted {character.label}, {change}: {reason}", character)
    return Adjusted(
        record(request, character, entry), f"{change}: {reason}", shop.changes(sheet, sheet.after(entry))
    )


@reads
def adjustable(request: Request, typed: str | None) -> list[tuple[str, str]]:
    labels = request.sheet(access.find(request, access.GM_FINISHED, typed)).made_under.labels
    return [(name, key) for key, name in labels.items()]
