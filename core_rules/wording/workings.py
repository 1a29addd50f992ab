"""How one character's number was worked out, with the parts that do not apply to them left out."""

import ast
from dataclasses import replace

from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game
from core_rules.engine.numbers import Number, Role
from core_rules.engine.scope import Scope
from core_rules.formulas.compiling import compiled
from core_rules.formulas.parsing import TOTALS, operands
from core_rules.text.phrases import listed
from core_rules.wording.formulas import FormulaWords
from core_rules.wording.scaffolding import is_scaffolding, is_unfamiliar, trusts_descriptions


def workings(game: Game, evaluation: Evaluation, key: str, description: str = "") -> str:
    """Such as "Dexterity (5) + Perception (7)". A description that says it all stands for a long formula."""
    plan, number = evaluation.plan, evaluation.number(key)
    if key in evaluation.build.numbers:
        return "Set by a GM"
    if number.average_of:
        return f"The average of {listed([plan.numbers[each].name for each in number.average_of])}"
    if key in evaluation.raised and number.role is Role.DERIVED:
        source, _ = evaluation.raised[key]
        number = replace(number, base=source.at_least[key], subject=source.subject)
    if not isinstance(number.base, str):
        return ""
    scope, subjects = evaluation.scope_of(number), _subjects(evaluation, number)
    tree = plan.formula(number.base).tree
    tree = _Applying(game, scope, key, subjects).simplified(tree)
    if isinstance(tree, ast.Constant):
        return ""
    is_obscure = not _is_simple(tree) or any(is_unfamiliar(game, name) for name in _names(tree))
    if trusts_descriptions(game) and is_obscure:
        return description
    words = FormulaWords(plan, {word: evaluation.number(each).name for word, each in subjects.items()})
    meanings = {name: f"{words.name(name)} ({int(scope.number(name)):,})" for name in _names(tree)}
    text = FormulaWords(plan, {**words.meanings, **meanings}).of(tree)
    return text[0].upper() + text[1:]


def _subjects(evaluation: Evaluation, number: Number) -> dict[str, str]:
    """The keys that the number's formula means by `score` and `linked`."""
    if not number.subject:
        return {}
    linked = evaluation.number(number.subject).linked
    if linked and linked in evaluation.plan.numbers:
        return {"score": number.subject, "linked": linked}
    return {"score": number.subject}


def _names(node: ast.expr) -> list[str]:
    if isinstance(node, ast.Name):
        return [node.id]
    return [name for each in operands(node) for name in _names(each)]


def _is_simple(tree: ast.expr) -> bool:
    for node in ast.walk(tree):
        is_a_total = isinstance(node, ast.Name) and node.id in TOTALS
        if is_a_total or isinstance(node, ast.Div | ast.FloorDiv | ast.Compare | ast.BoolOp | ast.IfExp):
            return False
    return True


class _Applying:
    """Trees are shared between characters, so this builds new ones."""

    def __init__(self, game: Game, scope: Scope, key: str, subjects: dict[str, str]) -> None:
        self._game, self._scope, self._subjects = game, scope, subjects
        self._others = [each for each in game.definition.derived if each.id != key and not each.each]

    def simplified(self, node: ast.expr) -> ast.expr:
        """Only the branch that is taken, with no term that adds nothing and no switch that is on."""
        match node:
            case ast.IfExp(test, then, otherwise):
                return self.simplified(then if self._value(test) else otherwise)
            case ast.BinOp(left, ast.Add() | ast.Sub(), right) if self._is_absent(right):
                return self.simplified(left)
            case ast.BinOp(left, ast.Mult(), right) if self._is_a_switch(left) and self._value(left) == 1:
                return self.simplified(right)
            case ast.BinOp(left, operator, right):
                return self._named(node) or ast.BinOp(self.simplified(left), operator, self.simplified(right))
        return node

    def _value(self, node: ast.expr) -> int:
        return int(compiled(node)(self._scope))

    def _is_absent(self, node: ast.expr) -> bool:
        """A stat that happens to be 0 is still told."""
        if isinstance(node, ast.Name) and not is_scaffolding(self._game, node.id):
            return False
        return trusts_descriptions(self._game) and not self._value(node)

    def _is_a_switch(self, node: ast.expr) -> bool:
        is_no_number = isinstance(node, ast.Name) and node.id not in self._game.plan.numbers
        return is_no_number and trusts_descriptions(self._game)

    def _named(self, node: ast.expr) -> ast.Name | None:
        """The derived stat that this part spells out, as (score - 10) / 2 does Strength Modifier."""
        if not self._subjects.keys() & set(_names(node)):
            return None
        text = ast.dump(node)
        for word, key in self._subjects.items():
            text = text.replace(f"id={word!r}", f"id={key!r}")
        for each in self._others:
            is_the_same = each.formula and ast.dump(self._game.plan.formula(each.formula).tree) == text
            if is_the_same and self._scope.number(each.id) == self._value(node):
                return ast.Name(each.id)
        return None
