"""Bringing what earlier releases wrote to today's format. No other module knows that there were others.

Format 2 only added keys, so little has to change. Each conversion rewrites a document in place, before it is
checked, and leaves whatever is malformed for the check to report.
"""

import re
from typing import Any

from core_rules.engine.evaluation import Evaluation
from core_rules.engine.problems import Problem
from core_rules.engine.requirements import Unmet
from core_rules.formulas.parsing import KEYWORDS
from core_rules.text.cleaning import snake_case

Document = dict[str, Any]

# Format 1's list of every kind of house rule, which its stored versions spell out.
_EVERY_HOUSE_RULE = [
    "budget",
    "range",
    "starting_xp",
    "prices",
    "caps",
    "options",
    "derived_follow_upgrades",
    "doubled_skill",
]

RELEASED_GAMES = frozenset(
    {
        "f299c998be737215abd4e70f52be52d9",
        "853a7eb031180d515b90ed7168efe1f0",
        "b63b7eb9ae055a38078f08ec050ea729",
        "e207e11565172c68696487299f7a93ad",
    }
)
"""The digests of the games that came with 2.0. Nobody need vouch for the rules of a file that carries one."""


def is_format_1(document: Document) -> bool:
    return str(document.get("format", 1)).strip() in ("1", "1.0")


def convert_game(game: Document) -> None:
    if not is_format_1(game):
        return
    if game.get("house_rules") == _EVERY_HOUSE_RULE:
        del game["house_rules"]
    # Formulas had no keywords, so a stat could be called Or.
    keywords = set(KEYWORDS).intersection(_ids_in([game.get("steps"), game.get("derived")]))
    if keywords and isinstance(game.get("derived"), list):
        keyword = re.compile(rf"(?<![\w.])({'|'.join(keywords)})(?![\w.])", re.IGNORECASE)
        for derived in game["derived"]:
            if isinstance(derived, dict) and isinstance(derived.get("formula"), str):
                derived["formula"] = keyword.sub(r"stats.\1", derived["formula"])


def convert_character(character: Document) -> None:
    for key in ("game", "latest_game"):
        if isinstance(character.get(key), dict):
            convert_game(character[key])
    if "format" in character and is_format_1(character):
        # It had to give every score, and could not mark an export that its versions do not explain.
        character.setdefault("complete", True)
        character.setdefault("excused", "on import")


def was_once_overlooked(problem: Problem, evaluation: Evaluation) -> bool:
    """Release 2.0 finished characters that broke a requirement of the game on a step that they do not use."""
    unmet = problem.values.get("unmet")
    if not isinstance(unmet, Unmet) or unmet.owner:
        return False
    return not evaluation.in_use(evaluation.plan.last_step_read(unmet.requirement.formula))


def _ids_in(parts: object) -> list[str]:
    """The ids of the stats, Groups and derived stats among these parts of a game."""
    if isinstance(parts, list):
        return [found for part in parts for found in _ids_in(part)]
    if isinstance(parts, dict):
        own = [] if "kind" in parts else [snake_case(str(parts.get("id") or parts.get("name")))]
        return [*own, *_ids_in(parts.get("stats")), *_ids_in(parts.get("groups"))]
    return [snake_case(parts)] if isinstance(parts, str) else []
