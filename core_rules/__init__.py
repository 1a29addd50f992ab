"""The games: pure and synchronous. The names in `__all__` are stable; the rest is internal."""

from core_rules.build import Build, Verdict
from core_rules.creation import judge
from core_rules.errors import Refusal, Unreadable
from core_rules.game import Game
from core_rules.game_file import bundled_games, read_game
from core_rules.report import Report, check_character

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
