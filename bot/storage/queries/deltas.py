"""A game's JSON as its differences from another's. It is stored, so `applied` must never change.

A delta is a JSON list of pieces. A text stands for itself, and [start, end] for that slice of the base.
"""

import json
import re

_AT_EACH_TABLE = re.compile(r"(?=\{)")
# A shorter piece takes less room than the slice that would stand for it.
_WORTH_A_SLICE = 20


def between(base: str, text: str) -> str:
    if text == base:
        return json.dumps([[0, len(base)]])
    starts: dict[str, int] = {}
    position = 0
    for piece in _AT_EACH_TABLE.split(base):
        starts.setdefault(piece, position)
        position += len(piece)
    pieces: list[str | list[int]] = []
    for piece in _AT_EACH_TABLE.split(text):
        last = pieces[-1] if pieces else None
        if isinstance(last, list) and base.startswith(piece, last[1]):
            last[1] += len(piece)
        elif piece in starts and len(piece) >= _WORTH_A_SLICE:
            pieces.append([starts[piece], starts[piece] + len(piece)])
        else:
            pieces.append(piece)
    return json.dumps(pieces, ensure_ascii=False, separators=(",", ":"))


def applied(base: str, delta: str) -> str:
    pieces = json.loads(delta)
    return "".join(piece if isinstance(piece, str) else base[piece[0] : piece[1]] for piece in pieces)
