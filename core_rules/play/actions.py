"""What a character can do, and which of that a name means."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from core_rules.checks.terms import Terms, with_typed
from core_rules.dice.expression import (
    Name,
    plus,
    summands,
)
from core_rules.dice.reading import TypedRoll, read_roll
from core_rules.engine.things import InForce
from core_rules.errors import Refusal
from core_rules.play.roll_changes import is_tagged
from core_rules.play.rollables import OnTheSheet, meant
from core_rules.play.sheet import Sheet
from core_rules.play.sustaining import held_by
from core_rules.schema.things import Action, Thing
from core_rules.text.cleaning import name_key
from core_rules.text.names import handle_of, suggestion
from core_rules.text.phrases import SLASH, listed, quoted


@dataclass(frozen=True, kw_only=True)
class Usable(OnTheSheet):
    """An action that a character has now."""

    action: Action
    description: str
    source: str = ""
    """The key of the thing that offers it. Blank for the game's own."""
    subject: str | None = None
    """What its formulas are about."""
    ranks_above: int = 0
    """For a further action of a thing that is being kept going: how high that was paid."""

    @property
    def typed_as(self) -> str:
        return self.label

    @property
    def handle(self) -> str:
        return handle_of(self.key)


class TypedAction(NamedTuple):
    usable: Usable
    terms: Terms
    comment: str = ""


def usables(sheet: Sheet) -> list[Usable]:
    """The actions of the character's things, and then the game's own."""
    game, found = sheet.made_under, []
    for number, thing, level in (*sheet.things, *_written_entries(sheet)):
        offered = game.actions_of(number) if level > 0 else ()
        holder = next((action.holds for action in offered if action.holds), None)
        for action in offered:
            description = action.description or (thing.description if action.name == thing.name else "")
            usable = _usable(action, description, thing.name, number.key, number.subject)
            if not holder or action.holds:
                found.append(usable)
            elif (held := held_by(sheet, holder)) and held.key == number.key:
                found.append(replace(usable, ranks_above=held.ranks_above))
    found += [_usable(each, each.description, game.name) for each in game.definition.actions if not each.each]
    found = [each for each in found if sheet.evaluation.holds(each.action.when, each.subject)]
    by_name: dict[str, list[int]] = {}
    for place, each in enumerate(found):
        by_name.setdefault(name_key(each.name), []).append(place)
    for places in by_name.values():
        if len(places) > 1:
            for place, each in zip(places, _told_apart([found[at] for at in places], game.name), strict=True):
                found[place] = each
    return found


def _told_apart(namesakes: list[Usable], game_name: str) -> Iterator[Usable]:
    """A spell and a scroll may share their name too, and then only their ids tell them apart."""
    in_full = Counter(name_key(each.in_full) for each in namesakes)
    for each in namesakes:
        if in_full[name_key(each.in_full)] > 1:
            each = replace(each, in_full=f"{each.name} ({each.source.replace('_', ' ') or game_name})")
        yield replace(each, has_namesake=True)


def _written_entries(sheet: Sheet) -> Iterator[InForce]:
    """An entry that the player wrote in has the actions that the game gives to all its kind."""
    evaluation = sheet.evaluation
    for key, entry in evaluation.own.items():
        thing = Thing.model_construct(id=key, name=entry.name, description=entry.note)
        yield InForce(replace(evaluation.number(key), thing=thing), thing, evaluation.in_force(key))


def has_tag(sheet: Sheet, usable: Usable, tag: str) -> bool:
    """An action has its own tags, those of the thing that offers it, and those of the stat that it rolls."""
    action = usable.action
    if tag in action.tags or is_tagged(sheet, usable.source, tag):
        return True
    if tag in sheet.made_under.plan.worked_facts:
        return sheet.evaluation.holds(tag, usable.subject)
    check = sheet.current.check_of.get(action.check or "")
    return check is not None and (tag == check.id or is_tagged(sheet, action.check or "", tag))


def _usable(action: Action, text: str, giver: str, source: str = "", subject: str | None = None) -> Usable:
    return Usable(
        key=f"{source}:{action.name}",
        name=action.name,
        in_full=f"{action.name} ({giver})",
        action=action,
        description=text,
        source=source,
        subject=subject,
    )


def understand(sheet: Sheet, text: str, terms: Terms, owner: str) -> TypedAction:
    """An action's name or the start of it, and what may follow a stat's: "Sword + 1d4 adv # at the troll"."""
    known = usables(sheet)
    name, typed = _read(text, known)
    usable = _find(sheet, known, name, owner)
    if typed is None:
        return TypedAction(usable, terms)
    if typed.times > 1:
        raise Refusal(f"An action is used once at a time. Use {usable.name} again for another.")
    extra = terms.extra
    for part in summands(typed.expression)[1:]:
        extra = plus(extra, part)
    return TypedAction(usable, replace(with_typed(terms, typed), extra=extra), typed.comment)


def is_named_in(sheet: Sheet, text: str, *, whole: bool = False) -> bool:
    """Whether a text starts with an action's name or, unless `whole`, with the start of one."""
    known = usables(sheet)
    name, _ = _read(text, known)
    found = meant(name, known)
    return any(not whole or name_key(name) in map(name_key, each.spellings) for each in found)


def name_in(sheet: Sheet, text: str) -> str:
    return _read(text, usables(sheet))[0]


def _read(text: str, known: list[Usable]) -> tuple[str, TypedRoll | None]:
    """The name that a text starts with and, if more follows, the whole of it."""
    if not known or meant(text, known):
        return text, None
    try:
        typed = read_roll(text, [name for each in known for name in (each.name, each.in_full)])
    except Refusal:
        return text, None
    first = summands(typed.expression)[0]
    return (first.text, typed) if isinstance(first, Name) else (text, None)


def _find(sheet: Sheet, known: list[Usable], typed: str, owner: str) -> Usable:
    found = meant(typed, known)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(typed)} could be {listed([each.label for each in found], 'or')}.")
    for item in sheet.belongings:
        listed_as = sheet.made_under.items.get(item.entry)
        if item.key == name_key(typed) and listed_as and listed_as.actions:
            if listed_as.equip and not item.equipped:
                raise Refusal(f"{owner}'s {item.name} is not equipped. Equip it under Items on the sheet.")
            _refuse_for_its_actions(item.name, item.entry, known, owner)
    _refuse_what_the_game_has(sheet, known, typed, owner)
    if not known and sheet.current.definition.actions and not sheet.made_under.definition.actions:
        raise Refusal(f"{owner} was made before the game had actions. {SLASH}character update adds them.")
    if not known:
        raise Refusal(f"{owner} has no actions. {SLASH}roll rolls a stat or any dice.")
    hint = suggestion(typed, [each.label for each in known])
    raise Refusal(f"{owner} has no action called {quoted(typed)}. {hint}")


def _refuse_for_its_actions(name: str, source: str, known: list[Usable], owner: str) -> None:
    """Something was named whose actions have other names."""
    if offered := [each.label for each in known if each.source == source]:
        raise Refusal(f"With {name}, {owner} can use {listed(offered, 'or')}. Name that.")


def _refuse_what_the_game_has(sheet: Sheet, known: list[Usable], typed: str, owner: str) -> None:
    """The right name of something that offers no action now is no slip of the pen."""
    wanted = name_key(typed)
    for number, thing, _ in sheet.things:
        if name_key(thing.name) == wanted:
            _refuse_for_its_actions(thing.name, number.key, known, owner)
            why = "cannot be used just now" if thing.actions else "has no action of its own"
            raise Refusal(f"{owner}'s {thing.name} {why}. {thing.description}".strip())
    for step in sheet.made_under.stat_steps:
        for stat in step.all_stats if step.kind == "list" else ():
            if name_key(stat.name) == wanted and stat.id not in sheet.evaluation.held:
                raise Refusal(f"{stat.name} is not among {owner}'s {step.name}.")
