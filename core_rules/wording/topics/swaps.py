"""What a player may swap, and when."""

from collections.abc import Iterator

from core_rules.engine.game import Game
from core_rules.text.phrases import counted, listed
from core_rules.wording.numbers import condition_in_words
from core_rules.wording.scaffolding import (
    is_described,
)


def swaps_lines(game: Game) -> Iterator[str]:
    rests = {rest.id: rest.name for rest in game.definition.rests}
    for swap in game.definition.swaps:
        names = listed([game.plan.name_of(each) for each in swap.stats], "or")
        occasions = listed([rests.get(each, each) for each in swap.at], "or")
        how_many = "any number of swaps at once" if swap.any_number else counted(swap.times, "swap")
        line = f"{swap.name}: {how_many} within {names}, after each {occasions}."
        if is_described(game, swap.description):
            line = f"{swap.name}, after each {occasions}:"
        elif swap.when:
            line += f" Only with: {condition_in_words(swap.when, game.plan)}."
        yield f"{line} {swap.description}".strip()
    yield "Swap, on the sheet, is there until it is used. Unused swaps are not saved up."
