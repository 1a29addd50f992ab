"""Reading a formula's text into a tree that holds only what a formula may do."""

import ast
import re

from core_rules.errors import Refusal
from core_rules.text.cleaning import POWER, fold

ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv)
COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
EXTREMES = ("min", "max")
TOTALS = ("count", "sum")

KEYWORDS = ("and", "or", "not", "if", "else")

_GRAMMAR = (
    "Use whole numbers, ids, + - * /, brackets, comparisons, and, or, not, a if b else c, min(a, b), "
    "max(a, b), count(step), sum(step) and table[a]. An id has _ for each space or hyphen."
)
_WORD = re.compile(r"[^\W\d]\w*\.\w+|\w+")
_STRAY = re.compile(r"[^\w\s+\-*/(),<>=!\[\]]")
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})
_LONE_EQUALS = re.compile(r"(?<![<>=!])=(?!=)")
# What people bring from spreadsheets and other languages, and how a formula says the same.
_ADVICE = {
    r"['\"“”‘’]": "Write an id with no quotes. An option's id is 1 while it is chosen.",
    r"&|\||!(?!=)": "Write and, or and not as words.",
    r"=>|=<|\d\+\s*$": "Write at least as >= and at most as <=, as in wits >= 3.",
    r"\d\.\d|%": "Use whole numbers: for one and a half times a, write a * 3 / 2.",
    r"\b(floor|ceil|round)\w*\s*\(": "Division rounds down. To round a half up, write (a + 1) / 2.",
    r"\babs\s*\(": "For abs(a), write max(a, -a).",
    r"^\s*if\b|\bthen\b|\?": "Write a choice as: 10 if giant else 6.",
    r"\bif\b(?!.*\belse\b)": "Every if needs an else, as in: 2 if giant else 0.",
    r"\b(min|max)\s*\(\s*\w+\s*\)": "To ask about a whole step, write count(skills, score >= 3).",
    r"\sx\s|\dx": "Write times as *, as in 2 * wits.",
    r"\bin\b": "For one of several, write: elf or dwarf.",
}


def is_reserved(stat_id: str) -> bool:
    """Whether a formula would take an id for something else. It then names that stat as stats.<id>."""
    return stat_id in KEYWORDS or stat_id.isdecimal()


def read_tree(text: str) -> ast.expr:
    """The tree of a formula. Raises `Refusal` for anything else."""
    stand_ins: dict[str, str] = {}

    def stand_in(word: re.Match[str]) -> str:
        """Python parses v0, v1 and so on, so that a stat may be called Def, Class or 1st Aid."""
        if word[0].isdecimal():
            return str(int(word[0]))
        if word[0] in KEYWORDS:
            return word[0]
        return stand_ins.setdefault(word[0], f"v{len(stand_ins)}")

    source = _WORD.sub(stand_in, fold(text.translate(_SIGNS)).translate(_SIGNS))
    if stray := POWER.search(text) or _STRAY.search(source):
        raise Refusal(f"a formula cannot contain “{stray[0]}”. {_advice(text)}")
    source = _LONE_EQUALS.sub("==", source)
    try:
        tree = ast.parse(source, mode="eval").body
    except SyntaxError:
        raise Refusal(f"this is not a whole formula. {_advice(text)}") from None
    words = {replacement: word for word, replacement in stand_ins.items()}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = words[node.id]
    if not _is_allowed(tree, totals=True):
        raise Refusal(f"this is more than a formula can do. {_advice(text)}")
    return tree


def _advice(text: str) -> str:
    """What to tell the writer of a text that is no formula."""
    for pattern, advice in _ADVICE.items():
        if re.search(pattern, text.lower()):
            return advice
    return _GRAMMAR


def operands(node: ast.expr) -> list[ast.expr]:
    """The parts of a node that are worked out for the same stat as the node itself."""
    match node:
        case ast.Call(func=ast.Name(id=function), args=arguments):
            return [] if function in TOTALS else arguments
        case ast.Subscript(slice=row):
            return [row]
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]


def _is_allowed(node: ast.expr, totals: bool) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=function), args=[ast.Name(), *rest], keywords=[]) if (
            function in TOTALS
        ):
            # A total inside a total would be a loop inside a loop.
            return totals and len(rest) <= 1 and all(_is_allowed(each, False) for each in rest)
        case ast.Call(func=ast.Name(id=function), args=[_, _, *_], keywords=[]):
            allowed = function in EXTREMES
        case ast.Constant(value=int()) | ast.Name() | ast.BoolOp() | ast.IfExp() | ast.UnaryOp():
            allowed = True
        case ast.Subscript(value=ast.Name()):
            allowed = True
        case ast.BinOp(op=operator):
            allowed = isinstance(operator, ARITHMETIC)
        case ast.Compare(ops=operators):
            allowed = all(isinstance(each, COMPARISONS) for each in operators)
        case _:
            allowed = False
    return allowed and all(_is_allowed(each, totals) for each in operands(node))
