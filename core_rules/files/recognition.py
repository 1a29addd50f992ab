"""Saying what a file is when it is not one of ours, so that it is not picked apart key by key."""

import re

from core_rules.errors import Unreadable
from core_rules.text.phrases import SLASH

NOT_UTF8 = "The file is not UTF-8 text. Save it again with the encoding UTF-8."

_ZIP_SIGNATURE = b"PK\x03\x04"
_CODE_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)", re.MULTILINE)


def not_a_character_file(data: bytes) -> Unreadable:
    """The refusal for anything that does not even resemble a character file."""
    if data.startswith(_ZIP_SIGNATURE):
        return Unreadable(
            "This is a zip archive, not a Charsmith character file.",
            f"If it came from {SLASH}privacy, unzip it and import a file from its characters folder.",
        )
    return Unreadable(
        "This is not a Charsmith character file.",
        f"Use a file from {SLASH}character export, "
        f"or build the character with {SLASH}newchar and Type scores.",
    )


def not_a_game_file() -> Unreadable:
    """The refusal for anything that does not even resemble a game file."""
    return Unreadable(
        "This is not a Charsmith game file.",
        f"{SLASH}ruleset export gives one to start from. A character file goes to {SLASH}character import.",
    )


def refuse_code_fence(text: str) -> None:
    """For text that failed to parse: a file copied from a chat often keeps its Markdown fence."""
    if _CODE_FENCE.search(text):
        raise Unreadable(
            "The file is wrapped in a Markdown code fence.",
            "Remove the two lines of backticks or tildes, and anything outside them.",
        )
