"""Making an expression ready to roll: its names are looked up, and it is held to the limits."""

from collections.abc import Callable
from dataclasses import replace

from core_rules import limits
from core_rules.dice.expression import (
    ARITHMETIC,
    MOST_EXPLOSIONS,
    Best,
    Dice,
    Edge,
    Either,
    Expression,
    Faces,
    Keep,
    Labelled,
    Name,
    NamedDice,
    Negative,
    Number,
    Operation,
    Unsized,
    dice_in,
    has_dice,
    number,
    parts_of,
    plus,
    summands,
    with_each_dice,
    with_parts,
)
from core_rules.dice.printing import notation
from core_rules.errors import Refusal
from core_rules.text.phrases import quoted

LookUp = Callable[[str], int | Expression]
"""What a `Name` stands for: a number, or dice that are already filled. It may refuse."""


def no_names(name: str) -> int:
    raise Refusal(f"{quoted(name)} is not a number or dice. Dice look like d20, 2d6+3 or 4d6kh3.")


def fill(expression: Expression, look_up: LookUp = no_names, *, times: int = 1) -> Expression:
    """With no `Name` or `Unsized` left. Refuses what cannot be rolled, that many times over."""
    filled = with_each_dice(looked_up(expression, look_up), _not_below_none)
    every = dice_in(filled)
    count = times * sum(dice.count for dice in every)
    if count > limits.DICE_ROLLED:
        raise Refusal(f"That makes {count:,} dice, and a roll can have at most {limits.DICE_ROLLED:,}.")
    for dice in every:
        if fault := _fault(dice):
            raise Refusal(f"{quoted(notation(dice))} cannot be rolled: {fault}.")
    span(filled)
    return filled


def _not_below_none(dice: Dice) -> Dice:
    return dice if dice.count >= 0 else replace(dice, count=0)


def looked_up(expression: Expression, look_up: LookUp) -> Expression:
    """The first half of `fill`. A count may be below 0, since a bonus can still add dice to it."""
    match expression:
        case Name(text):
            found = look_up(text)
            return number(found) if isinstance(found, int) else found
        case Unsized():
            return _sized(expression, look_up)
        case NamedDice():
            return _named(expression, look_up)
        case Either(then, condition, otherwise):
            return looked_up(then if _amount(condition, look_up) else otherwise, look_up)
    parts = [looked_up(part, look_up) for part in parts_of(expression)]
    match with_parts(expression, parts):
        case Operation(left, "+", Negative(part)):
            return Operation(left, "-", part)
        case Operation(left, "-", Negative(part)):
            return Operation(left, "+", part)
        case Negative(Negative(part)):
            return part
        case filled:
            return filled


def _amount(part: Expression, look_up: LookUp) -> int:
    filled = looked_up(part, look_up)
    if has_dice(filled):
        raise Refusal(f"{quoted(notation(part))} is dice, where a number is needed.")
    return span(filled)[0]


def _named(named: NamedDice, look_up: LookUp) -> Expression:
    times = _amount(named.count, look_up)

    def changed(dice: Dice) -> Dice:
        return replace(dice, count=dice.count * times, explodes=dice.explodes or named.explodes)

    return with_each_dice(looked_up(named.name, look_up), changed)


def _sized(unsized: Unsized, look_up: LookUp) -> Dice:
    dice = unsized.dice
    if unsized.count:
        dice = replace(dice, count=_amount(unsized.count, look_up))
    if unsized.sides:
        dice = replace(dice, sides=max(_amount(unsized.sides, look_up), 0))
    if unsized.success and dice.success:
        target = max(_amount(unsized.success, look_up), 0)
        dice = replace(dice, success=Faces(dice.success.sign, target))
    return dice


def _fault(dice: Dice) -> str:
    if not 1 <= dice.sides <= limits.SIDES:
        return f"a die has 1 to {limits.SIDES:,} sides"
    if dice.keep and dice.count and not dice.kept:
        return "no die would be kept"
    if dice.reroll and not 0 < len(dice.rerolled_faces) < dice.sides:
        return f"{'every' if dice.rerolled_faces else 'no'} face would be rerolled"
    if dice.explodes and not dice.exploding_faces:
        return "no face would explode"
    possible = dice.sides if dice.reroll_once else dice.sides - len(dice.rerolled_faces)
    if 2 * len(dice.exploding_faces) > possible:
        return "at most half of the faces can explode. For a pool, write 8d10>=8! with the ! last"
    bounds = [bound for bound in (dice.minimum, dice.maximum) if bound is not None]
    if bounds != sorted(bounds) or any(bound not in dice.faces for bound in bounds):
        return "its minimum and maximum must be faces of the die, in that order"
    return ""


def span(expression: Expression) -> tuple[int, int]:
    """Bounds on the total of a filled expression. Without dice, both are its value."""
    parts = [span(part) for part in parts_of(expression)]
    match expression:
        case Number(value):
            ends = [value]
        case Dice():
            ends = _ends(expression)
        case Negative():
            ends = [-end for end in parts[0]]
        case Labelled():
            ends = list(parts[0])
        case Operation(_, sign, right):
            if sign == "/" and parts[1][0] <= 0 <= parts[1][1]:
                raise Refusal(f"A roll cannot divide by {quoted(notation(right))}, which can be zero.")
            ends = [ARITHMETIC[sign](one, other) for one in parts[0] for other in parts[1]]
        case Best(_, highest):
            ends = [max(side) if highest else min(side) for side in zip(*parts, strict=True)]
        case _:
            raise AssertionError(f"{expression} was not filled")
    if max(map(abs, ends)) > limits.FORMULA_RESULT:
        raise Refusal(f"That roll could pass {limits.FORMULA_RESULT:,}. Use smaller numbers.")
    return min(ends), max(ends)


def _ends(dice: Dice) -> list[int]:
    low, high = dice.bounded(dice.faces[0]), dice.bounded(dice.faces[-1])
    if dice.success:
        low, high = -1 if dice.failure else 0, 1
    throws = MOST_EXPLOSIONS + 1 if dice.explodes else 1
    return [dice.kept * end for end in (low, high, min(low, low * throws), high * throws)]


def unlabelled(expression: Expression) -> Expression:
    if isinstance(expression, Labelled):
        return unlabelled(expression.part)
    return with_parts(expression, [unlabelled(part) for part in parts_of(expression)])


def tidied(expression: Expression) -> Expression:
    """A filled expression as a sheet shows it: 1d8 + 5 for 1d8 [fire] + 3 + 2."""
    dice, added = None, 0
    for part in summands(unlabelled(expression)):
        is_always_top = isinstance(part, Dice) and part == Dice(part.count, part.sides, minimum=part.sides)
        if has_dice(part) and not is_always_top:
            dice = plus(dice, part)
        else:
            added += span(part)[0]
    if dice and not added:
        return dice
    return plus(dice, number(added))


def repeated(expression: Expression, count: int) -> Expression:
    """A filled sum that many times over: 2d8 + 6 for twice 1d8 + 3."""
    whole = None
    for part in summands(expression):
        whole = plus(whole, with_more_dice(part, count) if has_dice(part) else number(span(part)[0] * count))
    return tidied(whole or expression)


def with_more_dice(expression: Expression, factor: int) -> Expression:
    """With that many times the dice, and the numbers as they are."""

    def more(dice: Dice) -> Dice:
        keep = dice.keep._replace(number=dice.keep.number * factor) if dice.keep else None
        return replace(dice, count=dice.count * factor, keep=keep)

    return with_each_dice(expression, more)


def with_edge(expression: Expression, edge: Edge) -> Expression:
    """Its first d20, or else its first dice, are thrown twice: 1d4 + 1d20 becomes 1d4 + 2d20kh1."""
    highest = edge is Edge.ADVANTAGE
    if isinstance(expression, Dice) and expression.count == 1 and not (expression.keep or expression.success):
        return replace(expression, count=2, keep=Keep("kh" if highest else "kl", 1))
    if isinstance(expression, Dice | Best):
        return Best((expression, expression), highest)
    parts = list(parts_of(expression))
    is_meant = _has_a_d20 if _has_a_d20(expression) else has_dice
    for place, part in enumerate(parts):
        if is_meant(part):
            # Of dice that are taken away, the lower throw is the better.
            against = isinstance(expression, Negative) or (
                isinstance(expression, Operation) and place == 1 and expression.sign in "-/"
            )
            parts[place] = with_edge(part, Edge.ADVANTAGE if highest != against else Edge.DISADVANTAGE)
            break
    return with_parts(expression, parts)


def _has_a_d20(expression: Expression) -> bool:
    return any(dice.sides == 20 for dice in dice_in(expression))
