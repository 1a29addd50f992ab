"""Reading game files: those that ship with Charsmith and those that GMs write."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import Annotated

import tomlkit
from pydantic import Field

from core_rules import limits
from core_rules.engine.game import Game
from core_rules.errors import Unreadable
from core_rules.files.documents import TOO_DEEP, check_size, read_model, tidied
from core_rules.files.older_formats import convert_game
from core_rules.files.recognition import NOT_UTF8, not_a_game_file, refuse_code_fence
from core_rules.files.short_forms import GameFile
from core_rules.rulebook.add_ons import AddOn, Merger, Table
from core_rules.schema.fields import WHOLE, Description, Name, Named, Prose
from core_rules.schema.game import FORMAT
from core_rules.text.cleaning import one_line, snake_case

# Python's TOML parser takes quadratic time over a long dotted key.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")
_KEY_AND_VALUE = re.compile(rb"^(?:id|name) *=", re.MULTILINE)
# How JSON, XML and PDF files begin.
_OTHER_FORMATS = ("{", "[{", "<", "%PDF")
_EXTENDS = ("extends", "extend")
_MAIN_FILE = "game.toml"
_OPENING_COMMENTS = re.compile(r"(?:#.*\n)*")


class _AddOnHeading(Named):
    """The keys of an add-on that are about itself."""

    format: Annotated[int, Field(ge=1, le=FORMAT), WHOLE] = FORMAT
    extends: Name
    description: Description = ""
    credit: Prose = ""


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
    document = toml_document(data)
    if is_add_on(document):
        raise Unreadable("extends: this file is an add-on, and a whole game is needed here.")
    return game_in(document)


def toml_document(data: bytes) -> Table:
    text = game_text(data)
    if _LONG_DOTTED_KEY.search(text):
        raise Unreadable(TOO_DEEP)
    try:
        return tomllib.loads(re.sub("\r\n?", "\n", text))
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


def game_in(document: Table) -> Game:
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


def is_add_on(document: Table) -> bool:
    return any(snake_case(key[: limits.NAME]) in _EXTENDS for key in document)


def add_on_in(document: Table, source: str) -> AddOn:
    changes = tidied(document)
    about_itself = [key for key in changes if key in (*_AddOnHeading.model_fields, *_EXTENDS, "schema")]
    heading, problems = read_model(_AddOnHeading, {key: changes.pop(key) for key in about_itself})
    if not changes:
        problems.append("the file: it changes nothing. Add what is new, as the game's own file would say it.")
    if problems:
        raise Unreadable(*problems)
    return AddOn(**heading.model_dump(exclude={"format"}), changes=changes, source=source)


def read_stored_game(stored: str) -> Game:
    """The game that any release stored as this JSON. It was audited then."""
    document = json.loads(stored)
    convert_game(document)
    return GameFile.model_validate(document).in_full()


def _has_only_foreign_keys(document: Mapping[str, object]) -> bool:
    keys = {snake_case(key[: limits.NAME]) for key in document}
    return bool(keys) and keys.isdisjoint(GameFile.model_fields)


def game_files(path: Traversable) -> list[bytes]:
    """A bundled game's one file or, from its folder, game.toml and then the others in order of name."""
    if not path.is_dir():
        return [path.read_bytes()]
    found = [each for each in path.iterdir() if each.name.endswith(".toml")]
    found.sort(key=lambda each: (each.name != _MAIN_FILE, each.name))
    return [each.read_bytes() for each in found]


def joined_document(sources: Sequence[bytes]) -> Table:
    """A game and files that extend it, as one document. Only the whole has to be a game."""
    first, *rest = map(toml_document, sources)
    if not rest:
        return first
    merger = Merger(tidied(first), GameFile)
    for document in rest:
        merger.add(add_on_in(document, ""))
    if merger.mistakes:
        raise Unreadable(*map(str, merger.mistakes))
    return merger.document


def joined_source(sources: Sequence[bytes]) -> bytes:
    """The same as one file that can be edited and uploaded. Of several files' comments, the first stay."""
    if len(sources) == 1:
        return sources[0]
    comments = _OPENING_COMMENTS.findall(game_text(sources[0]))[0]
    return f"{comments}{tomlkit.dumps(joined_document(sources))}".encode()


@cache
def bundled_files() -> Mapping[str, list[bytes]]:
    """The commented files of each bundled game, by id."""
    found = sorted(files("core_rules").joinpath("games").iterdir(), key=lambda path: path.name)
    return MappingProxyType({path.name.removesuffix(".toml"): game_files(path) for path in found})


@cache
def bundled_sources() -> Mapping[str, bytes]:
    """Each bundled game as one file, by id."""
    return MappingProxyType({key: joined_source(sources) for key, sources in bundled_files().items()})


@cache
def bundled_games() -> Mapping[str, Game]:
    """The games that ship with Charsmith, by id, in order of name. A test audits them, so no start has to."""
    documents = [joined_document(sources) for sources in bundled_files().values()]
    games = [read_model(GameFile, document, convert_game)[0].in_full() for document in documents]
    return MappingProxyType({game.id: game for game in sorted(games, key=lambda game: game.name)})


@cache
def bundled_add_ons() -> list[AddOn]:
    """House rules that are more than a setting. A server has one only once it installs it."""
    sources = game_files(files("core_rules").joinpath("add_ons"))
    return [add_on_in(toml_document(source), game_text(source)) for source in sources]


def starter_source() -> bytes:
    """A small commented game to start one's own from."""
    return files("core_rules").joinpath("starter.toml").read_bytes()
