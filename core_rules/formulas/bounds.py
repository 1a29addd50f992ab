"""The lowest and highest that a formula can give, found without trying every input."""

import ast
from typing import Protocol

from core_rules import limits
from core_rules.errors import Refusal
from core_rules.formulas.compiling import EXTREME, OPERATIONS, SIGNS, divide
from core_rules.formulas.parsing import TOTALS, operands

Span = tuple[int, int]


class Spans(Protocol):
    """The bounds of what a formula reads."""

    def number(self, name: str) -> Span: ...

    def table(self, name: str) -> Span: ...

    def total(self, function: str, among: str, each: ast.expr | None) -> Span: ...


def bounds(node: ast.expr, spans: Spans) -> Span:
    """Refuses a divisor that could be zero."""
    low, high = _exact_bounds(node, spans)
    return clamped(low), clamped(high)


def _exact_bounds(node: ast.expr, spans: Spans) -> Span:
    """A formula's result is clamped, but none of its parts."""
    ends = _ends(node, [_exact_bounds(each, spans) for each in operands(node)], spans)
    return min(ends), max(ends)


def clamped(number: int) -> int:
    """The number, kept within what any formula may give."""
    if abs(number) <= limits.FORMULA_RESULT:
        return number
    return limits.FORMULA_RESULT if number > 0 else -limits.FORMULA_RESULT


def _ends(node: ast.expr, parts: list[Span], spans: Spans) -> list[int]:
    """Numbers among which are the node's lowest and highest, given the bounds of its operands."""
    match node:
        case ast.Constant(value=int(number)):
            return [number]
        case ast.Name(id=name):
            return list(spans.number(name))
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            return [SIGNS[type(node.op)](end) for end in parts[0]]
        case ast.BinOp():
            apply, (low, high) = OPERATIONS[type(node.op)], parts[1]
            if apply is divide and low <= 0 <= high:
                raise Refusal(f"the divisor could be zero (it spans {low} to {high}). Wrap it in max(1, …).")
            return [apply(left, right) for left in parts[0] for right in (low, high)]
        case ast.IfExp():
            return [*parts[1], *parts[2]]
        case ast.Subscript(value=ast.Name(id=table)):
            return list(spans.table(table))
        case ast.Call(func=ast.Name(id=function), args=[ast.Name(id=among), *rest]) if function in TOTALS:
            return list(spans.total(function, among, rest[0] if rest else None))
        case ast.Call(func=ast.Name(id=function)):
            return [EXTREME[function](side) for side in zip(*parts, strict=True)]
    return [0, 1]  # a comparison, and, or, or not
