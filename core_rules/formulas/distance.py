"""How far a condition is from holding, by which a search can tell that it is getting nearer."""

import ast
from functools import lru_cache

from core_rules.formulas.compiling import OPERATIONS, NumberSource, compiled

_compiled = lru_cache(maxsize=4096)(compiled)


def distance(node: ast.expr, scope: NumberSource, wanted: bool = True) -> int:
    """0 if the condition comes out as wanted. Otherwise it grows with what its comparisons miss by."""
    match node:
        case ast.UnaryOp(op=ast.Not()):
            return distance(node.operand, scope, not wanted)
        case ast.BoolOp():
            parts = [distance(each, scope, wanted) for each in node.values]
            return sum(parts) if isinstance(node.op, ast.And) == wanted else min(parts)
        case ast.IfExp():
            return distance(node.body if _compiled(node.test)(scope) else node.orelse, scope, wanted)
        case ast.Compare():
            sides = [_compiled(each)(scope) for each in (node.left, *node.comparators)]
            parts = []
            for comparison, left, right in zip(node.ops, sides, sides[1:], strict=False):
                is_as_wanted = OPERATIONS[type(comparison)](left, right) == wanted
                parts.append(0 if is_as_wanted else 1 + abs(left - right))
            return sum(parts) if wanted else min(parts)
    return int(bool(_compiled(node)(scope)) != wanted)
