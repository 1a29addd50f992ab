"""Rules give data, and only the wording layer makes sentences of it."""

from core_rules import Build
from core_rules.engine.problems import Code
from core_rules.play import effects
from core_rules.wording.problems import SENTENCES
from tests.core_rules.samples import point_buy, sheet, whole_game


def test_every_code_has_a_sentence():
    assert set(SENTENCES) == set(Code)


def test_a_score_labelled_none_is_not_taken_for_one_that_was_not_had():
    game = whole_game(point_buy(budget=1, labels={"0": "none", "1": "some"}))
    (change,) = effects.changes(sheet(game, Build()), sheet(game, Build(scores={"might": 1})))
    assert (change.was, change.now) == ("none", "some")
