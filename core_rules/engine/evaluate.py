"""Evaluating a character in a game: the one way in, for the wizard, the sheet, the shop and files."""

from collections.abc import Collection
from dataclasses import replace

from core_rules.character.state import CharacterState
from core_rules.engine.evaluation import Circumstances, Evaluation
from core_rules.engine.game import Game
from core_rules.engine.gear import Gear


def evaluate(
    game: Game,
    character: CharacterState,
    *,
    opening: Collection[str] = (),
    without: Collection[str] = (),
    reached: Collection[str] = (),
    derived_follow_upgrades: bool = True,
    known: Evaluation | None = None,
    with_bases: Collection[str] = (),
) -> Evaluation:
    """Every number of a character.

    `opening` has the ids of steps to count as in use though untouched, and `without` those to leave out.
    `Circumstances` explains the rest.
    """
    skipped = {step.id for step in game.steps if step.id not in opening and step.is_skipped(character.build)}
    circumstances = Circumstances(
        skipped.union(without),
        reached,
        derived_follow_upgrades,
        known.as_issued if known else None,
        with_bases,
        starting_xp=game.starting_xp,
    )
    as_issued = Evaluation(game.plan, character, circumstances)
    # What is carried follows from what was issued, so gear that has come or gone takes a second pass.
    carried = Gear(game, as_issued).carried_otherwise()
    if not carried and (known is None or known.as_issued is known):
        return as_issued
    return Evaluation(
        game.plan, character, replace(circumstances, known=known, carried=carried, as_issued=as_issued)
    )
