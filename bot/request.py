"""What a use case is, and what it has to work with."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Concatenate, Generic, ParamSpec, TypeVar

from bot.library import GameCache, Library
from bot.records import Actor, Character, Notice, Offer, Server
from bot.storage import characters, servers
from bot.storage.store import Store
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet

P = ParamSpec("P")
T = TypeVar("T")


@dataclass
class Request:
    """One person's action, inside one transaction on their server."""

    actor: Actor
    store: Store
    server: Server
    cache: GameCache
    now: int
    rng: Random
    notices: list[Notice] = field(default_factory=list)
    new_nicknames: dict[int, str] = field(default_factory=dict)
    """The players whose stored nickname turned out to be stale, with their present one."""
    read_ahead: Character | None = None
    """A character that was read together with the server's settings, until `take_character` gives it."""

    @property
    def games(self) -> Library:
        return Library(self.store, self.server, self.cache)

    @property
    def is_gm(self) -> bool:
        return self.actor.manages_server or self.server.gm_role_id in self.actor.role_ids

    def take_character(self, character_id: int) -> Character | None:
        """A character of this server as it is stored, whoever may see it."""
        character, self.read_ahead = self.read_ahead, None
        if character and character.id == character_id:
            return character
        return characters.get(self.store, character_id)

    def is_player_of(self, character: Character) -> bool:
        """Whether the actor plays this character. An NPC has no player."""
        return character.owner_id == self.actor.user_id and not character.npc

    def with_nickname(self, character: Character) -> Character:
        """The character under its player's present nickname, where this request knows it.

        Only a row that is read anyway is compared, so a nickname costs a statement only when it has changed.
        """
        owner_id, actor = character.owner_id, self.actor
        if owner_id == actor.user_id and actor.name and actor.name != character.owner_name:
            self.new_nicknames[owner_id] = actor.name
        if owner_id in self.new_nicknames:
            return replace(character, owner_name=self.new_nicknames[owner_id])
        return character

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal(
                "Only a GM can do that: someone with Manage Server, or the GM role chosen in /setup."
            )

    def require_admin(self) -> None:
        if not self.actor.manages_server:
            raise Refusal("Only someone with the Manage Server permission can do that.")

    def sheet(self, character: Character) -> Sheet:
        games = self.games
        made_under, latest = games.version(character.game_digest), games.latest_for(character)
        return Sheet(made_under, character.build, character.progress, latest)

    def save_server(self, server: Server) -> None:
        servers.save(self.store, server)
        self.server = server

    def log(self, deed: str, about: Character | None = None) -> None:
        """A line for the log channel. Players may read it, so it never speaks of an NPC."""
        if self.server.log_channel_id and not (about and about.npc):
            self.notices.append(Notice((self.server.log_channel_id,), f"{self.actor.name} {deed}"))

    def tell_player(self, character: Character, text: str, *, offer: Offer | None = None) -> None:
        """Mention the player in the character's thread or, failing that, in the channel where it began."""
        if character.npc:
            return
        thread_id = character.thread_id
        if character.panel_id is None:
            thread_id = None  # the player could not be added to it
        channels = tuple(filter(None, (thread_id, character.channel_id)))
        button = (offer, character.id) if offer else None
        self.notices.append(Notice(channels, text, character.owner_id, button))

    def ask_for_approval(self, character: Character) -> None:
        """Without a log channel to read it in, tell the GMs in the channel where the character began."""
        if self.server.log_channel_id or not character.channel_id:
            return
        text = f"{character.label} is waiting for a GM's approval."
        button = (Offer.REVIEW, character.id)
        if character.update_waits:
            text, button = f"An update of {text}", (Offer.REVIEW_UPDATE, character.id)
        self.notices.append(
            Notice((character.channel_id,), text, offer=button, for_role=self.server.gm_role_id)
        )


@dataclass(frozen=True)
class UseCase(Generic[P, T]):
    run: Callable[Concatenate[Request, P], T]
    writes: bool
    loads_character_first: bool = False
    """It writes, and begins by loading the character whose id is its first argument."""


def reads(function: Callable[Concatenate[Request, P], T]) -> UseCase[P, T]:
    return UseCase(function, writes=False)


def writes(function: Callable[Concatenate[Request, P], T]) -> UseCase[P, T]:
    return UseCase(function, writes=True)
