"""Using an action: /use, and one pick on a sheet."""

from dataclasses import dataclass, field, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character
from bot.storage.queries import tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access
from bot.usecases.play import counter_undo, kept_rolls, moving, results
from bot.usecases.play.moving import Changed, Target
from bot.usecases.play.rolls import Pairs, Rolled, pictured
from core_rules import limits
from core_rules.checks.terms import Terms
from core_rules.errors import Refusal
from core_rules.play import action_costs, actions, deeds
from core_rules.play.action_costs import Payment, has_a_usual_way
from core_rules.play.actions import Usable
from core_rules.play.sheet import Sheet
from core_rules.text.names import within

PICKS_REMEMBERED = 10


class OutOfDate(Refusal):
    """The menu that was picked from should be drawn again."""


@dataclass(frozen=True)
class Asked:
    """How an action is to be used."""

    terms: Terms = field(default_factory=Terms)
    pay: str = ""
    critical: bool = False
    secret: bool = False


@dataclass(frozen=True)
class Used:
    rolled: Rolled
    changed: Changed | None
    """What it cost and started, if anything."""
    show_ticket: int | None = None
    """For an NPC, what shows the roll to the table."""
    earlier: tuple["Used", ...] = ()
    """Where one use rolls several times, those before this last one."""

    @property
    def result_ticket(self) -> int | None:
        """That of its last result, which leads to the others."""
        found = [each.rolled.result_ticket for each in (self, *reversed(self.earlier))]
        return next(filter(None, found), None)


@dataclass(frozen=True)
class Ways:
    """An action that waits for its player to say how to pay."""

    character: Character
    sheet: Sheet
    usable: Usable
    payments: list[Payment]


@writes
def use(request: Request, which: str | None, text: str, asked: Asked) -> Used:
    character = access.find(request, access.PLAY, which)
    sheet = request.sheet(character)
    within(text, limits.DICE_TEXT, "An action")
    typed = actions.understand(sheet, text, asked.terms, character.name)
    return _use(request, character, sheet, typed.usable, replace(asked, terms=typed.terms), typed.comment)


@writes
def use_picked(
    request: Request, character_id: int, drawing: str, handle: str, pay: str, as_usual: bool = False
) -> Used | Ways:
    """One drawing of a menu pays for an action once, however often its pick arrives."""
    character = access.load(request, access.PLAY, character_id)
    sheet, me = request.sheet(character), request.actor.user_id
    pick = {"character": character.id, "pick": f"{drawing}:{handle}"}
    if pick in tickets.held_by(request.store, me, [TicketKind.PICK]):
        raise OutOfDate("That pick came twice, and was used once. To use it again, pick it again.")
    usable = next((each for each in actions.usables(sheet) if each.handle == handle), None)
    if usable is None:
        raise OutOfDate(
            f"{character.name} no longer has that action. The sheet now shows those that they do."
        )
    ways = action_costs.offered(sheet, usable)
    is_settled = pay or (as_usual and has_a_usual_way(ways))
    if (len(ways) > 1 or any(way.on_request for way in ways)) and not is_settled:
        return Ways(character, sheet, usable, ways)
    used = _use(request, character, sheet, usable, Asked(pay=pay))
    if used.changed:
        tickets.issue(request.store, TicketKind.PICK, me, pick, keep=PICKS_REMEMBERED)
    return used


def _use(
    request: Request, character: Character, sheet: Sheet, usable: Usable, asked: Asked, comment: str = ""
) -> Used:
    """The dice go by the sheet as it was, so a last potion still heals and a new condition waits its turn."""
    payment = action_costs.payment_for(sheet, usable, asked.pay, character.name)
    moves, items = action_costs.moves_of(sheet, usable, payment), action_costs.items_of(sheet, payment)
    done = deeds.perform_in_full(
        sheet, usable, asked.terms, request.rng, paid=payment, critical=asked.critical
    )
    for deed in done:
        outcome = deed.check.outcome if deed.check else ""
        moves += action_costs.restoring_moves(sheet, usable, deed.amount, outcome)
    changed = moving.make(request, [Target(character, sheet, moves, items)]) if moves or items else None
    so_far: list[Used] = []
    for deed in done:
        rolled = Rolled(character, character.name, (), comment, deed=deed)
        rolled = results.keep.run(request, rolled, asked.secret, so_far[-1].result_ticket if so_far else None)
        show_ticket = kept_rolls.keep_npcs.run(request, rolled) if character.npc else None
        so_far.append(Used(rolled if so_far else pictured(request, rolled), None, show_ticket, tuple(so_far)))
    return replace(so_far[-1], changed=changed)


@writes
def undo(request: Request, ticket: int, result_ticket: int) -> Changed:
    """Give the cost back, and withdraw the result. A player cannot keep both a potion and its healing."""
    changed, _ = counter_undo.undo.run(request, ticket, {})
    while result := results.kept(request, result_ticket):
        access.load(request, access.MANAGE, result.character)
        if not request.is_gm and any(results.is_applied(request, result, each) for each in result.applied):
            raise Refusal(f"Its {result.noun} has been applied. Undo that first, or ask a GM to undo this.")
        tickets.use(request.store, result_ticket)
        result_ticket = result.previous or 0
    return changed


@reads
def sheet_in_play(request: Request, character_id: int) -> Sheet:
    return request.sheet(access.load(request, access.PLAY, character_id))


@reads
def suggest(request: Request, which: str | None) -> Pairs:
    """For autocomplete: a character's actions."""
    sheet = request.sheet(access.find(request, access.PLAY, which))
    return [(each.label, each.label) for each in actions.usables(sheet)]


@reads
def suggest_ways(request: Request, which: str | None, text: str) -> Pairs:
    """For autocomplete: what an action can be paid with."""
    character = access.find(request, access.PLAY, which)
    sheet = request.sheet(character)
    usable = actions.understand(sheet, text, Terms(), character.name).usable
    ways = action_costs.offered(sheet, usable)
    return [(way.label, way.typed_as) for way in ways if way.is_a_choice]
