"""A formula as a rulebook would say it."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field

from core_rules.engine.numbers import Role
from core_rules.engine.plan import Plan
from core_rules.formulas.parsing import TOTALS
from core_rules.schema.extras import LEVEL
from core_rules.text.phrases import listed

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "×", ast.Div: "/", ast.FloorDiv: "/"}
_COMPARISONS = {
    ast.GtE: "{} or more",
    ast.Gt: "above {}",
    ast.LtE: "{} or less",
    ast.Lt: "below {}",
    ast.Eq: "exactly {}",
    ast.NotEq: "other than {}",
}
_WORDS = {"xp_earned": "XP earned", "so_far": "its value so far"}


@dataclass(frozen=True)
class FormulaWords:
    plan: Plan
    meanings: Mapping[str, str] = field(default_factory=dict)
    """Other words for some of the names."""

    def name(self, word: str) -> str:
        if word in self.meanings:
            return self.meanings[word]
        if number := self.plan.numbers.get(self.plan.aliases.get(word, word)):
            return f"current {number.name}" if word.startswith("counters.") else number.name
        return _WORDS.get(word) or word.replace("_", " ")

    def of(self, node: ast.expr) -> str:
        """The words for a whole formula."""
        match node:
            case ast.Constant(value=int(number)):
                return f"{number:,}"
            case ast.Name(id=word):
                return self.name(word)
            case ast.BinOp(left, operator, right):
                return self._steps(node) or self._arithmetic(left, operator, right)
            case ast.UnaryOp(ast.Not(), operand):
                return f"{'no' if isinstance(operand, ast.Name) else 'not'} {self._part(operand)}"
            case ast.UnaryOp(operator, operand):
                return ("-" if isinstance(operator, ast.USub) else "") + self._part(operand)
            case ast.BoolOp(operator, values):
                parts = [
                    self._part(each) if isinstance(each, ast.BoolOp) else self.condition(each)
                    for each in values
                ]
                joint = "and" if isinstance(operator, ast.And) else "or"
                return listed(list(dict.fromkeys(parts)), joint, most=len(parts))
            case ast.Compare(left, operators, others):
                tests = map(self._comparison, [left, *others], operators, others)
                return " and ".join(tests)
            case ast.IfExp(test, then, otherwise):
                joint = "" if isinstance(otherwise, ast.IfExp) else "otherwise "
                return f"{self.of(then)} with {self.condition(test)}, {joint}{self.of(otherwise)}"
            case ast.Subscript(ast.Name(id=table), row):
                return f"what the {self.name(table).capitalize()} table gives for {self._part(row)}"
            case ast.Call(ast.Name(id=function), [ast.Name(id=among), *each]) if function in TOTALS:
                return self._total(function, self.plan.name_of(among), each)
            case ast.Call(ast.Name(id=function), arguments):
                return self._extreme(function, arguments)
        raise ValueError(ast.dump(node))

    def _part(self, node: ast.expr) -> str:
        """In brackets, unless it is one word or number."""
        is_one = isinstance(node, ast.Constant | ast.Name | ast.UnaryOp)
        return self.of(node) if is_one else f"({self.of(node)})"

    def _arithmetic(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> str:
        def operand(node: ast.expr, binds_as_a_sum: bool) -> str:
            if isinstance(node, ast.Compare | ast.BoolOp):
                return f"(1 with {self.of(node)})"
            if isinstance(node, ast.BinOp) and (binds_as_a_sum or (node is left and not _is_a_sum(node.op))):
                return self.of(node)
            return self._part(node)

        adds = _is_a_sum(operator)
        right_is_a_product = isinstance(right, ast.BinOp) and not _is_a_sum(right.op)
        return f"{operand(left, adds)} {_SIGNS[type(operator)]} {operand(right, adds and right_is_a_product)}"

    def _steps(self, node: ast.expr) -> str:
        """2 + (level >= 4) + (level >= 10) as "2, then 3 from Level 4 and 4 from Level 10", or else blank."""
        rises = []
        while True:
            match node:
                case ast.BinOp(
                    left, ast.Add(), ast.Compare(ast.Name(id=word), [ast.GtE()], [ast.Constant(int(at))])
                ):
                    rises.append((word, at))
                    node = left
                case ast.Constant(value=int(start)) if len({word for word, _ in rises}) == 1:
                    steps = enumerate(sorted(rises), start + 1)
                    words = [f"{value} from {self.name(word)} {at}" for value, (word, at) in steps]
                    return f"{start}, then {listed(words)}"
                case _:
                    return ""

    def condition(self, node: ast.expr) -> str:
        """Words for what must hold. A bare score or level stands for having any."""
        if isinstance(node, ast.Name):
            number = self.plan.numbers.get(node.id)
            is_a_score = number is not None and number.role is Role.SCORE and not number.is_entry
            if _is_a_level(node):
                return f"{self.of(node)} 1+"
            if is_a_score or node.id == "score":
                return f"{self.of(node)} 1 or more"
        return self.of(node)

    def _comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> str:
        match left, operator:
            case ast.Call(ast.Name(id="max"), each), ast.GtE() if not any(map(_is_a_number, each)):
                return listed([self._comparison(one, operator, right) for one in each], "or")
            case ast.Name(), ast.GtE() if _is_a_level(left) and _is_a_number(right):
                return f"{self.of(left)} {self.of(right)}+"
        if isinstance(operator, ast.GtE) and isinstance(right, ast.Name) and right.id in self.plan.labels:
            return f"{self._part(left)} {self._label(right.id)} or better"
        if isinstance(operator, ast.Eq) and isinstance(right, ast.Constant) and isinstance(left, ast.Call):
            return f"{self.of(left)} is {self.of(right)}"
        if isinstance(right, ast.Constant):
            return f"{self._part(left)} {_COMPARISONS[type(operator)].format(self.of(right))}"
        between = {ast.GtE: "at least {}", ast.LtE: "at most {}", ast.Eq: "equal to {}"}
        form = between.get(type(operator)) or _COMPARISONS[type(operator)]
        other = self._label(right.id) if isinstance(right, ast.Name) else self._part(right)
        return f"{self._part(left)} {form.format(other)}"

    def _label(self, word: str) -> str:
        """A score's label as the game would write it: Good, or d8."""
        name = self.name(word)
        return name.capitalize() if word in self.plan.labels and name.isalpha() else name

    def _total(self, function: str, among: str, each: list[ast.expr]) -> str:
        if function == "count":
            return f"the number of {among}" + "".join(f" with {self.condition(test)}" for test in each)
        if each:
            return f"{self._part(each[0])} added up over {among}"
        return f"the total of {among}"

    def _extreme(self, function: str, arguments: list[ast.expr]) -> str:
        if len(arguments) == 2 and isinstance(arguments[0], ast.Constant):
            arguments = arguments[::-1]
        match function, arguments:
            case "max", [ast.BinOp(left, ast.Sub(), ast.Constant() as threshold), ast.Constant(0)]:
                return f"how far {self.of(left)} is above {self.of(threshold)}"
        if len(arguments) == 2 and isinstance(arguments[1], ast.Constant):
            value, end = map(self.of, arguments)
            return f"{value}, at {'least' if function == 'max' else 'most'} {end}"
        parts = [self._part(each) for each in arguments]
        return f"the {'highest' if function == 'max' else 'lowest'} of {listed(parts, most=len(parts))}"


def _is_a_level(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id.rpartition("_")[2] == LEVEL


def _is_a_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant)


def _is_a_sum(operator: ast.operator) -> bool:
    return isinstance(operator, ast.Add | ast.Sub)
