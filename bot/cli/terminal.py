"""Reading files and reporting in a terminal."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
from pydantic import ValidationError

from bot.errors import HostError, StorageError
from bot.settings import explain_invalid
from core_rules import limits
from core_rules.engine.game import Game
from core_rules.errors import Refusal, Unreadable
from core_rules.files.documents import check_size
from core_rules.files.game_file import read_game

# Exit codes
ILLEGAL = 1
UNREADABLE = 2


def read_file(path: Path, most: int) -> bytes:
    """A file's bytes. One of more than `most` is refused unread."""
    try:
        check_size(path.stat().st_size, most, "Such a file")
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from None


def bullets(title: str, lines: Iterable[str]) -> str:
    """A title with a list under it."""
    return "\n".join([title, *(f"  - {line}" for line in lines)])


def load_game(path: Path) -> Game:
    """The game in a file. A mistake in it ends the command."""
    with refusals_end_it(path, UNREADABLE):
        return read_game(read_file(path, limits.GAME_FILE_BYTES))


@contextmanager
def refusals_end_it(path: Path, code: int) -> Iterator[None]:
    """Print a refusal's reasons under the name of the file that they are about, and exit with `code`."""
    try:
        yield
    except Refusal as refusal:
        typer.echo(bullets(f"{path}:", refusal.reasons), err=True)
        raise typer.Exit(code) from None


@contextmanager
def host_errors_end_it() -> Iterator[None]:
    """Report what a host can fix, without a traceback."""
    try:
        yield
    except (HostError, StorageError) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
    except ValidationError as invalid:
        typer.echo(explain_invalid(invalid), err=True)
        raise typer.Exit(1) from None
