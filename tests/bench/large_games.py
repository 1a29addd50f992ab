"""Game files at the stated limits, each heavy in its own way."""

from itertools import product
from string import ascii_lowercase

from core_rules import limits

# Short names, so that the most discounts fit in a file. None of them is a word in a formula.
STATS = ["".join(letters) for letters in product(ascii_lowercase, "0123456789qz")][: limits.STATS]
TRACKED = "Health"


def many_formulas(game_id):
    """Every stat is for sale, and every formula is as long as it may be and builds on the one before."""
    lines = [*_stats_for_sale(game_id), f'[[derived]]\nname = "{TRACKED}"\nformula = "10 + {STATS[0]}"']
    previous = "health"
    for number in range(1, limits.DERIVED):
        terms = (STATS * 2)[number * 3 :][: limits.FORMULA_LENGTH // 3 - 8]
        lines.append(f'[[derived]]\nname = "Sum {number}"\nformula = "{"+".join([previous, *terms])}"')
        previous = f"sum_{number}"
    lines.append(f'[[trackers]]\nstat = "{TRACKED}"')
    return "\n".join(lines).encode()


def many_discounts(game_id, options=limits.OPTIONS):
    """Every option discounts every stat."""
    discounts = ",".join(f"{stat}=1" for stat in STATS)
    lines = [*_stats_for_sale(game_id), '[[steps]]\nkind = "choice"\nname = "Guild"\noptional = true']
    for number in range(options):
        lines.append(f'[[steps.options]]\nname = "Guild {number}"\ndiscounts = {{{discounts}}}')
    return "\n".join(lines).encode()


def _stats_for_sale(game_id):
    return [
        f'id = "{game_id}"\nname = "{game_id.title()}"',
        f'[[steps]]\nkind = "point_buy"\nname = "Skills"\nstats = {STATS}',
        "budget = 10\nmust_spend_all = false\nmin = 0\nmax = 5\nceiling = 9",
        '[[upgrades]]\nname = "Skill"\nstats = ["skills"]\nprice = 1000',
    ]
