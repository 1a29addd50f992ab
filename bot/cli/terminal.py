"""Reading files and reporting in a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import typer
from pydantic import ValidationError

from bot.errors import HostError, StorageError
from bot.settings import explain_invalid
from core_rules import limits
from core_rules.engine.game import Game
from core_rules.errors import Refusal, Unreadable
from core_rules.files.add_on_file import check_add_on, extended, no_such_game, read_game_or_add_on
from core_rules.files.documents import check_size
from core_rules.files.game_file import bundled_games
from core_rules.files.inspection import game_named
from core_rules.rulebook.add_ons import AddOn
from core_rules.text.phrases import SLASH

# Exit codes
ILLEGAL = 1
UNREADABLE = 2


@dataclass(frozen=True)
class Loaded:
    path: Path
    game: Game
    """For an add-on, the game with it and those before it."""
    add_on: AddOn | None = None
    cautions: Sequence[str] = ()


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
    return "\n".join([title, *(f"  - {line}" for line in lines)]).replace(SLASH, "/")


def load_games(paths: Iterable[Path], mistake_code: int = UNREADABLE) -> list[Loaded]:
    """What each file gives, games first. An add-on extends one of those, or else a bundled game."""
    read = []
    for path in paths:
        with refusals_end_it(path, UNREADABLE):
            data = read_file(path, limits.GAME_FILE_BYTES)
        with refusals_end_it(path, mistake_code):
            read.append((path, read_game_or_add_on(data)))
    loaded = [Loaded(path, game) for path, game in read if isinstance(game, Game)]
    installed: dict[str, list[AddOn]] = {}
    given = {each.game.id: each.game for each in loaded}
    for path, add_on in read:
        if isinstance(add_on, AddOn):
            with refusals_end_it(path, mistake_code):
                game = game_named(add_on.extends, given) or game_named(add_on.extends, bundled_games())
                if game is None:
                    missing = no_such_game(add_on, [*given, *bundled_games()])
                    raise Unreadable(*missing.reasons, "If it is a game of your own, give its file as well.")
                checked = check_add_on(game, installed.get(game.id, []), add_on)
            installed[game.id] = checked.add_ons
            loaded.append(Loaded(path, extended(game, checked.add_ons).game, add_on, checked.cautions))
    return loaded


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
