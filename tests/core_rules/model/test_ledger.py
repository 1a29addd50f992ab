import pytest

from core_rules.character.ledger import Kind, LedgerEntry, Progress

START = Progress(xp=100, earned=100)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (LedgerEntry(Kind.AWARD, 5), Progress(105, 105)),
        (LedgerEntry(Kind.TAKE, -5), Progress(95, 95)),
        (LedgerEntry(Kind.SPEND, -5), Progress(95, 100)),
        (LedgerEntry(Kind.PURCHASE, -5, "speed", 1), Progress(95, 100, bought={"speed": 1})),
        (LedgerEntry(Kind.ADJUSTMENT, 0, "speed", -2), Progress(100, 100, adjusted={"speed": -2})),
    ],
)
def test_each_kind_of_entry_and_its_undo(entry, expected):
    assert START.after(entry) == expected
    assert expected.after(entry.reversal("A mistake"), entry) == START
