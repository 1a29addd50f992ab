"""Game files at the stated limits, each heavy in its own way."""

from itertools import product
from string import ascii_lowercase

from core_rules import limits

# Short names, so that the most discounts fit in a file. None of them is a word in a formula.
STATS = ["".join(letters) for letters in product(ascii_lowercase, "0123456789qz")][: limits.STATS]
TRACKED = "Health"
_SKILLS, _FEATS, _SUMS = 100, 1_000, 13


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


def many_entries(starting_xp=0):
    """1,000 entries, the most texts and counters, a growing pool, and nearly the most operations."""
    feats = [f'{{name="Feat {n}", requires="s{n % _SKILLS} >= 0", adds={{health=1}}}}' for n in range(_FEATS)]
    lines = [
        f'format = 2\nid = "big"\nname = "Big"\nstarting_xp = {starting_xp}',
        '[[pools]]\nname = "Points"\nsize = "400 + xp_earned"\nlasting = true\nmust_spend_all = false',
        f'[[steps]]\nkind = "point_buy"\nname = "Skills"\nstats = {[f"s{n}" for n in range(_SKILLS)]}',
        'pool = "points"\nmin = 0\nmax = 5',
        '[[steps]]\nkind = "list"\nname = "Feats"\npool = "points"\nmax = 3\nown = true',
        f"entries = [{','.join(feats)}]",
    ]
    for step in range(limits.TEXTS // limits.TEXT_FIELDS):
        fields = ",".join(f'{{name="Text {step} {n}", long=true}}' for n in range(limits.TEXT_FIELDS))
        lines.append(f'[[steps]]\nkind = "text"\nname = "Story {step}"\nfields = [{fields}]')
    lines.append('[[derived]]\nname = "Health"\nformula = "10 + sum(skills)"\n[[trackers]]\nstat = "health"')
    lines += [f'[[derived]]\nname = "Sum {n}"\nformula = "sum(feats, score + s{n})"' for n in range(_SUMS)]
    for n in range(limits.COUNTERS - 1):
        lines.append(f'[[counters]]\nname = "Luck {n}"\nmax = "5 + s{n % _SKILLS}"')
    lines.append('[[upgrades]]\nname = "Feat"\nstats = ["feats"]\nprice = "10 * new_score"')
    lines.append('[[checks]]\nname = "Test"\nkind = "sum"\nstats = ["skills"]\ndice = "2d6"\ndifficulty = 7')
    return "\n".join(lines).encode()


def full_character(percent=100):
    """A file for `many_entries`, with this share of the most texts, own entries and belongings."""
    texts = [f"text_{step}_{n}" for step in range(limits.TEXTS // limits.TEXT_FIELDS) for n in range(25)]
    belongings = limits.BELONGINGS * percent // 100
    return {
        "format": 2,
        "name": "Model",
        "ruleset": "big",
        "scores": {f"s{n}": 1 for n in range(_SKILLS)} | {f"feat_{n}": 1 for n in range(0, _FEATS, 5)},
        "texts": dict.fromkeys(texts[: len(texts) * percent // 100], "word " * 200),
        "own": {"feats": [{"name": f"Mine {n}", "note": "n" * 300} for n in range(90 * percent // 100)]},
        "belongings": [{"name": f"Item {n}", "note": "x" * 200} for n in range(belongings)],
    }


def _stats_for_sale(game_id):
    return [
        f'id = "{game_id}"\nname = "{game_id.title()}"',
        f'[[steps]]\nkind = "point_buy"\nname = "Skills"\nstats = {STATS}',
        "budget = 10\nmust_spend_all = false\nmin = 0\nmax = 5\nceiling = 9",
        '[[upgrades]]\nname = "Skill"\nstats = ["skills"]\nprice = 1000',
    ]
