"""What holds for every format 2 game: the recipes, and generated ones."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from core_rules import Build, Refusal, bundled_games, check_character, judge
from core_rules.character.build import OwnEntry
from core_rules.character.ledger import Kind, LedgerEntry, Progress
from core_rules.character.state import CharacterState
from core_rules.creation.judging import Assessment
from core_rules.creation.random_builds import random_build
from core_rules.creation.scoring import Scoring
from core_rules.engine.evaluate import evaluate
from core_rules.files.character_file import character_document, write_character
from core_rules.play import shop
from core_rules.play.basket import Wish, fill, wish_for_own
from core_rules.play.sheet import Sheet
from tests.core_rules.recipes.cookbook import NAMES, recipe
from tests.sweeps import sample
from tests.whole_game_strategies import varied_whole_games

GAMES = [*map(recipe, NAMES), *sample(varied_whole_games(), 5)]
every_game = pytest.mark.parametrize("game", GAMES, ids=[*NAMES, *map(str, range(len(GAMES) - len(NAMES)))])


def wander(game, build, rng, presses):
    """Presses plus and minus at random, as far as the wizard allows. Gives each change that was made."""
    changes = []
    for _ in range(presses):
        scoring = Scoring(game, rng.choice(game.scored_steps), build)
        if not (scoring.evaluation.applies(scoring.step.id) and scoring.stats):
            continue
        move = rng.choice(scoring.moves(rng.choice(scoring.stats)))
        if move.refusal is None:
            changes.append({move.key: scoring.evaluation.chosen[move.key] + move.change})
            build = build.with_scores(changes[-1])
    return build, changes


def go_shopping(game, build, rng):
    """The sheets before and after each of a few purchases, and the ledger that leads to the last."""
    ledger = [LedgerEntry(Kind.AWARD, 500, id=1)]
    sheets = [Sheet(game, CharacterState(build)).after(ledger[0])]
    for _ in range(10 if game.upgrades else 0):
        sheet = sheets[-1]
        wishes = [Wish(key) for key in shop.for_sale(sheet)]
        for step in shop.steps_selling_own_entries(sheet):
            for linked in (None, *game.expand(step.own.links)[:2]):
                with suppress(Refusal):
                    wishes += [wish_for_own(sheet, step, OwnEntry("Knots", linked=linked))] * 3
        basket = fill(sheet, [rng.choice(wishes)])
        if not basket.refusals:
            ledger.append(replace(basket.offers[0].entry, id=len(ledger) + 1))
            sheets.append(basket.after)
    return sheets, ledger


@pytest.mark.parametrize("game", [*GAMES, *bundled_games().values()], ids=lambda game: game.id)
def test_asking_for_only_some_numbers_changes_none_of_them(game):
    rng = Random(0)
    bought = dict.fromkeys(rng.choices(sorted(game.plan.stat_keys), k=10), 1)
    played = CharacterState(random_build(game, rng), Progress(earned=30_000, bought=bought))
    whole = evaluate(game, played, as_issued=True)
    had = sorted(whole.held.keys() & game.plan.numbers.keys())
    for key in [*rng.sample(had, min(len(had), 30)), *game.plan.pools]:
        assert evaluate(game, played, only=frozenset([key])).value(key) == whole.value(key), key
    assert evaluate(game, played, only=game.keys_of_steps).steps_that_apply == whole.steps_that_apply


@every_game
def test_cost_never_depends_on_the_order_of_clicks(game):
    rng = Random(0)
    start = random_build(game, rng)
    end, changes = wander(game, start, rng, 40)
    last = list({key: score for change in changes for key, score in change.items()}.items())
    rng.shuffle(last)
    scores = list(start.scores.items())
    rng.shuffle(scores)
    other = replace(start, scores=dict(scores)).with_scores(dict(last))
    assert changes or all(step.must_roll for step in game.scored_steps)
    assert Assessment(game, other).spending.balances == Assessment(game, end).spending.balances
    assert Counter(judge(game, other).problems) == Counter(judge(game, end).problems)


@every_game
def test_what_a_move_is_said_to_leave_in_its_steps_budget_is_what_it_leaves(game):
    rng = Random(1)
    build = random_build(game, rng)
    for change in wander(game, build, rng, 25)[1]:
        step = game.step_for(next(iter(change)))
        promised = Scoring(game, step, build).balances_after(change)
        build = build.with_scores(change)
        for before, after in zip(promised, Scoring(game, step, build).balances, strict=True):
            assert before == after or before.pool not in step.budget_pools


@every_game
def test_whatever_finishes_is_legal_on_import_with_its_purchases(game):
    for seed in range(3):
        rng = Random(seed)
        build = random_build(game, rng)
        wandered, _ = wander(game, build, rng, 4)
        sheets, ledger = go_shopping(game, wandered if judge(game, wandered).legal else build, rng)
        report = check_character(write_character(character_document("Mira", sheets[-1], ledger)))
        assert (report.problems, report.xp) == ([], sheets[-1].progress.xp)
        listed = {key: score for key, score in report.scores.items() if key in sheets[-1].scores}
        assert all(sheets[-1].scores[key] == score for key, score in listed.items() if isinstance(score, int))


@every_game
def test_a_purchase_and_its_undo_cancel(game):
    rng = Random(2)
    sheets, ledger = go_shopping(game, random_build(game, rng), rng)
    assert len(sheets) > 1 or not game.upgrades
    for before, after, purchase in zip(sheets, sheets[1:], ledger[1:], strict=False):
        undone = after.after(purchase.reversal(""), purchase)
        assert after.values != before.values
        assert (undone.progress, undone.values) == (before.progress, before.values)
        assert (undone.pools, undone.sections) == (before.pools, before.sections)


@every_game
def test_any_scores_at_all_can_be_judged_and_shown(game):
    rng = Random(3)
    for npc in (False, True):
        scores = {key: rng.choice([-1000, -1, 0, 1, 7, 1000]) for key in game.step_of}
        build = Build(random_build(game, rng).choices, scores, npc)
        assert not judge(game, build).legal
        assert Sheet(game, CharacterState(build)).sections
        shop.offers(Sheet(game, CharacterState(build)))
