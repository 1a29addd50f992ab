"""Putting numbers, lists and quotations into sentences."""

from collections.abc import Sequence

from core_rules.text.cleaning import one_line


def quoted(text: object) -> str:
    """Somebody's input, cut short enough to repeat in an error."""
    line = one_line(str(text)[:1000])
    return f"“{line if len(line) <= 70 else line[:69] + '…'}”"


def listed(words: Sequence[str], last: str = "and", most: int = 12) -> str:
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
