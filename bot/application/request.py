"""What a use case is, and what it has to work with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from bot.fairness.pacing import paced
from bot.fairness.slow_work import SlowWork
from bot.fairness.worker import Worker
from bot.games.building import Builds
from bot.games.library import GameCache, Library
from bot.records.stored import (
    Actor,
    Character,
    GmCall,
    KeptNotice,
    LogLine,
    Notice,
    Offer,
    PlayerNotice,
    Server,
)
from bot.storage.queries import servers, tickets
from bot.storage.queries.tickets import Payload, TicketKind
from bot.storage.store import Store
from core_rules.errors import Refusal
from core_rules.play.sheet import Sheet
from core_rules.text.phrases import SLASH

P = ParamSpec("P")
T = TypeVar("T")

_MOST_GMS_MENTIONED = 10
_SHEETS_IN_A_TRANSACTION = 10

WorkedOut = dict[int, tuple[Sheet, Any]]
"""By character id, a sheet and the answer for it."""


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
    acted_as_gm: bool = False
    worked_out: WorkedOut = field(default_factory=dict)
    """What `ask_each` found before this use case was run again."""
    builds: Builds = field(default_factory=dict)

    @property
    def games(self) -> Library:
        return Library(self.store, self.server, self.cache, self.builds)

    @property
    def is_gm(self) -> bool:
        return self.actor.manages_server or self.server.gm_role_id in self.actor.role_ids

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
                f"Only a GM can do that: someone with Manage Server, or the GM role chosen in {SLASH}setup."
            )
        self.acted_as_gm = True

    def is_gm_to_remember(self) -> bool:
        """Whether the actor should be noted as a GM to mention. A server that is not set up notes nobody."""
        if not self.acted_as_gm or not (self.server.gm_role_id or self.server.need_approval):
            return False
        return not tickets.has_recent(self.store, TicketKind.GM, self.actor.user_id, self.now)

    def require_admin(self) -> None:
        if not self.actor.manages_server:
            raise Refusal("Only someone with the Manage Server permission can do that.")

    def own_ticket(self, kind: TicketKind, ticket: int, *, if_gone: str) -> Payload:
        """What the actor's ticket holds. Refuses if it was used, has expired, or is somebody else's."""
        payload = tickets.get(self.store, kind, self.actor.user_id, ticket)
        if payload is None:
            raise Refusal(if_gone)
        return payload

    def sheet(self, character: Character) -> Sheet:
        games = self.games
        made_under, latest = games.version(character.game_digest), games.latest_for(character)
        return Sheet(made_under, character.state, latest)

    def ask_each(self, group: Sequence[Character], question: Callable[[Sheet], T]) -> dict[int, T]:
        """Each sheet's answer, by character id. Many are asked outside the transaction. One to a use case."""
        sheets = {each.id: self.sheet(each) for each in group}

        async def ask_ahead(_: Worker) -> None:
            async for key, sheet in paced(sheets.items()):
                # A sheet keeps what it works out, so ask a copy that is soon dropped.
                self.worked_out[key] = sheet, question(replace(sheet))

        if len(sheets) > _SHEETS_IN_A_TRANSACTION and not self.worked_out:
            raise SlowWork(ask_ahead)
        answers: dict[int, Any] = {}
        for key, sheet in sheets.items():
            asked, answer = self.worked_out.get(key, (None, None))
            answers[key] = answer if asked == sheet else question(sheet)
        return answers

    def save_server(self, server: Server) -> None:
        servers.save(self.store, server)
        self.server = server

    def log(self, deed: str, about: Character | None = None) -> None:
        """A line for the log channel. Players may read it, so it never speaks of an NPC."""
        if self.server.log_channel_id and not (about and about.npc):
            self.notices.append(LogLine(self.server.log_channel_id, f"{self.actor.name} {deed}"))

    def tell_player(
        self, character: Character, text: str, *, offer: Offer | None = None, also_about: int | None = None
    ) -> None:
        """For the player and the GMs alone. `also_about` is another player whom the text speaks of."""
        if character.npc:
            return
        kept = KeptNotice(character=character.id, text=text, offer=offer)
        if also_about:
            kept.also_about = str(also_about)
        ticket = tickets.issue(
            self.store, TicketKind.NOTICE, character.owner_id, kept.model_dump(mode="json")
        )
        thread_id = character.thread_id
        if character.panel_id is None:
            thread_id = None  # the player could not be added to it
        self.notices.append(PlayerNotice(character.owner_id, kept, ticket, thread_id, character.channel_id))

    def ask_for_approval(self, character: Character) -> None:
        """Mention the GMs in the log channel or, failing that, in the channel where the character began."""
        text, offer = f"{character.label} is waiting for a GM's approval.", Offer.REVIEW
        if character.update_waits:
            text, offer = f"An update of {text}", Offer.REVIEW_UPDATE
        channel_ids = (self.server.log_channel_id, character.channel_id)
        gm_ids = tickets.latest_holders(self.store, TicketKind.GM, _MOST_GMS_MENTIONED)
        self.notices.append(GmCall(text, offer, character.id, channel_ids, self.server.gm_role_id, gm_ids))


@dataclass(frozen=True)
class UseCase(Generic[P, T]):
    run: Callable[Concatenate[Request, P], T]
    writes: bool


def reads(function: Callable[Concatenate[Request, P], T]) -> UseCase[P, T]:
    return UseCase(function, writes=False)


def writes(function: Callable[Concatenate[Request, P], T]) -> UseCase[P, T]:
    return UseCase(function, writes=True)
