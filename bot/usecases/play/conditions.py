"""/condition: switching a condition on or off, or to a level."""

from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character
from bot.usecases import access
from bot.usecases.play import moving
from bot.usecases.play.moving import Changed, Target
from core_rules.errors import Refusal
from core_rules.play.counter_changes import AskedChange, condition_move, moves_for, read_number_change
from core_rules.play.counters import Move, MoveKind
from core_rules.play.sheet import Sheet
from core_rules.schema.things import Condition
from core_rules.text.cleaning import name_key
from core_rules.text.names import pick
from core_rules.text.phrases import SLASH, listed, quoted

ON, OFF, ONE_MORE = "on", "off", "+1"


@dataclass(frozen=True)
class Conditions:
    character: Character
    sheet: Sheet

    @property
    def all(self) -> list[Condition]:
        return list(self.sheet.made_under.conditions.values())

    def level(self, condition: Condition) -> int:
        """Whether it is switched on, or comes with something else."""
        return self.sheet.evaluation.in_force(condition.id)

    def givers(self, condition: Condition) -> list[str]:
        """The names of what the character has that gives it."""
        return [source.name for source, _ in self.sheet.evaluation.additions.get(condition.id, ())]

    def label(self, condition: Condition) -> str:
        level = self.level(condition)
        return f"{condition.at_level(level)} (on)" if level else condition.name

    def named(self, typed: str) -> Condition:
        conditions = self.sheet.made_under.conditions
        if typed in conditions:
            return conditions[typed]
        spellings = {key: [each.name, key, self.label(each)] for key, each in conditions.items()}
        return conditions[pick(typed, spellings, "condition")]


@reads
def of_character(request: Request, which: str | int | None) -> Conditions:
    character = access.typed_or_pressed(request, access.PLAY, which or "")
    sheet = request.sheet(character)
    if sheet.made_under.conditions:
        return Conditions(character, sheet)
    if sheet.current.conditions:
        raise Refusal(
            f"{character.name} was made before the game had conditions. {SLASH}character update adds them."
        )
    raise Refusal(f"{sheet.current.name} has no conditions.")


@reads
def suggest(request: Request, typed_character: str | None) -> list[tuple[str, str]]:
    """For autocomplete, with those that are on first."""
    found = of_character.run(request, typed_character)
    ordered = sorted(found.all, key=lambda condition: not found.level(condition))
    return [(found.label(condition), condition.id) for condition in ordered]


@writes
def switch(request: Request, which: str | int | None, typed: str, typed_level: str | None) -> Changed:
    """With no level given, one that has levels rises by one, and any other goes on or off."""
    found = of_character.run(request, which)
    move = _switching(found, found.named(typed), typed_level)
    return moving.make(request, [Target(found.character, found.sheet, [move])])


def _switching(found: Conditions, condition: Condition, typed_level: str | None) -> Move:
    character, sheet = found.character, found.sheet
    was, level = sheet.progress.conditions.get(condition.id, 0), found.level(condition)
    if typed_level is None:
        typed_level = ONE_MORE if condition.max > 1 or not level else OFF
    move = condition_move(sheet, condition.id, *_read_level(typed_level, condition))
    aim = move.aim(min(was, condition.max))
    if aim < level and (givers := found.givers(condition)) and was < level:
        raise Refusal(f"{condition.name} comes with {listed(givers)}, and lasts as long.")
    if max(aim, 0) == was or (was >= condition.max and aim > condition.max):
        state = f"already has {condition.at_level(level)}" if level else f"does not have {condition.name}"
        raise Refusal(
            f"{character.name} {state}" + (", its highest level." if aim > condition.max > 1 else ".")
        )
    return move


def grant(request: Request, character: Character, condition_id: str, name: str, level: int) -> Changed:
    """An action's target gets at least that level, or with 0 one more. The caller has checked rights."""
    sheet = request.sheet(character)
    condition = sheet.made_under.conditions.get(condition_id)
    if condition is None:
        raise Refusal(f"The rules that {character.name} plays by have no condition called {name}.")
    was = sheet.progress.conditions.get(condition_id, 0)
    aim = max(min(level, condition.max), was) if level > 0 else was + 1
    found = of_character.run(request, character.id)
    move = _switching(found, condition, str(aim) if level > 0 else ONE_MORE)
    return moving.make(request, [Target(character, sheet, [move, *_rousing(sheet, condition_id, aim)])])


def _rousing(sheet: Sheet, condition_id: str, level: int) -> list[Move]:
    """Being down outlasts a higher maximum, so one that an action grants must heal by as much."""
    down = {each.key: each for each in sheet.counters if each.down and not (each.fills or each.minimum)}
    if not down:
        return []
    conditions = {**sheet.progress.conditions, condition_id: level}
    after = sheet.with_progress(replace(sheet.progress, conditions=conditions)).counters
    moves = []
    for counter in after:
        if counter.key in down and (rise := counter.ceiling - down[counter.key].ceiling) > 0:
            moves += moves_for(AskedChange(MoveKind.HEALING, rise), counter, after)
    return moves


def _read_level(typed: str, condition: Condition) -> tuple[MoveKind, int]:
    if name_key(typed) == ON:
        return MoveKind.TOP_UP, 1
    if name_key(typed) == OFF:
        return MoveKind.SETTING, 0
    if not any(each.isdigit() for each in typed):
        raise Refusal(f"{quoted(typed)} is not a level. Write on, off, a level such as 2, or +1 or -1.")
    kind, amount = read_number_change(typed)
    if kind is MoveKind.SETTING and amount > condition.max > 1:
        raise Refusal(f"The highest level of {condition.name} is {condition.max}.")
    if kind is MoveKind.SETTING and amount > condition.max:
        raise Refusal(f"{condition.name} has no levels. Write on or off.")
    return kind, amount
