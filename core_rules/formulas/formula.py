"""A formula: what it reads, what it gives, and the bounds on that."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from core_rules.formulas.bounds import clamped
from core_rules.formulas.compiling import Function, NumberSource, compiled
from core_rules.formulas.parsing import TOTALS, operands, read_tree


class Total(NamedTuple):
    """A use of count or sum: the step, group or tag, and the formula for each of its members."""

    among: str
    each: "Formula | None"


@dataclass(frozen=True)
class Formula:
    tree: ast.expr
    function: Function
    names: tuple[str, ...]
    """The names that it reads, leaving out those inside a total."""
    tables: tuple[str, ...]
    totals: tuple[Total, ...]
    size: int
    """How many operations it takes, not counting the members of its totals."""

    @cached_property
    def reads_score(self) -> bool:
        """Whether it can give another result for each point of a stat."""
        return "score" in self.names or "new_score" in self.names

    @property
    def gates(self) -> list[list[str]]:
        """Sets of names. It is 0 if all in any set are: "(elf or gnome) and level >= 3" has two sets."""
        return _gates(self.tree)

    @cached_property
    def division(self) -> tuple["Formula", "Formula"] | None:
        """What it divides and by what, if that is the last thing that it does."""
        if isinstance(self.tree, ast.BinOp) and isinstance(self.tree.op, (ast.Div, ast.FloorDiv)):
            return _formula(self.tree.left), _formula(self.tree.right)
        return None

    def result(self, scope: NumberSource) -> int:
        # Scores outside the audited range, as in an edited file, could make chained products explode.
        return clamped(int(self.function(scope)))

    def value(self, values: Mapping[str, int]) -> int:
        """The result of a formula that reads nothing but these names."""
        return self.result(_OnlyNames(values))


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """The formula that a text means. Raises `Refusal` if it is none."""
    return _formula(read_tree(text))


def _gates(tree: ast.expr) -> list[list[str]]:
    match tree:
        case ast.Name(id=name):
            return [[name]]
        case ast.Compare(ast.Name(id=name), [ast.GtE() | ast.Gt() | ast.Eq()], [ast.Constant(int(least))]):
            return [[name]] if least > 0 else []
        case ast.BoolOp(ast.And(), sides):
            return [gate for side in sides for gate in _gates(side)]
        case ast.BoolOp(ast.Or(), sides) if all(of_sides := [_gates(side) for side in sides]):
            return [[name for gates in of_sides for name in gates[0]]]
    return []


def _formula(tree: ast.expr) -> Formula:
    names: dict[str, None] = {}
    tables: dict[str, None] = {}
    totals: list[Total] = []
    waiting, size = [tree], 0
    while waiting:
        node = waiting.pop()
        size += 1
        waiting += reversed(operands(node))
        match node:
            case ast.Name(id=name):
                names[name] = None
            case ast.Subscript(value=ast.Name(id=name)):
                tables[name] = None
            case ast.Call(func=ast.Name(id=function), args=[ast.Name(id=among), *rest]) if function in TOTALS:
                totals.append(Total(among, _formula(rest[0]) if rest else None))
    return Formula(tree, compiled(tree), tuple(names), tuple(tables), tuple(totals), size)


@dataclass(frozen=True)
class _OnlyNames:
    """A scope with no tables and nothing to total."""

    known: Mapping[str, Any]

    def number(self, name: str) -> Any:
        return self.known[name]

    def look_up(self, table: str, row: int) -> Any:
        raise KeyError(table)

    def total(self, function: str, among: str, each: object) -> Any:
        raise KeyError(among)
