from itertools import product

import pytest

from core_rules import limits
from core_rules.formulas.formula import parse
from tests.core_rules.samples import refusal, span_of


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a + b * 2", 1),
        ("(a + b) * 2", 8),
        ("a / 2", 3),
        ("b / 2", -2),
        ("A × 2 − B ÷ 3", 15),
        ("max(a, b, 9) + min(a, b)", 6),
        ("(a > b) + (a == 7) + (0 < b < 9)", 2),
        ("class + 007", 8),
        ("-" * 199 + "a", -7),
        ("(" * 99 + "a" + ")" * 99, 7),
    ],
)
def test_values(text, value):
    assert parse(text).value({"a": 7, "b": -3, "class": 1}) == value


@pytest.mark.parametrize(
    "text",
    [
        "a ** 2",
        "2²",
        "1.5",
        "a % 2",
        "a << 9",
        "a b",
        "(",
        "()",
    ],
)
def test_anything_but_integer_arithmetic_is_refused(text):
    assert "Use whole numbers" in refusal(parse, text)


@pytest.mark.parametrize(
    ("text", "advice"), [("'a'", "no quotes"), ("abs(a)", "max(a, -a)"), ("max(a)", "count(skills")]
)
def test_a_habit_from_elsewhere_is_refused_with_advice(text, advice):
    assert advice in refusal(parse, text)


@pytest.mark.parametrize("text", ["a * b", "a / (b - 4)", "-a - b", "max(a, b) * min(a, 2)", "(a < b) * 5"])
def test_a_span_holds_every_value(text):
    low, high = span_of(parse(text), {"a": (-4, 5), "b": (-2, 3)})
    values = [parse(text).value({"a": a, "b": b}) for a, b in product(range(-4, 6), range(-2, 4))]
    assert low <= min(values) <= max(values) <= high


@pytest.mark.parametrize("text", ["1 / a", "1 / (a - 2)", "(1 / a) > 0", "max(1, 1 / a)", "1 / (a > 1)"])
def test_a_divisor_that_could_be_zero_is_found_anywhere(text):
    assert "could be zero" in refusal(span_of, parse(text), {"a": (0, 3)})


def test_a_score_outside_the_audited_range_cannot_make_a_huge_result():
    assert parse("*".join("a" * 100)).value({"a": 999_999_999}) == limits.FORMULA_RESULT
