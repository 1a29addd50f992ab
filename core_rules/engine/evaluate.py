"""Evaluating a character in a game: the one way in, for the wizard, the sheet, the shop and files."""

from collections.abc import Callable, Collection
from dataclasses import replace

from core_rules.character.state import CharacterState
from core_rules.engine.evaluation import Circumstances, Evaluation
from core_rules.engine.game import Game
from core_rules.engine.gear import Gear
from core_rules.engine.own_things import own_numbers
from core_rules.engine.walk import Walk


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
    as_issued: bool = False,
    as_played: Callable[[str], Evaluation | None] | None = None,
    only: frozenset[str] | None = None,
) -> Evaluation:
    """Every number of a character.

    `opening` has the ids of steps to count as in use though untouched, and `without` those to leave out.
    With `as_issued` or `only`, just that part of the evaluation is made. `Circumstances` explains the rest.
    """
    skipped = {step.id for step in game.steps if step.id not in opening and step.is_skipped(character.build)}
    circumstances = Circumstances(
        skipped.union(without),
        reached,
        derived_follow_upgrades,
        known.as_issued if known else None,
        with_bases,
        starting_xp=game.starting_xp,
        as_played=as_played,
        only=only,
    )
    first = Walk(game.plan, character, circumstances)
    if as_issued or only is not None:
        return first
    # What is carried follows from what was issued, so what comes and goes in play takes a second pass.
    gear = Gear(game, first)
    carried = gear.carried_otherwise()
    conditions = {
        key: level for key, level in character.progress.conditions.items() if key in game.conditions
    }
    in_play = replace(
        circumstances,
        known=known,
        carried=carried,
        equipped=gear.equipped(),
        conditions=conditions,
        as_issued=first,
    )
    latest = first
    if carried or conditions or (known is not None and known.as_issued is not known):
        latest = Walk(game.plan, character, in_play)
    if own := own_numbers(game, latest):
        return Walk(game.plan, character, replace(in_play, own=own))
    return latest
