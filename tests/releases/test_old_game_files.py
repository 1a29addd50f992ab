"""Game files that 2.0 accepted are accepted still. Each of these was given to that release."""

import pytest

from core_rules import Build, judge, read_game
from tests.cogs.playing import upload
from tests.core_rules.samples import point_buy, whole_file

DICE = {"1": "d4", "2": "d6", "3": "d8", "4": "d10", "5": "d12"}
STATS = point_buy(min=1, budget=6)
LABELLED = STATS | {"labels": DICE}


def choice(**keys):
    return {"kind": "choice", "name": "Folk", "options": [{"name": "Elf"} | keys, {"name": "Orc"}]}


UNFIT = [
    whole_file(point_buy(budget=6, quick_sets=[{"scores": [7, -1]}])),
    whole_file(LABELLED | {"quick_sets": [{"scores": [4, 4]}]}),
    whole_file(choice(scores={"might": 5, "grace": 5}), LABELLED),
    whole_file(choice(scores={"might": 3, "grace": 3}), STATS | {"when": "orc"}),
]
LABELS_AS_SCORES = [
    whole_file(LABELLED | {"max": "d10 + 1", "ceiling": "d12 + 2"}),
    whole_file(LABELLED | {"requires": "might - d4 >= 1"}),
    whole_file(LABELLED, upgrades=[{"name": "Up", "stats": "stats", "price": "2 * (new_score - d4)"}]),
    whole_file(LABELLED, upgrades=[{"name": "Up", "stats": "stats", "price": "d6"}]),
    whole_file(choice(adds={"might": "d4"}), LABELLED),
    whole_file(LABELLED, derived=[{"name": "Burly", "formula": "might + grace >= d6 + d8"}]),
]


@pytest.mark.parametrize("source", UNFIT)
async def test_ready_made_scores_that_do_not_fit_are_a_caution(table, source):
    question = await upload(table.gm, source)
    assert "Confirm" in question.buttons
    assert "Change its numbers" in question.text or "Change the scores" in question.text


@pytest.mark.parametrize("source", LABELS_AS_SCORES)
def test_a_label_is_its_score_where_nothing_could_be_rolled(source):
    game = read_game(source)
    choices = {step.id: "orc" for step in game.choice_steps}
    assert judge(game, Build(choices, {"might": 4, "grace": 2})).legal
