"""The only way into the ledger: an entry and the totals that it changes are written together."""

import uuid
from dataclasses import replace
from datetime import UTC, datetime

from bot.records import Character, Posting
from bot.request import Request
from bot.storage import characters, ledger
from core_rules import limits
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.model.ledger import Entry, Kind

_BY_A_GM = (Kind.AWARD, Kind.TAKE, Kind.ADJUSTMENT, Kind.UNDO)


def new_batch() -> str:
    return uuid.uuid4().hex[:20]


def record(
    request: Request,
    character: Character,
    entry: Entry,
    undone: Entry | None = None,
    batch: str | None = None,
) -> Character:
    progress, actor = character.progress.after(entry, undone), request.actor
    if progress.xp < 0:
        raise Refusal(
            f"{character.name} has {character.progress.xp:,} XP, {-progress.xp:,} too few for that."
        )
    if progress.xp > limits.XP:
        raise Refusal(f"A character can hold at most {limits.XP:,} XP.")
    stamped = replace(
        entry,
        id=character.entries + 1,
        balance=progress.xp,
        at=datetime.fromtimestamp(request.now, UTC),
        by=actor.name,
        by_id=actor.user_id,
        own=entry.kind in _BY_A_GM and character.owner_id == actor.user_id and not character.npc,
    )
    ledger.append(request.store, [Posting(character.id, batch or new_batch(), stamped)])
    name = {"owner_name": actor.name} if character.owner_id == actor.user_id else {}
    return characters.update(request.store, character, progress=progress, entries=stamped.id, **name)


def describe(entry: Entry, game: Game) -> str:
    """What an entry did, in a few words."""
    stat = f"{game.labels.get(entry.stat, entry.stat)} {entry.points:+}" if entry.stat else ""
    what = {
        Kind.CREATION: "Creation",
        Kind.AWARD: "Award",
        Kind.TAKE: "Taken",
        Kind.PURCHASE: f"Bought {stat}",
        Kind.SPEND: "Spent",
        Kind.ADJUSTMENT: f"Adjusted {stat}",
        Kind.UNDO: f"Undid #{entry.reverses}" + (f" ({stat})" if stat else ""),
    }[entry.kind]
    return f"{what}: {entry.reason}" if entry.reason else what
