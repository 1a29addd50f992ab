"""Turning a formula's tree into a function."""

import ast
import operator
from collections.abc import Callable
from typing import Protocol

from core_rules.formulas.parsing import TOTALS


class NumberSource(Protocol):
    """Where a formula finds its numbers."""

    def number(self, name: str) -> int: ...

    def look_up(self, table: str, row: int) -> int: ...

    def total(self, function: str, among: str, each: "Function | None") -> int: ...


Function = Callable[[NumberSource], int]


def divide(top: int, bottom: int) -> int:
    """Rounds down. The audit rules out a zero divisor, but a later version can widen a range."""
    if bottom == 0:
        return 0
    return top // bottom


OPERATIONS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: divide,
    ast.FloorDiv: divide,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
SIGNS: dict[type, Callable[[int], int]] = {
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
}
EXTREME = {"min": min, "max": max}


def compiled(node: ast.expr) -> Function:
    """A function that works out a tree from `read_tree`. No text is ever run as code."""
    match node:
        case ast.Constant(value=int(number)):
            return lambda scope: number
        case ast.Name(id=name):
            return lambda scope: scope.number(name)
        case ast.UnaryOp():
            sign, operand = SIGNS[type(node.op)], compiled(node.operand)
            return lambda scope: sign(operand(scope))
        case ast.BinOp():
            apply, left, right = OPERATIONS[type(node.op)], compiled(node.left), compiled(node.right)
            return lambda scope: apply(left(scope), right(scope))
        case ast.Compare():
            return _comparison(node)
        case ast.BoolOp():
            return _all_or_any(node)
        case ast.IfExp():
            test, then, otherwise = compiled(node.test), compiled(node.body), compiled(node.orelse)
            return lambda scope: then(scope) if test(scope) else otherwise(scope)
        case ast.Subscript(value=ast.Name(id=table)):
            row = compiled(node.slice)
            return lambda scope: scope.look_up(table, row(scope))
        case ast.Call(func=ast.Name(id=function), args=[ast.Name(id=among), *rest]) if function in TOTALS:
            each = compiled(rest[0]) if rest else None
            return lambda scope: scope.total(function, among, each)
        case ast.Call(func=ast.Name(id=function)):
            extreme, arguments = EXTREME[function], [compiled(each) for each in node.args]
            return lambda scope: extreme([argument(scope) for argument in arguments])
    raise AssertionError(f"read_tree let through {ast.dump(node)}")


def _all_or_any(node: ast.BoolOp) -> Function:
    sides, is_any = [compiled(each) for each in node.values], isinstance(node.op, ast.Or)

    def holds(scope: NumberSource) -> int:
        for side in sides:
            if bool(side(scope)) is is_any:
                return is_any
        return not is_any

    return holds


def _comparison(node: ast.Compare) -> Function:
    first = compiled(node.left)
    links = []
    for comparison, side in zip(node.ops, node.comparators, strict=True):
        links.append((OPERATIONS[type(comparison)], compiled(side)))

    def holds(scope: NumberSource) -> int:
        left = first(scope)
        for compare, side in links:
            right = side(scope)
            if not compare(left, right):
                return 0
            left = right
        return 1

    return holds
