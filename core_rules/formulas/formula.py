"""Integer formulas: reading them, working them out, and bounding what they can give."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from simpleeval import SimpleEval

from core_rules import limits
from core_rules.errors import Refusal
from core_rules.text.cleaning import POWER, fold

Span = tuple[int, int]

_GRAMMAR = "Use whole numbers, stat ids, + - * /, brackets, comparisons, min(a, b) and max(a, b)."
_FUNCTIONS = {"min": min, "max": max}
_SIGNS = str.maketrans("−–×÷", "--*/")


def _divide(top: int, bottom: int) -> int:
    # The audit rules out a zero divisor, but a later version may lift a score past the audited range.
    return top // bottom if bottom else 0


_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.FloorDiv: _divide,
}
_UNARY: dict[type, Any] = {ast.USub: operator.neg, ast.UAdd: operator.pos}
_COMPARISONS: dict[type, Any] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_OPERATORS = _ARITHMETIC | _UNARY | _COMPARISONS


@dataclass(frozen=True)
class Formula:
    """A parsed formula. In the tree, `names[i]` is spelled `v<i>`, so a stat may be called Def or Class."""

    tree: ast.expr
    names: tuple[str, ...]

    def value(self, values: Mapping[str, int]) -> int:
        return _value(self.tree, *[values[name] for name in self.names])

    def span(self, spans: Mapping[str, Span]) -> Span:
        """Bounds on the result. Refuses a divisor that could be zero, or an outsize number."""
        return _span(self.tree, {f"v{index}": spans[name] for index, name in enumerate(self.names)})


# Scores are small numbers, so the same few sums come up again and again.
@lru_cache(maxsize=4096)
def _value(tree: ast.expr, *numbers: int) -> int:
    names = {f"v{index}": number for index, number in enumerate(numbers)}
    result = int(SimpleEval(_OPERATORS, _FUNCTIONS, names).eval("", tree))
    # Scores outside the audited range, as in an edited file, could make chained products explode.
    return min(max(result, -limits.FORMULA_RESULT), limits.FORMULA_RESULT)


@lru_cache(maxsize=4096)
def parse(text: str) -> Formula:
    names: dict[str, str] = {}

    def stand_in(word: re.Match[str]) -> str:
        if word[0].isdecimal():
            return str(int(word[0]))
        return word[0] if word[0] in _FUNCTIONS else names.setdefault(word[0], f"v{len(names)}")

    source = re.sub(r"\w+", stand_in, fold(text).translate(_SIGNS))
    if stray := POWER.search(text) or re.search(r"[^\w\s+\-*/(),<>=!]", source):
        raise Refusal(f"a formula cannot contain “{stray[0]}”. {_GRAMMAR}")
    try:
        tree = ast.parse(source, mode="eval").body
    except SyntaxError:
        raise Refusal(f"this is not a whole formula. {_GRAMMAR} An id has _ for each space.") from None
    if not _is_allowed(tree):
        raise Refusal(f"this is more than a formula can do. {_GRAMMAR}")
    return Formula(tree, tuple(names))


def _is_allowed(node: ast.expr) -> bool:
    match node:
        case ast.Constant():
            return True
        case ast.Name(id=name):
            return name not in _FUNCTIONS
        case ast.UnaryOp(op=op, operand=operand):
            return type(op) in _UNARY and _is_allowed(operand)
        case ast.BinOp(left=left, op=op, right=right):
            return type(op) in _ARITHMETIC and _is_allowed(left) and _is_allowed(right)
        case ast.Compare(left=left, ops=ops, comparators=rest):
            return all(type(op) in _COMPARISONS for op in ops) and all(map(_is_allowed, [left, *rest]))
        case ast.Call(func=ast.Name(id=name), args=[_, _, *_] as arguments, keywords=[]):
            return name in _FUNCTIONS and all(map(_is_allowed, arguments))
    return False


def _span(node: ast.expr, spans: Mapping[str, Span]) -> Span:
    match node:
        case ast.Constant(value=int(number)):
            ends = [number]
        case ast.Name(id=name):
            ends = list(spans[name])
        case ast.UnaryOp(op=op, operand=operand):
            ends = [_UNARY[type(op)](end) for end in _span(operand, spans)]
        case ast.BinOp(left=left, op=op, right=right):
            apply, (low, high) = _ARITHMETIC[type(op)], _span(right, spans)
            if apply is _divide and low <= 0 <= high:
                raise Refusal(f"the divisor could be zero (it spans {low} to {high}). Wrap it in max(1, …).")
            ends = [apply(a, b) for a in _span(left, spans) for b in (low, high)]
        case ast.Call(func=ast.Name(id=name), args=arguments):
            ends = [
                _FUNCTIONS[name](side) for side in zip(*(_span(a, spans) for a in arguments), strict=True)
            ]
        case _:
            for side in ast.iter_child_nodes(node):
                if isinstance(side, ast.expr):
                    _span(side, spans)
            ends = [0, 1]
    if max(map(abs, ends)) > limits.FORMULA_RESULT:
        raise Refusal(f"this could pass {limits.FORMULA_RESULT:,}. Use smaller numbers.")
    return min(ends), max(ends)
