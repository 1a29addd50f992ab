"""The one answer to "which character, and may they?"."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.records import GRACE_SECONDS, Character, Status
from bot.request import Request, reads
from bot.storage import characters
from bot.storage.characters import Among
from core_rules.errors import Refusal
from core_rules.game.definition import Game
from core_rules.text.cleaning import fold, one_line
from core_rules.text.names import matches, near_misses, pick
from core_rules.text.wording import listed, quoted

MOST_CHOICES = 25
MOST_CHARACTERS_EACH = 500
_LONGEST_CHOICE = 100


class Right(Enum):
    VIEW = auto()
    """The owner, a GM, and everyone if the server shares sheets."""
    MANAGE = auto()
    """The owner or a GM."""
    OWN = auto()
    """The owner alone."""
    GM = auto()


@dataclass(frozen=True)
class Need:
    """Who may act on a character, and in which states. Whatever the right, an NPC takes a GM."""

    right: Right
    statuses: Collection[Status]


FINISHED = (Status.PENDING, Status.ACTIVE, Status.RETIRED)
UNDELETED = (Status.DRAFT, *FINISHED)

VIEW = Need(Right.VIEW, FINISHED)
MANAGE = Need(Right.MANAGE, UNDELETED)
MANAGE_FINISHED = Need(Right.MANAGE, FINISHED)
PLAY = Need(Right.MANAGE, (Status.ACTIVE,))
OWN_ACTIVE = Need(Right.OWN, (Status.ACTIVE,))
OWN_DRAFT = Need(Right.OWN, (Status.DRAFT,))
RESTORE = Need(Right.MANAGE, (Status.RETIRED, Status.DELETED))
GM_ANY = Need(Right.GM, UNDELETED)
GM_FINISHED = Need(Right.GM, FINISHED)

_STATES = {
    Status.DRAFT: "is still being built. Its player can resume it from /character list",
    Status.PENDING: "is waiting for a GM's approval in /roster",
    Status.ACTIVE: "is already in play",
    Status.RETIRED: "is retired. /character restore brings them back",
    Status.DELETED: "was deleted. /character restore brings them back",
}


def reference(row_id: int) -> str:
    """What autocomplete submits in place of a name."""
    return f"id:{row_id}"


def referenced(typed: str) -> int | None:
    found = re.fullmatch(r"id:([0-9]{1,18})", typed.strip())
    return int(found[1]) if found else None


def may(request: Request, right: Right, character: Character) -> bool:
    owns = character.owner_id == request.actor.user_id
    if character.npc or right is Right.GM:
        return request.is_gm
    if right is Right.OWN:
        return owns
    shared = right is Right.VIEW and request.server.share_sheets and character.status in characters.SHARED
    return owns or shared or request.is_gm


def load(request: Request, need: Need, character_id: int) -> Character:
    """The character that a button or menu names."""
    if need.right is Right.GM:
        request.require_gm()
    character = characters.get(request.store, character_id)
    if character is None:
        raise Refusal("That character is not on this server any more.")
    if not may(request, need.right, character):
        who = "its own player" if need.right is Right.OWN else "its player or a GM"
        raise Refusal(f"That is not your character. Only {'a GM' if character.npc else who} can do that.")
    return _in_state(need, character)


def find(request: Request, need: Need, typed: str | None, player_id: int | None = None) -> Character:
    """The character that was typed, or with no name, the player's active one. Never a guess."""
    group = _reach(request, need, player_id)
    if typed is None or not fold(typed):
        return _active(request, need, group, player_id)
    found = _exactly(request, group, typed)
    if not found and (other := _exactly(request, replace(group, statuses=tuple(Status)), typed)):
        return _in_state(need, other[0])
    if not found and request.is_gm and need.right is Right.OWN and _exactly(request, Among(UNDELETED), typed):
        raise Refusal("That is not your character. Only its own player can do that.")
    found = found or characters.starting(request.store, group, typed, MOST_CHOICES)
    found = _unexpired(request, found) or found
    if len(found) == 1:
        return found[0]
    if found:
        labels = listed(_told_apart(found), "or", most=8)
        raise Refusal(f"{quoted(typed)} could be {labels}. Pick one from the list that appears as you type.")
    known = characters.names(request.store, group)
    near = near_misses(typed, known) or [n for n in known if fold(typed) in fold(n)][:3]
    hint = (
        f"Did you mean {listed(near, 'or')}?" if near else "Pick one from the list that appears as you type."
    )
    raise Refusal(f"There is no character called {quoted(typed)} that you can use for that. {hint}")


def typed_or_pressed(request: Request, need: Need, which: str | int) -> Character:
    """The character for an action that has both a command and a button."""
    if isinstance(which, str):
        return find(request, need, which)
    return load(request, need, which)


def find_several(request: Request, need: Need, typed: str) -> list[Character]:
    """One name, or several with commas or semicolons between them."""
    parts = [part for part in re.split(r"[,;]", typed) if fold(part)]
    if not parts or _exactly(request, _reach(request, need), typed):
        parts = [typed]
    if not fold(typed) or len(parts) > 100:
        raise Refusal("Name 1 to 100 characters, with commas between them.")
    found, problems = {}, list[str]()
    for part in parts:
        try:
            character = find(request, need, part)
            found[character.id] = character
        except Refusal as refusal:
            problems += refusal.reasons
    if problems:
        raise Refusal(*dict.fromkeys(problems))
    return list(found.values())


def visible_of(request: Request, player_id: int) -> list[Character]:
    return characters.among(request.store, _reach(request, VIEW, player_id))


@reads
def suggest(request: Request, need: Need, typed: str) -> list[tuple[str, str]]:
    return choices(request, _reach(request, need), typed)


@reads
def suggest_several(request: Request, need: Need, typed: str) -> list[tuple[str, str]]:
    return further_choices(request, _reach(request, need), typed)


def choices(request: Request, group: Among, typed: str) -> list[tuple[str, str]]:
    """Labels and values for autocomplete."""
    found = characters.starting(request.store, group, typed, MOST_CHOICES)
    if len(found) < MOST_CHOICES and fold(typed):
        found += characters.containing(request.store, group, typed, MOST_CHOICES)
    found = _unexpired(request, list({each.id: each for each in found}.values()))
    return [(label, reference(each.id)) for each, label in zip(found, _told_apart(found), strict=True)]


def further_choices(request: Request, group: Among, typed: str) -> list[tuple[str, str]]:
    """As `choices`, but after a comma it completes the last name and keeps those before it."""
    whole, several = choices(request, group, typed), re.fullmatch(r"(.*[,;]) *(.*)", typed)
    if whole or not several:
        return whole
    earlier, last = several.groups()
    pairs = [(f"{earlier} {label}", f"{earlier} {value}") for label, value in choices(request, group, last)]
    return [pair for pair in pairs if max(map(len, pair)) <= _LONGEST_CHOICE]


def find_stat(game: Game, typed: str) -> str:
    """The key of the number that was typed."""
    spellings = {key: [name, key] for key, name in game.labels.items()}
    if not matches(typed, spellings):
        for index in matches(typed, {index: [group.name] for index, group in enumerate(game.groups)}):
            group = game.groups[index]
            parts = listed([stat.name for stat in group.stats])
            raise Refusal(f"{group.name} is a Group, the average of {parts}. Choose one of those.")
    return pick(typed, spellings, "stat")


def check_name_is_free(request: Request, owner_id: int, name: str, keep: int | None = None) -> None:
    theirs = Among(UNDELETED, owner_id, npcs=request.is_gm)
    for other in characters.named(request.store, theirs, name):
        if other.id != keep:
            whose = (
                "You already have" if owner_id == request.actor.user_id else f"{other.owner_name} already has"
            )
            raise Refusal(f"{whose} a character called {quoted(other.name)}. One of them needs another name.")


def check_room_for(request: Request, owner_id: int, name: str) -> None:
    check_name_is_free(request, owner_id, name)
    if len(characters.names(request.store, Among(UNDELETED, owner_id))) >= MOST_CHARACTERS_EACH:
        raise Refusal(
            f"One person can have at most {MOST_CHARACTERS_EACH} characters here. Delete one first."
        )


def is_expired(request: Request, character: Character) -> bool:
    """Deleted too long ago to restore, though not swept away yet."""
    return character.deleted_at is not None and request.now - character.deleted_at > GRACE_SECONDS


def _unexpired(request: Request, found: list[Character]) -> list[Character]:
    return [each for each in found if not is_expired(request, each)]


def _told_apart(found: list[Character]) -> list[str]:
    """Labels. Two are alike if players share a name too, or if one player deleted a name twice."""
    uses = Counter(each.label for each in found)
    return [
        each.label if uses[each.label] == 1 else f"{each.label} · {each.status} · {each.progress.xp:,} XP"
        for each in found
    ]


def _reach(request: Request, need: Need, player_id: int | None = None) -> Among:
    """The characters whose names the actor may look through."""
    if need.right is Right.GM:
        request.require_gm()
    me = request.actor.user_id
    if request.is_gm and need.right is Right.OWN:
        return Among(need.statuses, npc_or_owned_by=me)
    if request.is_gm:
        return Among(need.statuses, player_id, npcs=player_id is None)
    if need.right is Right.VIEW and request.server.share_sheets:
        return Among(need.statuses, player_id, npcs=False, shared_or_owned_by=me)
    if player_id not in (None, me):
        raise Refusal("Sheets are private on this server: only a GM can open another player's.")
    return Among(need.statuses, me, npcs=False)


def _exactly(request: Request, group: Among, typed: str) -> list[Character]:
    store = request.store
    found = (
        [] if (row_id := referenced(typed)) is None else characters.among(store, replace(group, ids=[row_id]))
    )
    found = found or characters.named(store, group, typed)
    if not found and (label := re.fullmatch(r"(.+?) ?\(.*\)", one_line(typed))):
        starts = characters.starting(store, group, label[1], MOST_CHARACTERS_EACH)
        found = [each for each in starts if fold(each.label) == fold(typed)]
    return found


def _active(request: Request, need: Need, group: Among, player_id: int | None) -> Character:
    owner_id = player_id or request.actor.user_id
    theirs = characters.among(
        request.store, replace(group, statuses=UNDELETED, owner_id=owner_id, npcs=False)
    )
    usable = [each for each in theirs if each.status in need.statuses]
    in_play = [each for each in usable if each.status is Status.ACTIVE]
    for candidates in ([each for each in usable if each.in_use], in_play, usable, theirs):
        if len(candidates) == 1:
            return _in_state(need, candidates[0])
    mine = owner_id == request.actor.user_id
    if usable:
        choose = ", or choose one with /character use" if mine and in_play else ""
        names = listed([each.name for each in in_play or usable], "or", most=8)
        raise Refusal(f"Which character: {names}? Name one in the character option{choose}.")
    if not mine:
        raise Refusal("That player has no finished character here.")
    other = " To mean someone else's, name it in the character option." if request.is_gm else ""
    raise Refusal(f"You have no character in play here. /newchar builds one.{other}")


def _in_state(need: Need, character: Character) -> Character:
    if character.status not in need.statuses:
        raise Refusal(f"{character.name} {_STATES[character.status]}.")
    return character
