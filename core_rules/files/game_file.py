"""Reading game files: those that ship with Charsmith and those that GMs write."""

import json
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from core_rules import limits
from core_rules.engine.game import Game
from core_rules.errors import Unreadable
from core_rules.files.documents import TOO_DEEP, check_size, read_model
from core_rules.files.older_formats import convert_game
from core_rules.files.recognition import NOT_UTF8, not_a_game_file, refuse_code_fence
from core_rules.files.short_forms import GameFile
from core_rules.text.cleaning import one_line, snake_case

# Python's TOML parser takes quadratic time over a long dotted key.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")
_KEY_AND_VALUE = re.compile(rb"^(?:id|name) *=", re.MULTILINE)
# How JSON, XML and PDF files begin.
_OTHER_FORMATS = ("{", "[{", "<", "%PDF")


def check_game_size(size: int) -> None:
    """Refuse a file that is too large, before it is fetched or read."""
    check_size(size, limits.GAME_FILE_BYTES, "A game file")


def game_text(data: bytes) -> str:
    """A game file as text, without its byte-order mark."""
    check_game_size(len(data))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        if _KEY_AND_VALUE.search(data.replace(b"\0", b"")):  # UTF-16 puts a zero beside each letter
            raise Unreadable(NOT_UTF8) from None
        raise not_a_game_file() from None


def read_game(data: bytes) -> Game:
    """The game in a TOML file. Raises `Unreadable` with every mistake found."""
    text = game_text(data)
    if _LONG_DOTTED_KEY.search(text):
        raise Unreadable(TOO_DEEP)
    try:
        document = tomllib.loads(re.sub("\r\n?", "\n", text))
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    except ValueError as error:
        refuse_code_fence(text)
        if text.lstrip().startswith(_OTHER_FORMATS):
            raise not_a_game_file() from None
        raise Unreadable(
            f"This is not valid TOML: {one_line(str(error))[:200]}. Check the quotes, commas and brackets "
            "there. If it was pasted, retype it: curly quotes and no-break spaces are not allowed."
        ) from None
    try:
        file, problems = read_model(GameFile, document, convert_game)
    except Unreadable as error:
        if TOO_DEEP not in error.reasons and _has_only_foreign_keys(document):
            raise not_a_game_file() from None
        raise
    game = file.in_full()
    if problems := [*problems, *map(str, file.mistakes(game))]:
        raise Unreadable(*problems[: limits.MISTAKES_LISTED])
    return game


def read_stored_game(stored: str) -> Game:
    """The game that any release stored as this JSON. It was audited then."""
    document = json.loads(stored)
    convert_game(document)
    return GameFile.model_validate(document).in_full()


def _has_only_foreign_keys(document: Mapping[str, object]) -> bool:
    keys = {snake_case(key[: limits.NAME]) for key in document}
    return bool(keys) and keys.isdisjoint(GameFile.model_fields)


@cache
def bundled_sources() -> Mapping[str, bytes]:
    """The commented file of each bundled game, by id."""
    found = sorted(files("core_rules").joinpath("games").iterdir(), key=lambda path: path.name)
    return MappingProxyType({path.name.removesuffix(".toml"): path.read_bytes() for path in found})


@cache
def bundled_games() -> Mapping[str, Game]:
    """The games that ship with Charsmith, by id, in order of name."""
    games = sorted(map(read_game, bundled_sources().values()), key=lambda game: game.name)
    return MappingProxyType({game.id: game for game in games})


def starter_source() -> bytes:
    """A small commented game to start one's own from."""
    return files("core_rules").joinpath("starter.toml").read_bytes()
