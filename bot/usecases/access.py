"""The one answer to "which character, and may they?"."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import Enum, auto

from bot.application.request import Request, reads
from bot.records.stored import GRACE_SECONDS, Character, Status
from bot.storage.queries import characters
from bot.storage.queries.characters import Among
from core_rules.engine.game import Game
from core_rules.errors import Refusal
from core_rules.text.cleaning import fold, name_key, one_line
from core_rules.text.name_lists import SEPARATOR, split_names
from core_rules.text.names import matches, near_misses, pick
from core_rules.text.phrases import SLASH, listed, quoted

MOST_CHOICES = 25
MOST_CHARACTERS_EACH = 500
_LONGEST_CHOICE = 100
_MOST_NAMED = 100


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
APPROVED = Need(Right.MANAGE, (Status.ACTIVE, Status.RETIRED))
OWN_ACTIVE = Need(Right.OWN, (Status.ACTIVE,))
OWN_DRAFT = Need(Right.OWN, (Status.DRAFT,))
OWN_UPDATABLE = Need(Right.OWN, (Status.PENDING, Status.ACTIVE))
RESTORE = Need(Right.MANAGE, (Status.RETIRED, Status.DELETED))
GM_ANY = Need(Right.GM, UNDELETED)
GM_FINISHED = Need(Right.GM, FINISHED)
GM_APPROVED = Need(Right.GM, APPROVED.statuses)

_STATES = {
    Status.DRAFT: f"is still being built. Its player can resume it from {SLASH}character list",
    Status.PENDING: f"is waiting for a GM's approval in {SLASH}roster",
    Status.ACTIVE: "is already in play",
    Status.RETIRED: f"is retired. {SLASH}character restore brings them back",
    Status.DELETED: f"was deleted. {SLASH}character restore brings them back",
}


def reference(row_id: int) -> str:
    """What autocomplete submits in place of a name."""
    return f"id:{row_id}"


def referenced(typed: str) -> int | None:
    """The id in a reference, or None if the text is not one."""
    if found := re.fullmatch(r"id:([0-9]{1,18})", typed.strip()):
        return int(found[1])
    return None


def may(request: Request, right: Right, character: Character) -> bool:
    """Whether the actor has this right over the character."""
    owns = character.owner_id == request.actor.user_id
    if character.npc or right is Right.GM:
        return request.is_gm
    if right is Right.OWN:
        return owns
    shared = right is Right.VIEW and request.server.share_sheets and character.status in characters.SHARED
    return owns or shared or request.is_gm


def meets(request: Request, need: Need, character: Character) -> bool:
    """Whether `load` would give the actor this character."""
    return character.status in need.statuses and may(request, need.right, character)


def load(request: Request, need: Need, character_id: int) -> Character:
    """The character that a button or menu names."""
    if need.right is Right.GM:
        request.require_gm()
    character = characters.get(request.store, character_id)
    if character is None:
        raise Refusal("That character is not on this server any more.")
    if not may(request, need.right, character):
        raise Refusal(f"That is not your character. Only {_who_may(need, character)} can do that.")
    return _in_state(need, request.with_nickname(character))


def load_for_wizard(request: Request, character_id: int) -> Character:
    """The actor's own draft, or their character that has an update open."""
    character = load(request, Need(Right.OWN, tuple(Status)), character_id)
    if character.open_update:
        return _in_state(OWN_UPDATABLE, character)
    return _in_state(OWN_DRAFT, character)


def _who_may(need: Need, character: Character) -> str:
    if character.npc:
        return "a GM"
    if need.right is Right.OWN:
        return "its own player"
    return "its player or a GM"


def find(request: Request, need: Need, typed: str | None, player_id: int | None = None) -> Character:
    """The character that was typed, or with no name, the player's active one. Never a guess."""
    group = _reach(request, need, player_id)
    if typed is None or not name_key(typed):
        return request.with_nickname(_active(request, need, group, player_id))
    found = exactly(request, group, typed)
    if not found and (other := exactly(request, replace(group, statuses=tuple(Status)), typed)):
        return _in_state(need, other[0])
    if not found and request.is_gm and need.right is Right.OWN and exactly(request, Among(UNDELETED), typed):
        raise Refusal("That is not your character. Only its own player can do that.")
    found = found or characters.starting(request.store, group, typed, MOST_CHOICES)
    found = [request.with_nickname(each) for each in _unexpired(request, found) or found]
    if len(found) == 1:
        return found[0]
    if found:
        labels = listed(_told_apart(request, found), "or", most=8)
        raise Refusal(f"{quoted(typed)} could be {labels}. Pick one from the list that appears as you type.")
    known = characters.names(request.store, group)
    near = near_misses(typed, known) or [n for n in known if name_key(typed) in name_key(n)][:3]
    hint = "Pick one from the list that appears as you type."
    if near:
        hint = f"Did you mean {listed(near, 'or')}?"
    raise Refusal(f"There is no character called {quoted(typed)} that you can use for that. {hint}")


def typed_or_pressed(request: Request, need: Need, which: str | int) -> Character:
    """The character for an action that has both a command and a button."""
    if isinstance(which, str):
        return find(request, need, which)
    return load(request, need, which)


def find_several(request: Request, need: Need, typed: str) -> list[Character]:
    """One name, or several with commas or semicolons between them."""
    parts = _names_in(request, _reach(request, need), typed)
    if not 1 <= len(parts) <= _MOST_NAMED:
        raise Refusal(f"Name 1 to {_MOST_NAMED} characters, with commas between them.")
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


def _names_in(request: Request, group: Among, typed: str) -> list[str]:
    pieces = SEPARATOR.split(typed)[::2]
    if len(pieces) == 1 or len(pieces) > 2 * _MOST_NAMED:
        return [piece for piece in pieces if name_key(piece)]
    # A deleted "Vale, Ro" must be refused as deleted, and not read as two other characters.
    anyone = replace(group, statuses=tuple(Status))
    compounds = characters.compound_names(request.store, anyone)
    return split_names(typed, compounds, lambda piece: bool(exactly(request, anyone, piece)))


def visible_of(request: Request, player_id: int) -> list[Character]:
    """A player's finished characters that the actor may see."""
    theirs = characters.among(request.store, _reach(request, VIEW, player_id))
    return [request.with_nickname(each) for each in theirs]


@reads
def suggest(request: Request, need: Need, typed: str) -> list[tuple[str, str]]:
    """Autocomplete for an option that takes one character."""
    return choices(request, _reach(request, need), typed)


@reads
def suggest_several(request: Request, need: Need, typed: str) -> list[tuple[str, str]]:
    """Autocomplete for an option that takes a list of characters."""
    return further_choices(request, _reach(request, need), typed)


def choices(request: Request, group: Among, typed: str) -> list[tuple[str, str]]:
    """Labels and values for autocomplete."""
    found = characters.starting(request.store, group, typed, MOST_CHOICES)
    if len(found) < MOST_CHOICES and name_key(typed):
        found += characters.containing(request.store, group, typed, MOST_CHOICES)
    found = _unexpired(request, list({each.id: request.with_nickname(each) for each in found}.values()))
    return [
        (label, reference(each.id)) for each, label in zip(found, _told_apart(request, found), strict=True)
    ]


def further_choices(request: Request, group: Among, typed: str) -> list[tuple[str, str]]:
    """As `choices`, but after a comma it completes the last name and keeps those before it."""
    whole, several = choices(request, group, typed), re.fullmatch(f"(.*{SEPARATOR.pattern}) *(.*)", typed)
    if whole or not several:
        return whole
    earlier, _, last = several.groups()
    pairs = [(f"{earlier} {label}", f"{earlier} {value}") for label, value in choices(request, group, last)]
    return [pair for pair in pairs if max(map(len, pair)) <= _LONGEST_CHOICE]


def find_stat(game: Game, typed: str) -> str:
    """The key of the number that was typed."""
    spellings = {key: [name, key, *game.short_names.get(key, ())] for key, name in game.names.items()}
    if not matches(typed, spellings):
        for index in matches(typed, {index: [group.name] for index, group in enumerate(game.averages)}):
            group = game.averages[index]
            parts = listed([stat.name for stat in group.stats])
            raise Refusal(f"{group.name} is a Group, the average of {parts}. Choose one of those.")
    return pick(typed, spellings, "stat")


def check_name_is_free(request: Request, owner_id: int, name: str) -> None:
    """Refuse a name that is a spelling of one that the player already has."""
    theirs = Among(UNDELETED, owner_id, npcs=request.is_gm)
    for other in characters.named(request.store, theirs, name):
        whose = f"{other.owner_name} already has"
        if owner_id == request.actor.user_id:
            whose = "You already have"
        raise Refusal(f"{whose} a character called {quoted(other.name)}. One of them needs another name.")


def check_room_for(request: Request, owner_id: int, name: str) -> None:
    """Refuse one more character of this name, if the name is taken or the player has too many."""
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


def _told_apart(request: Request, found: list[Character]) -> list[str]:
    """Labels. Two are alike if players share a name too, or if one player deleted a name twice."""
    uses = Counter(each.label for each in found)
    labels = []
    for each in found:
        if uses[each.label] == 1:
            labels.append(each.label)
        else:
            labels.append(_label_in_full(request, each))
    return labels


def _label_in_full(request: Request, character: Character) -> str:
    """With what a person would know it by, and last the reference, which no other character shares."""
    state = str(character.status)
    if character.deleted_at is not None:
        state += f" {datetime.fromtimestamp(character.deleted_at, UTC):%d %b %H:%M} UTC"
    game = request.games.version(character.game_digest).name[:20]
    facts = f" · {game} · {state} · {character.progress.xp:,} XP · {reference(character.id)}"
    return character.label[: _LONGEST_CHOICE - len(facts)] + facts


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


def exactly(request: Request, group: Among, typed: str) -> list[Character]:
    """Those that the whole text names: by reference, by name, or by name and player."""
    store, text = request.store, one_line(typed)
    row_id = referenced(text.rpartition(" · ")[2])
    if row_id is not None and (found := characters.among(store, replace(group, ids=[row_id]))):
        return found
    return called(request, group, text)


def called(request: Request, group: Among, typed: str) -> list[Character]:
    """As `exactly`, but never by reference, so it finds only those whose name the actor knows."""
    store, text = request.store, one_line(typed)
    if found := characters.named(store, group, text):
        return _as_spelled(found, text, [each.name for each in found])
    label = re.fullmatch(r"(.+?) ?\(.*\)", text)
    if label is None:
        return []
    starts = map(request.with_nickname, characters.starting(store, group, label[1], MOST_CHARACTERS_EACH))
    found = [each for each in starts if name_key(each.label) == name_key(text)]
    return _as_spelled(found, text, [each.label for each in found])


def _as_spelled(found: list[Character], typed: str, spellings: list[str]) -> list[Character]:
    """Where names differ only by a quote, dash or vowel mark, typing one to the letter picks it."""
    if typed not in spellings:
        return found
    return [each for each, spelling in zip(found, spellings, strict=True) if fold(spelling) == fold(typed)]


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
        names = listed([each.name for each in in_play or usable], "or", most=8)
        advice = "Name one in the character option"
        if mine and in_play:
            advice += f", or choose one with {SLASH}character use"
        raise Refusal(f"Which character: {names}? {advice}.")
    if not mine:
        raise Refusal("That player has no finished character here.")
    reason = f"You have no character in play here. {SLASH}newchar builds one."
    if request.is_gm:
        reason += " To mean someone else's, name it in the character option."
    raise Refusal(reason)


def _in_state(need: Need, character: Character) -> Character:
    if character.status not in need.statuses:
        raise Refusal(f"{character.name} {_STATES[character.status]}.")
    return character
