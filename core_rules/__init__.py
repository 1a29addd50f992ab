"""The games: pure and synchronous. The names in `__all__` are stable; the rest is internal."""

from core_rules.character.build import Build
from core_rules.creation.judging import judge
from core_rules.engine.game import Game
from core_rules.errors import Refusal, Unreadable
from core_rules.files.game_file import bundled_games, read_game
from core_rules.files.report import Report, check_character
from core_rules.wording.problems import Verdict

__all__ = [
    "Build",
    "Game",
    "Refusal",
    "Report",
    "Unreadable",
    "Verdict",
    "bundled_games",
    "check_character",
    "judge",
    "read_game",
]
