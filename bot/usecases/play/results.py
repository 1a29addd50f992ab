"""An action's damage, healing or condition, which each of its targets can be given once."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from pydantic import BaseModel

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Status
from bot.storage.queries import characters, tickets
from bot.storage.queries.characters import Among
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access
from bot.usecases.paging import Page, read_page
from bot.usecases.play import conditions, counters
from bot.usecases.play.moving import Changed
from bot.usecases.play.rolls import Rolled
from core_rules.errors import Refusal
from core_rules.play.counter_changes import AskedChange
from core_rules.play.counters import MoveKind
from core_rules.text import phrases
from core_rules.text.phrases import SLASH


class Result(BaseModel, frozen=True):
    """The payload of a result's ticket."""

    character: int
    """Whose action it was."""
    action: str
    effect: Literal["damage", "healing"] | None
    grants: tuple[str, str] | None = None
    """With no effect: the id and the name of the condition that it gives."""
    granted_level: int = 0
    amount: int
    is_secret: bool
    """Only that character's player and the GMs have seen it."""
    is_critical: bool = False
    targets: int | None = None
    """How many characters can have it. None for any number."""
    previous: int | None = None
    """The ticket of the result before it, where one use rolled several times."""
    applied: dict[int, int] = {}
    """By character id, the ticket that undoes applying it."""
    optional: tuple[tuple[str, int], ...] = ()
    """What the player may add, each with its source."""

    @property
    def noun(self) -> str:
        return self.effect or "condition"

    def with_optional(self, counted: int) -> "Result":
        """With those added whose places are the bits of `counted`."""
        added = [each for place, each in enumerate(self.optional) if counted >> place & 1]
        action = " + ".join([self.action, *(source for source, _ in added)])
        amount = self.amount + sum(amount for _, amount in added)
        return self.model_copy(update={"action": action, "amount": amount})


@dataclass(frozen=True)
class Targets:
    """Those to whom the actor may apply a result."""

    result: Result
    page: Page[Character]
    done: set[int]


@writes
def keep(request: Request, rolled: Rolled, is_secret: bool, previous: int | None = None) -> Rolled:
    """The roll with a ticket for its result, if that heals, hurts or gives a condition."""
    deed, character = rolled.deed, rolled.character
    if not (deed and character and (deed.grants or (deed.effect and (deed.amount or deed.optional)))):
        return rolled
    if deed.is_its_users or (deed.is_unpaid and deed.effect == "healing"):  # or a potion would never end
        return rolled
    result = Result(
        character=character.id,
        action=deed.name,
        effect=deed.effect,
        grants=deed.grants,
        granted_level=deed.granted_level,
        amount=deed.amount,
        optional=tuple((source, amount) for source, _, amount in deed.optional),
        is_critical=deed.is_critical,
        targets=deed.targets,
        previous=previous,
        is_secret=is_secret or character.npc,
    )
    ticket = tickets.issue(request.store, TicketKind.RESULT, None, result.model_dump(mode="json"))
    return replace(rolled, result_ticket=ticket)


def kept(request: Request, ticket: int) -> Result | None:
    payload = tickets.get(request.store, TicketKind.RESULT, None, ticket)
    return None if payload is None else Result.model_validate(payload)


def reveal(request: Request, ticket: int) -> None:
    """The table has been shown the roll, so anyone may apply it."""
    if result := kept(request, ticket):
        _save(request, ticket, result.model_copy(update={"is_secret": False}))


def is_applied(request: Request, result: Result, character_id: int) -> bool:
    """An Undo uses up its ticket, and the result can then be applied again."""
    undo = result.applied.get(character_id)
    return undo is not None and tickets.get(request.store, TicketKind.WOUNDS, None, undo) is not None


@reads
def targets(request: Request, ticket: int, page: int) -> Targets:
    result = _open(request, ticket)
    group = Among([Status.ACTIVE])
    if not request.is_gm:
        group = replace(group, owner_id=request.actor.user_id, npcs=False)
    found = read_page(partial(characters.among, request.store, group), page)
    if not found.items:
        raise Refusal(f"You have no character in play here to apply that to. {SLASH}newchar builds one.")
    return Targets(result, found, {each.id for each in found.items if is_applied(request, result, each.id)})


@writes
def apply_to_own(request: Request, ticket: int) -> tuple[Result, Changed] | None:
    """To the actor's active character. None if they have to say which."""
    _open(request, ticket)
    try:
        character = access.find(request, access.PLAY, None)
    except Refusal:
        return None
    return apply.run(request, ticket, character.id, False)


@writes
def apply(
    request: Request, ticket: int, character_id: int, halved: bool, counted: int = 0
) -> tuple[Result, Changed]:
    """As /damage or /heal would. Half rounds down."""
    result = _open(request, ticket)
    character = access.load(request, access.PLAY, character_id)
    if is_applied(request, result, character.id):
        raise Refusal(f"{character.name} has had that {result.noun} already. Undo it to apply it again.")
    if result.targets and sum(is_applied(request, result, each) for each in result.applied) >= result.targets:
        # No name is given, since it may be an NPC's.
        had = "someone has" if result.targets == 1 else "that many have"
        raise Refusal(
            f"That {result.noun} is for {phrases.counted(result.targets, 'character')}, and {had} had it. "
            "Undo that to give it to another."
        )
    whole = result.with_optional(counted)
    if result.grants:
        changed = conditions.grant(request, character, *result.grants, result.granted_level)
    else:
        change = AskedChange(
            MoveKind(result.noun),
            whole.amount // 2 if halved else whole.amount,
            is_critical=result.is_critical,
        )
        changed = counters.change_counter.run(request, character.id, change)
    if changed.ticket and any(each.is_a_change for each in changed.outcomes):
        applied = {**result.applied, character.id: changed.ticket}
        _save(request, ticket, result.model_copy(update={"applied": applied}))
    elif changed.ticket:  # its reply has no Undo, so it must not count as had, now or in a replay
        tickets.use(request.store, changed.ticket)
    return whole, changed


def _open(request: Request, ticket: int) -> Result:
    result = kept(request, ticket)
    if result is None:
        raise Refusal(
            f"That action was undone or erased, or is more than {tickets.LIFETIME_DAYS} days old. "
            f"{SLASH}damage and {SLASH}heal take any amount."
        )
    if result.is_secret:
        access.load(request, access.MANAGE, result.character)
    return result


def _save(request: Request, ticket: int, result: Result) -> None:
    tickets.revise(request.store, ticket, result.model_dump(mode="json"))
