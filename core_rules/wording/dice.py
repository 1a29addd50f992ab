"""Dice in words: how an expression was read, and how it fell."""

from dataclasses import replace
from typing import Literal, NamedTuple

from core_rules.dice.expression import (
    Best,
    Dice,
    Expression,
    Faces,
    Labelled,
    Negative,
    Number,
    Operation,
    dice_in,
    parts_of,
    walk,
    with_parts,
)
from core_rules.dice.filling import span
from core_rules.dice.printing import needs_brackets, notation
from core_rules.dice.rolling import Die, Result, Throw

Style = Literal["plain", "success", "dropped"]

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_FATE_FACES = {-1: "−", 0: "0", 1: "+"}


class Piece(NamedTuple):
    """Plain text, and how a screen should set it."""

    text: str
    style: Style = "plain"


def face_text(dice: Dice, face: int) -> str:
    return _FATE_FACES[face] if dice.fate else str(face)


def working(result: Result) -> tuple[Piece, ...]:
    """Every die and number that went into a total: [6, 5, 3, 1] + 2, with the 1 dropped."""
    merged: list[Piece] = []
    for piece in _pieces(result):
        if merged and merged[-1].style == piece.style:
            piece = Piece(merged.pop().text + piece.text, piece.style)
        merged.append(piece)
    return tuple(merged)


def _pieces(result: Result) -> list[Piece]:
    expression = result.expression
    parts = []
    for place, part in enumerate(result.parts):
        pieces = _pieces(part)
        if needs_brackets(part.expression, expression, on_the_right=place > 0):
            pieces = [Piece("("), *pieces, Piece(")")]
        if part.kept:
            parts.append(pieces)
        elif not isinstance(part.expression, Number):  # a floor or a cap that was not reached is left out
            parts.append(_dropped(pieces))
    match expression:
        case Dice():
            return [Piece("["), *_with_commas([_die(expression, die) for die in result.dice]), Piece("]")]
        case Negative():
            return [Piece("−"), *parts[0]]
        case Labelled(_, label):
            return [*parts[0], Piece(f" {label}")]
        case Operation(_, sign):
            return [*parts[0], Piece(f" {_SIGNS[sign]} "), *parts[1]]
        case Best():
            return [Piece("("), *_with_commas(parts), Piece(")")]
    return [Piece(str(result.total))]


def _die(dice: Dice, die: Die) -> list[Piece]:
    pieces = []
    for place, throw in enumerate(die.throws):
        if place:
            pieces.append(Piece(", " if dice.success else "+"))
        if throw.replaced is not None:
            pieces += [Piece(face_text(dice, throw.replaced), "dropped"), Piece(" ")]
        pieces.append(_throw(dice, throw, exploded=place < len(die.throws) - 1))
    return pieces if die.kept else _dropped(pieces)


def _throw(dice: Dice, throw: Throw, *, exploded: bool) -> Piece:
    text = face_text(dice, throw.face)
    if dice.bounded(throw.face) != throw.face:
        text += f"→{face_text(dice, dice.bounded(throw.face))}"
    if exploded:
        text += "!"
    if dice.success and throw.worth < 0:
        text += "✗"
    return Piece(text, "success" if dice.success and throw.worth > 0 else "plain")


def _dropped(pieces: list[Piece]) -> list[Piece]:
    return [Piece(piece.text, "dropped") for piece in pieces]


def _with_commas(groups: list[list[Piece]]) -> list[Piece]:
    pieces: list[Piece] = []
    for group in groups:
        pieces += [Piece(", "), *group] if pieces else group
    return pieces


def readings(expression: Expression) -> list[str]:
    """How all that is more than a sum of dice was read, since dice bots differ. No phrase has a full stop."""
    every = list(dict.fromkeys(dice_in(expression)))
    phrases = []
    for dice in every:
        if said := ", ".join(_modifiers(dice)):
            plain = notation(Dice(dice.count, dice.sides, dice.fate))
            phrases.append(f"{plain}: {said}" if len(every) > 1 else said)
    for part in walk(expression):
        if isinstance(part, Best):
            phrases.append(f"the {'highest' if part.highest else 'lowest'} of {len(part.parts)} rolls counts")
        if isinstance(part, Operation) and part.sign == "/":
            phrases.append("division rounds down")
    return list(dict.fromkeys(phrases))


def _modifiers(dice: Dice) -> list[str]:
    said = []
    if dice.reroll:
        how = "once" if dice.reroll_once else "until another comes up"
        said.append(f"reroll {_faces(dice, dice.reroll)} {how}")
    if dice.minimum is not None:
        said.append(f"each die is at least {dice.minimum}")
    if dice.maximum is not None:
        said.append(f"each die is at most {dice.maximum}")
    if dice.explodes:
        faces = _faces(dice, dice.explodes_on or Faces("=", dice.faces[-1]))
        said.append(f"roll {'another die' if dice.success else 'again and add'} on {faces}")
    if dice.keep:
        verb = "keep" if dice.keep.code.startswith("k") else "drop"
        end = "highest" if dice.keep.code.endswith("h") else "lowest"
        said.append(f"{verb} the {end}" + (f" {dice.keep.number}" if dice.keep.number != 1 else ""))
    if dice.success:
        said.append(f"count each die that shows {_faces(dice, dice.success)}")
    if dice.failure:
        said.append(f"take one away for each {_faces(dice, dice.failure)}")
    return said


def _faces(dice: Dice, faces: Faces) -> str:
    """With its ends included, so that nobody need know whether > is strict."""
    sign, number = faces
    if sign in ("<", ">"):
        number += 1 if sign == ">" else -1
    if sign == "=" or len(faces.among(dice.faces)) == 1:
        return str(faces.among(dice.faces).start if sign != "=" else number)
    return f"{number} or {'more' if sign.startswith('>') else 'less'}"


def in_brief(expression: Expression) -> str:
    """A check's dice, whose target is told apart: "7d10", "1d8, exploding" or "the highest of 3d6"."""
    if not isinstance(expression, Dice):
        return notation(expression)
    dice = replace(expression, success=None)
    if dice.explodes and dice.explodes_on is None:
        return f"{in_brief(replace(dice, explodes=False))}, exploding"
    if dice.keep == ("kh", 1):
        return f"the highest of {notation(replace(dice, keep=None))}"
    return notation(dice)


def in_plain(expression: Expression, *, spaced: bool = True, in_full: bool = True) -> str:
    """Filled dice as a player would write them: "2d6+3 (each die is at least 3)", and never 2d6mi3+3.

    Unless `in_full`, what only makes a poor throw better is left out.
    """
    remarks: list[str] = []

    def plain(part: Expression) -> Expression:
        match part:
            case Dice():
                told = part if in_full else replace(part, minimum=None, reroll=None)
                remarks.extend(_modifiers(told))
                return Dice(part.count, part.sides, part.fate)
            case Best((rolled, Number(limit)), highest) | Best((Number(limit), rolled), highest):
                least, most = span(rolled)
                if least < limit and highest and in_full:
                    remarks.append(f"at least {limit}")
                elif most > limit and not highest:
                    remarks.append(f"at most {limit}")
                return plain(rolled)
            case Best((first, *others), highest) if all(each == first for each in others):
                remarks.append(f"the {'best' if highest else 'worst'} of {len(others) + 1} rolls")
                return plain(first)
        return with_parts(part, [plain(each) for each in parts_of(part)])

    text = notation(plain(expression), spaced=spaced)
    for word, meaning in {"max(": "the best of (", "min(": "the worst of (", "*": "×", "/": "÷"}.items():
        text = text.replace(word, meaning)
    return f"{text} ({', '.join(dict.fromkeys(remarks))})" if remarks else text
