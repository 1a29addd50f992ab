"""A GM's story bonuses and penalties, and entries granted or removed: /character adjust."""

from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character
from bot.usecases import access
from bot.usecases.bookkeeping import kept_down, record
from bot.usecases.xp import milestones, naming
from bot.usecases.xp.naming import Blank
from bot.usecases.xp.score_changes import Effect, effect_of, refusal_reason, tell_player
from core_rules import limits
from core_rules.character.ledger import Kind, LedgerEntry
from core_rules.errors import Refusal
from core_rules.play import basket, effects, levels, shop
from core_rules.play.sheet import Sheet
from core_rules.schema.extras import LEVEL
from core_rules.text.cleaning import name_key
from core_rules.text.names import checked_reason
from core_rules.text.phrases import SLASH, amount_of
from core_rules.wording.problems import worded


@dataclass(frozen=True)
class Words:
    """What a GM typed for an own entry that is being granted."""

    name: str = ""
    note: str = ""
    link: str = ""


NO_WORDS = Words()


@dataclass(frozen=True)
class Adjusted:
    character: Character
    summary: str
    effect: Effect
    broken: list[str]
    """The requirements that the character no longer meets."""


@writes
def adjust(
    request: Request,
    typed: str,
    typed_stat: str,
    points: int,
    typed_reason: str,
    words: Words = NO_WORDS,
) -> Adjusted:
    """Raise or lower one number, free of charge, and tell the player. A level moves with its XP."""
    character = kept_down(request, access.find(request, access.GM_FINISHED, typed))
    sheet = request.sheet(character)
    reason = checked_reason(typed_reason)
    with_entry, key = _find(sheet, typed_stat, words)
    if not 0 < abs(points) <= limits.SCORE:
        raise Refusal(
            f"An adjustment is a bonus such as 1 or a penalty such as -1, of at most {limits.SCORE:,}."
        )
    if not reason:
        raise Refusal("Give a reason, so that the ledger still makes sense in a year.")
    if key == LEVEL and not character.npc and (level := levels.level_of(sheet)) is not None:
        entry = _xp_to_reach(character, sheet, level + points)
    else:
        entry = with_entry.entry_for(Kind.ADJUSTMENT, key, points)
    entry = replace(entry, reason=reason)
    after = with_entry.after(entry)
    if objection := refusal_reason(with_entry, after, key):
        raise Refusal(objection)

    with_xp = f" ({amount_of(entry.xp, sheet.current.xp_name, signed=True)})" if entry.xp else ""
    summary = f"{with_entry.names[key]} {points:+}{with_xp}: {reason}"
    effect = effect_of(sheet, after)
    broken = [worded(problem) for problem in effects.broken(sheet, after)]
    request.log(f"adjusted {character.label}, {summary}", character)
    notes = [f"{character.name} now breaks a rule. {text}" for text in broken]
    if _gains_points(sheet, after):
        notes.append(f"You have points to spend with {SLASH}upgrade.")
    tell_player(request, character, f"A GM adjusted {character.name}. {summary}", effect, *notes)
    return Adjusted(record(request, character, entry), summary, effect, broken)


@reads
def adjustable(request: Request, typed: str | None) -> list[tuple[str, str]]:
    """For autocomplete: each kind of own entry that can be granted, then each of a character's numbers."""
    sheet = request.sheet(access.find(request, access.GM_FINISHED, typed))
    new_entries = [(_label(blank), blank.key) for blank in _blanks(sheet)]
    return new_entries + [(name, naming.token(key)) for key, name in sheet.labels.items()]


def _xp_to_reach(character: Character, sheet: Sheet, level: int) -> LedgerEntry:
    xp = levels.xp_to_reach(sheet, level)
    if xp is None:
        raise milestones.no_such_level(character, sheet, level)
    return LedgerEntry(Kind.AWARD if xp > 0 else Kind.TAKE, xp)


def _gains_points(before: Sheet, after: Sheet) -> bool:
    """Whether a lasting pool has more to spend than it had."""
    for pool_id, balance in after.pools.items():
        had = before.pools[pool_id].left if pool_id in before.pools else 0
        if balance.left > max(had, 0):
            return True
    return False


def _find(sheet: Sheet, typed_stat: str, words: Words) -> tuple[Sheet, str]:
    """The key that was meant, and the sheet, with the own entry at 0 if it is a new one."""
    blanks = _blanks(sheet)
    for blank in blanks:
        spellings = [blank.key, _label(blank)]
        if words.name:
            spellings += [blank.noun, blank.step.name]
        if name_key(typed_stat) in map(name_key, spellings):
            return _with_new_entry(sheet, blank, words)
    if words == NO_WORDS:
        return sheet, naming.find_number(sheet, typed_stat)
    if not blanks:
        raise Refusal("This character can have no entries of their own, so leave out name, note and link.")
    raise Refusal(f"Name, note and link are for a new entry. For that, set stat to {_label(blanks[0])}.")


def _with_new_entry(sheet: Sheet, blank: Blank, words: Words) -> tuple[Sheet, str]:
    if not words.name:
        raise Refusal("Say what the new entry is called, in the name option.")
    entry = blank.read(words.name, words.note, words.link)
    key = basket.wish_for_own(sheet, blank.step, entry).key
    return sheet.with_written(key, entry), key


def _blanks(sheet: Sheet) -> list[Blank]:
    steps = [step for step in sheet.current.stat_steps if shop.can_hold_own_entries(sheet, step)]
    return [naming.blank(sheet, step) for step in steps]


def _label(blank: Blank) -> str:
    return f"New entry in {blank.step.name}"
