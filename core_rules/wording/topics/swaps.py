"""What a player may swap, and when."""

from collections.abc import Iterator

from core_rules.engine.game import Game
from core_rules.text.phrases import counted, listed
from core_rules.wording.numbers import formula_in_words


def swaps_lines(game: Game) -> Iterator[str]:
    rests = {rest.id: rest.name for rest in game.definition.rests}
    for swap in game.definition.swaps:
        names = listed([game.plan.name_of(each) for each in swap.stats], "or")
        occasions = listed([rests.get(each, each) for each in swap.at], "or")
        how_many = "any number of swaps at once" if swap.any_number else counted(swap.times, "swap")
        line = f"{swap.name}: {how_many} within {names}, after each {occasions}."
        if swap.when:
            line += f" Only with: {formula_in_words(swap.when, game.plan)}."
        yield f"{line} {swap.description}".strip()
    yield "Swap, on the sheet, is there until it is used. Unused swaps are not saved up."
