"""Writing an expression in the notation, so that it reads back as itself."""

from core_rules.dice.expression import (
    Best,
    Dice,
    Either,
    Expression,
    Faces,
    Labelled,
    Name,
    NamedDice,
    Negative,
    Number,
    Operation,
    Unsized,
)


def notation(expression: Expression, *, spaced: bool = True) -> str:
    """Such as "1d8 + 3", or "1d8+3"."""
    space = " " if spaced else ""

    def inner(part: Expression, *, on_the_right: bool = False) -> str:
        text = notation(part, spaced=spaced)
        return f"({text})" if needs_brackets(part, expression, on_the_right=on_the_right) else text

    match expression:
        case Number(value):
            return str(value)
        case Name(text):
            return text
        case Dice():
            return _dice(Unsized(expression))
        case Unsized():
            return _dice(expression)
        case NamedDice(count, name, explodes):
            named = name.text + ("!" if explodes else "")
            return named if explodes and count == Number(1) else f"{notation(count)} {named}"
        case Either(then, condition, otherwise):
            return f"{inner(then)} if {condition.text[1:-1]} else {inner(otherwise, on_the_right=True)}"
        case Negative(part):
            return f"-{inner(part)}"
        case Labelled(part, label):
            return f"{inner(part)} [{label.replace('[', '(').replace(']', ')')}]"
        case Operation(left, sign, right):
            return f"{inner(left)}{space}{sign}{space}{inner(right, on_the_right=True)}"
        case Best(parts, highest):
            return f"{'max' if highest else 'min'}({f',{space}'.join(map(inner, parts))})"


def needs_brackets(part: Expression, within: Expression, *, on_the_right: bool = False) -> bool:
    if isinstance(part, Either):
        return not (isinstance(within, Either) and on_the_right)
    if isinstance(within, Labelled):
        return isinstance(part, Operation | Negative | Labelled)
    if not isinstance(part, Operation) or isinstance(within, Best | Either):
        return False
    if not isinstance(within, Operation):
        return True
    if (part.sign in "+-") == (within.sign in "+-"):
        return on_the_right
    return part.sign in "+-"


def _dice(unsized: Unsized) -> str:
    dice = unsized.dice
    text = f"{_amount(unsized.count, dice.count)}d{'F' if dice.fate else _amount(unsized.sides, dice.sides)}"
    # First, or it would be read as the faces that explode.
    if dice.success:
        text += dice.success.sign + _amount(unsized.success, dice.success.number)
    if dice.failure:
        text += f"f{_faces(dice.failure)}"
    if dice.reroll:
        text += f"{'ro' if dice.reroll_once else 'rr'}{_faces(dice.reroll)}"
    if dice.minimum is not None:
        text += f"mi{dice.minimum}"
    if dice.maximum is not None:
        text += f"ma{dice.maximum}"
    if dice.explodes:
        text += f"!{_faces(dice.explodes_on) if dice.explodes_on else ''}"
    if dice.keep:
        text += f"{dice.keep.code}{dice.keep.number}"
    return text


def _amount(to_work_out: Expression | None, known: int) -> str:
    if to_work_out is None:
        return str(known)
    text = notation(to_work_out)
    # A formula keeps the brackets that it came in.
    return text if isinstance(to_work_out, Name) and text.startswith("(") else f"({text})"


def _faces(faces: Faces) -> str:
    return f"{faces.sign.removeprefix('=')}{faces.number}"
