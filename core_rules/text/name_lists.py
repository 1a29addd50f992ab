"""Reading a list of names, where a name may itself have a comma in it."""

import re
from collections.abc import Callable, Iterable

from core_rules.errors import Refusal
from core_rules.text.cleaning import name_key
from core_rules.text.phrases import quoted

COMMAS = ",，﹐、､﹑،"
SEMICOLONS = ";；﹔؛"
SEPARATOR = re.compile(f"([{COMMAS}{SEMICOLONS}])")
_PLAIN_SEPARATORS = str.maketrans(COMMAS + SEMICOLONS, "," * len(COMMAS) + ";" * len(SEMICOLONS))


def split_names(typed: str, compound_names: Iterable[str], is_name: Callable[[str], bool]) -> list[str]:
    """The names in a list. Whole names come before fragments, and a list with two readings is refused.

    `compound_names` are the known names that hold a separator. `is_name` tells a whole name from a piece.
    """
    known = {_key(name): name for name in compound_names}
    tokens = SEPARATOR.split(typed)
    pieces = tokens[::2]
    longest = max((len(SEPARATOR.findall(key)) + 1 for key in known), default=1)

    def stretch(start: int, end: int) -> str:
        return "".join(tokens[2 * start : 2 * end - 1]).strip()

    def compound_ends(start: int) -> list[int]:
        ends = range(start + 2, min(start + longest, len(pieces)) + 1)
        return [end for end in ends if _key(stretch(start, end)) in known]

    names = []
    start = 0
    while start < len(pieces):
        ends = compound_ends(start)
        if not ends:
            if start + 1 < len(pieces):
                _check_not_cut_short(stretch(start, start + 2), known, is_name)
            names.append(pieces[start])
            start += 1
            continue
        end = ends[-1]
        name = known[_key(stretch(start, end))]
        # A second reading begins with a shorter whole name, and goes on with another.
        for cut in range(start + 1, end):
            head_is_name = cut in ends or is_name(stretch(start, cut))
            if head_is_name and (compound_ends(cut) or is_name(pieces[cut])):
                raise _doubt(stretch(start, end), name)
        names.append(name)
        start = end
    return [name for name in names if name_key(name)]


def _check_not_cut_short(pair: str, known: dict[str, str], is_name: Callable[[str], bool]) -> None:
    """Two pieces that begin a compound name are taken as two only if each is a whole name."""
    first, _, second = SEPARATOR.split(pair)
    if not name_key(first) or not name_key(second):
        return
    wanted = _key(pair)
    begun = next((name for key, name in known.items() if key.startswith(wanted)), None)
    if begun and not (is_name(first) and is_name(second)):
        raise _doubt(pair, begun)


def _doubt(typed: str, name: str) -> Refusal:
    return Refusal(
        f"{quoted(typed)} could be the one name {quoted(name)}, or several names. "
        "Pick each from the list that appears as you type."
    )


def _key(text: str) -> str:
    return re.sub(" ?([,;]) ?", r"\1", name_key(text).translate(_PLAIN_SEPARATORS))
