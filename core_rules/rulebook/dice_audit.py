"""Mistakes in a game's dice. The formulas inside them are audited with all others."""

import ast
from collections.abc import Iterator

from core_rules import limits
from core_rules.dice.expression import (
    Dice,
    Either,
    Expression,
    Name,
    NamedDice,
    Unsized,
    has_dice,
    names_in,
    summands,
    walk,
)
from core_rules.dice.filling import fill
from core_rules.dice.printing import notation
from core_rules.dice.reading import dice_of_label, mentions_dice, read_dice
from core_rules.engine.game import Game
from core_rules.engine.uses import formula_uses, formulas_in_dice
from core_rules.errors import Refusal
from core_rules.formulas.parsing import EXTREMES, operands
from core_rules.rulebook.formula_audit import IS_DICE
from core_rules.rulebook.mistakes import Mistake
from core_rules.schema.checks import Check, any_reads
from core_rules.schema.counters import Counter
from core_rules.schema.extras import Derived
from core_rules.schema.things import Action, RollChange, Shown
from core_rules.text.phrases import quoted

# The parts whose formulas a table could expect to be rolled. Elsewhere a label is plainly its score.
_MAY_BE_ROLLED = (Check, Derived, Counter, Action, RollChange, Shown)


def dice_mistakes(game: Game) -> Iterator[Mistake]:
    """In every key that holds dice."""
    for derived in game.derived_dice.values():
        for text in _faults(game, derived.dice, None):
            yield Mistake(f"derived.{derived.id}.dice", text)
    for step in game.stat_steps:
        for rolled in dict.fromkeys(terms.roll for terms in step.terms.values() if terms.roll):
            named = [name for name in formulas_in_dice(rolled) if _is_dice(game, name, None)]
            faults = [f"{quoted(name)} stands for dice. Write the dice out here." for name in named]
            for text in faults or _faults(game, rolled, None):
                yield Mistake(f"{step.place}.roll", text)
    for check in game.checks:
        for key, dice in (("dice", check.dice), ("when_empty", check.when_empty)):
            for text in _faults(game, dice, check) if dice else ():
                yield Mistake(f"checks.{check.id}.{key}", text)


def unrollable(place: str, text: str) -> Iterator[Mistake]:
    try:
        # Any small number will do for the names: what is wrong then is wrong for everyone.
        fill(read_dice(text, formulas=True), lambda _: 6)
    except Refusal as refusal:
        yield Mistake(place, str(refusal))


def _faults(game: Game, text: str, check: Check | None) -> Iterator[str]:
    try:
        dice = read_dice(text, formulas=True)
        parts = list(walk(dice))
        for part in parts:
            if isinstance(part, Dice):
                fill(part)
    except Refusal as refusal:
        yield str(refusal)
        return
    if len(parts) > limits.GAME_DICE_PARTS:
        yield f"dice can have at most {limits.GAME_DICE_PARTS} parts. Move some arithmetic to a derived stat."
        return
    names = names_in(dice)
    if check is None and (others := [name for name in names if name in game.derived_dice]):
        yield f"{quoted(others[0])} is derived dice too. Write its dice out here."
    if not has_dice(dice) and not any(_is_dice(game, name, check) for name in names):
        yield f'{quoted(text)} has no dice in it. Write them like "2d6", or label the scores: {{ 1 = "d4" }}.'
    for part in parts:
        if isinstance(part, Dice) and part.success and len(part.success.among(part.faces)) in (0, part.sides):
            yield (
                f"{quoted(notation(part))} counts the dice that succeed, and so always comes to the same. "
                "To judge a total, give the check a difficulty or at_or_under."
            )
        if isinstance(part, NamedDice) and not _is_dice(game, part.name.text, check):
            yield f'{quoted(part.name.text)} has no label that is a die. Add labels = {{ 1 = "d4" }}.'
        sides = notation(part.sides)[1:-1].strip() if isinstance(part, Unsized) and part.sides else ""
        if sides and _is_dice(game, sides.lower(), check):
            yield f"{quoted(sides)} is a die already. Write it with no d and no brackets."
    if check is None:
        return
    if check.two_stats and "score" in names and any(map(game.dice_labels, game.expand(check.stats))):
        yield "a die that is a label takes one stat. Remove two_stats."
    if check.kind != "sum":
        yield from _pool_faults(game, dice, check)


def _is_dice(game: Game, name: str, check: Check | None) -> bool:
    """Whether a name stands for dice, whichever stat is rolled."""
    keys = [name]
    if check and name in ("score", "linked"):
        keys = [key for key in game.expand(check.stats) if key in game.plan.numbers]
    if check and name == "linked":
        keys = game.expand(link for key in keys for link in game.plan.numbers[key].links) or [name]
    return all(key in game.derived_dice or game.dice_labels(key) for key in keys)


def _pool_faults(game: Game, dice: Expression, check: Check) -> Iterator[str]:
    if isinstance(dice, Either):
        yield from _pool_faults(game, dice.then, check)
        yield from _pool_faults(game, dice.otherwise, check)
        return
    kinds = summands(dice)
    if len(kinds) > 1 and any_reads(check.outcomes, "top_faces"):
        yield "top_faces counts dice of one kind, and these are of several."
    has_target = (check.at_or_over, check.at_or_under) != (None, None)
    for kind in kinds:
        known = kind.dice if isinstance(kind, Unsized) else kind
        if isinstance(known, Dice):
            if known.fate:
                yield "only a sum can use Fate dice."
            if check.kind == "pool" and known.keep:
                yield "a pool counts all of its dice, so it keeps and drops none."
            if check.kind == "highest" and known.success:
                yield 'dice that count successes need kind = "pool".'
        elif not (
            isinstance(kind, NamedDice) or (isinstance(kind, Name) and _is_dice(game, kind.text, check))
        ):
            yield f"{quoted(notation(kind))} is not dice of one kind. For more dice, write (score + 2)d6."
            continue
        if check.kind == "pool" and not has_target and not (isinstance(known, Dice) and known.success):
            yield "a pool needs either at_or_over or at_or_under, to say which dice succeed."


def misread_dice(game: Game) -> Iterator[Mistake]:
    """What looks like dice and would not be rolled. A stored version keeps these, as it reads them."""
    plan = game.plan
    labels = {name for name in plan.labels if dice_of_label(name.partition("_")[0])}
    labels -= {*plan.numbers, *plan.aliases}
    for use in formula_uses(game.definition, plan) if labels else ():
        may_be_rolled = isinstance(use.part, _MAY_BE_ROLLED) and not use.place.endswith(".when")
        for name in _amounts(plan.formula(use.text).tree):
            if name in labels and may_be_rolled:
                advice = f"For the score that it labels, write {plan.labels[name]}."
                yield Mistake(use.place, f"{quoted(name)} {IS_DICE} {advice}")
    rolled = [game.step_for(key) for key in _rolled_keys(game)]
    for step in game.scored_steps:
        for label in step.labels.values() if step in rolled else ():
            if fault := _label_fault(label):
                yield Mistake(f"{step.place}.labels", fault)


def _amounts(node: ast.expr) -> Iterator[str]:
    """The names in a formula, but for those in a comparison or that pick a table's row."""
    inner = operands(node)
    match node:
        case ast.Name(id=name):
            yield name
        case ast.Compare() | ast.Subscript():
            return
        case ast.Call(func=ast.Name(id=function), args=arguments) if function not in EXTREMES:
            inner = arguments[1:]
    for each in inner:
        yield from _amounts(each)


def _rolled_keys(game: Game) -> set[str]:
    """The keys whose labels some dice would roll, if those are dice."""
    keys = {name for derived in game.derived_dice.values() for name in formulas_in_dice(derived.dice)}
    for check in game.checks:
        names = formulas_in_dice(check.dice) + formulas_in_dice(check.when_empty or "")
        stats = [key for key in game.expand(check.stats) if key in game.plan.numbers]
        keys.update(names, stats if "score" in names else ())
        if "linked" in names:
            keys.update(game.expand(link for key in stats for link in game.plan.numbers[key].links))
    return keys


def _label_fault(label: str) -> str:
    """A label that is no dice takes the nearest that is, which would be wrong for "2d6 fire"."""
    dice = dice_of_label(label)
    if dice is None and mentions_dice(label):
        return f'{quoted(label)} cannot be rolled. Write only dice and numbers, as in "2d6" or "d12+1".'
    try:
        if dice:
            fill(dice)
    except Refusal as refusal:
        return str(refusal)
    return ""
