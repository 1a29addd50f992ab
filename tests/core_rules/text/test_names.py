import pytest

from core_rules.text.cleaning import snake_case
from core_rules.text.names import checked_name, pick
from tests.core_rules.samples import refusal

PEOPLE = {1: ["Zoë"], 2: ["Zoë Ørn"], 3: ["D’Arcy"], 4: ["龍"]}


@pytest.mark.parametrize(("typed", "key"), [("ZOE", 1), ("zoe o", 2), ("d'arcy", 3), ("darcy", 3), ("龍", 4)])
def test_a_name_is_found_in_any_case_without_accents_or_by_prefix(typed, key):
    assert pick(typed, PEOPLE, "character") == key


def test_a_doubtful_name_is_never_guessed():
    assert "could be Zoë or Zoë Ørn" in refusal(pick, "zo", PEOPLE, "character")
    assert "Did you mean D’Arcy?" in refusal(pick, "d'arcie", PEOPLE, "character")


@pytest.mark.parametrize("typed", ["", " \n", "\u200b", "\u3164", "\u2800"])
def test_a_name_that_cannot_be_seen_is_blank(typed):
    assert "cannot be blank" in refusal(checked_name, typed)


def test_names_are_tidied_and_limited():
    assert checked_name(" **Mira**\n\u202e@everyone 🐉 ") == "**Mira** @everyone 🐉"
    assert "at most 64 characters" in refusal(checked_name, "x" * 65)


@pytest.mark.parametrize(
    ("name", "expected"), [("Işık", "isık"), ("דָּוִד", "ד_ו_ד"), ("Jean–Luc", "jean_luc"), ("Oʻahu", "oʻahu")]
)
def test_ids_keep_what_only_names_fold_away(name, expected):
    assert snake_case(name) == expected
