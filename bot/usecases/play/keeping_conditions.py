"""The check that damage calls for, to keep a condition such as concentration."""

from bot.application.request import Request, writes
from bot.storage.queries import tickets
from bot.storage.queries.tickets import TicketKind
from bot.usecases import access
from bot.usecases.play import moving
from bot.usecases.play.moving import Changed, Target, UndoTicket
from bot.usecases.play.rolls import Rolled
from core_rules.checks.terms import Terms
from core_rules.errors import Refusal
from core_rules.play import rolls, sustaining
from core_rules.play.counter_changes import condition_move
from core_rules.play.counters import MoveKind
from core_rules.play.rollables import rollable
from core_rules.text.phrases import SLASH


@writes
def roll(request: Request, ticket: int, place: int) -> tuple[Rolled, Changed | None]:
    """Each check is rolled once. If it fails the condition ends, with an Undo of its own."""
    payload = tickets.get(request.store, TicketKind.WOUNDS, None, ticket)
    undo = None if payload is None else UndoTicket.model_validate(payload)
    if undo is None or place >= len(undo.tests):
        raise Refusal(f"That damage was undone, or is more than {tickets.LIFETIME_DAYS} days old.")
    test = undo.tests[place]
    character = access.load(request, access.PLAY, test.character)
    if test.is_rolled:
        raise Refusal(f"{character.name} has already rolled for that damage.")
    sheet = request.sheet(character)
    condition = sheet.made_under.conditions.get(test.condition)
    if (
        not condition
        or condition.id not in sheet.progress.conditions
        or sustaining.title(sheet, condition) != test.title
    ):
        raise Refusal(f"{character.name} no longer has {test.title}, so there is nothing to roll for.")
    stat = rollable(sheet, test.stat)
    if stat is None:
        raise Refusal(f"{character.name} has no such check now. {SLASH}condition can end {condition.name}.")
    tests = [each.model_copy(update={"is_rolled": True}) if each is test else each for each in undo.tests]
    tickets.revise(request.store, ticket, undo.model_copy(update={"tests": tests}).model_dump(mode="json"))
    ready = rolls.make_ready(sheet, [stat], Terms(difficulty=test.difficulty), also_tagged=condition.id)
    report = ready.report(ready.attempt.roll(request.rng))
    changed = None
    if report.passes is False:
        move = condition_move(sheet, condition.id, MoveKind.SETTING, 0)
        changed = moving.make(request, [Target(character, sheet, [move])])
    return Rolled(character, character.name, (report,), f"to keep {test.title}"), changed
