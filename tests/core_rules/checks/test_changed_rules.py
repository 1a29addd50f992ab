"""What a character rolls once the table plays another version of their game."""

from core_rules import Build, read_game
from core_rules.play.rollables import rollables
from core_rules.text.phrases import SLASH
from tests.core_rules.checks.rolling import ready
from tests.core_rules.samples import refusal, sheet, small_game

D6 = {"name": "Roll", "kind": "sum", "stats": "stats", "dice": "d6"}
OLD = read_game(small_game(check={"kind": "sum", "stats": ["stats"], "sides": 20}))


def under(*checks, step=None, **keys):
    """Might 4 and Grace 2, made under `OLD`, with a point of Might from the GM."""
    latest = read_game(small_game(step, format=2, checks=list(checks), **keys))
    return sheet(OLD, Build({}, {"might": 4, "grace": 2}), latest, adjusted={"might": 1})


def test_the_dice_are_the_tables_and_the_scores_the_sheets():
    hero = under(D6 | {"modifier": "score + grace"}, step={"base": 10, "min": 10, "max": 15})
    assert ready(hero, "Might").summary == "1d6 + 7"


def test_a_new_link_and_a_new_derived_stat_are_worked_out_from_the_sheet():
    step = {"stats": [{"name": "Might", "linked": "grace"}, "Grace"]}
    rank = {"name": "Rank", "each": "stats", "formula": "score * 2 + linked"}
    hero = under(D6 | {"derived": "rank"}, step=step, derived=[rank])
    assert ready(hero, "Might").summary == "1d6 + 12"


def test_a_stat_that_either_version_lacks_is_not_rolled():
    hero = under(D6, step={"stats": ["Might", "Wits"]})
    assert [each.name for each in rollables(hero)] == ["Might"]
    assert f"Wits is not on the sheet. {SLASH}character update" in refusal(ready, hero, "Wits")
    assert "no stat to roll called “Grace”" in refusal(ready, hero, "Grace")


def test_a_game_that_drops_its_checks_has_no_dice_rule():
    assert "no dice rule" in refusal(ready, under(), "Might")
