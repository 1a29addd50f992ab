"""The features that an option brings in time, such as those of a class at each level."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from core_rules.engine.game import Game
from core_rules.formulas.parsing import operands
from core_rules.schema.extras import LEVEL
from core_rules.text.phrases import listed
from core_rules.wording.scaffolding import is_scaffolding


def features_by_level(game: Game, option_id: str) -> Iterator[str]:
    """A line for each level. A feature counts if its `when` reads only the option and a level."""
    by_level: dict[int, dict[str, None]] = defaultdict(dict)
    its_names = {option_id, f"{option_id}_{LEVEL}"}
    for feature in game.definition.features:
        when = game.plan.formula(feature.when or "1")
        if its_names.isdisjoint(when.names) or is_scaffolding(game, feature.id):
            continue
        for way in _parts(when.tree, ast.Or):
            if level := _level_for(option_id, _parts(way, ast.And)):
                by_level[level][feature.name] = None
    for level, names in sorted(by_level.items()):
        start = f"Level {level}" if level > 1 else "From the start"
        yield f"{start}: {listed(list(names), most=len(names))}."


def _parts(node: ast.expr, joint: type[ast.boolop]) -> list[ast.expr]:
    return operands(node) if isinstance(node, ast.BoolOp) and isinstance(node.op, joint) else [node]


def _level_for(option_id: str, conditions: list[ast.expr]) -> int:
    """The level at which these hold for a character with the option. 0 if they ask for more."""
    least = {}
    for condition in conditions:
        match condition:
            case ast.Name(id=name):
                least[name] = 1
            case ast.Compare(ast.Name(id=name), [ast.GtE()], [ast.Constant(int(number))]):
                least[name] = number
            case ast.Compare(ast.Call(ast.Name(id="max"), levels), [ast.GtE()], [ast.Constant(int(number))]):
                names = [each.id for each in levels if isinstance(each, ast.Name)]
                least |= {name: number for name in names if name == f"{option_id}_{LEVEL}"}
            case _:
                return 0
    others = [name for name in least if name != option_id and name.rpartition("_")[2] != LEVEL]
    if others or not least.keys() & {option_id, f"{option_id}_{LEVEL}"}:
        return 0
    return max(least.values())
