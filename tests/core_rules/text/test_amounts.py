import pytest

from core_rules.text.amounts import read_amount
from core_rules.text.phrases import amount_of
from tests.core_rules.samples import refusal

READINGS = {
    25_000: ["25000", "25,000", "25 000", "25\u202f000", "25’000", "25k", "25 K", "+25000", " 25,000 XP "],
    1_200: ["1.2k", "1,2k", "1.20k", "1,200", "１２００"],
    1_000_000: ["1m", "1.000.000", "1,000,000", "1000k"],
    500: [".5k", "0500"],
    50: ["٥٠", "۵۰", "५०", "๕๐"],
    2_500: ["٢٬٥٠٠", "٢٫٥k"],
}
REFUSALS = {
    "ambiguous": ["25.000", "1,200k", "25,00", "2,0000", "25.0", "1,20,000", "1,000.000", "1 2", "٢٥٫٠٠٠"],
    "not a whole number": ["1.5", "1,5", "1.2345k"],
    "negative": ["-5", "−5"],
    "not an amount": ["", "k", "lots", "1e3", "0x10", "10³", "5kk", "9" * 41],
    "must be 1 to 1,000,000,000": ["0", "1001m"],
}


@pytest.mark.parametrize(("amount", "text"), [(n, text) for n, texts in READINGS.items() for text in texts])
def test_amounts_are_read_as_typed(amount, text):
    assert read_amount(text) == amount


@pytest.mark.parametrize(("reason", "text"), [(r, text) for r, texts in REFUSALS.items() for text in texts])
def test_a_doubtful_amount_is_refused_with_the_reason(reason, text):
    assert reason in refusal(read_amount, text)


def test_one_of_a_unit_is_a_real_word():
    singulars = {"heroes": "hero", "lives": "life", "wolves": "wolf", "moves": "move", "focuses": "focus"}
    assert [amount_of(1, unit) for unit in singulars] == [f"1 {word}" for word in singulars.values()]
