"""The grammar of dice, as people type them and as a game file has them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from core_rules import limits
from core_rules.dice.expression import (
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
    has_dice,
)
from core_rules.errors import Refusal
from core_rules.text.cleaning import POWER, fold, one_line
from core_rules.text.names import near_misses, within
from core_rules.text.phrases import quoted

_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "÷": "/", "≥": ">=", "≤": "<=", "’": "'"})
_END = r"(?![^\W\d])"  # of a word
_COMPARISON = r"[<>]=?|==?"
_FACES = rf" ?({_COMPARISON})? ?(\d+)"
_DIE = rf"d ?(?=\d|%|\(|f(?:{_END}|k|d[hl\d]|r[ro\d<>=]|m[ia]\w?\d|x\d|adv|dis))"
ANY_DICE = re.compile(rf"(?<![^\W\d]){_DIE}", re.IGNORECASE)
EDGE = rf"(?:with )?(adv|advantage|dis|disadv|disadvantage){_END}"
_AGAINST = r"(?:vs\.? ?(?:dc|ac)?|dc|difficulty) ?(?=-?\d)"
_WORD = rf"(?!{EDGE}|{_AGAINST}|{_DIE}|x ?[\d(])[^\W\d_][\w'.]*"
_ID = rf"(?!(?:if|else)\b|{_DIE}|x ?[\d(])[^\W\d][\w.]*"
JUDGING = "To judge a total, end with the Difficulty that it must reach, as in 2d6+1 vs 7."
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# After dice, these are likelier meant to change the roll than to describe it.
_INSTRUCTION = re.compile(
    r"[\d+*/<>=%\[\]]|\b(adv|dis|(dis)?advantage)\b|^([a-z]|[kd][hl]|r[ro]|m[ia]|min|max|keep|drop|re-?roll"
    r"|explod\w+|plus|minus|times|twice|double|half|highest|lowest|best|worst)\b(?!(?<=^[ai]) )",
    re.IGNORECASE,
)


class Reader:
    longest = limits.DICE_TEXT
    drops_by_letter = True
    """4d6-L drops the lowest. In a game file, l could be an id."""

    def __init__(self, text: str, names: Iterable[str] = ()) -> None:
        within(text, self.longest, "A roll")
        if power := POWER.search(text):
            raise Refusal(f"A roll cannot contain {quoted(power[0])}.")
        self.text = one_line(unicodedata.normalize("NFKC", text).translate(_SIGNS))
        self.at = 0
        self.depth = 0
        lowered = self.text.lower()
        typed = [name for name in names if name.lower() in lowered and re.search(r"[^\w ]|\b\d", name)]
        self.odd_names = sorted(typed, key=len, reverse=True)

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    def take(self, pattern: str, *, spaced: bool = True) -> re.Match[str] | None:
        """Moves past what comes next, if it matches."""
        found = re.compile(f"{' ?' if spaced else ''}(?:{pattern})", re.IGNORECASE).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def stuck(self) -> Refusal:
        if not self.text:
            return Refusal("There is nothing to roll. Write dice such as d20 or 2d6+3.")
        if not self.rest:
            return Refusal(f"{quoted(self.text)} stops short: a number, dice or a bracket is missing.")
        advice = "Dice look like d20, 2d6+3, 4d6kh3, 3d6! or 8d10>=8."
        if re.match(_COMPARISON, self.rest):
            advice = f"{JUDGING} To count successes, write 8d10>=8."
        elif re.match(r"[.,]\d", self.rest):
            advice = "Use whole numbers, with only their digits. For half, write / 2."
        elif self.rest[0] in ",;" and ANY_DICE.search(self.rest) and not self.depth:
            advice = "Make one roll at a time. To add dice write 1d8 + 2d6, and to repeat them 2x 1d8."
        elif self.at and self.text[self.at] == " " and not self.depth:
            advice += " Put # before a comment, and a [label] in brackets."
        where = f" in {quoted(self.text)}" if self.at else ""
        return Refusal(f"{quoted(self.rest)}{where} is not understood. {advice}")

    def difficulty(self, *, by_sign: bool) -> int | None:
        """A stat's check has its own rule for passing, so only dice can be followed by >= or >."""
        if found := self.take(rf"{_AGAINST}(-?\d+)"):
            return int(found[1])
        if by_sign and (found := self.take(r"(>=?) ?(-?\d+)")):
            return int(found[2]) + (found[1] == ">")
        return None

    def comment(self) -> str:
        if self.take("#") or not self.rest:
            return self.rest
        words = self.rest.partition("#")[0]
        is_prose = self.text[self.at] == " " and (words[0].isalpha() or words[0] in "\"“'")
        if not is_prose or _INSTRUCTION.search(words) or near_misses(words.split()[0], Edge, 80):
            raise self.stuck()
        return self.rest

    def whole(self) -> Expression:
        """All of a text, or of a bracket."""
        return self.sum()

    def sum(self, so_far: Expression | None = None) -> Expression:
        left = so_far or self._product()
        while sign := self.take("([+-])"):
            left = Operation(left, sign[1], self._product())
        return left

    def _product(self) -> Expression:
        left = self._signed()
        while sign := self.take(r"(/)|[*×]|x(?= ?(?:[\d(]|d\d))"):
            left = Operation(left, sign[1] or "*", self._signed())
        return left

    def _signed(self) -> Expression:
        sign = self.take("([+-])")
        part = self._operand()
        if label := self.take(r"\[ ?([^\[\]]*[^\[\] ]) ?\]"):
            part = Labelled(part, label[1])
        return Negative(part) if sign and sign[1] == "-" else part

    def _operand(self) -> Expression:
        for name in self.odd_names:
            if self.take(rf"{re.escape(name)}(?!\w)"):
                return Name(name)
        if self.take(_DIE):
            return self._dice(Number(1))
        if count := self._amount():
            return self._dice(count) if self.take(_DIE) else count
        if extreme := self.take(r"(max|min) ?\("):
            return Best(self._list(")"), extreme[1].lower() == "max")
        if words := self.take(rf"{_WORD}(?: {_WORD})*"):
            return Name(words[0].strip())
        raise self.stuck()

    def _amount(self) -> Expression | None:
        """A number or a bracket."""
        if digits := self.take(r"(\d+)"):
            return Number(int(digits[1]))
        opener = self.take("([({])")
        if opener is None:
            return None
        parts = self._list(_CLOSERS[opener[1]])
        if len(parts) == 1:
            return parts[0]
        keep = self.take(rf"k([hl]?)(?: ?1|{_END})(?!\d)")
        if keep is None:
            raise Refusal("Of several rolls in a bracket, keep one: write max(1d8, 1d6) or min(1d8, 1d6).")
        return Best(parts, keep[1].lower() != "l")

    def _list(self, closer: str) -> tuple[Expression, ...]:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise Refusal(f"A roll can have at most {limits.NESTING} brackets inside one another.")
        parts = [self.whole()]
        while self.take(","):
            parts.append(self.whole())
        if not self.take(re.escape(closer)):
            raise self.stuck()
        self.depth -= 1
        return tuple(parts)

    def _size(self) -> Expression | None:
        """The sides of dice, or their target."""
        return self._amount()

    def _dice(self, count: Expression) -> Expression:
        """What follows the d."""
        fate = bool(self.take("f"))
        sides: Expression | None = Number(3)
        if not fate:
            sides = Number(100) if self.take(r"%|00(?!\d)") else self._size()
        keys: dict[str, Any] = {}
        while True:
            start = self.at
            more = self._modifier()
            if not more:
                break
            if more.keys() & keys.keys():
                again = quoted(self.text[start : self.at])
                raise Refusal(f"{again} in {quoted(self.text)} is the second of its kind. Give only one.")
            keys |= more
        target = keys.pop("target", None)
        if target is None and "failure" in keys:
            raise Refusal("Failures are taken from successes, so say what succeeds, as in 8d10>=8f1.")
        if target is not None and "keep" in keys:
            raise Refusal(f"Keep dice or count successes, not both. {JUDGING}")
        if keys.pop("compounds", False) and target is not None:
            raise Refusal("Successes are counted throw by throw, so write ! and not !!, as in 8d10>=8!")
        return _sized(Dice(1, 1, fate, **keys), count, sides, target)

    def _modifier(self) -> dict[str, Any]:
        """The keys of `Dice` that the next modifier sets."""
        if found := self.take(rf"(k[hl]?|d[hl]|p[hl])(?: ?(\d+)|{_END})") or self.take(
            r"(d)(\d+)", spaced=False
        ):
            code = found[1].lower().replace("p", "d")
            return {"keep": Keep({"k": "kh", "d": "dl"}.get(code, code), int(found[2] or 1))}
        if found := self.take(rf"(keep|drop) (?:the )?(high|low)(?:est)?(?: ?(\d+)|{_END}(?! \w))"):
            return {"keep": Keep((found[1][0] + found[2][0]).lower(), int(found[3] or 1))}
        if self.drops_by_letter and (found := self.take(r"- ?([lh])(?![\w'.])")):
            return {"keep": Keep(f"d{found[1].lower()}", 1)}
        if found := self.take(rf"(ro|rr?){_FACES}"):
            return {"reroll": _faces(found[2], found[3]), "reroll_once": found[1].lower() == "ro"}
        if found := self.take(r"(min?|max?) ?(\d+)"):
            return {"minimum" if found[1].lower().startswith("mi") else "maximum": int(found[2])}
        if found := self.take(rf"(!!?|e(?=[\d<>=]))(?:(?! \d){_FACES})?"):
            faces = _faces(found[2], found[3]) if found[3] else None
            return {"explodes": True, "explodes_on": faces, "compounds": found[1] == "!!"}
        if found := self.take(f"f{_FACES}"):
            return {"failure": _faces(found[1], found[2])}
        if found := self.take(rf"(?:cs)?({_COMPARISON})(?= ?[\d(])"):
            return {"success": _faces(found[1], "0"), "target": self._size()}
        if found := self.take(r"t(\d+)"):
            return {"success": _faces(">=", "0"), "target": Number(int(found[1]))}
        return {}


class GameReader(Reader):
    """Also reads formulas, a if b else c, and the dice that a name stands for."""

    longest = limits.GAME_DICE_TEXT
    drops_by_letter = False

    def stuck(self) -> Refusal:
        what = f"{quoted(self.rest)} is not understood" if self.rest else "this stops short"
        return Refusal(f"{what}. Dice look like 2d6 + might, (score + 1)d10! or d8 if giant else d6.")

    def whole(self) -> Expression:
        then = self.sum()
        if not self.take(r"if\b"):
            return then
        start = self.at
        while not self.take(r"\belse\b"):
            if not self._bracket():
                self.at += 1
            if self.at >= len(self.text):
                raise Refusal("every if needs an else, as in: d8 if giant else d6.")
        condition = self.text[start : self.at - len("else")].strip()
        return Either(then, Name(f"({condition})"), self.whole())

    def _operand(self) -> Expression:
        start = self.at
        first = self._number_or_formula()
        if first is None:
            return super()._operand()
        if self.take(_DIE):
            return self._dice(_as_a_number(first))
        if name := self.take(_ID):
            return NamedDice(_as_a_number(first), Name(fold(name[0]).strip()), bool(self.take("!")))
        if not isinstance(first, Name):
            return first
        if re.fullmatch(_ID, first.text):
            bare = Name(fold(first.text))
            return NamedDice(Number(1), bare, explodes=True) if self.take("!") else bare
        if not re.match(r"(max|min)? ?\(", first.text, re.IGNORECASE):
            return first
        # What dice can say is read as dice, since a name in it may stand for some.
        end, depth, self.at = self.at, self.depth, start
        try:
            return super()._operand()
        except Refusal:
            if ANY_DICE.search(re.sub(r"[<>=] ?\w+", "", first.text)):  # might >= d8 only compares scores
                raise
        self.at, self.depth = end, depth
        return first

    def _size(self) -> Expression | None:
        start = self.at
        return Name(self.text[start : self.at].strip()) if self._bracket() else self._amount()

    def _number_or_formula(self) -> Expression | None:
        """Digits, an id, a call, a table's row or a bracket."""
        if digits := self.take(r"(\d+)"):
            return Number(int(digits[1]))
        start = self.at
        self.take(_ID)
        self._bracket()
        return Name(self.text[start : self.at].strip()) if self.at > start else None

    def _bracket(self) -> bool:
        """Moves past a bracket, whatever is in it."""
        start = self.at
        depth = 1 if self.take(r" ?\(|(?<=\w)\[", spaced=False) else 0
        while depth and self.at < len(self.text):
            depth += (self.text[self.at] in "([") - (self.text[self.at] in ")]")
            self.at += 1
        if depth:
            raise Refusal("a bracket is not closed.")
        return self.at > start


def _as_a_number(count: Expression) -> Expression:
    if isinstance(count, Name) and not count.text.startswith("("):
        return Name(f"({count.text})")
    return count


def _faces(sign: str | None, digits: str) -> Faces:
    return Faces((sign or "=").replace("==", "="), int(digits))


def _sized(
    dice: Dice, count: Expression | None, sides: Expression | None, target: Expression | None
) -> Expression:
    """Plain numbers go into the dice, and the rest wait beside them."""
    if any(each and has_dice(each) for each in (count, sides, target)):
        raise Refusal("Dice cannot give the number, the sides or the target of other dice. Roll them first.")
    if isinstance(count, Number):
        dice, count = replace(dice, count=count.value), None
    if isinstance(sides, Number):
        dice, sides = replace(dice, sides=sides.value), None
    if isinstance(target, Number) and dice.success:
        dice, target = replace(dice, success=Faces(dice.success.sign, target.value)), None
    if count or sides or target:
        return Unsized(dice, count, sides, target)
    return dice
